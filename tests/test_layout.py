import ast
from graphlib import TopologicalSorter
from pathlib import Path

import fewlabel

ROOT = Path(fewlabel.__file__).parent


def imports_by_module():
    """Every import, those inside functions too. The lazy top level is left out."""
    found = {}
    for path in set(ROOT.rglob("*.py")) - {ROOT / "__init__.py"}:
        names = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("fewlabel."):
                names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        module = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
        found[module] = names
    return {module: names & set(found) for module, names in found.items()}


def test_no_modules_import_each_other():
    assert list(TopologicalSorter(imports_by_module()).static_order())


def test_no_folders_import_each_other_and_none_imports_the_commands_or_the_study():
    folders = {}
    for module, names in imports_by_module().items():
        folder = module.split(".")[1]
        folders.setdefault(folder, set()).update({n.split(".")[1] for n in names} - {folder})
    assert list(TopologicalSorter(folders).static_order())
    assert not {"cli", "study"} & set().union(*folders.values())
