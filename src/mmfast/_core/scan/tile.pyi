from mmfast._core.search.problem import Problem

class TileScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
