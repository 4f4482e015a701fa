"""The command evaluate: cross-validation on the labelled rows, as text and as a page."""
