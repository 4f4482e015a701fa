"""`fewlabel label --distil` on many short rows, against the plain command."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from benchmarks.documents import grown_to, shuffled, take_examples
from benchmarks.harness import FEWLABEL, Bench, Cost, Result


def run(bench: Bench) -> Iterator[Result]:
    documents = shuffled(bench, "stackoverflow")
    examples, rest = take_examples(documents, "stackoverflow", documents["label"].n_unique(), 2)
    rest = grown_to(rest, bench.size(100_000, least=100))
    table, output = bench.scratch / "table.csv", bench.scratch / "output.csv"
    pl.concat([examples, rest.with_columns(label=None)]).select("text", "label").write_csv(table)

    def cost(*options: str) -> Cost:
        cache = f"FEWLABEL_CACHE={bench.scratch}"
        found = bench.command("env", cache, FEWLABEL, "label", table, "-o", output, *options)
        answers = pl.read_csv(output, infer_schema=False)["predicted_label"].tail(len(rest))
        return replace(found, accuracy=(answers == rest["label"]).sum() / len(rest))

    work, plain = f"Command: label --distil, {len(rest):,} short rows", cost()
    for way in work, f"{work}; a second run":
        yield Result(way, cost("--encoder", "english", "--distil"), "plain label", plain)
