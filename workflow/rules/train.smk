"""Training the default g, and which g has not seen a corpus."""


configfile: "config/train.yaml"


validate(config, "../schemas/train.schema.yaml")

TRAIN = config["train"]
FOLDS = TRAIN["folds"]
HELD_OUT = {**FOLDS, "all": {"corpora": []}}
TRAINING_CORPORA = {
    name: [c for c in TRAIN["corpora"] if c in CORPORA and c not in fold["corpora"]]
    for name, fold in HELD_OUT.items()
}
TRAINING_CORPORA["all"] += OWN_CORPORA
# No fold trains on a user's own corpus, so the first serves.
FOLD_OF = {c: name for name, fold in FOLDS.items() for c in fold["corpora"]}
FOLD_OF |= dict.fromkeys(OWN_CORPORA, next(iter(FOLDS)))
LANGUAGE_FOLDS = {l: name for name, fold in FOLDS.items() for l in fold.get("languages", [])}
SHIPPED = "src/fewlabel/transfer/shipped"
DEFAULT_G = f"{MODELS}/rich/all.json"
UNTRAINED_G = f"{MODELS}/rich/untrained.json"
TARGETS.append(DEFAULT_G)


FACTS["unseen_g"] = lambda e, c: unseen_g(c)
FACTS["test_parity"] = lambda e, c: {
    l: ["even", "odd"].index(FOLDS[fold]["test_ids"]) for l, fold in languages(c).items()
}


use rule job as train_default_g with:
    input:
        corpora=lambda w: [corpus_file(name) for name in TRAINING_CORPORA[w.fold]],
    output:
        model=f"{MODELS}/rich/{{fold}}{{ablation}}.json",
    log:
        f"{LOGS}/train_default_g/{{fold}}{{ablation}}.log",
    wildcard_constraints:
        fold=one_of(HELD_OUT),
        ablation=f"(?:-without-(?:{one_of(TRAIN['ablations'])}))?",
    params:
        **call(
            "default_g.train_g:train_g",
            held_out=lambda w: HELD_OUT[w.fold],
            tones=TRAIN["tones"],
            without=lambda w: w.ablation.removeprefix("-without-") or None,
            learning=lambda w: TRAIN["learning"]
            | ({"steps": TRAIN["ablation_steps"]} if w.ablation else {}),
            seed=config["seed"],
        ),
    cache: True
    priority: 10


# Opt-in, as it downloads two encoders.
use rule job as train_encoder_part with:
    input:
        g=f"{MODELS}/rich/{{fold}}.json",
        corpora=lambda w: [corpus_file(name) for name in TRAINING_CORPORA[w.fold]],
    output:
        model=f"{MODELS}/rich/with-encoder/{{fold}}.json",
    log:
        f"{LOGS}/train_encoder_part/{{fold}}.log",
    wildcard_constraints:
        fold=one_of(HELD_OUT),
    params:
        **call(
            "default_g.train_g:train_encoder_part",
            held_out=lambda w: HELD_OUT[w.fold],
            tones=TRAIN["tones"],
            learning=TRAIN["encoder_learning"],
            seed=config["seed"],
        ),
    priority: 10


use rule job as write_untrained_g with:
    output:
        model=UNTRAINED_G,
    log:
        f"{LOGS}/write_untrained_g.log",
    params:
        **call(
            "default_g.train_g:train_g",
            corpora=[],
            held_out={},
            tones=TRAIN["tones"],
            without=None,
            learning=TRAIN["learning"] | {"steps": 0},
            seed=config["seed"],
        ),


# Its outputs are not declared, so that no other rule can come to depend on the package's copy.
rule ship:
    input:
        default=f"{MODELS}/rich/with-encoder/all.json",
        do_ng=DO_NG_MIX,
    log:
        f"{LOGS}/ship.log",
    localrule: True
    params:
        folder=SHIPPED,
    conda:
        ENV
    shell:
        "(cp {input.default:q} {params.folder}/default.json"
        " && cp {input.do_ng:q} {params.folder}/do-ng.json) 2> {log:q}"
