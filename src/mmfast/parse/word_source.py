"""Finds the lists in JSON or source code, where the words are quoted strings inside brackets.

Either is first read as nested values. An array is a list, an object is a tuple of its keys and
values, a string or a number is text, and an unquoted name is None.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

from mmfast.errors import InputError

Rows = list[list[str]]

SAMPLE = 200
DEEPEST = 100
NESTED = (list, tuple)
NUMBER = re.compile(r"[-+]?[0-9.,:/_-]*[0-9]([eE][-+]?[0-9]+)?%?|0x[0-9A-Fa-f]+")  # or a date
TOKEN = re.compile(
    r"""(?://|\#|--\s).* | /\*(?s:.*?)(?:\*/|\Z) | (?P<doc>"{3}|'{3})(?s:.*?)(?P=doc) | ::
    | (?:\w++\.){0,3} (?:[Pp]rint\w*|require|import|open|input|log|split|getElement\w+)
      \s*\([^()\[\]{}]*\) | __all__.*  # these hold no list
    | (?<![\w&\\]) (?P<string> [ubr]? (?P<quote>["'`]) (?P<text>(?:\\.|[^\\\n])*?) (?P=quote) )
    | (?P<open>[\[{(]) | (?P<close>[\]})]) | (?P<colon>[:=])
    | (?P<value> [-+.\w]++ (?=\s*+[,\]})"']) | \w++$ | (?<=\s); ) | (?P<name>[-+.\w]+)""",
    re.VERBOSE | re.MULTILINE,
)
PLAIN_LINE = re.compile(r"""^(?!end$)["']?\w+["']?([\t,;]| *$)""", re.MULTILINE)


class Table(NamedTuple):
    sample: Rows  # the first rows, which show the layout
    rest: Iterator[list[str]]
    names: list[str]  # of the columns, if they have any


def table_of(rows: Iterator[list[str]], names: Iterable[str] = ()) -> Table:
    return Table(list(islice(rows, SAMPLE)), rows, list(names))


def tables_in(name: str, text: str) -> list[Table]:
    """The lists in the text, the longest first. Text that is neither JSON nor code has none."""
    if re.match(r"\s*[\[{]", text):
        with suppress(ValueError, RecursionError):
            array = "[" + re.sub(r"\}\s*\n\{", "},{", text) + "]"  # JSON Lines become its items
            values = json.loads(array, object_pairs_hook=tuple, parse_int=str, parse_float=str)
            tables = _longest_first([values] if values[1:] else values) or [table_of(iter([]))]
            return tables if not tables[1:] or tables[0].sample[1:] else []
    has_brackets = any(bracket in text for bracket in "[{(")
    tables = _longest_first(_parse(name, text)) if has_brackets else []
    if tables and not tables[0].sample[1:]:  # each word has its own brackets, as in SQL
        return [table_of(table.sample[0] for table in tables)] if tables[1:] else []
    return tables


def _longest_first(values: list[Any]) -> list[Table]:
    tables = (table for value in values for table in _tables(value) if table.sample)
    return sorted(tables, key=lambda table: -len(table.sample))


def _parse(name: str, text: str) -> list[Any]:
    """What the outermost brackets hold, leaving out brackets that have no string in them."""
    stack: list[tuple[list[Any], dict[int, str], int]] = [([], {}, 0)]  # items, keys, start
    last_string, last_kind, last_text = -1, "", ""
    for token in TOKEN.finditer(text):
        (items, keys, start), kind, at = stack[-1], token.lastgroup or "", token.start()
        if kind in ("string", "doc") and text.startswith(".split", token.end()):
            last_string = at
            items.append(re.findall(r"[^\s,;|]+", _unescaped(token["text"] or token[0][3:-3])))
        elif kind == "open" and len(stack) < DEEPEST:
            stack.append(([], {}, at))
        elif kind == "close" and len(stack) > 1:
            stack.pop()
            pairs = ((keys.get(place, str(place)), item) for place, item in enumerate(items))
            stack[-1][0].extend([tuple(pairs) if keys else items] if last_string > start else [])
        elif len(stack) == 1:
            if PLAIN_LINE.match(text, at):  # so this is no code, though it has brackets somewhere
                return []
            if kind == "string" and text[max(at - 9, 0) : at].rstrip().endswith(("+=", "<<")):
                items.append([token["text"]])  # a word that is added later is a second list
        elif kind == "string":
            last_string = at
            items.append(_unescaped(token["text"]))
        elif kind == "value":
            is_figure = NUMBER.fullmatch(token[0]) and (keys or len(items) < 3)  # beside one word
            items.append(token[0] if is_figure else None)
        elif kind == "colon":
            key = items.pop() if last_kind == "string" else last_text
            keys[len(items)] = key
        last_kind, last_text = kind, token[0]
    if len(stack) > 1 and last_string > stack[1][2]:
        raise InputError(f"{name} has a bracket that is never closed")
    return stack[0][0]


def _unescaped(string: str) -> str:
    with suppress(ValueError):
        return str(json.loads(f'"{string}"'.replace("\\'", "'"))) if "\\" in string else string
    return string


def _tables(node: Any) -> Iterator[Table]:
    """An array or an object is one table if each item is a row. Otherwise it may hold tables."""
    items = _items(node)
    inner = [item for item in items if isinstance(item, NESTED)]
    is_flat = not any(isinstance(part, NESTED) for item in inner for part in _items(item))
    if isinstance(node, tuple):
        if not inner or all(_describes_a_word(item, len(node)) for item in items):
            yield table_of(_cells([key, *_items(value)]) for key, value in node)
            return
    elif len(inner) < len(items):
        yield table_of(_cells([item]) for item in items if not isinstance(item, NESTED))
    elif items[1:] and all(isinstance(item, tuple) for item in items):
        names = list(dict.fromkeys(key for item in items for key, _ in item))
        yield table_of((_cells(map(dict(item).get, names)) for item in items), names)
        return
    elif is_flat and len(items) > 1 and max(map(len, items)) <= max(len(items), 3):
        yield table_of(_cells(_items(item)) for item in items)
        return
    for item in inner:
        yield from _tables(item)


def _describes_a_word(value: Any, siblings: int) -> bool:
    """As in {"crane": [7, 2]} or {"crane": {"count": 7}, ...}, unlike {"answers": [...]}."""
    are_numbers = isinstance(value, list) and all(NUMBER.fullmatch(str(part)) for part in value)
    return (are_numbers or isinstance(value, tuple)) and len(value) < siblings


def _items(node: Any) -> list[Any]:
    if isinstance(node, tuple):
        return [value for _, value in node]
    return node if isinstance(node, list) else [node]


def _cells(items: Iterable[Any]) -> list[str]:
    return [normalize("NFC", _text(item).strip()) for item in items]


def _text(item: Any) -> str:
    if isinstance(item, NESTED):
        return ",".join(map(_text, _items(item)))
    return item if isinstance(item, str) else ""
