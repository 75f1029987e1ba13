"""Games whose secrets are a list of words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar
from unicodedata import normalize

from mmfast._util.checks import counted, listed, shown
from mmfast.errors import InputError, Remedy, TooLargeError
from mmfast.parse.capitals import in_one_case
from mmfast.parse.text_file import NO_FILE, TextFile
from mmfast.rules import MAX_COLORS, MAX_PEGS, each_code
from mmfast.symbols import LETTERS, Alphabet, read_symbols

MAX_WORDS = 500_000
MOST_ENTRIES = 1 << 23  # as many as a file can hold: a list that never ends must be refused too

Value = TypeVar("Value", bound=Hashable)


def measure(symbols: tuple[str, ...] | None) -> Callable[[str], int]:
    """The function that counts the symbols in a word."""
    alphabet = symbols and Alphabet(symbols)
    return (lambda word: len(alphabet.names(word))) if alphabet else len


def usual(values: Iterable[Value]) -> Value:
    """The most common one, and of several such the first."""
    return Counter(values).most_common(1)[0][0]


def gather_words(
    given: object,
    symbols: tuple[str, ...] | None,
    length: int | None,
    file: TextFile = NO_FILE,
    *,
    leading_zero: bool = True,
) -> list[str]:
    """The distinct words of this length; or, with none given, all, which must have one."""
    size, in_file = measure(symbols), file is not NO_FILE
    entries = listed("words", given)
    if not (in_file or symbols):  # an accent may be a character of its own, after its letter
        entries = (normalize("NFC", each) if isinstance(each, str) else each for each in entries)
    words, others = _distinct(entries, size, length)
    if not words + others:
        raise InputError("the word list is empty")
    # A title or a lost zero makes a file's first word a poor guide, so there the most decide.
    pegs = length or usual(sorted(map(size, words), reverse=True) if in_file else [size(words[0])])
    odd = [word for word in words if size(word) != pegs] if words else others
    are_numbers = all(word.isdigit() and len(word) <= pegs for word in words + others)
    if in_file and are_numbers and leading_zero and words and (short := odd or others):
        edit = f"if a spreadsheet dropped a leading zero, write {short[0].zfill(pegs)}"
        remedy = Remedy("if no code starts with 0", "leading_zero", False)
        raise file.at(short[0]).fault(f"{shown(short[0])} is shorter than {pegs}: {edit}", remedy)
    for word in odd[:1]:
        found = counted(size(word), "character" if in_file and not symbols else "symbol")
        problem = f"the words have {pegs}" if words else f"no word has {pegs}"
        problem += "; if it is a title, put # before it" if in_file and odd == words[:1] else ""
        remedies = [] if length else [Remedy("to keep only those", "pegs", pegs)]
        raise file.at(word).fault(f"{shown(word)} has {found}, but {problem}", *remedies)
    if symbols is None:
        _check_signs(words, file)
    elif in_file:  # so that the error has its line
        alphabet = Alphabet(symbols)
        for word in words:
            try:
                alphabet.read(word, pegs)
            except InputError as error:
                raise file.at(word).fault(error) from None
    return words


def _distinct(
    given: Iterable[object], size: Callable[[str], int], length: int | None
) -> tuple[list[str], list[str]]:
    """The words that are kept, and the first few that are not."""
    words: dict[str, None] = {}
    folded: set[str] = set()
    others: list[str] = []
    for count, word in enumerate(given):
        if not isinstance(word, str) or not (word := word.strip()):
            raise InputError(f"{shown(word)} is not a word")
        if length is None or size(word) == length:
            words[word] = None
            folded.add(word if word.islower() else word.lower())
        elif len(others) < 1000:
            others.append(word)
        if len(folded) > MAX_WORDS or count > MOST_ENTRIES:
            is_mixed = len(set(map(size, words))) > 1
            remedies = [Remedy("to keep one length", "pegs", 5)] if is_mixed else []
            raise TooLargeError(f"a list has at most {MAX_WORDS:,} words", *remedies)
    return list(words), others


def _check_signs(words: list[str], file: TextFile) -> None:
    for char in sorted(set("".join(words))):
        if char in " ," or not char.isprintable():
            word = next(word for word in words if char in word)
            raise file.at(word).fault(f"{shown(word)} is not one word: list one word a line")
    blanks = [word for word in words if word.isascii() and not any(map(str.isalnum, word))]
    for word in blanks if 2 * len(blanks) < len(words) else ():
        raise file.at(word).fault(f"{shown(word)} has no letter or digit, unlike the other words")
    first = words[0]
    for char, end in (first[0], 0), (first[-1], -1):
        is_sign = char.isascii() and not char.isalnum() and any(map(str.isalpha, first))
        if is_sign and all(word[end] == char for word in words):
            edit = "delete it, or name every symbol"
            raise file.at(first).fault(f"every word has {shown(char)}: {edit}")


def encode_words(
    lists: list[list[str]], symbols: tuple[str, ...] | None
) -> tuple[tuple[str, ...], int, bytes, bytes | None]:
    """The symbols, the pegs, the secrets, and all the guesses if a second list has more."""
    if symbols is None:
        lists = in_one_case(lists)
        symbols = read_symbols(_letters_of({*"".join(map("".join, lists))}))
    alphabet = Alphabet(symbols)
    pegs = len(alphabet.names(lists[0][0]))
    if pegs > MAX_PEGS:
        raise TooLargeError(f"words have at most {MAX_PEGS} letters, not {pegs}")
    secrets, *more = (_codes(words, alphabet, pegs) for words in lists)
    if len(guesses := secrets.union(*more)) > MAX_WORDS:
        raise TooLargeError(f"the two lists together have over {MAX_WORDS:,} words")
    return symbols, pegs, b"".join(sorted(secrets)), b"".join(sorted(guesses)) if more else None


def _codes(words: list[str], alphabet: Alphabet, pegs: int) -> set[bytes]:
    text = "".join(words)
    is_plain = not alphabet.separator and set(text) <= set(alphabet.symbols)
    if is_plain and set(map(len, words)) == {pegs}:
        return set(each_code(alphabet.read(text, len(text)), pegs))  # all in one step
    return {alphabet.read(word, pegs) for word in words}


def _letters_of(letters: set[str]) -> list[str]:
    """These letters with the rest of their alphabet, which a played guess may use."""
    if len(letters) > MAX_COLORS:
        raise TooLargeError(f"these words use {len(letters)} symbols; the most is {MAX_COLORS}")
    for alphabet in map(set, (LETTERS, LETTERS.lower(), "0123456789")):
        if letters & alphabet and len(letters | alphabet) <= MAX_COLORS:
            letters |= alphabet
    return sorted(letters)
