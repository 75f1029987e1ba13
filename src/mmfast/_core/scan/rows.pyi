from mmfast._core.search.problem import Problem

class RowScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
