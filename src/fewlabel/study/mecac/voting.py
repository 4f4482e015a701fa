"""Train the four classifiers on repeated splits of each pair, and record their votes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from joblib import parallel_config
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from fewlabel.ensemble.mecac import MECAC
from fewlabel.study.mecac.names import AMPLE, SINGLES
from fewlabel.study.seeds import seeded
from fewlabel.text.words import count_words


def collect_votes(
    documents: Path,
    votes: Path,
    pair_set: str,
    seed: int,
    splits: int,
    shares: dict[str, float],
    few_documents: int,
    threads: int = 1,
) -> None:
    """Write a row for each validation or test document of each split, with the four votes."""
    chosen = pl.read_parquet(documents, glob=False).filter(pairs=pair_set)
    # Threads, as these fits are over before another process would have its data.
    with parallel_config(backend="threading", n_jobs=threads):
        parts = [
            part.with_columns(pairs=pl.lit(pair_set), pair=pl.lit(name))
            for (name,), pair in chosen.group_by("pair", maintain_order=True)
            for part in _votes_on(pair, seeded(seed, "mecac", name), splits, shares, few_documents)
        ]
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


def split(
    truth: np.ndarray, rng: np.random.Generator, shares: dict[str, float], few_documents: int
) -> dict[str, np.ndarray]:
    """The rows of each part, stratified by topic. The few are among the ample."""
    parts: dict[str, list[np.ndarray]] = {"test": [], "validation": [], "ample": [], "few": []}
    for topic in (False, True):
        rows = rng.permutation(np.flatnonzero(truth == topic))
        sizes = [max(1, int(shares[part] * len(rows))) for part in ("test", "validation")]
        test, validation, ample = np.split(rows, np.cumsum(sizes))
        few = ample[: few_documents // 2]
        for part, found in zip(parts.values(), (test, validation, ample, few), strict=True):
            part.append(found)
    return {name: np.concatenate(found) for name, found in parts.items()}


def _votes_on(
    pair: pl.DataFrame,
    rng: np.random.Generator,
    splits: int,
    shares: dict[str, float],
    few_documents: int,
) -> Iterator[pl.DataFrame]:
    counts, truth = count_words(pair["text"]).matrix.astype(float), pair["second"].to_numpy()
    for task in range(splits):
        rows = split(truth, rng, shares, few_documents)
        asked = np.concatenate([rows["test"], rows["validation"]])
        for training, train in (AMPLE, rows["ample"]), (f"{few_documents} documents", rows["few"]):
            known = counts[:, np.unique(counts[train].indices)]  # the training set's vocabulary
            model = four_classifiers(len(train), int(rng.integers(2**31)))
            votes = model.fit(known[train], truth[train]).votes(known[asked])
            yield pl.DataFrame(dict(zip(SINGLES, votes, strict=True))).with_columns(
                training=pl.lit(training),
                task=task,
                truth=truth[asked],
                in_test=np.arange(len(asked)) < len(rows["test"]),
            )
