"""Tune the cheap peers on a corpus's holdout tasks, and score them on its test tasks."""

from pathlib import Path

from fewlabel.ensemble.consensus import consensus
from fewlabel.study.default_g import methods
from fewlabel.study.default_g.peers.dense import regressions, self_trainers, static_vectors
from fewlabel.study.default_g.peers.svm import character_svms, word_svms
from fewlabel.study.default_g.peers.tuning import tune_peers
from fewlabel.study.default_g.trials import load_trials, only_used
from fewlabel.study.scores import save_scores


def score_peers(documents: Path, tasks: Path, scores: Path, settings: Path) -> None:
    texts, trials = load_trials(documents, tasks, ["holdout", "test", "pile"])
    texts = only_used(texts, trials)
    vectors = static_vectors(texts)
    peers = {
        methods.WORD_SVM: word_svms(texts),
        methods.CHARACTER_SVM: character_svms(texts),
        methods.STATIC: regressions(vectors),
        methods.STATIC_SELF_TRAINED: self_trainers(vectors),
    }
    tuned, chosen = tune_peers(peers, trials)
    rows = []
    for trial in trials:
        predictors = tuned[trial.size]
        if trial.kind == "test":
            votes = {name: predict(trial.task) for name, predict in predictors.items()}
            votes[methods.MECAC] = consensus(list(votes.values()))
            rows += [trial.row(name, predicted) for name, predicted in votes.items()]
        elif trial.kind == "pile":
            name = methods.STATIC_SELF_TRAINED
            rows.append(trial.row(name, predictors[name](trial.task)))
    save_scores(rows, scores)
    chosen.write_parquet(settings)
