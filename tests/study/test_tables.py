import polars as pl
import pytest

from fewlabel.study.check_tables import differences
from fewlabel.study.tables import read_table, write_table


def test_a_table_is_written_with_three_decimals(tmp_path):
    table = pl.DataFrame({"corpus": ["007", "1"], "my_note": ["50%_", None], "x": [2 / 3, -1e-5]})
    write_table(table, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "corpus,my_note,x\n007,50%_,0.667\n1,,0.000\n"
    assert read_table(tmp_path / "t.csv").rows() == [("007", "50%_", 0.667), ("1", None, 0.0)]


@pytest.mark.parametrize(
    ("name", "rows", "fault"),
    [
        ("t", "0.505,holds,-0.001 ± 0.02\n", None),
        ("t", "0.506,holds,0.001 ± 0.02\n", "line 2, mean: 0.500 became 0.506"),
        ("t", "0.500,undecided,0.001 ± 0.02\n", "verdict: holds became undecided"),
        ("t", "0.500,holds,0.001 ± 0.03\n", "note"),
        ("t", ",holds,0.001 ± 0.02\n", "mean"),
        ("t", "", "another number of rows"),
        ("new", "", "new.csv: not in"),
    ],
)
def test_a_rerun_must_agree_in_numbers_and_words(tmp_path, name, rows, fault):
    first = "0.500,holds,0.001 ± 0.02\n"
    for path, text in {"old/t": first, "old/opt_in": first, f"new/{name}": rows}.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / f"{path}.csv").write_text("mean,verdict,note\n" + text, encoding="utf-8")
    found = differences(tmp_path / "old", tmp_path / "new")
    assert [fault in line for line in found] == ([True] if fault else [])


def test_a_rerun_with_no_tables_does_not_pass(tmp_path):
    assert differences(tmp_path, tmp_path) == [f"{tmp_path} has no tables"]


def test_a_fingerprint_that_reads_as_an_overflowing_number_equals_itself(tmp_path):
    (tmp_path / "scores.csv").write_text("fingerprint\n72114e4691\n")
    assert differences(tmp_path, tmp_path) == []
