# Asking for the figures as inputs would follow them up to the downloads whenever a table looked
# stale. A second Snakemake that knows only the figure rules takes the tables as they are.
rule figures:
    log:
        f"{LOGS}/figures.log",
    params:
        files=figures_to_redraw,
        rules=lambda wildcards: [r.name for r in figure_rules()],
        settings=lambda wildcards: json.dumps(config),
    localrule: True
    threads: 2
    resources:
        mem_mb=2000,
        runtime=10,
    conda:
        ENV
    shell:
        "printf %s {params.settings:q} > {log:q}.json && "
        "snakemake {params.files:q} --force --allowed-rules {params.rules} --nolock"
        " --configfile {log:q}.json --cores {threads} > {log:q} 2>&1"
