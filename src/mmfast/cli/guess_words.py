"""What the commands say of the guess words that fit besides the listed secrets."""

from mmfast._util.checks import counted, first_few
from mmfast.cli.flags import as_flag
from mmfast.position import Position


def also_fit_lines(position: Position, *, with_remedy: bool = True) -> list[str]:
    """Before any move every guess word fits, which is not worth saying."""
    words = position.also_fit() if position.moves else []
    if not words:
        return []
    from mmfast.candidates.guess_words import AS_RARE_SECRETS  # a look-up does without the core

    count = counted(len(words), "guess word fits", "guess words fit")
    remedy = f"If the secret may be off your list, use {as_flag(AS_RARE_SECRETS)}."
    return [f"{count} too: {first_few(words)}.", *([remedy] if with_remedy else [])]
