"""The scikit-learn estimator."""

from __future__ import annotations  # or inspect.signature would look for the lazy imports

from collections.abc import Sized
from itertools import islice
from os import PathLike
from traceback import walk_stack
from typing import TYPE_CHECKING, Any, Self
from warnings import warn

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fewlabel.text.columns import as_cells, as_texts, gather
from fewlabel.transfer import format_1
from fewlabel.transfer.counts import NO_CLASS, count_classes
from fewlabel.transfer.fitting import fit_model
from fewlabel.transfer.functions import G
from fewlabel.transfer.interface import Stored
from fewlabel.transfer.labels import UNLABELLED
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
        "english", "multilingual", or a model's name or folder. Needs ``fewlabel[onnx]``.
    codebook : dict or list, optional
        The classes, each with a description or None. With it, `fit` needs no examples.
    use_names : bool, default=True
        Whether the labels' own words count as evidence.
    distil : bool, default=False
        The encoder only teaches, on a sample of `unlabeled`. Predicting does not need it.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, in the order of the probabilities: sorted, or as a 0/1 matrix had them.

    References
    ----------
    C. B. Do and A. Y. Ng, "Transfer learning for text classification", NIPS 2005.

    Examples
    --------
    >>> model = FewShotClassifier().fit(["my parcel is late", "refund me"], ["delivery", "money"])
    >>> model.predict(["the package never arrived"]).tolist()
    ['delivery']
    """

    def __init__(
        self,
        g: G = "default",
        encoder: str | PathLike[str] | None = None,
        codebook: Any = None,
        use_names: bool = True,
        distil: bool = False,
    ) -> None:
        self.g = g
        self.encoder = encoder
        self.codebook = codebook
        self.use_names = use_names
        self.distil = distil

    def fit(
        self, X: Any = (), y: Any = (), unlabeled: Any = None, sample_weight: Any = None
    ) -> Self:
        """Learn from texts `X` with labels `y`, and from `unlabeled` texts of the same kind.

        For several labels a text, `y` has a list for each, or is a matrix of 0 and 1.
        Copies of a text count once. `sample_weight` makes one count for more or less; 0 drops it.
        With ``unlabeled=-1``, the unlabelled texts are those of `X` that have that label.
        """
        if _is_cut_into_folds(unlabeled, X):
            warn(
                "`unlabeled` is as long as X, so scikit-learn cuts it into folds too: "
                "pass fewlabel.Pile(texts) to give each fold all of it",
                stacklevel=2,
            )
        settings = self.get_params(deep=False)
        model = fit_model(X, y, unlabeled, sample_weight=sample_weight, **settings)
        if self.distil and model.encoder_fingerprint is None:
            warn("without `unlabeled` texts the encoder has nothing to teach on", stacklevel=2)
        return self._adopt(model)

    def predict(self, X: Any) -> Any:
        """The likeliest class of each text; or its labels, in the form that `fit` was given."""
        model = self._fitted()
        chosen = model.chosen(X)
        if model.form == "lists":
            labels = iter(model.classes[np.flatnonzero(chosen) % len(model.classes)].tolist())
            return [list(islice(labels, size)) for size in chosen.sum(axis=1).tolist()]
        return chosen.astype(int) if model.several else model.classes[chosen.argmax(axis=1)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of texts whose answer is right, in all its labels.

        Texts with the label -1 are left out, unless that is a class.
        """
        model = self._fitted()
        if model.form == "one" and UNLABELLED not in model.classes.tolist():
            y = as_cells(y, "labels")
            if UNLABELLED in y:
                rows = [row for row, label in enumerate(y) if label != UNLABELLED]
                weights = None if sample_weight is None else np.asarray(sample_weight)[rows]
                X, y, sample_weight = gather(as_texts(X), rows), gather(y, rows), weights
        if model.form != "lists":
            return float(super().score(X, y, sample_weight))
        pairs = zip(self.predict(X), as_cells(y, "labels"), strict=True)
        return float(
            np.average([set(ours) == set(given) for ours, given in pairs], 0, sample_weight)
        )

    def predict_proba(self, X: Any) -> np.ndarray:
        """Texts × classes. A row sums to 1, unless a text may have several labels."""
        return self._fitted().probabilities(X)

    def confidence(self, X: Any) -> np.ndarray:
        """For each text, the probability that `predict` is right. A text may fit no class."""
        return self._fitted().confidence(X)

    def decision_function(self, X: Any) -> np.ndarray:
        """Each class's score less the mean of the others'; with two classes, only the second's.

        With several labels a text, each label's log odds.
        """
        model = self._fitted()
        leads = model.leads(X)
        return leads[:, 1] if leads.shape[1] == 2 and not model.several else leads

    def explain(self, text: str, label: Any = None) -> pd.DataFrame:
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
        table = pd.DataFrame(parts, columns=["word", "weight"])
        table.attrs["label"] = label.item()
        return table

    def count(self, X: Any) -> pd.DataFrame:
        """How many of the texts are in each class, allowing for the classifier's errors.

        Returns
        -------
        DataFrame
            Columns ``count``, and ``low`` and ``high`` for its 95% interval, with a row for each
            class and a last, ``(no class)``, for the texts that fit none.
        """
        import pandas as pd

        model = self._fitted()
        answers = model.answer(X)
        tally = (answers.probabilities, answers.stray, model.shares, model.class_sizes)
        counts = count_classes(*tally, model.several)
        index = pd.Index([*model.classes.tolist(), NO_CLASS], name="class")
        return pd.DataFrame(counts._asdict(), index)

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
        tags.classifier_tags.multi_label = True
        return tags

    def _adopt(self, model: Model) -> Self:
        self.model_ = model
        self.classes_ = model.classes
        return self

    def _fitted(self) -> Model:
        if not hasattr(self, "model_"):  # the check takes a tenth of the time for one text
            check_is_fitted(self)
        return self.model_


def _is_cut_into_folds(unlabeled: Any, texts: Any) -> bool:
    """scikit-learn does that before an estimator is asked, so only the caller shows it."""
    if not (isinstance(unlabeled, Sized) and isinstance(texts, Sized)):
        return False
    callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(None))
    return len(unlabeled) == len(texts) and "sklearn.model_selection._validation" in callers
