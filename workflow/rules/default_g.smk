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
FACTS["names_tasks"] = lambda e, c: {
    "test": for_corpus(EVALUATION["names"]["tasks"], c),
    "holdout": EVALUATION["names"]["holdout_tasks"],
}
GRID = [EVALUATION["grid"]["middle"] | case for case in EVALUATION["grid"]["cases"].values()]
FACTS["grid_corpora"] = lambda e, c: [c for c in HELD_OUT_CORPORA if any(c in x["corpora"] for x in GRID)]
SEVERAL = EVALUATION["several_labels"]["corpora"]
FACTS["several_corpora"] = lambda e, c: [c for c in HELD_OUT_CORPORA if c in SEVERAL]
# The grid's sampler writes the labels: numbers, or "yes" and "no".
FACTS["labels"] = lambda e, c: "as stored" if e == "grid" else "numbers"

# For each table: its experiment, and the scores on the same tasks that join that one's own.
WITHOUT_NAMES = [work_file("scores-ours", "peers", c) for c in PLAN.corpora("names")]
COMPARED = {
    "fewshot_names": ("names", WITHOUT_NAMES),
    "fewshot_several": ("several", []),
    "opt_in/encoder_names": ("encoder_names", WITHOUT_NAMES + job_files("scores", "names")),
    "opt_in/encoder_several": ("encoder_several", job_files("scores", "several")),
}
# An experiment none of whose corpora is configured has no tables.
TABLES_OF = {
    e: [table_file(name), table_file(f"{name}_leads")] if PLAN.corpora(e) else []
    for name, (e, _) in COMPARED.items()
}
GRID_TABLES = [table_file("fewshot_grid"), csv_file("fewshot_reliability")]

DEFAULT_G_SUMMARIES = {
    name: table_file(f"fewshot_{name}")
    for name in ("accuracy", "leads", "calibration", "confidence", "settings")
}
DEFAULT_G_TABLES = [*DEFAULT_G_SUMMARIES.values(), *TABLES_OF["names"], *TABLES_OF["several"]]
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
        **call("default_g.grid_tables:tabulate", order=list(EVALUATION["grid"]["cases"])),


use rule job as compare_methods with:
    input:
        scores=lambda w: job_files("scores", COMPARED[w.name][0]),
        beside=lambda w: COMPARED[w.name][1],
    output:
        means=table_file("{name}"),
        leads=table_file("{name}_leads"),
    log:
        f"{LOGS}/compare_methods/{{name}}.log",
    wildcard_constraints:
        name=one_of(COMPARED),
    params:
        **call("default_g.tabulate:compare", suites=SUITES),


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
