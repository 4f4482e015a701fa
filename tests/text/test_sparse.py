import numpy as np
import pytest
from scipy.sparse import random_array

from fewlabel.text import sparse


def test_a_matrix_from_parts_is_the_one_that_scipy_makes():
    theirs = random_array((6, 9), density=0.4, format="csr", rng=0)
    ours = sparse.from_parts(theirs.data, theirs.indices[::-1].astype(np.uint16), theirs.indptr, 9)
    theirs = type(theirs)((theirs.data, theirs.indices[::-1], theirs.indptr), (6, 9))
    np.testing.assert_equal(vars(ours), vars(theirs))
    np.testing.assert_array_equal((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray())


@pytest.mark.parametrize("limit", [50, 1_000_000])
@pytest.mark.parametrize("size", [0, 1, 80])
def test_numbers_are_renumbered_as_numpy_does_it(limit, size):
    numbers = np.random.default_rng(0).integers(50, size=size)
    np.testing.assert_equal(sparse.renumber(numbers, limit), tuple(np.unique_inverse(numbers)))
