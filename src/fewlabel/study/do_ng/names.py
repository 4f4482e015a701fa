"""What the tables call each method."""

G, HINGE_G = "g", "g (hinge)"
MIX = "other corpora"  # where the mixed g was trained

# A variant is kernel-loss-reading, which also names its file.
MAIN_VARIANT = "rbf-softmax-task"
VARIANTS = {
    MAIN_VARIANT: G,
    "rbf-hinge-task": HINGE_G,
    "linear-softmax-task": "g (linear)",
    "linear-hinge-task": "g (linear, hinge)",
    "rbf-softmax-class": "g (class reading)",
    "rbf-hinge-class": "g (hinge, class reading)",
    "linear-softmax-class": "g (linear, class reading)",
    "linear-hinge-class": "g (linear, hinge, class reading)",
}

BAYES, TFIDF, SOFTMAX, ONE_VS_ALL, MULTICLASS = BASELINES = (
    "naive Bayes",
    "TFIDF",
    "softmax",
    "1VA-SVM",
    "MC-SVM",
)
PIPELINE, COMPLEMENT = CONTROLS = ("TF-IDF + SVM", "complement NB")
RIVALS = BASELINES + CONTROLS

# A score's method is one of the above, or for a g of Table 2 "g" + FROM + where it was trained.
FROM = " from "
