"""Logistic regression and self-training on the encoder's stored vectors."""

from pathlib import Path

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.opt_in.embeddings import load_vectors
from fewlabel.study.default_g.opt_in.kept_scores import keep_scores
from fewlabel.study.default_g.peers.dense import regressions, self_trainers
from fewlabel.study.default_g.peers.tuning import tune_peers
from fewlabel.study.default_g.trials import load_trials


def score(documents: Path, tasks: Path, vectors: Path, scores: Path, settings: Path) -> None:
    texts, trials = load_trials(documents, tasks, ["holdout", "test"])
    stored = load_vectors(vectors)
    peers = {
        methods.MINILM: regressions(stored),
        methods.MINILM_SELF_TRAINED: self_trainers(stored),
    }
    tuned, chosen = tune_peers(peers, trials)
    keep_scores(trials, texts, lambda t: {m: p(t.task) for m, p in tuned[t.size].items()}, scores)
    chosen.write_parquet(settings)
