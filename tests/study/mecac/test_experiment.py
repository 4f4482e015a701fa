import numpy as np
import polars as pl
import pytest
from scipy.stats import ttest_1samp
from sklearn.metrics import cohen_kappa_score, f1_score

from fewlabel.errors import InputError
from fewlabel.study.mecac import claims, effects, names
from fewlabel.study.mecac.measures import measures
from fewlabel.study.mecac.pairs import choose_pairs, documents_of
from fewlabel.study.mecac.scoring import score_votes
from fewlabel.study.mecac.tabulate import tabulate
from fewlabel.study.mecac.timing import time_training
from fewlabel.study.mecac.voting import collect_votes, hold_out, training_sets
from fewlabel.study.verdicts import FAILS, IN_PART, REPLICATES, UNTESTABLE

SETTINGS = {"splits": 2, "shares": {"validation": 0.2, "test": 0.3}, "few_documents": [4, 2]}
CRITERIA = {"gain": 0.0204, "alpha": 0.05, "seconds": 3}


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


@pytest.fixture
def folder(articles, tmp_path):
    articles.write_parquet(tmp_path / "articles")
    files = [tmp_path / name for name in ("articles", "documents", "pairs.csv")]
    choose_pairs(*files, 0, [["a", "b"]], [["a", "c"]], 2, 25)
    return tmp_path


def test_pairs(folder):
    assert pl.read_csv(folder / "pairs.csv").rows() == [
        ("paper", "a/b", 27, 24),  # with the article on a and c, without that on a and b
        ("hard", "a/c", 27, 22),
        ("disjoint", "a/b", 25, 24),
        ("disjoint", "c/d", 22, 20),
    ]


def test_an_unknown_topic_is_named(articles):
    with pytest.raises(InputError, match="0 articles on wheet"):
        documents_of(articles, "paper", "a", "wheet")


def test_no_training_set_has_a_test_document():
    truth = np.arange(100) < 30
    test, rest = hold_out(np.random.default_rng(0).permutation(100), truth, 0.3)
    sets = dict(training_sets(rest, truth, 20))
    assert sorted([*sets["ample"], *test]) == list(range(100))
    assert set(sets["20 documents"]) < set(sets["ample"])
    assert np.bincount(truth[sets["20 documents"]]).tolist() == [10, 10]
    assert np.bincount(truth[test]).tolist() == [21, 9]


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_measures_are_scikit_learns(share):
    truth, labels = np.random.default_rng(0).random((2, 50)) < [[0.4], [share]]
    expected = [f1_score(truth, labels, average="macro"), cohen_kappa_score(truth, labels)]
    assert list(measures(truth, labels).values()) == pytest.approx(expected)


@pytest.mark.slow
def test_from_articles_to_verdicts(folder):
    votes, scores, clusters = (folder / name for name in ("votes", "scores", "clusters"))
    collect_votes(folder / "documents", votes, seed=0, **SETTINGS)
    score_votes(votes, scores, clusters)
    tables = ("scores", "gains", "friedman", "clusters", "agreement", "patterns", "verdicts")
    (folder / "times").write_text("task,cores,seconds\n0,1,9\n0,2,6\n1,1,9\n1,2,6\n")
    timings = {str(folder / "times"): "a checksum"}
    paths = {name: folder / f"{name}.csv" for name in tables}
    tabulate(votes, [scores], [clusters], CRITERIA, timings, **paths)

    setting = {"pairs": "hard", "training": "4 documents"}
    splits = pl.read_parquet(votes).filter(**setting).partition_by("task")
    expected = np.mean([f1_score(one["truth"], one["kNN"], average="macro") for one in splits])
    means = pl.read_csv(folder / "scores.csv").filter(**setting, metric=names.MACRO_F1)
    assert means.filter(method="kNN")["mean"].item() == pytest.approx(expected, abs=5e-4)
    for one in splits:
        assert any((one[names.CHOSEN] == one[single]).all() for single in names.SINGLES)
    verdicts = pl.read_csv(folder / "verdicts.csv")
    assert verdicts.filter(claim="B3 speed")["verdict", "effect"].row(0) == (REPLICATES, 0.333)


@pytest.mark.slow
def test_each_repeat_is_timed_on_each_number_of_cores(articles, tmp_path):
    articles.select("text", label=pl.col("topics").list.first()).write_parquet(tmp_path / "corpus")
    time_training(tmp_path / "corpus", tmp_path / "times", 0, 500, [1, 2], 2, threads=2)
    times = pl.read_csv(tmp_path / "times")
    assert times["task", "cores"].rows() == [(0, 1), (0, 2), (1, 1), (1, 2)]


def scores_of(best, ens1_by_seed, training="ample", n_pairs=5):
    """kNN is the best single classifier, and every other method is far behind."""
    setting = {"pairs": "paper", "training": training, "metric": names.MACRO_F1}
    others = dict.fromkeys([*names.RANKED, names.CHOSEN], 0.1) | {"kNN": best}
    return pl.DataFrame(
        {**setting, "pair": str(pair), "seed": seed, "task": task, "method": name, "score": score}
        for seed, ours in enumerate(ens1_by_seed)
        for pair in range(n_pairs)
        for task in range(2)
        for name, score in (others | {"Ens1": ours}).items()
    )


def test_the_gain_is_relative_with_an_interval_over_the_seeds():
    ours = np.array([0.51, 0.53, 0.52])
    gains = effects.gain_table(effects.leads(scores_of(0.5, ours)))
    row = gains.filter(method="Ens1", against=names.BEST).row(0, named=True)
    expected = ttest_1samp(ours / 0.5 - 1, 0).confidence_interval()
    assert (row["rival"], row["gain"]) == ("kNN", pytest.approx(0.04))
    assert (row["low"], row["high"]) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("best", "ours", "verdict", "strict"),
    [
        (0.5, [0.520, 0.521, 0.522], REPLICATES, 1),
        (0.5, [0.495, 0.505, 0.515], REPLICATES, 0),  # the interval reaches the gain, and 0 too
        (0.5, [0.505, 0.505, 0.506], FAILS, 1),
        (0.99, [1.0, 1.0, 1.0], UNTESTABLE, 1),
    ],
)
def test_b1_follows_the_interval(best, ours, verdict, strict):
    found = claims.better_than_the_best("B1", scores_of(best, ours), CRITERIA["gain"])
    assert (found.verdict, found.strict_met, found.strict_cases) == (verdict, strict, 2)


def test_a_saturated_setting_is_no_case_and_the_part_that_replicates_is_named():
    levels = {"full": (0.99, 0.99), "some": (0.5, 0.6), "few": (0.5, 0.5)}
    scores = pl.concat(scores_of(best, [ours] * 2, name) for name, (best, ours) in levels.items())
    found = claims.better_than_the_best("B1", scores, CRITERIA["gain"])
    assert found[1:5] == (IN_PART, "paper/some", 1, 2)


@pytest.mark.parametrize(
    ("n_pairs", "ours", "verdict"), [(5, 0.6, REPLICATES), (5, 0.5, FAILS), (1, 0.6, FAILS)]
)
def test_b2_needs_significance_and_the_first_rank(n_pairs, ours, verdict):
    scores = scores_of(0.5, [ours] * 2, n_pairs=n_pairs)
    assert claims.ranks_first("B2", scores, CRITERIA["alpha"]).verdict == verdict


@pytest.mark.parametrize(
    ("slow", "fast", "verdict"), [(8, 7, REPLICATES), (8, 9, FAILS), (0.2, 0.1, UNTESTABLE)]
)
def test_b3_needs_long_training_to_be_quicker(slow, fast, verdict):
    timings = pl.DataFrame({"cores": [1, 2] * 2, "seconds": [slow, fast] * 2})
    assert claims.quicker_on_more_cores("B3", timings, CRITERIA["seconds"]).verdict == verdict


@pytest.mark.slow
def test_each_seed_is_also_judged_alone():
    scores = pl.concat(scores_of(0.5, [0.6, 0.6, 0.45], size) for size in ("ample", "few"))
    clusters = pl.concat(
        scores.filter(method="Ens1").with_columns(agreement=agreement, purity=agreement - 0.1)
        for agreement in (0.7, 0.9)
    )
    found = {one.claim: one for one in claims.judge(scores, clusters, None, CRITERIA)}
    assert (found["B2"].verdict, found["B2"].seeds_agreeing, found["B2"].seeds) == (
        REPLICATES,
        2,
        3,
    )
    assert found["B3 speed"].verdict == UNTESTABLE
    assert found["B3 statistics"].verdict == REPLICATES
    assert found["B3 statistics"].effect == pytest.approx(0.2)
