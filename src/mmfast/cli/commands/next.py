"""mmfast next"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from mmfast._util.checks import counted
from mmfast.advice import Advice
from mmfast.cli.from_option import add_from_option, read_source
from mmfast.cli.game_options import add_position_options, add_secret_option, read_position
from mmfast.cli.guess_words import also_fit_lines
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.search_options import add_search_options, search_settings
from mmfast.cli.wording import (
    advice_lines,
    advice_standing,
    answer,
    chance_in_words,
    code_list,
    echo_moves,
    weight_notes,
    why_lines,
    with_chances,
)
from mmfast.errors import NoTreeError
from mmfast.position import Position, board_of
from mmfast.replies import result_reply

EXAMPLE = "mmfast next 1123=1,1 1415=0,2\n  mmfast next --jsonl games.jsonl > advice.jsonl"
FEW = 24


def add_arguments(parser: ArgumentParser) -> None:
    add_position_options(parser)
    add_secret_option(parser)
    add_from_option(parser)
    parser.add_argument(
        "--jsonl",
        metavar="FILE",
        help='advise on a log of games, each as {"moves": ["1123=1,1", ...]}, and print the advice '
        "for each on a line (- is standard input)",
    )
    add_search_options(parser)


def run(arguments: Namespace) -> None:
    if arguments.jsonl is not None:
        from mmfast.cli.next_in_bulk import advise_in_bulk

        advise_in_bulk(arguments)
        return
    claimed = None
    if arguments.source is None:
        position = read_position(arguments)
        advice = _solve(arguments, position)
    else:
        strategy, position = read_source(arguments)
        position.check()
        advice, claimed = strategy.advise(position), strategy.claimed
    if arguments.json:
        answer(arguments, result_reply(position, advice), list)
        return
    standing = advice_standing(advice, board_of(position).rules, claimed, vars(arguments))
    # The advice is shown at once, as its reason may take a search.
    lines = [*echo_moves(position, arguments.secret), *_lines(position, advice, standing)]
    print("\n".join(lines), flush=True)
    is_free_choice = arguments.source is None and arguments.first is None
    if is_free_choice and (why := why_lines(position, advice, vars(arguments))):
        print("", *why, sep="\n")


def _solve(arguments: Namespace, position: Position) -> Advice:
    settings = search_settings(arguments)
    try:
        with progress_bar() as progress:
            return position.best(**settings, progress=progress) if settings else position.best()
    except NoTreeError as error:
        if error.guess is None or arguments.json:
            raise
        # The guess goes where advice always does, and the error is left to say why it may lose.
        lines = echo_moves(position, arguments.secret)
        lines.append(f"Next guess: {error.guess}  ({chance_in_words(error)})")
        print(*lines, *_few_left(position), sep="\n", flush=True)
        raise type(error)(error.reason, *error.remedies) from None


def _lines(position: Position, advice: Advice, standing: str) -> Iterator[str]:
    if advice.won:
        yield f"Won in {counted(len(position.moves), 'guess', 'guesses')}."
        return
    yield f"Next guess: {advice.guess}  ({standing})"
    yield from advice_lines(position, advice)
    yield from weight_notes(position)
    if advice.remaining == 1 and advice.is_candidate:
        yield from also_fit_lines(position)
    elif advice.remaining <= FEW and not advice.estimated:
        yield from _few_left(position)


def _few_left(position: Position) -> list[str]:
    codes = with_chances(position, FEW + 1)
    if len(codes) > FEW or position.estimated():
        return []
    return ["Candidates:", *code_list(codes), *also_fit_lines(position)]
