# Snakemake reads this profile by itself.
show-failed-logs: true
rerun-incomplete: true
# Compare every input by checksum, so that the new dates on files that DVC restores rerun nothing.
max-checksum-file-size: 10GB
