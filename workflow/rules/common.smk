"""Paths, and the one way in which a rule calls a function. docs/workflow.md has an example."""

import hashlib
import json
import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

from fewlabel.study.code_hash import code_hash

DATA = Path(config["data_dir"]).as_posix()
RESULTS = Path(config["results_dir"]).as_posix()
WORK, MODELS, TABLES, TIMINGS, LOGS = (
    f"{RESULTS}/{folder}" for folder in ("work", "models", "tables", "timings", "logs")
)

SEEDS = [config["seed"] + repeat for repeat in range(config["repeats"])]
OWN_CORPORA = list(config["own_corpora"] or {})
CORPORA = config["corpora"] + OWN_CORPORA
BUNDLES = [f"{DATA}/{corpus}.zip" for corpus in config["corpora"]]
if unknown := set(config["corpora"]) - set(config["sources"]):
    raise WorkflowError(f"corpora: {sorted(unknown)} have no entry in config/sources.yaml")
if taken := set(OWN_CORPORA) & set(config["sources"]):
    raise WorkflowError(f"own_corpora: {sorted(taken)} are built-in names; choose others")

# Each rules file adds what the default target should make of it. The two reproductions add
# their tables and figures to PAPERS, which is a target of its own too.
PAPERS = []
TARGETS = []
FIGURES = []

ENV = "../../envs/study.yaml"
# Jobs run the source in this checkout, which is the source that was hashed.
CALL = (
    "PYTHONPATH=src {params.python:q} -m fewlabel.study {params.function} --threads {threads}"
    " --settings {params.settings:q} --job {params.job:q} > {log:q} 2>&1"
)
# Jobs find Snakemake's own Python first, unless a conda environment comes before it.
os.environ.update(PATH=os.pathsep.join([str(Path(sys.executable).parent), os.getenv("PATH", "")]))
# glibc would hand each big array back to the kernel, which doubles SetFit's time on long texts.
os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**25), MALLOC_TRIM_THRESHOLD_=str(2**28))


def call(function, python="python", modules=lambda wildcards: [], **settings):
    """Params with which CALL runs `function`, "MODULE:NAME" below fewlabel.study.

    Its arguments are the rule's named inputs and outputs as paths, the settings, and any wildcard
    or `threads` that it names. A setting may be a function of the wildcards. A change to a setting
    or to the code reruns the job: `modules` lists any code that the function finds by name.
    """

    def code(wildcards):
        homes = sorted({name.partition(":")[0] for name in [function, *modules(wildcards)]})
        return [code_hash(f"fewlabel.study.{home}", Path("src")) for home in homes]

    def resolved(wildcards):
        values = {k: v(wildcards) if callable(v) else v for k, v in settings.items()}
        return json.dumps(values, default=Path.as_posix)

    # Snakemake leaves a param that takes `input` or `output` out of its check for changes.
    def job(wildcards, input, output):
        files = {**dict(input.items()), **{k: stem_or_files(v) for k, v in output.items()}}
        return json.dumps({"files": files, "wildcards": dict(wildcards.items())})

    named = f"fewlabel.study.{function}"
    return {"python": python, "function": named, "code": code, "settings": resolved, "job": job}


def stem_or_files(output):
    """A figure's two files reach the function as one path with no extension."""
    suffixes = [] if isinstance(output, str) else [Path(name).suffix for name in output]
    return str(Path(output[0]).with_suffix("")) if suffixes == [".pdf", ".png"] else output


def corpus_file(corpus="{corpus}"):
    return f"{WORK}/corpora/{corpus}.parquet"


def csv_file(name):
    return f"{TABLES}/{name}.csv"


def table_file(name):
    return report(csv_file(name), category="Tables")


def figure_files(name):
    stem = f"{RESULTS}/figures/{name}"
    return [f"{stem}.pdf", report(f"{stem}.png", category="Figures")]


def checksums(*paths):
    """How a job takes opt-in results, if they exist: as inputs, they would make their rules run."""
    found = filter(Path.exists, map(Path, paths))
    return {path.as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in found}


def one_of(names):
    """A wildcard constraint that admits just these names."""
    return "|".join(names) or "(?!)"


def splitting():
    sizes = config["smallest_class"]
    return {
        "seed": config["seed"],
        "splits": config["splits"],
        "smallest_class": lambda wildcards: sizes.get(wildcards.corpus, sizes["default"]),
    }


def own_path(wildcards):
    return os.path.expanduser(config["own_corpora"][wildcards.corpus]["path"])


def own_reading(wildcards):
    return {k: v for k, v in config["own_corpora"][wildcards.corpus].items() if k != "path"}


def own_contents(wildcards):
    """A hash of a folder's files, as its own date stays the same when one of them is edited."""
    digest, folder = hashlib.sha256(), Path(own_path(wildcards))
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(bytes(1).join([os.fsencode(file.relative_to(folder)), file.read_bytes()]))
    return digest.hexdigest()


def figure_rules():
    folder = f"{RESULTS}/figures/"
    return [r for r in workflow.rules if any(name.startswith(folder) for name in r.output)]


def figures_to_redraw(wildcards):
    """The default figures, and those of opt-in targets that have been run."""
    drawn = (name for r in figure_rules() for name in r.output if os.path.exists(str(name)))
    return sorted({*map(str, FIGURES), *map(str, drawn)})
