"""A fast Mastermind and Bulls and Cows solver, with provably optimal strategies.

>>> import mmfast
>>> mmfast.Game.preset("classic").start().best().total
5625
"""

from mmfast._version import __version__
from mmfast.advice import Advice
from mmfast.deduction import Deduction, Fact, Puzzle, Step
from mmfast.errors import (
    ContradictionError,
    FormatError,
    InputError,
    InputWarning,
    MmfastError,
    NoStrategyError,
    Remedy,
    TooLargeError,
    UndecidedError,
)
from mmfast.explanation import Explanation
from mmfast.feedback import Feedback
from mmfast.game import Game
from mmfast.grades import RankedGuess, Ranking, Review, ReviewedMove
from mmfast.matrix import FeedbackMatrix
from mmfast.position import Position
from mmfast.progress import Progress
from mmfast.simulation import Simulation, Sweep, simulate, sweep
from mmfast.strategy import Strategy, tables

__all__ = [
    "Advice",
    "ContradictionError",
    "Deduction",
    "Explanation",
    "Fact",
    "Feedback",
    "FeedbackMatrix",
    "FormatError",
    "Game",
    "InputError",
    "InputWarning",
    "MmfastError",
    "NoStrategyError",
    "Position",
    "Progress",
    "Puzzle",
    "RankedGuess",
    "Ranking",
    "Remedy",
    "Review",
    "ReviewedMove",
    "Simulation",
    "Step",
    "Strategy",
    "Sweep",
    "TooLargeError",
    "UndecidedError",
    "__version__",
    "simulate",
    "sweep",
    "tables",
]
