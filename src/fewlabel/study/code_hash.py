"""A hash of the source that a module runs, so that Snakemake notices edits to imported code."""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import fewlabel

# Only import statements are parsed: whole files would slow every start of Snakemake.
_IMPORT = re.compile(
    r"^[ \t]*((?:from (?:fewlabel|\.)[\w.]* import|import(?= fewlabel)) (?:\([^)]*\)|.*))", re.M
)
_TYPING_ONLY = re.compile(r"^if TYPE_CHECKING:\n(?:[ \t].*\n|\n)*", re.MULTILINE)


def code_hash(module: str, root: Path) -> str:
    """Changes whenever `module` does, or any of the package's modules that it leads to."""
    digest = hashlib.sha256()
    for name in sorted(imported_modules(module, root)):
        digest.update(f"{name}\0{_source(name, root)}\0".encode())
    return digest.hexdigest()[:16]


def imported_modules(module: str, root: Path) -> set[str]:
    found, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += _direct_imports(name, root)
    return found


@cache
def _file(module: str, root: Path) -> Path | None:
    base = root.joinpath(*module.split("."))
    return next((f for f in (base / "__init__.py", base.with_suffix(".py")) if f.is_file()), None)


@cache
def _source(module: str, root: Path) -> str:
    file = _file(module, root)
    return file.read_text(encoding="utf-8") if file else ""


@cache
def _direct_imports(module: str, root: Path) -> list[str]:
    return [name for name in _candidates(module, root) if name and _file(name, root)]


def _candidates(module: str, root: Path) -> Iterator[str]:
    yield module.rpartition(".")[0]
    file = _file(module, root)
    folders = file.relative_to(root).parts[:-1] if file else ()
    for statement in _IMPORT.findall(_TYPING_ONLY.sub("", _source(module, root))):
        node = ast.parse(statement).body[0]
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = folders[: len(folders) - node.level + 1] if node.level else ()
            parent = ".".join(filter(None, (*above, node.module)))
            yield parent
            for alias in node.names:
                lazy = fewlabel._HOMES if parent == "fewlabel" else {}
                yield f"{parent}.{lazy.get(alias.name, alias.name)}"
