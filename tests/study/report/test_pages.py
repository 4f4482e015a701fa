"""Wording that depends on an outcome follows the table, whichever way that goes."""

from pathlib import Path

import polars as pl
import pytest
import yaml

from fewlabel.study.report.pages import render

PAPER = yaml.safe_load((Path(__file__).parents[3] / "config/paper.yaml").read_bytes())["paper"]


def page(name, **tables):
    found = {table: pl.DataFrame(rows) for table, rows in tables.items()}
    facts = {"paper": PAPER, "figures": [], "criteria": {"gain": 0.02}, "claimed": "2%"}
    return " ".join(render(name, found, **facts).split())


@pytest.mark.parametrize(
    ("difference", "low", "high", "words"),
    [
        (0.02, 0.01, 0.03, "g is 2.0 points ahead of TFIDF"),
        (-0.02, -0.03, -0.01, "g is 2.0 points behind TFIDF"),
        (0.02, 0.0, 0.04, "g is not shown to differ from TFIDF (+2.0 points)"),
        (0.02, None, None, "g is not shown to differ from TFIDF"),
    ],
)
def test_a_lead_is_stated_only_where_its_interval_allows(difference, low, high, words):
    cell = {"experiment": "table1", "method": "g", "low": low, "high": high}
    leads = [cell | {"against": "softmax", "difference": 0.5}]
    leads += [cell | {"against": "TFIDF", "difference": difference}]
    assert words in page("do_ng", paper_leads=leads)


@pytest.mark.parametrize(("met", "is_close"), [(7, False), (8, True), (9, True), (10, False)])
def test_a_verdict_near_its_bar_is_flagged(met, is_close):
    verdicts = [{"claim": "A2", "met": met, "cases": 12}]
    assert ("one pair decides A2" in page("do_ng", paper_verdicts=verdicts)) == is_close


@pytest.mark.parametrize(
    ("leads", "words"),
    [
        ([0, 0, 0, 0], "not shown to make transfer fail"),
        ([-0.5, 0, -0.5, 0], "fail. Matching the lengths closes the gap"),
        ([-0.5, 0, 0, 0], "not the whole cause"),
        ([-0.5, -0.1, -0.5, 0], "not the whole cause"),
    ],
)
def test_length_is_blamed_as_far_as_the_table_shows(leads, words):
    cells = [(a, b, words) for a, b in ("ab", "ba") for words in (20, 320)]
    lengths = [
        {"trained_on": source, "corpus": target, "trained_words": trained, "words": tested}
        | {"lead": float(lead), "lead_low": lead - 0.01, "lead_high": lead + 0.01}
        | {"worst_seed": float(lead), "best_seed": float(lead)}
        for (source, target, trained), lead in zip(cells, leads, strict=True)
        for tested in (20, 320)
    ]
    assert words in page("do_ng", paper_lengths=lengths)


@pytest.mark.parametrize("changed", [True, False])
def test_open_choices_and_grid_edges_are_named(changed):
    tried = [
        {"claim": "A1", "choice": "floors", "verdict": "fails", "changed": changed, "seeds": 1}
    ]
    searches = [{"method": "g", "edge": edge} for edge in ("C" * changed, "")]
    text = page("do_ng", paper_sensitivity=tried, paper_choices=searches)
    assert ("`floors`: A1 fails." in text) == ("In 1 of 2 grid searches" in text) == changed
    assert ("None changes a verdict" in text) == ("In none of the 2" in text) != changed


@pytest.mark.parametrize(
    ("best", "chosen", "depends"), [(0.01, 0.03, True), (0.01, 0.01, False), (0.03, 0.03, False)]
)
def test_b1_is_said_to_depend_on_the_rival_only_if_it_does(best, chosen, depends):
    cell = {"pairs": "paper", "training": "ample", "method": "Ens1", "base": 0.9, "gain": 0.0}
    highs = {"best single": best, "chosen on validation": chosen}
    text = page("mecac", mecac_gains=[cell | {"against": a, "high": h} for a, h in highs.items()])
    assert ("verdict depends on how" in text) == depends
    assert ("only because an interval is wide" in text) == (best > 0.02)
    assert "no method could gain" not in text
