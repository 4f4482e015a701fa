configfile: "config/paper.yaml"


validate(config, "../schemas/paper.schema.yaml")


include: "paper_common.smk"


TARGETS.extend(path for *_, path in paper_models())


rule sample_paper_tasks:
    input:
        corpus=paper_corpus,
    output:
        tasks=paper_file("tasks"),
    log:
        f"{LOGS}/sample_paper_tasks/{{experiment}}/{{name}}.log",
    params:
        **call(
            "paper.sampling:sample_tasks",
            seed=config["seed"],
            classes=PAPER["classes"],
            queries=PAPER["queries"],
            shots=lambda wildcards: PAPER[wildcards.experiment]["shots"],
            counts=lambda wildcards: PAPER[wildcards.experiment]["tasks"],
        ),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    conda:
        ENV
    shell:
        CALL


rule train_paper_g:
    input:
        corpus=paper_corpus,
        tasks=paper_file("tasks"),
    output:
        models=list(paper_variants().values()),
    log:
        f"{LOGS}/train_paper_g/{{experiment}}/{{name}}.log",
    params:
        **call("paper.training:train_variants", grid=PAPER["g_grid"]),
    cache: True
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    conda:
        ENV
    shell:
        CALL


rule train_paper_mixes:
    input:
        corpora=[corpus_file(corpus) for corpus in PAPER_CORPORA],
        tasks=[paper_file("tasks", "curves", corpus) for corpus in PAPER_CORPORA],
    output:
        mix=PAPER_MIX,
        mixes_without=[paper_mix_without(corpus) for corpus in PAPER_CORPORA],
    log:
        f"{LOGS}/train_paper_mixes.log",
    params:
        **call(
            "paper.training:train_mixes",
            grid={key: PAPER["g_grid"][key] for key in ("gamma", "softmax")},
        ),
    priority: 1  # the longest job, and others wait for it
    cache: True
    threads: 1
    resources:
        mem_mb=1500,
        runtime=15,
    conda:
        ENV
    shell:
        CALL


rule score_paper_rivals:
    input:
        corpus=paper_corpus,
        tasks=paper_file("tasks"),
    output:
        scores=paper_file("rival_scores"),
        choices=paper_file("rival_choices"),
    log:
        f"{LOGS}/score_paper_rivals/{{experiment}}/{{name}}.log",
    params:
        **call("paper.score_rivals:score_rivals", grid=PAPER["baseline_grid"]),
    cache: True
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    conda:
        ENV
    shell:
        CALL


rule score_paper_g:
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
            "paper.score_g:score_g",
            methods=lambda wildcards: list(paper_models_to_score(wildcards)),
        ),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    conda:
        ENV
    shell:
        CALL
