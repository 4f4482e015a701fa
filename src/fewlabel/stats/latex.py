"""LaTeX tables in which every cell stays text."""

import re
from collections.abc import Iterable, Sequence

_ESCAPES = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "&%$#_{}"},
        # After a row's closing \\, a bare [ or * would be read as its argument.
        **{sign: "{" + sign + "}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "−": "$-$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "α": r"$\alpha$",
        "γ": r"$\gamma$",
    }
)


def escape_latex(text: object) -> str:
    """LaTeX source that prints `text` as it is, on one line."""
    one_line = re.sub(r"[\s\x00-\x1f\x7f]+", " ", str(text))
    return re.sub("-(?=-)", "-{}", one_line.translate(_ESCAPES))  # -- would print as one dash


def latex_tabular(header: Sequence[object], rows: Iterable[Sequence[object]], align: str) -> str:
    """A booktabs `tabular`. `align` has a letter for each column: l, c or r."""

    def line(cells: Sequence[object]) -> str:
        return " & ".join(map(escape_latex, cells)) + r" \\"

    lines = [rf"\begin{{tabular}}{{{align}}}", r"\toprule", line(header), r"\midrule"]
    return "\n".join([*lines, *map(line, rows), r"\bottomrule", r"\end{tabular}", ""])
