"""Few-shot text classification with a learned parameter function, and MECAC."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fewlabel.ensemble.consensus import consensus
    from fewlabel.ensemble.mecac import MECAC
    from fewlabel.stats.comparison import compare
    from fewlabel.transfer.classifier import FewShotClassifier
    from fewlabel.transfer.pile import Pile

__all__ = ["MECAC", "FewShotClassifier", "Pile", "compare", "consensus"]

# Imported on first use: scikit-learn alone would triple the command line's start-up.
_HOMES = {
    "FewShotClassifier": "transfer.classifier",
    "MECAC": "ensemble.mecac",
    "Pile": "transfer.pile",
    "compare": "stats.comparison",
    "consensus": "ensemble.consensus",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fewlabel' has no attribute {name!r}")
    return getattr(import_module(f"fewlabel.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
