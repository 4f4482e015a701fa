"""The names that the experiment's tables use."""

from fewlabel.ensemble.coassociation import Reading

SINGLES = ("SVM", "kNN", "naive Bayes", "neural network")
MEMBERS = {"Ens1": SINGLES, "Ens2": ("SVM", "kNN", "neural network")}
MAJORITY = "EnsB"
RANKED = (*SINGLES, MAJORITY, *MEMBERS)

# Each MECAC method: its members, and its reading of the matrix.
VARIANTS: dict[str, tuple[tuple[str, ...], Reading]] = {
    **{name: (members, "usual") for name, members in MEMBERS.items()},
    **{f"{name} (slides)": (members, "slides") for name, members in MEMBERS.items()},
}

BEST_ON_VALIDATION, BEST_ON_TEST = "best on validation", "best on test"
MACRO_F1, KAPPA = "macro F1", "kappa"
AMPLE = "ample"  # the other training set is named by its size, such as "20 documents"
CLAIMED_GAIN = 0.0204
