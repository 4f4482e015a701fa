"""Sample, tune, score and tabulate any experiment of config/experiments.yaml."""
