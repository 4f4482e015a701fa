# What the other rules inherit. Each adds its files, a log and `params: **call(...)`.
rule job:
    log:
        f"{LOGS}/job.log",
    resources:
        mem_mb=2000,
        runtime=30,
    conda:
        ENV
    shell:
        CALL
