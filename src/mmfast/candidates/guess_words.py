"""The guess words that fit a position. The real game's secret may be one, if its list is longer."""

from itertools import islice

from mmfast.candidates.listing import Candidates
from mmfast.errors import Remedy
from mmfast.rules import Move, Rules, each_code

MOST_REPORTED = 100
AS_RARE_SECRETS = Remedy("to count the guess words as rare secrets", "guess_weight", 0.01)


def also_fit(rules: Rules, moves: tuple[Move, ...], limit: int | None = MOST_REPORTED) -> bytes:
    """The first guess words that fit every move and every rule, but are not listed as secrets."""
    if not rules.has_guess_words:
        return b""
    secrets = set(each_code(Candidates(rules, moves).codes(), rules.pegs))
    words = Candidates(with_guess_words_as_secrets(rules), moves).codes()
    unlisted = rules._replace(words=None)  # which still says whether a secret may repeat a letter
    others = (word for word in each_code(words, rules.pegs) if word not in secrets)
    return b"".join(islice(filter(unlisted.is_secret, others), limit))


def with_guess_words_as_secrets(rules: Rules) -> Rules:
    return rules._replace(words=rules.guess_words, guess_words=None, weights=None)
