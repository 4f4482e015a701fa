import numpy as np
import polars as pl
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from fewlabel.errors import InputError
from fewlabel.study.mecac import claims, names
from fewlabel.study.mecac.pairs import choose_pairs, documents_of
from fewlabel.study.mecac.ranking import friedman_table
from fewlabel.study.mecac.report import section
from fewlabel.study.mecac.scoring import measures, score_methods
from fewlabel.study.mecac.tabulate import agreement_table, gain_table, tabulate
from fewlabel.study.mecac.voting import collect_votes, split

SHARES = {"validation": 0.2, "test": 0.3}
SETTINGS = {"seed": 0, "splits": 2, "shares": SHARES, "few_documents": 4}


@pytest.fixture(scope="module")
def articles():
    rng = np.random.default_rng(0)
    topics = [
        [topic] for topic, size in zip("abcd", (26, 24, 22, 20), strict=True) for _ in range(size)
    ]
    topics += [["a", "b"], ["a", "c"]]
    texts = [
        " ".join(f"{rng.choice([*own, 'x', 'y'])}{rng.integers(9)}" for _ in range(6))
        for own in topics
    ]
    return pl.DataFrame({"text": texts, "topics": topics})


@pytest.fixture(scope="module")
def results(articles, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    articles.write_parquet(folder / "articles")
    pairs = folder / "tables/mecac_pairs"
    choose_pairs(folder / "articles", folder / "documents", pairs, 0, [["a", "b"]], 2, 25)
    for pair_set in ("paper", "disjoint"):
        collect_votes(folder / "documents", folder / pair_set, pair_set, **SETTINGS)
    tables = ("scores", "gains", "friedman", "clusters", "agreement", "patterns")
    stems = {name: folder / f"tables/mecac_{name}" for name in tables}
    tabulate([folder / "paper", folder / "disjoint"], folder / "scores", **stems)
    return folder


def test_pairs(results):
    assert pl.read_csv(results / "tables/mecac_pairs.csv").rows() == [
        ("paper", "a/b", 27, 24),  # with the article on a and c, without that on a and b
        ("disjoint", "a/b", 25, 24),
        ("disjoint", "c/d", 22, 20),
    ]


def test_an_unknown_topic_is_named(articles):
    with pytest.raises(InputError, match="0 articles on wheet"):
        documents_of(articles, "paper", "a", "wheet")


def test_the_parts_of_a_split_share_no_document():
    truth = np.arange(100) < 30
    rows = split(truth, np.random.default_rng(0), SHARES, 20)
    assert sorted([*rows["ample"], *rows["validation"], *rows["test"]]) == list(range(100))
    assert set(rows["few"]) < set(rows["ample"])
    assert np.bincount(truth[rows["few"]]).tolist() == [10, 10]
    assert np.bincount(truth[rows["test"]]).tolist() == [21, 9]


def test_votes_are_the_same_on_two_cores(results, tmp_path):
    collect_votes(results / "documents", tmp_path / "votes", "paper", threads=2, **SETTINGS)
    assert (tmp_path / "votes").read_bytes() == (results / "paper").read_bytes()


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_measures_are_scikit_learns(share):
    truth, labels = np.random.default_rng(0).random((2, 50)) < [[0.4], [share]]
    expected = [f1_score(truth, labels, average="macro"), cohen_kappa_score(truth, labels)]
    assert list(measures(truth, labels).values()) == pytest.approx(expected)


def test_each_best_single_classifier_is_chosen_on_its_own_data():
    truth = np.array([True, False] * 4)
    in_test = np.arange(8) < 4
    votes = pl.DataFrame(
        {single: np.ones(8, bool) for single in names.SINGLES}
        | {"kNN": truth == in_test, "naive Bayes": truth != in_test}
        | {"truth": truth, "in_test": in_test}
    )
    tasks = pl.DataFrame({"pairs": "paper", "training": "ample", "pair": "a/b", "task": [0, 1]})
    scores = score_methods(tasks.join(votes, how="cross"))
    f1 = dict(scores.filter(metric=names.MACRO_F1).select("method", "score").rows())
    assert (f1[names.BEST_ON_TEST], f1[names.BEST_ON_VALIDATION]) == (1, 0)


@pytest.mark.parametrize(
    ("gain", "percent", "verdict"),
    [(0.02, "+4.0", "holds"), (0, "0.0", "undecided"), (-0.02, "−4.0", "fails")],
)
def test_b1_follows_the_scores(gain, percent, verdict):
    levels = {names.BEST_ON_TEST: 0.5, names.BEST_ON_VALIDATION: 0.5, names.MAJORITY: 0.1}
    setting = {"pairs": "paper", "training": "ample", "metric": names.MACRO_F1, "pair": "a/b"}
    scores = pl.DataFrame(
        {**setting, "task": task, "method": method, "score": score}
        for task in range(3)
        for method, score in (levels | dict.fromkeys(names.VARIANTS, 0.5 + gain)).items()
    )
    claim = claims.better_than_the_best(gain_table(scores))
    assert claim.verdict == verdict
    assert f"points or {percent}%" in claim.evidence


@pytest.mark.parametrize(
    ("n_pairs", "gain", "verdict"),
    [(5, 0.02, "undecided"), (8, 0.02, "holds"), (8, 0, "undecided"), (8, -0.02, "fails")],
)
def test_b2_needs_more_than_the_friedman_test(n_pairs, gain, verdict):
    levels = dict.fromkeys(names.RANKED, 0.5) | {"kNN": 0.9, "Ens1": 0.9 + gain, "Ens2": 0.9 + gain}
    setting = {"pairs": "paper", "training": "ample", "metric": names.MACRO_F1}
    table = friedman_table(
        pl.DataFrame(
            {**setting, "pair": f"pair {pair}", "method": method, "mean": mean}
            for pair in range(n_pairs)
            for method, mean in levels.items()
        )
    )
    assert (table["friedman_p"] < 0.05).all()
    assert table.select("against", "verdict").rows() == [("kNN", verdict)] * 2


@pytest.mark.parametrize(
    ("seconds", "verdict"), [(0.5, "holds"), (2.0, "fails"), (None, "undecided")]
)
def test_b3_needs_a_speed_up_too(seconds, verdict):
    setting = {"pairs": "paper", "training": "ample", "pair": "a/b", "method": "Ens1"}
    clusters = pl.DataFrame(
        {**setting, "task": task, "agreement": agreement, "purity": agreement - 0.1}
        for task, agreements in enumerate([(0.9, 0.7), (0.7, 0.9)])
        for agreement in agreements
    )
    timings = seconds and pl.DataFrame(
        {
            "pair": "a/b",
            "task": [0, 1] * 2,
            "cores": [1, 1, 2, 2],
            "seconds": [1.0, 1.0, seconds, seconds],
        }
    )
    claim = claims.parallel_and_informative(agreement_table(clusters), timings)
    assert claim.verdict == verdict
    assert "+20.0 [+20.0, +20.0]" in claim.evidence


def test_the_section_quotes_its_tables(results):
    found = section(results)
    scores = pl.read_csv(results / "tables/mecac_scores.csv")
    f1 = scores.filter(pairs="paper", training="ample", method="Ens1", metric=names.MACRO_F1)
    assert [claim.name for claim in found.claims] == ["B1", "B2", "B3"]
    assert found.metrics["macro_f1_ample"] == f1["mean"].item()
    assert f"| Ens1 | {f1['mean'].item():.3f} |" in found.markdown
