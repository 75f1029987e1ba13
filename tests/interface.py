"""Describes the public interface as plain data, in a way that works on every release."""

import contextlib
import inspect
import io
import json
import tempfile

import mmfast
import mmfast.web
from mmfast.cli import main
from mmfast.cli.program import COMMANDS, command_parser

COMMAND_LINES = [
    "next 1123=1,1",
    "next -g kids --objective win-within --max-guesses 3",
    "next -g kids --objective duel --opponent kids.json",
    "next 1123=0,0 1145=3,0",
    "next 1123=0,0 --secret 1111",
    "next 112=0,0",
    "candidates 1123=2,1",
    "score 1122 1234",
    "score --feedback total 1122 1234",
    "profile 1415 1123=1,1",
    "rank 1123=2,1",
    "review 1122=1,0 1344=0,1",
    "build -g kids",
    "export -g kids",
    "export -g kids --format text",
    "export -g kids -o kids.txt",
    "verify kids.json",
    "matrix -g kids -o kids.h5",
    "simulate -g kids",
    "simulate --pegs 2 --colors 2-3",
    "tables",
    "completion bash",
]
DATA_KEYS = {"next", "counts", "grid_counts", "openings", "made"}  # their own keys are data


def parameters(function):
    def default(value):
        return None if value is inspect.Parameter.empty else repr(value).partition(" at 0x")[0]

    return [
        [each.name, each.kind.name, default(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def names():
    """Each public name, with its parameters if it has any."""
    found = {}
    for module in (mmfast, mmfast.web):
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            found[name] = parameters(value) if inspect.isfunction(value) else []
            if not inspect.isclass(value):
                continue
            for base in value.__mro__:
                if base.__module__ == "builtins" or base.__name__ in mmfast.__all__:
                    found[f"{name} is a {base.__name__}"] = []
                if base.__module__.startswith("mmfast"):
                    for member in [*vars(base), *inspect.get_annotations(base)]:
                        if not member.startswith("_") or member in ("__init__", "__new__"):
                            method = getattr(value, member, None)
                            is_routine = inspect.isfunction(method) or inspect.ismethod(method)
                            found[f"{name}.{member}"] = parameters(method) if is_routine else []
    return found


def flags():
    return sorted(
        f"{command} {flag} {choice}".strip()
        for command in COMMANDS
        for action in command_parser(command)._actions
        for flag in action.option_strings or ["ARGUMENT"]
        for choice in ["", *(action.choices or ())]
    )


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if not isinstance(value, dict) or path.rpartition(".")[2] in DATA_KEYS:
        return {path}
    return {path}.union(*(key_paths(item, f"{path}.{key}") for key, item in value.items()))


def json_keys():
    found = []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        mmfast.Game.preset("kids").start().strategy().save("kids.json")
        for line in COMMAND_LINES:
            with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as out:
                status = main([*line.split(), "--json"])
            paths = key_paths(json.loads(out.buffer.getvalue()))
            found += [f"{line} exits {status} with {path}" for path in sorted(paths - {""})]
    return found


def routes():
    """Each route, with the fields that it takes and gives."""
    described = mmfast.web.create_app().openapi()

    def fields(schema, path):
        yield path
        if "$ref" in schema:
            yield from fields(
                described["components"]["schemas"][schema["$ref"].split("/")[-1]], path
            )
        for name, field in schema.get("properties", {}).items():
            yield from fields(field, f"{path}.{name}")
        inner = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
        for each in inner + ([schema["items"]] if "items" in schema else []):
            yield from fields(each, path)
        yield from (f"{path}={choice}" for choice in schema.get("enum", ()))

    return sorted(
        {
            found
            for route, methods in described["paths"].items()
            for method, about in methods.items()
            for part, body in {"takes": about["requestBody"], **about["responses"]}.items()
            for found in fields(
                body["content"]["application/json"]["schema"], f"{method} {route} {part} "
            )
        }
    )


def objects():
    """One of each public class. `fixtures/objects-v1.pickle` holds what the first release made."""
    game = mmfast.Game(2, 3)
    position = game.start().after("AB=0,1")
    words = mmfast.Game(words=["cat", "cot", "dog"], feedback="exact")
    late = mmfast.Game().start().after("1123=3,0").after("1124=2,0")
    advice = mmfast.Advice("1234", False, "optimal", "search", 8, 20, 3, wins=2)
    errors = [kind("why") for kind in vars(mmfast).values() if is_error(kind)]
    return {
        "game": game,
        "words": words,
        "total": mmfast.Game(3, symbols="red,green,blue", feedback="total", guesses="possible"),
        "position": position,
        "advice": advice,
        "explanation": mmfast.Game().start().after("1123=2,1").explain(advice),
        "feedback": (game.score("12", "21"), mmfast.Feedback(common=2)),
        "strategy": position.build(),
        "table": mmfast.Game.preset("kids").start().after("123=2,0").strategy(),
        "matrix": game.matrix(),
        "ranking": late.rank(top=2),
        "review": position.review(),
        "sweep": mmfast.sweep(2, [2, 3]),
        "progress": mmfast.Progress("rows", 1, 2, 3, 4),
        "errors": [*errors, mmfast.ContradictionError("why", [2], {"pairs": []})],
    }


def later_objects():
    """What later releases added. `fixtures/objects-v2.pickle` holds what commit 0a5a92e made."""
    Game = mmfast.Game
    words = Game(words=["cat", "cot", "dog"], guess_words=["oat"], feedback="per-peg")
    marked = Game(3, 4, marks="pico,fermi", counts="total,exact")
    own = Game.from_function(range(1, 6), lambda guess, secret: "up" if guess < secret else "down")
    position = Game(3, 4).start().after("112=1,1").after("134=0,2")
    errors = [kind("why") for kind in vars(mmfast).values() if is_error(kind)]
    try:
        Game(2, 3).start().after("11=0,0").after("11=1,0").check()
    except mmfast.ContradictionError as error:
        errors.append(error)
    return {
        "words": words,
        "marked": marked,
        "own": own,
        "naive": Game(3, 3, feedback="naive", repeats=False, guesses="any"),
        "word position": words.start().after("oat=YBG"),
        "own position": own.start().after("2=up"),
        "word strategy": words.start().build(),
        "own strategy": own.start().build(),
        "given first": Game(2, 3).start().build(first="11", max_guesses=4),
        "matrix": words.matrix(),
        "marks": words.score("oat", "cot"),
        "review": position.review(),
        "explanation": (late := Game().start().after("1123=2,1").after("1221=3,0")).explain(
            late.best("minimax")
        ),
        "deduction": position.deduce(),
        "puzzle": Game(3, 4).puzzle(seed=1)[0],
        "simulation": mmfast.simulate(Game(2, 3)),
        "errors": errors,
    }


def is_error(kind):
    return inspect.isclass(kind) and issubclass(kind, mmfast.MmfastError)
