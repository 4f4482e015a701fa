"""The methods of config/experiments.yaml that the tables and figures single out."""

G = "g"
BASELINES = ("naive Bayes", "TFIDF", "softmax", "1VA-SVM", "MC-SVM")
FROM = " from "  # a trained g is scored as its variant, this, and where it was trained
MIX = "other corpora"  # where the mixed g was trained


def under(choice: str, method: str) -> str:
    """A g's name under one of the sensitivity table's choices."""
    return f"{method} [{choice}]"
