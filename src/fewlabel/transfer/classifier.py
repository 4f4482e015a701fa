"""The scikit-learn estimator."""

from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fewlabel.transfer import format_1
from fewlabel.transfer.evidence import lead
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.functions import G
from fewlabel.transfer.interface import Stored
from fewlabel.transfer.model import Model
from fewlabel.transfer.model_file import load_model, restore, save_model, store

if TYPE_CHECKING:
    import pandas as pd


class FewShotClassifier(ClassifierMixin, BaseEstimator):
    """A text classifier that needs only a few examples of each class.

    It is linear in a text's words. Their weights come from a parameter function g, which was
    learned on other tasks.

    Parameters
    ----------
    g : {"default", "do-ng", "naive-bayes", "tfidf"} or path, default="default"
        The parameter function, or a file that the workflow trained.
    encoder : str or path, optional
        A sentence-transformers model, by name or folder. Needs the extra ``fewlabel[encoder]``.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted. Probability columns follow this order.

    References
    ----------
    C. B. Do and A. Y. Ng, "Transfer learning for text classification", NIPS 2005.

    Examples
    --------
    >>> model = FewShotClassifier().fit(["my parcel is late", "refund me"], ["delivery", "money"])
    >>> model.predict(["the package never arrived"]).tolist()
    ['delivery']
    """

    def __init__(self, g: G = "default", encoder: str | PathLike[str] | None = None) -> None:
        self.g = g
        self.encoder = encoder

    def fit(self, X: Any, y: Any, unlabeled: Any = None, sample_weight: Any = None) -> Self:
        """Learn from texts `X` with labels `y`, and from `unlabeled` texts of the same kind.

        `sample_weight` makes an example count for more or less, and 0 drops it.
        """
        return self._adopt(fit_model(X, y, unlabeled, self.g, self.encoder, sample_weight))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each text."""
        model = self._fitted()
        return model.classes[model.scores(X).argmax(axis=1)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Texts × classes."""
        return self._fitted().probabilities(X)

    def confidence(self, X: Any) -> np.ndarray:
        """For each text, the probability that `predict` is right. A text may fit no class."""
        return self._fitted().confidence(X)

    def decision_function(self, X: Any) -> np.ndarray:
        """Each class's score less the mean of the others'; with two classes, only the second's."""
        leads = lead(self._fitted().scores(X))
        return leads[:, 1] if leads.shape[1] == 2 else leads

    def explain(self, text: str, label: Any = None) -> "pd.DataFrame":
        """The words for and against `label`, by default the predicted one.

        Returns
        -------
        DataFrame
            Columns ``word`` and ``weight``, strongest support first. The weights add up to the
            class's score in `decision_function`. The row ``(baseline)`` is the score of an empty
            text, and ``(encoder)`` is the encoder's share. ``attrs["label"]`` is the class.
        """
        import pandas as pd

        label, parts = self._fitted().explain(text, label)
        table = pd.DataFrame(parts.to_dict(as_series=False))
        table.attrs["label"] = label.item()
        return table

    def save(self, path: str | PathLike[str]) -> None:
        """Write the fitted weights to a file that holds no pickle."""
        save_model(self._fitted(), path)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file that `save` or ``fewlabel train`` wrote."""
        model = load_model(path)
        return cls(**model.settings)._adopt(model)

    # A pickle holds the model as a file does, so that later releases read it too.
    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        return state | ({"model_": tuple(store(self.model_))} if "model_" in state else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(vars(type(self)()) | state)
        if isinstance(model := state.get("model_"), Model):
            self.model_ = restore(format_1.upgrade_pickled_model(model))
        elif model is not None:
            self.model_ = restore(Stored(*model))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        tags.input_tags.allow_nan = True
        return tags

    def _adopt(self, model: Model) -> Self:
        self.model_ = model
        self.classes_ = model.classes
        return self

    def _fitted(self) -> Model:
        check_is_fitted(self)
        return self.model_
