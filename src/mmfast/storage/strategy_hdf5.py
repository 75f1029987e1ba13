"""Strategies in HDF5: written with h5py, and read through the index in the user block."""

import io
import mmap
import sys
from array import array
from collections.abc import Sequence
from typing import Any

from mmfast._util.files import reading
from mmfast._util.strict_json import to_json
from mmfast.errors import FormatError
from mmfast.storage.seal import BLOCK_SIZE, MAGIC, Index, read_index, seal, unseal
from mmfast.tree import Tree, packed

NEWEST = 3  # from version 2, an outcome may take four bytes
DATASETS = ("about", "guess", "outcome", "flags", "size", "count", "total", "worst")
LARGEST_DATASET = 1 << 26


def encode(about: dict[str, Any], tree: Tree) -> bytes:
    import numpy as np

    from mmfast.storage.hdf5_writer import write_rules, writing_hdf5

    text = to_json(about).encode()
    outcomes = np.fromiter(tree.outcomes, np.uint32)
    columns: list[Any] = [
        np.frombuffer(text, np.uint8),
        np.frombuffer(tree.guesses, np.uint8).reshape(-1, tree.pegs),
        outcomes.astype(np.uint8 if outcomes.max() < 256 else "<u4"),
        np.frombuffer(tree.flags, np.uint8),
        *(np.array(column, "<u4") for column in tree.measures()),
    ]
    buffer = io.BytesIO()
    index = []
    with writing_hdf5(buffer) as (file, _):
        for name in ("format", "version", "objective", "quality"):
            file.attrs[name] = about[name]
        write_rules(file.attrs, about["game"])
        for name, column in zip(DATASETS, columns, strict=True):
            dataset = file.create_dataset(name, data=column, track_times=False)
            index.append((dataset.id.get_offset(), column.nbytes))
    seal(buffer, "strategy", about["version"], index)
    return buffer.getvalue()


def decode(data: bytes, name: str) -> tuple[Any, Tree]:
    """The description and the nodes. Their lengths agree; their values are unchecked."""
    index = unseal(io.BytesIO(data), name, "strategy", NEWEST)
    if index is None:
        about, tree = _through_h5py(data, name)
    else:
        text, tree = _assembled(_indexed(data, index), name)
        about = read_about(text, name)
    nodes = bytes(tree.guesses), packed(tree.outcomes), bytes(tree.flags)
    return about, Tree(tree.pegs, *nodes, *(array("I", column) for column in tree.measures()))


def is_sealed(data: bytes, name: str) -> bool:
    """If not, only a replay that finds the stored figures shows that the file is undamaged."""
    return unseal(io.BytesIO(data), name, "strategy", NEWEST) is not None


def map_table(path: str) -> tuple[memoryview, Tree]:
    """A shipped table, of which only the pages that are used are read. Its columns are views."""
    with reading(path) as file:
        block = file.read(BLOCK_SIZE)
        if len(block) < BLOCK_SIZE or not block.startswith(MAGIC):
            raise FormatError(f"{path} is damaged: install mmfast again")
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return _assembled(_indexed(data, read_index(block, path, "strategy", NEWEST)), path)


def read_about(text: memoryview, name: str) -> Any:
    import json  # a look-up does without it

    try:
        return json.loads(bytes(text))
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{name} is damaged: {error}") from None


def _indexed(data: bytes | mmap.mmap, index: Index) -> list[memoryview]:
    return [memoryview(data)[offset : offset + length] for offset, length in index]


def _through_h5py(data: bytes, name: str) -> tuple[Any, Tree]:
    from tempfile import TemporaryFile

    from mmfast.storage.hdf5_reader import read_hdf5

    with TemporaryFile() as file:  # the data may have come from a pipe
        file.write(data)
        file.flush()
        found, stated = read_hdf5(file, name, dict.fromkeys(DATASETS, LARGEST_DATASET), ["symbols"])
    text, tree = _assembled([_as_written(key, found.get(key), name) for key in DATASETS], name)
    about = read_about(text, name)
    match about:  # a replay cannot tell that a symbol has lost its name
        case {"game": {"symbols": symbols}} if symbols != stated.get("symbols", symbols):
            raise FormatError(f'{name} is damaged: "about" and the attributes differ in symbols')
    return about, tree


def _as_written(key: str, values: Any, name: str) -> memoryview:
    """The bytes that the index would have given, whatever type the dataset now has."""
    if not hasattr(values, "astype"):
        raise FormatError(f'{name} is not a strategy: it has no numbers named "{key}"')
    is_wide = key in DATASETS[4:] or (key == "outcome" and values.max(initial=0) > 255)
    column = values.astype("<u4" if is_wide else "u1")
    if (column != values).any():
        raise FormatError(f'{name} is damaged: "{key}" has a number out of range')
    return memoryview(column.tobytes())


def _assembled(columns: list[memoryview], name: str) -> tuple[memoryview, Tree]:
    try:
        about, guesses, narrow, flags, *wide = columns
        outcomes = narrow if len(narrow) == len(flags) else _numbers(narrow)
        sizes, counts, totals, worsts = map(_numbers, wide)
        pegs, odd = divmod(len(guesses), len(flags))
        if odd or {len(c) for c in (outcomes, sizes, counts, totals, worsts)} != {len(flags)}:
            raise ValueError("its arrays differ in length")
        nodes: Any = guesses, outcomes, flags, sizes, counts, totals, worsts
        return about, Tree(pegs, *nodes)
    except (ValueError, TypeError, ZeroDivisionError) as error:
        raise FormatError(f"{name} is damaged: {error}") from None


def _numbers(data: memoryview) -> Sequence[int]:
    if sys.byteorder == "little":
        return data.cast("I")
    numbers = array("I", bytes(data))
    numbers.byteswap()
    return numbers
