# Snakemake reads this profile by itself.
show-failed-logs: true
rerun-incomplete: true
# Compare every input by checksum, so that the new dates on files that DVC restores rerun nothing.
max-checksum-file-size: 10GB
# The default would start a solver before each job, to pack jobs that all take one core.
scheduler: greedy
