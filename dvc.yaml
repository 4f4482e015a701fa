# One stage: Snakemake decides what is stale, and DVC versions what it made. See docs/workflow.md.
vars:
  - config/config.yaml:target
stages:
  study:
    always_changed: true
    cmd:
      - snakemake data --cores all
      - dvc commit data.dvc  # stops if data/ differs from its pin
      - snakemake ${target} --cores all
    params:
      - config/config.yaml: [seed, repeats, corpora, own_corpora]
      - config/paper.yaml:
      - config/mecac.yaml:
      - config/train.yaml:
      - config/fewshot.yaml:
    # Without `persist`, DVC would delete these before each run. Git keeps those not in the cache.
    outs:
      - results/models: {persist: true}
      - results/work: {persist: true}
      # Snakemake's record of how each file was made, so that nothing reruns after `dvc pull`.
      - .snakemake/metadata: {persist: true}
      - results/tables: {persist: true, cache: false}
      - results/figures: {persist: true, cache: false}
      - results/REPORT.md: {persist: true, cache: false}
      - results/APPENDIX.md: {persist: true, cache: false}
    metrics:
      - results/verdicts.json: {persist: true, cache: false}
      - results/metrics.json: {persist: true, cache: false}
plots:
  - results/tables/paper_verdicts.csv: {template: bar_horizontal, x: effect, y: claim, title: Do and Ng}
  - results/figures/paper_transfer.png
  - results/figures/paper_lengths.png
  - results/figures/paper_curves.png
  - results/figures/mecac_gains.png
