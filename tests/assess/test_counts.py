import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import binomtest

from fewlabel.assess.sample import count_unlabelled, trust
from fewlabel.transfer.counts import Tally, count_classes

EVEN = np.array([1, 1, 1, 0]) / 3


def blobs(sizes, rng, distance=2.0):
    """The classes of points in normal clouds, and their exact posteriors under even shares."""
    truth = np.repeat(np.arange(len(sizes)), sizes)
    points = distance * np.eye(len(sizes))[truth] + rng.normal(size=(len(truth), len(sizes)))
    return truth, softmax(distance * points, axis=1)


def test_skewed_counts_have_half_the_error_of_counted_predictions():
    sizes = [2_400, 500, 100]
    _, probabilities = blobs(sizes, np.random.default_rng(0))
    count, low, high = count_classes(probabilities, np.zeros(3_000), EVEN, [20] * 3)
    counted = np.bincount(probabilities.argmax(axis=1))
    assert np.abs(count[:3] - sizes).sum() < np.abs(counted - sizes).sum() / 2
    assert count.sum() == pytest.approx(3_000)
    assert ((low[:3] <= sizes) & (sizes <= high[:3])).all()
    assert (low[3], high[3]) == (0, 0)


def test_strays_have_their_own_line():
    probabilities, stray = np.tile([0.5, 0.5], (10, 1)), np.repeat([0.0, 1.0], [6, 4])
    found = count_classes(probabilities, stray, None, [3, None])
    assert found.count == pytest.approx([3, 3, 4], abs=0.01)


def test_more_examples_narrow_the_interval():
    _, probabilities = blobs([100] * 3, np.random.default_rng(0))
    few, many = (count_classes(probabilities, np.zeros(300), EVEN, [n] * 3) for n in (2, 50))
    assert ((few.high - few.low)[:3] > (many.high - many.low)[:3]).all()


def test_groups_get_their_own_shares_whatever_the_chunks():
    rng = np.random.default_rng(0)
    parts = [blobs(sizes, rng)[1] for sizes in ([900, 50, 50], [50, 50, 900])]
    probabilities, groups = np.vstack(parts), np.repeat([0, 1], 1_000)
    tally = Tally(EVEN, [20] * 3)
    for rows in [[], *np.array_split(rng.permutation(2_000), 7)]:
        tally.add(probabilities[rows], np.zeros(len(rows)), groups[rows])
    for group, part in enumerate(parts):
        alone = count_classes(part, np.zeros(1_000), EVEN, [20] * 3)
        assert np.array(tally.counts(group)) == pytest.approx(np.array(alone))
    assert not np.any(tally.counts(2))


def test_several_labels_are_counted_each_by_itself():
    rng = np.random.default_rng(0)
    members = rng.random((4_000, 2)) < [0.9, 0.7]
    probabilities = expit(3 * (3 * members + rng.normal(size=members.shape) - 1.5))
    found = count_classes(probabilities, np.zeros(4_000), [0.5, 0.5, 0], [20, 20], multi_label=True)
    truth, counted = members.sum(axis=0), (probabilities > 0.5).sum(axis=0)
    assert (abs(found.count[:2] - truth) < abs(counted - truth)).all()
    assert ((found.low[:2] <= truth) & (truth <= found.high[:2])).all()
    assert found.count[2] == 0


def test_useless_predictions_leave_wilsons_interval():
    members = np.eye(2)[np.repeat([0, 1], [12, 38])]
    predicted, rows = np.full((50, 2), 0.5), 10**8
    found = count_unlabelled(
        members, predicted, np.full(2, rows / 2), rows, trust(members, predicted)
    )
    wilson = binomtest(12, 50).proportion_ci(method="wilson")
    assert np.array(found)[:, 0] / rows == pytest.approx([12 / 50, *wilson], abs=1e-4)


@pytest.mark.parametrize("size", [30, 150])
@pytest.mark.parametrize("model", ["good", "nearly perfect", "useless", "misled"])
def test_a_random_sample_gives_valid_intervals_whatever_the_model(model, size):
    rng = np.random.default_rng(0)
    distance = {"nearly perfect": 3.2, "useless": 0.1}.get(model, 2.0)
    truth, predicted = blobs([1_400, 520, 80], rng, distance)
    predicted, members = predicted[:, ::-1] if model == "misled" else predicted, np.eye(3)[truth]
    held, widths = [], []
    for _ in range(400):
        rows = rng.choice(2_000, size, replace=False)
        sample = (
            members[rows],
            predicted[rows],
            predicted.sum(0) - predicted[rows].sum(0),
            2_000 - size,
        )
        found, alone = (count_unlabelled(*sample, weight) for weight in (trust(*sample[:2]), 0))
        rest = members.sum(axis=0) - members[rows].sum(axis=0)
        held.append((found.low <= rest) & (rest <= found.high))
        widths.append((found.high - found.low).sum() / (alone.high - alone.low).sum())
    assert np.mean(held) >= 0.94
    assert np.mean(widths) < (0.9 if model in ("good", "nearly perfect") else 1.01)


def test_a_model_that_expects_no_strays_does_not_blow_a_few_up():
    _, probabilities = blobs([300] * 3, np.random.default_rng(0))
    shares = np.array([0.3333, 0.3333, 0.3333, 0.0001])
    found = count_classes(probabilities, np.full(900, 0.02), shares, [4] * 3)
    assert found.count[-1] <= 18


def test_a_faint_chance_of_strays_counts_as_none_but_stays_in_the_interval():
    probabilities = np.eye(2)[[0] * 600 + [1] * 400]
    found = count_classes(probabilities, np.full(1000, 0.03), None, [5, 5])
    np.testing.assert_allclose(found.count, [600, 400, 0], atol=1)
    assert found.low[-1] == 0
    assert found.high[-1] >= 30


def test_a_rare_class_gets_no_floor_from_the_other_rows():
    probabilities = np.repeat([[0.95, 0.05], [0.05, 0.95]], [980, 20], axis=0)
    found = count_classes(probabilities, np.zeros(1000), None, [5, 5])
    assert found.count[1] == pytest.approx(20, abs=5)  # the plain sum is 68


def test_names_alone_give_intervals_that_say_something():
    truth, probabilities = blobs([300] * 3, np.random.default_rng(0))
    found = count_classes(probabilities, np.zeros(900), None, [0] * 3)
    assert ((found.high - found.low)[:3] < len(truth) / 3).all()
