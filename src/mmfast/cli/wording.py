"""Text that several commands print."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from mmfast._util.checks import counted, printable
from mmfast._util.input_warnings import with_warnings
from mmfast._util.strict_json import to_json
from mmfast.advice import Advice
from mmfast.cli.search_options import OBJECTIVE_NAMES
from mmfast.display.captions import chance_in_digits, pool_in_words, rivals_in_words, total_in_words
from mmfast.errors import NoTreeError, TooLargeError, UndecidedError, as_percent
from mmfast.parse.codes import read_code
from mmfast.position import Position, board_of, unfinished
from mmfast.replies import UNUSED_NUMBERS
from mmfast.rules import Rules
from mmfast.solve.names import BLIND
from mmfast.strategy import Strategy, plan_of
from mmfast.weights import in_digits

QUALITY = {
    "optimal": "proven optimal",
    "optimal_given_first": "proven optimal given this first guess",
    "best-known": "best known, not proven optimal",
    "heuristic": "heuristic, not proven optimal",
}
SOURCE = {"table": "from the shipped table", "file": "from the file", "search": "by search"}


def answer(arguments: Namespace, data: dict[str, Any], text: Callable[[], Iterable[str]]) -> None:
    """Print a command's result, as JSON or for a person."""
    print(to_json(with_warnings(data)) if arguments.json else printable("\n".join(text())))


def echo_moves(position: Position, secret: str | None = None) -> list[str]:
    """Each move as it was understood, and a blank line. A secret has been checked already."""
    board = board_of(position)
    lines = board.move_lines()
    if secret is not None:
        code = board.write(read_code(board, secret)[0])
        lines.append(f"Every row is scored correctly for the secret {code}.")
    return [*lines, ""] if lines else []


def about(count: str, estimated: bool) -> str:
    return f"About {count} (estimated from a sample)" if estimated else count


def standing(strategy: Strategy) -> str:
    """What is proven of a strategy, and where it comes from."""
    rules, secrets = board_of(strategy.position).rules, plan_of(strategy).tree.counts[0]
    asked = {name: getattr(strategy, name) for name in ("objective", "max_guesses", "first")}
    return _standing(strategy, secrets, rules, strategy.claimed, asked)


def advice_standing(
    advice: Advice, rules: Rules, claimed: str | None, asked: dict[str, Any]
) -> str:
    """The same for advice. `claimed` is a file's own word, and `asked` has the options."""
    return _standing(advice, advice.remaining, rules, claimed, asked)


def _standing(
    result: Advice | Strategy,
    secrets: int,
    rules: Rules,
    claimed: str | None,
    asked: dict[str, Any],
) -> str:
    quality = QUALITY.get(result.quality or "", f"claimed {claimed or 'by its maker'}, not checked")
    if result.quality == "best-known" and asked["first"]:
        quality = "best known given this first guess, not proven optimal"
    if result.quality in ("optimal", "optimal_given_first"):
        quality += pool_in_words(rules, result.quality, result.total, secrets)
        if asked["objective"] not in (None, "average"):
            quality += f" for the objective {asked['objective']}"
        if asked["max_guesses"] is not None:
            quality += f" with a limit of {counted(asked['max_guesses'], 'guess', 'guesses')}"
    source = SOURCE.get(result.source or "", f"by {result.source}")
    if asked["first"] and result.source not in SOURCE:
        source = f"as given, then {source}"
    elif source.startswith("by sampled-"):
        is_scored = source.removeprefix("by sampled-") not in BLIND
        source += ": the best of a sample of guesses" if is_scored else ": taken from a sample"
    return f"{quality}, {source}"


def advice_lines(position: Position, advice: Advice) -> list[str]:
    """What is left, and what the advised guess will make of it."""
    if advice.remaining == 1 and advice.is_candidate and not advice.estimated:
        return [f"It is the only {'listed secret' if position.also_fit(1) else 'code'} that fits."]
    left = about(counted(advice.remaining, "code remains", "codes remain"), advice.estimated)
    lines = [f"{left}; this one {'could' if advice.is_candidate else 'cannot'} win."]
    if advice.mean is not None:
        lines.append(
            f"Guesses still needed: {advice.mean:.3f} on average, {advice.worst} at worst."
        )
    return lines + objective_lines(advice, advice.remaining)


def chance_in_words(error: NoTreeError) -> str:
    """What is known of the guess that is advised where no strategy keeps to the limit."""
    if error.chance is None:
        return "the best guess found; its chance of winning in time is unknown"
    if error.chance == 0:
        return "no guess that was found can win in time"
    return f"the best chance known of winning in time: {as_percent(error.chance)}"


def why_lines(position: Position, advice: Advice, settings: dict[str, Any]) -> list[str]:
    """Why advice that cannot win beats the best candidate, where that can be worked out."""
    objective: Any = {name: settings.get(name) for name in OBJECTIVE_NAMES}
    with suppress(TooLargeError, UndecidedError):
        why = position.explain(advice, **objective)
        return str(why).splitlines() if why else []
    return []


def objective_lines(result: Advice | Strategy, secrets: int) -> list[str]:
    if result.wins is None:
        return []
    if result.weight is not None:
        chance = (
            f"a chance of {chance_in_digits(result.wins / result.weight)}" if result.weight else ""
        )
        found = f"{in_digits(result.wins)} of {in_digits(result.weight)}"
        return [f"Finds a weight of {found} in time ({chance})."] if chance else []
    if result.draws is None or result.losses is None:
        return [f"Finds {result.wins:,} of {secrets:,} in time ({result.wins / secrets:.1%})."]
    share = (result.wins + result.draws / 2) / (result.wins + result.draws + result.losses)
    return [
        f"Over all pairs of secrets: {result.wins:,} wins, {result.draws:,} draws, "
        f"{result.losses:,} losses (a score of {share:.2%})."
    ]


def strategy_lines(strategy: Strategy) -> list[str]:
    secrets = sum(strategy.histogram)
    lines = [
        f"First guess {strategy.guess} ({standing(strategy)})",
        f"{total_in_words(strategy.total, secrets, strategy.weight)}: "
        f"{strategy.mean:.4f} guesses on average, {strategy.worst} at worst.",
        *objective_lines(strategy, secrets),
    ]
    if strategy.lower_bound is not None and strategy.quality == "best-known":
        rivals = rivals_in_words(board_of(strategy.position), plan_of(strategy))
        lines.append(f"No strategy{rivals} has a total below {in_digits(strategy.lower_bound)}.")
    lines += weight_notes(strategy.position)
    rows = [(str(guess), f"{found:,}") for guess, found in enumerate(strategy.histogram, 1)]
    return [*lines, "", *columns(("Guesses", "Secrets"), rows, ">>")]


def weight_notes(position: Position) -> list[str]:
    """Whatever a reader of averages must know about how the secrets were weighed."""
    board = board_of(position)
    if board.has_unused_numbers:
        return [f"{UNUSED_NUMBERS.capitalize()} (see --weights)."]
    weights = (
        None if position.won or not board.rules.weights else unfinished(position).rules.weights
    )
    if weights and weights.are_zero:
        return ["Only secrets of weight 0 are left, so they are taken as equally likely."]
    return []


def with_chances(position: Position, limit: int | None = None) -> list[str]:
    """The candidates for `code_list`. In a game with weights, each has its chance beside it."""
    codes = position.candidates(limit)
    if not board_of(position).rules.weights:
        return codes
    chances = map(chance_in_digits, position.chances(limit))
    return [f"{code} {chance}" for code, chance in zip(codes, chances, strict=True)]


def columns(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> list[str]:
    table = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map("{:{}{}}".format, row, align, widths)).rstrip() for row in table]


def code_list(codes: Sequence[str]) -> list[str]:
    """Codes, as many to a line as fit."""
    if not codes:
        return []
    gap = " | " if " " in codes[0] else " "
    each = max(1, 78 // (max(map(len, codes)) + len(gap)))
    return ["  " + gap.join(codes[at : at + each]) for at in range(0, len(codes), each)]
