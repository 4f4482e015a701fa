"""The command count."""

import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from fewlabel.assess.census import Rows, count_by_model, count_by_sample, in_whole_rows
from fewlabel.cli.console import aligned, counted, note
from fewlabel.cli.options import Fitting, Reading
from fewlabel.cli.survey import Survey, open_reading, survey_table, watched
from fewlabel.cli.targets import check_target, printing, write_output, writing
from fewlabel.errors import InputError
from fewlabel.files.formats import check_table_name, new_output
from fewlabel.files.groups import Groups
from fewlabel.files.table import fold
from fewlabel.limits import MAX_BARS
from fewlabel.text.columns import is_blank
from fewlabel.transfer.counts import NO_CLASS


def run_count(
    reading: Reading,
    fitting: Fitting,
    by: str | None,
    random: bool,
    target: Path | None,
    chart: Path | None,
) -> None:
    prints_csv = str(target) == "-"
    target, inputs = None if prints_csv else target, [reading.path, *fitting.sources]
    _check_targets(target, chart, reading.path, *fitting.files)
    with open_reading(reading) as table:
        groups = Groups(table, by)
        survey = survey_table(table, reading, fitting, groups)
        if chart and (bars := (len(survey.classes) + 1) * len(groups)) > MAX_BARS:
            raise InputError(
                f"{chart}: {bars:,} bars are over the limit of {MAX_BARS}; "
                "count by fewer groups, or leave out --chart"
            )
        counting = _Counting(survey, groups, random)
        counts = counting.counts()
        shown = _with_group_column(counts, groups.column)
        if target or prints_csv:
            write_output(new_output(shown, table), target, *inputs)
    if chart:
        _draw(counts, groups.column, chart, *inputs)
    survey.describe()
    counting.describe()
    if not prints_csv:
        with printing(*inputs):
            print("\n".join(_lines(shown)))
    for written in filter(None, [target, chart]):
        note(f"Wrote {written}.")


class _Counting:
    """The second pass over a table, in which its blank rows are estimated."""

    def __init__(self, survey: Survey, groups: Groups, random: bool) -> None:
        if random and survey.given.is_empty():
            raise InputError(
                f"{survey.documents.table.name}: no row is labelled; label a random sample, "
                "or leave out --random"
            )
        self._survey, self._groups, self._random = survey, groups, random
        # A sample that has rows without a text was drawn from all the rows.
        self._counts_empty = random and len(survey.examples) < len(survey.given)
        self._sizes = Counter(survey.given["group"])
        self._empty = 0

    def counts(self) -> pl.DataFrame:
        survey = self._survey
        labelled = Rows(survey.given["text"], survey.given["group"])
        labels, blank = survey.labels_of(survey.given), self._blank_rows()
        if self._random:
            counts = count_by_sample(
                labelled, labels, blank, survey.pile, survey.fit_to, survey.classes, survey.several
            )
        else:
            counts = count_by_model(survey.fit(), blank, labelled, labels)
        counts = in_whole_rows(counts, self._sizes, survey.several)
        return counts.with_columns(pl.col("label").fill_null(NO_CLASS))

    def describe(self) -> None:
        given = len(self._survey.given)
        blank = counted(self._sizes.total() - given, "blank row")
        source = "from them as a random sample" if self._random else "by the model"
        note(f"Counted {counted(given, 'labelled row')} as given, and estimated {blank} {source}.")
        if self._empty:
            note(f"Left out {counted(self._empty, 'row')} with no text and no label.")
        if self._survey.several:
            note("A row counts for each of its labels, so the shares need not add up to 100%.")

    def _blank_rows(self) -> Iterator[Rows]:
        documents = self._survey.documents
        for batch in watched(documents.batches(), "Counting", documents.n_rows):
            is_unlabelled = ((batch.labels == "") & batch.is_data).to_numpy()
            kept = is_unlabelled & (self._counts_empty | ~is_blank(batch.texts))
            groups = self._groups.read(batch).filter(kept)
            self._sizes.update(groups.to_list())
            self._empty += int(is_unlabelled.sum() - kept.sum())
            yield Rows(batch.texts.filter(kept), groups)


def _check_targets(target: Path | None, chart: Path | None, *inputs: Path) -> None:
    if target:
        check_target(target, *inputs)
        check_table_name(target, Path())
    if chart:
        from fewlabel.stats.figure_file import check_figure_name

        check_target(chart, *inputs)
        check_figure_name(chart)


def _with_group_column(counts: pl.DataFrame, column: str | None) -> pl.DataFrame:
    if column is None:
        return counts.drop("group")
    return counts.rename(
        {"group": f"by_{column}" if fold(column) in counts.columns[1:] else column}
    )


def _lines(counts: pl.DataFrame) -> list[str]:
    header = (*counts.columns[:-4], "count", "95% interval", "share")
    rows = [
        (*names, f"{count:,}", f"{low:,} to {high:,}", f"{share:.1%}")
        for *names, count, low, high, share in counts.iter_rows()
    ]
    return aligned([header, *rows], "l" * (len(header) - 3) + "rrr")


def _draw(counts: pl.DataFrame, by: str | None, chart: Path, *inputs: Path) -> None:
    from fewlabel.assess.chart import save_chart  # Matplotlib is slow to load

    with writing(chart, *inputs), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        save_chart(counts, by, chart)
    if chart.suffix.lower() != ".svg" and any("Glyph" in str(each.message) for each in caught):
        note("The chart's font lacks some of the letters. An .svg chart uses the viewer's fonts.")
