"""Reuters-21578: articles in SGML."""

import html
import re

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.cleaning import only
from fewlabel.study.ingest.readers import NAMES

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


def read(files: Files) -> pl.DataFrame:
    return articles(files).select("text", label=only(pl.col("topics")))


def articles(files: Files) -> pl.DataFrame:
    """Every article's title and body as `text` (empty without a body), and its `topics`."""
    rows = []
    for name in sorted(name for name in files if name.endswith(".sgm")):
        for article in _elements("REUTERS", files[name].decode("latin-1")):
            title, body = (_plain(_elements(tag, article)) for tag in ("TITLE", "BODY"))
            topics = _elements("D", "".join(_elements("TOPICS", article)))
            rows.append((f"{title}\n\n{body}".strip() if body else "", sorted(set(topics))))
    return pl.DataFrame(rows, {"text": pl.String, "topics": NAMES}, orient="row")


def _elements(tag: str, sgml: str) -> list[str]:
    return re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", sgml, re.DOTALL)


def _plain(parts: list[str]) -> str:
    return _CONTROL.sub("", html.unescape(" ".join(parts))).strip()
