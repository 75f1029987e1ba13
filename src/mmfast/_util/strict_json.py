"""JSON that every parser reads. Python's own would write Infinity and NaN."""

from typing import Any


def to_json(value: object, **layout: Any) -> str:
    """A number that is not finite becomes null, as in JavaScript."""
    import json  # a look-up that prints text does without it

    try:
        return json.dumps(value, allow_nan=False, **layout)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), **layout)
