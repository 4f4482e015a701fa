"""What people use today. Their grids are in config/experiments.yaml."""
