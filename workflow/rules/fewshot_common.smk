"""Which tasks and which g belong to a corpus in the few-shot evaluation."""

FEWSHOT = config["fewshot"]
TRANSLATED = "sib200"
_FOLDS = config["train"]["folds"]
# A built-in corpus is tested only if some g was trained without it. No fold trains on a user's own.
_FOLD_OF = {c: name for name, fold in _FOLDS.items() for c in fold["corpora"]}
_FOLD_OF |= dict.fromkeys(OWN_CORPORA, next(iter(_FOLDS)))
_LANGUAGE_FOLDS = {l: name for name, fold in _FOLDS.items() for l in fold.get("languages", [])}
FEWSHOT_CORPORA = [c for c in CORPORA if c in _FOLD_OF or (c == TRANSLATED and _LANGUAGE_FOLDS)]
SUITES = {c: "own" if c in OWN_CORPORA else "English" for c in FEWSHOT_CORPORA}
SUITES[TRANSLATED] = "SIB-200"
FEWSHOT_TIMINGS = f"{TIMINGS}/fewshot.csv"


def fewshot_file(stage, corpus="{corpus}"):
    return f"{WORK}/fewshot/{stage}/{corpus}.parquet"


def fewshot_files(stage, corpora=FEWSHOT_CORPORA):
    return [fewshot_file(stage, corpus) for corpus in corpora]


def opt_in_file(name):
    return f"{TABLES}/opt_in/{name}.csv"


def languages(wildcards):
    return list(_LANGUAGE_FOLDS) if wildcards.corpus == TRANSLATED else []


def test_parity(wildcards):
    """For each language, the remainder by 2 of its test sentences' ids."""
    ids = {name: _FOLDS[_LANGUAGE_FOLDS[name]]["test_ids"] for name in languages(wildcards)}
    return {name: ["even", "odd"].index(parity) for name, parity in ids.items()}


def unseen_models(wildcards, variant=""):
    """The g that never saw this corpus, or one for each of its languages."""
    folds = [_LANGUAGE_FOLDS[name] for name in languages(wildcards)] or [_FOLD_OF[wildcards.corpus]]
    return [f"{MODELS}/rich/{fold}{variant}.json" for fold in folds]


def checksum_of(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def kept_scores(wildcards):
    tables = sorted(Path(TABLES, "opt_in").glob("scores_*.csv"))
    return {table.name: checksum_of(table) for table in tables}
