"""Run a model with ONNX Runtime, on batches of texts of one length, so that none is padded."""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count

from fewlabel.errors import InputError
from fewlabel.text.encoder.recipe import Recipe
from fewlabel.text.encoder.source import Source
from fewlabel.text.tokens import load_tokenizer

_TOKENS_A_BATCH = 384  # more is no faster, as it leaves the processor's cache
_CUT_THE_END = {"direction": "Right", "strategy": "LongestFirst", "stride": 0}

# From token numbers to a vector for each token, or for each text if the graph pools them.
Network = Callable[[np.ndarray], np.ndarray]


class OnnxModel:
    def __init__(self, source: Source, recipe: Recipe) -> None:
        self._recipe, self.window = recipe, recipe.window
        self._network = _network(source, recipe)
        definition = json.loads(source.path(source.in_body("tokenizer.json")).read_bytes())
        definition |= {"padding": None, "truncation": _CUT_THE_END | {"max_length": recipe.window}}
        self._tokenizer = load_tokenizer(json.dumps(definition))
        self._batch_tokens = _TOKENS_A_BATCH if _ignores_its_batch(self._network) else 1

    def __call__(self, texts: list[str]) -> np.ndarray:
        texts = [self._recipe.prefix + text for text in texts]
        texts = [text.lower() for text in texts] if self._recipe.lower_case else texts
        tokens = [self._tokenizer.encode(text).ids or [0] for text in texts]
        batches = self._batches(tokens)
        # Threads that each take a batch never wait for one another, and none outlives the call
        # to be lost in a fork.
        with ThreadPoolExecutor(_threads()) as pool:
            parts = list(pool.map(self._run, ([tokens[i] for i in rows] for rows in batches)))
        return np.concatenate(parts)[np.argsort(np.concatenate(batches))]

    def _batches(self, tokens: list[list[int]]) -> list[list[int]]:
        by_length = defaultdict(list)
        for row, each in enumerate(tokens):
            by_length[len(each)].append(row)
        batches = []
        for length, rows in by_length.items():
            size = max(self._batch_tokens // length, 1)
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]
        return batches

    def _run(self, tokens: list[list[int]]) -> np.ndarray:
        found = self._network(np.array(tokens)).astype(np.float32, copy=False)
        return self._recipe.pool(found) if found.ndim == 3 else found


def _network(source: Source, recipe: Recipe) -> Network:
    refusal = InputError(
        f"the encoder {source.name!r} has no ONNX file that gives its vectors: "
        "install the extra fewlabel[encoder], which runs it with torch"
    )
    if recipe.prefix and not recipe.pools_prefix:
        raise refusal
    if source.is_plain_bert:
        from fewlabel.text.encoder.bert import Bert

        weights, config = source.in_body("model.safetensors"), source.in_body("config.json")
        bert = Bert(source.path(weights), source.settings(config))
        layers = _session(bert.take_graph())
        return lambda tokens: layers.run(None, bert.inputs(tokens))[0]
    if not source.export:
        raise refusal
    graph, *_ = map(source.path, source.export)
    session = _session(graph)
    outputs = {each.name: len(each.shape) for each in session.get_outputs()}
    if "sentence_embedding" in outputs:
        return _exported(session, "sentence_embedding")
    of_tokens = [name for name, axes in outputs.items() if axes == 3 and name != "logits"]
    if not of_tokens or not source.only_pools:
        raise refusal
    return _exported(session, of_tokens[0])


def _exported(session: Any, output: str) -> Network:
    types = {x.name: np.int32 if "int32" in x.type else np.int64 for x in session.get_inputs()}

    def run(tokens: np.ndarray) -> np.ndarray:
        known: dict[str, Any] = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
            "position_ids": np.indices(tokens.shape)[1],
        }
        given = {name: known[name].astype(types[name]) for name in types if name in known}
        return session.run([output], given)[0]

    return run


def _session(graph: Path | bytes) -> Any:
    # ONNX Runtime reports to its maker unless this is set before it starts.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised too
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _ignores_its_batch(network: Network) -> bool:
    """Not so for a quantised graph, which scales a batch as a whole."""
    tokens = np.arange(32).reshape(4, 8) ** 2 % 23
    alone = np.concatenate([network(row[None]) for row in tokens])
    try:
        return np.allclose(network(tokens), alone, atol=1e-5)
    except Exception:  # exported for one text at a time
        return False


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else cpu_count()
