from mmfast._core.search.problem import Problem

class WeightedScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
