import numpy as np
import polars as pl
import pytest

from fewlabel.text.copies import copy_groups
from fewlabel.text.words import count_words

LETTER = (
    "Dear council, my name is {} and on {} I was sent parking ticket {}. I object to the new "
    "charges in our street, which punish residents, and ask you to withdraw them at once."
)
LETTERS = [
    LETTER.format(f"{first} {last}", f"{3 * i + j + 1} {month}", 70_000 + 31 * i + j)
    for i, (first, month) in enumerate([("Anna", "May"), ("Tariq", "June"), ("Paul", "March")])
    for j, last in enumerate(["Okafor", "Smith", "Lindqvist"])
]
SIGNATURE = (
    " This message and its attachments are confidential and meant only for the addressee. If it "
    "reached you by mistake, tell the sender, delete every copy and make no use of its contents."
)
BODIES = [
    "printer jams again",
    "please reset my password",
    "the invoice shows a wrong total",
    "parcel never arrived",
    "the room was clean",
    "the room was not clean",
    "cancel our subscription today",
]


def groups(*texts):
    """Numbered in order of appearance."""
    found = copy_groups(pl.Series(texts, dtype=pl.String)).tolist()
    return [list(dict.fromkeys(found)).index(group) for group in found]


@pytest.mark.parametrize(
    "pair",
    [
        ("Where is my card?", "  where is MY card"),
        ("Fwd: café closed!", "cafe\u0301 closed"),
        ("order 10442 has not arrived", "order 99310 has not arrived"),
        (LETTERS[0], LETTERS[4]),
        (LETTERS[0], f"Forwarded message from the front desk, see below: {LETTERS[0]}"),
        (LETTERS[0], LETTERS[0].replace("punish", "hurt").replace("at once", "now")),
    ],
)
def test_joins(pair):
    assert groups(*pair, "something else") == [0, 0, 1]


@pytest.mark.parametrize(
    "pair",
    [
        ("the room was clean", "the room was not clean"),
        ("turn the light on", "turn the light off"),
        (
            "can you please turn my kitchen light on now",
            "can you please turn my kitchen light off now",
        ),
        ("I give this hotel 1 star", "I give this hotel 5 star"),
        ("error 404", "error 500"),
        (
            "we would stay at this hotel again next year",
            "we would never stay at this hotel again next year",
        ),
        ("房间很干净", "房间很不干净"),
    ],
)
def test_keeps_apart(pair):
    assert groups(*pair) == [0, 1]


def test_a_form_letter_is_one_text_even_when_it_is_most_of_the_table():
    assert groups(*LETTERS, *BODIES[:3]) == [0] * 9 + [1, 2, 3]


@pytest.mark.parametrize("unsigned", [0, 3, 30])
def test_a_signature_joins_nothing(unsigned):
    texts = [body + SIGNATURE for body in BODIES] + [f"note {i}" for i in range(unsigned)]
    assert groups(*texts, texts[0].upper()) == [*range(len(texts)), 0]


def test_a_signed_form_letter_is_still_found():
    found = groups(*(text + SIGNATURE for text in [*BODIES, *LETTERS[:5]]))
    assert found == [*range(7), *[7] * 5]


def test_the_numbers_depend_on_neither_the_order_nor_the_form():
    texts = pl.Series([*LETTERS, *BODIES, "", *(body + SIGNATURE for body in BODIES), *BODIES])
    order = np.random.default_rng(0).permutation(len(texts))
    found = copy_groups(texts)
    assert set(found) == set(range(16))
    assert (copy_groups(count_words(texts.gather(order))) == found[order]).all()


def test_no_texts_and_no_words():
    assert groups() == []
    assert groups("", " ") == [0, 0]


def test_a_negated_word_counts_for_more_than_another_word():
    text = "the little hotel by our old harbour was {} value for one night"
    texts = [text.format(word) for word in ("good", "fine", "not good")]
    texts = [f"{each} stay" for each in texts]
    good, fine, negated = copy_groups(count_words(texts, word_order=True))
    assert good == fine != negated
