"""The jobs of any experiment in config/experiments.yaml."""

from fewlabel.study.harness.plan import Plan, files_in


configfile: "config/experiments.yaml"


validate(config, "../schemas/experiments.schema.yaml")

# What "$name" may stand for in an entry: a function of the experiment and the corpus.
# A Path in its value becomes an input of the job.
FACTS = {"seeds": lambda experiment, corpus: SEEDS}
PLAN = Plan(config, FACTS, CORPORA)
SUITES = dict.fromkeys(OWN_CORPORA, "own")
GENERAL_TABLES = {e["table"]: name for name, e in config["experiments"].items() if "table" in e}
TARGETS.extend(map(table_file, GENERAL_TABLES))


wildcard_constraints:
    experiment=one_of(config["experiments"]),


use rule job as sample_tasks with:
    input:
        documents=lambda w: documents_file(w.experiment, w.corpus),
    output:
        tasks=work_file("tasks"),
    log:
        f"{LOGS}/sample_tasks/{{experiment}}/{{corpus}}.log",
    params:
        **call(
            "harness.trials:sample",
            modules=lambda w: [setting("sampler")(w)],
            sampler=setting("sampler"),
            options=setting("with"),
            seeds=setting("seeds", [config["seed"]]),
        ),


use rule job as score with:
    input:
        documents=lambda w: documents_file(w.experiment, w.corpus),
        tasks=work_file("tasks"),
        needs=lambda w: sorted(set(files_in(job_methods(w)))),
    output:
        scores=work_file("scores-{job}"),
        choices=work_file("choices-{job}"),
    log:
        f"{LOGS}/score/{{experiment}}/{{corpus}}/{{job}}.log",
    params:
        **call(
            "harness.scoring:score",
            python=setting("python", "python"),
            modules=job_functions,
            methods=job_methods,
            measures=setting("measures"),
        ),
    cache: True
    resources:
        mem_mb=lambda w: 6000 if w.experiment == "setfit" else 2000,
        runtime=lambda w: 120 if w.experiment == "setfit" else 30,


use rule job as tabulate with:
    input:
        scores=lambda w: job_files("scores", GENERAL_TABLES[w.name]),
    output:
        table=table_file("{name}"),
    log:
        f"{LOGS}/tabulate/{{name}}.log",
    wildcard_constraints:
        name=one_of(GENERAL_TABLES),
    params:
        **call("harness.tabulate:tabulate", suites=SUITES),
