"""The names of the strategies and pools, where the command line can read them without solvers."""

from mmfast.rules import Rules

BLIND = ("first", "random")  # these play a candidate without scoring it
HEURISTICS = ("minimax", "entropy", "expected-size", "most-parts", *BLIND)
STRATEGIES = ("auto", "optimal", *HEURISTICS)
CUSTOM = "custom"  # what a user's scoring function is called


def pool_name(rules: Rules) -> str:
    """The guesses that a proof covers, or nothing where it covers every row of symbols."""
    if rules.guesses == "possible":
        return "guesses that could win"
    if rules.guesses == "hard":
        return "the guesses that hard mode allows"
    if not rules.rule.has_pegs or rules.pool.secret_count == rules.colors**rules.pegs:
        return ""
    return "the listed words" if rules.words else "legal codes"
