from mmfast._core.search.problem import Problem

class AnagramScanner:
    @staticmethod
    def supports(problem: Problem) -> bool: ...
