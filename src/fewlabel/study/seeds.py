"""Random streams that depend on a name, not on what was drawn before."""

import hashlib
import json

import numpy as np

Seed = int | tuple[int | str, ...]


def seeded(*name: Seed | str) -> np.random.Generator:
    """The stream for a name such as `(seed, "dmoz", "test")`, the same in every process."""
    digest = hashlib.sha256(json.dumps(name, default=int).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
