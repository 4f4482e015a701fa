configfile: "config/mecac.yaml"


validate(config, "../schemas/mecac.schema.yaml")

MECAC = config["mecac"]
MECAC_TIMING = f"{TIMINGS}/mecac_cores.csv"
MECAC_TABLE_FILES = {
    name: table_file(f"mecac_{name}")
    for name in "pairs scores gains friedman clusters agreement patterns verdicts".split()
}
MECAC_FIGURE_FILES = {
    name: figure_files(f"mecac_{name}")
    for name in ("gains", "coassociation", "ranks_paper", "ranks_disjoint")
}
MECAC_TABLES, MECAC_FIGURES = [], []
if "reuters" in config["corpora"]:
    MECAC_TABLES = list(MECAC_TABLE_FILES.values())
    MECAC_FIGURES = sum(MECAC_FIGURE_FILES.values(), [])
PAPERS.extend(MECAC_TABLES + MECAC_FIGURES)
FIGURES.extend(MECAC_FIGURES)


use rule job as choose_mecac_pairs with:
    input:
        articles=f"{WORK}/reuters_articles.parquet",
    output:
        documents=f"{WORK}/mecac/documents.parquet",
        table=MECAC_TABLE_FILES["pairs"],
    log:
        f"{LOGS}/choose_mecac_pairs.log",
    params:
        **call(
            "mecac.pairs:choose_pairs",
            seed=config["seed"],
            pairs=MECAC["pairs"],
            hard_pairs=MECAC["hard_pairs"],
            disjoint_pairs=MECAC["disjoint_pairs"],
            disjoint_topic_size=MECAC["disjoint_topic_size"],
        ),


use rule job as collect_mecac_votes with:
    input:
        documents=f"{WORK}/mecac/documents.parquet",
    output:
        votes=mecac_file("votes"),
    log:
        f"{LOGS}/collect_mecac_votes/{{seed}}.log",
    params:
        **call(
            "mecac.voting:collect_votes",
            seed=lambda wildcards: int(wildcards.seed),
            splits=MECAC["splits"],
            shares=MECAC["shares"],
            few_documents=MECAC["few_documents"],
        ),
    cache: True


use rule job as score_mecac with:
    input:
        votes=mecac_file("votes"),
    output:
        scores=mecac_file("scores"),
        clusters=mecac_file("clusters"),
    log:
        f"{LOGS}/score_mecac/{{seed}}.log",
    params:
        **call("mecac.scoring:score_votes"),


use rule job as tabulate_mecac with:
    input:
        first_votes=mecac_file("votes", SEEDS[0]),
        split_scores=[mecac_file("scores", seed) for seed in SEEDS],
        split_clusters=[mecac_file("clusters", seed) for seed in SEEDS],
    output:
        **{name: file for name, file in MECAC_TABLE_FILES.items() if name != "pairs"},
    log:
        f"{LOGS}/tabulate_mecac.log",
    params:
        **call(
            "mecac.tabulate:tabulate",
            criteria=MECAC["criteria"],
            timings=lambda wildcards: checksums(MECAC_TIMING),
        ),


use rule job as draw_mecac with:
    input:
        score_table=csv_file("mecac_scores"),
        gain_table=csv_file("mecac_gains"),
        pattern_table=csv_file("mecac_patterns"),
    output:
        **MECAC_FIGURE_FILES,
    log:
        f"{LOGS}/draw_mecac.log",
    params:
        **call("mecac.figures:draw", claimed_gain=MECAC["criteria"]["gain"]),


# Opt-in, as timings differ from run to run.
use rule job as time_mecac with:
    input:
        documents=corpus_file(MECAC["timing"]["corpus"]),
    output:
        timings=MECAC_TIMING,
    log:
        f"{LOGS}/time_mecac.log",
    params:
        **call(
            "mecac.timing:time_training",
            seed=config["seed"],
            size=MECAC["timing"]["documents"],
            cores=MECAC["timing"]["cores"],
            repeats=MECAC["timing"]["repeats"],
        ),
    threads: max(MECAC["timing"]["cores"])
