import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import beta

TOPICS = {
    "fruit": "apple pear plum cherry grape peach",
    "metal": "iron copper zinc nickel steel brass",
    "sport": "tennis rugby hockey soccer cricket golf",
}


@pytest.fixture
def easy():
    """Eight texts a class, of three words that no other class uses."""
    rng = np.random.default_rng(0)
    return [["text", "label"]] + [
        [" ".join(rng.choice(words.split(), 3, replace=False)) + f" {i}", label]
        for label, words in TOPICS.items()
        for i in range(8)
    ]


def estimate(output, method="fewlabel"):
    found = re.search(rf"{re.escape(method)} +(\d+)% +(\d+)% to (\d+)%", output)
    return tuple(map(int, found.groups()))


def test_finds_a_wrong_label_and_an_untestable_class(fewlabel, easy, save):
    easy[3][1] = "metal"
    output = fewlabel("evaluate", save("t.csv", [*easy, ["violin flute", "music"]])).out
    interval = beta.ppf(0.025, 23, 3), beta.ppf(0.975, 25, 1)  # the untested row may go either way
    assert estimate(output) == tuple(round(100 * share) for share in (23 / 24, *interval))
    assert estimate(output, "TF-IDF + SVM")[0] > 80
    assert "Too few examples to test: 'music'" in output
    assert estimate(output, "largest class")[0] == round(100 * 9 / 24)
    assert re.search(r"fruit +7 +88% \(7 of 8\) +100% \(7 of 7\)", output)
    assert re.search(r"100% +0\.\d{3} +96%", output)
    confused, wrong = output.split("Confused classes")[1].split("look wrong")
    assert re.findall(r"(\w+) +(\w+) +(\d+)", confused) == [("metal", "fruit", "1")]
    assert re.findall(r"(\d+) +(\w+) +(\w+) +[01]\.\d\d", wrong) == [("4", "metal", "fruit")]


def test_copies_of_a_text_do_not_flatter_the_estimate(fewlabel, tickets, save):
    meaningless = [[row[2], "abcd"[i % 4]] for i, row in enumerate(tickets[1:41])]
    output = fewlabel("evaluate", save("t.csv", [["text", "label"], *meaningless * 3])).out
    assert "on 40 labelled rows" in output
    assert estimate(output)[0] < 50


@pytest.mark.slow
def test_near_copies_do_not_flatter_it_either(fewlabel, tickets, save):
    letters = [f"{a[2]} {b[2]}" for a, b in zip(tickets[1:21], tickets[21:41], strict=True)]
    rows = [
        [f"{letter} Ticket {serial}, from {name}", "ab"[i % 2]]
        for i, letter in enumerate(letters)
        for serial, name in enumerate(["Ana", "Ben", "Kofi"], start=5_000)
    ]
    output = fewlabel("evaluate", save("t.csv", [["text", "label"], *rows])).out
    assert "on 20 labelled rows" in output
    assert "leaves out 40 rows" in output
    assert estimate(output)[0] < 80


def test_one_example_a_class_cannot_be_tested(fewlabel, save):
    save("t.csv", [["text", "label"], ["apple", "fruit"], ["iron", "metal"]])
    fewlabel("evaluate", "t.csv").assert_refused("too few examples", "'fruit', 'metal'")


@pytest.fixture
def page(fewlabel, easy, save):
    rows = [[text, label.replace("sport", '"><img src=x>')] for text, label in easy]
    rows[3] = ["<script>document.write(6 * 7 + 'ran')</script> apple pear plum grape", "metal"]
    assert fewlabel("evaluate", save("t.csv", rows), "--report", "page.html").status == 0
    return Path("page.html")


@pytest.mark.slow
def test_the_page_is_self_contained(page):
    html = page.read_text(encoding="utf-8")
    assert not re.search(r"<(script|link|img|iframe)|url\(|@import|https?:", html)
    assert html.count("<polyline") == 3
    assert any(f'dir="auto">{word}<' in html for word in TOPICS["metal"].split())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_the_page_and_users_text_stays_text(page, folder):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    run = ["chromium", *flags.split(), f"--user-data-dir={folder}/browser", page.resolve().as_uri()]
    dom = subprocess.run(run, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    assert "Learning curve" in dom
    assert sum(map(int, re.findall(r'predicted as [^"]*"[^>]*>(\d+)</td>', dom))) == 24
    assert '<td class="name">"&gt;&lt;img src=x&gt;</td>' in dom
    assert "42ran" not in dom


@pytest.mark.slow
def test_how_accents_are_stored_changes_nothing(fewlabel, tickets, save):
    accented = [[row[2].replace("e", "é"), row[3]] for row in tickets[1:]]
    mixed = [
        [unicodedata.normalize("NFD", t) if i % 2 else t, c] for i, (t, c) in enumerate(accented)
    ]
    outputs = [
        fewlabel("evaluate", save("t.csv", [["text", "label"], *rows])).out
        for rows in (accented, mixed)
    ]
    for method in ("fewlabel", "TF-IDF + SVM"):
        assert estimate(outputs[0], method) == estimate(outputs[1], method)
