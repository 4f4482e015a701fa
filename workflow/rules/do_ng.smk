"""The reproduction of Do and Ng: training g, and the tables of the harness's scores."""


configfile: "config/paper.yaml"


validate(config, "../schemas/paper.schema.yaml")

DO_NG = config["paper"]
MIXED = [c for c in dict.fromkeys(DO_NG["corpora"] + DO_NG["beside"]) if c in CORPORA]
DO_NG_MIX = f"{MODELS}/do-ng/mix.json"
DO_NG_TRAINED = ["table1", "listings", "table2", "lengths"]
DO_NG_EXPERIMENTS = [*DO_NG_TRAINED, "curves"]

FACTS["do_ng_corpora"] = lambda e, c: MIXED + OWN_CORPORA
FACTS["do_ng_g"] = lambda e, c: Path(mix_without(c, SEEDS[0], "usual"))
FACTS["mixed_g"] = lambda e, c: {seed: mixes_to_score(e, c, seed) for seed in SEEDS}
FACTS["trained_g"] = lambda e, c: {
    source: Path(variants_file(e, source)) for source in PLAN.corpora(e) if source in (*MIXED, c)
}

DO_NG_SUMMARIES = {
    name: table_file(f"paper_{name}")
    for name in [
        *DO_NG_EXPERIMENTS,
        *("verdicts", "comparisons", "sensitivity", "leads", "choices"),
        *("datasets", "ranks", "pairs"),
    ]
}
DO_NG_SURFACES = {name: csv_file(f"paper_{name}") for name in ("statistics", "surfaces")}
DO_NG_TABLES = [*DO_NG_SUMMARIES.values(), *DO_NG_SURFACES.values()]
DO_NG_FIGURES = {
    name: figure_files(f"paper_{name}")
    for name in ("statistics", "surfaces", "leads", "transfer", "lengths", "curves", "diagram")
}
FIGURES.extend(sum(DO_NG_FIGURES.values(), []))
PAPERS.extend(sum(DO_NG_FIGURES.values(), DO_NG_TABLES))
TARGETS.append(DO_NG_MIX)


use rule job as resize_documents with:
    input:
        documents=corpus_file(),
    output:
        resized=f"{WORK}/resized/{{corpus}}.parquet",
    log:
        f"{LOGS}/resize_documents/{{corpus}}.log",
    params:
        **call("do_ng.resizing:resize", words=DO_NG["lengths"]["words"]),


use rule job as train_do_ng with:
    input:
        documents=lambda w: documents_file(w.experiment, w.corpus),
        tasks=work_file("tasks"),
    output:
        models=variants_file(),
        choices=work_file("training"),
    log:
        f"{LOGS}/train_do_ng/{{experiment}}/{{corpus}}.log",
    params:
        **call(
            "do_ng.training:train_variants",
            variants=lambda w: {s: variants_to_train(w.experiment, w.corpus, s) for s in SEEDS},
            grid=DO_NG["g_grid"],
        ),
    cache: True
    priority: 1


# Each model has a name of its own, as Snakemake cannot cache a list of outputs.
use rule job as train_do_ng_mixes with:
    input:
        **task_files("curves", MIXED),
    output:
        **{f"model_{place}": mix_without(corpus) for place, corpus in enumerate(MIXED)},
        choices=f"{WORK}/mixes/{{seed}}/{{choice}}.parquet",
    log:
        f"{LOGS}/train_do_ng_mixes/{{seed}}/{{choice}}.log",
    params:
        **call(
            "do_ng.training:train_mixes",
            without=MIXED,
            variants=lambda w: mix_variant(w.choice),
            grid=DO_NG["g_grid"],
        ),
    cache: True
    priority: 1


use rule train_do_ng_mixes as train_do_ng_mix_of_all with:
    output:
        model=DO_NG_MIX,
        choices=f"{WORK}/mix.parquet",
    log:
        f"{LOGS}/train_do_ng_mix_of_all.log",
    params:
        **call(
            "do_ng.training:train_mixes",
            without=[None],
            variants=mix_variant("usual"),
            grid=DO_NG["g_grid"],
            seed=SEEDS[0],
        ),


use rule job as tabulate_do_ng with:
    input:
        scores=job_files("scores", *DO_NG_EXPERIMENTS),
        chosen=job_files("choices", *DO_NG_EXPERIMENTS)
        + [work_file("training", e, c) for e in DO_NG_TRAINED for c in PLAN.corpora(e)]
        + [f"{WORK}/mixes/{seed}/usual.parquet" for seed in SEEDS],
    output:
        **DO_NG_SUMMARIES,
    log:
        f"{LOGS}/tabulate_do_ng.log",
    params:
        **call("do_ng.summary:tabulate", paper=DO_NG),


use rule job as tabulate_do_ng_surfaces with:
    input:
        **task_files("table2", MIXED),
        models=[variants_file("table2", corpus) for corpus in MIXED],
    output:
        **DO_NG_SURFACES,
    log:
        f"{LOGS}/tabulate_do_ng_surfaces.log",
    params:
        **call("do_ng.surfaces:tabulate_surfaces", seed=SEEDS[0]),


use rule job as draw_do_ng with:
    input:
        tables=DO_NG_TABLES,
    output:
        **DO_NG_FIGURES,
    log:
        f"{LOGS}/draw_do_ng.log",
    params:
        **call("do_ng.figures:draw_figures"),
