# One stage: Snakemake decides what is stale, and DVC versions what it made. See docs/workflow.md.
stages:
  study:
    always_changed: true
    cmd:
      - snakemake data --cores all
      - dvc commit data.dvc  # stops if data/ differs from its pin
      - snakemake --cores all
    # Without `persist`, DVC would delete these before each run. Git keeps those not in the cache.
    outs:
      - results/models: {persist: true}
      - results/work: {persist: true}
      # Snakemake's record of how each file was made, so that nothing reruns after `dvc pull`.
      - .snakemake/metadata: {persist: true}
      - results/tables: {persist: true, cache: false}
      - results/figures: {persist: true, cache: false}
      - results/REPORT.md: {persist: true, cache: false}
    metrics:
      - results/metrics.json: {persist: true, cache: false}
