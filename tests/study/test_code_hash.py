from fewlabel.study.code_hash import code_hash, imported_modules

SOURCES = {
    "__init__": "if TYPE_CHECKING:\n    from fewlabel.unused import x\n\n__all__ = []",
    "job/__init__": "",
    "job/main": (
        "import numpy\nimport fewlabel.plain\nfrom fewlabel import compare\n"
        "from fewlabel.job import (\n    listed,  # a module\n    CONSTANT,\n)\n"
        "def run():\n    from . import late\n"
    ),
    "job/listed": "from ..deep import thing",
    "job/late": "from fewlabel.job.main import run",
    **dict.fromkeys(["plain", "deep", "unused", "stats/comparison"], ""),
}


def package(root, **edits):
    for name, source in (SOURCES | edits).items():
        path = root / "fewlabel" / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    return root


def test_every_form_of_import_is_followed(tmp_path):
    names = ["job", "job.main", "job.listed", "job.late", "plain", "deep", "stats.comparison"]
    expected = {"fewlabel", *(f"fewlabel.{name}" for name in names)}
    assert imported_modules("fewlabel.job.main", package(tmp_path)) == expected


def test_only_an_edit_to_imported_code_changes_the_hash(tmp_path):
    first, unused, deep = (
        code_hash("fewlabel.job.main", package(tmp_path / name, **{name: "x = 1"}))
        for name in ("unrelated", "unused", "deep")
    )
    assert first == unused != deep
