"""HuffPost: headlines as JSON Lines."""

import polars as pl

from fewlabel.study.ingest.bundle import Files

# The file numbers the classes, and does not name them.
_SECTIONS = (
    "politics, wellness, entertainment, travel, style & beauty, parenting, healthy living, "
    "queer voices, food & drink, business, comedy, sports, black voices, home & living, parents, "
    "the worldpost, weddings, women, impact, divorce, crime, media, weird news, green, worldpost, "
    "religion, style, science, world news, taste, tech, money, arts, fifty, good news, "
    "arts & culture, environment, college, latino voices, culture & arts, education"
)


def read(files: Files) -> pl.DataFrame:
    table = pl.read_ndjson(files["huffpost.json"])
    return table.select(text="raw", label=pl.col("label").cast(pl.String))


def describe(files: Files) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(_SECTIONS.split(", "))}
