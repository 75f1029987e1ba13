"""Hands out the sub-problems that decide whether one opening beats a given cost.

This repeats the top levels of the compiled search in Python, so that its sub-problems can go to
threads, a checkpoint or a cluster. A branch is the set of secrets after one feedback to the
opening, and a reply is a guess for that set. An opening costs the sum of its branches, and a
branch costs as much as its cheapest reply. The first reply has no cost to beat, so it must be
solved in full. In a large branch that is too much for one worker, so it is split in the same way.
"""

from collections.abc import Callable

from mmfast._core.search.problem import UNBOUNDED
from mmfast._core.search.searcher import EXACT_EFFORT, ROUNDS
from mmfast.solve.exact.engine import Path, Task, Worker

WHOLE_BRANCH = 48  # an opening's branch of up to this many secrets is one sub-problem
WHOLE_REPLY = 256  # up to this many, so is a first reply, or any branch further down
LONGEST_RUN = 256  # of replies, in one sub-problem


class Branch:
    def __init__(self, path: Path, size: int, mass: int, lower: int, *, is_whole: bool) -> None:
        self.path = path
        self.size = size
        self.mass = max(1, mass)  # decides its share of the slack
        self.lower = lower
        self.upper = UNBOUNDED
        self.is_whole = is_whole
        self.needs_scan = False
        self.target: int | None = None  # what it is to prove in this pass, once that has begun
        self.first_reply: SplitPoint | None = None  # until its cost is known
        self.replies = b""  # in order of rank
        self.handed_out = 0  # how much of `replies`
        self.least_failed = UNBOUNDED  # the least bound among the replies that failed in this pass
        self.running = 0
        self.winners: dict[bytes, int] = {}  # the replies that beat their β, with their costs

    @property
    def has_replies(self) -> bool:
        return self.handed_out < len(self.replies)


class SplitPoint:
    """The state of one opening's sub-problems. Workers `take` one, and `record` its result.

    The ceiling is the cost to beat. The opening is ruled out once its lower bound reaches that.
    Like the compiled search, it works in passes. Each pass divides the slack between the bound and
    the ceiling among the unsolved branches, by mass. Each branch then either raises its own bound
    by its share, or finds its exact cost.

    It is not thread-safe: its caller holds a lock.
    """

    def __init__(
        self,
        planner: Worker,
        guess: bytes | None,
        ceiling: int,
        is_recorded: Callable[[Task], bool],
        path: Path = (),
    ) -> None:
        """With no guess, the position is the one branch, and the openings are its replies."""
        self.planner = planner
        self.engine = engine = planner.engine
        self.ceiling = ceiling
        self.is_recorded = is_recorded
        self.own_cost = engine.mass(path) * engine.pricing.price(len(path)) if guess else 0
        paths = engine.branches(guess, path) if guess else [path]
        # Under a ceiling, what the small branches fail to prove falls to the large ones.
        # Without one all must be solved, and the large ones take longest.
        self.branches = list(map(self._branch, reversed(paths) if ceiling < UNBOUNDED else paths))
        self.unfinished = dict.fromkeys(self.branches)
        self.in_pass = self.branches.copy()  # those that have yet to end this pass
        self.lower = self.own_cost + sum(branch.lower for branch in self.branches)

    @property
    def is_lost(self) -> bool:
        return self.lower >= self.ceiling

    @property
    def is_over(self) -> bool:
        """If it is over and not lost, every branch's bound is its cost."""
        return self.is_lost or not self.unfinished

    def take(self) -> Task | None:
        """The next sub-problem, or None if there is none until others come back."""
        while not self.is_over and (branch := self.next_branch()):
            if task := self._next_task(branch):
                branch.running += 1
                return task
            self._end_pass_if_done(branch)
        return None

    def record(self, task: Task, bound: int, exact: bool) -> None:
        branch = next(each for each in self.in_pass if task.path[: len(each.path)] == each.path)
        branch.running -= 1
        if branch.first_reply:
            branch.first_reply.record(task, bound, exact)
        elif exact:
            branch.upper = min(branch.upper, bound)
            if task.reply and bound < task.beta:
                branch.winners[task.reply] = bound
        elif branch.target is not None:
            branch.least_failed = min(branch.least_failed, bound)
        else:  # a scan
            self._raise(branch, bound)
            return
        self._end_pass_if_done(branch)

    def best_reply(self, branch: Branch) -> bytes | None:
        """A solved branch's first best reply by rank, if its sub-problems single one out.

        Earlier replies had a β at least as high, so one that was as good would be a winner too.
        A later one may tie, so this holds only in a branch that is too large for ties to be broken.
        """
        if self.planner.search.breaks_ties(branch.size):
            return None
        best = b"".join(reply for reply, cost in branch.winners.items() if cost == branch.lower)
        return best if len(best) == self.engine.rules.pegs else None

    def next_branch(self) -> Branch | None:
        """Scans come first, then replies: in turn under a ceiling, else where nobody works."""
        if self.in_pass and self.in_pass[-1].needs_scan:
            return next(branch for branch in self.in_pass if branch.needs_scan)
        busy = None
        for branch in filter(self._is_ready, self.in_pass):
            if not branch.running or (self.ceiling < UNBOUNDED and branch.has_replies):
                return branch
            busy = busy or branch
        return busy

    def _branch(self, path: Path) -> Branch:
        size, lower = self.engine.count(path), self.planner.bound(Task(path, None, 0, 0))[0]
        most = self.engine.task_scale * (WHOLE_BRANCH if len(path) < 2 else WHOLE_REPLY)
        branch = Branch(path, size, self.engine.mass(path), lower, is_whole=size <= most)
        branch.needs_scan = bool(path) and self.ceiling < UNBOUNDED
        return branch

    def _is_ready(self, branch: Branch) -> bool:
        if branch.first_reply:
            return branch.first_reply.next_branch() is not None
        if branch.target is None:  # a share is worked out from the scans of all
            return not any(each.running and each.target is None for each in self.in_pass)
        # With no cost to beat, a second reply would be solved in full, and mostly in vain.
        has_cost_to_beat = min(branch.upper, self.ceiling) < UNBOUNDED
        return branch.has_replies and (has_cost_to_beat or not branch.running)

    def _next_task(self, branch: Branch) -> Task | None:
        if branch.needs_scan:
            branch.needs_scan = False
            return Task(branch.path, None, ROUNDS[0], branch.lower + self.ceiling - self.lower)
        if branch.target is None:
            branch.target = branch.lower + self._share(branch)
            if branch.target <= branch.lower:
                branch.least_failed = branch.lower
                return None
            if branch.is_whole:
                return Task(branch.path, None, EXACT_EFFORT, branch.target)
            self._list_replies(branch, branch.target)
        if branch.first_reply:
            return branch.first_reply.take()
        if branch.upper <= branch.lower:  # no reply can do better
            branch.handed_out = len(branch.replies)
        beta = min(branch.upper, branch.target)
        return self._next_replies(branch, beta) if branch.has_replies else None

    def _share(self, branch: Branch) -> int:
        """Branches under way are counted on to reach their targets."""
        if self.ceiling >= UNBOUNDED:
            return UNBOUNDED - branch.lower
        slack, mass = self.ceiling - self.lower, 0
        for each in self.in_pass:
            if each.target is None:
                mass += each.mass
            else:
                slack -= min(each.target, each.upper) - each.lower
        return slack * branch.mass // mass

    def _list_replies(self, branch: Branch, beta: int) -> None:
        if not branch.replies:
            branch.replies = self.planner.search.ranked_codes(*self.engine.locate(branch.path))
        branch.handed_out, first = 0, branch.replies[: self.engine.rules.pegs]
        is_large = branch.size > WHOLE_REPLY * self.engine.task_scale
        # A checkpoint may hold the first reply as one sub-problem, and then it stays whole.
        task = Task(branch.path, first, EXACT_EFFORT, beta)
        if is_large and self.ceiling >= UNBOUNDED and not self.is_recorded(task):
            branch.handed_out = len(first)
            branch.first_reply = SplitPoint(
                self.planner, first, UNBOUNDED, self.is_recorded, branch.path
            )

    def _next_replies(self, branch: Branch, beta: int) -> Task:
        """Later replies fail sooner, so they go in ever longer runs, unless recorded singly."""
        pegs, start = self.engine.rules.pegs, branch.handed_out
        task = Task(branch.path, branch.replies[start : start + pegs], EXACT_EFFORT, beta)
        count = min(LONGEST_RUN, 1 + start // pegs // (8 + (branch.size // 500) ** 2))
        if count > 1 and not self.is_recorded(task):
            task = task._replace(reply=branch.replies[start : start + count * pegs])
        branch.handed_out += len(task.reply or b"")
        return task

    def _end_pass_if_done(self, branch: Branch) -> None:
        if branch.first_reply and branch.first_reply.is_over:
            branch.upper, branch.first_reply = branch.first_reply.lower, None
        if branch.running or branch.first_reply or branch.has_replies:
            return
        self._raise(branch, min(branch.upper, branch.least_failed))
        if branch.upper <= branch.lower:
            del self.unfinished[branch]
        branch.target, branch.least_failed = None, UNBOUNDED
        self.in_pass.remove(branch)
        self.in_pass = self.in_pass or list(self.unfinished)

    def _raise(self, branch: Branch, bound: int) -> None:
        self.lower += max(0, bound - branch.lower)
        branch.lower = max(branch.lower, bound)
