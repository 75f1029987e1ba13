"""The options that choose a game and a position in it."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any, BinaryIO

from mmfast._util.checks import file_name, whole_number
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.feedback_rules import FEEDBACK_ALIASES, FEEDBACK_RULES
from mmfast.game import Game
from mmfast.parse.codes import is_code
from mmfast.parse.moves import outcomes_if_any, split_move
from mmfast.parse.presets import PRESETS
from mmfast.parse.settings import ACCENTS
from mmfast.position import Position, after_all, board_of
from mmfast.rules import GUESS_POOLS

if TYPE_CHECKING:
    from pathlib import Path

MOVE_HELP = "GUESS=FEEDBACK, as in 1123=1,1 (exact,misplaced), 1123=1A1B or 1123=BW"


def add_game_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("game")
    group.add_argument(
        "-g",
        "--game",
        metavar="NAME",
        help=f"PEGSxCOLORS such as 4x8, {', '.join(PRESETS)}, wordle, a file of options "
        "(FILE.toml), or a feedback matrix (FILE.h5)",
    )
    group.add_argument("--symbols", metavar="S", help="ABCDEF, red,green,blue or a range (1-12)")
    repeats, zero = group.add_mutually_exclusive_group(), group.add_mutually_exclusive_group()
    repeats.add_argument("--no-repeats", action="store_true", help="no symbol twice in a secret")
    repeats.add_argument("--repeats", action="store_true", help="allow that, whatever the game")
    zero.add_argument("--no-leading-zero", action="store_true", help="no secret starts with 0")
    zero.add_argument("--leading-zero", action="store_true", help="allow that, whatever the game")
    group.add_argument(
        "--guesses",
        choices=GUESS_POOLS,
        help="advise codes that could have been the secret (default), any row, only "
        "candidates, or only what Wordle's hard mode allows",
    )
    group.add_argument(
        "--feedback",
        choices=[*FEEDBACK_RULES, *FEEDBACK_ALIASES],
        help="both counts (default), exact matches only, one count regardless of place, both "
        "counts with every repeat counted, or a mark for each peg",
    )
    group.add_argument("--words", metavar="FILE", help="the secrets are the words in this file")
    group.add_argument(
        "--guess-words", metavar="FILE", help="more words to guess, which are never the secret"
    )
    group.add_argument(
        "--weights", metavar="FILE", help="how likely each secret is: codes, each with a number"
    )
    group.add_argument(
        "--default-weight",
        type=float,
        metavar="W",
        help="the weight of the secrets that --weights leaves out",
    )
    group.add_argument(
        "--guess-weight",
        type=float,
        metavar="W",
        help="let guess words be the secret too, with this weight against 1 for a listed word",
    )
    group.add_argument(
        "--length", type=int, metavar="N", help="with --words: keep the words of this length"
    )
    group.add_argument(
        "--accents", choices=ACCENTS, help="with --words: whether é is the letter e (fold) or not"
    )
    group.add_argument(
        "--marks", metavar="EXACT,MISPLACED", help="your own word or sign for each, such as R,W"
    )
    group.add_argument(
        "--counts",
        metavar="A,B",
        help="what two bare numbers mean, from exact, misplaced and total "
        "(default: exact,misplaced)",
    )


def add_position_options(parser: ArgumentParser, move_help: str = MOVE_HELP) -> None:
    parser.add_argument("moves", nargs="*", metavar="MOVE", help=move_help)
    parser.add_argument(
        "--file", metavar="FILE", help="read moves from a text or CSV file (- is standard input)"
    )
    add_game_options(parser)


def add_secret_option(parser: ArgumentParser) -> None:
    parser.add_argument("--secret", metavar="CODE", help="show which rows were scored wrongly")


def add_effort_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--strategy",
        choices=("auto", "optimal"),
        default="auto",
        help="settle for the best known after a fixed amount of work (auto), or wait for proofs",
    )


def game_settings(arguments: Namespace) -> dict[str, Any]:
    """The keywords of `Game` that the user gave."""
    if arguments.length is not None and arguments.words is None:
        raise InputError("--length keeps some of a list's words, so it needs --words")
    settings = {
        "symbols": arguments.symbols,
        "repeats": False if arguments.no_repeats else arguments.repeats or None,
        "leading_zero": False if arguments.no_leading_zero else arguments.leading_zero or None,
        "guesses": arguments.guesses,
        "feedback": arguments.feedback,
        "words": None if arguments.words is None else _path(arguments.words),
        "guess_words": None if arguments.guess_words is None else _path(arguments.guess_words),
        "weights": None if arguments.weights is None else _path(arguments.weights),
        "default_weight": arguments.default_weight,
        "guess_weight": arguments.guess_weight,
        "pegs": None if arguments.length is None else whole_number("length", arguments.length, 1),
        "accents": arguments.accents,
        "marks": arguments.marks,
        "counts": arguments.counts,
    }
    return {name: value for name, value in settings.items() if value is not None}


def read_game(arguments: Namespace) -> Game:
    name, settings = arguments.game, game_settings(arguments)
    if name is None:
        return Game(**settings)
    if not (name.lower().endswith((".h5", ".hdf5")) or os.path.dirname(name)):
        return Game.preset(name, **settings)
    game = Game.from_matrix(name)
    return Game(**game.as_dict() | settings) if settings else game


def read_position(
    arguments: Namespace, game: Game | None = None, *, takes_guesses: bool = False
) -> Position:
    """The moves of the file, then those typed, checked against the secret if one is given.

    With `takes_guesses`, the secret also scores the guesses that were typed without feedback.
    """
    position = (game or read_game(arguments)).start()
    if arguments.file is not None:
        position = position.after_file(
            standard_input() if arguments.file == "-" else arguments.file
        )
    moves = joined_words(arguments.moves, board_of(position))
    position = after_all(position, moves, arguments.secret if takes_guesses else None)
    if getattr(arguments, "secret", None) is not None:
        position.check(secret=arguments.secret)
    return position


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def joined_words(words: list[str], board: Board) -> list[str]:
    """Mend moves that the shell cut at a space in the feedback, as in 1123=1 bull 2 cows."""
    moves: list[str] = []
    for word in words:
        if moves and is_move(moves[-1], board) and _is_more_feedback(word, moves[-1], board):
            moves[-1] += f" {word}"
        else:
            moves.append(word)
    return moves


def is_move(word: str, board: Board) -> bool:
    """Whether it is meant as GUESS=FEEDBACK. A guess alone may hold a "=" too, as in Nerdle."""
    may_be_guess = "=" in board.alphabet.symbols or not board.rules.rule.has_pegs
    return "=" in word and not (may_be_guess and is_code(board, word))


def _is_more_feedback(word: str, move: str, board: Board) -> bool:
    if is_move(word, board):  # as the last word of 1123=black=1 white=2 seems to be
        is_named = word[0].isalpha() and not is_code(board, word.partition("=")[0])
        return is_named and bool(outcomes_if_any(board, word))
    return not (is_code(board, word) and outcomes_if_any(board, split_move(move, board)[1]))


def _path(name: str) -> "Path":
    from pathlib import Path  # slow to import, and a look-up has no word list

    return Path(file_name(name))
