"""The shapes of the replies, for the OpenAPI description."""

from typing import Any, get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from mmfast._util.record import Record
from mmfast.grades import Ranking, Review
from mmfast.web.questions import Move

ALSO_FIT = "where the game has guess words: the first 100 of those that fit every move"


class Warned(BaseModel):
    warnings: list[str] = Field(description="doubts about how the request was read")


class Understood(Warned):
    moves: list[Move] = Field(description="the moves, as they were understood")


class Advice(Understood):
    guess: str | None = Field(description="null once the game is won")
    is_candidate: bool | None
    quality: str | None = Field(description="optimal only with a proof")
    source: str | None = Field(description="table, search, or the name of a heuristic")
    remaining: int
    estimated: bool
    won: bool
    total: int | float | None = Field(
        description="guesses from here on, summed over all candidates, each times its weight"
    )
    weight: int | float | None = Field(None, description="with weights, that of all candidates")
    mean: float | None
    worst: int | None
    wins: int | float | None = Field(
        None, description="with win-within, the secrets found in time, or their weight"
    )
    also_fit: list[str] | None = Field(None, description=ALSO_FIT)


class Candidates(Understood):
    count: int
    estimated: bool
    candidates: list[str]
    chances: list[float] | None = Field(None, description="with weights, that of each candidate")
    grid: list[list[str]] = Field(description="for each peg, the symbols still possible")
    grid_counts: list[dict[str, int]] = Field(description="and how many candidates have each there")
    also_fit: list[str] | None = Field(None, description=ALSO_FIT)


class Profile(Understood):
    guess: str
    counts: dict[str, int] = Field(description="the candidates that would give each feedback")
    chances: dict[str, float] | None = Field(
        None, description="with weights, that of each feedback"
    )
    estimated: bool


class Remedy(BaseModel):
    when: str = Field(description="when this is the right remedy")
    option: str = Field(description="a field of the request, or of its game")
    value: bool | int | float | str = Field(description="the value to give, or an example of one")


class Cause(BaseModel):
    """When no code fits, the rest of the diagnosis comes too, as on the command line."""

    model_config = ConfigDict(extra="allow")

    kind: str
    message: str = Field(description="the cause, then the remedies")
    cause: str = Field(description="what is wrong, without the remedies")
    remedies: list[Remedy]
    suspects: list[int] | None = Field(None, description="moves whose removal alone mends it")
    also_fit: list[str] | None = Field(None, description=ALSO_FIT)
    guess: str | None = Field(None, description="past max_guesses: the best to play all the same")
    chance: float | None = Field(None, description="that of winning in time with it, if known")


class Failure(BaseModel):
    error: Cause


def _model_of(record: type[Record], base: type[BaseModel] = BaseModel) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, kind in get_type_hints(record).items():
        item = next(iter(get_args(kind)), None)
        if isinstance(item, type) and issubclass(item, Record):
            kind = list[_model_of(item)]  # type: ignore[misc]
        fields[name] = (kind, getattr(record, name, ...))  # optional where it has a default
    return create_model(record.__name__, __doc__=record.__doc__, __base__=base, **fields)


RANKING = _model_of(Ranking, Understood)
REVIEW = _model_of(Review, Warned)
