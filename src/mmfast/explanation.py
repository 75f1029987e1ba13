"""Why advice that cannot win is still worth playing."""

from mmfast._util.record import Record
from mmfast.weights import in_digits

# For each measure: what it counts, and whether more is better.
MEASURES = {
    "total": ("guesses on average", False),
    "worst": ("guesses at worst", False),
    "wins": ("secrets found in time", True),
    "score": ("duels won (a draw is a half)", True),
    "largest": ("codes left at worst", False),
    "expected-size": ("codes left on average", False),
    "parts": ("different answers", True),
    "bits": ("bits of information", True),
}


class Explanation(Record):
    """The advised `guess` against the best `candidate` by one measure. `str` gives a sentence.

    If `proven`, every candidate was compared, with best play after it. If not, a total is that
    of the best tree found for one candidate, and any other measure looks one guess ahead only.
    If `sampled`, the candidate is the best of those that were looked at, which were not all.
    The candidate and its figure are None if no candidate keeps to the limit on guesses.
    """

    guess: str
    candidate: str | None
    measure: str
    figure: float
    candidate_figure: float | None
    remaining: int
    estimated: bool
    proven: bool = True
    sampled: bool = False
    weight: float | None = None  # of all the candidates, in a game with weights

    @property
    def supports_guess(self) -> bool:
        """Whether the guess is at least as good as the candidate."""
        ours, theirs = self.figure, self.candidate_figure
        _, more_is_better = MEASURES[self.measure]
        return theirs is None or (ours >= theirs if more_is_better else ours <= theirs)

    def __str__(self) -> str:
        noun, _ = MEASURES[self.measure]
        ours, theirs = self.figure, self.candidate_figure
        if theirs is None:
            return (
                f"{self.guess} needs {ours} {noun}, "
                "and no guess that could win is sure to finish in time."
            )
        verdict = "is still better than" if self.supports_guess else "is worse than"
        if ours == theirs:
            verdict = "is as good as"
        if self.measure == "wins" and self.weight is not None:
            noun = "of the weight found in time"
        if ours == 1 and isinstance(ours, int) and self.measure != "total":
            noun = noun.replace("codes", "code").replace("guesses", "guess")
        figures = f"{self._shown(ours)} {noun} against {self._shown(theirs)}"
        if self.measure == "total":
            figures += f" (totals {in_digits(ours)} and {in_digits(theirs)})"
        if self.estimated:
            figures += " (estimated from a sample)"
        return f"{self._claim(verdict)}, {self.candidate}:\n{figures}."

    def _claim(self, verdict: str) -> str:
        if self.proven:
            return f"{self.guess} {verdict} the best candidate"
        if self.measure == "total":
            return f"In the trees found, {self.guess} {verdict} the one candidate tried"
        rival = "the best candidate found" if self.sampled else "the best candidate"
        return f"Looking just one guess ahead, {self.guess} {verdict} {rival}"

    def _shown(self, figure: float) -> str:
        if self.measure == "total":
            figure /= self.weight or self.remaining
        return f"{figure:,}" if isinstance(figure, int) else f"{figure:,.3f}"
