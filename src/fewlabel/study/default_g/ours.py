"""Score a parameter function on stored tasks: its accuracy, and what calibration needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.study.default_g import methods
from fewlabel.study.default_g.calibration import bin_answers
from fewlabel.study.default_g.trials import Trial, load_trials, only_used
from fewlabel.study.scores import save_scores
from fewlabel.study.tasks import Task
from fewlabel.text.words import WordCounts, count_words
from fewlabel.transfer.functions import resolve_g
from fewlabel.transfer.interface import Examples, ParameterFunction

_METHODS_BY_KIND = {
    "test": (methods.OURS, methods.OURS_QUERIES),
    "pile": (methods.OURS, methods.OURS_PILE),
    "bao": (methods.OURS,),
}


@dataclass(frozen=True)
class Scorer:
    """A corpus's word counts, and for each of its groups a g that never saw it."""

    counts: WordCounts
    functions: Mapping[str, ParameterFunction]
    vectors: np.ndarray | None = None

    @classmethod
    def load(
        cls,
        texts: pl.Series,
        trials: Sequence[Trial],
        models: Sequence[Path],
        languages: Sequence[str] = (),
        vectors: np.ndarray | None = None,
    ) -> "Scorer":
        """`models` is one g for the whole corpus, or one for each of its `languages`."""
        groups = languages or {trial.task.group for trial in trials}
        paths = dict(zip(languages, models, strict=True)) if languages else {}
        loaded = {path: resolve_g(path) for path in set(models)}
        functions = {group: loaded[paths.get(group, models[0])] for group in groups}
        return cls(count_words(only_used(texts, trials)), functions, vectors)

    def probabilities(self, task: Task, pile: np.ndarray | None = None) -> np.ndarray:
        rows = task.example_rows if pile is None else np.concatenate([task.example_rows, pile])
        counts, embeddings = self._documents(rows)
        examples = Examples(counts, task.example_labels, task.n_classes, embeddings)
        weights = self.functions[task.group].fit(examples)
        return weights.score(*self._documents(task.query_rows)).probabilities

    def both_ways(self, task: Task) -> Iterator[np.ndarray]:
        """Probabilities without unlabelled text; then with the pile, or else with the queries."""
        yield self.probabilities(task)
        yield self.probabilities(task, task.pile_rows if len(task.pile_rows) else task.query_rows)

    def _documents(self, rows: np.ndarray) -> tuple[WordCounts, np.ndarray | None]:
        return self.counts.take(rows), None if self.vectors is None else self.vectors[rows]


def score_ours(
    documents: Path, tasks: Path, models: list[Path], languages: list[str], scores: Path, bins: Path
) -> None:
    texts, trials = load_trials(documents, tasks, _METHODS_BY_KIND)
    scorer = Scorer.load(texts, trials, models, languages)
    rows, binned = [], []
    for trial in trials:
        answers = zip(_METHODS_BY_KIND[trial.kind], scorer.both_ways(trial.task), strict=False)
        for method, probabilities in answers:
            rows.append(trial.row(method, probabilities.argmax(axis=1)))
            found = bin_answers(probabilities, trial.task.query_labels)
            binned.append(trial.key() | {"method": method} | found)
    save_scores(rows, scores)
    pl.DataFrame(binned).write_parquet(bins)


def score_paper_g(documents: Path, tasks: Path, model: Path, scores: Path) -> None:
    texts, trials = load_trials(documents, tasks, ["test", "bao"])
    scorer = Scorer.load(texts, trials, [model])
    rows = [t.row(methods.PAPER_G, scorer.probabilities(t.task).argmax(axis=1)) for t in trials]
    save_scores(rows, scores)
