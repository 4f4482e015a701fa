"""What the summary says of how a table and a code book were read."""

from collections.abc import Collection
from itertools import islice

from fewlabel.cli.console import counted, note
from fewlabel.files.codebook import Codes
from fewlabel.files.documents import Documents
from fewlabel.files.several import seeming_joins
from fewlabel.files.table import quoted

_MOST_NOTES = 10


def describe_reading(documents: Documents, known: Collection[str]) -> None:
    """Say which cells were not taken at their word, and which to look at. `known` are classes."""
    table, classes = documents.table, documents.classes
    if table.source.encoding is None and not (table.encoding or "utf").startswith(("utf", "ascii")):
        note(f"Read as {table.encoding}. If letters look wrong, name the encoding with --encoding.")
    if skipped := documents.skipped:
        rows = ", ".join(map(str, skipped[:_MOST_NOTES])) + ", ..." * (len(skipped) > _MOST_NOTES)
        note(f"Passed over {counted(len(skipped), 'row')} of headers or totals: {rows}.")
    if blanks := classes.no_values:
        note(f"Read {quoted(list(blanks))} as no label, in {counted(blanks.total(), 'row')}.")
    if codes := [code for code in classes.maybe_no_values() if code not in known]:
        note(f"Kept {quoted(codes)} among the classes. Empty such cells if they mean none.")
    names = classes.names()
    for spellings in classes.merged()[:_MOST_NOTES]:
        note(f"Read {quoted(spellings)} as one class, {names[spellings[0]]!r}.")
    for row, rare, common in islice(classes.likely_typos(), _MOST_NOTES):
        note(f"Row {row} has the rare label {rare!r}, kept as a class. Is it {common!r}?")
    if joins := seeming_joins(dict.fromkeys(names.values()), known):
        fix = "put ; between them" if classes.several else "add --multi-label"
        each = " each" * (len(joins) > 1)
        note(f"Read {quoted(joins)} as one class{each}. For several labels a text, {fix}.")


def describe_codes(codes: Codes, documents: Documents) -> None:
    columns = codes.description_columns
    note(
        f"{codes.name}: {counted(len(codes.described), 'label')} in {codes.label_column!r}, "
        + (f"described by {quoted(columns)}." if columns else "with no descriptions.")
        + (f" Not used: {quoted(codes.unused_columns)}." if codes.unused_columns else "")
    )
    given = dict.fromkeys([*documents.classes.names().values(), *documents.class_columns])
    if missing := [label for label in given if label not in codes.described]:
        note(f"Not in the code book, but kept among the classes: {quoted(missing, most=50)}.")
