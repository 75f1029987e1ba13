"""One error for each kind of mistake, with the exit status that the command line gives it.

An error holds its cause and its remedies apart. The cause names no option, because each front
end has its own name for one: a keyword in Python, a flag on the command line, a control on the
page.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self


class Remedy(NamedTuple):
    """An option that mends an error, under its name in Python."""

    when: str  # when it is the right one, as in "if the game gives only one count"
    option: str
    value: str | int | float | bool  # the value to give, or an example of one


Spelling = Callable[[Remedy], str]  # how a front end writes a remedy's option and value

WAIT_FOR_PROOF = Remedy("to wait for it", "strategy", "optimal")


def as_keyword(remedy: Remedy) -> str:
    return f"{remedy.option}={remedy.value!r}"


def with_remedies(cause: str, remedies: Iterable[Remedy], spell: Spelling) -> str:
    """Remedies follow a cause of one line in brackets, and a longer one as lines of their own."""
    advice = [f"{remedy.when}, use {spell(remedy)}" for remedy in remedies]
    if "\n" in cause:
        return "\n".join([cause, *(f"{each[0].upper()}{each[1:]}." for each in advice)])
    return f"{cause} ({'; '.join(advice)})" if advice else cause


def as_percent(chance: float) -> str:
    """Rounding never makes a doubtful win look certain, or a possible one hopeless."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    return f"{min(chance, 0.999):.1%}" if 0 < chance < 1 else f"{chance:.0%}"


class InputWarning(UserWarning):
    """A notice about the input that cannot change an answer."""


class MmfastError(Exception):
    """Base of every error that mmfast raises on purpose."""

    kind = "error"
    exit_status = 2
    remedies: tuple[Remedy, ...] = ()

    def __init__(self, cause: str = "", *remedies: Remedy) -> None:
        super().__init__(cause)
        self.remedies = remedies

    @property
    def cause(self) -> str:
        return str(self.args[0]) if self.args else ""

    def at(self, place: str) -> Self:
        """The same error, with its place in front of the cause: "line 3: ..."."""
        self.args = (f"{place}: {self.cause}",)
        return self

    def offering(self, is_offered: Callable[[Remedy], bool]) -> Self:
        """The same error, with only those remedies that the caller has an option for."""
        self.remedies = tuple(filter(is_offered, self.remedies))
        return self

    def message(self, spell: Spelling = as_keyword) -> str:
        return with_remedies(self.cause, self.remedies, spell)

    def as_dict(self, spell: Spelling = as_keyword) -> dict[str, Any]:
        """The error as `--json` prints it."""
        return {
            "kind": self.kind,
            "message": self.message(spell),
            "cause": self.cause,
            "remedies": [remedy._asdict() for remedy in self.remedies],
        }

    def __str__(self) -> str:
        return self.message()


class InputError(MmfastError, ValueError):
    """An argument, a move or an option makes no sense."""

    kind = "input"


class FormatError(MmfastError):
    """A file is missing, damaged, or not what it should be."""

    kind = "format"


class TooLargeError(MmfastError):
    """The request is past a limit on size, memory or time."""

    kind = "too-large"


class ContradictionError(MmfastError):
    """No code fits the moves. `suspects` are those (from 1) whose removal alone mends it.

    The cause is a whole diagnosis, and `details` has its findings as `--json` prints them.
    """

    kind = "contradiction"
    exit_status = 1

    def __init__(
        self,
        message: str,
        suspects: tuple[int, ...] | list[int] = (),
        details: dict[str, Any] | None = None,
        remedies: Iterable[Remedy] = (),
    ) -> None:
        super().__init__(message, *remedies)
        self.suspects = list(suspects)
        self.details = details or {}

    def as_dict(self, spell: Spelling = as_keyword) -> dict[str, Any]:
        return super().as_dict(spell) | {"suspects": self.suspects} | self.details


class NoTreeError(MmfastError):
    """There is no tree to give. Under a limit on guesses, a player can still play on.

    `guess` is then the best to play all the same, and `chance` is that of winning in time with it,
    or None if that is unknown. `reason` is the cause without that advice.
    """

    reason = ""
    guess: str | None = None
    chance: float | None = None

    def playing_on(self, guess: str, chance: float | None) -> Self:
        """The same error, with the guess to play."""
        self.reason, self.guess, self.chance = self.cause, guess, chance
        if chance is None:
            advice = f"{guess} is the best guess found, with an unknown chance of winning in time"
        else:
            advice = f"{guess} has the best chance known of winning in time: {as_percent(chance)}"
        self.args = (f"{self.cause}; {advice}",)
        return self

    def as_dict(self, spell: Spelling = as_keyword) -> dict[str, Any]:
        advice = {} if self.guess is None else {"guess": self.guess, "chance": self.chance}
        return super().as_dict(spell) | advice


class NoStrategyError(NoTreeError):
    """No strategy meets the request, or a given strategy fails its replay."""

    kind = "no-strategy"
    exit_status = 1


class UndecidedError(NoTreeError):
    """The budget ran out before the question was answered."""

    kind = "undecided"
    exit_status = 3
