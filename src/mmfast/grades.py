"""The results of comparing guesses and of grading a game."""

from mmfast._util.record import Record


class RankedGuess(Record):
    """One guess, by its cost with best play after it and by how it splits the candidates.

    `quality` is "optimal" if no guess has a lower total, "optimal_given_first" if the total is
    exact but may be beaten, "best-known" if it is that of an unproven tree, and "heuristic" if
    there is no total.
    """

    guess: str
    is_candidate: bool
    total: float | None
    mean: float | None
    quality: str
    largest: int
    parts: int
    bits: float


class Ranking(Record):
    """Guesses, best first. `sampled` says that the best were sought among a few only."""

    guesses: tuple[RankedGuess, ...]
    remaining: int
    estimated: bool
    sampled: bool

    def _repr_html_(self) -> str:
        from mmfast._util.html_table import draw_records

        notes = {
            "The counts are estimated from a sample.": self.estimated,
            "Only a few promising guesses were compared.": self.sampled,
        }
        return draw_records(self.guesses) + "".join(
            f"<p>{note}</p>" for note in notes if notes[note]
        )


class ReviewedMove(Record):
    """`regret` is what the guess lost against `best`, and `luck` what its feedback then lost.

    Both are in expected guesses, so luck is negative when lucky. What is unknown is None.
    `best_quality` says what is proven of `best`. `quality` is "optimal" only if the regret and the
    luck are proven too, which takes proofs for the guess played and for the next position.
    A `consistent` guess fits every earlier clue; a candidate is also a legal secret.
    `bits` is what the feedback gained: log2 of the codes before it over the codes after.
    `illegal` says why the game's `guesses` rule out the guess, if they do. It then has no figures.
    `left` names the secrets that fit after the move, where they are few. `also_fit` then names the
    guess words that fit too, up to 100.
    """

    guess: str
    feedback: str
    is_candidate: bool
    best: str | None
    regret: float | None
    luck: float | None
    quality: str
    remaining: int
    estimated: bool
    consistent: bool
    bits: float
    best_quality: str
    illegal: str | None = None
    left: tuple[str, ...] | None = None
    also_fit: tuple[str, ...] | None = None

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        vars(self).setdefault("best_quality", self.quality)  # older pickles lack it


class Review(Record):
    """A graded game. Once it is won, `expected + regret + luck` is the guesses that it took."""

    moves: tuple[ReviewedMove, ...]
    won: bool
    expected: float | None
    regret: float | None
    luck: float | None

    def _repr_html_(self) -> str:
        from mmfast._util.html_table import draw_records

        return draw_records(self.moves)
