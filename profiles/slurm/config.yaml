# ./run snakemake --profile profiles/slurm
# Each job asks for its threads, memory and run time. If your cluster wants an account or a
# partition, add: --default-resources slurm_account=NAME slurm_partition=NAME
executor: slurm
jobs: 100
latency-wait: 60
# sacct needs an accounting database, which not every cluster has.
slurm-status-command: squeue
