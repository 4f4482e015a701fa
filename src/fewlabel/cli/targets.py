"""Checks on the files that a command writes."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from fewlabel.atomic import made_from
from fewlabel.errors import InputError
from fewlabel.files.delimited_writer import plain_csv
from fewlabel.files.folder import walk
from fewlabel.files.formats import write_table
from fewlabel.files.table import Output

_CLOSED_PIPE = 141  # the status with which Unix filters end
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def check_target(target: Path, *inputs: Path) -> None:
    """Refuse, before any work is done, a target that is an input or cannot be written."""
    real = Path(os.path.realpath(target))
    if real.is_symlink():
        raise InputError(f"{target}: this link leads to itself; choose another name")
    if target.exists() and not target.is_file():
        raise InputError(f"{target}: this is a folder or a device; give a file's name")
    if not real.parent.is_dir():
        raise InputError(f"{target}: there is no folder {target.parent}; create it first")
    for source in inputs:
        if source.is_dir() and real.is_relative_to(source.resolve()):
            raise InputError(f"{target}: this is inside the input folder; write it elsewhere")
        if _is_same_file(target, sys.stdin if str(source) == "-" else source):
            raise InputError(f"{target}: this would overwrite the input; choose another name")


def _is_same_file(path: Path, other: Path | TextIO) -> bool:
    try:
        status = other.stat() if isinstance(other, Path) else os.fstat(other.fileno())
        return path.is_file() and os.path.samestat(path.stat(), status)
    except OSError:
        return False


@contextmanager
def writing(target: Path, *inputs: Path) -> Iterator[None]:
    """Guard a block that writes a file, which is to be as private as its inputs."""
    try:
        with made_from(status for source in inputs for status in _statuses(source)):
            yield
    except OSError as error:
        raise InputError(
            f"{target}: cannot write it ({error.strerror or error}), so it is unchanged; "
            "close it in other programs, free some space or choose another place"
        ) from None


def _statuses(source: Path) -> Iterator[os.stat_result]:
    """Of the files and folders behind an input. A pipe's mode says nothing about its contents."""
    with suppress(OSError):
        is_stdin = str(source) == "-"
        for status in [os.fstat(sys.stdin.fileno())] if is_stdin else map(Path.stat, walk(source)):
            if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
                yield status


@contextmanager
def printing(*inputs: Path) -> Iterator[None]:
    """Guard a block that writes to standard output."""
    for source in inputs:
        if _is_same_file(source, sys.stdout):
            raise InputError(f"{source}: standard output goes to the input; choose another file")
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again when it exits, and would report the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        raise InputError(f"standard output: {error.strerror}; the output is incomplete") from None


def write_output(output: Output, target: Path | None, *inputs: Path) -> None:
    """To a file, or without one as CSV to standard output."""
    if target is None:
        with printing(*inputs):
            for block in plain_csv(output):
                # A cell's escape codes would steer a terminal.
                shown = _CONTROLS.sub(" ", block) if sys.stdout.isatty() else block
                sys.stdout.buffer.write(shown.encode())
    else:
        with writing(target, *inputs):
            write_table(output, target)
