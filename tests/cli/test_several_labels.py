import json
import re
from itertools import combinations
from pathlib import Path

import polars as pl
import pytest

from fewlabel import FewShotClassifier

TOPICS = {
    "fruit": "apple pear plum cherry",
    "metal": "iron copper zinc nickel",
    "sport": "tennis rugby hockey golf",
}
PAIRS = {name: list(map(" ".join, combinations(w.split(), 2))) for name, w in TOPICS.items()}
EXAMPLES = [
    *((text, [name]) for name, texts in PAIRS.items() for text in texts[:4]),
    *((f"{PAIRS[a][4]} {PAIRS[b][5]}", [a, b]) for a, b in combinations(TOPICS, 2)),
    *((text, []) for text in ["hello there", "thank you", "good morning", "no comment"]),
]
BLANK = [
    ("fruit and metal: pear cherry zinc nickel", ["fruit", "metal"]),
    ("golf rugby", ["sport"]),
    ("hello", []),
]
LISTS = [labels for _, labels in EXAMPLES + BLANK]


@pytest.fixture(autouse=True)
def tables(folder, save):
    joined = [[text, "|".join(labels) or "none"] for text, labels in EXAMPLES]
    save("joined.csv", [["text", "label"], *joined, *([text, ""] for text, _ in BLANK)])
    ticks = [[text, *(int(name in labels) for name in TOPICS)] for text, labels in EXAMPLES]
    save("ticks.csv", [["text", *TOPICS], *ticks, *([text, "", "", ""] for text, _ in BLANK)])
    rows = [*EXAMPLES, *((text, None) for text, _ in BLANK)]
    frame = pl.DataFrame(rows, ["text", "label"], orient="row")
    frame.write_ndjson("lists.jsonl")
    frame.write_parquet("lists.parquet")


TICKS = ["ticks.csv", *(word for name in TOPICS for word in ("--label", name))]
JOINED = ["joined.csv", "--multi-label"]
FORMS = [JOINED, TICKS, ["lists.jsonl"]]


def test_joined_cells_give_the_answers_of_python(fewlabel):
    result = fewlabel("label", *JOINED)
    assert result.column("predicted_label") == ["|".join(each) or "(none)" for each in LISTS]
    texts = [text for text, _ in BLANK]
    model = FewShotClassifier().fit(*zip(*EXAMPLES, strict=True), unlabeled=texts)
    both = result.rows[-3]
    chances = list(map(float, both["probabilities"].split("; ")))
    assert chances == pytest.approx(model.predict_proba(texts)[0, :2], abs=1e-4)
    assert re.fullmatch(
        r"fruit: (fruit|pear|cherry).*; metal: (metal|zinc|nickel).*", both["evidence"]
    )
    assert "Read 4 rows as having none" in result.err


@pytest.mark.parametrize(
    ("name", "read"), [("jsonl", pl.read_ndjson), ("parquet", pl.read_parquet)]
)
def test_lists_give_lists(fewlabel, name, read):
    fewlabel("label", f"lists.{name}", "-o", f"out.{name}")
    output = read(f"out.{name}")
    assert output["predicted_label"].to_list() == LISTS
    assert output["probabilities"].list.len().to_list()[-4:] == [None, 2, 1, 0]


def test_lists_of_numbers_stay_numbers(fewlabel):
    numbered = [[list(TOPICS).index(name) for name in each] for each in LISTS]
    records = [{"text": t, "label": n} for (t, _), n in zip(EXAMPLES, numbered, strict=False)]
    Path("t.json").write_text(json.dumps([*records, *({"text": text} for text, _ in BLANK)]))
    fewlabel("label", "t.json", "-o", "out.json")
    assert pl.read_json("out.json")["predicted_label"].to_list() == numbered


def test_columns_give_columns(fewlabel):
    result = fewlabel("label", *TICKS)
    for name in TOPICS:
        assert result.column(f"predicted_{name}") == [str(int(name in each)) for each in LISTS]
    assert float(result.rows[-2]["probability_sport"]) > float(result.rows[-2]["probability_fruit"])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_running_again_on_an_output_changes_nothing(fewlabel, form, suffix):
    more = [*form[1:], "--min-confidence", 0.6, "--review", 2]
    fewlabel("label", form[0], *more, "-o", f"out.{suffix}")
    again = fewlabel("label", f"out.{suffix}", *more)
    assert again.rows == fewlabel("label", form[0], *more).rows
    assert "Replaced" not in again.err


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_model_remembers_its_kind(fewlabel, save, form):
    fewlabel("train", *form, "-o", "my.model")
    assert fewlabel("predict", "my.model", form[0]).out == fewlabel("label", *form).out
    save("new.csv", [["text"], *([text] for text, _ in BLANK)])
    first = fewlabel("predict", "my.model", "new.csv")
    assert first.column("predicted_label") == ["fruit; metal", "sport", "(none)"]
    assert ("predicted_sport" in first.rows[0]) == (form == TICKS)
    Path("out.csv").write_text(first.out)
    assert fewlabel("predict", "my.model", "out.csv").out == first.out


def test_a_threshold_withholds_the_whole_answer(fewlabel):
    row = fewlabel("label", *TICKS, "--target-precision", 1).rows[-3]
    assert (row["predicted_label"], row["predicted_fruit"]) == ("", "")
    assert row["best_guess"] == "fruit; metal"


def test_joined_cells_without_the_option_are_remarked(fewlabel):
    assert re.search(r"'fruit\|metal'.* add --multi-label", fewlabel("label", "joined.csv").err)
    assert "--multi-label" not in fewlabel("label", "tickets.csv").err


def test_a_model_of_one_label_refuses_several(fewlabel):
    fewlabel("train", "tickets.csv", "-o", "my.model")
    fewlabel("predict", "my.model", *JOINED).assert_refused("one label a text")
    fewlabel("predict", "my.model", "lists.jsonl").assert_refused("row 13 has 2 labels")


@pytest.mark.slow
def test_evaluate_gives_f1_beside_baselines(fewlabel):
    outputs = [fewlabel("evaluate", *form, "--report", "page.html").out for form in FORMS]
    assert outputs[0] == outputs[2]
    for output in outputs:
        assert int(re.search(r"fewlabel +(\d+)%", output)[1]) > 75
        # Giving all three labels to 19 rows that have 18 between them.
        assert re.search(rf"commonest labels +{round(200 * 18 / (18 + 57))}%", output)
        assert re.search(r"fruit +6 +\d+% \(\d of \d+\) +\d+% \(\d of 6\)", output)
    assert "TF-IDF + SVM macro F1" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("more", [[], ["--random"]])
def test_count_counts_each_label(fewlabel, more):
    for form in (JOINED, TICKS):
        rows = fewlabel("count", *form, *more, "-o", "-").rows
        assert [row["label"] for row in rows] == [*TOPICS, "(no class)"]
        for row, given in zip(rows, [6, 6, 6, 4], strict=True):
            assert given <= int(row["low"]) <= int(row["count"]) <= int(row["high"]) <= given + 3
