"""Finds out whether it matters, in a position, that nobody said if é is the letter e."""

from mmfast._util.checks import shown
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.errors import InputError, Remedy
from mmfast.parse.capitals import without_accents
from mmfast.rules import each_code


def check_accents(board: Board, *, after_each_move: bool = False) -> None:
    """Refuse the position if a word fits with its accents and not without, or the reverse."""
    rules, symbols = board.rules, board.alphabet.symbols
    # A letter whose plain form is no symbol stays as it is, since no guess can match either.
    plain = [each if each in symbols else None for each in map(without_accents, symbols)]
    folding = bytes(symbols.index(each) if each else n for n, each in enumerate(plain)).ljust(256)
    accented = {n for n, symbol in enumerate(symbols) if without_accents(symbol) != symbol}
    if any(accented.intersection(move.guess) for move in board.moves):
        return  # a game that takes a guess with an accent tells the letters apart
    words = each_code(rules.words or b"", rules.pegs)
    folded = rules._replace(words=b"".join(sorted({word.translate(folding) for word in words})))
    for played in range(1 if after_each_move else len(board.moves), len(board.moves) + 1):
        fit_kept, fit_folded = (
            set(each_code(Candidates(each, board.moves[:played]).preview.codes, rules.pegs))
            for each in (rules, folded)
        )
        for word in words:
            if (word in fit_kept) != (word.translate(folding) in fit_folded):
                reading = "tells accents apart" if word in fit_kept else "ignores accents"
                raise InputError(
                    f"{shown(board.write(word))} fits only if the game {reading}",
                    Remedy("if é is the letter e", "accents", "fold"),
                    Remedy("if it is a letter of its own", "accents", "keep"),
                )
