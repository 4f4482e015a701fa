"""Our classifier with the encoder's stored vectors."""

from pathlib import Path

import numpy as np

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.opt_in.embeddings import load_vectors
from fewlabel.study.default_g.opt_in.kept_scores import keep_scores
from fewlabel.study.default_g.ours import Scorer
from fewlabel.study.default_g.trials import Trial, load_trials


def score(
    documents: Path,
    tasks: Path,
    vectors: Path,
    models: list[Path],
    languages: list[str],
    scores: Path,
) -> None:
    texts, trials = load_trials(documents, tasks, ["test"])
    scorer = Scorer.load(texts, trials, models, languages, load_vectors(vectors))

    def answer(trial: Trial) -> dict[str, np.ndarray]:
        alone, with_queries = (found.argmax(axis=1) for found in scorer.both_ways(trial.task))
        return {methods.OURS_ENCODER: alone, methods.OURS_QUERIES_ENCODER: with_queries}

    keep_scores(trials, texts, answer, scores)
