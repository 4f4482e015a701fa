"""Run a model with sentence-transformers."""

import sys

import numpy as np

from fewlabel.text.encoder.recipe import Recipe
from fewlabel.text.encoder.source import Source

_BATCH = 16


class TorchModel:
    def __init__(self, source: Source, recipe: Recipe) -> None:
        from sentence_transformers import SentenceTransformer

        name, revision = source.for_torch
        self._model = SentenceTransformer(name, revision=revision, trust_remote_code=False)
        self._prefix = recipe.prefix or None
        self.window = int(min(self._model.max_seq_length or np.inf, 2**20))

    def __call__(self, texts: list[str]) -> np.ndarray:
        return self._model.encode(
            texts, prompt=self._prefix, batch_size=_BATCH, show_progress_bar=False
        )


def precision() -> str:
    """Names the lower precision that a caller has asked of torch, without importing it."""
    torch = sys.modules.get("torch")
    lowered = torch and torch.is_autocast_enabled("cpu")
    return f"torch {torch.get_autocast_dtype('cpu')}" if torch and lowered else "torch"
