"""What the shipped tables hold for a request."""

from mmfast.candidates.listing import Candidates
from mmfast.plan import Answer, Plan
from mmfast.solve.lookup import TableNode, find_node
from mmfast.solve.request import Request
from mmfast.storage.catalogue import about_table, table_name
from mmfast.tree import PROVEN
from mmfast.weights import Number

OF_TABLE = ("openings", "commits", "cpu_seconds")  # these describe a table, not one tree from it


def look_up(candidates: Candidates, request: Request) -> Answer | None:
    return stored_answer(candidates, find_node(candidates.rules, candidates.moves), request)


def stored_answer(
    candidates: Candidates, entry: TableNode | None, request: Request
) -> Answer | None:
    """`entry` is the position's node in the table with no limit on guesses."""
    objective = request.objective
    if request.is_heuristic or objective.name not in ("average", "win-within"):
        return None
    # If the best tree without a limit keeps to the limit, it is the best with it. It then also
    # wins every game in time, which makes it the best for win-within.
    answer = _answer(candidates, entry, request, None)
    if objective.max_guesses is None or (answer and answer.is_proven):
        return answer
    limited = find_node(candidates.rules, candidates.moves, objective.max_guesses)
    return _answer(candidates, limited, request, objective.max_guesses) or answer


def _answer(
    candidates: Candidates, start: TableNode | None, request: Request, max_guesses: int | None
) -> Answer | None:
    first, left = request.first, request.objective.left
    entry = start.starting_with(first) if start and first else start
    if entry is None or (left is not None and entry.tree.worsts[entry.node] > left):
        return None
    tree, quality, total = (
        entry.tree,
        entry.quality,
        _total(candidates, entry.tree.totals[entry.node]),
    )
    if first and all(tree.flags[child] & PROVEN for child in tree.children(entry.node)):
        quality = "optimal_given_first"

    def plan() -> Plan:
        bound, made = None if quality == "best-known" else total, {}
        if not (candidates.moves or first):
            about = about_table(table_name(candidates.rules, max_guesses))
            bound = about["lower_bound"] and _total(candidates, about["lower_bound"])
            made = {name: value for name, value in about["made"].items() if name not in OF_TABLE}
        found = request.objective.plan(entry.subtree(), quality, bound, made)
        return found._replace(source="table")

    return Answer(entry.guess, total, quality, plan)


def _total(candidates: Candidates, guesses: int) -> Number:
    """A table's figure in the user's units. Any weights are equal here."""
    weights = candidates.rules.weights
    return weights.total(guesses) if weights else guesses
