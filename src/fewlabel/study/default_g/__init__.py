"""The default g against present-day peers, on corpora that it never saw."""
