configfile: "config/train.yaml"


validate(config, "../schemas/train.schema.yaml")

TRAIN = config["train"]
HELD_OUT = {**TRAIN["folds"], "all": {"corpora": []}}
TRAINING_CORPORA = {
    name: [c for c in config["corpora"] if c not in fold["corpora"]]
    for name, fold in TRAIN["folds"].items()
} | {"all": CORPORA}
SHIPPED = "src/fewlabel/transfer/shipped"
TARGETS.append(f"{MODELS}/rich/all.json")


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
            without=lambda w: w.ablation.removeprefix("-without-") or None,
            learning=lambda w: TRAIN["learning"]
            | ({"steps": TRAIN["ablation_steps"]} if w.ablation else {}),
            seed=config["seed"],
        ),
    cache: True
    priority: 10


# Its outputs are not declared, so that no other rule can come to depend on the package's copy.
rule ship:
    input:
        default=f"{MODELS}/rich/all.json",
        paper=f"{MODELS}/paper/mix.json",
    log:
        f"{LOGS}/ship.log",
    localrule: True
    params:
        folder=SHIPPED,
    resources:
        mem_mb=100,
        runtime=1,
    conda:
        ENV
    shell:
        "(cp {input.default:q} {params.folder}/default.json"
        " && cp {input.paper:q} {params.folder}/do-ng.json) 2> {log:q}"
