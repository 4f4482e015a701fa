"""From pinned addresses, or a user's own files, to preprocessed corpora."""
