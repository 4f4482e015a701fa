"""NLU++: a JSON file for each published fold, and an ontology."""

import json
import re

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import NAMES


def read(files: Files) -> pl.DataFrame:
    rows = [
        (query["text"], query.get("intents", []), int(fold[1]))
        for name in sorted(files)
        if (fold := re.search(r"fold(\d+)", name))
        for query in json.loads(files[name])
    ]
    return pl.DataFrame(rows, {"text": pl.String, "labels": NAMES, "item": pl.Int64}, orient="row")


def describe(files: Files) -> dict[str, str]:
    intents = json.loads(files["ontology.json"])["intents"]
    return {name: intent["description"] for name, intent in intents.items()}
