"""The two sides of `mmfast play`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmfast._util.checks import counted, shown
from mmfast.board import Board
from mmfast.bulk import settings_of
from mmfast.candidates.guess_words import AS_RARE_SECRETS
from mmfast.candidates.pool import hard_mode_fault
from mmfast.cli.drawings import grid_lines, review_lines
from mmfast.cli.flags import as_flag
from mmfast.cli.guess_words import also_fit_lines
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.terminal import Terminal
from mmfast.cli.wording import (
    about,
    advice_lines,
    advice_standing,
    chance_in_words,
    code_list,
    columns,
    weight_notes,
    why_lines,
    with_chances,
)
from mmfast.errors import ContradictionError, InputError, MmfastError, NoTreeError
from mmfast.game import Game
from mmfast.parse.codes import is_code, read_code
from mmfast.parse.moves import outcomes_if_any, split_move
from mmfast.position import Position, after_all, board_of
from mmfast.rules import holds

LISTED = 60


class Suggestion(NamedTuple):
    """A guess, what is proven of it, and the lines that say what to expect."""

    guess: str
    standing: str
    reasons: Callable[[], list[str]]  # these may take a search, so the guess is shown first


class Mode:
    """Reads lines until the game is over. A line that fails is explained and asked for again."""

    usage: tuple[tuple[str, str], ...] = ()

    def __init__(self, terminal: Terminal, position: Position, settings: dict[str, Any]) -> None:
        self.terminal = terminal
        self.settings = settings
        moves = board_of(position).moves
        self.history = [Position(position.game, moves[:n]) for n in range(len(moves) + 1)]
        self.start = position
        self.is_over = False
        self.commands: dict[str, Callable[[str], None]] = {
            "help": self.help,
            "?": self.help,
            "list": self.list_codes,
            "undo": self.undo,
            "quit": self.quit,
            "exit": self.quit,
        }

    @property
    def position(self) -> Position:
        return self.history[-1]

    def run(self) -> None:
        self._forgiving(self.show)
        while not self.is_over:
            line = self.terminal.ask(self.prompt())
            if line is None:
                break
            self._forgiving(self._obey, line)
        self._forgiving(self.finish)

    def prompt(self) -> str:
        raise NotImplementedError

    def take(self, line: str) -> None:
        """Act on a line that is no command."""
        raise NotImplementedError

    def show(self) -> None:
        self.terminal.draw_board(self.position)

    def finish(self) -> None:
        """Say whatever is left to say."""

    def move_to(self, position: Position) -> None:
        self.history.append(position)
        self.show()

    def suggest(self) -> Suggestion:
        """The next guess of a game that is not won, even if no strategy keeps to the limit."""
        position, settings = self.position, self._settings_now()
        try:
            with progress_bar() as progress:
                advice = position.best(**settings, progress=progress)
        except NoTreeError as error:
            if error.guess is None:
                raise
            warning = f"{_capitalised(error.reason)}."
            return Suggestion(error.guess, chance_in_words(error), lambda: [warning])

        def reasons() -> list[str]:
            why = [] if "first" in settings else why_lines(position, advice, settings)
            is_last = advice.remaining == 1
            others = also_fit_lines(position, with_remedy=False) if is_last else []
            return [*advice_lines(position, advice), *weight_notes(position), *others, *why]

        asked = dict.fromkeys(("objective", "max_guesses", "first")) | settings
        standing = advice_standing(advice, board_of(position).rules, None, asked)
        return Suggestion(advice.guess or "", standing, reasons)

    @property
    def is_board_full(self) -> bool:
        rows = self.settings.get("max_guesses")
        return rows is not None and len(self.position.moves) >= rows

    def _settings_now(self) -> dict[str, Any]:
        """A given first guess is for the start only, and a limit lapses once it has been passed."""
        settings = dict(self.settings)
        if self.position != self.start:
            settings.pop("first", None)
        if self.is_board_full:
            del settings["max_guesses"]
            if settings.get("objective") == "win-within":
                del settings["objective"]
        return settings

    def help(self, rest: str = "") -> None:
        usage = [
            *self.usage,
            ("list", "the codes that still fit"),
            ("undo", "take back the last change"),
            ("quit", "end the game"),
        ]
        self.terminal.say_lines(f"  {line}" for line in columns(usage[0], usage[1:], "<<"))
        if clashes := [name for name in self.commands if self._is_played(name)]:
            self.terminal.say(f"Put / before a command that the game has as a word: /{clashes[0]}")

    def list_codes(self, rest: str) -> None:
        position = self.position
        position.check()
        codes, count = with_chances(position, LISTED), position.count()
        heading = about(counted(count, "code fits", "codes fit"), position.estimated()) + ":"
        more = ["  and more"] if count > len(codes) else []
        others = also_fit_lines(position, with_remedy=False)
        self.terminal.say_lines([heading, *code_list(codes), *more, *others, *grid_lines(position)])

    def undo(self, rest: str) -> None:
        if len(self.history) == 1:
            raise InputError("there is nothing to undo")
        self.history.pop()
        self.show()

    def quit(self, rest: str) -> None:
        self.is_over = True

    def _obey(self, line: str) -> None:
        name, _, rest = line.removeprefix("/").partition(" ")
        if name.lower() in self.commands and (line[0] == "/" or not self._is_played(line)):
            self.commands[name.lower()](rest.strip())
        else:
            self.take(line)

    def _is_played(self, line: str) -> bool:
        """Whether the line is one of the game's words, names or labels."""
        board = board_of(self.position)
        if not (board.rules.words and is_code(board, line)):
            return self._is_label(line)
        return holds(board.rules.guess_words or board.rules.words, read_code(board, line)[0])

    def _is_label(self, line: str) -> bool:
        table = board_of(self.position).rules.table
        return table is not None and table.outcome_for(line) is not None

    def _forgiving(self, action: Callable[..., None], *arguments: str) -> None:
        try:
            action(*arguments)
        except MmfastError as error:
            # `play` has the options of a game and of a search, which are all that a move can need.
            self.terminal.say(_capitalised(error.message(as_flag)), style="bold")


def _capitalised(message: str) -> str:
    return message[0].upper() + message[1:]


def _pointing_to_help(error: InputError) -> InputError:
    return InputError(f"{error.cause} (or type help)", *error.remedies)


def _feedback_usage(board: Board) -> str:
    marks, counts = board.notation.marks, board.notation.counts
    if table := board.rules.table:
        return f"{table.usage}: {'; '.join(table.labels[:8])}{'; ...' if table.win > 8 else ''}"
    usage = f"{counts[0]}, then {counts[1]}, or win" if counts else board.rules.rule.usage
    return f"{marks[0]} for exact and {marks[1]} for misplaced, or {usage}" if marks else usage


class Solving(Mode):
    """mmfast breaks the player's code."""

    usage: tuple[tuple[str, str], ...] = (
        ("guess CODE", "play your own guess instead (or type CODE=FEEDBACK)"),
        ("edit N FEEDBACK", "correct row N (or edit N CODE=FEEDBACK)"),
        ("delete N", "remove row N"),
        ("secret CODE", "check every row against your secret"),
    )

    def __init__(self, terminal: Terminal, position: Position, settings: dict[str, Any]) -> None:
        super().__init__(terminal, position, settings)
        self.guess: str | None = None
        self.usage = (("FEEDBACK", _feedback_usage(board_of(position))), *self.usage)
        self.commands |= {
            "guess": self.own_guess,
            "edit": self.edit,
            "delete": self.delete,
            "secret": self.check_secret,
        }

    def prompt(self) -> str:
        if self.guess:
            return f"Feedback for {self.guess}> "
        if self.position.won and self.position.count():
            return "Enter to finish, or undo> "
        if self._only_guess_words_fit():
            return "Enter to play on with the guess words, or edit N FEEDBACK or undo> "
        return "Type edit N FEEDBACK, delete N, undo or a move> "

    def show(self) -> None:
        super().show()
        position, self.guess = self.position, None
        try:
            position.check()
        except ContradictionError as error:  # the prompt offers the guess words, with no restart
            raise error.offering(lambda remedy: remedy != AS_RARE_SECRETS) from None
        if position.won:
            self.terminal.say(f"Found it in {counted(len(position.moves), 'guess', 'guesses')}.")
            return
        if len(position.moves) == self.settings.get("max_guesses"):
            rows = counted(len(position.moves), "guess", "guesses")
            self.terminal.say(f"I did not find it within {rows}. I play on until you quit.")
        guess, standing, reasons = self.suggest()
        self.guess = guess
        pegs = self.terminal.code(position, read_code(board_of(position), guess)[0])
        self.terminal.say(f"{len(position.moves) + 1:>3}.  ", pegs, "   <- my guess")
        self.terminal.say(f"({standing})", style="dim")
        self.terminal.say("\n".join(reasons()), style="dim")

    def take(self, line: str) -> None:
        if self.position.won and self.position.count() and not line:
            self.is_over = True
        elif line.lower() in ("", "y", "yes") and self._only_guess_words_fit():
            self._admit_guess_words()
        elif self._is_move(line):
            self.move_to(self.position.after(line))
        elif line:
            self._take_feedback(line)

    def own_guess(self, rest: str) -> None:
        if "=" in rest and not is_code(board_of(self.position), rest):
            self.move_to(self.position.after(rest))
            return
        if self.position.won:
            raise InputError("the game is won: undo the last row first")
        code, alphabet = read_code(board_of(self.position), rest)
        self.guess = alphabet.write(code)
        if fault := hard_mode_fault(board_of(self.position), code):
            self.terminal.say(f"Note that {fault}.")

    def edit(self, rest: str) -> None:
        number, _, change = rest.partition(" ")
        moves: list[object] = list(self.position.moves)
        place = self._row(number)
        if not change.strip():
            raise InputError(f"give the new feedback as well, as in: edit {number} 0")
        moves[place] = change if self._is_move(change) else (self.position.moves[place][0], change)
        self.move_to(after_all(self.position.game.start(), moves))

    def delete(self, rest: str) -> None:
        moves, place = board_of(self.position).moves, self._row(rest)
        self.move_to(Position(self.position.game, moves[:place] + moves[place + 1 :]))

    def check_secret(self, rest: str) -> None:
        self.position.check(secret=rest)
        self.terminal.say("Every row is scored correctly for that secret.")

    def _only_guess_words_fit(self) -> bool:
        return bool(self.position.also_fit(1)) and not self.position.count()

    def _admit_guess_words(self) -> None:
        """Play on in a game where they are rare secrets. `undo` goes back to the list alone."""
        settings = settings_of(self.position.game)
        settings[AS_RARE_SECRETS.option] = AS_RARE_SECRETS.value
        self.move_to(after_all(Game(**settings).start(), self.position.moves))

    def _is_move(self, line: str) -> bool:
        """A "=" may also belong to a guess, a label or "Likeness=4"."""
        board = board_of(self.position)
        if "=" not in line or self._is_label(line) or is_code(board, line):
            return False
        return is_code(board, split_move(line, board)[0]) or not (
            line[0].isalpha() and outcomes_if_any(board, line)
        )

    def _take_feedback(self, line: str) -> None:
        """A line that cannot be feedback may be the player's own guess."""
        try:
            if self.guess is None:
                raise InputError(f"no guess awaits feedback, and {shown(line)} is no command")
            position = self.position.after(self.guess, line)
        except InputError as error:
            try:
                self.own_guess(line)
            except InputError:
                raise _pointing_to_help(error) from None
        else:
            self.move_to(position)

    def _row(self, number: str) -> int:
        rows = [str(n) for n in range(1, len(board_of(self.position).moves) + 1)]
        if number not in rows:
            raise InputError(f"there is no row {shown(number)}: give its number, as on the board")
        return rows.index(number)


class Guessing(Mode):
    """The player breaks mmfast's code."""

    usage = (
        ("CODE", "play this guess"),
        ("hint", "how many codes are left; ask again for the best guess"),
    )

    def __init__(
        self, terminal: Terminal, position: Position, settings: dict[str, Any], secret: bytes
    ) -> None:
        super().__init__(terminal, position, settings)
        self.secret = secret
        self.hinted: Position | None = None
        self.commands["hint"] = self.hint

    def prompt(self) -> str:
        rows = self.settings.get("max_guesses")
        return f"Guess {len(self.position.moves) + 1}{f' of {rows}' if rows else ''}> "

    def take(self, line: str) -> None:
        if not line:
            return
        board = board_of(self.position)
        try:
            guess = read_code(board, line)[0]
        except InputError as error:
            raise _pointing_to_help(error) from None
        if fault := hard_mode_fault(board, guess):
            raise InputError(f"try again, as {fault}")
        rule = board.rules.rule
        self.move_to(self.position.after(line, rule.feedback(rule.score(guess, self.secret))))
        self.is_over = self.position.won or self.is_board_full

    def hint(self, rest: str) -> None:
        position = self.position
        if self.hinted is not position:
            self.hinted = position
            noun = "listed secret" if position.also_fit(1) else "code"
            count = counted(position.count(), f"{noun} still fits", f"{noun}s still fit")
            self.terminal.say(f"{about(count, position.estimated())}. Ask again for a guess.")
            return
        guess, standing, reasons = self.suggest()
        self.terminal.say(f"Try {guess}. ({standing})")
        self.terminal.say_lines(reasons())

    def finish(self) -> None:
        position = self.position
        opening = "You found it: " if position.won else "The secret was "
        self.terminal.say("\n", opening, self.terminal.code(position, self.secret))
        if position.moves:
            self.terminal.say_lines(["", *review_lines(position, position.review())])
