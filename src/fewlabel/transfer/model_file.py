"""Model files: fitted weights in a safetensors file, with no pickle and no code."""

import json
from dataclasses import fields
from hashlib import sha256
from os import PathLike
from typing import Any

import numpy as np
import polars as pl
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import CountWeights
from fewlabel.transfer.model import Model

FORMAT_VERSION = 1
_KINDS: dict[str, Any] = {"counts": CountWeights, "rich": DefaultWeights}


def save_model(model: Model, path: str | PathLike[str]) -> None:
    weights: Any = model.weights
    parts = {field.name: getattr(weights, field.name) for field in fields(weights)}
    arrays = {
        name: np.ascontiguousarray(part)
        for name, part in parts.items()
        if isinstance(part, np.ndarray)
    }
    description = {
        "format_version": FORMAT_VERSION,
        "kind": next(name for name, kind in _KINDS.items() if isinstance(weights, kind)),
        "classes": model.classes.tolist(),
        "class_words": model.class_words,
        "g": model.g,
        "encoder": model.encoder,
        "terms": {
            name: part.to_list() for name, part in parts.items() if isinstance(part, pl.Series)
        },
        "values": {name: part for name, part in parts.items() if isinstance(part, str | float)},
    }
    arrays["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    with atomic_path(path) as draft:
        draft.write_bytes(save(arrays, {"sha256": _checksum(arrays)}))


def load_model(path: str | PathLike[str]) -> Model:
    try:
        with safe_open(path, "numpy") as file:
            arrays, checksum = file.get_tensors(), file.metadata()["sha256"]
        if checksum != _checksum(arrays):
            raise ValueError("checksum")
        return _build(json.loads(arrays.pop("description").tobytes()), arrays)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot open this model file: check the path") from error
    except (SafetensorError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path}: damaged, or not a fewlabel model: restore the file or train it again"
        ) from error


def _build(description: dict[str, Any], arrays: dict[str, np.ndarray]) -> Model:
    if description["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"model format {description['format_version']} is from a later release: "
            "upgrade fewlabel"
        )
    terms = {name: pl.Series(part, dtype=pl.String) for name, part in description["terms"].items()}
    return Model(
        classes=np.array(description["classes"]),
        weights=_KINDS[description["kind"]](**arrays, **terms, **description["values"]),
        class_words=[[tuple(pair) for pair in words] for words in description["class_words"]],
        g=description["g"],
        encoder=description["encoder"],
    )


def _checksum(arrays: dict[str, np.ndarray]) -> str:
    digest = sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
