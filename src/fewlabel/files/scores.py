"""Anyone's table of scores, wide or long, as a score for each method on each data set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import pandas as pd

from fewlabel.errors import InputError
from fewlabel.files.cells import column_text
from fewlabel.files.numbers import decimal_marks, split_number, to_float
from fewlabel.files.table import Table, fold, quoted
from fewlabel.stats.descriptors import out_of_scale
from fewlabel.stats.runs import check_runs
from fewlabel.stats.score_table import non_scores
from fewlabel.stats.summaries import is_summary, summary_names

_METHOD = re.compile(
    r"(method|model|algo|algorithm|classifier|system|learner|approach)s?(name|id)?"
)
_DATASET = re.compile(r"(data|dataset|task|corpus|benchmark|problem|block|year|)s?(name|id|no)?")
_FOLD = re.compile(r"(cv|k|outer)?(fold|split|cv)(id|no|idx|index|number)?")
_REPEAT = re.compile(
    rf"{_FOLD.pattern}|randomstate|(random)?(seed|run|repeat|rep|repetition|trial)(id|no)?"
)


@dataclass(frozen=True)
class Roles:
    """The columns that the user has named."""

    dataset: Sequence[str] = ()
    method: str | None = None
    score: Sequence[str] = ()

    def names(self) -> list[str]:
        return [*self.dataset, *([self.method] if self.method else []), *self.score]


@dataclass
class Scores:
    frame: pd.DataFrame  # data sets × methods, NaN where a score is missing
    notes: list[str] = field(default_factory=list)  # how the table was understood


def read_scores(table: Table, roles: Roles, lower_is_better: bool = False) -> Scores:
    return _Reader(table, roles).read(lower_is_better)


def _is(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.fullmatch(re.sub(r"[\s_.:#-]", "", fold(name))))


class _Reader:
    """Columns are known by position, as their names may be empty or the same."""

    def __init__(self, table: Table, roles: Roles) -> None:
        self.table = table
        self.header = [name.strip() for name in table.header]
        self.notes: list[str] = []
        rows = {
            number: [" ".join(cell.split()) for cell in cells]
            for chunk in table.chunks()
            for number, *cells in zip(chunk.numbers, *map(column_text, chunk.columns), strict=True)
            if any(cell.strip() for cell in cells)
        }
        if marked := sorted(rows.keys() & table.not_data):
            rows = {number: cells for number, cells in rows.items() if number not in marked}
            numbers = ", ".join(map(str, marked))
            self.notes.append(f"Left out, as the file marks them as no data: rows {numbers}.")
        if not rows:
            raise self._error("there are no rows below the header; add the scores")
        self.cells = self._without_summaries(pd.DataFrame.from_dict(rows, orient="index"))
        self.datasets = [table.position(name, "--dataset") for name in roles.dataset]
        self.method = None if roles.method is None else table.position(roles.method, "--method")
        self.scores = [table.position(name, "--score") for name in roles.score]
        named = [*self.datasets, self.method, *self.scores]
        free = [i for i in self.cells if i not in named and (self.cells[i] != "").any()]
        self.repeats = [i for i in free if self._is_repeat(i)]
        free = [i for i in free if i not in self.repeats]
        self.numeric = [i for i in free if self._is_numeric(i)]
        self.names = [i for i in free if i not in self.numeric]

    def read(self, lower_is_better: bool) -> Scores:
        are_named = bool(self.scores)
        self._find_roles()
        for column in self.datasets + self.repeats:
            summaries = summary_names(self.cells[column].unique())
            self.cells = self.cells[~self.cells[column].isin(summaries)]
            self._note_left_out(summaries)
        entries = self._entries()
        used = [*self.datasets, self.method, *self.scores, *self.repeats]
        if unused := [name for i, name in enumerate(self.header) if name and i not in used]:
            self.notes.append(f"Not used: {quoted(unused)}.")
        groups = entries.groupby(["dataset", "method"], sort=False)["score"]
        if groups.size().max() > 1:
            self._check_repeats([i for i in self.names + self.numeric if i not in used])
            self._check_runs(entries)
            self.notes.append("Repeated scores are averaged: runs on one data set count as one.")
        means = groups.mean().unstack()
        frame = means.loc[entries["dataset"].unique(), entries["method"].unique()]
        frame = frame.rename_axis(index=None, columns=None)
        return Scores(self._just_scores(frame, are_named, lower_is_better), self.notes)

    def _just_scores(self, frame: pd.DataFrame, named: bool, lower_is_better: bool) -> pd.DataFrame:
        """Without summaries and sizes. Columns that the user has `named` all stay."""
        rows, columns = non_scores(frame)
        if named and self.method is None:
            columns = []
        elif named and not self.datasets:
            rows = []
        self._note_left_out(rows + columns)
        frame = frame.drop(index=rows, columns=columns)
        if not named and self.method is None and (odd := out_of_scale(frame, not lower_is_better)):
            raise self._error(
                f"the numbers in {quoted(odd)} are unlike the other scores; "
                "repeat --score for each column that is a method"
            )
        return frame

    def _note_left_out(self, names: list[str]) -> None:
        if names:
            self.notes.append(f"Left out, as no scores: {quoted(names)}.")

    def _without_summaries(self, cells: pd.DataFrame) -> pd.DataFrame:
        """Drop the means and totals below the table, whose cells would blur the columns' roles."""
        while len(cells) > 1 and (name := next(filter(None, cells.iloc[-1]))):
            if not is_summary(name) or cells.iloc[:-1].eq(name).any(axis=None):
                break
            self.notes.insert(0, f"Row {cells.index[-1]}, {name!r}, is a summary and is left out.")
            cells = cells.iloc[:-1]
        return cells

    def _is_repeat(self, column: int) -> bool:
        """Folds and seeds are; a split into train and test is not."""
        is_part = self.cells[column].str.fullmatch("train(ing)?", case=False).any()
        return _is(_REPEAT, self.header[column]) and not is_part

    def _is_numeric(self, column: int) -> bool:
        if _is(_METHOD, self.header[column]) or _is(_DATASET, self.header[column]):
            return False
        filled = [cell for cell in self.cells[column] if cell]
        units = [number.unit for number in map(split_number, filled) if number]
        counting = [[str(i + first) for i in range(len(filled))] for first in (0, 1)]
        is_row_number = column == 0 and len(filled) > 2 and filled in counting
        return 2 * max(map(units.count, set(units)), default=0) >= len(filled) and not is_row_number

    def _find_roles(self) -> None:
        if self.method is None and len(self.scores) < 2:
            self.method = self._find_method()
        names = [i for i in self.names if i != self.method]
        numeric = [i for i in self.numeric if i != self.method]
        if not self.datasets:
            if self.method is not None:
                integers = [i for i in numeric if self._is_integer(i)]
                names = [i for i in names + integers if self._crossed(i, self.method)]
            # Of several, the one that tells most rows apart; a name is better than a number.
            ranked = sorted(names, key=lambda i: (-self.cells[i].nunique(), self._is_integer(i)))
            self.datasets = ranked[:1] or self._ids(numeric) or self.repeats[:1]
            if self.datasets and self.datasets[0] in self.repeats:
                self.notes.append("Folds or runs of one data set are not independent data sets.")
        if not self.scores:
            self.scores = [i for i in numeric if i not in self.datasets]
            if len(self.scores) > 2 and is_summary(self.header[self.scores[-1]]):
                self.scores.pop()
        if not self.scores:
            raise self._error(f"none of {quoted(self.header)} holds numbers; name one with --score")
        if self.method is not None and self.datasets and len(self.scores) > 1:
            candidates = quoted([self.header[i] for i in self.scores])
            raise self._error(
                f"{candidates} could each be the score; choose one with --score, "
                "or, if they are the methods, repeat --score for each"
            )

    def _find_method(self) -> int | None:
        """The column of a long table's methods: one that is crossed with the data sets."""
        for column in self.names:
            if _is(_METHOD, self.header[column]) and self.cells[column].nunique() > 1:
                return column
        keys = self.datasets + self.names + [i for i in self.numeric if self._is_integer(i)]
        if len(self.numeric + self.scores) == 1:
            keys += self.repeats
        for pair in combinations(keys, 2):
            if not self._crossed(*pair) or not set(pair) & set(self.names):
                continue
            open_roles = [
                i
                for i in pair
                if i in self.names and not _is(_DATASET, self.header[i] or "unnamed")
            ]
            if len(open_roles) == 2:
                sizes = [self.cells[i].nunique() for i in pair]
                if sizes[0] == sizes[1]:
                    first, second = (repr(self.header[i]) for i in pair)
                    raise self._error(
                        f"say with --method whether {first} or {second} is the method"
                    )
                self.notes.append("The methods are taken to be the fewer; --method changes that.")
                return pair[sizes.index(min(sizes))]
            if open_roles:
                return open_roles[0]
        return None

    def _crossed(self, first: int, second: int) -> bool:
        """Whether most values of one column occur with most values of the other."""
        sizes = self.cells[first].nunique(), self.cells[second].nunique()
        pairs = len(self.cells[[first, second]].drop_duplicates())
        return pairs > max(sizes) and pairs > 0.6 * sizes[0] * sizes[1]

    def _is_integer(self, column: int) -> bool:
        return bool(self.cells[column].str.isdecimal().all())

    def _ids(self, numeric: list[int]) -> list[int]:
        """A first column of whole numbers, beside columns of fractions, names the data sets."""
        whole = [i for i in numeric if self._is_integer(i)]
        return whole if whole == [0] and len(numeric) > 2 and self.method is None else []

    def _entries(self) -> pd.DataFrame:
        """A row for each score, indexed by its row in the file."""
        headers = [self.header[i] for i in self.scores]
        for position, name in zip(self.scores, headers, strict=True):
            if headers.count(name) > 1 or not name:
                raise self._error(f"column {position + 1} needs a name of its own; rename it")
        numbers = self._numbers()
        datasets = (
            self._names(self.datasets) if self.datasets else "row " + numbers.index.astype(str)
        )
        methods = None if self.method is None else self._names([self.method])
        parts = []
        for position, name in zip(self.scores, headers, strict=True):
            is_transposed = methods is not None and not self.datasets
            parts.append(
                pd.DataFrame(
                    {
                        "dataset": name if is_transposed else datasets,
                        "method": name if methods is None else methods,
                        "score": numbers[position],
                    }
                )
            )
        self.notes.insert(0, self._layout())
        return pd.concat(parts)

    def _layout(self) -> str:
        datasets = " and ".join(self._called(i) for i in self.datasets)
        if self.method is None:
            return f"A column for each method; data sets in {datasets or 'rows'}."
        methods = f"Methods in {self._called(self.method)}"
        if not self.datasets:
            return f"{methods}; a column for each data set."
        return f"{methods}, data sets in {datasets}, scores in {self._called(self.scores[0])}."

    def _called(self, column: int) -> str:
        return f"column {self.header[column]!r}" if self.header[column] else f"column {column + 1}"

    def _names(self, columns: list[int]) -> pd.Series:
        for column in columns:
            for row in self.cells.index[self.cells[column] == ""][:1]:
                raise self._error(
                    f"row {row} has no name in {self._called(column)}; fill it in or delete the row"
                )
        names = self.cells[columns].agg(" / ".join, axis=1)
        return names.groupby(names.map(fold)).transform("first")

    def _numbers(self) -> pd.DataFrame:
        cells = {
            (row, column): cell
            for column in self.scores
            for row, cell in self.cells[column].items()
            if cell
        }
        written = {place: split_number(cell) for place, cell in cells.items()}
        found = [number for number in written.values() if number]
        marks = decimal_marks(found)
        units = [number.unit for number in found]
        unit = max(dict.fromkeys(units), key=units.count, default="")
        numbers = pd.DataFrame(float("nan"), self.cells.index, self.scores)
        for (row, column), number in written.items():
            where = f"row {row}, {self._called(column)}: {cells[row, column]!r}"
            if number and "," in number.digits and not marks:
                raise self._error(f"{where} has a decimal or a thousands comma; write it without")
            value = number and to_float(number.digits, "," if marks == {","} else ".")
            if number is None or value is None:
                raise self._error(f"{where} is not a number like the others; correct it")
            if number.unit != unit:
                raise self._error(
                    f"{where} is not in the same unit as the others; "
                    "convert it, or name the columns of scores with --score"
                )
            numbers.loc[row, column] = value
        return numbers

    def _check_repeats(self, unused: list[int]) -> None:
        """Only runs may be averaged, not different metrics or settings."""
        keys = self.datasets + self.repeats + ([] if self.method is None else [self.method])
        if not self.cells.duplicated(keys).any():
            return
        for column in unused:
            is_run_number = self._is_integer(column) and not self.header[column]
            if not is_run_number and self.cells.groupby(keys)[column].nunique().max() > 1:
                raise self._error(
                    f"a method has several scores on one data set, which differ in "
                    f"{self._called(column)}; keep one kind, add that column to --dataset, "
                    "or call it 'run' to have them averaged"
                )

    def _check_runs(self, entries: pd.DataFrame) -> None:
        def runs(columns: list[int]) -> pd.Series:
            names = pd.Series("", self.cells.index)
            for column in columns:
                names += f" {self.header[column]} " + self.cells[column]
            return names.str.strip()

        repeats = [i for i in self.repeats if i not in self.datasets]
        folds = [i for i in repeats if _is(_FOLD, self.header[i])]
        try:
            check_runs(entries.assign(run=runs(repeats), fold=runs(folds)))
        except InputError as error:
            raise self._error(str(error)) from None

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self.table.name}: {problem}")
