from collections.abc import Callable

from mmfast.rules import Rules
from mmfast.tree import Tree

def grow(
    rules: Rules,
    secrets: bytes,
    choose: Callable[[bytes, bytes], bytes],
    played: bytes,
    proven_up_to: int,
    fewest_asked: int = 3,
    first: bytes | None = None,
) -> Tree: ...
