"""The default g, and its form in a g file."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fewlabel.errors import InputError
from fewlabel.text.vectors import VectorTable, wordllama_table
from fewlabel.transfer.default.fit import apply_g
from fewlabel.transfer.default.parameters import AXES, Parameters, by_name, from_names, untrained
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.default.tone import tone_axes
from fewlabel.transfer.default.weights import DefaultWeights
from fewlabel.transfer.interface import Examples


@dataclass(frozen=True, eq=False)
class DefaultG:
    parameters: Parameters

    @property
    def table(self) -> VectorTable:
        return wordllama_table()

    @property
    def tone_axes(self) -> np.ndarray | None:
        return tone_axes(self.parameters["tone axes"])

    def fit(self, examples: Examples) -> DefaultWeights:
        return apply_g(self.parameters, Statistics(examples, self.table, self.tone_axes)).weights

    def to_dict(self) -> dict[str, Any]:
        parts = {part: by_name(self.parameters[part].round(5), AXES[part]) for part in AXES}
        return {"format_version": 2, "kind": "default", "parameters": parts}

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> DefaultG:
        """An input that the file lacks counts for nothing, and a whole part is as untrained."""
        try:
            parts = content["parameters"]
            if not parts:
                raise ValueError("it has no parameters")
            return cls(untrained() | {part: from_names(parts[part], AXES[part]) for part in parts})
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"the g file is damaged or from a later release ({error}); "
                "copy it again, or upgrade fewlabel"
            ) from error
