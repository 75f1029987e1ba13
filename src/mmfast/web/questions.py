"""What a request may ask, and how large it may be. No field names a file."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from mmfast.errors import Remedy
from mmfast.game import Game
from mmfast.page.assembly import MOST_WORDS
from mmfast.parse.presets import PRESETS
from mmfast.position import Position, after_all
from mmfast.solve.names import STRATEGIES

LARGEST_BODY = 1 << 20
MOST_MOVES = 100
MOST_CODES = 10_000
MOST_GUESSES = 100
PRESET_GAMES = {name: Game.preset(name) for name in PRESETS}  # a game remembers read feedback

Text = Annotated[str, Field(max_length=1000)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class GameRules(Strict):
    """The keywords of mmfast.Game, which are also the `game` of a strategy file."""

    pegs: int | None = None
    colors: int | None = None
    symbols: Annotated[str, Field(max_length=4000)] | list[Text] | None = None
    repeats: bool = True
    leading_zero: bool = True
    guesses: Literal["legal", "any", "possible", "hard"] = "legal"
    feedback: Literal["standard", "exact", "total", "naive", "per-peg", "wordle"] = "standard"
    words: list[Text] | None = Field(None, max_length=MOST_WORDS)
    guess_words: list[Text] | None = Field(None, max_length=MOST_WORDS)
    weights: dict[Text, int | float] | None = Field(
        None, max_length=MOST_WORDS, description="how likely each secret is"
    )
    default_weight: float | None = Field(None, description="for secrets that weights leaves out")
    guess_weight: float | None = Field(None, description="lets guess words be the secret too")
    accents: Literal["fold", "keep"] | None = Field(None, description="whether é is the letter e")
    marks: Text | list[Text] | None = Field(None, description="your words for exact and misplaced")
    counts: Text | list[Text] | None = Field(None, description="what two bare numbers mean")


def as_field(remedy: Remedy) -> str:
    """A remedy as the member of a request that carries it."""
    member = f'"{remedy.option}": {json.dumps(remedy.value, ensure_ascii=False)}'
    return f'{member} in "game"' if remedy.option in GameRules.model_fields else member


class Move(Strict):
    guess: Text
    feedback: Text


def _spelling(value: object) -> str:
    """Tells a union's members apart, so that an error speaks of the one that was meant."""
    return "as text" if isinstance(value, str) else "as an object"


GameChoice = Annotated[
    Annotated[Text, Tag("as text")] | Annotated[GameRules, Tag("as an object")],
    Discriminator(_spelling),
]
MoveChoice = Annotated[
    Annotated[Text, Tag("as text")] | Annotated[Move, Tag("as an object")],
    Discriminator(_spelling),
]


class Question(Strict):
    game: GameChoice = Field(
        "classic", description=f"PEGSxCOLORS, one of {', '.join(PRESETS)}, or the rules"
    )
    moves: list[MoveChoice] = Field([], max_length=MOST_MOVES, examples=[["1123=1,1"]])

    @property
    def has_words(self) -> bool:
        """Whether the game has a list, which takes a while to read."""
        game = self.game
        return not isinstance(game, str) and (game.words is not None or game.weights is not None)

    def has_field(self, remedy: Remedy) -> bool:
        """Whether a request of this kind can carry the remedy's option."""
        return remedy.option in GameRules.model_fields or remedy.option in type(self).model_fields

    def position(self) -> Position:
        if isinstance(self.game, str):
            game = PRESET_GAMES.get(self.game) or Game.preset(self.game)
        else:
            game = Game(**self.game.model_dump(exclude_unset=True))
        moves = [move if isinstance(move, str) else dict(move) for move in self.moves]
        return after_all(Position(game), moves)  # not game.start(), which threads would share


class ObjectiveQuestion(Question):
    objective: Literal["average", "worst-case", "win-within"] | None = None
    max_guesses: int | None = Field(None, description="for the whole game, played moves included")

    def options(self) -> dict[str, Any]:
        """The keywords of `best` that the request gives, less the default strategy."""
        names = type(self).model_fields.keys() - Question.model_fields.keys()
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        return {
            name: value for name, value in given.items() if (name, value) != ("strategy", "auto")
        }


class NextQuestion(ObjectiveQuestion):
    strategy: Text | None = Field(None, description=f"one of {', '.join(STRATEGIES)}")
    first: Text | None = Field(None, description="play this guess, and the best after it")
    time: float | None = Field(None, gt=0, description="stop with the best so far, in seconds")
    seed: int | None = Field(None, description="for the strategy random")


class CandidatesQuestion(Question):
    limit: int = Field(100, ge=0, le=MOST_CODES, description="list the first so many")


class ProfileQuestion(Question):
    guess: Text


class ReviewQuestion(Question):
    secret: Text | None = Field(None, description="checks the moves, and scores the guesses")
    guesses: list[Text] = Field([], max_length=MOST_MOVES, description="played after the moves")


class RankQuestion(Question):
    guesses: list[Text] | None = Field(None, max_length=MOST_GUESSES, description="compare these")
    top: int = Field(10, ge=1, le=MOST_GUESSES, description="or else so many of the best")
