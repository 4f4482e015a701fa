"""Time each feature beside its peer: `python -m benchmarks --help`."""
