"""Opens and writes files so that a failure names its cause and loses nothing."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from mmfast._util import guard
from mmfast._util.machine import in_bytes
from mmfast.errors import FormatError, InputError, TooLargeError

MOST_LINKS = 40
STOPPING_SIGNALS = ("SIGTERM", "SIGHUP")
FOLDER_FAULTS = {
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR), "there is no such folder"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "the folder is read-only"),
}

_unfinished: set[str] = set()  # the names of the files that are being written


def cause(error: OSError) -> str:
    return (os.strerror(error.errno) if error.errno else str(error)).lower()


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    guard.note_input(path)
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise FormatError(f"cannot read {path}: {cause(error)}") from None


def read_whole(path: str, most: int) -> bytes:
    with reading(path) as file:
        size = os.fstat(file.fileno()).st_size
        data = b"" if size > most else file.read((size or most) + 1)  # a pipe has no size
    if max(size, len(data)) > most:
        raise TooLargeError(f"{path} is larger than the {in_bytes(most)} that mmfast reads")
    return data


def check_writable(path: str) -> None:
    """Fail now, rather than after a long search."""
    with writing_to(path):
        guard.note_output(path)
        if not _is_stream(path):  # only a trial tells: on Windows, os.access always says yes
            with _new_file_beside(path) as probe:
                probe.close()
                os.remove(probe.name)


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path`, or is sent down it, only once it is whole."""
    with writing_to(path):
        guard.note_output(path)
        with _sent_to(path) if _is_stream(path) else _renamed_to(path) as file:
            yield file
    guard.note_written(path)


def write_whole(path: str, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def writing_to(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None


@contextmanager
def _renamed_to(path: str) -> Iterator[BinaryIO]:
    target = os.path.realpath(path)
    with _new_file_beside(path) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()  # Windows renames no file that is open
        with suppress(OSError):  # there is no earlier file, or the drive has no modes
            os.chmod(file.name, stat.S_IMODE(os.stat(target).st_mode))
        try:
            os.replace(file.name, target)
            return
        except OSError as error:  # on Windows, while another program has the target open
            fault, kept = cause(error), _set_aside(file.name, target)
    raise InputError(f"cannot replace {path}: {fault}; it is saved as {kept}")


@contextmanager
def _new_file_beside(path: str) -> Iterator[BinaryIO]:
    """A temporary file, which is removed if an error or a signal cuts the block short."""
    target = os.path.realpath(path)
    if os.path.isdir(target):
        raise InputError(f"cannot write {path}: it is a folder")
    name = os.path.join(os.path.dirname(target), f".mmfast-{os.urandom(6).hex()}.partial")
    with _removed_on_failure(name):
        try:
            with suppress(FileNotFoundError):
                os.lstat(target)  # which finds a name that the system cannot take
            file = open(name, "x+b")  # noqa: SIM115
        except OSError as error:
            fault = FOLDER_FAULTS.get(error.errno or 0, cause(error))
            raise InputError(f"cannot write {path}: {fault}") from None
        with file:
            yield file


@contextmanager
def _removed_on_failure(name: str) -> Iterator[None]:
    """SIGTERM and SIGHUP end Python without unwinding it, so they need a handler of their own.

    A signal that the program handles or ignores, as under nohup, is left as it is.
    """
    import signal

    numbers = [getattr(signal, each) for each in STOPPING_SIGNALS if hasattr(signal, each)]
    handled = []
    _unfinished.add(name)
    try:
        with suppress(ValueError):  # only the main thread may set a handler
            for number in numbers:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, _stop)
                    handled.append(number)
        yield
    except BaseException:
        with suppress(OSError):
            os.remove(name)
        raise
    finally:
        _unfinished.discard(name)
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _stop(number: int, frame: object) -> None:
    """Remove the unfinished files, and then let the signal end the process as it would have."""
    import signal

    for name in list(_unfinished):
        with suppress(OSError):
            os.remove(name)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # a container's first process survives a signal that it does not handle


def _set_aside(partial: str, target: str) -> str:
    """Give a finished file a name like its target's, if it can be renamed at all."""
    stem, extension = os.path.splitext(target)
    name = f"{stem}-{os.urandom(4).hex()}{extension}"
    try:
        os.rename(partial, name)
    except OSError:
        return partial
    return name


@contextmanager
def _sent_to(path: str) -> Iterator[Any]:
    from shutil import copyfileobj
    from tempfile import SpooledTemporaryFile

    descriptor = _descriptor(path)
    with SpooledTemporaryFile(1 << 26) as file:  # HDF5 seeks, which a pipe cannot
        yield file
        file.seek(0)
        if descriptor == 1:
            sys.stdout.flush()
            guard.reserve_stdout()
        with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
            copyfileobj(file, stream)


def _is_stream(path: str) -> bool:
    """A pipe, a device or an open descriptor is written to, never replaced."""
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_special or _descriptor(path) is not None


def _descriptor(path: str) -> int | None:
    """The number behind a name such as /dev/stdout. Opening its file anew would lose its place."""
    for _ in range(MOST_LINKS):
        folder, name = os.path.split(path)
        if os.path.realpath(folder) == os.path.realpath("/dev/fd") and os.path.exists(path):
            return int(name) if name.isdecimal() else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
