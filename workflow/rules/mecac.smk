configfile: "config/mecac.yaml"


validate(config, "../schemas/mecac.schema.yaml")

MECAC = config["mecac"]
MECAC_SETS = ["paper", "disjoint"]
MECAC_TIMING = f"{TIMINGS}/mecac_cores.csv"
MECAC_TABLE_FILES = {
    name: table_files(f"mecac_{name}")
    for name in ("pairs", "scores", "gains", "friedman", "clusters", "agreement", "patterns")
}
MECAC_FIGURE_FILES = {
    name: figure_files(f"mecac_{name}")
    for name in ("gains", "coassociation", "ranks_paper", "ranks_disjoint")
}
MECAC_TABLES, MECAC_FIGURES = [], []
if "reuters" in config["corpora"]:
    MECAC_TABLES = sum(MECAC_TABLE_FILES.values(), [])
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
            disjoint_pairs=MECAC["disjoint_pairs"],
            disjoint_topic_size=MECAC["disjoint_topic_size"],
        ),


use rule job as collect_mecac_votes with:
    input:
        documents=f"{WORK}/mecac/documents.parquet",
    output:
        votes=f"{WORK}/mecac/votes_{{pair_set}}.parquet",
    log:
        f"{LOGS}/collect_mecac_votes/{{pair_set}}.log",
    wildcard_constraints:
        pair_set=one_of(MECAC_SETS),
    params:
        **call(
            "mecac.voting:collect_votes",
            pair_set=lambda wildcards: wildcards.pair_set,
            seed=config["seed"],
            splits=MECAC["splits"],
            shares=MECAC["shares"],
            few_documents=MECAC["few_documents"],
        ),
    cache: True
    # The disjoint pairs are small: a second core would only wait.
    threads: lambda wildcards: 2 if wildcards.pair_set == "paper" else 1


use rule job as tabulate_mecac with:
    input:
        votes=expand(f"{WORK}/mecac/votes_{{pair_set}}.parquet", pair_set=MECAC_SETS),
    output:
        **{name: files for name, files in MECAC_TABLE_FILES.items() if name != "pairs"},
        task_scores=f"{WORK}/mecac/scores.parquet",
    log:
        f"{LOGS}/tabulate_mecac.log",
    params:
        **call("mecac.tabulate:tabulate"),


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
        **call("mecac.figures:draw"),


# Opt-in, as timings differ from run to run.
use rule job as time_mecac with:
    input:
        documents=f"{WORK}/mecac/documents.parquet",
    output:
        timings=MECAC_TIMING,
    log:
        f"{LOGS}/time_mecac.log",
    params:
        **call("mecac.timing:time_training", seed=config["seed"], **MECAC["timing"]),
    threads: max(MECAC["timing"]["cores"])
