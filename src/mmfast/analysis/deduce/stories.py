"""Puts a supposition, or a trial of the codes that are left, into words."""

from collections.abc import Sequence
from typing import NamedTuple

from mmfast.analysis.deduce.grid import Finding, Grid
from mmfast.analysis.deduce.phrases import Phrases, is_long, number, places_of, sentences, series
from mmfast.analysis.deduce.sentences import say_inference
from mmfast.analysis.deduce.tactics import Inference

MOST_STATED = 5  # facts in the conclusion of a trial


class Shortlist(NamedTuple):
    """So many codes fit the grid and these moves. They are named only if they are few."""

    moves: tuple[int, ...]
    size: int
    codes: list[str]


def supposition_lines(words: Phrases, grid: Grid, fact: Finding, chain: Sequence[Inference]) -> str:
    """A numbered line for each inference that follows from the opposite of the fact."""
    grid, lines = grid.after([(fact[0], not fact[1])]), []
    for place, inference in enumerate(chain, 1):
        lines.append(f"{place}. {say_inference(words, grid, inference)}")
        grid = grid.after(inference.findings)
    return "\n".join(lines)


def say_supposition(words: Phrases, grid: Grid, facts: Sequence[Finding], lines: str) -> str:
    """Several facts are supposed in one step only if each crosses out a cell."""
    claims = sorted(claim for claim, _ in facts)
    cases = {words.symbols[each]: series(pegs, "or") for each, pegs in places_of(claims).items()}
    supposed = ", or ".join(f"{name} is {pegs}" for name, pegs in cases.items())
    if len(facts) == 1:
        supposed = words.statement([(claims[0], not facts[0][1])], grid)
    elif len(set(cases.values())) == 1:
        supposed = f"{series(cases, 'or')} is {min(cases.values())}"
    conclusion = words.statement(sorted(facts), grid)
    return f"Suppose {supposed}.\n{lines}\nThat is impossible, so {conclusion}."


def say_trial(
    words: Phrases, grid: Grid, facts: Sequence[Finding], first: Shortlist, last: Shortlist
) -> str:
    tests = "the steps so far" + (f", and {words.moves(first.moves)}" if first.moves else "")
    tried = "listed secret" if words.board.rules.has_guess_words else words.code
    said = [f"try every {tried} that fits {tests}", *_named(first)]
    if rest := [move for move in last.moves if move not in first.moves]:
        said += [f"keep those that also fit {words.moves(rest)}", *_named(last)]
    if last.size > 1 and len(facts) > MOST_STATED:
        said.append(f"each place keeps only the {words.noun}s that they have there")
    elif last.size > 1:
        them = "both" if last.size == 2 else "all"
        said.append(f"in {them} of them, {words.statement(facts, grid)}")
    return sentences(said)


def say_anagrams(words: Phrases, moves: Sequence[int], code: str) -> str:
    right = f"every {words.noun} of {words.move(moves[0])} is correct, so only the order is missing"
    tried = f"every other order that fits was tried in {words.moves(moves)}, and did not win"
    return sentences([right, tried, f"so the {words.code} is {code}"])


def _named(shortlist: Shortlist) -> list[str]:
    size, codes = shortlist.size, shortlist.codes
    if size == 1:
        return [f"the only one is {codes[0]}"]
    if codes and not is_long(series(codes)):
        return [f"there are {number(size)}: {series(codes)}"]
    named = (f"{'another' if place else 'one'} is {code}" for place, code in enumerate(codes))
    return [f"there are {number(size)}", *named]
