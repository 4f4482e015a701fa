"""Opt-in targets. Their tables are committed, and the default target reads them as they are."""

SLOW_TIMES = f"{TIMINGS}/slow_peers.csv"
OPT_IN_TABLES = [csv_file("opt_in/traps"), csv_file("opt_in/ablations"), *compared_tables("opt_in/")]
# The package has this model built in, on a runtime that needs no torch.
IS_BUILT_IN = EVALUATION["encoder"] == "sentence-transformers/all-MiniLM-L6-v2"
ABLATION_FOLD, ABLATION_TASKS = EVALUATION["ablation_fold"], EVALUATION["ablation_tasks"]

FACTS["encoder"] = lambda e, c: "english" if IS_BUILT_IN else EVALUATION["encoder"]
FACTS["unseen_encoder_g"] = lambda e, c: unseen_g(c, "rich/with-encoder")
FACTS["encoder_python"] = lambda e, c: "python" if IS_BUILT_IN else EVALUATION["heavy_python"]
FACTS["bfloat16"] = lambda e, c: EVALUATION["bfloat16"] and e == "setfit"
FACTS["ablation_corpora"] = lambda e, c: [
    c for c in PEER_CORPORA if ABLATION_FOLD in (FOLD_OF.get(c), *languages(c).values())
]
FACTS["ablation_parity"] = lambda e, c: {
    l: parity for l, parity in FACTS["test_parity"](e, c).items() if languages(c)[l] == ABLATION_FOLD
}
FACTS["ablated_g"] = lambda e, c: {
    **{p: Path(f"{MODELS}/rich/{ABLATION_FOLD}-without-{p}.json") for p in TRAIN["ablations"]},
    "training": Path(UNTRAINED_G),
}
FACTS["ablation_tasks"] = lambda e, c: ABLATION_TASKS["languages" if languages(c) else "corpus"]
FACTS["peer_choices"] = lambda e, c: Path(work_file("choices-peers", "peers", c))


for name, is_tuned in {"encoder": False, "setfit": False, "minilm": True, "fasttext": True}.items():

    rule:
        name:
            name
        input:
            csv_file(f"opt_in/scores_{name}"),
            [csv_file(f"opt_in/settings_{name}")] * is_tuned,
            compared_tables(f"opt_in/{name}_"),


rule mpnet:
    input:
        compared_tables("opt_in/mpnet_"),


use rule job as keep_scores with:
    input:
        unpack(lambda w: task_files(w.experiment)),
        scores=lambda w: job_files("scores", w.experiment),
    output:
        table=csv_file("opt_in/scores_{experiment}"),
    log:
        f"{LOGS}/keep_scores/{{experiment}}.log",
    params:
        **call("harness.kept:keep_scores"),


use rule job as keep_settings with:
    input:
        choices=lambda w: job_files("choices", w.experiment),
    output:
        table=csv_file("opt_in/settings_{experiment}"),
    log:
        f"{LOGS}/keep_settings/{{experiment}}.log",
    params:
        **call("harness.kept:keep_settings"),


use rule job as ablations with:
    input:
        scores=job_files("scores", "ablations"),
    output:
        table=table_file("opt_in/ablations"),
    log:
        f"{LOGS}/ablations.log",
    params:
        **call("default_g.ablations:tabulate", suites=SUITES),


use rule job as no_trap with:
    input:
        scores=job_files("scores", "traps"),
    output:
        table=csv_file("opt_in/traps"),
    log:
        f"{LOGS}/no_trap.log",
    params:
        **call("default_g.traps:tabulate"),


use rule job as time_fewshot with:
    input:
        **task_files("times"),
        needs=sorted(set(files_in(timed_methods("times")))),
    output:
        table=TIMES,
    log:
        f"{LOGS}/time_fewshot.log",
    params:
        **timing("times", FACTS["encoder_python"]("", ""), 5, [SLOW_TIMES]),


use rule job as time_slow_peers with:
    input:
        **task_files("slow_times"),
    output:
        table=SLOW_TIMES,
    log:
        f"{LOGS}/time_slow_peers.log",
    params:
        **timing("slow_times", EVALUATION["heavy_python"], 3),
    resources:
        mem_mb=3000,
