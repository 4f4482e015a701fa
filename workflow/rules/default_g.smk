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

DEFAULT_G_SUMMARIES = {n: table_files(f"fewshot_{n}") for n in ("accuracy", "leads", "calibration")}
DEFAULT_G_TABLES = sum(DEFAULT_G_SUMMARIES.values(), [])
TARGETS.extend(DEFAULT_G_TABLES)
FIGURES.extend(figure_files("fewshot_ranks"))
FIGURES.extend(figure_files("fewshot_time") if os.path.exists(TIMES) else [])


use rule job as tabulate_default_g with:
    input:
        **task_files("peers"),
        scores=job_files("scores", "peers"),
        choices=job_files("choices", "peers"),
    output:
        **DEFAULT_G_SUMMARIES,
        settings=csv_file("fewshot_settings"),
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
