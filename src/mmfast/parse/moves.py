"""Reads moves and feedback as users write them. The usual spellings need no further import."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mmfast._util.checks import counted, plain, shown, whole_number
from mmfast._util.input_warnings import collecting, warn
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.feedback import Feedback, Marks
from mmfast.feedback_rules import FeedbackRule, FeedbackTable, feedback_rule
from mmfast.parse.codes import is_code
from mmfast.rules import Rules
from mmfast.symbols import USUAL_NOTATION, Notation

Outcomes = tuple[int, ...]
Counts = list[int | None]
PLAIN_COUNTS = frozenset((int, type(None)))
ONE_COUNT_HINT = "if the game gives only one count, use --feedback total or --feedback exact"
PER_PEG_HINT = "for a mark on each peg, use --feedback per-peg"


def split_move(move: object, board: Board | None = None) -> tuple[Any, Any]:
    """The guess and the feedback of "1123=1,1", of a pair, or of a move as JSON holds it."""
    parts: Any = None
    if isinstance(move, str) and "=" in move:
        parts = move.split("=") if move.count("=") == 1 else _split_text(move, board)
    elif isinstance(move, dict):
        parts = move.get("guess"), move.get("feedback")
    elif isinstance(pair := plain(move), tuple | list) and len(pair) == 2:
        parts = pair
    if parts is None or parts[0] is None or parts[1] is None:
        raise InputError(f"{shown(move)} is not a move: write GUESS=FEEDBACK, such as 1123=1,1")
    return parts[0], parts[1]


def _split_text(move: str, board: Board | None) -> tuple[str, str]:
    """Either side may hold a "=" of its own, as in 1+2=3=GYBGB and PLANET=Likeness=4."""
    cuts = [(move[:at], move[at + 1 :]) for at, char in enumerate(move[:1000]) if char == "="]
    if board is None or not cuts:
        return move.rpartition("=")[::2]
    fitting = [cut for cut in cuts if is_code(board, cut[0])]
    table = board.rules.table
    labelled = [cut for cut in fitting if table and table.outcome_for(cut[1]) is not None]
    return (labelled or fitting or cuts[:: -1 if "=" in board.alphabet.symbols else 1])[0]


def read_feedback(rules: Rules, given: object, notation: Notation = USUAL_NOTATION) -> Outcomes:
    """The outcomes that some feedback allows."""
    if rules.table:
        return (_read_label(rules.table, given),)
    # 1.0 and True equal 1, so they would find its entry, though they are not counts.
    is_key = isinstance(given, str) or (
        isinstance(given, tuple) and PLAIN_COUNTS.issuperset(map(type, given))
    )
    has_letters = rules.words is not None or rules.colors > 10
    read = _remembered if is_key else _with_doubts
    outcomes, doubts = read(rules.feedback, rules.pegs, notation, given, has_letters)
    for doubt in doubts:
        warn(doubt)
    return outcomes


def outcomes_if_any(board: Board, text: str) -> Outcomes:
    """Empty if this is no feedback. It gives no warning."""
    with collecting(), suppress(InputError):
        return read_feedback(board.rules, text, board.notation)
    return ()


def _with_doubts(
    name: str, pegs: int, notation: Notation, given: Any, has_letters: bool
) -> tuple[Outcomes, list[str]]:
    """The warnings are returned, so that they are given again when the rest is remembered."""
    rule = feedback_rule(name, pegs)
    is_usual = isinstance(given, Marks) or (isinstance(given, str) and not any(notation[:2]))
    if is_usual and (outcome := rule.outcome_for(given)) is not None:
        return (outcome,), []
    with collecting() as doubts:
        outcomes = _read(rule, notation, plain(given))
    if has_letters and rule.count_names and not notation.marks and _is_all_grey(rule, given):
        reading = f"the feedback {shown(given)} was read as {rule.in_words(*outcomes)}"
        return outcomes, [f"{reading}, not as a row of Wordle's grey marks ({PER_PEG_HINT})"]
    return outcomes, doubts


_remembered: Any = lru_cache(maxsize=1024, typed=True)(_with_doubts)


def _read(rule: FeedbackRule, notation: Notation, given: Any) -> Outcomes:
    if isinstance(given, str) and _is_win(given):
        return (rule.win,)
    if not rule.count_names:
        return (_read_marks(rule, notation, given),)
    if isinstance(given, Feedback):  # it says which count is which
        if rule.tells_places or len(given) == 2:
            return _outcomes_with(rule, list(given), given)
        is_win = given == rule.feedback(rule.win)
        return (rule.win,) if is_win else _outcomes_with(rule, [given.common], given)
    counts = _counts_in(rule, notation, given)
    if isinstance(counts, list) and notation.counts and len(counts) == len(rule.count_names) == 2:
        counts = dict(zip(notation.counts, counts, strict=True))
    return _outcomes_with(
        rule, counts if isinstance(counts, list) else _in_order(rule, counts, given), given
    )


def _is_win(text: str) -> bool:
    from mmfast.parse.vocabulary import WINS

    return text.strip().rstrip(".!").lower() in WINS


def _counts_in(rule: FeedbackRule, notation: Notation, given: Any) -> Counts | dict[str, Any]:
    values = given if isinstance(given, tuple | list) else [given]
    if given == []:  # a row of no key pegs
        return {"total": 0}
    if not isinstance(given, Mapping) and not any(isinstance(each, str) for each in values):
        return [None if n is None else whole_number("a feedback count", n, 0) for n in values]
    from mmfast.parse.feedback import read_counts, read_members

    if isinstance(given, Mapping):
        counts: Any = read_members(rule, notation, given)
    else:
        counts = read_counts(rule, notation, _as_text(given))
    if counts is None:
        forms = "1,2 (exact,misplaced), 1A2B, BWW" if len(rule.count_names) == 2 else "a number"
        raise InputError(
            f"cannot read the feedback {shown(given)}: write it as {forms} or win "
            f"({_other_notation(rule, given)})"
        )
    return counts  # type: ignore[no-any-return]


def _as_text(given: object) -> str:
    return " ".join(map(str, given)) if isinstance(given, tuple | list) else str(given)


def _other_notation(rule: FeedbackRule, given: object) -> str:
    marks = _as_marks(given)
    if len(marks) == rule.pegs:
        return PER_PEG_HINT
    if "pico" in str(given).lower() or "fermi" in str(given).lower():
        return "games differ on which is exact: name it first, as in --marks fermi,pico"
    return "name your own words or signs with --marks EXACT,MISPLACED"


def _as_marks(given: object) -> str:
    from mmfast.parse.marks import read_marks

    with collecting():
        return read_marks(_as_text(given))


def _is_all_grey(rule: FeedbackRule, given: object) -> bool:
    is_row = isinstance(given, str) and not any(map(str.isdigit, given))
    return is_row and _as_marks(given) == "B" * rule.pegs


def _in_order(rule: FeedbackRule, named: dict[str, int | None], given: object) -> Counts:
    """The counts as the game gives them."""
    exact, misplaced, total = map(named.get, ("exact", "misplaced", "total"))
    if len(rule.count_names) == 1:
        name = "exact" if rule.tells_places else "total"
        if named.keys() != {name} and named != {"total": 0}:
            raise InputError(f"feedback {shown(given)} should be one number, the {name} count")
        return [named.get(name, 0)]
    if total is None:
        return [exact, misplaced]
    if total and exact is None and misplaced is None:
        raise InputError(
            f"feedback {shown(given)} does not say how many are in the right place: give both "
            "counts (or, if the game gives only one, use --feedback total or --feedback exact)"
        )
    exact = total - (misplaced or 0) if exact is None else exact
    if not 0 <= exact <= total or misplaced not in (None, total - exact):
        raise InputError(
            f"feedback {shown(given)} is impossible: the counts do not add up to the total, {total}"
        )
    return [exact, total - exact]


def _outcomes_with(rule: FeedbackRule, counts: Counts, given: object) -> Outcomes:
    """The outcomes that have these counts, where None is any."""
    if rule.count_names == ("exact",) and counts[1:] == [None]:
        counts = counts[:1]
    if len(counts) != len(rule.count_names):
        wanted = "exact,misplaced, such as 1,2" if len(rule.count_names) == 2 else "one number"
        if len(_as_marks(given)) == rule.pegs > 2:
            wanted += f" ({PER_PEG_HINT})"
        elif len(counts) == 1:
            wanted += f" ({ONE_COUNT_HINT})"
        raise InputError(f"feedback {shown(given)} should be {wanted}")
    # A win is always said outright, so neither an unknown count nor an anagram includes it.
    may_win = rule.tells_places and counts[0] == rule.pegs
    outcomes = tuple(
        outcome
        for outcome, row in enumerate(rule.counts[: None if may_win else -1])
        if all(count in (None, actual) for count, actual in zip(counts, row, strict=True))
    )
    if not outcomes:
        pegs = counted(rule.pegs, "peg")
        raise InputError(
            f"feedback {shown(given)} is impossible with {pegs}: {_fault(rule, counts)}"
        )
    return outcomes


def _fault(rule: FeedbackRule, counts: Counts) -> str:
    if counts == [rule.pegs - 1, 1]:
        return (
            "when all the others are exact, the last peg cannot be misplaced, unless repeats are "
            "scored naively (for such a game, use --feedback naive)"
        )
    fault = "the counts add up to more than the pegs"
    if len(counts) == 2 and None not in counts:
        exact, total = sorted(count or 0 for count in counts)
        if (exact, total - exact) in rule.counts:
            order = "exact,total" if counts[0] == exact else "total,exact"
            fault += (
                f"; if {total} is the total, write {exact},{total - exact} "
                f"(or use --counts {order})"
            )
    return fault


def _read_marks(rule: FeedbackRule, notation: Notation, given: object) -> int:
    from mmfast.parse.marks import read_marks

    is_row = isinstance(given, str | tuple | list) and not isinstance(given, Feedback)
    marks = read_marks(_as_text(given), notation.marks) if is_row else ""
    outcome = rule.outcome_for(marks)
    if outcome is None and marks:
        found = counted(len(marks), "mark")
        raise InputError(f"feedback {shown(given)} has {found}, but a code has {rule.pegs} pegs")
    if outcome is None:
        raise InputError(
            f"cannot read the feedback {shown(given)}: write {rule.usage} "
            "(name your own marks with --marks EXACT,MISPLACED,ABSENT)"
        )
    return outcome


def _read_label(table: FeedbackTable, given: object) -> int:
    """The label itself; or else the only one that differs just in case, spaces or brackets."""
    text = str(given)
    for key in (text, text.strip()):
        if (outcome := table.outcome_for(key)) is not None:
            return outcome
    loose = _loosely(_as_text(plain(given)))
    alike = {table.outcome_for(x) for x in (*table.labels, *table.winning) if _loosely(x) == loose}
    if len(alike) == 1 and loose:
        return alike.pop() or 0
    if not alike and _is_win(text):
        return table.win
    known = ", ".join(map(shown, table.labels[:8])) + (" and others" if table.win > 8 else "")
    raise InputError(f"{shown(given)} is not a feedback of this game, which has win, {known}")


def _loosely(label: str) -> list[str]:
    return label.casefold().translate(dict.fromkeys(map(ord, "()[],"), " ")).split()
