"""Check a rerun's tables against earlier ones: python -m fewlabel.study.check_tables OLD NEW"""

import argparse
import csv
import re
import sys
from pathlib import Path

TOLERANCE = 0.005
_NUMBER = re.compile(r"([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


def differences(expected: Path, found: Path, tolerance: float = TOLERANCE) -> list[str]:
    """What is wrong with the CSV tables in `found`. Words, and so verdicts, must be the same.

    A table that only `expected` has is no fault: an opt-in target made it.
    """
    tables = sorted(path.relative_to(found) for path in found.rglob("*.csv"))
    faults = [] if tables else [f"{found} has no tables"]
    for name in tables:
        if not (expected / name).is_file():
            faults.append(f"{name}: not in {expected}")
            continue
        old, new = _rows(expected / name), _rows(found / name)
        if len(old) != len(new) or old[:1] != new[:1]:
            faults.append(f"{name}: other columns, or another number of rows")
            continue
        faults += [
            f"{name}, line {line}, {column}: {was} became {now}"
            for line, rows in enumerate(zip(old, new, strict=True), start=1)
            for column, was, now in zip(old[0], *rows, strict=True)
            if not _agree(was, now, tolerance)
        ]
    return faults


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.reader(lines))


def _agree(was: str, now: str, tolerance: float) -> bool:
    old, new = _NUMBER.split(was), _NUMBER.split(now)
    return old[::2] == new[::2] and all(
        a == b or round(abs(float(a) - float(b)), 9) <= tolerance
        for a, b in zip(old[1::2], new[1::2], strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path, help="the folder of earlier tables")
    parser.add_argument("found", type=Path, help="the folder of the rerun's tables")
    parser.add_argument("--tolerance", type=float, default=TOLERANCE)
    given = parser.parse_args()
    if faults := differences(given.expected, given.found, given.tolerance):
        sys.exit("\n".join(faults))
    print(f"{len(list(given.found.rglob('*.csv')))} tables agree within {given.tolerance}")


if __name__ == "__main__":
    main()
