"""Where the experiments keep their files, and what their rules ask of the plan."""

from fewlabel.study.do_ng.names import under


def work_file(name, experiment="{experiment}", corpus="{corpus}"):
    return f"{WORK}/{experiment}/{corpus}/{name}.parquet"


def job_files(name, *experiments):
    """The "scores" or the "choices" of every job of those experiments."""
    jobs = ((e, c, job) for e in experiments for c in PLAN.corpora(e) for job in PLAN.jobs(e))
    return [work_file(f"{name}-{job}", experiment, corpus) for experiment, corpus, job in jobs]


def compared_tables(prefix):
    names = (name for name in COMPARED if name.startswith(prefix))
    return [table_file(name + ending) for name in names for ending in ("", "_leads")]


def scores_beside(wildcards):
    """Each is "EXPERIMENT", or "EXPERIMENT.JOB" for the methods of one job."""
    entry = COMPARED[wildcards.name]
    return [
        work_file(f"scores-{job}", experiment, corpus)
        for experiment, *named in (each.split(".") for each in entry.get("beside", []))
        for corpus in PLAN.corpora(experiment)
        if corpus in PLAN.corpora(entry["experiment"])
        for job in named or PLAN.jobs(experiment)
    ]


def compared_suites(wildcards):
    entry = COMPARED[wildcards.name]
    return SUITES | {c: entry["suite"] for c in PLAN.corpora(entry["experiment"]) if "suite" in entry}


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


def mix_without(corpus, seed="{seed}", choice="{choice}"):
    """The paper's g for a corpus that it has not seen."""
    folder = f"{MODELS}/do-ng/seed-{seed}/{choice}"
    return f"{folder}/mix-without-{corpus}.json" if corpus in MIXED else DO_NG_MIX


def open_choices(seed, corpus):
    """The sensitivity table's choices that apply to a seed and a corpus."""
    is_judged = corpus in (*DO_NG["corpora"], DO_NG["table1"]["corpus"])
    is_early = seed in SEEDS[: DO_NG["sensitivity"]["repeats"]]
    return DO_NG["sensitivity"]["choices"] if is_judged and is_early else {}


def variants_to_train(experiment, corpus, seed):
    variants = DO_NG["variants"] if experiment == "table2" else {"g": DO_NG["variants"]["g"]}
    claims = [claim for claim in DO_NG["claims"].values() if claim["experiment"] == experiment]
    return variants | {
        under(choice, name): variant | change
        for choice, change in open_choices(seed, corpus).items()
        for name, variant in variants.items()
        if any(name in claim["methods"] for claim in claims)
    }


def mixes_to_score(experiment, corpus, seed):
    choices = open_choices(seed, corpus) if experiment == "curves" else {}
    names = {"g": "usual"} | {under(choice, "g"): choice for choice in choices}
    return {name: Path(mix_without(corpus, seed, choice)) for name, choice in names.items()}


def mix_variant(choice):
    change = DO_NG["sensitivity"]["choices"].get(choice, {})
    return {under(choice, "g") if change else "g": DO_NG["variants"]["g"] | change}


def mecac_file(stage, seed="{seed}"):
    return f"{WORK}/mecac/{stage}/{seed}.parquet"


def languages(corpus):
    """For a corpus of translations, the fold that holds out each language."""
    return LANGUAGE_FOLDS if corpus == "sib200" else {}


def unseen_g(corpus, folder="rich"):
    """The g that never saw this corpus, or one for each of its groups."""
    paths = {fold: Path(f"{MODELS}/{folder}/{fold}.json") for fold in FOLDS}
    copied = {c: FOLD_OF[c] for c in ("banking77", "clinc150") if corpus == "intent_splits"}
    folds = languages(corpus) | copied
    return {group: paths[fold] for group, fold in folds.items()} or paths[FOLD_OF[corpus]]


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
