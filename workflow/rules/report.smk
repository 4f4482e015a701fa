"""What people read: the report, its appendix, and the tables in LaTeX."""

TEMPLATES = checksums(*sorted(Path("src/fewlabel/study/report/templates").glob("*.jinja")))
ONLY_DRAWN = [*DO_NG_SURFACES.values(), csv_file("fewshot_reliability")]
PAPER_TABLES, OTHER_TABLES = (
    [str(file) for file in files if file.endswith(".csv") and file not in ONLY_DRAWN]
    for files in (PAPERS, TARGETS)
)
KEPT_TABLES = [str(file) for file in OPT_IN_TABLES if os.path.exists(file)]
PAPER_LATEX, OTHER_LATEX = (
    [file.removesuffix(".csv") + ".tex" for file in files]
    for files in (PAPER_TABLES, OTHER_TABLES + KEPT_TABLES)
)
REPORT_FILES = {
    "report": f"{RESULTS}/REPORT.md",
    "appendix": f"{RESULTS}/APPENDIX.md",
    "metrics": f"{RESULTS}/metrics.json",
}
VERDICTS = f"{RESULTS}/verdicts.json"
PAPERS.extend([VERDICTS, *PAPER_LATEX])
TARGETS.extend([*REPORT_FILES.values(), *OTHER_LATEX])


use rule job as report_text with:
    input:
        tables=PAPER_TABLES + OTHER_TABLES,
    output:
        **REPORT_FILES,
    log:
        f"{LOGS}/report_text.log",
    params:
        templates=TEMPLATES,
        **call(
            "report.pages:write_pages",
            opt_in=checksums(*KEPT_TABLES),
            figures=sorted({Path(file).stem for file in FIGURES}),
            paper=DO_NG,
            criteria=MECAC["criteria"],
            published=EVALUATION["published"],
        ),


use rule job as typeset_papers with:
    input:
        tables=PAPER_TABLES,
    output:
        latex=PAPER_LATEX,
    log:
        f"{LOGS}/typeset_papers.log",
    params:
        templates=TEMPLATES,
        **call("report.typeset:typeset", opt_in={}),


use rule job as typeset_others with:
    input:
        tables=OTHER_TABLES,
    output:
        latex=OTHER_LATEX,
    log:
        f"{LOGS}/typeset_others.log",
    params:
        templates=TEMPLATES,
        **call("report.typeset:typeset", opt_in=checksums(*KEPT_TABLES)),


use rule job as record_verdicts with:
    input:
        tables=[name for name in PAPER_TABLES if name.endswith("_verdicts.csv")],
    output:
        metrics=VERDICTS,
    log:
        f"{LOGS}/record_verdicts.log",
    params:
        **call("verdicts:record_verdicts"),
