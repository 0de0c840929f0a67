# ---
# jupyter:
#   course:
#     minutes: 85
#     needs:
#     - '01'
#     - '05'
#     part: I
#     question: How do test results come to be too good?
#     spine: true
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 08 · Honest splits
#
# Here is a procedure that sounds careful. Only 35 of your 1,484 samples are positive, so you copy the
# positives until the two classes are the same size. Then you split the rows into ten parts. You test on each
# part in turn, with a model that was trained on the other nine. The result is an $F_1$ of 0.99.
#
# Now shuffle the labels, so that there is nothing at all to learn, and follow the procedure again. The result
# is still 0.99. No row was in the training set when it was tested. So how did the model know the answers?
#
# We will run that experiment, and several like it. They all teach one idea: **the test rows must be new to
# the model in the same way that future samples will be new to it**. That is what we mean by an honest split.
#
# By the end you will be able to use
# cross-validation when positives are scarce. You will also recognise the three common ways in which
# information leaks from a test set into a model.
#
# *You need held-out data from [lesson 01](01_why_evaluate.ipynb) and $F_1$ from [lesson
# 05](05_one_number.ipynb). Allow 85 minutes. A good place for a break is before "The first leak".*

# %%
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import fmlearn as fm
from fmlearn.exercises import lesson08 as ex
from fmlearn.views import lesson08 as show

# %% [markdown]
# ## Training, validation and test sets
#
# The memoriser of lesson 01 was an extreme case, but real models can memorise too. A **decision tree**
# classifies a sample by asking a series of questions, such as "is the third feature above 0.4?". Its *depth*
# is the largest number of questions that it may ask about one sample. A shallow tree can make only broad
# distinctions. A deep tree can give each training row a branch of its own.
#
# The depth is a **hyperparameter**: a setting that we choose before fitting, and that fitting does not
# change. How should we choose it? The training rows cannot tell us, because a deeper tree nearly always fits
# them better. So we need held-out rows for the choice. After that, we need more held-out rows to evaluate the
# tree that we chose.
#
# We therefore divide the rows into three sets. We fit each candidate model on the **training set**. We choose
# among the candidates on the **validation set**. We do not look at the **test set** until the choice is made.
#
# The samples here are yeast proteins, and a protein is positive if it belongs in the nucleus of the cell. The
# next cell fits trees of depth 1 to 20. It plots their $F_1$ on the training set and on the validation set.

# %%
nucleus = fm.datasets.load_keel("yeast1")
X, y = nucleus.X.to_numpy(), nucleus.y

rest, test = train_test_split(np.arange(len(y)), test_size=0.2, stratify=y, random_state=0)
train, valid = train_test_split(rest, test_size=0.25, stratify=y[rest], random_state=0)


def f1_on(rows, model):
    return fm.confusion_matrix(y[rows], model.predict(X[rows])).f1


trees = {
    depth: DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[train], y[train])
    for depth in range(1, 21)
}
by_depth = pd.DataFrame(
    [(f1_on(train, tree), f1_on(valid, tree)) for tree in trees.values()],
    index=list(trees),
    columns=["training", "validation"],
)

print(f"{len(train)} training, {len(valid)} validation and {len(test)} test rows")
show.overfitting(by_depth)

# %% [markdown]
# The shallowest trees have a low $F_1$ even on their own training rows. A model that is too simple to capture
# the pattern in its data is **underfitting**.
#
# As the depth grows, the training $F_1$ keeps rising, but the validation $F_1$ soon stops improving much. The
# widening gap between the curves is the sign of **overfitting**. The tree is learning *noise*: chance details
# of its training rows, which other rows do not share.
#
# The validation curve also moves up and down by chance, and its highest point happens to be at a large depth.
# Let us choose that depth, and only now look at the test set.

# %%
best = by_depth["validation"].idxmax()
for depth in [4, best, 20]:
    fitted, held_out = by_depth.loc[depth]
    print(f"depth {depth:>2}: training F1 {fitted:.2f}, validation F1 {held_out:.2f}")
print(f"test F1 of the chosen tree: {f1_on(test, trees[best]):.2f}")

# %% [markdown]
# From depth 4 to depth 20, the training $F_1$ rises by 0.43, but the validation $F_1$ rises by only 0.04. So
# nearly all of the gain on the training set came from memorising.
#
# The result on the test set is disappointing too. The chosen tree has an $F_1$ of 0.48 there, although it had
# 0.57 on the validation set. Two small sets will always disagree somewhat, in either direction. But here we
# should *expect* the test result to be lower.
#
# A validation result has two parts: the real quality of the model, and its luck on those particular rows.
# When we pick the highest of twenty results, we tend to pick a model that is both good and lucky. The model
# will still be good on new rows, but it will not be lucky again. So the validation result of the chosen model
# is **optimistically biased**, which means that it is too high on average.
#
# This effect is called the **winner's curse**, and it is a form of *selection bias*. It is the reason why we
# need a separate test set. It applies to anything that you choose by looking at results: a depth, a feature,
# a threshold, or whether to try another idea.
#
# How good is depth 16 really? To average out the luck, we split the training and validation rows again, in 30
# different random ways.

# %%
repeats = []
for seed in range(30):
    fit, held = train_test_split(rest, test_size=0.25, stratify=y[rest], random_state=seed)
    for depth in [2, 4, 8, 16]:
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[fit], y[fit])
        cm = fm.confusion_matrix(y[held], tree.predict(X[held]))
        repeats.append({"depth": depth, "F1": cm.f1, "mistakes": cm.fn + cm.fp})

print(f"always predicting negative makes {y[valid].sum()} mistakes")
pd.DataFrame(repeats).groupby("depth").mean().round({"F1": 2, "mistakes": 1})

# %% [markdown]
# On average, depth 16 has an $F_1$ of 0.50, which is hardly better than the 0.49 of depth 4. So its peak on
# our first validation set was mostly luck.
#
# Depth 16 also makes ten more mistakes on new rows than depth 4. That is nearly as many mistakes as always
# predicting negative. The deep tree has made rules out of the noise in its training rows, and those rules are
# wrong for new rows.
#
# ### Exercise 1: which number goes in the report?
#
# A team tries 50 models and keeps the one with the best $F_1$ on the validation set. This model has an $F_1$
# of 0.93 on the training set, 0.78 on the validation set and 0.71 on the test set. Out of curiosity, the team
# runs the other 49 models on the test set too. The best of those gets 0.76. Which number is an unbiased
# estimate of the $F_1$ that the team can deliver?

# %%
report = ...  # "training", "validation", "test" or "best test"

ex.what_to_report.check(report)

# %% [markdown]
# ## Cross-validation
#
# The data set `yeast6` has the same proteins, but a harder task: find the 35 that belong outside the cell. A
# test set with one fifth of the rows would hold only seven positives. Each one would then change the recall
# by 14 percentage points.
#
# **Cross-validation** uses every row for testing, exactly once. Divide the rows into $k$ parts, called
# **folds**. Hold out the first fold, fit a new model to the other folds, and predict the held-out rows. Then
# do the same for each of the other folds. No row is ever predicted by a model that was fitted to it, and all
# 35 positives get tested.
#
# scikit-learn's `KFold` can assign the rows to the folds at random. `StratifiedKFold` does this for each
# class separately, so that every fold gets nearly the same number of positives. Such folds are called
# **stratified**.
#
# Both of these objects are called *splitters*. For each fold, a splitter gives us the row numbers to fit on
# and the row numbers to hold out. Let us count the positives that each splitter puts in each of ten folds.

# %%
from sklearn.model_selection import KFold, StratifiedKFold

outside = fm.datasets.load_keel("yeast6")
X6, y6 = outside.X.to_numpy(), outside.y

shuffled = KFold(10, shuffle=True, random_state=0)
stratified = StratifiedKFold(10, shuffle=True, random_state=0)

print("positives in each fold")
print("shuffled:  ", *(y6[held].sum() for fit, held in shuffled.split(X6)))
print("stratified:", *(y6[held].sum() for fit, held in stratified.split(X6, y6)))

# %% [markdown]
# Plain shuffling spreads the positives unevenly, and with bad luck a fold can have none. The stratified folds
# differ by at most one positive.
#
# Cross-validation is now just a loop over the folds. In the loop, `clone` makes an unfitted copy of the
# model, so that nothing is remembered from one fold to the next.

# %%
from sklearn.base import clone


def fold_matrices(model, X, y, splitter=stratified):
    matrices = []
    for fit, held in splitter.split(X, y):
        fitted = clone(model).fit(X[fit], y[fit])
        matrices.append(fm.confusion_matrix(y[held], fitted.predict(X[held])))
    return matrices


tree = DecisionTreeClassifier(random_state=0)
matrices = fold_matrices(tree, X6, y6)

print("F1 of each fold:", *(f"{cm.f1:.2f}" for cm in matrices))
print(f"averaged F1: {np.mean([cm.f1 for cm in matrices]):.3f}")
print(f"pooled F1:   {sum(matrices).f1:.3f}, from {sum(matrices)}")

# %% [markdown]
# We fitted ten different trees here. So the result describes the *method*, and not any one tree. The model
# that you finally use is fitted to all the rows.
#
# Cross-validation does not protect you from the winner's curse. If you use it to choose among methods, its
# folds have become your validation set. You then still need a test set. Or you can repeat the whole choice
# inside each fold of a second, outer cross-validation. That is called **nested cross-validation**.
#
# ### Averaging or pooling the folds
#
# Ten folds give ten confusion matrices, and the cell above turned them into one number in two ways. The
# **averaged** $F_1$ is the mean of the ten values of $F_1$. The **pooled** $F_1$ adds up the ten matrices
# first, and then computes one $F_1$ from the sum.
#
# A fold with three or four positives gives a very rough $F_1$. So the average depends on which folds the
# mistakes happen to fall in. The pooled $F_1$ depends only on the total counts. For that reason, this course
# pools.
#
# <details>
# <summary>Why the two differ for F1, and not for accuracy</summary>
#
# Let $i$ number the $k$ folds. The two formulas are
#
# $$
# \begin{aligned}
# F_\text{averaged} &= \frac1k \sum_i
# \frac{2\,\mathrm{TP}_i}{2\,\mathrm{TP}_i + \mathrm{FN}_i + \mathrm{FP}_i}, \\
# F_\text{pooled} &= \frac{2 \sum_i \mathrm{TP}_i}{\sum_i (2\,\mathrm{TP}_i + \mathrm{FN}_i + \mathrm{FP}_i)}.
# \end{aligned}
# $$
#
# The first is a mean of fractions. The second is the sum of their numerators, divided by the sum of their
# denominators. The two are equal when all the denominators are the same. For accuracy, the denominator is the
# size of the fold, so equal folds give equal results. But the denominator of $F_1$ depends on the number of
# positive predictions, which differs from fold to fold.
#
# The extreme case is 35 folds, with a single positive in each. If that positive is missed, the fold's $F_1$
# is 0, however good the other predictions are. If it is found along with one false alarm, the $F_1$ is only
# 2/3. So the same predictions get a different average when they are divided into more folds.
#
# </details>
#
# ### Exercise 2: both ways
#
# Find the averaged and the pooled $F_1$ of these three folds, to two decimal places.
#
# | fold | TP | FN | FP |
# |---|---|---|---|
# | 1 | 2 | 0 | 0 |
# | 2 | 0 | 2 | 0 |
# | 3 | 2 | 0 | 12 |

# %%
two_ways = {"averaged": ..., "pooled": ...}

ex.pool_or_average.check(two_ways)

# %% [markdown]
# ## The first leak: preparing the data before splitting
#
# **Data leakage**, or a *leak*, happens when a model gets information during testing that it would not have
# in real use. A leak causes no error message. It only makes the results look better, so people seldom go
# looking for it.
#
# Here is the procedure from the start of the lesson. Copying the rows of the rare class is called
# **oversampling**. We try it in two orders: copy and then split, or split and then copy only the training
# rows. Then we repeat both with the labels shuffled.


# %%
def oversample(X, y):
    copies = np.where(y == 1, np.sum(y == 0) // np.sum(y == 1), 1)
    return np.repeat(X, copies, axis=0), np.repeat(y, copies)


def copy_then_split(X, y):
    X, y = oversample(X, y)
    return sum(fold_matrices(tree, X, y))


def split_then_copy(X, y):
    matrices = []
    for fit, held in stratified.split(X, y):
        fitted = clone(tree).fit(*oversample(X[fit], y[fit]))
        matrices.append(fm.confusion_matrix(y[held], fitted.predict(X[held])))
    return sum(matrices)


nonsense = np.random.default_rng(0).permutation(y6)
copied = {
    "copy, then split": copy_then_split(X6, y6),
    "split, then copy": split_then_copy(X6, y6),
    "shuffled labels: copy, then split": copy_then_split(X6, nonsense),
    "shuffled labels: split, then copy": split_then_copy(X6, nonsense),
}
pd.DataFrame(
    {name: {"recall": cm.recall, "FPR": cm.fpr, "F1": cm.f1} for name, cm in copied.items()}
).T.round(2)

# %% [markdown]
# The recall column shows what went wrong. Oversampling turned each positive into 41 identical rows, and the
# split spread these across the folds. So the *row* being tested was held out, but exact copies of it were in
# the training set. A deep tree memorises those copies, whatever their label.
#
# Copying first also inflates the precision. The test folds now contain 41 times as many positives, but no
# more negatives. So there are many more true positives, but about the same number of false alarms. The
# precision is then close to 1.
#
# In the right order, oversampling gives an $F_1$ of 0.46. That is no better than the 0.47 that we had without it.
#
# Remember the check that we used here: shuffle the labels, and run the procedure again. There is then nothing
# to learn. If the result is still clearly better than guessing, the procedure has a leak.
#
# ### A leak through feature selection
#
# A leak does not need copied rows. To show this, we simulate a study of 60 people, half of them ill, with
# 2,000 gene measurements each. The measurements are pure noise. We keep only the 20 genes that best separate
# the ill from the well. Choosing features like this is called **feature selection**.
#
# We then classify each person by copying the label of the most similar training row. This is the
# **nearest-neighbour** classifier. There is nothing to learn, so we should do no better than tossing a coin,
# which gives an $F_1$ near 0.5. The next cell prints the mean $F_1$ of ten such studies.

# %%
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

nearest = KNeighborsClassifier(n_neighbors=1)
choose_then_classify = make_pipeline(SelectKBest(k=20), nearest)

rng = np.random.default_rng(0)
ill = np.repeat([0, 1], 30)
before, inside = [], []
for _ in range(10):
    genes = rng.normal(size=(60, 2000))
    chosen = SelectKBest(k=20).fit_transform(genes, ill)  # sees every label
    before.append(sum(fold_matrices(nearest, chosen, ill)).f1)
    inside.append(sum(fold_matrices(choose_then_classify, genes, ill)).f1)

print(f"genes chosen before the split: F1 {np.mean(before):.2f}")
print(f"genes chosen inside each fold: F1 {np.mean(inside):.2f}")

# %% [markdown]
# Among 2,000 useless genes, some match these 60 labels by chance. If we choose the genes before the split, we
# use all the labels, including the *test* labels. So we choose genes that happen to match the test labels
# too, and get an $F_1$ of 0.84. If we choose the genes from the training rows of each fold, we do no better
# than the coin.
#
# The remedy is a **pipeline**, which `make_pipeline` builds. A pipeline joins the preparation steps and the
# classifier into a single model. Cross-validation then fits every step again on the training rows of each
# fold.
#
# Not every step leaks this badly. For example, a scaler never looks at the labels, and the mean of nine
# tenths of the rows is close to the mean of them all. But a pipeline takes only one line, and then you do not
# have to judge each step. **Anything that is learned from data is part of the model, and must be learned from
# the training rows alone.**
#
# ### Exercise 3: stop the leak
#
# This function is given one feature of the training rows and of the test rows. A missing value is written
# `nan`. The function fills the gaps with the mean, but it has a leak. Fix it.


# %%
def fill_gaps(train, test):
    usual = np.nanmean(np.concatenate([train, test]))
    return np.where(np.isnan(train), usual, train), np.where(np.isnan(test), usual, test)


ex.fill_gaps.check(fill_gaps)

# %% [markdown]
# ## The second leak: one person, many rows
#
# Suppose that each patient visits a clinic several times, and each visit is a row. Two visits by one patient
# are not exact copies. But they are much more alike than visits by two different patients. Rows that share a
# source like this form a **group**. Other examples of groups are the clicks of one user and the recordings of
# one speaker.
#
# Our data sets do not say whom each row came from, so we simulate a clinic. It has 60 patients, 20 of them
# ill. Each patient has two measurements, which change only a little between visits. The first measurement is
# a weak sign of the illness.
#
# We cross-validate a nearest-neighbour classifier in two ways. The first assigns single rows to the folds.
# The second assigns whole patients, using `GroupKFold`, which we must tell the patient of each row. Because
# this is a simulation, we can also test the model on 60 new patients, to see which estimate is right. Each
# result is the mean of 40 simulated clinics.
#
# We need thousands of fits, so we write the nearest-neighbour classifier ourselves, in two fast lines. Before
# you look at the picture, make a guess. How many visits by each patient does it take for the split by row to
# go badly wrong?

# %%
from scipy.spatial.distance import cdist
from sklearn.model_selection import GroupKFold

by_patient = GroupKFold(10, shuffle=True, random_state=0)


def nearest_matrix(X_fit, y_fit, X_held, y_held):
    closest = cdist(X_held, X_fit).argmin(axis=1)  # cdist is a table of distances
    return fm.confusion_matrix(y_held, y_fit[closest])


def pooled(X, y, splits):
    return sum(nearest_matrix(X[fit], y[fit], X[held], y[held]) for fit, held in splits)


def clinic(visits, rng):
    ill = np.repeat([1, 0], [20, 40])
    usual = rng.normal(size=(60, 2))  # each patient's own two measurements
    usual[:, 0] += ill
    patient = np.repeat(np.arange(60), visits)
    X = usual[patient] + rng.normal(scale=0.08, size=(len(patient), 2))
    return X, ill[patient], patient


def three_estimates(visits, rng):
    X, y, patient = clinic(visits, rng)
    X_new, y_new, _ = clinic(visits, rng)
    return {
        "split by row": pooled(X, y, shuffled.split(X)).f1,
        "split by patient": pooled(X, y, by_patient.split(X, groups=patient)).f1,
        "new patients": nearest_matrix(X, y, X_new, y_new).f1,
    }


# %%
rng = np.random.default_rng(0)
means, clinics = {}, {}
for visits in range(1, 9):
    means[visits] = pd.DataFrame(three_estimates(visits, rng) for _ in range(40)).mean()
    clinics[visits] = clinic(visits, np.random.default_rng(0))  # one to draw
by_visits = pd.DataFrame(means).T.rename_axis("visits")

show.explore_leak(clinics, by_visits)

# %%
by_visits.loc[[1, 2, 4, 8]].round(2)

# %% [markdown]
# Two visits are enough. With ten folds, a patient's other visit is in the training set nine times in ten. So
# the $F_1$ of the split by row jumps from 0.42 to 0.80. The model simply recognises the patient and looks up
# the diagnosis. Its $F_1$ on new patients does not improve at all, and the split by patient correctly shows
# this.
#
# The remedy is to **keep all the rows of a group in the same fold**. (`StratifiedGroupKFold` does this, and
# also keeps the classes as even as it can.)
#
# Shuffling the labels of the rows would not reveal this leak. After shuffling, a patient's visits no longer
# have the same label, so recognising the patient no longer helps. The result would fall to the level of
# guessing, and the procedure would pass the check.
#
# Real data show signs of the same leak. The 5,472 rows of `page-blocks0` are blocks from only 54 documents,
# and a block is positive if it is not text. The file does not say which document a block came from. But
# similar rows are often close together in the file, as the next cell checks. So we can keep many related rows
# together by making each fold a run of consecutive rows. `KFold` does this when it is not told to shuffle.

# %%
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

pages = fm.datasets.load_keel("page-blocks0")
n = len(pages.y)

scaled = StandardScaler().fit_transform(pages.X)
_, closest = NearestNeighbors(n_neighbors=1).fit(scaled).kneighbors()  # other than itself
nearby = np.mean(abs(closest[:, 0] - np.arange(n)) <= 50)
print(f"nearest neighbour within 50 lines: {nearby:.0%} of rows ({100 / n:.0%} by chance)")

model = make_pipeline(StandardScaler(), nearest)
for name, splitter in [("shuffled folds", shuffled), ("consecutive folds", KFold(10))]:
    cm = sum(fold_matrices(model, pages.X.to_numpy(), pages.y, splitter))
    print(f"{name}: F1 {cm.f1:.2f}")

# %% [markdown]
# The $F_1$ falls from 0.85 to 0.79. We do not know which document each row came from, so we cannot prove that
# the documents are the cause. But if you want to process *new* documents, the lower number is the safer one
# to believe.
#
# ### Exercise 4: audit a split
#
# `user` and `fold` are arrays with one entry for each row. A row leaks if, when its fold is held out, the
# training set contains a row of the same user. Return the number of rows that leak.


# %%
def leaking_rows(user, fold):
    return ...


ex.leaking_rows.check(leaking_rows)

# %% [markdown]
# ## The third leak: learning from the future
#
# In real use, a model knows the past and must predict the future. But shuffled cross-validation may test the
# model on Tuesday, after training it on both Monday and Wednesday.
#
# We have no long record with dates, so we simulate one. A pump is either working or faulty, and it stays in
# one state for 12 days at a time. Its vibration is a weak sign of a fault. Three other sensors drift slowly,
# for reasons that have nothing to do with faults.
#
# We have 660 days of history, and we want to estimate how the classifier will do on the next 60 days. We try
# two methods. The first is cross-validation with shuffled folds. The second is a **time-series split**, also
# called a *forward split* or a *backtest*. It predicts each period of 60 days from the periods before it. In
# scikit-learn, this is `TimeSeriesSplit`. We pool the counts of 40 simulated pumps.

# %%
from sklearn.model_selection import TimeSeriesSplit


def pump(rng, days=720):
    faulty = np.repeat(rng.random(days // 12) < 0.3, 12).astype(int)
    vibration = rng.normal(faulty, 1.0)
    drifting = rng.normal(scale=0.5, size=(days, 3)).cumsum(axis=0)
    return np.column_stack([vibration, drifting]), faulty


rng = np.random.default_rng(0)
pumps = [pump(rng) for _ in range(40)]

in_time = {"shuffled": [], "forward": [], "the next 60 days": []}
for readings, faulty in pumps:
    X_past, y_past = readings[:660], faulty[:660]
    in_time["shuffled"].append(pooled(X_past, y_past, shuffled.split(X_past)))
    in_time["forward"].append(pooled(X_past, y_past, TimeSeriesSplit(10).split(X_past)))
    in_time["the next 60 days"].append(
        nearest_matrix(X_past, y_past, readings[660:], faulty[660:])
    )

for name, results in in_time.items():
    print(f"{name:>16}: F1 {sum(results).f1:.2f}")
show.time_splits(*pumps[0], fold=rng.integers(10, size=720))

# %% [markdown]
# Shuffled folds estimate an $F_1$ of 0.78, but the real $F_1$ on the next 60 days is 0.35.
#
# The date is not among the features, so how does the leak work? The sensors drift slowly, so days that are
# close in time have similar readings. The nearest neighbour of a test day is therefore often the day before
# it or the day after it. On those days, the pump is usually in the same state. The forward split takes away
# these close neighbours for almost every test day, and its estimate of 0.34 is close to the real value.
#
# The future can also leak in through a single feature. Suppose that "a mechanic was called" is one of the
# features. It will predict faults very well under any split. But in real use, you need the prediction before
# anyone has called a mechanic. This is called **target leakage**. To find it, ask *when* the value of each
# feature becomes available.
#
# ### Exercise 5: choose a split
#
# A bank has two years of card payments. It will fit a model now and use it next month, almost entirely on its
# present customers. Fraud comes in waves, and each wave uses a new trick. How should the bank split the
# payments to estimate next month's $F_1$?

# %%
split = ...  # "shuffled", "stratified", "by customer" or "by date"

ex.which_split.check(split)

# %% [markdown]
# ## In scikit-learn
#
# You do not need to write the loop again. `cross_val_score` computes a metric on each fold, and you name the
# metric in `scoring`. The mean of its results is the averaged $F_1$. `cross_val_predict` returns the held-out
# prediction for every row. The $F_1$ of those predictions is the pooled $F_1$.
#
# The next cell uses both on the yeast proteins. Then it splits one simulated clinic by patient.

# %%
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_predict, cross_val_score

each_fold = cross_val_score(tree, X6, y6, cv=stratified, scoring="f1")
predicted = cross_val_predict(tree, X6, y6, cv=stratified)
print(f"averaged F1 {each_fold.mean():.3f}, pooled F1 {f1_score(y6, predicted):.3f}")
print(f"with no scoring: {cross_val_score(tree, X6, y6, cv=stratified).mean():.3f}")

X4, y4, patient = clinics[4]
predicted = cross_val_predict(nearest, X4, y4, cv=by_patient, groups=patient)
by_hand = pooled(X4, y4, by_patient.split(X4, groups=patient))
print(f"by patient: F1 {f1_score(y4, predicted):.3f}, and by our loop {by_hand.f1:.3f}")

# %% [markdown]
# The results agree with our loops. But be careful with the defaults. If you leave out `scoring`, you get
# accuracy, which looks excellent here only because positives are rare. If you leave out `cv`, or give it only
# a number, the folds ignore people and dates. This happens even if you pass `groups`.
#
# From Part II on, we compare many models on many data sets with `fm.experiments.compare`. It gives *the same*
# stratified folds to every model, so that no model gets an easier split. It also pools the counts. It
# shuffles the rows, so do not use it for data with groups or dates.

# %%
from sklearn.linear_model import LogisticRegression

models = {"tree": tree, "logistic": make_pipeline(StandardScaler(), LogisticRegression())}
comparison = fm.experiments.compare(
    models, ["wisconsin", "haberman", "yeast6"], progress=False
)
comparison.table("f1").round(2)

# %% [markdown]
# ## Recap
#
# Fit on a training set, choose hyperparameters on a validation set, and report on a test set. A result is
# optimistically biased on any rows that were used for fitting or for choosing. When data are scarce,
# cross-validate on stratified folds, and pool the counts before you compute $F_1$.
#
# To find data leakage, ask one question: *when this model is in real use, what will it have seen already, and
# what will be new to it?* Then make the test rows new in the same way. Keep them out of every step that
# learns from data. If the model will meet new people, hold out whole people. If it will predict the future,
# hold out the later dates.
#
# ## Questions
#
# <details>
# <summary>The result on the test set was poor, so you changed the model and tested again. What is the test set now?</summary>
#
# It is a validation set, because it has taken part in a choice. One extra look does little harm, but a
# hundred do a great deal. Report how many times you looked, or find new rows.
#
# </details>
#
# <details>
# <summary>Stratifying uses the labels of the test rows. Why is it not a leak, like feature selection?</summary>
#
# Stratifying uses the labels only to decide which fold each row goes to. So the model can learn only that the
# test fold has the same prevalence as its training rows. It learns nothing about which test rows are the
# positive ones.
#
# </details>
#
# <details>
# <summary>A phone learns to recognise its owner's voice commands. Must you split the recordings by speaker?</summary>
#
# No. In real use the model will have heard this speaker, so the test should allow that too. Split by day or
# by recording, so that the model cannot use the same background noise as a clue. But if the model must work
# at once for a new buyer, split by speaker.
#
# </details>
#
# <details>
# <summary>Can you pool the folds for AUC as well?</summary>
#
# Only with care. The AUC compares scores with each other. If you pool the folds, it compares the scores of
# ten different models, and these may not use the same scale. Pooled counts do not have this problem, because
# each model has already turned its own scores into predictions. For AUC, it is usual to average over the
# folds.
#
# </details>
#
# So far we have mostly used each model's default threshold. In [lesson 09, Choosing a
# threshold](09_choosing_a_threshold.ipynb), we choose the threshold ourselves, on a validation set.
#
# ## Further reading
#
# - scikit-learn's ["Common pitfalls and recommended
#   practices"](https://scikit-learn.org/stable/common_pitfalls.html). It shows the leak through feature
#   selection, with wrong code beside right code. It also explains what `random_state` does to folds.
# - Kapoor and Narayanan (2022), "Leakage and the reproducibility crisis in ML-based science",
#   [arXiv:2207.07048](https://arxiv.org/abs/2207.07048). Eight kinds of leak, and a survey that finds them in
#   published work in 17 fields.
# - Forman and Scholz (2010), "Apples-to-apples in cross-validation studies", *ACM SIGKDD Explorations* 12(1).
#   This paper compares the ways of making one $F$ from many folds. All of them except pooling the counts are
#   biased, especially when positives are rare.
