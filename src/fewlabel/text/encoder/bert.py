"""BERT or MPNet as an ONNX graph, made from its published weights, for models with no export."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_FUSED = "com.microsoft"  # ONNX Runtime's own operators
# From other spellings of a weight's name to BERT's.
_RENAMED = {
    r"^(bert|mpnet)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"attn\.q\b": "self.query",
    r"attn\.k\b": "self.key",
    r"attn\.v\b": "self.value",
    r"attn\.o\b": "output.dense",
    r"attention\.LayerNorm": "attention.output.LayerNorm",
}


class Bert:
    """`inputs` looks up the tokens, and the graph does the rest. It takes no padding."""

    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        self._config = config
        self._weights = {_renamed(name): array for name, array in load_file(weights).items()}
        self._words = self._take("embeddings.word_embeddings.weight")
        places = self._take("embeddings.position_embeddings.weight")
        self._graph = helper.make_graph([], "bert", [_states("embedded")], [])
        self._by_distance: np.ndarray | None = None
        if config["model_type"] == "mpnet":
            self._places = places[2:]  # it counts on from its padding token
            self._by_distance = self._take("encoder.relative_attention_bias.weight").T
            shape: list[int | str] = [1, "heads", "tokens", "tokens"]
            self._graph.input.append(
                helper.make_tensor_value_info("bias", TensorProto.FLOAT, shape)
            )
        else:
            self._places = places + self._take("embeddings.token_type_embeddings.weight")[0]

    def inputs(self, tokens: np.ndarray) -> dict[str, np.ndarray]:
        length = tokens.shape[1]
        given = {"embedded": self._words[tokens] + self._places[:length]}
        if self._by_distance is not None:
            given["bias"] = self._by_distance[None, :, _distance_buckets(length)]
        return given

    def take_graph(self) -> bytes:
        """The serialised model. The layers' weights move into it."""
        states = self._normalise("embedded", "embeddings.LayerNorm")
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"encoder.layer.{number}")
        self._graph.output.append(_states(states))
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(self._graph, opset_imports=versions, ir_version=8)
        del self._graph, self._weights
        return model.SerializeToString()

    def _layer(self, states: str, name: str) -> str:
        roles = (f"{name}.attention.self.{role}" for role in ("query", "key", "value"))
        attended = self._node(
            "MultiHeadAttention",
            *(self._linear(states, role) for role in roles),
            *(() if self._by_distance is None else ("", "", "bias")),
            domain=_FUSED,
            num_heads=self._config["num_attention_heads"],
        )
        states = self._add_back(attended, states, f"{name}.attention.output")
        wide = self._node("Gelu", self._linear(states, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._add_back(wide, states, f"{name}.output")

    def _add_back(self, change: str, states: str, name: str) -> str:
        total = self._node("Add", self._linear(change, f"{name}.dense"), states)
        return self._normalise(total, f"{name}.LayerNorm")

    def _linear(self, states: str, name: str) -> str:
        product = self._node("MatMul", states, self._constant(f"{name}.weight"))
        return self._node("Add", product, self._constant(f"{name}.bias"))

    def _normalise(self, states: str, name: str) -> str:
        scale, shift = self._constant(f"{name}.weight"), self._constant(f"{name}.bias")
        epsilon = self._config.get("layer_norm_eps", 1e-12)
        return self._node("LayerNormalization", states, scale, shift, epsilon=epsilon)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"step {len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, name: str) -> str:
        # torch stores a matrix as outputs × inputs.
        self._graph.initializer.append(numpy_helper.from_array(self._take(name).T, name))
        return name

    def _take(self, name: str) -> np.ndarray:
        return self._weights.pop(name).astype(np.float32, copy=False)


def _renamed(name: str) -> str:
    for pattern, replacement in _RENAMED.items():
        name = re.sub(pattern, replacement, name)
    return name


def _distance_buckets(length: int) -> np.ndarray:
    """MPNet's 16 each way: one for each distance below 8, and then two for each doubling."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    far = (2 + 2 * np.log2(np.abs(ahead).clip(8))).astype(int).clip(max=15)
    return np.where(np.abs(ahead) < 8, np.abs(ahead), far) + 16 * (ahead > 0)


def _states(name: str) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", "tokens", "width"])
