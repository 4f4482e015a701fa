"""Compare methods over several data sets: the Friedman test and what follows it."""
