"""Tables drawn in plain text."""

from collections.abc import Container, Iterator, Sequence

from mmfast._util.checks import counted, first_few
from mmfast.cli.wording import columns
from mmfast.display.captions import share_in_words
from mmfast.feedback_rules import FeedbackRule
from mmfast.grades import Review, ReviewedMove
from mmfast.position import Position, board_of

MOST_GRID_ROWS = 12  # beyond this, the symbols that are ruled out share one line


def grid_lines(position: Position) -> Iterator[str]:
    """Symbols against pegs, with the share of the candidates that has each there."""
    if not board_of(position).rules.rule.has_pegs:
        return
    yield ""
    grid, symbols = position.grid(), position.game.symbols
    hidden = hidden_rows(symbols, grid)
    is_sample = position.estimated()
    # A sample cannot show that anything is certain or ruled out.
    rows = [
        (symbol, *(_share(peg.get(symbol, 0), sum(peg.values()), is_sample) for peg in grid))
        for symbol in symbols
        if symbol not in hidden
    ]
    header = ("Symbol", *(f"Peg {peg}" for peg in range(1, len(grid) + 1)))
    yield from columns(header, rows, "<" + ">" * len(grid))
    if hidden:
        yield f"{'Not in the sample' if is_sample else 'Ruled out everywhere'}: {' '.join(hidden)}"
    if is_sample:
        yield "The shares come from a sample of the codes that fit, and so may the list."
    else:
        yield "Each cell is the share of the codes that have that symbol there; - is ruled out."


def hidden_rows(symbols: Sequence[str], grid: Sequence[Container[str]]) -> list[str]:
    """The symbols that get no row of a grid."""
    absent = [symbol for symbol in symbols if not any(symbol in peg for peg in grid)]
    return absent if len(symbols) > MOST_GRID_ROWS else []


def _share(count: int, whole: int, is_sample: bool) -> str:
    return f"{count / whole:.0%}" if is_sample else share_in_words(count, whole)


def profile_lines(rule: FeedbackRule, sizes: dict[int, int]) -> list[str]:
    """Exact against misplaced counts, or a plain list where the game gives no such pair."""
    if len(rule.count_names) != 2:
        rows = [(rule.in_words(outcome), f"{n:,}") for outcome, n in sizes.items()]
        return columns(("Feedback", "Codes"), rows, "<>")
    cells = {pair: f"{sizes[n]:,}" if n in sizes else "-" for n, pair in enumerate(rule.counts)}
    steps = range(rule.pegs + 1)
    table = [(f"{exact} exact", *(cells.get((exact, n), "") for n in steps)) for exact in steps]
    return columns(("misplaced:", *map(str, steps)), table, ">" * (len(steps) + 1))


def review_lines(position: Position, review: Review) -> Iterator[str]:
    board = board_of(position)
    rows = [
        (
            f"{number}.",
            move.guess,
            board.rules.rule.in_words(*outcomes),
            f"{'~' if move.estimated else ''}{move.remaining:,}",
            _best(move),
            "-" if move.regret is None else f"{move.regret:.3f}",
            "-" if move.luck is None else f"{move.luck:+.3f}",
            "!" if move.illegal else "*" if move.quality == "best-known" else "",
        )
        for number, (move, (_, outcomes)) in enumerate(
            zip(review.moves, board.moves, strict=True), 1
        )
    ]
    header = ("", "Guess", "Feedback", "Left", "Best", "Regret", "Luck", "")
    yield from columns(header, rows, "><<><>><")
    yield ""
    if notes := list(_notes(review, has_words=board.rules.words is not None)):
        yield from (*notes, "")
    yield from _verdict(review)


def _notes(review: Review, *, has_words: bool) -> Iterator[str]:
    """The guesses that the rules forbid, and the words left wherever they are few."""
    for number, move in enumerate(review.moves, 1):
        if move.illegal:
            yield f"! Move {number} is not graded, as {move.illegal}."
        if has_words and move.left and not (review.won and number == len(review.moves)):
            others = f" (guess words: {first_few(move.also_fit)})" if move.also_fit else ""
            yield f"Left after {move.guess}: {', '.join(move.left)}{others}"


def _best(move: ReviewedMove) -> str:
    best = "this one" if move.regret == 0 else move.best or "-"
    return best if move.best_quality == "optimal" else f"{best} ({move.best_quality})"


def _verdict(review: Review) -> Iterator[str]:
    if review.expected is not None and review.regret is not None and review.luck is not None:
        is_proven = review.moves[0].best_quality == "optimal"
        is_exact = all(move.quality == "optimal" for move in review.moves)
        yield (
            f"{'Best play' if is_proven else 'The best play found'} expects "
            f"{review.expected:.3f} guesses. Regret added {review.regret:.3f}, and luck "
            f"{'saved' if review.luck < 0 else 'added'} {abs(review.luck):.3f}."
            f"{'' if is_exact else ' *'}"
        )
    if review.won:
        yield f"Won in {counted(len(review.moves), 'guess', 'guesses')}."
    yield "Regret: expected guesses lost against best play. Luck: negative when lucky."
    if any(move.quality == "best-known" for move in review.moves):
        yield "* marks a regret or luck that rests on the best play found, which is not proven."
    if any(move.quality != "optimal" for move in review.moves):
        yield "Some moves are too large to prove quickly; --strategy optimal tries for longer."
    if any(
        move.quality == "optimal" and move.regret is None and not move.illegal
        for move in review.moves
    ):
        yield "A guess is not graded if its total is slow to prove."
    if any(move.estimated for move in review.moves):
        yield "~ marks a count that is estimated from a sample."
