# %% [markdown]
# # Assignment 5 · What is not text?
#
# An archive is scanning its documents. Software divides each page into blocks, and sends the blocks
# to a text reader. The reader turns any picture, graphic or ruled line into nonsense, so the archive
# wants to find such blocks first. These blocks are the positives.
#
# A false negative is lost from the record, while a false positive costs someone only a glance. The
# archive has therefore chosen $F_2$ as its measure. It wants a classifier, and an estimate of $F_2$
# that it can plan with.
#
# This time nobody will tell you which method to use. You will be marked on blocks that you have not
# seen. You earn points for how well you do, and for how accurately you forecast your result.
#
# The archive is our invention, but the blocks are real. They are KEEL's `page-blocks0`, from Donato
# Malerba's Page Blocks data, and they come from 54 documents. We removed the repeated rows, and you
# have a random 40% of the rest. Each block has ten features that describe its size and its ink. Its
# label `y` is 1 if it is not text. The full data set comes with fmlearn, but **use only
# `blocks.csv`**, because the other rows are the test set.
#
# *You need lessons 05, 08 to 11, 14 and 15. Allow two hours. There are POINTS() points,
# POINTS(report) of them for a written report.*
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
# seconds, unless its question allows more. Your code cannot use the network there.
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

blocks = pd.read_csv("blocks.csv")
FEATURES = list(blocks.columns.drop(["y", "fold"]))
blocks[FEATURES].describe().round(1)

# %% [markdown]
# ## 1. The baselines (POINTS(baselines) points)
#
# Set `f2_flag_all` to the $F_2$ of predicting every block positive.
#
# Then cross-validate `fm.NaiveBayes()` on the `FEATURES`. Use the five folds in the column `fold`,
# and the model's own `predict`. Pool the held-out predictions into one confusion matrix. Set
# `f2_bayes` to the $F_2$ of that matrix.

# %% answer="baselines"
# BEGIN SOLUTION
from sklearn.model_selection import PredefinedSplit, cross_val_predict

agreed = PredefinedSplit(blocks["fold"])
by_bayes = cross_val_predict(fm.NaiveBayes(), blocks[FEATURES], blocks["y"], cv=agreed)
f2_bayes = fm.confusion_matrix(blocks["y"], by_bayes).fbeta(2)
f2_flag_all = fm.confusion_matrix(blocks["y"], np.ones(len(blocks), dtype=int)).fbeta(2)
# END SOLUTION

# %% tests="baselines" points=4
marking.numbers(f2_flag_all, f2_bayes)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("blocks.csv")
_X, _cm = _rows.drop(columns=["y", "fold"]), fm.ConfusionMatrix(0, 0, 0, 0)
for _own in (_rows.fold == _k for _k in range(5)):
    _said = fm.NaiveBayes().fit(_X[~_own], _rows.y[~_own]).predict(_X[_own])
    _cm += fm.confusion_matrix(_rows.y[_own], _said)
_marks.answer(1, "f2_flag_all", f2_flag_all, 5 * _rows.y.mean() / (4 * _rows.y.mean() + 1))
_marks.answer(3, "f2_bayes", f2_bayes, _cm.fbeta(2))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. A tool for telling candidates apart (POINTS(gain) points, from scratch)
#
# You are about to compare models whose $F_2$ differs by only 0.01 or 0.02. Lesson 10 has paired tests
# for accuracy and for AUC, and you need a paired comparison for $F_2$.
#
# Write `f2_gain`, which returns three numbers. The first is the $F_2$ of `pred_a` minus the $F_2$ of
# `pred_b`. The other two are the low and high ends of a 95% interval for that difference. Find the
# interval by a **paired bootstrap**:
#
# 1. From the $n$ rows, draw $n$ with replacement.
# 2. Compute the difference in $F_2$, using **the same drawn rows for both models**.
# 3. Do that 2,000 times, and take the 2.5th and 97.5th percentiles of the differences.
#
# The arguments are NumPy arrays of 0 and 1. They hold enough positives that every draw has some. Any
# random seed will do.


# %% answer="gain"
def f2_gain(y, pred_a, pred_b):
    # BEGIN SOLUTION
    def difference(rows):
        truth = y[rows]
        a, b = (
            5 * (truth @ p[rows]) / (4 * truth.sum() + p[rows].sum())
            for p in (pred_a, pred_b)
        )
        return a - b

    rng = np.random.default_rng(0)
    redrawn = [difference(rng.integers(len(y), size=len(y))) for _ in range(2000)]
    return difference(np.arange(len(y))), *np.percentile(redrawn, [2.5, 97.5])
    # END SOLUTION


# %% tests="gain" points=6
_y = np.tile([1, 0], 30)
marking.expect(marking.unaided(f2_gain)(_y, _y, 1 - _y), (1, 1, 1))
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rng = marking.Marks(), np.random.default_rng(52)
_y = (np.arange(200) < 50).astype(int)
_a = np.where(_rng.random(200) < 0.25, 1 - _y, _y)
_b = np.where(_rng.random(200) < 0.25, 0, _a)
_draws = _rng.multinomial(200, np.full(200, 1 / 200), 20_000)
_spread = np.subtract(
    *(5 * (_draws @ (_y * _p)) / (_draws @ (4 * _y + _p)) for _p in (_a, _b))
)
_difference = fm.confusion_matrix(_y, _a).fbeta(2) - fm.confusion_matrix(_y, _b).fbeta(2)
_got = marking.unaided(f2_gain)(_y, _a, _b)
_marks.answer(2, "the difference", _got[0], _difference)
_marks.answer(
    3, "its interval", _got[1:], np.quantile(_spread, [0.025, 0.975]), _spread.std() / 4
)
_marks.part(1, "a model against itself")(
    lambda: marking.expect(marking.unaided(f2_gain)(_y, _a, _a), [0] * 3)
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Your classifier (POINTS(slow_train) points)
#
# Explore first. Look at how skewed the features are. Try at least three candidate models, including
# one of fmlearn's F-measure classifiers. Think about the decision threshold.
#
# Use the next cell for the experiments that your report relies on. That cell may run for two minutes.

# %% answer="slow_experiments"
# BEGIN SOLUTION
from sklearn.ensemble import ExtraTreesClassifier

logged = np.log1p(blocks[FEATURES])
by_perceptron = cross_val_predict(
    fm.FMeasurePerceptron(beta=2), logged, blocks["y"], cv=agreed
)
trees = ExtraTreesClassifier(60, random_state=0)
votes = cross_val_predict(trees, logged, blocks["y"], cv=agreed, method="predict_proba")[
    :, 1
]
by_trees = (votes >= 0.2).astype(int)  # near F / (1 + beta^2), from lesson 13
print(np.round(f2_gain(blocks["y"].to_numpy(), by_trees, by_perceptron), 3))
# END SOLUTION

# %% [markdown]
# Now put your whole procedure into `train`. It takes a DataFrame of the `FEATURES` and an array of
# labels, and it returns a *function*. That function takes another such DataFrame, and returns a 0 or
# a 1 for each row. For naive Bayes, the body of `train` would be
# `return fm.NaiveBayes().fit(X, y).predict`.
#
# You may use any library that comes with the course. Fix your random seeds, and keep one call of
# `train` under 20 seconds.
#
# The hidden tests call `train` on all of `blocks.csv`, and measure $F_2$ on the other 60% of the
# blocks. They also call it with other labels. A procedure that does not learn from its arguments
# earns nothing.
#
# Your $F_2$ on the unseen blocks earns a quarter of this question's points for each of these
# conditions that it meets:
#
# - It is at least 0.02 above that of `fm.NaiveBayes()`.
# - It is at least 0.02 above that of a standardised logistic regression at $\theta = 0.5$.
# - It is no more than 0.07 below that of our reference model, a random forest with a lowered
#   threshold.
# - It is no more than 0.025 below that of the reference model.
#
# ## 4. Your forecast (POINTS(forecast) points)
#
# In the same cell, set `forecast` to the $F_2$ that you expect on the unseen blocks. The forecast
# earns its points if it is within 0.07 of the result. That margin allows for the sampling noise in
# your blocks and in ours. Your classifier must also do better than predicting every block positive.


# %% answer="slow_train"
def train(X, y):
    # BEGIN SOLUTION
    forest = ExtraTreesClassifier(60, random_state=0).fit(np.log1p(X), y)
    return lambda new: (forest.predict_proba(np.log1p(new))[:, 1] >= 0.2).astype(int)
    # END SOLUTION


# Set forecast here.
# BEGIN SOLUTION
forecast = fm.confusion_matrix(blocks["y"], by_trees).fbeta(2)
# END SOLUTION

# %% tests="slow_train" points=12
_rows = pd.read_csv("blocks.csv")
_X = _rows.drop(columns=["y", "fold"])
_predict = train(_X.copy(), _rows["y"].to_numpy(copy=True))
_said = np.asarray(_predict(_X.head(50).copy()))
assert _said.shape == (50,) and set(_said) <= {0, 1}, "Return a 0 or a 1 for each row."
marking.visible_pass()
# BEGIN HIDDEN TESTS
from sklearn import ensemble as _ensemble
from sklearn import linear_model as _linear

_marks, _full = marking.Marks(), fm.datasets.load_keel("page-blocks0")
_unseen = ~pd.concat([_X, _full.X]).round(6).duplicated().to_numpy()[len(_X) :]
_new = _full.X[_unseen].reset_index(drop=True)


def _f2(said):
    return fm.confusion_matrix(_full.y[_unseen], np.asarray(said).astype(int)).fbeta(2)


_floor = _f2(np.ones(len(_new)))
# With shuffled labels, an honest procedure cannot do well. One that has seen the test set still can.
_nonsense = np.random.default_rng(53).permutation(_rows.y)
assert _f2(train(_X.copy(), _nonsense)(_new.copy())) < 0.7, (
    "train must learn from its arguments alone."
)
_result = _f2(_predict(_new.copy()))
_z, _z_new = ((_part - _X.mean()) / _X.std() for _part in (_X, _new))
_bayes = _f2(fm.NaiveBayes().fit(_X, _rows.y).predict(_new))
_logistic = _f2(_linear.LogisticRegression(max_iter=1000).fit(_z, _rows.y).predict(_z_new))
_forest = _ensemble.RandomForestClassifier(60, random_state=0).fit(_X, _rows.y)
_reference = _f2(_forest.predict_proba(_new)[:, 1] >= 0.25)
print(
    f"F2: yours {_result:.3f}, Bayes {_bayes:.3f}, logistic {_logistic:.3f}, forest {_reference:.3f}"
)
_marks.answer(3, "beats naive Bayes", _result >= _bayes + 0.02, True)
_marks.answer(3, "beats logistic regression", _result >= _logistic + 0.02, True)
_marks.answer(3, "approaches the reference", _result >= _reference - 0.07, True)
_marks.answer(3, "matches the reference", _result >= _reference - 0.025, True)
_marks.total()
# END HIDDEN TESTS

# %% tests="forecast" points=4
marking.numbers(forecast)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()
_marks.answer(4, "the forecast", _result > _floor and abs(forecast - _result) <= 0.07, True)
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="report_question"
# ## 5. Your report (POINTS(report) points, marked by your teacher)
#
# Write at most 500 words for the archive's chief engineer, and include one table.
#
# | Points | For |
# |---|---|
# | 3 | The candidates and both baselines, compared on the same held-out rows |
# | 3 | How you chose the model and its threshold. Whether that choice makes your forecast optimistically biased, and by how much |
# | 3 | Whether the difference between the best model and the second best is real, judged by `f2_gain` |
# | 2 | What to expect from 10,000 blocks: how many predicted positives, false positives and false negatives |
# | 3 | The limits of your study, including what follows from not knowing which document each block came from |
#
# BEGIN MARK SCHEME
#
# - There are three candidates, and one is an F-measure classifier (1).
# - Both baselines are given (1), and all the models use the same folds (1).
# - The threshold is chosen for F2 (1), without using the rows that evaluate it (1).
# - The report recognises that picking the best candidate biases its score upwards (1).
# - A paired interval is given (1), and read correctly (1).
# - The report warns that the interval leaves out the variation due to training (1).
# - The counts are scaled from the held-out confusion matrix (1), and put in plain words (1).
# - Blocks of one document fall on both sides of every split, ours included (1). The classifier may
#   therefore do worse on new documents (1).
# - One other limit is named, such as another prevalence or another scanner (1).
#
# Give no marks for a comparison that used rows from outside blocks.csv.
#
# END MARK SCHEME

# %% [markdown] answer="report" points=14
# One good choice among many is randomised trees on the logarithms of the features, with a threshold
# of 0.2. See the mark scheme.


# %% make_data=true
def make_data(rng):
    import numpy as np

    import fmlearn as fm

    data = fm.datasets.load_keel("page-blocks0")
    table = data.X.assign(y=data.y)[~data.X.duplicated()]
    table = table.groupby("y").sample(frac=0.4, random_state=rng)
    table["fold"] = np.arange(len(table)) % 5
    return {"blocks.csv": table.sample(frac=1, random_state=rng)}
