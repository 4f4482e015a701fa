"""Write a file whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def atomic_path(target: str | PathLike[str]) -> Iterator[Path]:
    """Yield a path to write, which replaces `target` only if the block ends without an error."""
    target = Path(target).resolve()
    with TemporaryDirectory(dir=target.parent, prefix=".fewlabel-") as folder:
        draft = Path(folder, target.name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)  # a private file stays private
        draft.replace(target)
