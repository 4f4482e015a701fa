"""Model files: fitted weights in a safetensors file, with no pickle and no code."""

import json
from hashlib import sha256
from os import PathLike
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.transfer import format_1
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import CountWeights, Stored
from fewlabel.transfer.model import Model

FORMAT_VERSION = 2
_KINDS: dict[str, Any] = {"counts": CountWeights, "default": DefaultWeights}


def save_model(model: Model, path: str | PathLike[str]) -> None:
    arrays, description = store(model)
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    arrays["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    with atomic_path(path) as draft:
        draft.write_bytes(save(arrays, {"sha256": _checksum(arrays)}))


def load_model(path: str | PathLike[str]) -> Model:
    try:
        with safe_open(path, "numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            if file.metadata()["sha256"] != _checksum(arrays):
                raise ValueError("checksum")
        return restore(Stored(arrays, json.loads(arrays.pop("description").tobytes())))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot open this model file: check the path") from error
    except (SafetensorError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path}: damaged, or not a fewlabel model: restore the file or train it again"
        ) from error


def store(model: Model) -> Stored:
    arrays, weights = model.weights.stored()
    classes = zip(model.classes.tolist(), model.class_sizes, model.class_words, strict=True)
    codebook = model.settings["codebook"]  # as pairs, since JSON has no integer keys
    description = {
        "format_version": FORMAT_VERSION,
        "fewlabel_version": model.version,
        "settings": model.settings | {"codebook": codebook and list(codebook.items())},
        "form": model.form,
        "passages": model.passages,
        "word_order": model.word_order,
        "shares": None if model.shares is None else model.shares.tolist(),
        "text_columns": model.text_columns,
        "encoder_fingerprint": model.encoder_fingerprint,
        "classes": [{"label": c, "examples": n, "top_words": words} for c, n, words in classes],
        "weights": weights,
    }
    return Stored(arrays, description)


def restore(stored: Stored) -> Model:
    version = stored.description["format_version"]
    if version > FORMAT_VERSION:
        raise InputError(f"model format {version} is from a later release: upgrade fewlabel")
    arrays, description = format_1.upgrade_model(stored) if version == 1 else stored
    classes, weights = description["classes"], description["weights"]
    settings, shares = description["settings"], description.get("shares")
    return Model(
        classes=np.array([each["label"] for each in classes]),
        weights=_KINDS[weights["kind"]].restore(Stored(arrays, weights)),
        class_words=[[tuple(pair) for pair in each["top_words"]] for each in classes],
        class_sizes=[each.get("examples") for each in classes],
        settings=settings | {"codebook": settings["codebook"] and dict(settings["codebook"])},
        version=description["fewlabel_version"],
        text_columns=description.get("text_columns"),
        encoder_fingerprint=description.get("encoder_fingerprint"),
        form=description.get("form", "one"),
        passages=description.get("passages"),
        shares=shares and np.array(shares),
        word_order=description.get("word_order", False),
    )


def _checksum(arrays: dict[str, np.ndarray]) -> str:
    digest = sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
