"""Supposes something, and follows the direct arguments to a contradiction."""

from collections.abc import Sequence
from typing import NamedTuple

from mmfast.analysis.deduce.grid import Finding, Grid
from mmfast.analysis.deduce.tactics import Inference, Tactic

MOST_ROUNDS = 4


class Link(NamedTuple):
    tactic: Tactic
    inference: Inference


def refute(grid: Grid, supposed: Finding, tactics: Sequence[Tactic]) -> list[Inference]:
    """Inferences that end in a contradiction, with none to spare; or none, if they stall."""
    start = grid.after([supposed])
    links = _follow(start, tactics)
    for place in reversed(range(len(links) - 1)):
        if _is_sound(start, shorter := links[:place] + links[place + 1 :]):
            links = shorter
            continue
        for spare in links[place].inference.findings:
            tactic, inference = links[place]
            findings = tuple(each for each in inference.findings if each != spare)
            link = Link(tactic, inference._replace(findings=findings))
            plainer = [*links[:place], link, *links[place + 1 :]]
            if findings and _is_sound(start, plainer):
                links = plainer
    return _replay(start, links)


def _follow(grid: Grid, tactics: Sequence[Tactic]) -> list[Link]:
    """Breadth first, so that the nearest contradiction is met."""
    if ending := _contradiction(grid, tactics):
        return [ending]
    links: list[Link] = []
    for _ in range(MOST_ROUNDS):
        ready = [Link(tactic, inference) for tactic in tactics for inference in tactic(grid)]
        for tactic in dict.fromkeys(link.tactic for link in ready):
            for inference in tactic(grid):
                if findings := grid.news(inference.findings):
                    links.append(Link(tactic, inference._replace(findings=findings)))
                    grid = grid.after(findings)
                if ending := _contradiction(grid, tactics):
                    return [*links, ending]
    return []


def _contradiction(grid: Grid, tactics: Sequence[Tactic]) -> Link | None:
    links = [Link(tactic, each) for tactic in tactics for each in tactic(grid) if not each.findings]
    return min(links, key=lambda link: link.inference.reason, default=None)


def _is_sound(grid: Grid, links: list[Link]) -> bool:
    return bool(_replay(grid, links))


def _replay(grid: Grid, links: list[Link]) -> list[Inference]:
    """The links as their tactics now argue them; or none, if one no longer follows."""
    chain = []
    for tactic, wanted in links:
        for found in tactic(grid):
            is_alike = bool(found.findings) == bool(wanted.findings)  # both contradict, or neither
            is_implied = set(wanted.findings) <= set(found.findings)
            if found.reason is wanted.reason and is_alike and is_implied:
                chain.append(found._replace(findings=wanted.findings))
                grid = grid.after(wanted.findings)
                break
        else:
            return []
    return chain
