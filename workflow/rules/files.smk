"""Where the experiments keep their files, and what their rules ask of the plan."""


def work_file(name, experiment="{experiment}", corpus="{corpus}"):
    return f"{WORK}/{experiment}/{corpus}/{name}.parquet"


def job_files(name, *experiments):
    """The "scores" or the "choices" of every job of those experiments."""
    jobs = ((e, c, job) for e in experiments for c in PLAN.corpora(e) for job in PLAN.jobs(e))
    return [work_file(f"{name}-{job}", experiment, corpus) for experiment, corpus, job in jobs]


def documents_file(experiment, corpus):
    return f"{WORK}/{PLAN.setting(experiment, 'documents', default='corpora')}/{corpus}.parquet"


def task_files(experiment, corpora=None):
    corpora = corpora or PLAN.corpora(experiment)
    return {
        "documents": [documents_file(experiment, corpus) for corpus in corpora],
        "tasks": [work_file("tasks", experiment, corpus) for corpus in corpora],
    }


def setting(key, default=None):
    return lambda w: PLAN.setting(w.experiment, key, w.get("corpus", ""), default)


def job_methods(wildcards):
    return PLAN.methods(wildcards.experiment, wildcards.job, wildcards.corpus)


def job_functions(wildcards):
    methods, measures = job_methods(wildcards).values(), setting("measures")(wildcards)
    return [*(method["call"] for method in methods), *measures.values()]


def variants_file(experiment="{experiment}", corpus="{corpus}"):
    return f"{MODELS}/do-ng/{experiment}/{corpus}.json"


def mix_without(corpus, seed="{seed}"):
    """The paper's g for a corpus that it has not seen."""
    return f"{MODELS}/do-ng/seed-{seed}/mix-without-{corpus}.json" if corpus in MIXED else DO_NG_MIX


def mecac_file(stage, seed="{seed}"):
    return f"{WORK}/mecac/{stage}/{seed}.parquet"


def languages(corpus):
    """For a corpus of translations, the fold that holds out each language."""
    return LANGUAGE_FOLDS if corpus == "sib200" else {}


def unseen_g(corpus, variant=""):
    """The g that never saw this corpus, or one for each of its languages."""
    paths = {fold: Path(f"{MODELS}/rich/{fold}{variant}.json") for fold in FOLDS}
    return {l: paths[fold] for l, fold in languages(corpus).items()} or paths[FOLD_OF[corpus]]


def timed_methods(experiment):
    return [PLAN.methods(experiment, None, corpus) for corpus in PLAN.corpora(experiment)]


def timing(experiment, python, repeats, kept=()):
    methods = timed_methods(experiment)
    return call(
        "harness.timing:measure",
        python=python,
        modules=lambda w: [entry["call"] for entries in methods for entry in entries.values()],
        methods=methods,
        repeats=repeats,
        kept=lambda w: checksums(*kept),
    )
