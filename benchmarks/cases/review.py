"""Whether the rows of `--review` teach more than random ones, and how much `--find` finds."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.utils.class_weight import compute_sample_weight

from benchmarks.clock import Clock
from benchmarks.harness import Bench, Result
from benchmarks.spreadsheets import Sheet, Sources, measured, save, sheets, skewed, sources
from fewlabel.assess.review import Candidates
from fewlabel.study.corpus import in_split, load_corpus
from fewlabel.study.scores import paired_difference

_RANDOM_LABELS, _ROUNDS, _ROUND_SIZE = 10, 2, 10
_SCREENED_ROWS, _WANTED_ROWS, _SCREENING_ROUNDS, _SCREENING_SIZE = 1_000, 20, 4, 25


def run(bench: Bench) -> Iterator[Result]:
    given, count = sources(bench), bench.size(20, least=2)
    (ours, a), (theirs, b) = (measured(bench, teach, given, count, m) for m in ("ours", "peer"))
    work = f"Label {_ROUNDS} x {_ROUND_SIZE} rows from --review: {_lead(a, b)} points of macro F1"
    yield Result(work, ours, "random rows", theirs)

    count = bench.size(3, least=2)
    (ours, a), (theirs, b) = (measured(bench, screen, given, count, m) for m in ("ours", "peer"))
    work = f"Label 100 rows from --find: {_lead(a, b)} points of the class found"
    yield Result(work, ours, "TF-IDF + naive Bayes with relevance feedback", theirs)


def teach(clock: Clock, path: str, given: Sources, count: int, method: str) -> float:
    """Scored on rows kept out of the table, so merely taking hard rows out gains nothing."""
    records = []
    for number, whole in enumerate(sheets(given, count, shots=1, queries=450, **skewed(6))):
        size = 2 * len(whole.labels) // 3
        sheet = whole._replace(texts=whole.texts[:size], labels=whole.labels[:size])
        labelled, kept = (
            np.arange(sheet.n_first + _RANDOM_LABELS),
            np.arange(size, len(whole.labels)),
        )
        with clock:
            for _ in range(_ROUNDS):
                if method == "ours":
                    chosen = _listed(sheet, labelled, _ROUND_SIZE)
                else:
                    chosen = sheet.blank(labelled)[:_ROUND_SIZE]  # the rows are in random order
                labelled = np.concatenate([labelled, chosen])
            model = sheet.fit(labelled)
        score = f1_score(whole.labels[kept], whole.predicted(model, kept), average="macro")
        records.append({"corpus": sheet.corpus, "task": number, "method": method, "score": score})
    return _saved(path, records)


def screen(clock: Clock, path: str, given: Sources, count: int, method: str) -> float:
    """From one wanted row and five others, the share of the wanted ones that get labelled."""
    records = []
    for number, sheet in enumerate(_haystacks(given, count)):
        labelled = np.arange(sheet.n_first)
        with clock:
            for _ in range(_SCREENING_ROUNDS):
                if method == "ours":
                    chosen = _listed(sheet, labelled, _SCREENING_SIZE, find=1)
                else:
                    chosen = _by_naive_bayes(sheet, labelled)[:_SCREENING_SIZE]
                labelled = np.concatenate([labelled, chosen])
        score = sheet.labels[labelled[sheet.n_first :]].sum() / _WANTED_ROWS
        records.append({"corpus": sheet.corpus, "task": number, "method": method, "score": score})
    return _saved(path, records)


def _haystacks(given: Sources, count: int) -> Iterator[Sheet]:
    rng = np.random.default_rng(0)
    for path, g in given:
        corpus = in_split(load_corpus(path), "test")
        large = corpus.filter(pl.len().over("label") > _WANTED_ROWS)["label"].unique().sort()
        for label in rng.choice(large, count, replace=False):
            mixed = corpus[rng.permutation(len(corpus))]
            wanted = mixed.filter(label=label)["text"][: _WANTED_ROWS + 1]
            others = mixed.filter(pl.col("label") != label)["text"]
            others = others[: _SCREENED_ROWS - _WANTED_ROWS + 5]
            texts = pl.concat([wanted[:1], others, wanted[1:]])
            labels = np.repeat([1, 0, 1], [1, len(others), _WANTED_ROWS])
            order = np.concatenate([np.arange(6), 6 + rng.permutation(len(texts) - 6)])
            yield Sheet(path, g, texts[order], labels[order], 6)


def _listed(sheet: Sheet, labelled: np.ndarray, count: int, find: int | None = None) -> np.ndarray:
    model, blank = sheet.fit(labelled), sheet.blank(labelled)
    candidates = Candidates(model, sheet.texts[labelled], sheet.texts[blank], count, find)
    candidates.offer(blank, sheet.texts[blank], model.answer(sheet.texts[blank]))
    return candidates.chosen()["row"].to_numpy()


def _by_naive_bayes(sheet: Sheet, labelled: np.ndarray) -> np.ndarray:
    """The blank rows, the likeliest first. The two classes weigh the same."""
    values = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(sheet.texts)
    labels, blank = sheet.labels[labelled], sheet.blank(labelled)
    model = MultinomialNB().fit(values[labelled], labels, compute_sample_weight("balanced", labels))
    return blank[np.argsort(model.predict_log_proba(values[blank])[:, 0], kind="stable")]


def _saved(path: str, records: list[dict]) -> float:
    save(path, records)
    return float(np.mean([record["score"] for record in records]))


def _lead(*scores: pl.DataFrame) -> str:
    paired = paired_difference(pl.concat(scores), "ours", "peer", across="corpus")
    lead, low, high = (100 * paired[name].item() for name in ("difference", "low", "high"))
    return f"{lead:+.1f} ({low:+.1f} to {high:+.1f})"
