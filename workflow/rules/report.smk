REPORT_TABLES = {
    "paper": PAPER_TABLES,
    "mecac": MECAC_TABLES,
    "fewshot": FEWSHOT_TABLES,
    "corpora": table_files("corpora"),
}
REPORT_FILES = {"report": f"{RESULTS}/REPORT.md", "metrics": f"{RESULTS}/metrics.json"}
# As inputs, these would pull their opt-in rules into the default target.
REPORT_OPT_IN = [Path(name) for name in (MECAC_TIMING, *FEWSHOT_OPTIONAL_TABLES)]
TARGETS.extend(REPORT_FILES.values())


use rule job as report_text with:
    input:
        tables=sum(REPORT_TABLES.values(), []),
    output:
        **REPORT_FILES,
    log:
        f"{LOGS}/report_text.log",
    params:
        **call(
            "report.study:report_study",
            sections=[name for name, tables in REPORT_TABLES.items() if tables],
            opt_in=lambda wildcards: hashlib.sha256(
                b"".join(path.read_bytes() for path in REPORT_OPT_IN if path.exists())
            ).hexdigest(),
        ),
