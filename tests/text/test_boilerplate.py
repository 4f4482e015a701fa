import numpy as np
import pytest

from fewlabel.text.boilerplate import shared_passages, without_markup, without_passages

BODIES = ["parcel is late", "no parcel came", "refund my fee", "charged twice", "lost box", "hi"]
MEMBERS = np.eye(2, dtype=bool)[[0, 0, 1, 1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<div class="a"><P>Fish &amp; chips</P><br/>caf&#233;</div>', "Fish & chips café"),
        ("<style>p {color: red}</style><!-- x -->late<o:p></o:p>", "late"),
        ("a < b and c > d, R&D, <3", "a < b and c > d, R&D, <3"),
        ("List<String> for <name> <a@b.org>", "List<String> for <name> <a@b.org>"),
    ],
)
def test_markup_goes_and_all_else_stays(text, words):
    assert without_markup([text])[0].split() == words.split()


@pytest.mark.parametrize("opener", ["<!-- ", "<style> ", "<a = "])
def test_markup_that_is_never_closed_stays_however_much_there_is(opener):
    assert without_markup([opener * 100_000 + "<b>end"]) == [opener * 100_000 + " end"]


def test_a_signature_is_found_and_cut_however_it_is_wrapped():
    texts = [f"{body}\n-- \nKind regards, Acme (UK) Ltd. +44 *20" for body in BODIES]
    passages = shared_passages(texts, MEMBERS)
    rewrapped = [text.replace(", ", ",\r\n") for text in texts]
    assert list(map(str.strip, without_passages(rewrapped, passages))) == BODIES


def test_what_marks_one_class_is_no_signature():
    marked = [f"{body} please send the parcel to my home address instead" for body in BODIES]
    texts = [*marked[:2], *BODIES[2:4], *marked[4:]]
    assert shared_passages(texts, MEMBERS) == []


def test_a_form_letter_in_the_pile_is_no_signature():
    form = "I am writing to say that order {} for Ann {} has not come to my address"
    letters = [form.format(1000 + number, "B" * number) for number in range(1, 20)]
    assert shared_passages([*BODIES[:4], *letters], MEMBERS) == []
