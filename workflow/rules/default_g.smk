"""The default g against its peers."""


configfile: "config/fewshot.yaml"


validate(config, "../schemas/fewshot.schema.yaml")

EVALUATION = config["fewshot"]
TIMES = f"{TIMINGS}/fewshot.csv"

# A built-in corpus is tested only if some g was trained without it.
HELD_OUT_CORPORA = [c for c in CORPORA if c in FOLD_OF or languages(c)]
PEER_CORPORA = [c for c in HELD_OUT_CORPORA if c not in EVALUATION["leave_out"]]
FACTS["peer_corpora"] = lambda e, c: PEER_CORPORA
FACTS["untranslated_corpora"] = lambda e, c: [c for c in PEER_CORPORA if not languages(c)]
FACTS["task_counts"] = lambda e, c: EVALUATION["tasks_a_language" if languages(c) else "tasks"]
FACTS["bao"] = lambda e, c: EVALUATION["bao"] if c == "newsgroups" else None
GRID = {name: EVALUATION["grid"]["middle"] | case for name, case in EVALUATION["grid"]["cases"].items()}
FACTS["grid_corpora"] = lambda e, c: [
    c for c in HELD_OUT_CORPORA if any(c in case["corpora"] for case in GRID.values())
]
SEVERAL = EVALUATION["several_labels"]["corpora"]
FACTS["several_corpora"] = lambda e, c: [c for c in HELD_OUT_CORPORA if c in SEVERAL]
# The grid's sampler writes the labels: numbers, or "yes" and "no".
GRID_LABELS = {name: "names" if case.get("names") else "as stored" for name, case in GRID.items()}
FACTS["labels"] = lambda e, c: GRID_LABELS if e == "grid" else "numbers"

# An experiment none of whose corpora is configured has no tables.
COMPARED = {
    entry["compare"]["table"]: entry["compare"] | {"experiment": name}
    for name, entry in config["experiments"].items()
    if "compare" in entry and PLAN.corpora(name)
}
GRID_TABLES = [table_file("fewshot_grid"), csv_file("fewshot_reliability")]

DEFAULT_G_SUMMARIES = {
    name: table_file(f"fewshot_{name}")
    for name in ("accuracy", "leads", "calibration", "confidence", "settings")
}
DEFAULT_G_TABLES = [*DEFAULT_G_SUMMARIES.values(), *compared_tables("fewshot_")]
DEFAULT_G_TABLES += GRID_TABLES * bool(PLAN.corpora("grid"))
TARGETS.extend(DEFAULT_G_TABLES)
FIGURES.extend(figure_files("fewshot_ranks"))
FIGURES.extend(figure_files("fewshot_time") * os.path.exists(TIMES))
FIGURES.extend(figure_files("fewshot_names") * bool(PLAN.corpora("names")))
RELIABILITY_FIGURES = {n: figure_files(f"fewshot_{n}") for n in ("reliability", "grid")}
FIGURES.extend(sum(RELIABILITY_FIGURES.values(), []) * bool(PLAN.corpora("grid")))


use rule job as tabulate_default_g with:
    input:
        **task_files("peers"),
        scores=job_files("scores", "peers"),
        several=job_files("scores", "several"),
        choices=job_files("choices", "peers"),
    output:
        **DEFAULT_G_SUMMARIES,
    log:
        f"{LOGS}/tabulate_default_g.log",
    params:
        **call(
            "default_g.tabulate:tabulate",
            kept=lambda w: checksums(*sorted(Path(TABLES, "opt_in").glob("scores_*.csv"))),
            suites=SUITES,
            order=PLAN.method_names("peers", "encoder", "minilm", "fasttext", "setfit"),
            seed=config["seed"],
        ),


use rule job as tabulate_grid with:
    input:
        scores=job_files("scores", "grid"),
    output:
        table=table_file("fewshot_grid"),
        bins=csv_file("fewshot_reliability"),
    log:
        f"{LOGS}/tabulate_grid.log",
    params:
        **call("default_g.grid_tables:tabulate", order=list(GRID)),


use rule job as compare_methods with:
    input:
        scores=lambda w: job_files("scores", COMPARED[w.name]["experiment"]),
        beside=scores_beside,
    output:
        means=table_file("{name}"),
        leads=table_file("{name}_leads"),
    log:
        f"{LOGS}/compare_methods/{{name}}.log",
    wildcard_constraints:
        name=one_of(COMPARED),
    params:
        **call("default_g.tabulate:compare", suites=compared_suites),


use rule job as draw_default_g_ranks with:
    input:
        accuracy=csv_file("fewshot_accuracy"),
    output:
        figure=figure_files("fewshot_ranks"),
    log:
        f"{LOGS}/draw_default_g_ranks.log",
    params:
        **call("default_g.figures:draw_ranks"),


use rule draw_default_g_ranks as draw_default_g_time with:
    output:
        figure=figure_files("fewshot_time"),
    log:
        f"{LOGS}/draw_default_g_time.log",
    params:
        **call("default_g.figures:draw_time", timings=lambda w: checksums(TIMES)),


use rule job as draw_default_g_names with:
    input:
        means=csv_file("fewshot_names"),
    output:
        figure=figure_files("fewshot_names"),
    log:
        f"{LOGS}/draw_default_g_names.log",
    params:
        **call("default_g.figures:draw_names"),


use rule job as draw_reliability with:
    input:
        cells=csv_file("fewshot_grid"),
        bins=csv_file("fewshot_reliability"),
    output:
        **RELIABILITY_FIGURES,
    log:
        f"{LOGS}/draw_reliability.log",
    params:
        **call("default_g.figures:draw_reliability"),
