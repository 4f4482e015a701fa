"""BERT as an ONNX graph, made from its published weights, for models that have no export."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_FUSED = "com.microsoft"  # ONNX Runtime's own operators


class Bert:
    """`embed` looks up the tokens, and the graph does the rest. It takes no padding."""

    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        self._config = config
        self._weights = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
            for name, array in load_file(weights).items()
        }
        self._words = self._take("embeddings.word_embeddings.weight")
        first_segment = self._take("embeddings.token_type_embeddings.weight")[0]
        self._places = self._take("embeddings.position_embeddings.weight") + first_segment
        self._graph = helper.make_graph([], "bert", [_states("embedded")], [])

    def embed(self, tokens: np.ndarray) -> np.ndarray:
        return self._words[tokens] + self._places[: tokens.shape[1]]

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


def _states(name: str) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", "tokens", "width"])
