import sys
from itertools import combinations, permutations, product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from fewlabel import compare
from fewlabel.errors import InputError
from fewlabel.stats import friedman, posthoc
from fewlabel.stats.latex import escape_latex


def scores(n_datasets, n_methods, step=0.15, seed=0):
    noise = np.random.default_rng(seed).random((n_datasets, n_methods))
    columns = [f"m{number}" for number in range(n_methods)]
    return pd.DataFrame((noise - step * np.arange(n_methods)).round(1), columns=columns)


@pytest.mark.parametrize("shape", [(3, 3), (5, 7), (12, 4), (40, 9)])
def test_statistic_and_ranks_are_scipys(shape):
    table = scores(*shape)
    result = compare(table)
    assert result.statistic == pytest.approx(stats.friedmanchisquare(*table.T.to_numpy()).statistic)
    assert result.mean_ranks.to_numpy() == pytest.approx(stats.rankdata(-table, axis=1).mean(0))


def test_many_data_sets_use_chi_squared():
    table = scores(30, 8, step=0.02)
    expected = stats.friedmanchisquare(*table.T.to_numpy()).pvalue
    assert compare(table).pvalue == pytest.approx(expected)


@pytest.mark.parametrize("shape", [(5, 3), (3, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_exact_pvalue_counts_every_permutation(shape, seed):
    table = scores(*shape, seed=seed)
    ranks = stats.rankdata(table, axis=1)
    every = np.array(list(product(*map(permutations, ranks))))
    expected = np.mean((every.sum(axis=1) ** 2).sum(axis=1) >= (ranks.sum(axis=0) ** 2).sum())
    result = compare(table)
    assert (result.pvalue, result.pvalue_method) == (pytest.approx(expected), "exact")


def test_permutation_pvalue_is_near_the_exact_one_in_any_order(monkeypatch):
    table = scores(6, 4, step=0.1)
    exact = compare(table).pvalue
    monkeypatch.setattr(friedman, "_EXACT_BUDGET", 0)
    sampled = compare(table)
    assert sampled.pvalue_method == "permutation"
    assert sampled.pvalue == pytest.approx(exact, abs=0.005)
    assert compare(table.iloc[::-1, ::-1]).pvalue == sampled.pvalue


def test_two_methods_get_the_sign_test():
    result = compare({"a": [2] * 9 + [0, 1], "b": [1] * 11})
    assert result.pvalue == pytest.approx(2 * 11 / 2**10)  # 9 wins, 1 loss; the tie is dropped
    assert result.differ("a", "b")
    assert "sign test" in result.sentence


@pytest.mark.parametrize("shape", [(4, 2), (4, 3), (40, 8)])
def test_all_tie(shape):
    result = compare(np.full(shape, 0.5))
    assert (result.statistic, result.pvalue) == (0, 1)
    assert (result.pairs[["nemenyi_p", "wilcoxon_holm_p"]] == 1).all(axis=None)
    assert len(result.groups) == 1


@pytest.mark.parametrize("scale", [1e-20, 1, 1e9])
def test_round_off_is_a_tie_and_a_small_difference_is_not(scale):
    first = scale * np.append(np.linspace(0.51, 0.93, 11), 0)
    nudged = {"a": first, "b": np.nextafter(first, np.inf), "c": first.astype(np.float32)}
    result = compare(nudged)
    assert result.pvalue == 1 and (result.pairs["wilcoxon_p"] == 1).all()
    assert "not shown to differ" in result.sentence
    assert compare({"a": first, "b": first * (1 + 1e-9)}).differ("a", "b")


def test_summaries_and_sizes_are_left_out_and_named():
    table = scores(6, 3).add_prefix("set ", axis=0)
    padded = table.assign(n_samples=range(100, 106), mean=table.mean(axis=1))
    result = compare(pd.concat([padded, padded.agg(["mean", "std"])]))
    assert result.scores.equals(table)
    assert result.sentence.endswith("Left out, as no scores: mean, std, n_samples and mean.")


def test_lower_is_better():
    table = scores(8, 4)
    errors, accuracies = compare(-table, lower_is_better=True), compare(table)
    assert errors.mean_ranks.equals(accuracies.mean_ranks)
    assert errors.sentence == accuracies.sentence


@pytest.mark.parametrize(("shape", "too_few"), [((5, 2), 1), ((6, 2), 0), ((2, 3), 1), ((3, 3), 0)])
def test_says_when_there_are_too_few_data_sets(shape, too_few):
    result = compare(scores(*shape, step=5))
    assert result.too_few_datasets == too_few != result.significant
    assert ("too few data sets to detect" in result.sentence) == too_few


def test_critical_difference_is_demsars():
    # Demšar (2006), section 3.2.2: q = 2.569 for 4 methods, and 1.25 on 14 data sets.
    result = compare(scores(14, 4))
    assert result.critical_difference == pytest.approx(1.25, abs=0.005)
    at_the_gap = posthoc.nemenyi_pvalues(np.array([result.critical_difference]), 14, 4)
    assert at_the_gap == pytest.approx(0.05)


@pytest.mark.parametrize(("n_datasets", "digits"), [(5, 6), (8, 1), (30, 6), (80, 6)])
def test_wilcoxon_is_scipys(n_datasets, digits):
    first, second = np.random.default_rng(1).random((2, n_datasets)).round(digits)
    expected = stats.wilcoxon((first - second).round(digits)).pvalue
    assert posthoc.wilcoxon_pvalue(first, second) == pytest.approx(expected)


def test_holm():
    adjusted = posthoc.holm(np.array([0.04, 0.01, 0.03, 0.005, 0.9]))
    assert adjusted == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])


@pytest.mark.slow
@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    arrays(int, st.tuples(st.integers(1, 25), st.integers(2, 6)), elements=st.integers(0, 9)),
    st.integers(0, 3),
)
def test_diagram_table_and_sentence_agree(noise, step):
    table = pd.DataFrame(noise + step * np.arange(noise.shape[1])).add_prefix("m")
    result = compare(table)
    lines = result.plot().axes[0].lines
    bars = [line.get_xdata() for line in lines if line.get_gid() == "group"]
    groups = {row.method: set(row.groups.split(", ")) for row in result.table.itertuples()}
    differ = {frozenset(row[1:3]): row.differ for row in result.pairs.itertuples()}
    for pair in combinations(table, 2):
        ranks = result.mean_ranks[list(pair)]
        joined = any(ranks.between(*bar).all() for bar in bars)
        assert joined == bool(groups[pair[0]] & groups[pair[1]]) != differ[frozenset(pair)]
    beaten = result.sentence.partition("significantly better than")[2]
    best = result.ranking.index[0]
    assert all((method in beaten) == result.differ(best, method) for method in table)
    assert escape_latex(result.sentence) in result.to_latex()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
def test_a_column_of_names_names_the_data_sets(frame):
    result = compare(frame({"corpus": ["x", "y"], "a": [1, 2], "b": [0.5, 0.5]}))
    assert result.scores.to_dict() == {"a": {"x": 1, "y": 2}, "b": {"x": 0.5, "y": 0.5}}


@pytest.mark.parametrize(
    ("cell", "message"),
    [(None, "missing"), (np.nan, "missing"), (" ", "missing"), ("n/a", "'n/a'"), (np.inf, "'inf'")],
)
def test_a_bad_score_is_named(cell, message):
    table = pd.DataFrame({"a": [1, 2], "b": [3, cell]}, index=["x", "y"])
    with pytest.raises(InputError, match=f"method 'b' on data set 'y' is {message}"):
        compare(table)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"a": [1, 2]}, "found 1"),
        ({"a": [], "b": []}, "no scores"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "two columns are named 'a'"),
    ],
)
def test_a_bad_table(table, message):
    with pytest.raises(InputError, match=message):
        compare(table)


def test_names_stay_text(tmp_path):
    result = compare(scores(12, 3, step=1).set_axis([r"$\nope$", "[50%_a]", "b&c\n--"], axis=1))
    latex = result.to_latex()
    for escaped in (r"\$\textbackslash{}nope\$ &", r"{[}50\%\_a{]} &", r"b\&c -{}- &"):
        assert escaped in latex
    result.save_diagram(tmp_path / "diagram.svg")  # as a formula, \nope would not draw
    assert r"$\nope$ (1.00)" in (tmp_path / "diagram.svg").read_text()


@pytest.mark.parametrize("extension", ["pdf", "png", "svg"])
def test_the_diagram_has_the_same_bytes_at_any_time(tmp_path, monkeypatch, extension):
    paths = [tmp_path / f"{second}.{extension}" for second in (1, 10**9)]
    for path in paths:
        monkeypatch.setenv("SOURCE_DATE_EPOCH", path.stem)
        compare(scores(12, 3)).save_diagram(path)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_without_matplotlib_only_drawing_is_refused(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = compare({"a": [3, 4, 5, 6], "b": [2, 3, 4, 5], "c": [1, 2, 3, 4]})
    assert result.table["method"].tolist() == ["a", "b", "c"]
    for draw in result.plot, lambda: result.save_diagram(tmp_path / "ranks.pdf"):
        with pytest.raises(InputError, match=r"install the extra fewlabel\[charts\]"):
            draw()
