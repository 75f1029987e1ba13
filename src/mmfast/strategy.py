"""A decision tree for a position, with what is known about it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mmfast._util.checks import FilePath, file_name, one_of, shown, whole_number
from mmfast.advice import WON, Advice, advice_at
from mmfast.board import Board
from mmfast.errors import (
    WAIT_FOR_PROOF,
    ContradictionError,
    FormatError,
    InputError,
    NoStrategyError,
    TooLargeError,
)
from mmfast.plan import Plan
from mmfast.progress import Reporter, report_nothing
from mmfast.rules import Move
from mmfast.tree import CUT, Figures, Tree
from mmfast.weights import Number, Weights

if TYPE_CHECKING:
    from mmfast.game import Game
    from mmfast.position import Code, Position


class Strategy:
    """What to guess after every feedback. See `Position.build` and `Position.strategy`.

    The figures of a loaded strategy come from replaying it, never from its file. One that was
    cut at a depth advises and exports as far as it goes, but has no total.
    """

    _certificate: dict[str, Any] | None = None  # until it has been checked

    def __init__(self, position: Position, plan: Plan, *, loaded: bool = False) -> None:
        self._position = position
        self._plan = plan
        self._loaded = loaded
        self._measured = not loaded

    @classmethod
    def load(cls, path: FilePath, game: Game | Position | None = None) -> Strategy:
        """Read a strategy or a certificate.

        Only JSON and HDF5 state their game. Knuth's notation, CSV and lines of guesses are read
        for `game`, by default the classic one. Give a position if the tree starts there.
        """
        from mmfast.game import Game

        start = None if game is None else _start_of(game)
        strategy = load_strategy(path, lambda: start or Game().start())
        if start:
            strategy._check_game(start)
        return strategy

    @classmethod
    def from_player(cls, position: Game | Position, player: Callable[[Position], Code]) -> Strategy:
        """The tree that a function from a position to a guess plays. It is asked once about each.

        Raises NoStrategyError if it makes a guess that is not allowed, or never finds some secret.
        """
        from mmfast.analysis.players import record
        from mmfast.position import Position

        start = _start_of(position)
        if not callable(player):
            raise InputError(f"player must be a function of a position, not {shown(player)}")

        def ask(moves: tuple[Move, ...]) -> bytes:
            return start.game._read(player(Position(start.game, moves)))[0]

        plan = Plan(record(_board_of(start), start._unfinished(), ask), "heuristic", "player")
        return start._strategy(plan).verify()

    def save(self, path: FilePath, *, format: str | None = None, depth: int | None = None) -> None:
        """Write the strategy atomically, in the format given or that of the extension."""
        from mmfast._util.files import write_whole
        from mmfast.export.formats import format_for

        name = file_name(path)
        write_whole(name, self.export(format_for(name, format), depth=depth))

    def export(self, format: str = "json", *, depth: int | None = None) -> bytes:
        """The file that `save` would write; with a depth, only so many guesses of each game."""
        from mmfast.export.formats import render

        depth = None if depth is None else whole_number("depth", depth, 1)
        return render(self._board, self._replayed(), format, depth, loaded=self._loaded)

    def verify(self, *, progress: Reporter | None = None) -> Strategy:
        """Replay every secret, and check a certificate's proof, which is then no mere claim.

        Raises NoStrategyError at the first fault, else returns self.
        """
        if progress is not None and not callable(progress):
            raise InputError("progress must be a function of one argument")
        self._replay(allow_cuts=False)
        if self._certificate:
            from mmfast.analysis.certify import checked

            self._plan = checked(self._plan, self._certificate, progress or report_nothing)
            self._certificate, self._loaded = None, False
        return self

    def against_best(self, *, strategy: str = "auto") -> list[dict[str, Any]]:
        """Where the tree loses guesses to best play, largest first.

        After `moves`, its `guess` costs so many more `guesses` in total than the `best` one, were
        both followed perfectly. With "auto", a search that could take hours is refused.
        """
        from mmfast.analysis.losses import find_losses

        tree, best = self._tree, _proven(self._position, strategy, None)._plan.tree
        candidates = self._position._candidates().weighed
        return find_losses(self._board, candidates, tree, best, is_patient=_is_patient(strategy))

    def advise(self, position: Position) -> Advice:
        """The strategy's guess at a position, whose moves count from the start of the game.

        Raises NoStrategyError where the moves leave the tree or go past a cut.
        """
        from mmfast.analysis.follow import quality_at

        plan, node = self._replayed(), self._node_at(position)
        if position.won:
            return WON
        guess = position.game._alphabet.write(plan.tree.guess(node))
        quality, scores = self._trusted(quality_at(plan, node)), self._scores(node, position)
        return advice_at(plan.tree, node, guess, quality, self.source, self._weights, **scores)

    def at(self, position: Position) -> Strategy:
        """The part of the strategy from a position on, in that position's symbols."""
        from mmfast.analysis.follow import plan_at

        plan, node = self._replayed(), self._node_at(position)
        position._unfinished()
        part = position._strategy(plan_at(plan, node, self._weights))
        part._loaded = self._loaded
        return part

    @property
    def is_cut(self) -> bool:
        """Whether subtrees were left out, so that some games go past its end."""
        return any(flags & CUT for flags in set(self._plan.tree.flags))

    @property
    def position(self) -> Position:
        """Where the strategy starts."""
        return self._position

    @property
    def game(self) -> Game:
        return self._position.game

    @property
    def guess(self) -> str:
        """The first guess."""
        return self.game._alphabet.write(self._plan.tree.guess(0))

    @property
    def quality(self) -> str:
        """What is proven. A loaded file's own word for that is only "claimed"."""
        return self._trusted(self._plan.quality)

    @property
    def claimed(self) -> str | None:
        """The quality that a loaded file gives itself."""
        return self._plan.quality if self._loaded else None

    @property
    def source(self) -> str:
        return "file" if self._loaded else self._plan.source

    @property
    def objective(self) -> str:
        return self._plan.objective

    @property
    def max_guesses(self) -> int | None:
        return self._plan.max_guesses

    @property
    def first(self) -> str | None:
        """The first guess, if it was given rather than chosen."""
        # Older files and pickles say so by their quality alone.
        is_given = self._plan.first or self._plan.quality == "optimal_given_first"
        return self.guess if is_given else None

    @property
    def lower_bound(self) -> float | None:
        """No strategy with this game's guesses, `first` and `max_guesses` has a lower total."""
        return None if self._loaded else self._plan.lower_bound

    @property
    def total(self) -> Number:
        """Guesses summed over all secrets, the winning ones included, each times its weight."""
        return self._figures.total

    @property
    def mean(self) -> float:
        return self._figures.mean

    @property
    def weight(self) -> Number | None:
        """In a game with weights, the sum of those of the strategy's secrets."""
        return self._figures.weight if self._weights else None

    @property
    def worst(self) -> int:
        return self._tree.worsts[0]

    @property
    def histogram(self) -> list[int]:
        """How many secrets are found at the first guess, at the second, and so on."""
        return self._tree.histogram()

    @property
    def wins(self) -> Number | None:
        """Secrets found in time or their weight (win-within), or pairs of secrets won (duel)."""
        return self._scores().get("wins")

    @property
    def draws(self) -> int | None:
        return self._scores().get("draws")

    @property
    def losses(self) -> int | None:
        return self._scores().get("losses")

    def as_dict(self) -> dict[str, Any]:
        """The figures as `mmfast build --json` prints them."""
        names = ["guess", "total", "mean", "worst", "histogram", "quality", "source", "objective"]
        names += ["max_guesses", "first", "lower_bound", *(["claimed"] if self._loaded else [])]
        names += ["weight"] if self._weights else []
        unknown = ("total", "mean", "worst", "histogram", "weight") if self.is_cut else ()
        figures = {name: None if name in unknown else getattr(self, name) for name in names}
        return figures | self._scores()

    @property
    def _board(self) -> Board:
        return _board_of(self._position)

    @property
    def _weights(self) -> Weights | None:
        return self.game._rules.weights

    @cached_property
    def _figures(self) -> Figures:
        return self._tree.figures(self._weights)

    @property
    def _tree(self) -> Tree:
        """The whole tree. A cut one fails its replay, which says where."""
        return (self.verify()._plan if self.is_cut else self._replayed()).tree

    def _replayed(self) -> Plan:
        if not self._measured:
            self._replay(allow_cuts=True)
        return self._plan

    def _replay(self, *, allow_cuts: bool) -> None:
        from mmfast.analysis.replay import replay

        tree = replay(self._board, self._position._candidates(), self._plan, allow_cuts=allow_cuts)
        self._plan, self._measured = self._plan._replace(tree=tree), True

    def _check_undamaged(self, name: str) -> None:
        stored = self._plan.tree.without_cut_figures()
        try:
            replayed = self._replayed().tree
        except (NoStrategyError, ContradictionError) as error:
            raise FormatError(f"{name} is damaged: {error.cause}") from None
        if replayed != stored:
            raise FormatError(f"{name} is damaged: its figures are not those of its tree")

    def _node_at(self, position: Position) -> int:
        from mmfast.analysis.follow import follow
        from mmfast.position import Position

        if not isinstance(position, Position):
            raise InputError(f"{shown(position)} is not a position: see Game.start")
        position.check()
        self._check_game(position)
        return follow(self._position._moves, self._plan.tree, _board_of(position))

    def _check_game(self, position: Position) -> None:
        if position.game._rules.canonical() != self.game._rules.canonical():
            raise InputError(f"the strategy is for {self.game!r}, not for {position.game!r}")

    def _trusted(self, quality: str) -> str:
        return "claimed" if self._loaded and quality != "heuristic" else quality

    def _scores(self, node: int = 0, position: Position | None = None) -> dict[str, int]:
        from mmfast.solve.objective import Objective

        plan, played = self._replayed(), len((position or self._position)._moves)
        if plan.objective == "average" or not plan.tree.totals[node]:
            return {}
        objective = Objective(plan.objective, plan.max_guesses, played, plan.opponent)
        tree, weights = plan.tree.subtree(node), self._weights
        return objective.scores(tree, weights and weights.among(tree.secrets()))

    def _repr_html_(self) -> str:
        from mmfast.display.notebook_tree import draw
        from mmfast.export.formats import distrusted

        plan = self._replayed()
        return draw(self._board, distrusted(plan) if self._loaded else plan)

    def __repr__(self) -> str:
        figures = ", cut" if self.is_cut else ""
        if self._measured and not figures:
            figures = f", total {self.total}, worst {self.worst}"
        return f"<Strategy for {self.game!r} from {self.guess}: {self.quality}{figures}>"


def _start_of(given: object) -> Position:
    from mmfast.game import Game
    from mmfast.position import Position

    position = given.start() if isinstance(given, Game) else given
    if not isinstance(position, Position):
        raise InputError(f"{shown(given)} is neither a Game nor a Position")
    return position


def _board_of(position: Position) -> Board:
    return position.game._board._replace(moves=position._moves)


def _is_patient(strategy: object) -> bool:
    return one_of("strategy", strategy, ("auto", "optimal")) == "optimal"


def _proven(position: Position, strategy: object, progress: Reporter | None) -> Strategy:
    """An optimal strategy, from a table or by search."""
    method: Any = "optimal" if _is_patient(strategy) else None  # which declines hours of search
    try:
        return position.strategy(method, progress=progress)
    except TooLargeError as error:
        # The other remedies settle for less than a proof, or are options that the callers lack.
        raise error.offering(lambda remedy: remedy == WAIT_FOR_PROOF) from None


# For the command line, the server and `Position`. These are no part of the public API.


def plan_of(strategy: Strategy) -> Plan:
    return strategy._replayed()


def has_certificate(strategy: Strategy) -> bool:
    """Whether its file holds a proof, which no export keeps."""
    return strategy._certificate is not None


def load_strategy(path: FilePath, assumed: Callable[[], Position]) -> Strategy:
    """`assumed` is called only if the file does not state its game."""
    from mmfast.analysis.follow import start_of
    from mmfast.game import Game
    from mmfast.position import Position
    from mmfast.storage.loading import read_strategy

    name = file_name(path)
    loaded = read_strategy(name, lambda: _board_of(assumed()), start_of)
    position = Position(Game._of(loaded.board), loaded.board.moves)._strategy(loaded.plan).position
    strategy = Strategy(position, loaded.plan, loaded=True)
    strategy._certificate = loaded.certificate
    if loaded.is_unsealed:
        strategy._check_undamaged(name)
    return strategy


def write_certificate(
    position: Position, path: FilePath, strategy: str, progress: Reporter | None
) -> dict[str, Any]:
    from mmfast._util.files import check_writable, write_whole
    from mmfast.analysis.certify import check_certifiable, find_claims
    from mmfast.export.certificate import render

    name = file_name(path)
    check_writable(name)
    candidates = position._unfinished("there is nothing to prove")
    check_certifiable(candidates, is_patient=_is_patient(strategy))
    best = _proven(position, strategy, progress)
    claims = find_claims(best._board, candidates, best._tree.totals[0], progress or report_nothing)
    write_whole(name, render(best._board, best._tree, claims))
    return {"file": name, "total": best.total, "claims": len(claims)}


def tables() -> list[dict[str, Any]]:
    """Describe the strategies that ship with mmfast, as `mmfast tables --json` does."""
    from mmfast.storage.catalogue import describe_tables

    return describe_tables()
