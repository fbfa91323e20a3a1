"""The search for one claim."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile

import numpy as np

from lemmata.errors import TooMuchWork
from lemmata.notation.tree import Term, substitute, subterms
from lemmata.proof.trusted.checker import ABSURD, INEQUALITIES
from lemmata.search.batches import Batch, Origin, batches_of
from lemmata.search.climbing import climb
from lemmata.search.confirming import Outcome, confirm, has_sharp_sides
from lemmata.search.extremes import extremes
from lemmata.search.premises import settings_within
from lemmata.search.shrinking import awkwardness, shrink
from lemmata.search.sweeping import sweep
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting
from lemmata.settings.shapes import SHAPES
from lemmata.settings.truth import margin

PLAIN_BATCHES = 4
MAX_CONFIRMATIONS = 24
EXACT_PROBES = 6
CLIMBS = 6
CLEAR_VIOLATION = 1e-6


@dataclass
class Search:
    """`valid` counts the instances that meet the hypotheses and on which the statement is defined.

    `has_witness` says that one of them was checked exactly. `doubt` is why the floats' evidence cannot be relied on.
    """

    setting: Setting
    statement: Term
    origin: Origin
    shrinks: bool = True
    counterexample: tuple[Setting, Instances] | None = None
    valid: int = 0
    seen: Array = field(default_factory=lambda: np.zeros(0))  # a fingerprint of each distinct one
    left_out: int = 0
    closest: float = 1.0
    has_witness: bool = False
    doubt: str | None = None
    refusal: TooMuchWork | None = None  # it counts only if no instance is within the budget
    scored: list[tuple[Batch, Array]] = field(default_factory=list)

    def sample(self) -> None:
        """Evaluates the setting's batches, and confirms what seems to fail, the plainest first."""
        fingerprints, unjudged = [np.zeros(0)], 0
        # Most mistakes show in the first batches. Those of a kernel need not be its plainest, which a reader wants.
        may_stop = self.origin.draws is None or not self.shrinks
        for within in settings_within(self.setting, self.origin):
            for batch in batches_of(within, self.origin):
                try:
                    fingerprints.append(batch.fingerprints(self.statement)[self._score(batch)])
                except TooMuchWork as error:
                    self.refusal = error
                    continue
                if may_stop and len(self.scored) == PLAIN_BATCHES:
                    self._confirm(self._suspects(self.scored))
                    unjudged = PLAIN_BATCHES
                if self.counterexample:
                    return
        self.seen = np.unique(np.concatenate(fingerprints))
        self._confirm(self._suspects(self.scored[unjudged:]))
        self._probe(1)
        if self.refusal and not self.has_witness and not self.counterexample:
            raise self.refusal

    def deepen(self) -> None:
        """For a claim that no proof covers: exact probes, climbing, worst cases from the SDP, then any repeats."""
        starts = self._climb()
        self.counterexample = self.counterexample or sweep(starts, self.statement)
        for origin in takewhile(lambda _: not self.counterexample, self.origin.others()):
            again = Search(self.setting, self.statement, origin, self.shrinks)
            again.sample()
            again._climb()
            self.counterexample, self.doubt = again.counterexample, self.doubt or again.doubt
            self.closest, self.left_out = min(self.closest, again.closest), self.left_out + again.left_out
            self.valid, self.seen = self.valid + again.valid, np.union1d(self.seen, again.seen)

    def _climb(self) -> list[Batch]:
        """Looks around the instances that were sampled, and gives those from which a worst case is worth seeking."""
        self._probe(EXACT_PROBES)
        for batch in extremes([batch for batch, _ in self.scored], self.statement):
            with suppress(TooMuchWork):
                margins = batch.margins(self.statement)
                # Floats are strained out here, so only an exact failure counts, and nothing raises a doubt.
                rows = batch.failures(self.statement, margins)[: 0 if self.counterexample else 2]
                self._confirm((batch.row(row), 0.0) for row in rows)
        nearest = [(b, int(np.where(m > 0, m, np.inf).argmin()), m) for b, m in self.scored if (m > 0).any()]
        nearest.sort(key=lambda found: (max(found[0].instances.dimensions.values(), default=1) > 1, found[2][found[1]]))
        typical = [(b, int(np.argsort(np.where(m > 0, m, np.inf))[(m > 0).sum() // 8]), m) for b, _, m in nearest]
        peaks = []
        for seed, (batch, row, _) in enumerate([*nearest[: CLIMBS // 2], *typical[:: max(1, len(typical) // CLIMBS)]]):
            if not self.counterexample:
                peak, least = climb(batch.row(row), self.statement, seed)
                self.closest = min(self.closest, abs(least))
                self._confirm([(peak, least)] if least < 0 else [])
                peaks.append(peak)
        plain = [b.row(int(awkwardness(b, b.names(self.statement)).argmin())) for b, _ in self.scored[:1]]
        others = [batch.row(row) for batch, row, _ in nearest[:: max(1, len(nearest) // 8)]]
        return [*plain, *(batch for pair in zip(peaks, others, strict=False) for batch in pair)]

    def _score(self, batch: Batch) -> Array:
        """Takes in the margins of a batch, and says which of its instances count."""
        evaluate = Evaluator(batch.setting, batch.instances)
        margins = margin(evaluate, self.statement)
        self.scored.append((batch, margins))
        counts = ~np.isnan(margins)
        self.left_out += len(counts) - int(counts.sum())
        if self._denial is not self.statement:
            counts &= margin(evaluate, self._denial) < 0
        self.valid += int(counts.sum())
        telling = counts
        for side in self.statement.args if self.statement.op in INEQUALITIES else ():
            telling = telling & (evaluate(side) != 0)  # 0 ≤ 0 does not show that a bound is tight
        self.closest = min(self.closest, float(np.abs(margins[telling]).min(initial=1)))
        return counts

    @cached_property
    def _denial(self) -> Term:
        """It fails where a premise is met: an implication is no evidence elsewhere."""
        implications = [term for term in subterms(self.statement) if term.op == "implies"]
        denied = {term: term.with_args(term.args[0], ABSURD) for term in implications}
        return substitute(self.statement, denied) if denied else self.statement

    def _suspects(self, scored: list[tuple[Batch, Array]]) -> list[tuple[Batch, float]]:
        found = []
        for batch, margins in scored:
            if len(rows := batch.failures(self.statement, margins)):
                costs = awkwardness(batch.rows(rows), batch.names(self.statement)) + _bulk(batch)
                for row, cost in {rows[0]: costs[0], rows[costs.argmin()]: costs.min()}.items():
                    found.append((margins[row] > -CLEAR_VIOLATION and cost > 60, cost, batch.row(row), margins[row]))
        return [(batch, least) for _, _, batch, least in sorted(found, key=lambda entry: entry[:2])][:MAX_CONFIRMATIONS]

    def _exactly(self, batch: Batch, tolerance: float = 1e-13) -> tuple[Outcome, Instances]:
        try:
            return confirm(batch, self.statement, tolerance)
        except TooMuchWork as error:
            self.refusal = error
            return Outcome.UNUSABLE, batch.instances

    def _confirm(self, suspects: Iterable[tuple[Batch, float]]) -> None:
        for batch, least in suspects:
            outcome, instance = self._exactly(batch)
            if outcome == Outcome.FAILS:
                self._keep(batch, instance)
                return
            is_tie = outcome == Outcome.TOO_CLOSE and has_sharp_sides(batch.setting, instance, self.statement)
            if outcome != Outcome.HOLDS and not is_tie and least < -CLEAR_VIOLATION:
                self.doubt = "it seems to fail in floating point, but exact arithmetic could not decide that instance"

    def _keep(self, batch: Batch, instance: Instances) -> None:
        rows = (shrink(batch, self.statement), batch) if self.shrinks else ()
        plainer = (self._exactly(row, tolerance) for row in rows for tolerance in (1e-2, 1e-5, 1e-13))
        self.counterexample = (
            batch.setting,
            next((found for outcome, found in plainer if outcome == Outcome.FAILS), instance),
        )

    def _probe(self, wanted: int) -> None:
        """Judges instances exactly: to show that the hypotheses can be met, and to see what floats cannot."""
        scored = self.scored if wanted == 1 else self.scored[:: max(1, len(self.scored) // wanted)]
        rows = ((batch, np.abs(m).argsort(kind="stable")[len(m) * n // 4]) for n in range(4) for batch, m in scored)
        for batch, row in islice(rows, MAX_CONFIRMATIONS + wanted):
            if self.counterexample or not wanted:
                return
            outcome, instance = self._exactly(batch.row(row))
            if outcome == Outcome.FAILS:
                self._keep(batch.row(row), instance)
            if outcome != Outcome.UNUSABLE:
                self.has_witness, wanted = True, wanted - 1


def _bulk(batch: Batch) -> float:
    """What its dimensions and the shapes of its functions add to an instance's awkwardness."""
    shapes = [member.shape for member in batch.instances.members.values() if isinstance(member, Shaped)]
    return 3 * sum(batch.instances.dimensions.values()) + sum(map(SHAPES.index, shapes))
