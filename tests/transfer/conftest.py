import csv
from pathlib import Path
from types import SimpleNamespace

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def tickets():
    """The example table: labelled texts, and the other texts with their right answers."""

    def rows(name):
        with (EXAMPLES / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    pairs = list(zip(rows("tickets.csv"), rows("tickets-answers.csv"), strict=True))
    return SimpleNamespace(
        texts=[row["text"] for row, _ in pairs if row["label"]],
        labels=[row["label"] for row, _ in pairs if row["label"]],
        pile=[row["text"] for row, _ in pairs if not row["label"]],
        answers=[answer["label"] for row, answer in pairs if not row["label"]],
    )
