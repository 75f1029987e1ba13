"""Answers each question as its command does with --json."""

from collections.abc import Callable
from typing import Any

from mmfast._util.input_warnings import collecting, with_warnings
from mmfast._util.strict_json import to_json
from mmfast.errors import MmfastError, TooLargeError
from mmfast.page.packing import pack
from mmfast.position import Position, board_of, is_in_table, request_of, unfinished
from mmfast.replies import candidates_reply, profile_reply, result_reply, understood
from mmfast.solve.dispatch import shipped
from mmfast.strategy import plan_of
from mmfast.web import questions

STATUS = {"input": 400, "too-large": 413, "busy": 503}
UNANSWERABLE = 422  # a sound question, with no answer or none in time
SEARCH_MEMORY = 256  # MiB
LARGEST_TREE = 70_000  # secrets
SMALL_GAME = 40_000  # secrets: going through so many takes about a millisecond
FEW_MOVES = 12  # explaining a contradiction goes through them once or more for each move

Answer = Callable[[Position, Any], dict[str, Any]]
Reply = tuple[int, bytes]


def reply(answer: Answer, question: questions.Question) -> Reply:
    """The status and the body."""
    with collecting():
        try:
            return reply_at(question.position(), answer, question)
        except MmfastError as error:
            return refusal(error.offering(question.has_field))


def reply_at(position: Position, answer: Answer, question: questions.Question) -> Reply:
    """For a caller who has read the position already, and is collecting its warnings."""
    try:
        data = answer(position, question)
    except MemoryError:
        raise TooLargeError("out of memory") from None
    return 200, to_json(understood(position) | data, separators=(",", ":")).encode()


def refusal(error: MmfastError) -> Reply:
    body = to_json(with_warnings({"error": error.as_dict(questions.as_field)}))
    return STATUS.get(error.kind, UNANSWERABLE), body.encode()


def is_instant(question: questions.Question, position: Position) -> bool:
    """Whether the answer takes microseconds."""
    is_plain = isinstance(question, questions.NextQuestion) and not question.options()
    return is_plain and is_in_table(position)


def is_brief(answer: Answer, question: questions.Question, position: Position) -> bool:
    """Whether the answer needs no search, and at most a few passes over a small game."""
    if board_of(position).rules.secret_count > SMALL_GAME or len(question.moves) > FEW_MOVES:
        return False
    if not isinstance(question, questions.ObjectiveQuestion):
        return answer in (candidates, profile)
    options: Any = question.options()
    request = request_of(position, options.pop("strategy", "auto"), options)
    position.check()
    return position.won or shipped(unfinished(position), request) is not None


def next_guess(position: Position, question: questions.NextQuestion) -> dict[str, Any]:
    options = question.options()
    if "time" in options or options.get("strategy") == "optimal":
        options["memory"] = SEARCH_MEMORY  # any other search is held down by its budget
    if options or not is_in_table(position):
        options["threads"] = 1
    return result_reply(position, position.best(**options))


def candidates(position: Position, question: questions.CandidatesQuestion) -> dict[str, Any]:
    return candidates_reply(position, question.limit)


def profile(position: Position, question: questions.ProfileQuestion) -> dict[str, Any]:
    return profile_reply(position, question.guess)


def rank(position: Position, question: questions.RankQuestion) -> dict[str, Any]:
    return result_reply(position, position.rank(question.guesses, top=question.top, threads=1))


def review(position: Position, question: questions.ReviewQuestion) -> dict[str, Any]:
    return position.review(question.guesses, secret=question.secret, threads=1).as_dict()


def why(position: Position, question: questions.Question) -> dict[str, Any]:
    return result_reply(position, position.deduce())


def tree(position: Position, question: questions.ObjectiveQuestion) -> dict[str, Any]:
    if position.count() > LARGEST_TREE:
        raise TooLargeError(
            f"a tree for {position.count():,} codes is too large to browse: play a move first"
        )
    return pack(board_of(position), plan_of(position.strategy(**question.options(), threads=1)))
