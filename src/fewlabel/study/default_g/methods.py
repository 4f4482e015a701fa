"""The methods' names, as tables and figures show them."""

WORD_SVM = "word TF-IDF + SVM"
CHARACTER_SVM = "character TF-IDF + SVM"
STATIC = "static vectors + LR"
STATIC_SELF_TRAINED = "static vectors + self-training"
MECAC = "MECAC"
PAPER_G = "the paper's g"
OURS = "ours"
OURS_QUERIES = "ours + unlabelled"
OURS_PILE = "ours + separate pile"

FASTTEXT = "fastText"
MINILM = "MiniLM + LR"
MINILM_SELF_TRAINED = "MiniLM + self-training"
SETFIT = "SetFit"
OURS_ENCODER = "ours + encoder"
OURS_QUERIES_ENCODER = "ours + unlabelled + encoder"

ORDER = (
    *(WORD_SVM, CHARACTER_SVM, FASTTEXT, PAPER_G, STATIC, MECAC, STATIC_SELF_TRAINED),
    *(MINILM, MINILM_SELF_TRAINED, SETFIT),
    *(OURS, OURS_PILE, OURS_QUERIES, OURS_ENCODER, OURS_QUERIES_ENCODER),
)
