from pathlib import Path

import pandas as pd
import pytest
from scipy.stats import friedmanchisquare

from fewlabel import compare


@pytest.fixture
def wide():
    return pd.read_csv("scores.csv")


def long(wide, names=("data set", "method", "score")):
    return wide.melt("data set").set_axis(list(names), axis=1)


def with_runs(wide):
    runs = [long(wide).assign(seed=s, score=lambda t, s=s: t.score + (s - 1) / 8) for s in range(3)]
    return pd.concat(runs)


def written(wide, form):
    return wide.set_index("data set").map(form).to_csv()


def test_agrees_with_scipy_and_python(fewlabel, wide):
    result = fewlabel("compare", "scores.csv", "--diagram", "d.pdf", "--latex", "t.tex")
    statistic = friedmanchisquare(*wide.iloc[:, 1:].to_numpy().T).statistic
    assert f"Friedman statistic {statistic:.2f}" in result.out
    assert compare(wide).sentence in result.out
    assert Path("t.tex").read_text() == compare(wide).to_latex()
    assert Path("d.pdf").read_bytes().startswith(b"%PDF")
    assert fewlabel("compare", "scores.csv", "--latex", "-").out == compare(wide).to_latex()
    assert "method D is first" in fewlabel("compare", "scores.csv", "--lower-is-better").out


LAYOUTS = {
    "long": lambda w: long(w).to_csv(index=False),
    "long, any names": lambda w: long(w, "xyz")[list("zyx")].to_csv(index=False),
    "long, with an index": lambda w: long(w).to_csv(),
    "long, numbered data sets": lambda w: long(
        w.assign(**{"data set": range(7, 19)}), "xyz"
    ).to_csv(index=False),
    "long, with runs": lambda w: with_runs(w).to_csv(index=False),
    "methods in rows": lambda w: w.set_index("data set").T.rename_axis("Model").to_csv(),
    "no names": lambda w: w.iloc[:, 1:].to_csv(index=False),
    "row numbers": lambda w: w.iloc[:, 1:].to_csv(),
    "numeric ids": lambda w: w.iloc[:, 1:].set_axis(range(31, 67, 3)).rename_axis("did").to_csv(),
    "empty corner": lambda w: w.set_index("data set").rename_axis(None).to_csv(),
    "names last": lambda w: w[[*w.columns[1:], "data set"]].to_csv(index=False),
    "notes": lambda w: w.assign(domain=["news", "mail"] * 6).to_csv(index=False),
    "title": lambda w: "Accuracy\n\n,ours,,theirs,\n" + w.to_csv(index=False),
    "means": lambda w: w.assign(Mean=0.5).to_csv(index=False) + "Average,1,1,1,1,1\n",
    "decimal commas": lambda w: w.to_csv(index=False, sep=";", decimal=","),
    "percent": lambda w: written(w, "{}%".format),
    "spreads": lambda w: written(w, "{} ± 0.01".format),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_result(fewlabel, wide, layout):
    Path("other.csv").write_text(LAYOUTS[layout](wide), encoding="utf-8")
    result = fewlabel("compare", "other.csv")
    assert result.out == fewlabel("compare", "scores.csv").out, result.err


def test_columns_can_be_named(fewlabel, wide):
    long(wide, "xyz").assign(seconds=1.5).to_csv("two.csv", index=False)
    fewlabel("compare", "two.csv").assert_refused("'z', 'seconds'", "--score")
    expected = fewlabel("compare", "scores.csv").out
    assert fewlabel("compare", "two.csv", "--score", "Z").out == expected
    assert "12 methods" in fewlabel("compare", "two.csv", "--score", "z", "--method", "x").out
    two = fewlabel("compare", "scores.csv", "--score", "method A", "--score", "method D")
    assert "sign test" in two.out


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        ("set,A,B\nx,1.5,\ny,2,3\n", ["'B'", "'x'", "missing"]),
        ("task,model,f1\nx,A,1\nx,B,2\ny,A,3\n", ["'B'", "'y'", "missing"]),
        ("set,A,B\nx,1.5,n/a\ny,2,3\n", ["row 2", "'B'", "'n/a'"]),
        ("set,A,B\nx,85%,0.8\ny,70%,60%\n", ["row 2", "same unit"]),
        ('set,A,B\nx,"1,234",5\ny,7,"2,500"\n', ["'1,234'", "comma"]),
        ("p,q,r\nx,A,.1\nx,B,.2\ny,A,.3\ny,B,.4\n", ["--method"]),
        (
            "task,model,kind,v\nx,A,f1,.1\nx,A,s,9\nx,B,f1,.2\nx,B,s,8\ny,A,f1,.1\ny,B,f1,.1\n",
            ["'kind'"],
        ),
        ("set,A,A\nx,1,2\ny,2,3\n", ["name of its own"]),
    ],
)
def test_what_is_missing_or_ambiguous_is_named(fewlabel, content, phrases):
    Path("bad.csv").write_text(content)
    fewlabel("compare", "bad.csv").assert_refused("bad.csv", *phrases)
