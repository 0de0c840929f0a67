"""Is the difference between two classifiers real? McNemar's test, and the t-tests on folds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._inputs import _numbers, positive_masks, rows


@dataclass(frozen=True)
class Significance:
    """A two-sided test of A against B. ``difference`` is A's figure minus B's."""

    name: str
    difference: float
    symbol: str
    statistic: float
    pvalue: float
    note: str = ""

    def __repr__(self) -> str:
        p = "p < 1e-300" if self.pvalue < 1e-300 else f"p = {self.pvalue:.3g}"
        statistic = self.statistic if isinstance(self.statistic, int) else f"{self.statistic:z.2f}"
        text = f"{self.name}: difference {self.difference:+z.3f}, {self.symbol} = {statistic}, {p}"
        return f"{text} ({self.note})" if self.note else text


def mcnemar_test(
    y_true: ArrayLike, y_pred_a: ArrayLike, y_pred_b: ArrayLike, *, pos_label: Any = None
) -> Significance:
    """Do two classifiers differ in accuracy on the same rows? McNemar's exact test.

    Only A is right on b rows, and only B on c rows. If neither is better, each of those rows is a toss of
    a fair coin. The statistic is b - c.

    >>> mcnemar_test([1] * 12, [1] * 11 + [0], [1] * 2 + [0] * 9 + [1])
    McNemar's test: difference +0.667, b - c = 8, p = 0.0215 (only A is right on 9, only B on 1)
    """
    from scipy.special import betainc

    columns, _ = rows(None, y_true=y_true, y_pred_a=y_pred_a, y_pred_b=y_pred_b)
    y, by_a, by_b = positive_masks(pos_label, *columns)
    b = int(np.count_nonzero((by_a == y) & (by_b != y)))
    c = int(np.count_nonzero((by_a != y) & (by_b == y)))
    # The incomplete beta function gives the chance of min(b, c) heads or fewer in b + c tosses.
    pvalue = 1.0 if abs(b - c) <= 1 else 2 * float(betainc(max(b, c), min(b, c) + 1, 0.5))
    note = f"only A is right on {b:,}, only B on {c:,}"
    return Significance("McNemar's test", (b - c) / len(y), "b - c", b - c, pvalue, note)


def paired_t_test(a: ArrayLike, b: ArrayLike) -> Significance:
    """Do two methods' results, paired fold by fold, differ on average?

    The test takes the folds for independent. Folds of one data set share training rows, so on them it
    finds differences too readily: see ``corrected_t_test``.

    >>> paired_t_test([0.81, 0.78, 0.84, 0.80, 0.79], [0.78, 0.77, 0.80, 0.80, 0.76])
    Paired t-test: difference +0.022, t = 2.99, p = 0.0402
    """
    return _t_test("Paired t-test", _differences(a, b), 0)


def corrected_t_test(a: ArrayLike, b: ArrayLike, *, test_fraction: float | None = None) -> Significance:
    """The paired t-test with Nadeau and Bengio's allowance for training sets that overlap.

    ``test_fraction`` is the share of the rows that each split tests on. Left out, the k results are taken
    for one k-fold cross-validation, which makes it 1/k. Give it for repeated or random splits. More than
    ten results usually come from those, so they need it.

    >>> corrected_t_test([0.81, 0.78, 0.84, 0.80, 0.79], [0.78, 0.77, 0.80, 0.80, 0.76])
    Corrected t-test: difference +0.022, t = 2.00, p = 0.117
    """
    d = _differences(a, b)
    if test_fraction is None and len(d) > 10:
        raise ValueError(
            f"With {len(d)} results, say what share of the rows each split tested on. For repeats of ten folds, "
            f"pass test_fraction=0.1. For one split into {len(d)} folds, pass test_fraction=1/{len(d)}."
        )
    share = 1 / len(d) if test_fraction is None else test_fraction
    if not 0 < share < 1:
        raise ValueError(f"test_fraction must lie between 0 and 1, as in 0.1 for ten folds, but is {share}.")
    return _t_test("Corrected t-test", d, share / (1 - share))


def _differences(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    (first, second), _ = rows(None, a=a, b=b)
    if len(first) < 2:
        raise ValueError("A t-test needs at least two pairs of results. Give one pair for each fold.")
    first, second = _numbers("a", first).astype(float), _numbers("b", second).astype(float)
    # 0.1 + 0.2 and 0.3 are the same result, and their rounding errors are no evidence.
    return np.where(np.isclose(first, second, rtol=1e-13, atol=0), 0, first - second)


def _t_test(name: str, d: np.ndarray, test_over_train: float) -> Significance:
    from scipy.special import stdtr

    k, mean, spread = len(d), float(d.mean()), float(d.std(ddof=1))
    if not d.any():
        return Significance(name, 0.0, "t", 0.0, 1.0, "the results are identical")
    if spread <= 1e-12 * abs(mean):
        return Significance(name, mean, "t", math.copysign(math.inf, mean), 0.0, "every pair differs alike")
    t = mean / (spread * math.sqrt(1 / k + test_over_train))
    return Significance(name, mean, "t", t, 2 * float(stdtr(k - 1, -abs(t))))
