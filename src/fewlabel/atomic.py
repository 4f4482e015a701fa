"""Write a file whole or not at all, and no more readable than what it was made from."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory

_sources: ContextVar[Iterable[os.stat_result]] = ContextVar("sources", default=())


@contextmanager
def atomic_path(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write, which replaces `target` only if the block ends without an error."""
    target = Path(os.path.realpath(target))
    with TemporaryDirectory(dir=target.parent, prefix=".fewlabel-") as folder:
        draft = Path(folder, target.name)
        yield draft
        mode = (target if target.exists() else draft).stat().st_mode  # a private file stays so
        draft.chmod(stat.S_IMODE(mode) & ~_withheld(draft.stat().st_gid))
        draft.replace(target)


@contextmanager
def made_from(sources: Iterable[os.stat_result]) -> Iterator[None]:
    """In this block, `atomic_path` shuts out whoever cannot read all of the sources."""
    token = _sources.set(list(sources))
    try:
        yield
    finally:
        _sources.reset(token)


def _withheld(group: int) -> int:
    bits = 0
    for source in _sources.get():
        if not source.st_mode & stat.S_IROTH:
            same_group = source.st_mode & stat.S_IRGRP and source.st_gid == group
            bits |= stat.S_IRWXO if same_group else stat.S_IRWXO | stat.S_IRWXG
    return bits
