"""Industry Sector: a web page a file, in a folder for each industry."""

import re

import polars as pl
from selectolax.lexbor import LexborHTMLParser

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import by_folder

# Today's parsers skip what these hold, or take its tags for text. In 1997 it was the page.
_FRAME_TAG = re.compile(r"</?(?:frameset|noframes|noembed|iframe|xmp|plaintext)\b[^>]*>", re.I)
_HTTP_HEADER = re.compile(r"^(?:content-type|server|location|www alert):", re.I | re.MULTILINE)


def read(files: Files) -> pl.DataFrame:
    return by_folder(files, page_text)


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
