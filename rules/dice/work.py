"""A counter of the work that odds take, which stops them at a budget.

A step is about one turn of a Python loop. Work is counted before it is done, so that what is far
too large is refused at once. Outside a `Budget` nothing is counted.
"""

from contextvars import ContextVar

from rules.refusal import Refusal


class OverBudget(Refusal):
    def __init__(self, needed: float) -> None:
        super().__init__(
            "Those exact odds would take over a second, which is the limit. "
            "Try fewer dice or fewer sides."
        )
        self.needed = needed  # steps, at the least


class Budget:
    """Within `with Budget(steps)`, work past that many steps raises `OverBudget`."""

    def __init__(self, steps: int) -> None:
        self.steps, self.spent = steps, 0.0

    def __enter__(self) -> None:
        self._before = _budget.set(self)

    def __exit__(self, *_error: object) -> None:
        _budget.reset(self._before)


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(steps: float) -> None:
    if budget := _budget.get():
        budget.spent += steps
        if budget.spent > budget.steps:
            raise OverBudget(budget.spent)


def multiplying(bits: float, other_bits: float = 0) -> float:
    """The steps in one product: one if the numbers are short, and more as they grow."""
    longer, shorter = (bits, other_bits) if bits > other_bits else (other_bits, bits)
    return float(1 + longer / 2000 * (1 + shorter / 30) ** 0.75)
