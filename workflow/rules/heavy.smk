"""Opt-in targets. Their tables are committed, and the default target reads them as they are."""

HEAVY = FEWSHOT["heavy_python"]
ENCODING = {"encoder": FEWSHOT["encoder"], "bfloat16": FEWSHOT["bfloat16"]}
UNTRANSLATED = [corpus for corpus in FEWSHOT_CORPORA if corpus != TRANSLATED]
TIMED = FEWSHOT["timed_corpora"]
ABLATIONS = config["train"]["ablations"]
KEPT_CORPORA = {"minilm": FEWSHOT_CORPORA, "encoder": FEWSHOT_CORPORA, "fasttext": UNTRANSLATED}
# glibc would hand each big tensor back to the kernel, which doubles SetFit's time on long texts.
TORCH_CALL = f"MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_={2**33} {CALL}"


rule minilm:
    input:
        opt_in_file("scores_minilm"),
        opt_in_file("settings_minilm"),


rule fasttext:
    input:
        opt_in_file("scores_fasttext"),
        opt_in_file("settings_fasttext"),


rule encoder:
    input:
        opt_in_file("scores_encoder"),


use rule job as embed with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
    output:
        vectors=fewshot_file("vectors"),
    log:
        f"{LOGS}/embed/{{corpus}}.log",
    params:
        **call(
            "default_g.opt_in.embeddings:embed",
            python=HEAVY,
            places={"progress": f"{WORK}/fewshot/progress/vectors"},
            **ENCODING,
        ),


rule setfit:
    input:
        documents=[corpus_file(corpus) for corpus in UNTRANSLATED],
        tasks=fewshot_files("tasks", UNTRANSLATED),
    output:
        table=opt_in_file("scores_setfit"),
    log:
        f"{LOGS}/setfit.log",
    params:
        **call(
            "default_g.opt_in.setfit_peer:score",
            python=HEAVY,
            places={"progress": f"{WORK}/fewshot/progress/setfit"},
            shots=FEWSHOT["setfit"]["shots"],
            counts=FEWSHOT["setfit"]["tasks"],
            **ENCODING,
        ),
    resources:
        mem_mb=6000,
        runtime=240,
    conda:
        ENV
    shell:
        TORCH_CALL


use rule job as score_minilm with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
        vectors=fewshot_file("vectors"),
    output:
        scores=fewshot_file("scores_minilm"),
        settings=fewshot_file("settings_minilm"),
    log:
        f"{LOGS}/score_minilm/{{corpus}}.log",
    params:
        **call("default_g.opt_in.encoder_peers:score"),


use rule job as score_with_encoder with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
        vectors=fewshot_file("vectors"),
        models=unseen_models,
    output:
        scores=fewshot_file("scores_encoder"),
    log:
        f"{LOGS}/score_with_encoder/{{corpus}}.log",
    params:
        **call("default_g.opt_in.with_encoder:score", languages=languages),


use rule job as score_fasttext with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
    output:
        scores=fewshot_file("scores_fasttext"),
        settings=fewshot_file("settings_fasttext"),
    log:
        f"{LOGS}/score_fasttext/{{corpus}}.log",
    params:
        **call(
            "default_g.opt_in.fasttext_peer:score",
            python=HEAVY,
            holdout=FEWSHOT["fasttext_holdout_tasks"],
        ),


use rule job as collect_opt_in with:
    input:
        parts=lambda w: fewshot_files(f"{w.what}_{w.method}", KEPT_CORPORA[w.method]),
    output:
        table=opt_in_file("{what}_{method}"),
    log:
        f"{LOGS}/collect_opt_in/{{what}}_{{method}}.log",
    wildcard_constraints:
        what="scores|settings",
        method=one_of(KEPT_CORPORA),
    params:
        **call("default_g.opt_in.kept_scores:collect"),


use rule job as score_ablations with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("tasks"),
        models=lambda w: [m for part in ABLATIONS for m in unseen_models(w, f"-without-{part}")],
    output:
        scores=fewshot_file("ablations"),
    log:
        f"{LOGS}/score_ablations/{{corpus}}.log",
    params:
        **call(
            "default_g.opt_in.ablations:score",
            languages=languages,
            parts=list(ABLATIONS),
            count=lambda w: FEWSHOT["ablation_tasks"]["languages" if languages(w) else "corpus"],
        ),


use rule job as ablations with:
    input:
        ablated=fewshot_files("ablations"),
        whole=fewshot_files("ours"),
    output:
        table=table_files("opt_in/ablations"),
    log:
        f"{LOGS}/ablations.log",
    params:
        **call("default_g.opt_in.ablations:tabulate", suites=SUITES),


use rule job as sample_trap_tasks with:
    input:
        documents=corpus_file(),
    output:
        tasks=fewshot_file("trap_tasks"),
    log:
        f"{LOGS}/sample_trap_tasks/{{corpus}}.log",
    params:
        **call(
            "default_g.opt_in.trap_tasks:sample",
            seed=config["seed"],
            cases=FEWSHOT["traps"],
            queries=FEWSHOT["queries"],
            test_parity=test_parity,
        ),


use rule job as score_trap_peers with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("trap_tasks"),
        settings=fewshot_file("settings"),
    output:
        scores=fewshot_file("trap_peers"),
    log:
        f"{LOGS}/score_trap_peers/{{corpus}}.log",
    params:
        **call("default_g.opt_in.trap_peers:score"),
    resources:
        mem_mb=3000,
        runtime=30,


use rule job as score_traps with:
    input:
        documents=corpus_file(),
        tasks=fewshot_file("trap_tasks"),
        models=unseen_models,
    output:
        scores=fewshot_file("trap_ours"),
    log:
        f"{LOGS}/score_traps/{{corpus}}.log",
    params:
        **call("default_g.opt_in.traps:score", languages=languages),
    resources:
        mem_mb=4000,
        runtime=30,


use rule job as no_trap with:
    input:
        ours=fewshot_files("trap_ours"),
        peers=fewshot_files("trap_peers"),
    output:
        table=opt_in_file("traps"),
    log:
        f"{LOGS}/no_trap.log",
    params:
        **call("default_g.opt_in.traps:tabulate"),


rule time_fewshot:
    input:
        documents=[corpus_file(corpus) for corpus in TIMED],
        tasks=fewshot_files("tasks", TIMED),
        model=f"{MODELS}/rich/all.json",
        paper_model=PAPER_MIX,
    output:
        table=FEWSHOT_TIMINGS,
    log:
        f"{LOGS}/time_fewshot.log",
    params:
        **call(
            "default_g.opt_in.timing:measure",
            python=HEAVY,
            encoder=FEWSHOT["encoder"],
            shots=FEWSHOT["setfit"]["shots"],
        ),
    resources:
        mem_mb=3000,
        runtime=30,
    conda:
        ENV
    shell:
        TORCH_CALL
