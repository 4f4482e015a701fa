"""Each module is one case, with a function `run(bench)` that yields results."""
