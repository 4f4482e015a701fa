from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook
from openpyxl.worksheet.table import Table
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


def indexed(wide):
    return wide.set_index("data set")


def with_mean(wide, name):
    table = indexed(wide)
    table.loc[name] = table.mean()
    return table


def written(wide, form):
    return wide.set_index("data set").map(form).to_csv()


@pytest.mark.slow
def test_agrees_with_scipy_and_python(fewlabel, wide):
    result = fewlabel("compare", "scores.csv", "--diagram", "d.pdf", "--latex", "t.tex")
    statistic = friedmanchisquare(*wide.iloc[:, 1:].to_numpy().T).statistic
    assert f"Friedman statistic {statistic:.2f}" in result.out
    assert compare(wide).sentence in result.out
    assert Path("t.tex").read_text() == compare(wide).to_latex()
    assert Path("d.pdf").read_bytes().startswith(b"%PDF")
    assert fewlabel("compare", "scores.csv", "--latex", "-").out == compare(wide).to_latex()
    assert "method D is first" in fewlabel("compare", "scores.csv", "--lower-is-better").out


ON_Y = "y,A,1,.1\ny,B,1,.2\n"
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
    "a foot": lambda w: w.to_csv(index=False) + "Avg. rank,1,2,3,4\nW/T/L,1/2/3,-,,\nMax,1,1,1,1\n",
    "described": lambda w: pd.concat([indexed(w), indexed(w).describe()]).to_csv(),
    "a subtotal": lambda w: w.to_csv(index=False).replace("set 7", "Mean (small),1,1,1,1\nset 7"),
    "a mean of any name": lambda w: with_mean(w, "Tổng hợp").round(3).to_csv(),
    "long, with means": lambda w: long(with_mean(w, "Average").reset_index()).to_csv(index=False),
    "long, with a fold of means": lambda w: pd.concat(
        [with_runs(w), long(w).assign(seed="std", score=0.1)]
    ).to_csv(index=False),
    "long, with seeds of their own": lambda w: (
        with_runs(w).assign(seed=range(3 * 48)).to_csv(index=False)
    ),
    "sizes": lambda w: w.assign(N=range(900, 912), n_classes=[2, 3] * 6).to_csv(index=False),
    "times": lambda w: w.assign(**{"time (s)": 12.5}).to_csv(index=False),
    "columns of spreads": lambda w: w.assign(**{f"{m}_std": 0.01 for m in w.columns[1:]}).to_csv(),
    "the best first": lambda w: pd.concat(
        [indexed(w).max(axis=1).rename("Best"), indexed(w)], axis=1
    ).to_csv(),
    "methods in rows, with sizes and ranks": lambda w: (
        indexed(w).T.rename_axis("Model").assign(Params=110, AvgRank=2.5, Std=0.1).to_csv()
    ),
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
        ("set,Größe,A,B\nx,900,.5,.6\ny,70,.7,.8\n", ["'Größe'", "--score"]),
        ("set,d,A,B\nx,4,95.5,96.1\ny,13,87.2,88.0\n", ["'d'", "--score"]),
        ("task,model,fold,f1\nx,A,1,.9\nx,A,2,.5\nx,B,1,.8\n" + ON_Y, ["'B' lacks fold 2 on 'x'"]),
        (
            "task,model,fold,f1\nx,A,1,.9\nx,A,2,.5\nx,B,1,.8\nx,B,3,.7\n" + ON_Y,
            ["'A' lacks fold 3"],
        ),
        ("task,seed,A,B\nx,1,.9,.8\nx,2,.5,\n", ["'B' lacks seed 2 on 'x'"]),
        ("task,model,f1\nx,A,.9\nx,A,.5\nx,B,.8\ny,A,.1\ny,B,.2\n", ["'B' has 1 and 'A' 2"]),
        (
            "task,model,split,f1\n"
            + "".join(f"{t},{m},{s},.5\n" for t in "xyz" for m in "AB" for s in ("train", "test")),
            ["'split'"],
        ),
        ("set,A,A\nx,1,2\ny,2,3\n", ["name of its own"]),
    ],
)
def test_what_is_missing_or_ambiguous_is_named(fewlabel, content, phrases):
    Path("bad.csv").write_text(content)
    fewlabel("compare", "bad.csv").assert_refused("bad.csv", *phrases)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("set,mean,length,knn\nsum,.5,.6,.7\nSD-19,.6,.7,.9\nTotal-Text,.4,.3,.8\n", []),
        ("set,net,SE-net,FedAvg\nx,.5,.6,.7\ny,.6,.7,.9\nz,.4,.3,.8\n", []),
        ("set,a,b,slow\nx,.5,.6,70.5\ny,.6,.7,90.1\nz,.4,.3,80.2\n", ["--lower-is-better"]),
        (
            "set,a,b,size\nx,.5,.6,70\ny,.6,.7,90\nz,.4,.3,80\n",
            ["--score", "a", "--score", "b", "--score", "size"],
        ),
    ],
)
def test_real_methods_and_data_sets_stay(fewlabel, content, options):
    Path("real.csv").write_text(content)
    out = fewlabel("compare", "real.csv", *options).out
    assert "3 methods" in out and "3 data sets" in out


def test_what_is_left_out_is_named(fewlabel, wide):
    table = with_mean(wide, "Mean").assign(n_samples=500)
    Path("more.csv").write_text(table.to_csv() + "Max,1,1,1,1,1\n")
    err = fewlabel("compare", "more.csv").err
    assert "'Mean', 'Max'" in err and "'n_samples'" in err


def test_a_row_that_a_workbook_marks_as_totals_is_left_out(fewlabel, wide):
    book = Workbook()
    for row in [list(wide), *wide.to_numpy().tolist(), ["Ergebnis", 9, 8, 7, 6]]:
        book.active.append(row)
    book.active.add_table(Table(displayName="Scores", ref="A1:E14", totalsRowCount=1))
    book.save("book.xlsx")
    result = fewlabel("compare", "book.xlsx")
    assert result.out == fewlabel("compare", "scores.csv").out and "14" in result.err
