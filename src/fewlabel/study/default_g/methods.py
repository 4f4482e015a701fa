"""The methods of config/experiments.yaml that tables and figures single out."""

OURS = "ours"
OURS_QUERIES = "ours + unlabelled"
OURS_PILE = "ours + separate pile"
CHARACTER_SVM = "character TF-IDF + SVM"
SETFIT = "SetFit"
