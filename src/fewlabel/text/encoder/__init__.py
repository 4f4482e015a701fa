"""Document vectors from a sentence encoder, given by its name or its folder."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import numpy as np
from tqdm import tqdm

from fewlabel.errors import InputError
from fewlabel.text.encoder.cache import VectorCache
from fewlabel.text.encoder.recipe import Recipe, wants_query_prefix
from fewlabel.text.encoder.source import Source

_NO_PREFIX = "#no-prefix"
_AT_ONCE = 256
# A tokenizer reads a whole text before it truncates, so huge texts are cut first. Few tokens
# are this long, and an average near it leaves a model's window all but empty of words.
_CHARACTERS_A_TOKEN = 32
# Trained parameter functions read a figure made from these, so they must not change.
_UNRELATED = (
    "The striker scored twice in the second half.",
    "Why was I charged a fee for this transfer?",
    "Simmer the onions until they turn golden.",
    "The compiler rejects my template function.",
    "Parliament will vote on the bill next week.",
    "A new comet was found beyond Neptune.",
    "My knee has been swollen since the fall.",
    "Please wake me up at half past six.",
    "Wheat prices fell after a record harvest.",
    "Her second novel is set in a fishing village.",
    "The hotel room was noisy and smelled of smoke.",
    "Thank you so much, you made me laugh!",
)


def encode(name_or_folder: str, texts: Iterable[str]) -> np.ndarray:
    """A float32 unit vector for each text, whatever else is in the batch."""
    given = [(text or "").strip() for text in texts]
    distinct = sorted(dict.fromkeys(given), key=len) or [""]  # like lengths run together
    with _in_one_line(name_or_folder):
        vectors = np.concatenate(list(_open(name_or_folder).vectors(distinct)))
    places = {text: place for place, text in enumerate(distinct)}
    return vectors[[places[text] for text in given]]


def fingerprint(name_or_folder: str) -> str:
    """A checksum of the model's files and prefix, wherever they lie and whatever runs them."""
    with _in_one_line(name_or_folder):
        return _open(name_or_folder).fingerprint


def usual_spread(name_or_folder: str) -> float:
    """The summed variance of its vectors for unrelated English texts, which is at most about 1."""
    return float(encode(name_or_folder, list(_UNRELATED)).var(axis=0, ddof=1).sum())


def as_first_released(name_or_folder: str) -> str:
    """The name that gives the vectors of release 0.1.0, which added no prefix for E5 models."""
    return name_or_folder + _NO_PREFIX if wants_query_prefix(name_or_folder) else name_or_folder


class _Runtime(Protocol):
    window: int  # in tokens

    def __call__(self, texts: list[str]) -> np.ndarray: ...


class _Encoder:
    """A model that is loaded only once the cache lacks a text."""

    def __init__(self, name: str) -> None:
        # A missing extra is reported before anything is downloaded.
        if not find_spec("sentence_transformers"):
            _require("onnxruntime")
        self._source = Source.of(name.removesuffix(_NO_PREFIX))
        if not self._source.on_torch:
            _require("onnxruntime")
        self._recipe = Recipe.of(self._source, query_prefix=not name.endswith(_NO_PREFIX))
        self.fingerprint = self._source.checksum(self._recipe.prefix)

    def vectors(self, texts: list[str]) -> Iterator[np.ndarray]:
        bar = tqdm(None, "Encoding", len(texts), unit=" texts", delay=2, leave=False, disable=None)
        with bar, closing(VectorCache(self.fingerprint + self._arithmetic())) as stored:
            for start in range(0, len(texts), _AT_ONCE):
                some = texts[start : start + _AT_ONCE]
                found = stored.get(some)
                if new := [text for text in some if text not in found]:
                    computed = dict(zip(new, self._compute(new), strict=True))
                    stored.put(computed)
                    found |= computed
                yield np.stack([found[text] for text in some])
                bar.update(len(some))

    def _compute(self, texts: list[str]) -> np.ndarray:
        vectors = self._runtime(
            [text[: self._runtime.window * _CHARACTERS_A_TOKEN] for text in texts]
        ).astype(np.float32)
        if not np.isfinite(vectors).all():
            raise ValueError("its vectors are not finite")
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)

    def _arithmetic(self) -> str:
        """What changes the vectors without changing the fingerprint."""
        if not self._source.on_torch:
            return self._source.export_checksum
        from fewlabel.text.encoder.on_torch import precision

        return precision()

    @cached_property
    def _runtime(self) -> _Runtime:
        if self._source.on_torch:
            from fewlabel.text.encoder.on_torch import TorchModel

            return TorchModel(self._source, self._recipe)
        from fewlabel.text.encoder.on_onnx import OnnxModel

        return OnnxModel(self._source, self._recipe)


_opened: dict[str, tuple[object, _Encoder]] = {}


def _open(name: str) -> _Encoder:
    """The same object on each call, unless the folder's files have been replaced."""
    if not name.strip():
        raise InputError("the encoder's name is empty: give a model's name or its folder")
    stamp = Source.stamp(Path(name.removesuffix(_NO_PREFIX)))
    if name not in _opened or (stamp and stamp != _opened[name][0]):
        _opened[name] = stamp, _Encoder(name)
    return _opened[name][1]


def _require(module: str) -> None:
    if not find_spec(module):
        raise ModuleNotFoundError(name=module)


@contextmanager
def _in_one_line(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ModuleNotFoundError as error:
        raise InputError(
            f"the encoder {name!r} needs {error.name}: install the extra fewlabel[onnx], "
            "or fewlabel[encoder] on Python 3.15 and for a model that needs torch"
        ) from error
    except Exception as error:  # the hub, the tokenizer and each weight format raise their own
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"cannot load the encoder {name!r}: give english, multilingual or a model's name, "
            f"with a network at first use, or a model's folder ({cause})"
        ) from error
