"""GoEmotions: TSV files of comments and their emotions' numbers."""

import polars as pl

from fewlabel.study.ingest.bundle import Files
from fewlabel.study.ingest.readers import lines


def read(files: Files) -> pl.DataFrame:
    emotions = {str(number): name for number, name in enumerate(lines(files["labels.txt"]))}
    table = pl.concat(
        pl.read_csv(files[name], separator="\t", has_header=False, infer_schema=False)
        for name in sorted(files)
        if name.endswith(".tsv")
    )
    labels = pl.nth(1).str.split(",").list.eval(pl.element().replace_strict(emotions))
    return table.select(text=pl.nth(0), labels=labels)
