"""Reads a move, and turns feedback into outcomes. The usual spellings need no further import."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from mmfast._util.checks import counted, plain, shown, whole_number
from mmfast.board import Board
from mmfast.errors import InputError, Remedy
from mmfast.feedback import Feedback, Marks
from mmfast.feedback_rules import FeedbackRule, FeedbackTable, feedback_rule
from mmfast.parse.codes import is_code
from mmfast.rules import Rules
from mmfast.symbols import LETTERS, ONE_COUNT, USUAL_NOTATION, Notation

Outcomes = tuple[int, ...]
Counts = list[int | None]
PER_PEG = Remedy("for a mark on each peg", "feedback", "per-peg")


def split_move(move: object, board: Board) -> tuple[Any, Any]:
    """The guess and the feedback of a move as text, as a pair, or as JSON holds it."""
    parts: Any = None
    if isinstance(move, str):
        parts = move.split("=")
        if len(parts) != 2 or ":" in parts[0] or "=" in board.alphabet.symbols:
            parts = _split_text(move, board)
    elif isinstance(move, dict):
        parts = move.get("guess"), move.get("feedback")
    elif isinstance(pair := plain(move), tuple | list) and len(pair) == 2:
        parts = pair
    if parts is None or parts[0] is None or parts[1] is None:
        raise InputError(f"{shown(move)} is not a move: write GUESS=FEEDBACK, such as 1123=1,1")
    return parts[0], parts[1]


def _split_text(move: str, board: Board) -> tuple[str, str] | None:
    """Either side may hold a "=" of its own, as in 1+2=3=GYBGB and PLANET=Likeness=4."""
    cuts = [(move[:at], move[at + 1 :]) for at, char in enumerate(move[:1000]) if char == "="]
    fitting = [cut for cut in cuts if is_code(board, cut[0])]
    if readable := [cut for cut in fitting if outcomes_if_any(board, cut[1])]:
        return readable[0]
    from mmfast.parse.move_line import LineReader

    found = LineReader(board, partial(outcomes_if_any, board)).only_move(move)
    if found or not cuts or is_code(board, move):
        return found
    return (fitting or cuts[:: -1 if "=" in board.alphabet.symbols else 1])[0]


def read_feedback(
    rules: Rules, given: object, notation: Notation = USUAL_NOTATION, guess: object = ""
) -> Outcomes:
    """The outcomes that some feedback allows. Marks may stand by the letters of their `guess`."""
    if rules.table:
        return (_read_label(rules.table, given),)
    has_words = rules.words is not None or rules.colors >= len(LETTERS)
    try:
        read = _remembered if is_plain_feedback(given) else _read
        return read(rules.feedback, rules.pegs, notation, given, has_words)
    except InputError:
        if rules.rule.count_names or not isinstance(guess, str):
            raise
    return (_read_marks(rules.rule, notation, plain(given), "".join(guess.split())),)


def is_plain_feedback(given: object) -> bool:
    """Whether its reading may be cached. 1.0 and True are no counts, but would pass for 1."""
    if not isinstance(given, tuple):
        return isinstance(given, str)
    for count in given:  # noqa: SIM110 (a generator would take twice as long)
        if type(count) is not int and count is not None:
            return False
    return True


def outcomes_if_any(board: Board, text: object, guess: str = "") -> Outcomes:
    """Empty if this is no feedback, or is ambiguous."""
    try:
        return read_feedback(board.rules, text, board.notation, guess)
    except InputError:
        return ()


def only_reading(
    rule: FeedbackRule, given: object, readings: Mapping[Outcomes, Remedy | None], header: str = ""
) -> Outcomes:
    """Refuses feedback that has several readings, and names each with the option to choose it."""
    if len(readings) > 1:
        # Under a header, bare numbers would be ambiguous again.
        form = "{}" if header else "{} (write {})"
        ways = " or ".join(form.format(rule.in_words(*each), rule.key(*each)) for each in readings)
        under = f" under {shown(header)}" if header else ""
        cause = f"feedback {shown(given)} is ambiguous{under}: it may mean {ways}"
        raise InputError(cause, *filter(None, readings.values()))
    return next(iter(readings))


def _read(name: str, pegs: int, notation: Notation, given: Any, has_words: bool) -> Outcomes:
    rule = feedback_rule(name, pegs)
    is_usual = isinstance(given, Marks) or (isinstance(given, str) and not any(notation[:2]))
    if is_usual and (outcome := rule.outcome_for(given)) is not None:
        return (outcome,)
    if isinstance(given := plain(given), str) and (beside := _beside_win(given)) is not None:
        others = _read(name, pegs, notation, beside, False) if beside else (rule.win,)
        if rule.win not in others and (rule.tells_places or others != (rule.win - 1,)):
            raise InputError(f"feedback {shown(given)} says both that it won and that it did not")
        return (rule.win,)
    if not rule.count_names:
        return (_read_marks(rule, notation, given),)
    if isinstance(given, Feedback):  # it says which count is which
        if rule.tells_places or len(given) == 2:
            return _outcomes_with(rule, list(given), given)
        is_win = given == rule.feedback(rule.win)
        return (rule.win,) if is_win else _outcomes_with(rule, [given.common], given)
    if has_words and isinstance(given, str) and not notation.marks:
        _check_not_from_word_game(rule, given)
    return _read_counts(rule, notation, given)


_remembered = lru_cache(maxsize=1024, typed=True)(_read)


def _beside_win(text: str) -> str | None:
    """What else feedback says, if it says that the game is won."""
    from mmfast.parse.tokens import LONGEST_TEXT, lexicon

    tokens = lexicon(()).tokens(text) if len(text) <= LONGEST_TEXT else []
    wins = [token.start for token in tokens if token.meaning == "win"]
    others = [each for each in tokens if each.meaning not in ("win", "hole", "aside")]
    start, end = (others[0].start, others[-1].end) if others else (0, 0)
    return text[start:end] if wins and not any(start <= at < end for at in wins) else None


def _check_not_from_word_game(rule: FeedbackRule, given: str) -> None:
    """Wordle and Fallout write a miss in ways that are also counts."""
    if not any(map(str.isdigit, given)) and _as_marks(rule, given) == "B" * rule.pegs:
        cause = f"feedback {shown(given)} is ambiguous: it may be key pegs, or Wordle's grey marks"
        raise InputError(cause, PER_PEG, Remedy("if they are key pegs", "marks", "B,W"))
    if len(rule.count_names) == 2 and given.strip(" .") == f"0/{rule.pegs}":
        cause = f"feedback {shown(given)} is ambiguous: it may be one count, or 0,{rule.pegs}"
        raise InputError(cause, *ONE_COUNT)


def _read_counts(rule: FeedbackRule, notation: Notation, given: Any) -> Outcomes:
    """A reading that no secret could give is left out, unless it is the only one."""
    possible: dict[Outcomes, Remedy | None] = {}
    errors = []
    for counts, remedy in _readings(rule, notation, given):
        if isinstance(counts, list) and notation.counts and len(counts) == 2:
            counts = dict(zip(notation.counts, counts, strict=True))
        try:
            ordered = counts if isinstance(counts, list) else _in_order(rule, counts, given)
            possible.setdefault(_outcomes_with(rule, ordered, given), remedy)
        except InputError as error:
            errors.append(error)
    if possible:
        return only_reading(rule, given, possible)
    forms = "1,2 (exact,misplaced), 1A2B, BWW" if len(rule.count_names) == 2 else "a number"
    cause = f"cannot read the feedback {shown(given)}: write it as {forms} or win"
    raise errors[0] if errors else InputError(cause, *_other_notations(rule, given))


def _readings(rule: FeedbackRule, notation: Notation, given: Any) -> list[Any]:
    values = given if isinstance(given, tuple | list) else [given]
    if given == []:  # a row of no key pegs
        return [({"total": 0}, None)]
    if not isinstance(given, Mapping) and not any(isinstance(each, str) for each in values):
        counts = [n if n is None else whole_number("a feedback count", n, 0) for n in values]
        return [(counts, None)]
    from mmfast.parse.feedback import read_counts, read_members

    if isinstance(given, Mapping):
        return read_members(rule, notation, given)
    return read_counts(rule, notation, _as_text(given))


def _as_text(given: object) -> str:
    return " ".join(map(str, given)) if isinstance(given, tuple | list) else str(given)


def _as_marks(rule: FeedbackRule, given: object) -> str:
    from mmfast.parse.marks import read_marks

    return read_marks(_as_text(given), rule.pegs, ("G", "Y"))


def _other_notations(rule: FeedbackRule, given: object) -> tuple[Remedy, ...]:
    text = str(given).lower()
    if len(_as_marks(rule, given)) == rule.pegs:
        return (PER_PEG,)
    if len(rule.count_names) == 2 and ("likeness" in text or f"/{rule.pegs}" in text):
        return ONE_COUNT[:1]
    marks = "fermi,pico" if "pico" in text or "fermi" in text else "X,O"
    return (Remedy("to name your own marks for exact and misplaced", "marks", marks),)


def _in_order(rule: FeedbackRule, named: dict[str, int | None], given: object) -> Counts:
    """The counts as the game gives them."""
    exact, misplaced, total = map(named.get, ("exact", "misplaced", "total"))
    if len(rule.count_names) == 1:
        name = "exact" if rule.tells_places else "total"
        if named.keys() != {name} and named != {"total": 0}:
            raise InputError(f"feedback {shown(given)} should be one number, the {name} count")
        return [named.get(name, 0)]
    if total is None:
        return [exact or 0, misplaced or 0] if len(named) == 1 else [exact, misplaced]
    if total and exact is None and misplaced is None:
        cause = f"feedback {shown(given)} does not say how many are in the right place"
        raise InputError(f"{cause}: give both counts", *ONE_COUNT)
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
        is_row = len(_as_marks(rule, given)) == rule.pegs > 2
        remedies = (PER_PEG,) if is_row else ONE_COUNT if len(counts) == 1 else ()
        raise InputError(f"feedback {shown(given)} should be {wanted}", *remedies)
    # A win is always said outright, so neither an unknown count nor an anagram includes it.
    may_win = rule.tells_places and counts[0] == rule.pegs
    outcomes = tuple(
        outcome
        for outcome, row in enumerate(rule.counts[: None if may_win else -1])
        if all(count in (None, actual) for count, actual in zip(counts, row, strict=True))
    )
    if not outcomes:
        raise _impossible(rule, counts, given)
    return outcomes


def _impossible(rule: FeedbackRule, counts: Counts, given: object) -> InputError:
    cause = f"feedback {shown(given)} is impossible with {counted(rule.pegs, 'peg')}: "
    if counts == [rule.pegs - 1, 1]:
        cause += "when all the others are exact, the last peg cannot be misplaced"
        return InputError(cause, Remedy("if every repeat is counted", "feedback", "naive"))
    cause += "the counts add up to more than the pegs"
    exact, total = min(n or 0 for n in counts), max(n or 0 for n in counts)
    if None in counts or (exact, total - exact) not in rule.counts:
        return InputError(cause)
    order = "exact,total" if counts[0] == exact else "total,exact"
    cause += f"; if {total} is the total, write {exact},{total - exact}"
    return InputError(cause, Remedy("if it is so in every move", "counts", order))


def _read_marks(rule: FeedbackRule, notation: Notation, given: object, guess: str = "") -> int:
    from mmfast.parse.marks import read_marks

    is_row = isinstance(given, str | tuple | list) and not isinstance(given, Feedback)
    marks = read_marks(_as_text(given), rule.pegs, notation.marks, guess) if is_row else ""
    if (outcome := rule.outcome_for(marks)) is not None:
        return outcome
    if marks:
        found = counted(len(marks), "mark")
        raise InputError(f"feedback {shown(given)} has {found}, but a code has {rule.pegs} pegs")
    remedy = Remedy("to name your own marks for exact, misplaced and absent", "marks", "V,J,G")
    raise InputError(f"cannot read the feedback {shown(given)}: write {rule.usage}", remedy)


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
    if not alike and _beside_win(text) == "":
        return table.win
    known = ", ".join(map(shown, table.labels[:8])) + (" and others" if table.win > 8 else "")
    raise InputError(f"{shown(given)} is not a feedback of this game, which has win, {known}")


def _loosely(label: str) -> list[str]:
    return label.casefold().translate(dict.fromkeys(map(ord, "()[],"), " ")).split()
