"""20 Newsgroups: a Usenet post a file, in a folder for each group."""

import re

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import by_folder

# Headers that a body quotes, or that a FAQ repeats in its first lines, name the group too.
_GROUP_HEADER = re.compile(
    r"^[^\w\n]*(?:newsgroups|followups?-to|xref|[\w-]*archive-name):.*\n?", re.I | re.MULTILINE
)
_SUBJECT = re.compile(r"^Subject:(.*(?:\n[ \t].*)*)", re.MULTILINE)


def read(files: Files) -> pl.DataFrame:
    return by_folder(files, post_text)


def post_text(post: bytes) -> str:
    """A Usenet post's subject and body. The other headers name the group or the author."""
    headers, _, body = post.decode("latin-1").replace("\r\n", "\n").partition("\n\n")
    subject = _SUBJECT.search(headers)
    return f"{subject[1].strip() if subject else ''}\n\n{_GROUP_HEADER.sub('', body)}".strip()
