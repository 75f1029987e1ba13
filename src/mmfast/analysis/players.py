"""Records the tree that somebody's function plays."""

from collections.abc import Callable

from mmfast._core.scoring import Scorer
from mmfast.board import Board
from mmfast.candidates.listing import Candidates
from mmfast.errors import InputError, NoStrategyError
from mmfast.rules import MAX_MOVES, Move
from mmfast.storage.unfolding import Unfolded, unfold
from mmfast.tree import Tree

Moves = tuple[Move, ...]
SHOWN_MOVES = 8


def record(board: Board, candidates: Candidates, ask: Callable[[Moves], bytes]) -> Tree:
    """Depth first, so that a player who is stuck is found out in one game."""
    rules, split = board.rules, Scorer(board.rules).split

    def place(moves: Moves) -> str:
        text = board._replace(moves=moves[:SHOWN_MOVES]).move_text()
        return f"after {text}{' ...' * (len(moves) > SHOWN_MOVES)}" if moves else "at the start"

    def node_of(item: tuple[Moves, bytes]) -> Unfolded[tuple[Moves, bytes]]:
        moves, secrets = item
        if len(moves) >= MAX_MOVES:
            raise NoStrategyError(
                f"the player has not found {board.write(secrets[: rules.pegs])} in "
                f"{MAX_MOVES:,} moves, {place(moves)}"
            )
        try:
            guess = ask(moves)
        except InputError as error:
            raise error.at(f"the player's guess {place(moves)}") from None
        parts = split(guess, secrets)
        parts.pop(rules.win, None)
        return guess, {key: ((*moves, Move(guess, (key,))), part) for key, part in parts.items()}

    return unfold((board.moves, candidates.codes()), node_of)
