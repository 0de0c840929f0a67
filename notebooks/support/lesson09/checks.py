"""What the tests need for lesson 09. CONTRIBUTING.md explains each part."""

import re
from fractions import Fraction

import numpy as np
import sympy as sp
from scipy import optimize, special

import fmlearn as fm
from tests.lessons.routes import best_f1, f1, route, samples, scored, solved, unbiased
from tools.lessons import NOTEBOOKS

#: Names from the lesson's cells that its figures show.
LABELS = ["logistic regression", "naive Bayes"]

#: From the name of the data set page-blocks0.
STAY_ENGLISH = ["page"]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "threshold_for_recall": (
        "return np.percentile(scores[y == 1], 100 * (1 - target))",
        "`np.quantile` interpolates",
    ),
    "unweighted": ("return q / w", "You divided the probability"),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    (
        "threshold_for_recall",
        "return sorted(scores[y == 1], reverse=True)[int(np.ceil(target * sum(y))) - 1]",
        "7.000000000000001",
    ),
    (
        "threshold_for_recall",
        "return max(t for t in scores if sum(scores[y == 1] >= t) >= target * sum(y))",
        "7.000000000000001",
    ),
    (
        "threshold_for_recall",
        "return sorted(scores[y == 1])[int(np.floor((1 - target) * sum(y)))]",
        "1.9999999999999996",
    ),
    (
        "threshold_for_recall",
        "return max(t for t in scores if np.mean(scores[y == 1] < t) <= 1 - target)",
        "1.9999999999999996",
    ),
]

#: Right answers in another form.
ALSO_RIGHT = [
    ("inspection", "Min(k / m, 1)"),
]

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.06": "0.441 - 0.385",
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "95%": "a confidence level",
}


@route
def inspection():
    k, m, p = sp.symbols("k m p")
    return solved(sp.Eq(p * k + (1 - p) * k, p * m + (1 - p) * 0), p)


@route
def threshold_for_recall():
    def search(y, scores, target):
        wanted = Fraction(str(target)) * int(y.sum())
        return max(cut for cut in scores if y[scores >= cut].sum() >= wanted)

    return search, lambda rng: (*scored(rng), rng.integers(1, 101) / 100)


@route
def what_to_report():
    """Held-out scores for 35 positives. The error is the reported F1 less the F1 of the cuts on new rows."""
    rng, y, fold = np.random.default_rng(0), np.arange(350) < 35, np.arange(350) % 10

    def on_new_rows(cuts):
        tp, fp = 35 * special.ndtr(1.5 - cuts).mean(), 315 * special.ndtr(-cuts).mean()
        return 2 * tp / (35 + tp + fp)

    def study():
        scores = rng.normal(size=350) + 1.5 * y
        own = np.array([best_f1(y[fold == k], scores[fold == k])[0] for k in range(10)])
        others = np.array([best_f1(y[fold != k], scores[fold != k])[0] for k in range(10)])
        once = np.full(10, best_f1(y, scores)[0])
        # A shuffle leaves these scores as they are.
        cuts = {"own fold": own, "all folds": once, "other folds": others, "many shuffles": once}
        return {name: f1(y, scores >= cut[fold]) - on_new_rows(cut) for name, cut in cuts.items()}

    return unbiased([study() for _ in range(200)])


@route
def make_the_call():
    """Read the four matrices that the lesson prints, and find the cost of those that the clerk can manage."""
    stored = (NOTEBOOKS / "09_choosing_a_threshold.ipynb").read_text("utf-8")
    costs = {}
    row = r"(\w[\w ]* 0\.\d) +TP +(\d+) +FN +(\d+) +FP +(\d+) +TN +(\d+)"
    for name, *counts in re.findall(row, stored):
        y, predicted = samples(*map(int, counts))
        if predicted.mean() <= 0.15:
            costs[name] = np.where(y == 1, 9, 1)[y != predicted].sum()
    return [min(costs, key=costs.get)]


@route
def unweighted():
    def invert(q, w):
        return optimize.brentq(lambda p: w * p / (w * p + (1 - p)) - q, 0, 1)

    return invert, lambda rng: (rng.random(), rng.uniform(0.1, 20))


def test_costs_are_shown_unrounded_and_stay_on_the_plot(names):
    y, scores = fm.experiments.held_out_scores("wisconsin", ["ClumpThickness", "MarginalAdhesion"])
    explorer = names["show"].explore_costs(y, scores)
    ax, cm = explorer.figure.axes[0], fm.confusion_matrix(y, scores >= 0.5)

    def on_the_plot(_):
        heights, (low, high) = np.hstack([line.get_ydata() for line in ax.lines]), ax.get_ylim()
        assert low < heights.min() and heights.max() < high

    readings = {
        miss: explorer._paint(on_the_plot, {"miss": miss}) for miss in explorer.controls["miss"].values
    }
    assert (cm.fn, cm.fp) == (25, 7)
    assert "default 0.5 costs 19.5" in readings[0.5] and "default 0.5 costs 44.5" in readings[1.5]
    assert "formula θ* 0.125 " in readings[7]
