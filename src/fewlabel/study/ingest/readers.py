"""Each corpus's own format to a table of `text` and `label`, with nothing dropped yet.

Where a text may have several labels or none, the table has a list `labels` in place of `label`.
"""

import html
import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from selectolax.lexbor import LexborHTMLParser

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.cleaning import only
from fewlabel.study.ingest.r_frames import read_frame

_SCHEMA = {"text": pl.String, "label": pl.String}
_NAMES = pl.List(pl.String)

# Headers that a body quotes, or that a FAQ repeats in its first lines, name the group too.
_GROUP_HEADER = re.compile(
    r"^[^\w\n]*(?:newsgroups|followups?-to|xref|[\w-]*archive-name):.*\n?", re.I | re.MULTILINE
)
_SUBJECT = re.compile(r"^Subject:(.*(?:\n[ \t].*)*)", re.MULTILINE)
# Today's parsers skip what these hold, or take its tags for text. In 1997 it was the page.
_FRAME_TAG = re.compile(r"</?(?:frameset|noframes|noembed|iframe|xmp|plaintext)\b[^>]*>", re.I)
_HTTP_HEADER = re.compile(r"^(?:content-type|server|location|www alert):", re.I | re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


def post_text(post: bytes) -> str:
    """A Usenet post's subject and body. The other headers name the group or the author."""
    headers, _, body = post.decode("latin-1").replace("\r\n", "\n").partition("\n\n")
    subject = _SUBJECT.search(headers)
    return f"{subject[1].strip() if subject else ''}\n\n{_GROUP_HEADER.sub('', body)}".strip()


def page_text(response: bytes) -> str:
    """The words that a visitor sees on a page saved with its HTTP headers."""
    page = response.decode("latin-1").replace("\r\n", "\n")
    while True:  # a redirected request was saved with several blocks of headers
        headers, _, rest = page.lstrip().partition("\n\n")
        if not _HTTP_HEADER.search(headers.partition("\n<")[0]) or headers.startswith("<"):
            break
        page = rest
    tree = LexborHTMLParser(_FRAME_TAG.sub(" ", page))
    tree.strip_tags(["script", "style"])
    return " ".join(tree.text(separator=" ").split())


def reuters_articles(files: Files) -> pl.DataFrame:
    """Every article's title and body as `text` (empty without a body), and its `topics`."""
    rows = []
    for name in sorted(name for name in files if name.endswith(".sgm")):
        for article in _elements("REUTERS", files[name].decode("latin-1")):
            title, body = (_plain(_elements(tag, article)) for tag in ("TITLE", "BODY"))
            topics = _elements("D", "".join(_elements("TOPICS", article)))
            rows.append((f"{title}\n\n{body}".strip() if body else "", sorted(set(topics))))
    return pl.DataFrame(rows, {"text": pl.String, "topics": _NAMES}, orient="row")


def _elements(tag: str, sgml: str) -> list[str]:
    return re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", sgml, re.DOTALL)


def _plain(parts: list[str]) -> str:
    return _CONTROL.sub("", html.unescape(" ".join(parts))).strip()


def _by_folder(files: Files, text_of: Callable[[bytes], str]) -> pl.DataFrame:
    rows = [(text_of(files[name]), PurePosixPath(name).parent.name) for name in sorted(files)]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _lines(content: bytes) -> list[str]:
    # Split as bytes: a text may hold characters that end a line in Unicode.
    return [line.decode() for line in content.splitlines()]


def newsgroups(files: Files) -> pl.DataFrame:
    return _by_folder(files, post_text)


def sector(files: Files) -> pl.DataFrame:
    return _by_folder(files, page_text)


def reuters(files: Files) -> pl.DataFrame:
    return reuters_articles(files).select("text", label=only(pl.col("topics")))


def dmoz(files: Files) -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(files[name], infer_schema=False).select(
            "text", label="class", group=pl.lit(PurePosixPath(name).stem.removeprefix("Dmoz-"))
        )
        for name in sorted(files)
    )


def yahoo(files: Files) -> pl.DataFrame:
    """A page's text is its anonymous words, each as often as the page has it."""
    pages = []
    for name in sorted(files):
        frame, columns = read_frame(files[name])
        category = PurePosixPath(name).stem.removeprefix("yahoo_").title()
        words, labels = (_repeated_names(frame, columns, prefix) for prefix in ("Att", "Label"))
        for text, classes in zip(words, labels, strict=True):
            pages.append((" ".join(text), classes[0] if len(classes) == 1 else None, category))
    return pl.DataFrame(pages, {**_SCHEMA, "group": pl.String}, orient="row")


def _repeated_names(counts: csr_array, columns: np.ndarray, prefix: str) -> list[np.ndarray]:
    """For each row, the names of the columns with that prefix, each repeated by its cell."""
    chosen = np.flatnonzero(np.char.startswith(columns, prefix))
    counts = counts[:, chosen].astype(int)
    names = columns.astype(object)[chosen][np.repeat(counts.indices, counts.data)]
    return np.split(names, np.cumsum(counts.sum(axis=1))[:-1])


def banking77(files: Files) -> pl.DataFrame:
    parts = (pl.read_csv(files[name], infer_schema=False) for name in sorted(files))
    return pl.concat(parts).select("text", label="category")


def clinc150(files: Files) -> pl.DataFrame:
    parts = json.loads(files["data_full.json"])
    rows = [row for name in sorted(parts) for row in parts[name]]
    table = pl.DataFrame(rows, _SCHEMA, orient="row")
    return table.with_columns(off_topic=pl.col("label") == "oos")


def stackoverflow(files: Files) -> pl.DataFrame:
    columns = [_lines(files[f"{part}_StackOverflow.txt"]) for part in ("title", "label")]
    return pl.DataFrame(columns, _SCHEMA, orient="col")


def huffpost(files: Files) -> pl.DataFrame:
    table = pl.read_ndjson(files["huffpost.json"])
    return table.select(text="raw", label=pl.col("label").cast(pl.String))


def sib200(files: Files) -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(files[name], separator="\t", infer_schema=False).select(
            "text",
            label="category",
            group=pl.lit(PurePosixPath(name).stem),
            item=pl.col("index_id").cast(pl.Int64),
        )
        for name in sorted(files)
    )


def xsid(files: Files) -> pl.DataFrame:
    rows = []
    for name in sorted(files):
        for block in "\n".join(_lines(files[name])).strip().split("\n\n"):
            notes = dict(re.findall(r"^# ([\w-]+): (.*)", block, re.MULTILINE))
            rows.append((notes["text"], notes["intent"], name.partition(".")[0], int(notes["id"])))
    table = pl.DataFrame(rows, {**_SCHEMA, "group": pl.String, "item": pl.Int64}, orient="row")
    # The Arabic file gives some sentences another intent than all their translations have.
    return table.with_columns(pl.col("label").mode().min().over("item"))


def tweeteval(files: Files) -> pl.DataFrame:
    rows = []
    for name in sorted(name for name in files if name.endswith("_text.txt")):
        task = PurePosixPath(name).parent.name
        classes = dict(line.split("\t") for line in _lines(files[f"{task}/mapping.txt"]))
        tweets, numbers = _lines(files[name]), _lines(files[name.replace("_text", "_labels")])
        rows += [(tweet, classes[n], task) for tweet, n in zip(tweets, numbers, strict=True)]
    return pl.DataFrame(rows, {**_SCHEMA, "group": pl.String}, orient="row")


def goemotions(files: Files) -> pl.DataFrame:
    emotions = {str(number): name for number, name in enumerate(_lines(files["labels.txt"]))}
    table = pl.concat(
        pl.read_csv(files[name], separator="\t", has_header=False, infer_schema=False)
        for name in sorted(files)
        if name.endswith(".tsv")
    )
    labels = pl.nth(1).str.split(",").list.eval(pl.element().replace_strict(emotions))
    return table.select(text=pl.nth(0), labels=labels)


def nlupp(files: Files) -> pl.DataFrame:
    rows = [
        (query["text"], query.get("intents", []), int(fold[1]))
        for name in sorted(files)
        if (fold := re.search(r"fold(\d+)", name))
        for query in json.loads(files[name])
    ]
    return pl.DataFrame(rows, {"text": pl.String, "labels": _NAMES, "item": pl.Int64}, orient="row")


READERS: dict[str, Callable[[Files], pl.DataFrame]] = {
    reader.__name__: reader
    for reader in (
        *(newsgroups, reuters, sector, dmoz, yahoo),
        *(banking77, clinc150, stackoverflow, huffpost, sib200),
        *(xsid, tweeteval, goemotions, nlupp),
    )
}
