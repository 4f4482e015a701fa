from snakemake.utils import min_version, validate

min_version("9.20")


configfile: "config/config.yaml"
configfile: "config/sources.yaml"


validate(config, "workflow/schemas/config.schema.yaml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/files.smk"
include: "workflow/rules/job.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/harness.smk"
include: "workflow/rules/do_ng.smk"
include: "workflow/rules/mecac.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/default_g.smk"
include: "workflow/rules/opt_in.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/redraw.smk"


# The data and the models are named too: a fresh clone has every table, and would do nothing.
rule all:
    default_target: True
    input:
        BUNDLES,
        PAPERS,
        TARGETS,
        FIGURES,


rule papers:
    input:
        PAPERS,


rule data:
    input:
        BUNDLES,
