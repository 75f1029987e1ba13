"""Writes an error's remedy as the flag that a user would type."""

from argparse import Namespace
from typing import Any

from mmfast.errors import Remedy, with_remedies

RENAMED = {"pegs": "length"}  # the keywords whose flag has another name


def as_flag(remedy: Remedy) -> str:
    from shlex import quote  # a look-up does without it

    name = _flag_name(remedy).replace("_", "-")
    if isinstance(remedy.value, bool):
        return f"--{name}" if remedy.value else f"--no-{name}"
    value = quote(str(remedy.value))
    # A value that starts with a dash would be taken for a flag of its own.
    return f"--{name}={value}" if value.startswith("-") else f"--{name} {value}"


def has_flag(arguments: Namespace, remedy: Remedy) -> bool:
    """Whether the command that parsed these arguments takes the remedy's option."""
    return _flag_name(remedy) in arguments


def with_flags(error: dict[str, Any], arguments: Namespace) -> dict[str, Any]:
    """An error from `as_dict`, as this command words it."""
    remedies = [Remedy(**fields) for fields in error["remedies"]]
    offered = [remedy for remedy in remedies if has_flag(arguments, remedy)]
    return error | {
        "message": with_remedies(error["cause"], offered, as_flag),
        "remedies": [remedy._asdict() for remedy in offered],
    }


def _flag_name(remedy: Remedy) -> str:
    return RENAMED.get(remedy.option, remedy.option)
