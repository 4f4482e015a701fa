TARGETS.append(table_file("corpora"))
MIRROR = os.getenv("FEWLABEL_MIRROR", config["mirror"])
os.environ.update(FETCHING=json.dumps({"mirror": MIRROR, "retries": config["download_retries"]}))


# Its checksums pin a download. So neither the code nor the mirror is among the params, where a
# change would delete the file, and change the --cache key of every later job.
rule download:
    output:
        bundle=f"{DATA}/{{corpus}}.zip",
    log:
        f"{LOGS}/download/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of(config["sources"]),
    params:
        source=lambda w: json.dumps({"corpus": w.corpus, "source": config["sources"][w.corpus]}),
    localrule: True  # a cluster's nodes often have no network
    conda:
        ENV
    shell:
        "PYTHONPATH=src python -m fewlabel.study fewlabel.study.ingest.download:download"
        ' --settings {params.source:q} --settings "$FETCHING" --file bundle {output:q}'
        " 2>&1 | tee {log:q} >&2"  # progress is for watching


use rule job as preprocess with:
    input:
        bundle=f"{DATA}/{{corpus}}.zip",
    output:
        documents=corpus_file(),
        counts=f"{WORK}/corpora/{{corpus}}.json",
    log:
        f"{LOGS}/preprocess/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of(config["sources"]),
    params:
        **call(
            "ingest.preprocess:preprocess",
            modules=lambda wildcards: [f"ingest.readers.{wildcards.corpus}"],
            source=lambda wildcards: config["sources"][wildcards.corpus],
            **splitting(),
        ),


use rule job as preprocess_own with:
    input:
        path=own_path,
    output:
        documents=corpus_file(),
        counts=f"{WORK}/corpora/{{corpus}}.json",
    log:
        f"{LOGS}/preprocess_own/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of(OWN_CORPORA),
    params:
        contents=own_contents,
        **call("ingest.own:preprocess_own", reading=own_reading, **splitting()),
    resources:
        mem_mb=4000,
        runtime=15,


use rule job as list_reuters_articles with:
    input:
        bundle=f"{DATA}/reuters.zip",
    output:
        articles=f"{WORK}/reuters_articles.parquet",
    log:
        f"{LOGS}/list_reuters_articles.log",
    params:
        **call("ingest.articles:list_articles", source=config["sources"]["reuters"]),


use rule job as tabulate_corpora with:
    input:
        counts=[f"{WORK}/corpora/{corpus}.json" for corpus in CORPORA],
    output:
        table=table_file("corpora"),
    log:
        f"{LOGS}/tabulate_corpora.log",
    params:
        **call("ingest.overview:tabulate_corpora"),
