# %% [markdown]
# # Assignment 2 · Forty places on the bench
#
# A laboratory is looking for one kind of yeast protein, which sits in a membrane. Confirming a
# candidate takes days at the bench, and there is room for only 40 candidates from each batch. Two
# models could choose the candidates, and each has a high AUC. But the AUC judges the whole ranking,
# while the laboratory will only ever test the highest-ranked proteins. Which model should it use, and
# with what threshold?
#
# The laboratory is our invention, but the proteins are real. They are KEEL's `yeast3`, from Kenta
# Nakai's Yeast data. We fitted a logistic regression and a naive Bayes classifier to a third of the
# proteins. You have the two models' scores for the other two thirds, as a validation batch and a test
# batch. The scores were saved to two decimals, so **many are tied**. As always, a sample is predicted
# positive when its score $s$ is at least the threshold $\theta$.
#
# *You need lessons 06, 07 and 09. Allow two hours. There are POINTS() points, POINTS(advice) of them
# for a written answer.*
#
# **How to answer.** Replace each `raise NotImplementedError()` with your work. You may add cells. Do
# not round a result before you use it in another calculation. Give your final numbers unrounded, or
# to four decimals, and give rates as fractions, not as percentages.
#
# In a question marked **from scratch**, your function may use Python, NumPy and your other functions.
# It earns nothing if it calls fmlearn or scikit-learn. In the other questions you may use either
# library.
#
# **How it is marked.** The visible tests under a question try one easy case. They earn no points, but
# they must pass before the question's hidden tests can earn any. The hidden tests give points part by
# part, and they ask only for what the question states. In grading, a cell is stopped after 20
# seconds. Your code cannot use the network there.
#
# **The cells of given code and of tests are locked.** Grading undoes any change to them, even if your
# editor allows the change. Put your imports and helper functions in your answer, or in a new cell
# above it.
#
# **Before you hand in,** save the notebook and run `fmlearn validate FILE` in a terminal, where
# `FILE` is the notebook's file name. The command runs all the cells afresh, and lists the visible
# tests that fail.

# %% given="setup"
import numpy as np
import pandas as pd

import fmlearn as fm
from fmlearn._classroom import marking

validation, test = pd.read_csv("validation.csv"), pd.read_csv("test.csv")
for name in ["logistic", "bayes"]:
    print(f"{name}: validation AUC {fm.roc_auc(validation['y'], validation[name]):.3f}")
validation.sort_values("bayes", ascending=False).head()

# %% [markdown]
# ## 1. The highest scores (POINTS(finds) points, from scratch)
#
# Suppose that the laboratory tests the $k$ proteins with the highest scores. The last places may fall
# among tied scores. The order of the file must not decide between those, so the laboratory draws
# lots.
#
# For example, say that 2 places remain for 5 tied proteins, of which 3 are positives. Each protein
# has a probability of 2/5 of being chosen. The expected number of true positives from the five is
# therefore $3 \times 2/5$.
#
# Write `expected_finds`, which returns the expected number of true positives, or *finds*, among the
# $k$ chosen. `y` (0 or 1) and `scores` are NumPy arrays, in any order. `k` is a whole number from 0
# to their length.


# %% answer="finds"
def expected_finds(y, scores, k):
    # BEGIN SOLUTION
    if k == 0:
        return 0.0
    last_place = np.sort(scores)[-k]
    certain, tied = scores > last_place, scores == last_place
    return y[certain].sum() + (k - certain.sum()) * y[tied].mean()
    # END SOLUTION


# %% tests="finds" points=6
_y, _s = np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.9, 0.3, 0.7, 0.8])
marking.expect(marking.unaided(expected_finds)(_y, _s, 3), 2)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _finds(y, s, k):
    return sum(np.clip((k - np.sum(s > v)) / np.sum(s == v), 0, 1) for v in s[y == 1])


def _try_finds(levels, places):
    rng = np.random.default_rng(21)
    for _ in range(5):
        y = rng.integers(2, size=30)
        s = rng.integers(levels, size=30) / 8 if levels else rng.normal(size=30)
        for k in places:
            marking.expect(
                marking.unaided(expected_finds)(y.copy(), s.copy(), k), _finds(y, s, k)
            )


_marks.part(2, "distinct scores")(lambda: _try_finds(0, [1, 7, 18]))
_marks.part(3, "tied scores")(lambda: [_try_finds(n, [1, 7, 18]) for n in (1, 4)])
_marks.part(1, "no places, and places for all")(lambda: _try_finds(4, [0, 30]))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. The part of the curve that matters (POINTS(partial) points, from scratch)
#
# With so few places, the false positive rate will never be large. Write `partial_auc`, which returns
# the area under the ROC curve from FPR = 0 to FPR = `limit`, **divided by** `limit`. The result is
# the mean recall over that range, so a perfect model gets 1. (What does the diagonal get?)
#
# The arrays `fpr` and `tpr` list the curve's points from (0, 0) to (1, 1). Straight lines join the
# points, and some of those lines are vertical. The limit is above 0 and at most 1. It may fall
# between two points.


# %% answer="partial"
def partial_auc(fpr, tpr, limit):
    # BEGIN SOLUTION
    area = 0.0
    for left, right, low, high in zip(fpr, fpr[1:], tpr, tpr[1:], strict=False):
        width = min(right, limit) - left
        if width > 0:
            area += width * (low + (high - low) * width / (right - left) / 2)
    return area / limit
    # END SOLUTION


# %% tests="partial" points=6
_fpr, _tpr = np.array([0, 0, 0.5, 0.5, 1]), np.array([0, 0.5, 0.5, 1, 1])
marking.expect(marking.unaided(partial_auc)(_fpr, _tpr, 1.0), 0.75)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_area(*cases):
    for limit, right in cases:
        curve = np.array([[0, 0, 0.2, 0.2, 0.6, 1], [0, 0.2, 0.4, 0.6, 1, 1]])
        marking.expect(marking.unaided(partial_auc)(*curve, limit), right)


_marks.part(1, "the whole of a slanting curve")(lambda: _try_area((1.0, 0.78)))
_marks.part(2, "a limit at a point of the curve")(
    lambda: _try_area((0.2, 0.3), (0.6, 0.38 / 0.6))
)
_marks.part(3, "a limit between points")(
    lambda: _try_area((0.1, 0.25), (0.4, 0.5), (0.8, 0.725))
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Thresholds that nobody should use (POINTS(hull) points, from scratch)
#
# Plot each threshold as a point (FP, TP). This is the ROC curve, drawn in counts. Now suppose that
# you toss a coin to choose between two thresholds. Your expected counts then lie on the straight line
# between their two points. By biasing the coin, you can reach any place on that line. A point below
# such a line is therefore never worth using.
#
# The points that remain are the corners of the **upper convex hull**. You can picture the hull as a
# string pulled tight over the curve.
#
# Write `upper_hull`. It takes a list of distinct pairs of whole numbers (FP, TP). They come in order
# of falling threshold, from (0, 0) to $(B, A)$, where $B$ is the number of negatives and $A$ the
# number of positives. Return the list of corners, in the same order. The first and last points always
# count as corners. Any other point is not a corner if it lies on or below the line between an earlier
# point and a later one.
#
# One method keeps a list of the corners found so far. For each new point, it asks whether that point
# makes the last corner unnecessary. Compare slopes by cross-multiplying, because some lines are
# vertical.


# %% answer="hull"
def upper_hull(points):
    # BEGIN SOLUTION
    corners = []
    for fp, tp in points:
        while len(corners) > 1:
            (fp0, tp0), (fp1, tp1) = corners[-2:]
            if (tp1 - tp0) * (fp - fp0) > (tp - tp0) * (fp1 - fp0):
                break
            corners.pop()
        corners.append((fp, tp))
    return corners
    # END SOLUTION


# %% tests="hull" points=7
_points = [(0, 0), (1, 3), (3, 4), (4, 6), (9, 7)]
marking.expect(marking.unaided(upper_hull)(_points), [(0, 0), (1, 3), (4, 6), (9, 7)])
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_hull(*curves):
    for curve in curves:
        right = [
            (x, y)
            for k, (x, y) in enumerate(curve)
            if all(
                (y - b) * (c - a) > (d - b) * (x - a)
                for a, b in curve[:k]
                for c, d in curve[k + 1 :]
            )
        ]
        marking.expect(marking.unaided(upper_hull)(list(curve)), right)


_steps = np.random.default_rng(23).permuted(
    np.tile([[0, 1], [1, 0], [2, 1], [1, 2]], (6, 1)), axis=1
)
_marks.part(2, "separate dents")(
    lambda: _try_hull([(0, 0), (2, 1), (3, 8), (7, 9), (8, 12), (20, 13)], [(0, 0), (4, 3)])
)
_marks.part(3, "one point that undoes several")(
    lambda: _try_hull(
        [(0, 0), (1, 3), (3, 5), (6, 6), (7, 30), (20, 31)],
        [(0, 0), (3, 2), (7, 3), (8, 9)],
    )
)
_marks.part(2, "vertical, level and straight stretches")(
    lambda: _try_hull(
        [(0, 0), (0, 1), (0, 2), (1, 3), (2, 4), (3, 4), (5, 4)],
        [(0, 0), *map(tuple, _steps.cumsum(axis=0).tolist())],
    )
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 4. The cheapest threshold that fits (POINTS(cheapest) points, from scratch)
#
# The laboratory would prefer a fixed threshold to a lottery. The total cost of a threshold is
# `miss_cost` $\times$ FN $+$ `alarm_cost` $\times$ FP, where both costs are whole numbers. A
# threshold *fits* if it predicts at most `capacity` samples positive.
#
# Write `cheapest_threshold`, which returns the threshold with the least total cost among those that
# fit. The candidates are the distinct scores and `np.inf`, which predicts every sample negative. If
# several candidates have the same cost, return the highest.


# %% answer="cheapest"
def cheapest_threshold(y, scores, miss_cost, alarm_cost, capacity):
    # BEGIN SOLUTION
    def cost(theta):
        return miss_cost * np.sum(scores[y == 1] < theta) + alarm_cost * np.sum(
            scores[y == 0] >= theta
        )

    falling = [np.inf, *np.unique(scores)[::-1]]
    return min(
        (theta for theta in falling if np.sum(scores >= theta) <= capacity), key=cost
    )
    # END SOLUTION


# %% tests="cheapest" points=7
_y, _s = np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.9, 0.3, 0.7, 0.8])
marking.expect(marking.unaided(cheapest_threshold)(_y, _s, 5, 1, 5), 0.3)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_threshold(y, s, *cases):
    for *terms, right in cases:
        marking.expect(
            marking.unaided(cheapest_threshold)(np.array(y), np.array(s), *terms), right
        )


_eight = [0, 1, 0, 1, 1, 0, 1, 0], [1.0, 8.0, 6.0, 5.0, 7.0, 3.0, 2.0, 4.0]
_tied = [1, 1, 1, 0, 0, 1], [0.9, 0.6, 0.6, 0.6, 0.2, 0.2]
_marks.part(2, "costs")(
    lambda: _try_threshold(*_eight, (5, 1, 8, 2), (3, 2, 8, 5), (1, 4, 8, 7))
)
_marks.part(2, "capacity")(
    lambda: _try_threshold(*_eight, (5, 1, 7, 2), (5, 1, 6, 5), (5, 1, 3, 7))
)
_marks.part(1, "tied scores cross together")(
    lambda: _try_threshold(*_tied, (5, 1, 3, 0.9), (5, 1, 5, 0.6))
)
_marks.part(1, "equal costs")(lambda: _try_threshold(*_eight, (1, 1, 8, 7), (2, 1, 8, 5)))
_marks.part(1, "predicting no positives")(
    lambda: _try_threshold([0, 0, 1], [3.0, 2.0, 1.0], (1, 5, 3, np.inf), (9, 1, 0, np.inf))
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 5. Decide, and then look (POINTS(decide) points)
#
# A false negative costs 5, a false positive costs 1, and the capacity is 40. Find these numbers on
# the **validation** batch:
#
# - `finds_logistic` and `finds_bayes` are each model's expected true positives in 40 places.
# - `theta_logistic` and `theta_bayes` are each model's cheapest threshold that fits. It can be
#   `np.inf`.
#
# Then apply the logistic model's threshold, unchanged, to the **test** batch. Set `test_flagged` to
# the number of proteins that it predicts positive, even if that is more than 40. Set `test_cost` to
# its total cost.
#
# For the last question you will also want each model's partial AUC up to FPR = 0.05, and a plot of
# its hull. `fm.roc_curve` gives you the points.

# %% answer="decide"
# BEGIN SOLUTION
truth = validation["y"].to_numpy()
both_models = [validation[name].to_numpy() for name in ["logistic", "bayes"]]
finds_logistic, finds_bayes = (expected_finds(truth, s, 40) for s in both_models)
theta_logistic, theta_bayes = (cheapest_threshold(truth, s, 5, 1, 40) for s in both_models)
outcome = fm.confusion_matrix(test["y"], test["logistic"] >= theta_logistic)
test_flagged, test_cost = outcome.tp + outcome.fp, 5 * outcome.fn + outcome.fp
# END SOLUTION

# %% tests="decide" points=6
marking.numbers(
    finds_logistic, finds_bayes, theta_logistic, theta_bayes, test_flagged, test_cost
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _v, _t = (
    marking.Marks(within=0.0001),
    pd.read_csv("validation.csv"),
    pd.read_csv("test.csv"),
)
for _name, _found, _theta in [
    ("bayes", finds_bayes, theta_bayes),
    ("logistic", finds_logistic, theta_logistic),
]:
    _by_score = _v.groupby(_name).y.agg(["size", "sum"]).iloc[::-1].cumsum()
    _by_score = pd.concat([pd.DataFrame(0, [np.inf], ["size", "sum"]), _by_score])
    _right = (_by_score["size"] - 6 * _by_score["sum"])[_by_score["size"] <= 40].idxmin()
    _marks.answer(
        1, f"finds_{_name}", _found, np.interp(40, _by_score["size"], _by_score["sum"])
    )
    _marks.answer(1, f"theta_{_name}", _theta, _right)
_sent = _t.logistic >= _right
_marks.answer(1, "test_flagged", test_flagged, _sent.sum())
_marks.answer(1, "test_cost", test_cost, 5 * _t.y[~_sent].sum() + (1 - _t.y[_sent]).sum())
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="advice_question"
# ## 6. Advise the laboratory (POINTS(advice) points, marked by your teacher)
#
# Recommend a model, and a rule for filling the bench. Use at most 300 words.
#
# | Points | For |
# |---|---|
# | 3 | A model chosen on the right batch and by the right measures, and why the AUC is not enough |
# | 2 | What a fixed threshold guarantees and risks, and the same for "take the 40 highest scores" |
# | 2 | Why some corner of the hull is always cheapest when capacity is unlimited, and which corner that is |
# | 1 | How far your figures can be trusted for the next batch |
#
# BEGIN MARK SCHEME
#
# - The model is chosen on the validation data (1), by true positives in 40 places or by partial AUC
#   (1). Either model is acceptable if the figures support it, and so is "too close to call".
# - Most of the AUC comes from thresholds that the laboratory can never afford (1).
# - A threshold fixes the standard of evidence, but it may overfill or underfill the bench (1).
# - The 40 highest scores always fit, but that rule needs lots for ties, and wastes places on a poor
#   batch (1).
# - Points of equal cost lie on parallel lines of slope 1/5 in the (FP, TP) plane (1).
# - The highest such line touches the hull where the hull's slope passes 1/5 (1).
# - A batch has only about 54 positives, so a difference of a few true positives is noise. Also, the
#   search makes the validation cost optimistically biased (1 for either).
#
# END MARK SCHEME

# %% [markdown] answer="advice" points=8
# Judge the models by their highest-ranked proteins in the validation batch. See the mark scheme for
# the rest.


# %% make_data=true
def make_data(rng):
    import numpy as np
    import pandas as pd
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    import fmlearn as fm

    data = fm.datasets.load_keel("yeast3")
    third = np.empty(len(data.y), dtype=int)
    third[np.lexsort((rng.random(len(third)), data.y))] = np.arange(len(third)) % 3
    table = pd.DataFrame({"y": data.y})
    logistic = make_pipeline(StandardScaler(), LogisticRegression())
    for name, model in [("logistic", logistic), ("bayes", fm.NaiveBayes())]:
        model.fit(data.X[third == 0], data.y[third == 0])
        table[name] = model.predict_proba(data.X)[:, 1].round(2)
    batches = {"validation.csv": table[third == 1], "test.csv": table[third == 2]}
    return {name: batch.sample(frac=1, random_state=rng) for name, batch in batches.items()}
