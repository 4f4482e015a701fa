"""Train the four classifiers on random splits of each pair, and record their votes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from fewlabel.ensemble.mecac import MECAC
from fewlabel.study.mecac.measures import measures
from fewlabel.study.mecac.names import AMPLE, CHOSEN, MACRO_F1, SINGLES
from fewlabel.study.seeds import seeded
from fewlabel.text.words import count_words


def collect_votes(
    documents: Path,
    votes: Path,
    seed: int,
    splits: int,
    shares: dict[str, float],
    few_documents: int | list[int],
) -> None:
    """Write a row for each test document of each split and training set, with its votes."""
    chosen = pl.read_parquet(documents, glob=False)
    parts = []
    for (pair_set, name), pair in chosen.group_by("pairs", "pair", maintain_order=True):
        counts, truth = count_words(pair["text"]).matrix.astype(float), pair["second"].to_numpy()
        for task in range(splits):
            rng = seeded(seed, "mecac", pair_set, name, task)
            test, rest = hold_out(rng.permutation(len(truth)), truth, shares["test"])
            for training, train in training_sets(rest, truth, few_documents):
                found = _cast(counts, truth, train, test, shares["validation"], rng)
                where = {"pairs": pair_set, "training": training, "pair": name}
                table = {**where, "seed": seed, "task": task, "truth": truth[test], **found}
                parts.append(pl.DataFrame(table))
    pl.concat(parts).write_parquet(votes)


def four_classifiers(n_examples: int, seed: int, n_jobs: int | None = None) -> MECAC:
    """The paper's ensemble, over word counts. docs/mecac.md explains the settings."""

    def on_tfidf(classifier: object) -> Pipeline:
        return make_pipeline(TfidfTransformer(sublinear_tf=True), classifier)

    members = (
        on_tfidf(LinearSVC(random_state=seed)),
        on_tfidf(KNeighborsClassifier(min(5, n_examples), metric="cosine", weights="distance")),
        MultinomialNB(),
        # With the default penalty, 20 documents leave the random initial weights in charge.
        on_tfidf(MLPClassifier((16,), solver="lbfgs", alpha=0.01, tol=1e-3, random_state=seed)),
    )
    return MECAC(list(zip(SINGLES, members, strict=True)), n_jobs=n_jobs)


def hold_out(rows: np.ndarray, truth: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """The first rows of each topic, at least one, and the others."""
    topics = [rows[truth[rows] == topic] for topic in (False, True)]
    held = np.concatenate([found[: max(1, int(share * len(found)))] for found in topics])
    return held, rows[~np.isin(rows, held)]


def training_sets(
    rows: np.ndarray, truth: np.ndarray, few_documents: int | list[int]
) -> Iterator[tuple[str, np.ndarray]]:
    """All the rows, and then the first few of each topic."""
    yield AMPLE, rows
    for size in np.atleast_1d(few_documents):
        few = [rows[truth[rows] == topic][: size // 2] for topic in (False, True)]
        yield f"{size} documents", np.concatenate(few)


def _cast(
    counts: csr_array,
    truth: np.ndarray,
    train: np.ndarray,
    test: np.ndarray,
    validation_share: float,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Each classifier's votes, and those of the one that the same labels choose."""

    def vote(examples: np.ndarray, asked: np.ndarray) -> dict[str, np.ndarray]:
        words = np.unique(counts[examples].indices)
        model = four_classifiers(len(examples), int(rng.integers(2**31)))
        with config_context(assume_finite=True, skip_parameter_validation=True):
            model.fit(counts[examples][:, words], truth[examples])
            return dict(zip(SINGLES, model.votes(counts[asked][:, words]), strict=True))

    votes = vote(train, test)
    validation, rest = hold_out(train, truth, validation_share)
    if len(set(truth[rest])) < 2:  # too few labels to choose by
        return votes | {CHOSEN: votes[SINGLES[0]]}
    trial = vote(rest, validation)
    best = max(SINGLES, key=lambda n: round(measures(truth[validation], trial[n])[MACRO_F1], 12))
    return votes | {CHOSEN: votes[best]}
