from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from random_terms import SETTING, scalars

from lemmata.errors import TooClose, TooMuchWork, Undecided, Undefined
from lemmata.search.batches import Origin, batches_of
from lemmata.search.confirming import exact_instance
from lemmata.settings import numbers
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.given import read_claim
from lemmata.settings.instances import Instances
from lemmata.settings.truth import margin

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.fixture(scope="module")
def batches():
    return list(batches_of(SETTING, Origin("agreement")))


@seed(4)
@settings(max_examples=600, deadline=None, database=None)
@given(scalars(3), st.integers(0, 11), st.integers(0, 100))
def test_floats_and_exact_arithmetic_agree(batches, term, number, row):
    batch = batches[number]
    one = batch.row(row % batch.instances.count)
    floats = [Evaluator(SETTING, one.instances, np.random.default_rng(n) if n else None)(term)[0] for n in range(3)]
    try:
        exact = float(Evaluator(SETTING, exact_instance(one))(term)[0])
    except Undefined:
        assert np.isnan(floats).any() or np.ptp(floats) > 0  # or rounding has missed a zero
    except (Undecided, TooMuchWork, OverflowError):
        pass
    else:
        if np.isfinite(floats).all():
            assert floats[0] == pytest.approx(exact, rel=1e-9, abs=1e-9 + 100 * np.ptp(floats))


def test_a_float_never_passes_for_an_exact_number():
    with pytest.raises(TypeError):
        numbers.exactly([0.1])


def test_roots_stay_rational_where_they_are():
    assert numbers.sqrt(Fraction(9, 4)) == Fraction(3, 2)
    assert numbers.power(Fraction(8), Fraction(-2, 3)) == Fraction(1, 4)


def test_intervals_compare_rightly_or_not_at_all():
    root = numbers.sqrt(Fraction(2))
    assert Fraction(14142135623730950, 10**16) < root < Fraction(14142135623730951, 10**16)
    with pytest.raises(TooClose):
        assert root * root >= 2


@pytest.mark.parametrize("vector", [[1.0], [-3.0, 4.0], [0.3, -0.1, 2.0, 1e-3]])
def test_a_rational_unit_vector_has_length_one(vector):
    unit = numbers.rational_unit(np.array(vector))
    assert (unit * unit).sum() == 1
    assert unit.astype(float) == pytest.approx(vector / np.linalg.norm(vector))


def test_the_eigenvalues_of_a_diagonal_matrix_keep_their_digits():
    assert numbers.eigenvalues(np.diag([1e150, 3.0, 2.0])[None]).tolist() == [[2.0, 3.0, 1e150]]
    root = numbers.sqrt(numbers.exactly([2]))[0]
    exact = numbers.eigenvalues(numbers.exactly([[[root, 0, 0], [0, 1, 0], [0, 0, root]]]))
    assert [float(value) for value in exact[0]] == pytest.approx([1, 2**0.5, 2**0.5])


def test_a_subnormal_gap_is_no_failure():
    setting, statement = read_claim(["a: real"], r"a \ge 0")
    values = dict.fromkeys(setting.symbols, np.array([-1e-320, -1e-300]))
    assert margin(Evaluator(setting, Instances(values, {}, {}, 2)), statement).tolist() == [0, -1]
