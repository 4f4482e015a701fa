import os
import stat
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.mark.parametrize(("given", "made"), [(0o600, 0o600), (0o640, 0o640), (0o444, 0o644)])
@pytest.mark.parametrize(
    "line",
    [
        "label tickets.csv -o out.csv",
        "train tickets.csv -o my.model",
        "compare scores.csv --latex out.tex",
    ],
)
def test_an_output_is_as_private_as_its_input(fewlabel, line, given, made):
    _, source, _, target = line.split()
    Path(source).chmod(given)
    fewlabel(*line.split())
    assert mode(target) == made
    Path(target).chmod(0o644)
    fewlabel(*line.split())
    assert mode(target) == made


def test_a_private_file_in_a_folder_or_a_private_model_counts(fewlabel):
    for name in ("post", "bill"):
        Path("mail", name).mkdir(parents=True)
        Path("mail", name, "1.txt").write_text(name)
    Path("mail/bill/1.txt").chmod(0o600)
    fewlabel("train", "mail", "-o", "my.model")
    fewlabel("predict", "my.model", "tickets.csv", "-o", "out.xlsx")
    assert (mode("my.model"), mode("out.xlsx")) == (0o600, 0o600)


def test_escape_codes_reach_a_pipe_but_no_terminal(fewlabel, tickets, save, monkeypatch):
    save("in.csv", [[*row[:3], row[3].replace("login", "\x1b[2Jlogin")] for row in tickets])
    assert "\x1b[2Jlogin" in fewlabel("label", "in.csv").column("predicted_label")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = fewlabel("label", "in.csv", "--review", 9)
    assert "[2Jlogin" in shown.out
    assert "\x1b" not in shown.out + shown.err
