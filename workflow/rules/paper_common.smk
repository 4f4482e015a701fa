"""Which corpora, tasks and models each part of the Do and Ng reproduction uses."""

from fewlabel.study.do_ng import names as paper_names

PAPER = config["paper"]
PAPER_CORPORA = [corpus for corpus in PAPER["corpora"] if corpus in CORPORA]
PAPER_TESTED = list(dict.fromkeys(PAPER_CORPORA + OWN_CORPORA))
# A run is an experiment and a name: the left-out category in Table 1, and elsewhere the corpus.
PAPER_RUNS = {
    "table1": PAPER["table1"]["categories"] if PAPER["table1"]["corpus"] in CORPORA else [],
    "table2": PAPER_TESTED,
    "curves": PAPER_TESTED,
}
PAPER_MIX = f"{MODELS}/paper/mix.json"


def paper_corpus(wildcards):
    is_category = wildcards.experiment == "table1"
    return corpus_file(PAPER["table1"]["corpus"] if is_category else wildcards.name)


def paper_file(kind, experiment="{experiment}", name="{name}"):
    return f"{WORK}/paper/{experiment}/{name}/{kind}.parquet"


def paper_files(kind):
    return [paper_file(kind, run, name) for run, names in PAPER_RUNS.items() for name in names]


def paper_variants(experiment="{experiment}", name="{name}"):
    """The files of a run's own parameter functions, by the method's name."""
    folder = f"{MODELS}/paper/{experiment}/{name}"
    return {method: f"{folder}/{file}.json" for file, method in paper_names.VARIANTS.items()}


def paper_mix_without(corpus):
    """The paper's g for a corpus that it has not seen."""
    return f"{MODELS}/paper/mix-without-{corpus}.json" if corpus in PAPER_CORPORA else PAPER_MIX


def paper_models_to_score(wildcards):
    if wildcards.experiment == "table1":
        return paper_variants("table1", wildcards.name)
    if wildcards.experiment == "curves":
        return {paper_names.G: paper_mix_without(wildcards.name)}
    models = {
        f"{method}{paper_names.FROM}{source}": path
        for source in PAPER_TESTED
        for method, path in paper_variants("table2", source).items()
    }
    return models | {paper_names.G: paper_mix_without(wildcards.name)}


def paper_models():
    """Every g, as (experiment, name, method, file)."""
    own = [
        (experiment, name, method, path)
        for experiment in ("table1", "table2")
        for name in PAPER_RUNS[experiment]
        for method, path in paper_variants(experiment, name).items()
    ]
    mixes = [("mix", f"without {c}", paper_names.G, paper_mix_without(c)) for c in PAPER_CORPORA]
    return [*own, *mixes, ("mix", "all", paper_names.G, PAPER_MIX)]


def named_apart(models):
    """Outputs with a name each, as Snakemake cannot cache a list under one name."""
    return {f"model_{number}": path for number, path in enumerate(models)}
