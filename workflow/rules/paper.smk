configfile: "config/paper.yaml"


validate(config, "../schemas/paper.schema.yaml")


include: "paper_common.smk"


PAPER_SUMMARIES = ["table1", "table2", "curves", "datasets", "comparisons", "leads"]
PAPER_TABLES = [
    *(f for name in [*PAPER_SUMMARIES, "choices", "ranks", "pairs"] for f in table_files(f"paper_{name}")),
    csv_file("paper_statistics"),
    csv_file("paper_surfaces"),
]
PAPER_FIGURE_NAMES = [
    f"paper_{name}" for name in ("statistics", "surfaces", "transfer", "curves", "diagram")
]
PAPER_FIGURES = [file for name in PAPER_FIGURE_NAMES for file in figure_files(name)]
PAPERS.extend([*PAPER_TABLES, *PAPER_FIGURES, *(path for *_, path in paper_models())])
FIGURES.extend(PAPER_FIGURES)


use rule job as sample_paper_tasks with:
    input:
        corpus=paper_corpus,
    output:
        tasks=paper_file("tasks"),
    log:
        f"{LOGS}/sample_paper_tasks/{{experiment}}/{{name}}.log",
    params:
        **call(
            "do_ng.sampling:sample_tasks",
            seed=config["seed"],
            classes=PAPER["classes"],
            queries=PAPER["queries"],
            shots=lambda wildcards: PAPER[wildcards.experiment]["shots"],
            counts=lambda wildcards: PAPER[wildcards.experiment]["tasks"],
        ),


use rule job as train_paper_g with:
    input:
        corpus=paper_corpus,
        tasks=paper_file("tasks"),
    output:
        **named_apart(paper_variants().values()),
    log:
        f"{LOGS}/train_paper_g/{{experiment}}/{{name}}.log",
    params:
        **call("do_ng.training:train_variants", grid=PAPER["g_grid"]),
    cache: True


use rule job as train_paper_mixes with:
    input:
        corpora=[corpus_file(corpus) for corpus in PAPER_CORPORA],
        tasks=[paper_file("tasks", "curves", corpus) for corpus in PAPER_CORPORA],
    output:
        mix=PAPER_MIX,
        **named_apart(map(paper_mix_without, PAPER_CORPORA)),
    log:
        f"{LOGS}/train_paper_mixes.log",
    params:
        **call(
            "do_ng.training:train_mixes",
            grid={key: PAPER["g_grid"][key] for key in ("gamma", "softmax")},
        ),
    priority: 1  # the longest job, and others wait for it
    cache: True


use rule job as score_paper_rivals with:
    input:
        corpus=paper_corpus,
        tasks=paper_file("tasks"),
    output:
        scores=paper_file("rival_scores"),
        choices=paper_file("rival_choices"),
    log:
        f"{LOGS}/score_paper_rivals/{{experiment}}/{{name}}.log",
    params:
        **call("do_ng.score_rivals:score_rivals", grid=PAPER["baseline_grid"]),
    cache: True


use rule job as score_paper_g with:
    input:
        corpus=paper_corpus,
        tasks=paper_file("tasks"),
        models=lambda wildcards: list(paper_models_to_score(wildcards).values()),
    output:
        scores=paper_file("g_scores"),
    log:
        f"{LOGS}/score_paper_g/{{experiment}}/{{name}}.log",
    params:
        **call(
            "do_ng.score_g:score_g",
            methods=lambda wildcards: list(paper_models_to_score(wildcards)),
        ),


use rule job as tabulate_paper with:
    input:
        scores=paper_files("g_scores") + paper_files("rival_scores"),
    output:
        **{name: table_files(f"paper_{name}") for name in PAPER_SUMMARIES},
    log:
        f"{LOGS}/tabulate_paper.log",
    params:
        **call(
            "do_ng.summary:tabulate",
            corpora=PAPER_CORPORA,
            split_corpus=PAPER["table1"]["corpus"],
        ),


use rule job as tabulate_paper_choices with:
    input:
        models=[path for *_, path in paper_models()],
        choices=paper_files("rival_choices"),
    output:
        table=table_files("paper_choices"),
    log:
        f"{LOGS}/tabulate_paper_choices.log",
    params:
        **call("do_ng.summary:tabulate_choices", labels=[label for *label, _ in paper_models()]),


use rule job as rank_paper_methods with:
    input:
        datasets=csv_file("paper_datasets"),
    output:
        ranks=table_files("paper_ranks"),
        pairs=table_files("paper_pairs"),
    log:
        f"{LOGS}/rank_paper_methods.log",
    params:
        **call("do_ng.friedman:tabulate_ranks"),


use rule job as tabulate_paper_surfaces with:
    input:
        corpora=[corpus_file(corpus) for corpus in PAPER_CORPORA],
        tasks=[paper_file("tasks", "table2", corpus) for corpus in PAPER_CORPORA],
        models=[paper_variants("table2", corpus)[paper_names.G] for corpus in PAPER_CORPORA],
    output:
        statistics=csv_file("paper_statistics"),
        surfaces=csv_file("paper_surfaces"),
    log:
        f"{LOGS}/tabulate_paper_surfaces.log",
    params:
        **call("do_ng.surfaces:tabulate_surfaces", names=PAPER_CORPORA),


use rule job as draw_paper_figures with:
    input:
        **{
            name: csv_file(f"paper_{name}")
            for name in ("statistics", "surfaces", "table2", "curves", "datasets")
        },
    output:
        **{name: figure_files(name) for name in PAPER_FIGURE_NAMES},
    log:
        f"{LOGS}/draw_paper_figures.log",
    params:
        **call("do_ng.figures:draw_figures"),
