from mmfast._core.search.searcher import Search
from mmfast.rules import Moves

class BatchSearch:
    @property
    def search(self) -> Search: ...
    def __init__(
        self, search: Search, secrets: bytes, most: int, most_if_partial: int, shares_ties: bool
    ) -> None: ...
    def solve(self, positions: list[Moves]) -> list[tuple[bytes, bool, int, int, int] | None]: ...
