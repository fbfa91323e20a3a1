"""The facts that are assumed of a class, its members and their declared bounds must all agree."""

from dataclasses import replace

import numpy as np
import pytest
from asking import goal, prove

from lemmata.notation.reader import read_term
from lemmata.proof.trusted.checker import Certificate
from lemmata.search.batches import Origin, batches_of
from lemmata.search.confirming import Outcome, confirm, exact_instance
from lemmata.settings import classes
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.given import read_claim
from lemmata.settings.shapes import SHAPES
from lemmata.settings.truth import is_admissible

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
RNG = np.random.default_rng(0)
POINTS, OTHERS = RNG.standard_normal((2, 4000, 3)) * 10 ** RNG.uniform(-1, 0.7, (2, 4000, 1))
PROPERTIES = [
    "differentiable",
    "twice-differentiable convex",
    "convex",
    "concave",
    "smooth(L)",
    "lipschitz(G)",
    r"strongly-convex(\mu)",
    "convex smooth(L)",
    "convex lipschitz(G)",
    "smooth(L) lipschitz(G)",
    "convex smooth(L) lipschitz(G)",
    r"strongly-convex(\mu) smooth(L)",
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_a_shape_is_what_it_declares(shape):
    step, (low, high) = OTHERS - POINTS, shape.curvature
    gap = shape.value(OTHERS) - shape.value(POINTS) - (shape.gradient(POINTS) * step).sum(axis=1)
    curvature = 2 * gap / (step * step).sum(axis=1)
    assert low - 1e-8 <= curvature.min() and curvature.max() <= high + 1e-8
    assert shape.value(POINTS).min() >= -1e-15 and shape.value(0 * POINTS[:1]) == pytest.approx(0, abs=1e-15)
    assert np.abs(shape.gradient(POINTS)).max() <= shape.slope + 1e-12 and not shape.gradient(0 * POINTS).any()
    if shape.hessian:
        change = (shape.gradient(POINTS + 1e-6 * step) - shape.gradient(POINTS - 1e-6 * step)) / 2e-6
        assert np.einsum("nij,nj->ni", shape.hessian(POINTS), step) == pytest.approx(change, rel=1e-4, abs=1e-5)
    if shape.slope_at_prox:
        weight = np.abs(OTHERS)
        landing = POINTS - weight * shape.slope_at_prox(POINTS, weight)

        def cost(t):
            return sum(weight[:, n] * shape.value(t[:, [n]]) for n in range(3)) + ((t - POINTS) ** 2).sum(axis=1) / 2

        assert all((cost(landing) <= cost(landing + size * step) + 1e-12).all() for size in (1e-3, -1e-3, 1))


@pytest.mark.parametrize("minimizer", ["", "; z: minimizer(f)"], ids=["", "minimizer"])
@pytest.mark.parametrize("properties", PROPERTIES)
def test_members_obey_the_laws_of_their_class(properties, minimizer):
    setting = read_claim([rf"L, G, \mu: positive; f: {properties}; x, y: vector{minimizer}"], "f(x) = f(y)")[0]
    (of,) = setting.functions.values()
    batches = list(batches_of(setting, Origin(properties)))
    assert sum(batch.instances.count for batch in batches) > 1000
    for batch in batches:
        points = [Evaluator(setting, batch.instances)(read_term(name, setting.scope)) for name in "xy"]
        for law in of.laws:
            named = replace(batch, instances=batch.instances.with_values(dict(zip(law.points, points, strict=False))))
            for row in named.failures(law.statement, named.margins(law.statement))[:1]:
                assert confirm(named.row(row), law.statement)[0] != Outcome.FAILS, law.name
    assert all(is_admissible(setting, exact_instance(batch.row(0))) for batch in batches[::5])


def test_a_function_outside_its_class_is_not_admitted():
    setting = read_claim(["L: positive; f: convex smooth(L); x: vector"], "f(x) = 0")[0]
    instance = exact_instance(next(batches_of(setting, Origin("outside"))).row(0))
    (member,) = instance.members.values()
    bend, bound = member.symbols[1], instance.values[read_term("L", setting.scope)]
    assert is_admissible(setting, instance)
    assert not is_admissible(setting, instance.with_values({bend: bound * 1001 / 1000}))
    assert not is_admissible(setting, instance.with_values({bend: -bound / 1000}))


@pytest.mark.parametrize(
    ("law", "given", "point"),
    [
        (classes.INTERPOLATION, r"l < h", r"y - \frac{1}{h - l} (\nabla f(y) - \nabla f(x) - l (y - x))"),
        (classes.INTERPOLATION, r"l = h", r"y - (\nabla f(y) - \nabla f(x) - l (y - x))"),
        (classes.DESCENT, rf"h > 0; \forall x: {classes.LEAST}", r"x - \frac{1}{h} \nabla f(x)"),
    ],
    ids=["interpolation", "interpolation at equal bounds", "descent"],
)
def test_a_derived_law_follows_from_the_definitions(law, given, point):
    definitions = rf"\forall x, y: {classes.LOWER}; \forall x, y: {classes.UPPER}"
    wanted = goal(f"l, h: real; f: differentiable; x, y, z: vector; {definitions}; {given}", law)
    proof = prove(
        replace(wanted, points=(read_term(point, wanted.setting.scope), read_term("z", wanted.setting.scope)))
    )
    assert isinstance(proof, Certificate) and proof.summands
