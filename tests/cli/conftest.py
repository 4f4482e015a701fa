import csv
import io
import shutil
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from fewlabel.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    def column(self, name):
        return [row[name] for row in self.rows]

    def assert_refused(self, *phrases):
        assert (self.status, self.out) == (1, "")
        assert len(self.err.splitlines()) == 1
        for phrase in phrases:
            assert phrase in self.err


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with copies of the examples."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.md"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def fewlabel(monkeypatch, capfd):
    """Run a command through the real entry point, without the cost of a new process."""
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGHUP)}

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["fewlabel", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code or 0, *capfd.readouterr())

    yield run
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


@pytest.fixture
def tickets():
    """The example's header and rows: id, received, text, label."""
    with (EXAMPLES / "tickets.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def save():
    def save_rows(name, rows, encoding="utf-8", **dialect):
        with Path(name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
        return name

    return save_rows


@pytest.fixture
def command():
    """The installed program, for tests that need a process."""
    return str(Path(sys.executable).with_name("fewlabel"))
