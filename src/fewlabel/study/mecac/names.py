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

BEST, CHOSEN = "best single", "chosen on validation"
MACRO_F1, KAPPA = "macro F1", "kappa"
PAPER = "paper"  # the other sets of pairs are "hard" and "disjoint"
AMPLE = "ample"  # the other training sets are named by their size, such as "20 documents"

SETTING = ["pairs", "training"]
SPLIT = [*SETTING, "pair", "seed", "task"]
