"""Chooses the scanner for a problem."""

from mmfast._core.scan.anagram import AnagramScanner
from mmfast._core.scan.multiset import MultisetScanner
from mmfast._core.scan.plain import PlainScanner
from mmfast._core.scan.rows import RowScanner
from mmfast._core.scan.tile import TileScanner
from mmfast._core.scan.weighted import WeightedScanner
from mmfast._core.search.problem import Problem

# Fastest first. The last serves every problem.
SCANNERS = (MultisetScanner, AnagramScanner, RowScanner, TileScanner, WeightedScanner, PlainScanner)


def scanner_for(problem: Problem) -> type:
    return next(scanner for scanner in SCANNERS if scanner.supports(problem))
