"""A corpus's documents, cut or joined to given lengths."""

from pathlib import Path

import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.corpus import load_corpus


def resize(documents: Path, words: list[int], resized: Path) -> None:
    """Write a version for each length, which the column `words` tells apart.

    Short documents are joined within their class and split. No text is in two of one length.
    """
    corpus = load_corpus(documents).drop_nulls("label").sample(fraction=1, shuffle=True, seed=0)
    classes, rows = corpus.sort("group", "label", "split", maintain_order=True), []
    for key, members in classes.group_by("group", "label", "split", maintain_order=True):
        texts = [text.split() for text in members["text"]]
        for length in words:
            joined: list[str] = []
            for text in texts:
                joined += text
                if len(joined) >= length:
                    rows.append((" ".join(joined[:length]), *key, length))
                    joined = []
    with atomic_path(resized) as draft:
        pl.DataFrame(
            rows, ["text", "group", "label", "split", "words"], orient="row"
        ).write_parquet(draft)
