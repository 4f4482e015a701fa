"""Tasks as word counts, in which only the examples make the vocabulary."""

from functools import cache, lru_cache

from fewlabel.study.harness.trials import Corpus
from fewlabel.study.tasks import Task
from fewlabel.text.columns import gather
from fewlabel.text.sparse import drop_empty_columns
from fewlabel.text.words import WordCounts, count_words
from fewlabel.transfer.do_ng.problems import SolvedTask
from fewlabel.transfer.do_ng.statistics import Tally


@lru_cache(maxsize=1)
def solved(corpus: Corpus, task: Task) -> SolvedTask:
    counts = _counts(corpus)
    examples, used = drop_empty_columns(counts.matrix[task.example_rows])
    vocabulary = WordCounts(examples, gather(counts.words, used))
    tally = Tally(vocabulary, task.example_labels, task.n_classes)
    return SolvedTask(tally, counts.matrix[task.query_rows][:, used], task.query_labels)


@cache
def _counts(corpus: Corpus) -> WordCounts:
    return count_words(corpus.texts)
