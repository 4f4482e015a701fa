"""A linear classifier of scikit-learn's on a task with one label a text, or with several."""

from typing import Any

import numpy as np
from sklearn.multiclass import OneVsRestClassifier

from fewlabel.study.harness.measures import Answer


def fitted_answer(model: Any, examples: Any, labels: np.ndarray, queries: Any) -> Answer:
    if labels.ndim == 1:
        return Answer(model.fit(examples, labels).predict(queries))
    scores = OneVsRestClassifier(model).fit(examples, labels).decision_function(queries)
    return Answer((scores > 0).astype(int), scores)
