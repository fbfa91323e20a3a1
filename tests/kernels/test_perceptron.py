"""The perceptron and the widest separator, against runs by hand and plane geometry."""

import numpy as np
import pytest

from kernels.perceptron import count_mistakes, mistaken_label, mistaken_point, mistakes, widest_separator, zigzag
from lemmata import Undefined, rational


@pytest.mark.parametrize("number", [np.asarray, rational])
def test_a_run_worked_by_hand(number):
    # w goes (0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2), and then separates.
    sample = number([[1.0, 0], [1, -1]]), number([1.0, -1])
    assert count_mistakes(*sample) == 5
    assert [mistaken_label(t, *sample) for t in range(1, 6)] == [1, -1, 1, -1, 1]
    assert list(mistaken_point(4, *sample)) == [1, -1]
    with pytest.raises(Undefined):
        mistaken_point(6, *sample)


@pytest.mark.parametrize("dimension", [1, 2, 7])
def test_every_orthonormal_point_is_one_mistake(dimension):
    assert count_mistakes(np.eye(dimension), (-1.0) ** np.arange(dimension)) == dimension


@pytest.mark.parametrize("seed", range(5))
def test_in_the_plane_the_widest_separator_bisects_the_outermost_points(seed):
    rng = np.random.default_rng(seed)
    angles, labels = rng.uniform(-1.3, 1.3, 7) + seed, rng.choice([-1.0, 1.0], 7)
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * labels[:, None]
    middle = (angles.min() + angles.max()) / 2
    assert widest_separator(points[None], labels[None])[0] == pytest.approx([np.cos(middle), np.sin(middle)], abs=1e-5)


def test_an_exact_separator_has_length_exactly_one():
    (found,) = widest_separator(rational([np.eye(3)]), rational([[1, -1, 1]]))
    assert found @ found == 1
    assert found.astype(float) == pytest.approx(np.array([1, -1, 1]) / np.sqrt(3), abs=1e-6)


def test_a_sample_that_cannot_be_separated_is_refused():
    with pytest.raises(Undefined):
        widest_separator(np.ones((1, 2, 1)), np.array([[1.0, -1.0]]))


def test_on_the_zigzag_each_point_is_a_mistake_and_adds_nearly_one():
    (points,), (labels,) = (zigzag(110)[name] for name in "XY")
    assert mistakes(points, labels) == list(range(110))
    assert points[:, 0].min() > 0 and np.linalg.norm(points, axis=1).max() <= 1
    assert (points.sum(axis=0) ** 2).sum() > 109.9
