from mmfast._core.search.problem import Problem

class PlainScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
