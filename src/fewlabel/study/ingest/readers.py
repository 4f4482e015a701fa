"""Each corpus's own format to a table of `text` and `label`, with nothing dropped yet."""

import html
import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath

import polars as pl
from selectolax.lexbor import LexborHTMLParser

from fewlabel.study.ingest.bundle import Files

_SCHEMA = {"text": pl.String, "label": pl.String}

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
    return pl.DataFrame(rows, {"text": pl.String, "topics": pl.List(pl.String)}, orient="row")


def _elements(tag: str, sgml: str) -> list[str]:
    return re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", sgml, re.DOTALL)


def _plain(parts: list[str]) -> str:
    return _CONTROL.sub("", html.unescape(" ".join(parts))).strip()


def _by_folder(files: Files, text_of: Callable[[bytes], str]) -> pl.DataFrame:
    rows = [(text_of(files[name]), PurePosixPath(name).parent.name) for name in sorted(files)]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def newsgroups(files: Files) -> pl.DataFrame:
    return _by_folder(files, post_text)


def sector(files: Files) -> pl.DataFrame:
    return _by_folder(files, page_text)


def reuters(files: Files) -> pl.DataFrame:
    label = pl.when(pl.col("topics").list.len() == 1).then(pl.col("topics").list.first())
    return reuters_articles(files).select("text", label=label)


def dmoz(files: Files) -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(files[name], infer_schema=False).select(
            "text", label="class", group=pl.lit(PurePosixPath(name).stem.removeprefix("Dmoz-"))
        )
        for name in sorted(files)
    )


def banking77(files: Files) -> pl.DataFrame:
    parts = (pl.read_csv(files[name], infer_schema=False) for name in sorted(files))
    return pl.concat(parts).select("text", label="category")


def clinc150(files: Files) -> pl.DataFrame:
    parts = json.loads(files["data_full.json"])
    rows = [row for name in sorted(parts) for row in parts[name]]
    table = pl.DataFrame(rows, _SCHEMA, orient="row")
    return table.with_columns(off_topic=pl.col("label") == "oos")


def stackoverflow(files: Files) -> pl.DataFrame:
    # Split as bytes: a title may hold characters that end a line in Unicode.
    titles, labels = (
        files[f"{part}_StackOverflow.txt"].splitlines() for part in ("title", "label")
    )
    rows = [(title.decode(), label.decode()) for title, label in zip(titles, labels, strict=True)]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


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


READERS: dict[str, Callable[[Files], pl.DataFrame]] = {
    reader.__name__: reader
    for reader in (
        *(newsgroups, reuters, sector, dmoz),
        *(banking77, clinc150, stackoverflow, huffpost, sib200),
    )
}
