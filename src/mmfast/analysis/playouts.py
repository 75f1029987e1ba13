"""Plays a strategy against many secrets, and counts the guesses that each takes."""

import threading
from collections import Counter
from copy import copy
from random import Random
from typing import NamedTuple

from mmfast._core.scoring import Scorer
from mmfast._util.threads import Threads
from mmfast.candidates.anagrams import refuse_endless_games
from mmfast.candidates.listing import Candidates
from mmfast.candidates.pool import pool_size
from mmfast.candidates.sampling import draw
from mmfast.errors import UndecidedError
from mmfast.plan import Plan
from mmfast.progress import Progress, report_nothing
from mmfast.rules import MAX_MOVES, Move, each_code
from mmfast.solve.dispatch import build, known_plan
from mmfast.solve.heuristic.one_ply import Heuristic
from mmfast.solve.request import Request
from mmfast.tree import Tree
from mmfast.weights import Weights

USUAL_GAMES = 1000
HUGE_GAMES = 100  # played where the game is so large that each may take a second
HUGE_SECRETS = 100_000

# The limits up to which every secret is played. Strategies that compare no guesses are limited by
# the number of secrets. The others are limited by secrets times guesses.
CHEAP_SECRETS = {"first": 200_000, "random": 10_000}
CHEAP_SIZES = {"auto": 1 << 27, "custom": 1 << 25}
CHEAP_SIZE = 1 << 31
RANDOM_BATCH = 64  # games that a thread takes at a time


class Played(NamedTuple):
    histogram: list[int]
    masses: list[int]  # the same by whole weight, where every secret of a weighted game was played
    is_exhaustive: bool
    plan: Plan | None  # None where a heuristic chose guess by guess


class Group(NamedTuple):
    """Games that have gone alike so far, and so share their next guess."""

    candidates: Candidates
    secrets: bytes


def play_out(
    start: Candidates, request: Request, games: int | None, seed: int, plan: Plan | None = None
) -> Played:
    """Play `games` drawn secrets, following `plan` if one is given.

    Without `games`, every secret is played if that is cheap, and a sample if it is not.
    """
    refuse_endless_games(start)
    plan = plan or known_plan(start, request)
    is_exhaustive = games is None and (plan is not None or _is_cheap(start, request))
    if is_exhaustive and (plan or request.method not in ("auto", "random")):
        plan = plan or build(start, request)
        return Played(plan.tree.histogram(), plan.tree.histogram(start.rules.weights), True, plan)
    chance = Random(seed)
    if is_exhaustive:
        secrets = start.codes()
    else:
        is_slow = start.rough_count() > HUGE_SECRETS and request.method != "random"
        games = games or (HUGE_GAMES if is_slow else USUAL_GAMES)
        secrets = b"".join(draw(start, chance.getrandbits(64))[0] for _ in range(games))
    playouts = Playouts(
        Group(start, secrets), request, start.rules.weights if is_exhaustive else None
    )
    if plan:
        playouts.follow(plan.tree, playouts.start)
    elif request.method == "random":
        playouts.play_apart(chance)
    else:
        playouts.play_together()
    turns = range(1, max(playouts.found) + 1)
    histogram, masses = (
        [each[turn] for turn in turns] for each in (playouts.found, playouts.masses)
    )
    return Played(histogram, masses, is_exhaustive, plan)


def _is_cheap(start: Candidates, request: Request) -> bool:
    method, count = request.method or "auto", start.rough_count()
    if method in CHEAP_SECRETS:
        is_cheap = count <= CHEAP_SECRETS[method]
    else:
        most = CHEAP_SIZES.get(method, CHEAP_SIZE)
        is_cheap = count <= HUGE_GAMES or count * pool_size(start) <= most
    return is_cheap and start.preview.is_listed


class Playouts:
    """Plays on all threads. `found` counts the games won at each guess; `masses` weighs them."""

    def __init__(self, start: Group, request: Request, weights: Weights | None) -> None:
        """Secrets that were drawn by their weights count once each, so they come without any."""
        self.weights = weights
        self.masses: Counter[int] = Counter()
        self.start = start
        self.request = request
        self.later = request._replace(first=None, threads=1, report=report_nothing)
        self.rules = start.candidates.rules
        self.split = Scorer(self.rules).split
        self.threads = Threads(request.threads)
        self.found: Counter[int] = Counter()
        self.counting = threading.Lock()
        self.caller = threading.current_thread()

    def play_together(self) -> None:
        """Each position is worked out once, for all the games that reach it."""
        heuristic, start = Heuristic.of(self.request), self.start
        guess = self.request.first or heuristic.choose(start.candidates, self.threads).guess
        groups = self._answer(start, guess)
        while 0 < len(groups) < 8 * self.threads.count:
            rounds = self.threads.map(
                lambda group: self._move(group, heuristic), groups, self._report
            )
            groups = [group for later in rounds for group in later]
        groups.sort(key=lambda group: -len(group.secrets))
        self.threads.map(lambda group: self._finish([group], heuristic), groups, self._report)

    def play_apart(self, chance: Random) -> None:
        """Each game draws its own guesses. With one seed for all, they would share one tree."""
        start, first = self.start.candidates, self.request.first
        draw(start, 0)  # fills the caches that every game's first draw needs
        secrets = each_code(self.start.secrets, self.rules.pegs)
        games = [(secret, chance.getrandbits(64)) for secret in secrets]

        def play(batch: int) -> None:
            for secret, seed in games[batch : batch + RANDOM_BATCH]:
                group = Group(start, secret)
                groups = self._answer(group, first) if first else [group]
                self._finish(groups, Heuristic("random", seed=seed))

        # Small games spend their time in Python, where threads would only wait for each other.
        threads = self.threads if self.rules.secret_count > 10 * HUGE_SECRETS else Threads()
        threads.map(play, range(0, len(games), RANDOM_BATCH), self._report)

    def follow(self, tree: Tree, group: Group) -> None:
        pending = [(0, group.secrets, len(group.candidates.moves) + 1)]
        while pending:
            node, secrets, turn = pending.pop()
            parts = self.split(tree.guess(node), secrets)
            self._count(turn, parts.pop(self.rules.win, b""))
            for child in tree.children(node):
                if tree.outcomes[child] in parts:
                    pending.append((child, parts[tree.outcomes[child]], turn + 1))

    def _finish(self, groups: list[Group], heuristic: Heuristic) -> None:
        while groups:
            groups += self._move(groups.pop(), heuristic)

    def _move(self, group: Group, heuristic: Heuristic) -> list[Group]:
        self.threads.limits.poll()
        candidates = copy(group.candidates).weighed  # so that its lists are freed after the move
        group = Group(candidates, group.secrets)
        plan = known_plan(candidates, self.later) if self.later.method == "auto" else None
        if plan:
            self.follow(plan.tree, group)
            return []
        return self._answer(group, heuristic.choose(candidates, Threads()).guess)

    def _answer(self, group: Group, guess: bytes) -> list[Group]:
        """Give the guess its feedback in each game. Returns the games that go on."""
        turn, parts = len(group.candidates.moves) + 1, self.split(guess, group.secrets)
        self._count(turn, parts.pop(self.rules.win, b""))
        if parts and turn >= MAX_MOVES:
            raise UndecidedError(f"a game was not over after {MAX_MOVES:,} moves")
        after = group.candidates.after
        return [Group(after(Move(guess, (outcome,))), part) for outcome, part in parts.items()]

    def _count(self, turn: int, secrets: bytes) -> None:
        if secrets:
            guesses = turn - len(self.start.candidates.moves)
            games = len(secrets) // self.rules.pegs
            # The games that one guess wins all have the same secret.
            weight = self.weights.whole(secrets[: self.rules.pegs]) if self.weights else 1
            with self.counting:
                self.found[guesses] += games
                self.masses[guesses] += games * weight
            if threading.current_thread() is self.caller:
                self._report()

    def _report(self, done: int = 0) -> None:
        with self.counting:
            won = self.found.total()
        games = len(self.start.secrets) // self.rules.pegs
        self.request.report(Progress(f"playing {self.request.method}", won, games))
