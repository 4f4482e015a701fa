import polars as pl

from fewlabel.study.default_g.tones import by_polarity, tone_marks

SIDES = {
    "polarity": {"for": ["joy"], "against": ["anger"]},
    "feeling": {"against": ["neutral"]},
    "anger": {"for": ["anger"]},
    "sadness": {"for": ["grief"]},
    "joy": {"for": ["joy"]},
}
DOCUMENTS = pl.DataFrame(
    {
        "label": ["joy", "anger", "neutral", "surprise", None, "irony"],
        "group": ["emotion"] * 5 + ["irony"],
    }
)


def test_an_unlisted_side_is_the_other_labels_of_the_same_group():
    assert tone_marks(DOCUMENTS, SIDES).T.tolist() == [
        [1, -1, 0, 0, 0, 0],
        [1, 1, -1, 1, 0, 0],
        [-1, 1, -1, -1, 0, 0],
        [0, 0, 0, 0, 0, 0],
        [1, -1, -1, -1, 0, 0],
    ]


def test_the_polarity_corpus_keeps_only_what_has_one_or_is_neutral():
    polar = by_polarity(DOCUMENTS, tone_marks(DOCUMENTS, SIDES))
    assert polar["label"].to_list() == ["positive", "negative", "neutral"]
