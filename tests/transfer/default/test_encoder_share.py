from dataclasses import replace

import numpy as np
import pytest

from fewlabel.text.sparse import unit_rows
from fewlabel.text.words import count_words
from fewlabel.transfer.default.learn import Episode, learn_encoder_part
from fewlabel.transfer.default.space import Space
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.functions import resolve_g
from fewlabel.transfer.interface import Examples


@pytest.fixture(scope="module")
def task(tickets):
    """Examples, an encoder's vectors that know their classes, and vectors that know nothing."""
    names, labels = np.unique(tickets.answers[:44], return_inverse=True)
    rng = np.random.default_rng(0)
    noise = unit_rows(rng.normal(size=(44, 32))).astype(np.float32)
    knowing = unit_rows(noise + np.eye(32, dtype=np.float32)[labels] * 1.5)
    return Examples(count_words(tickets.pile[:44]), labels, len(names)), knowing, noise


def share(examples, embeddings, **more):
    g = resolve_g("default")
    examples = replace(examples, embeddings=embeddings, **more)
    return Space(g.parameters, Statistics(examples, g.table, g.tone_axes)).encoder_share


def test_an_encoder_counts_as_far_as_it_parts_the_examples(task):
    examples, knowing, noise = task
    assert share(examples, knowing) > 0.6 > 0.4 > share(examples, noise)


def test_crowded_vectors_count_less_unless_the_encoders_always_are(task):
    examples, knowing, _ = task
    crowded = unit_rows(knowing + 0.35)
    usual = share(examples, crowded, usual_spread=crowded.var(axis=0).sum())
    assert share(examples, crowded) < usual - 0.1
    assert usual == pytest.approx(share(examples, knowing), abs=0.1)


def test_training_with_an_encoder_changes_no_answer_without_one(task):
    examples, knowing, _ = task
    episode = Episode(
        replace(examples, embeddings=knowing), examples.counts, examples.labels, knowing
    )
    before = resolve_g("default")
    after = learn_encoder_part(before, [episode] * 5, steps=5, rate=0.5, decay=0)
    assert (after.parameters["encoder"] != before.parameters["encoder"]).any()
    old, new = (g.fit(examples).score(examples.counts).confidence for g in (before, after))
    np.testing.assert_array_equal(old, new)
