"""Reads trees that have a line for each secret: our CSV, Wordle solvers' text, or bare guesses."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.errors import InputError
from mmfast.parse.codes import is_code, read_code
from mmfast.parse.text_file import Line, cells, delimiter_in, each_line
from mmfast.storage.unfolding import Unfolded, unfold
from mmfast.tree import Tree

CSV_HEADER = re.compile(r'\s*(?:sep=.\s+)?"?secret"?([,;\t|])"?guesses"?\1"?guess_1', re.I)
MARKS_AND_TURN = re.compile(r"([BYG]+)([0-9]{1,5})", re.I)


class Play(NamedTuple):
    """One secret's game. It stops short of the secret only where the tree was cut."""

    line: int
    secret: str
    guesses: list[str]
    feedback: list[str]  # as much of it as the file gives


class Node(NamedTuple):
    guess: bytes
    line: int
    branches: dict[int, "Node"]
    stops: list[int]  # lines that end here without a win


def read_plays(board: Board, text: str) -> list[Play]:
    if header := CSV_HEADER.match(text):
        try:
            return list(_csv_plays(text, header[1], text.count("\n", 0, header.end()) + 1))
        except csv.Error as error:
            raise InputError(f"it is not valid CSV ({error})") from None
    used = "".join(board.alphabet.symbols)
    lines = [line for line in each_line("the file", text, used) if line.text.strip()]
    second = lines[0].text.split()[1:2] if lines else []
    if second and MARKS_AND_TURN.fullmatch(second[0]) and not is_code(board, second[0]):
        return list(_indented_plays(lines))
    plays = [_bare_play(board, line, used) for line in lines]
    has_heading = len(plays) > 1 and not any(is_code(board, each) for each in plays[0].guesses)
    return plays[has_heading:]


def tree_of(board: Board, plays: list[Play]) -> Tree:
    """The games must agree wherever their feedback has been the same."""
    rule, write = board.rules.rule, board.write
    read = cache(lambda text: read_code(board, text)[0])
    roots: dict[int, Node] = {}

    def add(play: Play) -> None:
        secret, branches, outcome = read(play.secret), roots, 0
        if not board.rules.is_secret(secret):
            raise InputError(f"{write(secret)} cannot be the secret")
        for turn, guess in enumerate(map(read, play.guesses), 1):
            if turn > 1 and outcome == rule.win:
                raise InputError(f"it goes on after finding {write(secret)}")
            node = branches.setdefault(outcome, Node(guess, play.line, {}, []))
            if node.guess != guess:
                raise InputError(
                    f"guess {turn} is {write(guess)}, but line {node.line} has "
                    f"{write(node.guess)} after the same feedback"
                )
            branches, outcome = node.branches, rule.score(guess, secret)
            for given in play.feedback[turn - 1 : turn]:
                if rule.outcome_for(given) != outcome:
                    raise InputError(
                        f"{write(guess)} against {write(secret)} gives {shown(rule.key(outcome))} "
                        f"by {rule.name} feedback, not {shown(given)}"
                    )
        if outcome != rule.win:
            node.stops.append(play.line)

    for play in plays:
        try:
            add(play)
        except InputError as error:
            raise error.at(f"line {play.line}") from None
    if not roots:
        raise InputError("it has no guesses")
    return unfold(roots[0], _unfolded)


def _unfolded(node: Node) -> Unfolded[Node]:
    if node.stops and node.branches:
        raise InputError(f"line {node.stops[0]}: it stops before the secret is found")
    return node.guess, None if node.stops else node.branches


def _csv_plays(text: str, delimiter: str, heading: int) -> Iterator[Play]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    for row in rows:
        if rows.line_num > heading and any(row):
            secret, *rest = (cell.removeprefix("'") for cell in row)
            guesses = list(filter(None, rest[1::2]))
            if not guesses:
                raise InputError(f"line {rows.line_num}: it has no guess")
            yield Play(rows.line_num, secret, guesses, rest[2::2])


def _indented_plays(lines: list[Line]) -> Iterator[Play]:
    """A line leaves out what it shares with the one above. Its first turn says how much."""
    words: list[str] = []
    for line in lines:
        new = line.text.split()
        resumed = MARKS_AND_TURN.fullmatch(new[0])
        words = words[: 2 * int(resumed[2]) - 1] + new if resumed else new
        marks = [MARKS_AND_TURN.fullmatch(word) for word in words[1::2]]
        feedback = [m[1].upper() for turn, m in enumerate(marks, 1) if m and int(m[2]) == turn]
        if 2 * len(feedback) != len(words):
            raise InputError(
                f"line {line.number}: each guess needs its marks and its turn, as in salet BBYBG1"
            )
        if feedback[-1].strip("G"):
            raise InputError(f"line {line.number}: it stops before the secret is found")
        yield Play(line.number, words[-2], words[::2], feedback)


def _bare_play(board: Board, line: Line, used: str) -> Play:
    """The last guess is the secret, which may also head the line, before a colon."""
    guesses = cells(line.text, delimiter_in(line.text, used), used)
    if not board.alphabet.separator and not all(is_code(board, each) for each in guesses):
        guesses = " ".join(guesses).replace("->", " ").split() or guesses
    if len(guesses) > 1 and guesses[0] == f"{guesses[-1]}:":
        del guesses[0]
    return Play(line.number, guesses[-1], guesses, [])
