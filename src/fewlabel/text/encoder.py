"""Document vectors from a sentence-transformers model."""

from functools import cache
from hashlib import sha256
from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError

# A tokenizer reads a whole text before it truncates, so huge texts are cut first. Few tokens
# are this long, and an average near it leaves a model's window all but empty of words.
_CHARACTERS_A_TOKEN = 32
_BATCH = 16


def encode(name_or_folder: str, texts: pl.Series) -> np.ndarray:
    """A float32 unit vector for each text, whatever else is in the batch."""
    model = _load(name_or_folder)
    if texts.is_empty():
        return encode(name_or_folder, pl.Series([""]))[:0]
    window = min(model.max_seq_length or np.inf, 2**20)
    heads = texts.fill_null("").str.strip_chars().str.head(int(window) * _CHARACTERS_A_TOKEN)
    distinct = heads.unique(maintain_order=True)
    vectors = model.encode(
        distinct.to_list(), batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
    )
    places = heads.replace_strict(distinct, pl.int_range(len(distinct), eager=True))
    return np.asarray(vectors, np.float32)[places.to_numpy()]


@cache
def fingerprint(name_or_folder: str) -> str:
    """A checksum of the model, wherever it lies."""
    digest = sha256()
    for weights in _load(name_or_folder).parameters():
        digest.update(weights.detach().cpu().float().numpy().tobytes())
    return digest.hexdigest()


@cache
def _load(name_or_folder: str) -> Any:
    if not name_or_folder.strip():
        raise InputError("the encoder's name is empty: give a model's name or its folder")
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise InputError(
            "an encoder needs sentence-transformers: install the extra, fewlabel[encoder]"
        ) from error
    try:
        return SentenceTransformer(name_or_folder, trust_remote_code=False)
    except Exception as error:  # the hub, the tokenizer and each weight format raise their own
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"cannot load the encoder {name_or_folder!r}: give a sentence-transformers model's "
            f"name, with a network at first use, or its folder ({cause})"
        ) from error
