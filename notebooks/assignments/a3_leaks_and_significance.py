# %% [markdown]
# # Assignment 3 · Too good to publish
#
# A colleague is about to submit a paper. It claims that a disease can be detected from the voice.
# Eighty people took part, of whom 24 were ill. Each person made five recordings, and each recording
# was reduced to 120 measurements.
#
# The draft reports a nearly perfect AUC. It also says that nearest neighbours beats logistic
# regression, with a tiny p-value. You have been asked to check it. By the end you will know what the
# data can support, and how much each mistake added to the result. The study and its data are
# simulated.
#
# *You need lessons 06, 08 and 10. Allow two hours. There are POINTS() points, POINTS(review) of them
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
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import fmlearn as fm
from fmlearn._classroom import marking

study = pd.read_csv("study.csv")
measurements = study.filter(regex=r"^m\d+$")
study.iloc[:7, :8]

# %% [markdown]
# Here is the draft's analysis. The measurements are already on a common scale. Ignore the column
# `fold` until question 4.

# %% given="draft"
draft_X, draft_y = measurements.to_numpy(), study["ill"].to_numpy()

# Step A: keep the 15 measurements whose means differ most between the classes.
draft_gap = np.abs(draft_X[draft_y == 1].mean(axis=0) - draft_X[draft_y == 0].mean(axis=0))
draft_X = draft_X[:, np.argsort(-draft_gap)[:15]]

# Step B: balance the classes by entering each ill person's recordings twice.
draft_X = np.vstack([draft_X, draft_X[draft_y == 1]])
draft_y = np.concatenate([draft_y, draft_y[draft_y == 1]])

# Step C: shuffle the recordings into five folds, and do that four times over.
draft_folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)
draft_aucs = [
    cross_val_score(model, draft_X, draft_y, cv=draft_folds, scoring="roc_auc")
    for model in [KNeighborsClassifier(5), LogisticRegression()]
]
print(f"AUC: neighbours {draft_aucs[0].mean():.3f}, logistic {draft_aucs[1].mean():.3f}")

# Step D: compare the two lists of twenty AUCs.
print(fm.paired_t_test(*draft_aucs))

# %% [markdown]
# ## 1. A measurement from the future (POINTS(future) points)
#
# Start with the data. You learn that each person's `visit` 1 and 2 took place before the diagnosis.
# Visits 3 to 5 took place after it, and by then the ill people were being recorded in a hospital
# room. The test, however, is meant for people who have no diagnosis yet.
#
# One measurement responds to the room and not to the voice. It separates the classes well after the
# diagnosis, but not before. Set `leaky_column` to its name. Then use it as a score for `ill`. Set
# `auc_before` to its AUC over visits 1 and 2, and `auc_after` to its AUC over visits 3 to 5.

# %% answer="future"
# BEGIN SOLUTION
late = study["visit"] >= 3
by_period = pd.DataFrame(
    [
        {
            name: fm.roc_auc(study["ill"][rows], measurements[name][rows])
            for name in measurements
        }
        for rows in (~late, late)
    ]
)
leaky_column = (by_period.iloc[1] - by_period.iloc[0]).idxmax()
auc_before, auc_after = by_period[leaky_column]
# END SOLUTION

# %% tests="future" points=4
marking.words(leaky_column)
assert leaky_column in list(measurements), "Give a column's name, such as 'm007'."
marking.numbers(auc_before, auc_after)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("study.csv")
_early, _late = _rows[_rows.visit < 3], _rows[_rows.visit > 2]
_room = _late.filter(regex=r"^m\d").corrwith(_late.ill).idxmax()
_marks.answer(2, "leaky_column", leaky_column == _room, True)
_marks.answer(1, "auc_before", auc_before, fm.roc_auc(_early.ill, _early[_room]))
_marks.answer(1, "auc_after", auc_after, fm.roc_auc(_late.ill, _late[_room]))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Folds of people (POINTS(folds) points, from scratch)
#
# Write `person_folds`, which returns an array with a fold number for each row. The numbers run from 0
# to $k - 1$. Any division into folds will do if it meets three conditions:
#
# 1. All of a person's rows are in one fold.
# 2. The numbers of ill *people* in any two folds differ by at most one. So do the numbers of healthy
#    people.
# 3. The total numbers of people in any two folds also differ by at most one.
#
# `person` and `y` are NumPy arrays. People are named by words or by numbers. They may have different
# numbers of rows, and their rows need not be next to each other. All of one person's rows have the
# same `y`. There are at least $k$ people.


# %% answer="folds"
def person_folds(person, y, k):
    # BEGIN SOLUTION
    _, first_row, whose = np.unique(person, return_index=True, return_inverse=True)
    dealt = np.empty(len(first_row), dtype=int)
    dealt[np.argsort(y[first_row], kind="stable")] = np.arange(len(first_row)) % k
    return dealt[whose]
    # END SOLUTION


# %% tests="folds" points=6
_fold = marking.unaided(person_folds)(np.array([1, 1, 2, 2]), np.array([0, 0, 0, 0]), 2)
assert list(_fold) in ([0, 0, 1, 1], [1, 1, 0, 0]), (
    f"Two people need a fold each, not {_fold}."
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_folds(condition):
    rng = np.random.default_rng(32)
    for ill, healthy, k, words in [(7, 12, 5, True), (4, 10, 3, False), (9, 21, 4, True)]:
        who = rng.permutation(
            np.repeat(np.arange(ill + healthy), rng.integers(1, 7, ill + healthy))
        )
        y = (rng.permutation(ill + healthy) < ill)[who].astype(int)
        person = np.array([f"p{i}" for i in who]) if words else 10 + 3 * who
        fold = np.asarray(marking.unaided(person_folds)(person, y.copy(), k))
        people = pd.DataFrame({"who": who, "y": y, "fold": fold}).drop_duplicates()
        assert set(fold) == set(range(k)) and people.who.is_unique
        assert condition(pd.crosstab(people.fold, people.y).to_numpy())


_marks.part(2, "people stay together")(lambda: _try_folds(lambda table: True))
_marks.part(3, "each class is spread evenly")(
    lambda: _try_folds(lambda t: np.ptp(t, axis=0).max() < 2)
)
_marks.part(1, "folds of equal size")(
    lambda: _try_folds(lambda t: np.ptp(t.sum(axis=1)) < 2)
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. The same steps, in the right place (POINTS(honest) points, from scratch)
#
# Steps A and B are not wrong in themselves. Write `honest_scores`, which returns an array with one
# held-out score for each row, in the order of the rows. Do the following for each distinct value in
# `fold`:
#
# 1. Take the rows of the *other* folds. Use them to choose `keep` columns, by the rule of step A.
# 2. Enter each positive among those rows twice, as in step B.
# 3. Fit a fresh model to those rows, with `model = make_model()` and `model.fit(X_train, y_train)`.
# 4. Score the fold's own rows with `model.predict_proba(X_test)[:, 1]`.
#
# `X`, `y` and `fold` are NumPy arrays. The tests pass in a small model of their own, so calling its
# methods does not break the rule about scikit-learn.


# %% answer="honest"
def honest_scores(X, y, fold, make_model, keep):
    # BEGIN SOLUTION
    held_out = np.empty(len(y))
    for this in np.unique(fold):
        ill, healthy = (np.flatnonzero((fold != this) & (y == label)) for label in (1, 0))
        columns = np.argsort(-np.abs(X[ill].mean(axis=0) - X[healthy].mean(axis=0)))[:keep]
        taught = np.concatenate([healthy, ill, ill])
        model = make_model()
        model.fit(X[taught][:, columns], y[taught])
        held_out[fold == this] = model.predict_proba(X[fold == this][:, columns])[:, 1]
    return held_out
    # END SOLUTION


# %% tests="honest" points=8
class _Echo:
    """A stand-in model that scores each row by the sum of its columns."""

    def fit(self, X, y):
        self.X, self.y = np.asarray(X), np.asarray(y)
        return self

    def predict_proba(self, X):
        return np.column_stack([np.zeros(len(X)), self.score_rows(np.asarray(X))])

    def score_rows(self, X):
        return X.sum(axis=1)


_X, _y = np.array([[0.9, 0.5], [0.1, 0.5], [0.8, 0.5], [0.3, 0.5]]), np.array([1, 0, 1, 0])
_got = marking.unaided(honest_scores)(_X, _y, np.array([0, 0, 1, 1]), _Echo, 1)
marking.expect(_got, [0.9, 0.1, 0.8, 0.3])
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_honest(keep, score_rows, right):
    rng = np.random.default_rng(33)
    X, y = rng.normal(size=(45, 20)), rng.permutation(np.arange(45) < 17).astype(int)
    fold = rng.permutation(np.arange(45) % 3)
    spy = type("Spy", (_Echo,), {"score_rows": score_rows})
    got = marking.unaided(honest_scores)(X.copy(), y.copy(), fold.copy(), spy, keep)
    marking.expect(
        got, [right(X[i], X[fold != fold[i]], y[fold != fold[i]]) for i in range(45)]
    )


def _widest(row, X, y):
    gap = np.abs(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
    return row[gap >= np.sort(gap)[-4]].sum()


_marks.part(1, "scores in the order of the rows")(
    lambda: _try_honest(20, _Echo.score_rows, lambda row, X, y: row.sum())
)
_marks.part(2, "the model sees only the other folds")(
    lambda: _try_honest(
        20, lambda m, X: np.full(len(X), np.unique(m.X).sum()), lambda row, X, y: X.sum()
    )
)
_marks.part(3, "columns chosen inside each fold")(
    lambda: _try_honest(4, _Echo.score_rows, _widest)
)
_marks.part(2, "positives doubled inside each fold")(
    lambda: _try_honest(
        20,
        lambda m, X: np.full(len(X), m.X[m.y == 1].sum()),
        lambda row, X, y: 2 * X[y == 1].sum(),
    )
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 4. What each leak added (POINTS(worth) points)
#
# Use `honest_scores` with `keep=15` and `KNeighborsClassifier(5)` to find the three AUCs in the
# table. Compute each as one AUC over all 400 held-out scores.
#
# The column `fold` gives folds of people. Use it in place of your own `person_folds`, so that
# everyone gets the same figures. The column `visit` gives folds of recordings. With those folds,
# every person is in both the training set and the test set of every split.
#
# | Name | Measurements | Folds |
# |---|---|---|
# | `auc_by_recording` | all but the leaky one | `visit` |
# | `auc_with_room` | all | `fold` |
# | `auc_honest` | all but the leaky one | `fold` |

# %% answer="worth"
# BEGIN SOLUTION
diagnosis, voice_only = study["ill"].to_numpy(), measurements.drop(columns=leaky_column)


def neighbours_auc(table, split_by):
    folds = study[split_by].to_numpy()
    s = honest_scores(
        table.to_numpy(), diagnosis, folds, lambda: KNeighborsClassifier(5), 15
    )
    return fm.roc_auc(diagnosis, s)


auc_by_recording = neighbours_auc(voice_only, "visit")
auc_with_room = neighbours_auc(measurements, "fold")
auc_honest = neighbours_auc(voice_only, "fold")
# END SOLUTION

# %% tests="worth" points=6
marking.numbers(auc_by_recording, auc_with_room, auc_honest)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("study.csv")
_all = _rows.filter(regex=r"^m\d")
_voice = _all.drop(columns=_all[_rows.visit > 2].corrwith(_rows.ill).idxmax())


def _pooled_auc(table, by):
    s = pd.Series(0.0, _rows.index)
    for _, own in table.groupby(_rows[by]):
        rest = table.drop(own.index)
        best = rest.groupby(_rows.ill).mean().diff().iloc[1].abs().nlargest(15).index
        rest = rest.loc[rest.index.repeat(1 + _rows.ill[rest.index]), best]
        s[own.index] = (
            KNeighborsClassifier(5)
            .fit(rest, _rows.ill[rest.index])
            .predict_proba(own[best])[:, 1]
        )
    return fm.roc_auc(_rows.ill, s)


_marks.answer(2, "auc_by_recording", auc_by_recording, _pooled_auc(_voice, "visit"))
_marks.answer(2, "auc_with_room", auc_with_room, _pooled_auc(_all, "fold"))
_marks.answer(2, "auc_honest", auc_honest, _pooled_auc(_voice, "fold"))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 5. A test that counts people (POINTS(flip, flip_many) points, from scratch)
#
# Step D treats twenty overlapping folds as twenty independent experiments. McNemar's test on the
# recordings would make a similar mistake, because five recordings of one voice are not independent
# either. The **sign-flip permutation test** counts people instead.
#
# For each person $i$, count the recordings that the first model gets right. Subtract the number that
# the second model gets right, and call the difference $d_i$. The test statistic is $|\sum_i d_i|$.
#
# If the two models are interchangeable, each $d_i$ was just as likely to have the opposite sign. With
# $m$ people, there are $2^m$ ways to give signs to the differences. The two-sided p-value is the
# share of those ways for which $|\sum_i \pm d_i| \ge |\sum_i d_i|$.
#
# Write `sign_flip_test`, which returns that p-value exactly. Its arguments are NumPy arrays with one
# entry for each recording. `person` names the person. `right_a` and `right_b` hold booleans that say
# whether each model was right. There will be at most ten people, so you may list every pattern of
# signs.


# %% answer="flip"
def sign_flip_test(person, right_a, right_b):
    # BEGIN SOLUTION
    difference = right_a.astype(int) - right_b.astype(int)
    d = [difference[person == p].sum() for p in np.unique(person)]
    sums = np.zeros(1)
    for step in d:
        sums = np.concatenate([sums + step, sums - step])
    return np.mean(np.abs(sums) >= abs(sum(d)))
    # END SOLUTION


# %% tests="flip" points=6
_a, _b = np.array([True, True, True]), np.array([False, False, False])
marking.expect(marking.unaided(sign_flip_test)(np.array([1, 2, 3]), _a, _b), 2 / 8)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_flip(*cases):
    for d in map(np.array, cases):
        # Each person also has one recording that both models get right.
        who = np.r_[np.repeat(np.arange(len(d)), abs(d)), np.arange(len(d))]
        difference = np.r_[np.repeat(np.sign(d), abs(d)), np.zeros(len(d))]
        signs = 1 - 2 * (np.arange(2 ** len(d))[:, None] >> np.arange(len(d)) & 1)
        got = marking.unaided(sign_flip_test)(who, difference >= 0, difference <= 0)
        marking.expect(got, np.mean(abs(signs @ d) >= abs(d.sum())))


_marks.part(2, "differences of one")(
    lambda: _try_flip([1] * 7 + [-1], [1, 1, 1, 1, -1, -1, 0])
)
_marks.part(3, "several recordings a person")(
    lambda: _try_flip([5, 4, -1, 2, 0, 3], [5, -1, 1, 1])
)
_marks.part(1, "a draw, and a win for the second")(
    lambda: _try_flip([2, -2, 0], [-3, -2, -4, 1])
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# The study has 80 people, and no computer can list $2^{80}$ patterns. But the signed sum can take
# only a few hundred values, so you can keep track of the probability of each value. Before the first
# person, the sum is 0 with probability 1. Then update the probabilities one person at a time.
#
# For the last POINTS(flip_many) of this question's points, write `sign_flip_many`. It takes an array
# `d` of the people's differences, and returns the same p-value.


# %% answer="flip_many"
def sign_flip_many(d):
    # BEGIN SOLUTION
    reach = np.abs(d).sum()
    totals = np.arange(-reach, reach + 1)
    chance = (totals == 0).astype(float)
    for step in d:
        chance = (np.roll(chance, step) + np.roll(chance, -step)) / 2
    return chance[np.abs(totals) >= abs(d.sum())].sum()
    # END SOLUTION


# %% tests="flip_many" points=2
marking.expect(marking.unaided(sign_flip_many)(np.array([2, 1, 3])), 2 / 8)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _a = marking.Marks(), np.arange(80) < 48
_got = marking.unaided(sign_flip_many)(np.where(_a, -3, 3))
_right = fm.mcnemar_test(np.ones(80, bool), _a, ~_a).pvalue
_marks.answer(2, "eighty people", _got, _right, 1e-6)
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="review_question"
# ## 6. Your reply (POINTS(review) points, marked by your teacher)
#
# Get honest scores for `LogisticRegression()` as well. Turn both models' scores into predictions at
# the threshold $\theta = 0.5$. Compare the two models with `sign_flip_many`, or with a few thousand
# random patterns of signs. Then write to your colleague, in at most 350 words.
#
# | Points | For |
# |---|---|
# | 4 | What leaks through the room, and through each of steps A, B and C, with your figures |
# | 2 | What is wrong with step D, and what your own test does and does not show |
# | 2 | A sentence that could honestly stand in the abstract, and the study that should come next |
#
# BEGIN MARK SCHEME
#
# - The room is a consequence of the label, and it is absent when the test is used (1).
# - Step A lets the test labels choose the columns (1).
# - Step B puts copies of test rows into the training set (1).
# - Step C lets the model recognise a person, which favours nearest neighbours (1). Withhold one of
#   these four points if the answer quotes no figure.
# - The folds share rows, so repeating them shrinks the p-value with no new evidence (1).
# - The student reads their own p-value correctly (1). A large p-value does not show that the models
#   are equal. The test is about the accuracy of these fitted models, and not about AUC.
# - The claim gives the honest AUC, with a caution that only 24 people were ill (1).
# - The next study records new people, in one room, before their diagnosis (1).
#
# END MARK SCHEME

# %% [markdown] answer="review" points=8
# The draft's model recognises people and a room. See the mark scheme for the rest.


# %% make_data=true
def make_data(rng):
    import numpy as np
    import pandas as pd

    order = rng.permutation(80)
    ill, fold, visit = (
        (order < 24).repeat(5),
        (order % 5).repeat(5),
        np.tile(np.arange(1, 6), 80),
    )
    X = 0.85 * rng.normal(size=(80, 120)).repeat(5, axis=0) + 0.5 * rng.normal(
        size=(400, 120)
    )
    room, *symptoms = rng.choice(120, 7, replace=False)
    X[:, symptoms] += 0.55 * ill[:, None]
    X[:, room] = 0.5 * rng.normal(size=400) + 2.5 * (ill & (visit >= 3))
    table = pd.DataFrame(
        (X / X.std(axis=0)).round(4), columns=[f"m{k:03}" for k in range(120)]
    )
    people = {
        "person": np.arange(80).repeat(5),
        "visit": visit,
        "fold": fold,
        "ill": ill.astype(int),
    }
    return {"study.csv": pd.concat([pd.DataFrame(people), table], axis=1)}
