from mmfast._core.search.problem import Problem

class MultisetScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
