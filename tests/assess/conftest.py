from itertools import combinations

import polars as pl
import pytest

TOPICS = {
    "fruit": "apple pear plum cherry grape peach",
    "metal": "iron copper zinc nickel steel brass",
    "sport": "tennis rugby hockey soccer cricket golf",
}


@pytest.fixture
def table():
    """Twenty distinct texts of each class, mixed."""
    rows = [
        (" ".join(three), label)
        for label, words in TOPICS.items()
        for three in combinations(words.split(), 3)
    ]
    return pl.DataFrame(rows, ["text", "label"], orient="row").sort(pl.col("text").str.reverse())
