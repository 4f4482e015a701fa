"""A corpus made ready for training: its documents, its classes' names, and texts from elsewhere."""

import string
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fewlabel.study.tasks import STRAY, Task
from fewlabel.study.untidy import REST
from fewlabel.text.boilerplate import without_markup
from fewlabel.text.columns import gather, lengths
from fewlabel.text.encoder import encode
from fewlabel.text.names import class_texts
from fewlabel.text.sparse import drop_empty_columns
from fewlabel.text.words import WordCounts, count_words

_LONG = 400  # a corpus with more characters a document is also used cut short
_MOST_CHARACTERS = 5_000
_KEYWORDS = 25
_GIBBERISH = 150


@dataclass(frozen=True)
class Source:
    """Each of `texts` is a row of `counts`."""

    documents: pl.DataFrame  # row, group, split, label, labels
    texts: list[str]
    counts: WordCounts
    names: dict[str, tuple[int, list[int]]]  # each class's name, and what may describe it
    aliens: np.ndarray  # texts of other corpora, and then gibberish
    has_lists: bool
    mean_words: float
    encoder: str | None = None

    @classmethod
    def versions_of(
        cls, documents: pl.DataFrame, codebook: dict[str, str | None], elsewhere: pl.Series
    ) -> list[Source]:
        """Cutting long texts gives short, hard ones, so g cannot read difficulty from length."""
        is_long = documents["text"].str.len_chars().to_numpy().mean() > _LONG
        sizes = [_MOST_CHARACTERS, _LONG // 2] if is_long else [_MOST_CHARACTERS]
        return [cls._cut(documents, codebook, elsewhere, size) for size in sizes]

    @classmethod
    def _cut(
        cls,
        documents: pl.DataFrame,
        codebook: dict[str, str | None],
        elsewhere: pl.Series,
        size: int,
    ) -> Source:
        texts = without_markup(documents["text"].str.head(size))
        has_lists = "labels" in documents.columns
        lists = pl.col("labels") if has_lists else pl.concat_list("label").list.drop_nulls()
        numbered = documents.select("label", "group", "split", labels=lists).with_row_index("row")
        keywords, labels = _keywords(count_words(texts), numbered), list(codebook)
        extra: list[str] = []
        names = {}
        for label, name in zip(labels, class_texts(labels, [None] * len(labels)), strict=True):
            description = codebook[label] or ""
            more = [description] if name and description else keywords.get(label, [])
            if name := name or description:  # the code book names classes that go by numbers
                first = len(texts) + len(extra)
                names[label] = first, list(range(first + 1, first + 1 + len(more)))
                extra += [name, *more]
        aliens = elsewhere.str.head(min(size, 2 * int(lengths(texts).mean())))
        # Those in other scripts come last, beside the gibberish.
        aliens = aliens.gather((aliens.str.len_bytes() / aliens.str.len_chars()).arg_sort())
        others = [*extra, *aliens, *_gibberish()]
        counts = count_words(texts + others, word_order=True)
        alien_rows = np.arange(len(texts) + len(extra), len(counts))
        mean_words = counts.matrix.indptr[len(texts)] / len(texts)
        return cls(numbered, texts + others, counts, names, alien_rows, has_lists, mean_words)

    @property
    def is_short(self) -> bool:
        return self.mean_words < 30

    @property
    def is_foreign(self) -> bool:
        """Whether most of its words are not plain ASCII."""
        return sum(map(str.isascii, self.counts.words)) < len(self.counts.words) / 2

    def joined(self, texts: list[list[int]]) -> WordCounts:
        rows, starts = np.fromiter(chain(*texts), np.int32), np.cumsum([0, *map(len, texts)])
        picks = csr_array(
            (np.ones(len(rows), np.float32), rows, starts.astype(np.int32)),
            (len(texts), len(self.counts)),
        )
        matrix, used = drop_empty_columns(picks @ self.counts.matrix)
        return WordCounts(matrix, gather(self.counts.words, used))

    def embedded(self, texts: list[list[int]]) -> np.ndarray | None:
        if self.encoder is None:
            return None
        return encode(self.encoder, [", ".join(gather(self.texts, rows)) for rows in texts])

    def name_of(self, rng: np.random.Generator, label: str, described: bool) -> list[int]:
        if label not in self.names:
            return []
        name, more = self.names[label]
        return [name, *rng.permutation(more)[: described * rng.integers(2, 6)].tolist()]

    def with_aliens(self, rng: np.random.Generator, task: Task, far: bool) -> Task:
        """With a few texts that belong nowhere near; if `far`, in place of its strays too."""
        stray = task.classes.index(REST) if REST in task.classes else STRAY
        share = rng.choice([0, 0, 0.03])

        def replaced(rows: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            odd, distant = rng.random(len(rows)) < share, (labels == STRAY) & far
            rows = np.where(distant, rng.choice(self.aliens, len(rows)), rows)
            rows = np.where(odd, rng.choice(self.aliens[-3 * _GIBBERISH :], len(rows)), rows)
            return rows, np.where(odd, stray, labels)

        queries, answers = replaced(task.query_rows, task.query_labels)
        pile, pile_answers = replaced(task.pile_rows, task.pile_labels)
        return replace(
            task, query_rows=queries, query_labels=answers, pile_rows=pile, pile_labels=pile_answers
        )


def _keywords(counts: WordCounts, documents: pl.DataFrame) -> dict[str, list[str]]:
    """Words that someone who knows a class might list for it."""
    present, found = counts.matrix.sign(), {}
    overall = present.sum(axis=0)
    for label, rows in documents.drop_nulls("label").group_by("label").agg("row").iter_rows():
        own = present[rows].sum(axis=0)
        best = np.argsort(-own * own / (overall + 5), kind="stable")[:_KEYWORDS]
        found[label] = gather(counts.words, best)
    return found


def _gibberish() -> list[str]:
    rng, signs = (
        np.random.default_rng(0),
        list(string.ascii_lowercase * 3 + string.digits + " " * 8),
    )
    return ["x" + "".join(rng.choice(signs, rng.integers(3, 25))) for _ in range(_GIBBERISH)]
