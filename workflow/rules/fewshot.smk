configfile: "config/fewshot.yaml"


validate(config, "../schemas/fewshot.schema.yaml")


include: "fewshot_common.smk"


FEWSHOT_TABLES = [csv_file(f"fewshot_{name}") for name in ("accuracy", "calibration", "targets")]
FEWSHOT_OPTIONAL_TABLES = [opt_in_file("traps"), opt_in_file("ablations"), FEWSHOT_TIMINGS]
FEWSHOT_FIGURES = figure_files("fewshot_ranks")
if os.path.exists(FEWSHOT_TIMINGS):
    FEWSHOT_FIGURES += figure_files("fewshot_time")
TARGETS.extend([*FEWSHOT_TABLES, *fewshot_files("ours")])
FIGURES.extend(FEWSHOT_FIGURES)


use rule job as sample_fewshot_tasks with:
    input:
        documents=corpus_file(),
    output:
        tasks=fewshot_file("tasks"),
    log:
        f"{LOGS}/sample_fewshot_tasks/{{corpus}}.log",
    params:
        **call(
            "default_g.sampling:sample",
            seed=config["seed"],
            counts=lambda w: FEWSHOT["tasks_a_language" if languages(w) else "tasks"],
            shots=FEWSHOT["shots"],
            classes=FEWSHOT["classes"],
            queries=FEWSHOT["queries"],
            test_parity=test_parity,
            bao=lambda w: FEWSHOT["bao"] if w.corpus == "newsgroups" else None,
        ),


use rule job as score_peers with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
    output:
        scores=fewshot_file("peers"),
        settings=fewshot_file("settings"),
    log:
        f"{LOGS}/score_peers/{{corpus}}.log",
    params:
        **call("default_g.peers.score:score_peers"),
    cache: True


use rule job as score_default_g with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
        models=unseen_models,
    output:
        scores=fewshot_file("ours"),
        bins=fewshot_file("bins"),
    log:
        f"{LOGS}/score_default_g/{{corpus}}.log",
    params:
        **call("default_g.ours:score_ours", languages=languages),
    cache: True


use rule job as score_paper_g_uneven with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
        model=lambda w: paper_mix_without(w.corpus),
    output:
        scores=fewshot_file("paper_g"),
    log:
        f"{LOGS}/score_paper_g_uneven/{{corpus}}.log",
    params:
        **call("default_g.ours:score_paper_g"),


# Opt-in tables come in as checksums: as inputs, they would make their rules run.
use rule job as tabulate_fewshot with:
    input:
        scores=fewshot_files("peers") + fewshot_files("paper_g") + fewshot_files("ours"),
        bins=fewshot_files("bins"),
        tuning=fewshot_files("settings"),
        documents=[corpus_file(corpus) for corpus in FEWSHOT_CORPORA],
        tasks=fewshot_files("tasks"),
    output:
        accuracy=table_files("fewshot_accuracy"),
        calibration=table_files("fewshot_calibration"),
        targets=table_files("fewshot_targets"),
        settings=csv_file("fewshot_settings"),
    log:
        f"{LOGS}/tabulate_fewshot.log",
    params:
        **call(
            "default_g.tabulate:tabulate",
            places={"folder": f"{TABLES}/opt_in"},
            kept=kept_scores,
            suites=SUITES,
            seed=config["seed"],
        ),


use rule job as draw_fewshot_ranks with:
    input:
        accuracy=csv_file("fewshot_accuracy"),
    output:
        figure=figure_files("fewshot_ranks"),
    log:
        f"{LOGS}/draw_fewshot_ranks.log",
    params:
        **call("default_g.figures:draw_ranks"),


use rule job as draw_fewshot_time with:
    input:
        accuracy=csv_file("fewshot_accuracy"),
    output:
        figure=figure_files("fewshot_time"),
    log:
        f"{LOGS}/draw_fewshot_time.log",
    params:
        **call(
            "default_g.figures:draw_time",
            places={"timings": FEWSHOT_TIMINGS},
            checksum=lambda w: checksum_of(FEWSHOT_TIMINGS),
        ),
