import pytest

from fewlabel.text.names import class_texts, is_rest_like, takes_the_rest


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("card_not_working", "card not working"),
        ("BookRestaurant", "Book Restaurant"),
        ("comp.sys.mac", "comp sys mac"),
        ("3.2 Waiting times", "Waiting times"),
        ("Q4b - ATMFees", "ATM Fees"),
        ("Wartezeit/Öffnung", "Wartezeit Öffnung"),
        *(
            (label, "")
            for label in ("A", "7", 7, True, "c12", "Class 3", "LABEL_0", "yes", "Other")
        ),
    ],
)
def test_a_name_gives_its_words(label, text):
    assert class_texts([label, "sport"], [None, None]) == [text, "sport"]


def test_a_word_in_every_name_is_dropped_and_descriptions_stay():
    labels, descriptions = ["topic_sport", "Topic-7"], [None, "loans and fees"]
    assert class_texts(labels, descriptions) == ["sport", "loans and fees"]
    assert class_texts(["yes", "card", "card limit"], [None] * 3, {"yes"})[0] == "yes"


def test_names_for_the_rest():
    assert class_texts(["99 Other", "food"], ["anything else", None]) == ["", "food"]
    assert [takes_the_rest(name) for name in ("out_of_scope", "no", "other fees")] == [1, 0, 0]
    assert [is_rest_like(name) for name in ("no", "not_spam", "nothing works", 0)] == [1, 1, 0, 0]
