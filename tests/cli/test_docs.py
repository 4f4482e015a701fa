"""The shell examples in the docs run as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from fewlabel import limits

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["docs/command-line.md", "docs/files.md"])
def test_examples_run(fewlabel, page):
    shutil.copytree(ROOT / "examples", "examples")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for line in "".join(blocks).splitlines():
        words, _, source = line.partition(" < ")
        program, *arguments = shlex.split(words)
        result = fewlabel(*arguments, stdin=Path(source).read_bytes() if source else b"")
        assert (program, result.status) == ("fewlabel", 0), result.err
        for name in re.findall(r"(?:-o|--report|--diagram|--latex) (\S+)", line):
            assert Path(name).stat().st_size


def test_the_stated_limits_are_the_real_ones():
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    for limit in (value for name, value in vars(limits).items() if name.startswith("MAX_")):
        assert f"| {limit:,} " in page


@pytest.mark.parametrize("name", ["label", "train", "predict", "evaluate", "compare"])
def test_help_shows_examples(fewlabel, name):
    assert f"fewlabel {name} " in fewlabel(name, "--help").out.partition("Examples:")[2]
