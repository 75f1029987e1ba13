"""Checks of arguments, each with the message that names what is wrong."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from operator import index
from typing import Any

from mmfast.errors import InputError

FilePath = str | os.PathLike[str]
# What a terminal would obey rather than show: control characters other than the line feed, and the
# marks that reorder a line.
CONTROLS = (
    *range(10),
    *range(11, 32),
    *range(127, 160),
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
)


def printable(text: str) -> str:
    """The text with its control characters escaped, as in \\x1b."""
    if text.replace("\n", "").isprintable():
        return text
    return text.translate({each: repr(chr(each))[1:-1] for each in CONTROLS})


def first_few(names: Sequence[str], most: int = 12) -> str:
    """Names for a sentence. Past the first few, it says only how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def shown(value: object) -> str:
    """A value as a message quotes it: escaped, and cut if it is long."""
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def plain(value: Any) -> Any:
    """A NumPy scalar or array as Python's own, without importing NumPy. The rest as it is."""
    return value.tolist() if hasattr(value, "dtype") and hasattr(value, "tolist") else value


def listed(name: str, value: Any) -> Iterator[Any]:
    """The items of a list, an array or any other iterable that is not text."""
    if not isinstance(value, str | bytes):
        with suppress(TypeError):
            items: Iterator[Any] = iter(value)
            return items
    raise InputError(f"{name} must be a list, not {shown(value)}")


def whole_number(name: str, value: Any, least: int, most: int = 2**62) -> int:
    if isinstance(plain(value), bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {shown(value)}")
    try:
        number = index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {shown(value)}") from None
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {shown(number)}")
    if number > most:
        raise InputError(f"{name} must be at most {most:,}, not {shown(number)}")
    return number


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}; not {shown(value)}")
    return str(value)


def true_or_false(name: str, value: object) -> bool:
    if not isinstance(plain(value), bool):
        raise InputError(f"{name} must be true or false, not {shown(value)}")
    return bool(value)


def file_name(value: object) -> str:
    name = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError(f"{shown(value)} is not a file name")
    return name


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
