REPORT_TABLES = {
    "do_ng": DO_NG_TABLES,
    "mecac": MECAC_TABLES,
    "default_g": DEFAULT_G_TABLES,
    "corpora": table_files("corpora"),
}
REPORT_FILES = {"report": f"{RESULTS}/REPORT.md", "metrics": f"{RESULTS}/metrics.json"}
TARGETS.extend(REPORT_FILES.values())
VERDICTS = f"{RESULTS}/verdicts.json"
PAPERS.append(VERDICTS)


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
            opt_in=lambda wildcards: checksums(MECAC_TIMING, *OPT_IN_TABLES),
        ),


use rule job as record_verdicts with:
    input:
        tables=[name for name in PAPERS if name.endswith("_verdicts.csv")],
    output:
        metrics=VERDICTS,
    log:
        f"{LOGS}/record_verdicts.log",
    params:
        **call("verdicts:record_verdicts"),
