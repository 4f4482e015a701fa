"""The encoder's vectors for the tasks' documents, computed once and stored."""

import hashlib
from pathlib import Path

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.default_g.trials import load_trials, rows_used
from fewlabel.text.encoder import encode


def embed(
    documents: Path, tasks: Path, vectors: Path, progress: str, encoder: str, bfloat16: bool
) -> None:
    """Store `row` and `vector`. The folder `progress` spares a second run on the same texts."""
    import torch

    texts, trials = load_trials(documents, tasks, ["test", "holdout"])
    rows = rows_used(trials)
    texts = texts.gather(rows)
    digest = hashlib.sha256(repr((encoder, bfloat16, texts.to_list())).encode()).hexdigest()
    kept = Path(progress, f"{digest[:16]}.npy")
    if not kept.exists():
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            found = encode(encoder, texts)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(kept) as draft:
            np.save(draft, found)
    pl.DataFrame({"row": rows, "vector": np.load(kept)}).write_parquet(vectors)


def load_vectors(path: Path) -> np.ndarray:
    """A vector for each corpus row, up to the last that a task uses; zeros where none does."""
    stored = pl.read_parquet(path, glob=False)
    rows, found = stored["row"].to_numpy(), stored["vector"].to_numpy()
    vectors = np.zeros((rows.max() + 1, found.shape[1]), np.float32)
    vectors[rows] = found
    return vectors
