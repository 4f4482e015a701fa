"""Real processes that run out of space, are interrupted, or lose their reader."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow


@pytest.fixture
def large(tickets, save):
    blank = [row for row in tickets[1:] if not row[3]]
    return save("large.csv", tickets + blank * 500)


def assert_only_earlier_output(name):
    assert Path(name).read_text() == "earlier output"
    assert not list(Path().glob(".fewlabel-*"))


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl", "out.parquet"])
def test_a_full_disk_leaves_the_earlier_output(command, name):
    def leave_little_room():  # writes then fail part-way, as they do on a full disk
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    Path(name).write_text("earlier output")
    run = [command, "label", "tickets.csv", "--g", "tfidf", "-o", name]
    result = subprocess.run(run, capture_output=True, text=True, preexec_fn=leave_little_room)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert f"{name}: cannot write it" in result.stderr
    assert_only_earlier_output(name)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_the_earlier_output(command, large, stop):
    Path("out.jsonl").write_text("earlier output")
    with subprocess.Popen(
        [command, "label", large, "--g", "tfidf", "-o", "out.jsonl"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        while not list(Path().glob(".fewlabel-*/out.jsonl")):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(stop)
        assert process.stderr.read() == b""
    assert process.returncode == 128 + stop
    assert_only_earlier_output("out.jsonl")


def test_a_closed_pipe_ends_quietly(command, large):
    run = [command, "label", large, "--g", "tfidf"]
    with subprocess.Popen(run, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"id,received")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 128 + signal.SIGPIPE


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_behind_standard_output_is_reported(command):
    with Path("/dev/full").open("wb") as full:
        run = [command, "label", "tickets.csv", "--g", "tfidf"]
        result = subprocess.run(run, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


@pytest.mark.parametrize("line", ["- -o tickets.csv < tickets.csv", "tickets.csv >> tickets.csv"])
def test_redirection_cannot_overwrite_the_input(command, line):
    before = Path("tickets.csv").read_bytes()
    result = subprocess.run(
        ["sh", "-c", f'"$0" label --g tfidf {line}', command], capture_output=True
    )
    assert result.returncode == 1
    assert b"the input" in result.stderr
    assert Path("tickets.csv").read_bytes() == before


def test_standard_output_is_utf8_in_any_locale(command):
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = [command, "label", "tickets.csv", "--g", "tfidf"]
    result = subprocess.run(run, capture_output=True, env=ascii_only, check=True)
    assert "€89".encode() in result.stdout
