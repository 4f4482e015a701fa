"""Stack Overflow: a file of titles beside a file of labels."""

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import SCHEMA, lines

# The files number the classes, and do not name them.
_TAGS = (
    "wordpress, oracle, svn, apache, excel, matlab, visual-studio, cocoa, osx, bash, spring, "
    "hibernate, scala, sharepoint, ajax, qt, drupal, linq, haskell, magento"
)


def read(files: Files) -> pl.DataFrame:
    columns = [lines(files[f"{part}_StackOverflow.txt"]) for part in ("title", "label")]
    return pl.DataFrame(columns, SCHEMA, orient="col")


def describe(files: Files) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(_TAGS.split(", "), 1)}
