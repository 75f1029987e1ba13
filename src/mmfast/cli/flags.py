"""Writes an error's remedy as the flag that a user would type."""

from mmfast.errors import Remedy

RENAMED = {"pegs": "length"}  # the keywords whose flag has another name


def as_flag(remedy: Remedy) -> str:
    from shlex import quote  # a look-up does without it

    name = RENAMED.get(remedy.option, remedy.option).replace("_", "-")
    if isinstance(remedy.value, bool):
        return f"--{name}" if remedy.value else f"--no-{name}"
    value = quote(str(remedy.value))
    # A value that starts with a dash would be taken for a flag of its own.
    return f"--{name}={value}" if value.startswith("-") else f"--{name} {value}"
