"""How a command ends when it did only a part of its work."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import Any

from mmfast.errors import MmfastError

INTERRUPTED = 130


class PartlyDone(Exception):
    """A failure with the results that came before it. `--json` prints both in one object."""

    def __init__(self, failure: MmfastError, results: dict[str, Any]) -> None:
        super().__init__(failure, results)
        self.failure, self.results = failure, results


def interrupted() -> MmfastError:
    failure = MmfastError("interrupted")
    failure.kind, failure.exit_status = "interrupted", INTERRUPTED
    return failure


def some_failed(errors: Iterable[MmfastError], summary: str) -> MmfastError:
    """One error that stands for several, with the highest of their exit statuses."""
    failure, highest = MmfastError(summary), max(errors, key=lambda error: error.exit_status)
    failure.kind, failure.exit_status = highest.kind, highest.exit_status
    return failure


def answer_in_part(
    arguments: Namespace,
    data: dict[str, Any],
    text: Callable[[], Iterable[str]],
    failure: MmfastError | None,
) -> None:
    """Print a command's results, and then end with the failure if there was one."""
    from mmfast.cli.wording import answer  # which `mmfast --help` does without

    if not (failure and arguments.json):
        answer(arguments, data, text)
    if failure:
        raise PartlyDone(failure, data)
