"""What the workflow's rules call: corpora, tasks, experiments, tables and figures."""
