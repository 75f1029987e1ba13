"""-g FILE.toml, which holds a command's options, and -g wordle, which prints such a file."""

import os
import tomllib
from argparse import Action, ArgumentParser
from collections.abc import Iterable, Iterator
from typing import Any

from mmfast._util.checks import one_of, shown, true_or_false, whole_number
from mmfast._util.files import read_whole
from mmfast.errors import InputError
from mmfast.symbols import read_symbols

LARGEST_FILE = 1 << 20
WORDLE = """\
# Wordle. Save this as wordle.toml, beside your two lists, and play with
#     mmfast next -g wordle.toml crane=BYBBG
words = "answers.txt"        # the words that may be the secret
guess_words = "guesses.txt"  # the other words that the game accepts
feedback = "per-peg"
length = 5
max_guesses = 6
# guesses = "hard"           # for hard mode
"""


def expand_game(
    parser: ArgumentParser, words: list[str], every_parser: Iterable[ArgumentParser]
) -> list[str]:
    """The command line, with the options of its game file in place of the file's name."""
    if "game" not in _options(parser):
        return words
    finder = type(parser)(prog=parser.prog, add_help=False, allow_abbrev=False)
    finder.add_argument("-g", "--game", default="")
    found, others = finder.parse_known_args(words)
    name, typed = found.game, {word.partition("=")[0] for word in others}
    if not (name.lower().endswith(".toml") or _is_wordle(name)):
        return words
    try:
        settings = {"game": name} if _is_wordle(name) else _read(name)
        has_words = "words" in settings or "--words" in typed
        _resolve_size(settings, has_words)
        _check_keys(settings.keys() - _options(parser).keys(), every_parser)
        is_wordle = _is_wordle(settings.get("game"))
        if is_wordle:
            settings = {"feedback": "per-peg"} | {k: v for k, v in settings.items() if k != "game"}
        flags = list(_flags(_options(parser), settings, typed, os.path.dirname(name)))
    except InputError as error:
        raise error.at(name) from None
    if is_wordle and not has_words and not typed & {"-h", "--help"}:
        problem = "Wordle needs word lists: name yours in a file"
        if "--json" in typed:
            raise InputError(f"{problem} like this one.\n{WORDLE}")
        print(WORDLE, end="", flush=True)
        raise InputError(f"{problem} like the one printed, or give --words FILE")
    return flags + others


def _is_wordle(name: object) -> bool:
    return str(name).strip().lower() == "wordle"


def _read(path: str) -> dict[str, Any]:
    try:
        settings = tomllib.loads(read_whole(path, LARGEST_FILE).decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not TOML in UTF-8 ({error})") from None
    keywords = {key.replace("-", "_"): value for key, value in settings.items()}
    if len(keywords) < len(settings):
        raise InputError("a key is given twice, with - and with _")
    return keywords


def _resolve_size(settings: dict[str, Any], has_words: bool) -> None:
    """`Game` takes a size as pegs and colors, but the command line as a length or a game's name."""
    keys = [key for key in ("pegs", "colors") if key in settings and not _is_range(settings[key])]
    size = {key: whole_number(key, settings.pop(key), 1) for key in keys}
    if not size:
        return
    key = "length" if has_words else "game"
    if key in settings or (has_words and "colors" in size):
        raise InputError(f"{key if key in settings else 'words'} already gives the game's size")
    colors = len(read_symbols(settings["symbols"])) if "symbols" in settings else 6
    pegs = size.get("pegs", 4)
    settings[key] = pegs if has_words else f"{pegs}x{size.get('colors', colors)}"


def _is_range(value: object) -> bool:
    """Whether it is the sizes of a sweep, as in "2-12" or [4, 6]."""
    return isinstance(value, list) or (isinstance(value, str) and not value.isdigit())


def _check_keys(keys: set[str], every_parser: Iterable[ArgumentParser]) -> None:
    """A key that only other commands take is ignored, but one that none takes is a mistake."""
    parsers = iter(every_parser)  # each imports its command, so no more are made than are needed
    while keys and (parser := next(parsers, None)):
        keys -= _options(parser).keys()
    if keys:
        raise InputError(f"no command has the option {shown(min(keys))}")


def _flags(
    options: dict[str, Action], settings: dict[str, Any], typed: set[str], folder: str
) -> Iterator[str]:
    for key, value in settings.items():
        action = options.get(key)
        opposite = options.get(key.removeprefix("no_") if key.startswith("no_") else f"no_{key}")
        spellings = [flag for each in (action, opposite) if each for flag in each.option_strings]
        if action is None or typed.intersection(spellings):  # the command line wins
            continue
        if action.nargs == 0:
            chosen = action if true_or_false(key, value) else opposite
            yield from chosen.option_strings[-1:] if chosen else ()
        else:
            yield f"{action.option_strings[-1]}={_as_text(key, value, action, folder)}"


def _as_text(key: str, value: Any, action: Action, folder: str) -> str:
    is_file = action.metavar == "FILE"
    parts = value if isinstance(value, list) and not (is_file or action.type) else [value]
    kinds = (int, action.type) if action.type else (int, str)
    if not all(type(part) in kinds for part in parts):
        wanted = "a file's name" if is_file else "a number" if action.type else "text"
        raise InputError(f"{key} must be {wanted}, not {shown(value)}")
    text = ",".join(map(str, parts))
    if (is_file and text != "-") or (key in ("game", "strategy") and "." in text):
        return os.path.join(folder, os.path.expanduser(text))
    return one_of(key, text, list(action.choices)) if action.choices else text


def _options(parser: ArgumentParser) -> dict[str, Action]:
    """A command's long options, by their keyword names."""
    actions = parser._option_string_actions.items()  # noqa: SLF001 (argparse has no public list)
    return {flag[2:].replace("-", "_"): action for flag, action in actions if flag[:2] == "--"}
