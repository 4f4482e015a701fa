"""How a model wants its texts prepared, and its token vectors pooled."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fewlabel.text.encoder.source import Source

# From texts × tokens × dimensions with no padding. Each has its name in sentence-transformers'
# older settings, and they are in the order in which it joins them.
_POOLINGS: dict[str, tuple[str, Callable[[np.ndarray], np.ndarray]]] = {
    "cls": ("cls_token", lambda x: x[:, 0]),
    "max": ("max_tokens", lambda x: x.max(axis=1)),
    "mean": ("mean_tokens", lambda x: x.mean(axis=1)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda x: x.sum(axis=1) / x.shape[1] ** 0.5),
    "weightedmean": ("weightedmean_tokens", lambda x: np.average(x, 1, np.arange(x.shape[1]) + 1)),
    "lasttoken": ("lasttoken", lambda x: x[:, -1]),
}
# Exports leave out the file that gives the length, but name the model that they came from.
_WINDOWS_OF_EXPORTS = {
    "sentence-transformers/all-MiniLM-L6-v2": 256,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 128,
}
# E5 models state their prefix in prose alone.
_E5_NAME = re.compile(r"\be5-(small|base|large)(?!-instruct)", re.IGNORECASE)
_E5_CARD = b'Each input text should start with "query: "'


@dataclass(frozen=True)
class Recipe:
    prefix: str
    window: int  # in tokens
    lower_case: bool
    poolings: tuple[str, ...]
    pools_prefix: bool

    @classmethod
    def of(cls, source: Source, query_prefix: bool) -> Recipe:
        general = source.settings("config_sentence_transformers.json")
        prefix = (general.get("prompts") or {}).get(general.get("default_prompt_name")) or ""
        if not prefix and query_prefix and wants_query_prefix(source.name):
            prefix = "query: "
        body = source.settings(source.in_body("sentence_bert_config.json"))
        folder = dict(source.modules).get("Pooling")
        pooling = source.settings(str(folder / "config.json")) if folder else {}
        modes = pooling.get("pooling_mode") or [
            mode for mode, (older, _) in _POOLINGS.items() if pooling.get(f"pooling_mode_{older}")
        ]
        return cls(
            prefix=prefix,
            window=body.get("max_seq_length") or _longest_input(source),
            lower_case=body.get("do_lower_case", False),
            poolings=(modes,) if isinstance(modes, str) else tuple(modes or ["mean"]),
            pools_prefix=pooling.get("include_prompt", True),
        )

    def pool(self, tokens: np.ndarray) -> np.ndarray:
        return np.hstack([_POOLINGS[mode][1](tokens) for mode in self.poolings])


def wants_query_prefix(name_or_folder: str) -> bool:
    """A folder is known by its files and not by its name, so that it can be renamed."""
    folder = Path(name_or_folder)
    if not folder.is_dir():
        return bool(_E5_NAME.search(name_or_folder))
    card, config = (
        path.read_bytes() if path.is_file() else b""
        for path in (folder / "README.md", folder / "config.json")
    )
    return _E5_CARD in card or bool(_E5_NAME.search(config.decode(errors="replace")))


def _longest_input(source: Source) -> int:
    config = source.settings(source.in_body("config.json"))
    tokenizer = source.settings(source.in_body("tokenizer_config.json"))
    limits = (
        None if len(source.modules) > 1 else _WINDOWS_OF_EXPORTS.get(config.get("_name_or_path")),
        tokenizer.get("model_max_length"),
        config.get("max_position_embeddings"),
    )
    # A tokenizer with no limit gives an enormous number.
    return int(min((limit for limit in limits if limit and 0 < limit < 2**20), default=512))
