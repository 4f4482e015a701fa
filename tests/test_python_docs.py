"""The Python examples in the docs run, and print what they show."""

import doctest
import inspect
import re
import shutil
from pathlib import Path

import pytest

import fewlabel
from fewlabel.stats.comparison import Comparison
from fewlabel.transfer import classifier

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page):
        if block.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(example, clear_globs=False).failed
            names = example.globs
        else:
            exec(block, names)


def test_the_classifiers_docstring():
    assert doctest.testmod(classifier) == (0, 2)


@pytest.mark.parametrize("kind", [fewlabel.FewShotClassifier, fewlabel.MECAC, Comparison])
def test_an_editor_can_read_every_methods_signature(kind):
    methods = [each for each in vars(kind).values() if inspect.isfunction(each)]
    assert methods
    assert all("self" in inspect.signature(method).parameters for method in methods)
