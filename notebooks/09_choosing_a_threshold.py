# ---
# jupyter:
#   course:
#     minutes: 90
#     needs:
#     - '05'
#     - '06'
#     - 08
#     part: I
#     question: Which threshold should I use?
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
# # 09 · Choosing a threshold
#
# A model says that a biopsy has a 20% chance of being malignant. So it is probably benign, and
# `model.predict` will say "benign". Would you send the patient home?
#
# If not, then 0.5 is the wrong threshold for you, and you need another. Should it be 0.2, or 0.1, or 0.01?
# Suppose that you can say how much worse a miss is than a false alarm. Then the answer takes three lines of
# algebra, and no data at all. There is one condition: the model's probabilities must be right.
#
# The main idea of this lesson is that **every threshold implies a ratio between the costs of the two
# mistakes**. We will derive the threshold from the costs, and check the condition. When the condition fails,
# we will search for the threshold instead. Finally we will look at class weights, a popular remedy for class
# imbalance. We will find that they mostly just move the threshold.
#
# *You need $F_\beta$ and $J$ from [lesson 05](05_one_number.ipynb), AUC from [lesson
# 06](06_roc_and_auc.ipynb) and validation sets from [lesson 08](08_honest_splits.ipynb). Allow 90 minutes. A
# good place for a break is before "Class weights".*

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import fmlearn as fm
from fmlearn.exercises import lesson09 as ex
from fmlearn.views import lesson09 as show

# %% [markdown]
# ## The threshold that costs least
#
# Suppose that a false alarm costs 1 and a miss costs 9. Imagine 100 patients who each have a 20% chance of
# cancer. If we predict negative for all of them, we miss about 20 cancers, at a cost of $20 \times 9 = 180$.
# If we predict positive for all of them, we raise about 80 false alarms, at a cost of 80. So predicting
# positive is much the better choice, although it is wrong four times in five.
#
# Now let us do the same with symbols. A miss costs $c_\mathrm{FN}$, a false alarm costs $c_\mathrm{FP}$, and
# a correct prediction costs nothing. Take a sample whose probability of being positive is $p$.
#
# If we predict negative, we are wrong with probability $p$. So the **expected cost**, which is the average
# cost over many such samples, is $p\,c_\mathrm{FN}$. If we predict positive, we are wrong with probability
# $1-p$, and the expected cost is $(1-p)\,c_\mathrm{FP}$. We should predict positive when that is no more
# costly than predicting negative:
#
# $$(1-p)\,c_\mathrm{FP} \le p\,c_\mathrm{FN}.$$
#
# Add $p\,c_\mathrm{FP}$ to both sides:
#
# $$c_\mathrm{FP} \le p\,(c_\mathrm{FP} + c_\mathrm{FN}).$$
#
# Divide both sides by $c_\mathrm{FP} + c_\mathrm{FN}$, which is positive. The result is a threshold on $p$,
# which we call $\theta^*$:
#
# $$\boxed{p \ge \theta^* = \frac{c_\mathrm{FP}}{c_\mathrm{FP} + c_\mathrm{FN}}.}$$
#
# This rule gives every sample the prediction with the lower expected cost. The **total cost** is the sum over
# all the samples. So no other use of these probabilities can have a lower expected total cost. Predicting in
# this way is called **cost-sensitive classification**.
#
# Only the **cost ratio** $c_\mathrm{FN}/c_\mathrm{FP}$ matters. A ratio of 9 gives
# $\theta^* = 1/(1 + 9) = 0.1$. Equal costs give 0.5. So the default threshold assumes that a missed cancer is
# exactly as bad as a needless second test.
#
# The prevalence is not in the formula, because a correct probability $p$ already takes the prevalence into
# account.
#
# The explorer plots the total cost of the biopsy model's real mistakes at every threshold. Make two guesses.
# Which way will the lowest point of the curve move as misses cost more? And will the formula find that lowest
# point, although it has never seen these biopsies?

# %%
y, scores = fm.experiments.held_out_scores(
    "wisconsin", ["ClumpThickness", "MarginalAdhesion"]
)

show.explore_costs(y, scores)


# %%
def cost(y, predicted, miss=9):
    """The total cost, counted in false alarms."""
    cm = fm.confusion_matrix(y, predicted)
    return miss * cm.fn + cm.fp


for miss in [1, 4, 9, 19]:
    formula = 1 / (1 + miss)
    least = min(cost(y, scores >= threshold, miss) for threshold in np.unique(scores))
    print(
        f"a miss costs {miss:>2}:  {cost(y, scores >= 0.5, miss):>3} at 0.5,",
        f"{cost(y, scores >= formula, miss):>4} at θ* = {formula:.2f},",
        f"{least:>4} at best",
    )

# %% [markdown]
# The lowest point moves left, to lower thresholds, as misses cost more. With a cost ratio of 9, the formula
# reduces the total cost from 232 to 97. The best threshold in hindsight would have saved only 3 more. The
# formula is not always so close. With a cost ratio of 4, its total cost is 71, where 59 was possible.
#
# Such a gap has two causes. The first is chance. The formula minimises the *expected* cost, but the best
# threshold in hindsight was picked to suit these particular biopsies. The second cause is that we treated the
# model's scores as correct probabilities. That was our one condition, and we will check it after this
# exercise.
#
# ### Exercise 1: when a true positive is not free
#
# A factory can inspect a part at a cost of `k`. It pays this cost whether or not the part is cracked, and an
# inspection finds any crack. A cracked part that is not inspected costs `m`, which is more than `k`. What is
# the lowest probability of a crack at which the factory should inspect a part? Write it with the two symbols
# below, for example `m / (m - k)`.

# %%
import sympy

k, m = sympy.symbols("k m")
inspect_from = ...

ex.inspection.check(inspect_from)

# %% [markdown]
# ## Calibration: does 0.2 mean one in five?
#
# Scores are **calibrated** if each score equals the share of positives among the samples with that score. For
# example, of all the samples with a score near 0.2, about a fifth should be positive. In symbols,
#
# $$\Pr(y = 1 \mid s) = s.$$
#
# This is exactly what our derivation needs. If the scores are calibrated, a sample with the score $s$ is
# positive with probability $p = s$. So $\theta^*$ is the best threshold for the scores.
#
# To check calibration we need many samples. So we use the 5,472 page blocks, where the positives are the
# blocks that are not text. As in lesson 08, we split the rows three ways. Half of them are the training set,
# a quarter are the validation set, and a quarter are the test set.

# %%
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


def three_parts(data, seed=0):
    """Return (X, y) for training, validation and test, scaled by the training rows."""
    X, y = data.X.to_numpy(float), np.asarray(data.y)
    rows = np.arange(len(y))
    train, rest = train_test_split(rows, test_size=0.5, stratify=y, random_state=seed)
    valid, test = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=seed)
    X = StandardScaler().fit(X[train]).transform(X)
    return [(X[part], y[part]) for part in (train, valid, test)]


blocks = fm.datasets.load_keel("page-blocks0")
(X_train, y_train), (X_valid, y_valid), (X_test, y_test) = three_parts(blocks)

logistic = LogisticRegression().fit(X_train, y_train)
valid_scores = logistic.predict_proba(X_valid)[:, 1]
test_scores = logistic.predict_proba(X_test)[:, 1]

# %% [markdown]
# Hardly any two samples have the same score, so we group similar scores into *bins*. For each bin, we compare
# the mean score with the share of the samples that really are positive. We make the bins narrowest at the low
# scores, because most of the samples are there, and our threshold will be there too.


# %%
def reliability(y, scores):
    bins = pd.cut(
        scores, [0, 0.03, 0.1, 0.3, 0.6, 0.9, 1], include_lowest=True, labels=False
    )
    groups = pd.DataFrame({"y": y, "s": scores, "bin": bins}).groupby("bin")
    return groups.agg(
        samples=("y", "size"), mean_score=("s", "mean"), share_positive=("y", "mean")
    )


reliability(y_test, test_scores).round(3)

# %% [markdown]
# A **reliability diagram** plots the share of positives against the mean score, with one point for each bin.
# If the scores are calibrated, the points lie along the diagonal.
#
# A bin with few samples can be off the diagonal just by chance. So we draw a bar through each point, to show
# how uncertain its share is. (The bar is a *95% confidence interval*, which lesson 10 explains.)
#
# Let us draw the diagram for this model, and for a second model called naive Bayes. [Lesson
# 11](11_bayes_classifier.ipynb) explains naive Bayes. For now, it is just another model that gives
# probabilities.

# %%
naive_bayes = fm.NaiveBayes().fit(X_train, y_train)
candidates = {
    "logistic regression": test_scores,
    "naive Bayes": naive_bayes.predict_proba(X_test)[:, 1],
}

for name, s in candidates.items():
    print(
        f"{name}: AUC {fm.roc_auc(y_test, s):.2f}, cost at θ* = 0.1: {cost(y_test, s >= 0.1)}"
    )
    print(f"  share positive among scores above 0.9: {y_test[s > 0.9].mean():.2f}")
    print(
        f"  positives with a score under 0.03: {y_test[s < 0.03].sum()} of {y_test.sum()}"
    )
show.reliability({name: reliability(y_test, s) for name, s in candidates.items()})

# %% [markdown]
# The logistic regression stays fairly near the diagonal, although its scores near 0.7 are too low.
#
# Naive Bayes is very **overconfident**: its scores are too close to 0 and 1. Among its scores above 0.9, only
# about six samples in ten are positive. And it gives a score under 0.03 to 55 of the 139 positives. Its line
# also goes down in places. So among its few medium scores, even the order is wrong.
#
# The AUC does not show this fault. It depends only on the order of the scores, and over all the samples the
# two models rank about equally well. Yet at $\theta^*$, naive Bayes costs more than twice as much as the
# logistic regression. So check the reliability diagram before you trust the formula. [Lesson
# 22](22_calibration.ipynb) measures calibration, and compares the ways to improve it.
#
# <details>
# <summary>Can such scores be repaired?</summary>
#
# Yes. Fit a function that turns each score into the share of positives at that score, and require that the
# function never decreases. This is like our table, but with the bins chosen automatically. The method is
# called *isotonic regression*, and scikit-learn offers it in `CalibratedClassifierCV`. The function is
# learned from data, so fit it on the validation set, and never on the test set.
#
# Because the function never decreases, it never reverses the order of two samples. A threshold on the
# calibrated scores therefore selects the samples at the top of the same ranking. We could select those
# samples with a different threshold on the original scores. For the predictions, then, calibrating is the
# same as moving the threshold.
#
# Calibration alone does not make a model useful. Consider a model that gives every sample the prevalence as
# its score. It is perfectly calibrated, but it cannot tell any two samples apart.
#
# </details>
#
# ## Searching for the threshold
#
# If we only want a good threshold, there is a more direct way, which needs no calibration. Try every distinct
# score in the validation set as the threshold. Keep the one that gives the best value of our metric. This is
# called **threshold tuning**.


# %%
def f1_at(threshold):
    return fm.confusion_matrix(y_valid, valid_scores >= threshold).f1


print(f"best threshold for F1: {max(valid_scores, key=f1_at):.3f}")

# %% [markdown]
# `fm.best_threshold` gives the same answer much faster, because it sorts the scores only once. It can
# maximise any function of the confusion matrix.
#
# To minimise a cost, we maximise its negative. We can also handle a requirement, such as "find at least 90%
# of the positives". Give the value $-\infty$ to any threshold that fails the requirement. Give every other
# threshold the value $-\mathrm{FP}$, so that the search picks the one with the fewest false alarms.
#
# The next cell tunes the threshold for six goals on the validation set, and evaluates each threshold on the
# test set.

# %%
goals = {
    "F0.5": lambda cm: cm.fbeta(0.5),
    "F1": lambda cm: cm.f1,
    "F2": lambda cm: cm.fbeta(2),
    "J": lambda cm: cm.youden_j,
    "cost, 9 to 1": lambda cm: -(9 * cm.fn + cm.fp),
    "recall ≥ 0.9": lambda cm: -cm.fp if cm.recall >= 0.9 else -np.inf,
}

print(f"{'goal':<13} threshold   on test: recall  precision")
for name, goal in goals.items():
    threshold = fm.best_threshold(y_valid, valid_scores, goal).threshold
    cm = fm.confusion_matrix(y_test, test_scores >= threshold)
    print(f"{name:<13} {threshold:9.3f} {cm.recall:17.3f} {cm.precision:10.3f}")
print(f"\nprevalence {y_valid.mean():.3f}, B/A {np.sum(y_valid == 0) / y_valid.sum():.1f}")
show.goals(y_valid, valid_scores, {name: goals[name] for name in ["F0.5", "F1", "F2", "J"]})

# %% [markdown]
# One model has given us several quite different classifiers. The data cannot say which is right, because that
# depends on the goal.
#
# Notice also how broad the peaks are, especially the peak of $F_1$. So a small error in the threshold does
# little harm. For the same reason, the third decimal place of the best threshold means nothing.
#
# Why did $J$ pick the same threshold as the costs? Suppose that there are $A$ positives and $B$ negatives.
# Each miss lowers $J$ by $1/A$, and each false alarm lowers it by $1/B$. So maximising $J$ is the same as
# minimising a total cost with the cost ratio $B/A$. Here $B/A$ happens to be 8.8, which is very near
# our 9. So you cannot avoid choosing costs. When you choose a metric, you also choose the costs that it
# implies.
#
# <details>
# <summary>The best thresholds for J and F, when the scores are calibrated</summary>
#
# For $J$, put $c_\mathrm{FN} = 1/A$ and $c_\mathrm{FP} = 1/B$ into our formula. Then multiply the numerator
# and the denominator by $AB$:
#
# $$\theta^* = \frac{1/B}{1/B + 1/A} = \frac{A}{A + B} = \pi.$$
#
# So the best threshold for $J$ is the prevalence.
#
# $F_\beta$ is a ratio, and not a sum over the samples, so our derivation does not apply to it. But it has a
# rule of its own. Let $F^*$ be the highest $F_\beta$ that any threshold gives. Then the best threshold is
# $F^*/(1+\beta^2)$. For $F_1$, the best threshold is therefore half of the best $F_1$. You can check in the
# picture's legend that this roughly holds. [Lesson 13](13_f_optimal_boundary.ipynb) proves the rule.
#
# </details>
#
# ### Exercise 2: meet a required recall
#
# A required recall needs no search, because recall depends only on the scores of the positives. Return the
# highest threshold at which the recall is at least `target`, where $0 < \text{target} \le 1$.
#
# Compare each recall directly with the target. Do not multiply the target by the number of positives, because
# of rounding errors. For example, Python computes `0.28 * 25` as slightly more than 7.


# %%
def threshold_for_recall(y, scores, target):
    return ...


ex.threshold_for_recall.check(threshold_for_recall)

# %% [markdown]
# ## Tuning on the test set overestimates the result
#
# We asked for a recall of 0.9. We got it on the validation set, but not on the test set. A tuned threshold is
# learned from data, just like the weights of a model. So it can overfit the rows on which it was chosen.
#
# When we maximise a metric, this overfitting always makes the result look better. It is the winner's curse of
# lesson 08 again. The search tends to pick a threshold that is both good and lucky on these rows, and new
# samples will not repeat the luck.
#
# You might think that a single number cannot overfit much, so that it is safe to tune it on the test set. Let
# us measure that. We make 100 random splits, and fit one model on each. Then we compute its $F_1$ on the test
# set at three thresholds: 0.5, the threshold tuned on the validation set, and the threshold tuned on the test
# set itself.
#
# We do this for two yeast data sets. They have the same rows, but one has far fewer positives.


# %%
def one_split(data, seed):
    train, (X_valid, y_valid), (X_test, y_test) = three_parts(data, seed)
    model = LogisticRegression().fit(*train)
    valid, test = model.predict_proba(X_valid)[:, 1], model.predict_proba(X_test)[:, 1]
    chosen = fm.best_threshold(y_valid, valid, "f1")
    roc = fm.roc_curve(y_valid, valid)
    for_recall = roc.thresholds[roc.tpr >= 0.9].max()
    recall = fm.confusion_matrix(y_test, test >= for_recall).recall
    return {
        "positives in test": y_test.sum(),
        "F1 at 0.5": fm.confusion_matrix(y_test, test >= 0.5).f1,
        "F1 tuned on validation": fm.confusion_matrix(y_test, test >= chosen.threshold).f1,
        "F1 tuned on test": fm.best_threshold(y_test, test, "f1").value,
        "best F1 on validation": chosen.value,
        "recall of 0.9 not met": recall < 0.9,
    }


splits = {}
for name in ["yeast3", "yeast6"]:
    data = fm.datasets.load_keel(name)
    splits[name] = pd.DataFrame([one_split(data, seed) for seed in range(100)])

pd.DataFrame({name: results.mean() for name, results in splits.items()}).round(3)

# %%
gaps = {
    name: results["F1 tuned on test"] - results["F1 tuned on validation"]
    for name, results in splits.items()
}

for name, gap in gaps.items():
    print(
        f"{name}: mean gap {gap.mean():.3f}, smallest {gap.min():.3f}, largest {gap.max():.3f}"
    )
show.optimism(gaps)

# %% [markdown]
# With about 40 positives in the test set, tuning on it overestimates $F_1$ by 0.035 on average. With eight or
# nine positives, it overestimates $F_1$ by 0.14.
#
# The gap can never be negative. The search on the test set could always make the same predictions as the
# validation threshold. It chooses another threshold only if that does at least as well. So averaging over
# many splits does not remove this bias.
#
# Compare the bias with the real gain from tuning. On yeast3, the threshold tuned on the validation set beats
# 0.5 by about 0.01. On yeast6, it beats 0.5 by about 0.06. So in both, **most of the apparent gain from
# tuning on the test set is not real**.
#
# The table also shows the best $F_1$ that the search found on the validation set. It is about equally biased,
# for the same reason. So choose the threshold on one set of rows, and report the result on another. If you
# have too few positives for a validation set, choose the threshold by cross-validation within the training
# set.
#
# The last row of the table matters if you must promise a recall. We chose a threshold that only just reaches
# a recall of 0.9 on the validation set. In about half of the splits, its recall on the test set was lower
# than that. To keep such a promise you need a safety margin, and [lesson 21](21_your_own_model.ipynb) works
# out how large it must be.
#
# ### Exercise 3: a threshold inside cross-validation
#
# You have only 35 positives, so you decide to use ten-fold cross-validation. You want to evaluate your whole
# method, including its search for a threshold. Which procedure gives an $F_1$ that is not optimistically
# biased?
#
# | Name | Procedure |
# |---|---|
# | `"own fold"` | For each held-out fold, use the threshold that is best for that fold. Pool the counts. |
# | `"other folds"` | For each held-out fold, choose the threshold by cross-validating the other nine. Pool the counts. |
# | `"all folds"` | Collect the held-out scores of all ten folds. Find the one best threshold, and report its $F_1$. |
# | `"many shuffles"` | Repeat `"all folds"` with 100 different shuffles of the rows, and report the mean. |

# %%
reported = ...  # "own fold", "other folds", "all folds" or "many shuffles"

ex.what_to_report.check(reported)

# %% [markdown]
# ## Class weights mostly move the threshold
#
# When a model finds too few of the rare class, the usual advice is to use a **class weight** $w$. Each
# positive then counts $w$ times during fitting. "Balanced" weights use $w = B/A$, so that both classes have
# the same total weight. Recall goes up, and it looks as if the model has learned something new. Let us work
# out what has really changed.
#
# Suppose that 100 training samples have the same features, and 10 of them are positive. An ideal model gives
# them the probability 0.1, which is odds of 10 to 90. With $w = 9$, the 10 positives count as 90. The odds
# become 90 to 90, and the model gives the probability 0.5.
#
# So the weighted model reaches the threshold 0.5 just where the unweighted model reaches 0.1. And 0.1 is the
# threshold that we would have chosen for a cost ratio of 9.
#
# The same happens for every sample. If the unweighted probability is $p$, the weight multiplies the odds
# $p/(1-p)$ by $w$. The logarithm of the odds is called the **log-odds**. So we can also say that the weight
# adds $\log w$ to the log-odds. Every sample gets the same addition, so the order of the samples does not
# change.
#
# The weighted model predicts positive when its probability is at least 0.5. A probability of 0.5 is odds of
# 1, so the condition is
#
# $$w\,\frac{p}{1-p} \ge 1.$$
#
# Multiply both sides by $1 - p$, and then add $p$ to both sides:
#
# $$(1 + w)\,p \ge 1, \qquad\text{that is,}\qquad p \ge \frac{1}{1+w}.$$
#
# This is exactly $\theta^*$ for a cost ratio of $w$. With balanced weights, it is the best threshold for $J$.
#
# Two kinds of **resampling** have the same effect. **Oversampling** copies each positive $w$ times, which
# multiplies the odds by $w$. **Undersampling** keeps only one negative in $w$, which does the same on
# average.
#
# All this holds for an ideal model. Let us test it on a real logistic regression, with twelve data sets that
# come with the course. First we count the held-out predictions that balanced weights change. Then we add
# $\log w$ to the log-odds of the unweighted, or *plain*, model. We count how many of its predictions still
# differ from the weighted model's. (In scikit-learn, `decision_function` gives the log-odds.)

# %%
names = ["wisconsin", "glass0", "yeast1", "haberman", "vehicle1", "new-thyroid1", "yeast3"]
names += ["ecoli3", "page-blocks0", "ecoli4", "abalone9-18", "yeast6"]

pairs, rows = {}, {}
for name in names:
    (X, labels), (X_1, y_1), (X_2, y_2) = three_parts(fm.datasets.load_keel(name))
    X_held, y_held = np.vstack([X_1, X_2]), np.append(y_1, y_2)  # nothing is tuned here
    w = np.sum(labels == 0) / np.sum(labels == 1)
    plain = LogisticRegression().fit(X, labels).decision_function(X_held)
    weighted = (
        LogisticRegression(class_weight={0: 1, 1: w})
        .fit(X, labels)
        .decision_function(X_held)
    )
    pairs[name] = y_held, plain, weighted, w
    rows[name] = {
        "w": round(w, 1),
        "changed": np.sum((weighted >= 0) != (plain >= 0)),
        "still differ": np.sum((weighted >= 0) != (plain + np.log(w) >= 0)),
        "AUC plain": fm.roc_auc(y_held, plain),
        "AUC weighted": fm.roc_auc(y_held, weighted),
    }

table = pd.DataFrame.from_dict(rows, orient="index")
print(f"{table['changed'].sum()} changed, {table['still differ'].sum()} still differ")
table.round(3)

# %%
show.shift({name: pairs[name] for name in ["yeast1", "page-blocks0"]})

# %% [markdown]
# Over all twelve data sets together, moving the threshold removes about three quarters of the disagreement.
# On ten of the twelve, the weights change the AUC by less than 0.01.
#
# But there are exceptions. The match tends to be worse where $w$ is large. On abalone9-18, for example, the
# weights changed 51 predictions. After we move the threshold, 36 predictions still differ. And on the page
# blocks, the weights give a clearly better ranking.
#
# So move the threshold first. That needs no refitting, and you can move it again when the costs change. Then
# try class weights if you wish, and compare the two models *each at its own tuned threshold*.
#
# Remember that a weighted model is not calibrated. If you weight by the cost ratio and then also use the
# threshold $\theta^*$, you have counted the costs twice.
#
# <details>
# <summary>Three ways in which weights can do more than move the threshold</summary>
#
# **The model may be too simple.** The log-odds of a logistic regression are linear in the features. We saw in
# lesson 06 that non-text blocks tend to be very tall or very short. No linear function of the height can
# express that. Such a model cannot be right everywhere, so it must compromise. The weights change which
# samples it fits best. That changes the ranking, for better or worse, and it probably explains the result on
# the page blocks.
#
# **There may be too few data.** To reduce overfitting, scikit-learn adds a penalty for large coefficients
# when it fits a logistic regression. This is called *regularisation*. Weighting or copying the positives
# makes the data count for more, while the penalty stays the same. So the model follows those few positives
# more closely, although it has no new evidence.
#
# Undersampling has a different problem, because it throws real evidence away. Other methods, such as SMOTE,
# invent new positives between the real ones. They change where the positives lie, so our derivation does not
# apply to them at all.
#
# **The model may memorise.** Suppose that a decision tree is grown until each branch holds only one class.
# Its odds are then always zero or infinite, and multiplying by $w$ cannot change those. The weights do change
# which questions the tree asks, but they do not act as a threshold.
#
# </details>
#
# ### Exercise 4: get the probabilities back
#
# A colleague's model was trained with the positives weighted by `w`. It reports the probability `q`, with
# $0 < q < 1$. Assume that the weights did exactly what the derivation says. Return the probability that the
# unweighted model would have given.


# %%
def unweighted(q, w):
    return ...


ex.unweighted.check(unweighted)

# %% [markdown]
# ## In scikit-learn
#
# `TunedThresholdClassifierCV` takes a model and tunes its threshold. Its `predict` method then uses the tuned
# threshold. The argument `scoring` can be the name of a metric. It can also be your own function of the true
# labels and the predictions, passed through `make_scorer`. Here we repeat two of our searches on the
# validation set.

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV

for goal, scoring in [
    ("F1", "f1"),
    ("cost, 9 to 1", make_scorer(cost, greater_is_better=False, miss=9)),
]:
    tuned = TunedThresholdClassifierCV(logistic, scoring=scoring, cv="prefit", refit=False)
    tuned.fit(X_valid, y_valid)
    ours = fm.best_threshold(y_valid, valid_scores, goals[goal]).threshold
    print(f"{goal:<13} threshold {tuned.best_threshold_:.3f}, ours {ours:.3f}")

# %% [markdown]
# The thresholds differ a little from ours, because scikit-learn tries only 100 evenly spaced thresholds.
#
# The argument `cv="prefit"` says that the model is already fitted, and that these rows are new to it. If you
# have no validation set, leave out both `cv="prefit"` and `refit=False`. Then fit on the training set, and
# the threshold will be chosen by cross-validation.
#
# There are three traps. If you leave out `scoring`, the search maximises balanced accuracy. That gives the
# same threshold as $J$, so it assumes a cost ratio of $B/A$. If you leave out `greater_is_better=False`, the
# search finds the *most* costly threshold. Finally, `best_score_` is the best value that the search found. It
# is optimistically biased, so do not report it.
#
# ## A decision of your own
#
# An archive wants to use one of our page-block models. Here are four candidates, with their counts on the
# validation set.

# %%
offers = {
    "logistic 0.5": valid_scores >= 0.5,
    "logistic 0.2": valid_scores >= 0.2,
    "logistic 0.1": valid_scores >= 0.1,
    "naive Bayes 0.1": naive_bayes.predict_proba(X_valid)[:, 1] >= 0.1,
}
print("model and threshold")
for name, predicted in offers.items():
    cm = fm.confusion_matrix(y_valid, predicted)
    print(
        f"{name:<20} TP {cm.tp:>3}  FN {cm.fn}  FP {cm.fp:>3}  TN {cm.tn}  ACC {cm.accuracy:.3f}"
    )

# %% [markdown]
# ### Exercise 5: choose a candidate
#
# A clerk will look at every block that is predicted positive. The clerk has time for at most 15% of all the
# blocks. A miss costs the archive as much as nine false alarms. Which candidate should the archive use?

# %%
chosen = ...  # "logistic 0.5", "logistic 0.2", "logistic 0.1" or "naive Bayes 0.1"

ex.make_the_call.check(chosen)

# %% [markdown]
# ## Recap
#
# Every threshold implies a cost ratio. With calibrated scores and known costs, the best threshold is
# $c_\mathrm{FP}/(c_\mathrm{FP} + c_\mathrm{FN})$. A reliability diagram shows whether the scores are
# calibrated.
#
# Otherwise, tune the threshold for your metric on a validation set. Report the result on a separate test set,
# because the best value that a search finds is optimistically biased.
#
# Class weights and resampling add $\log w$ to the log-odds of an ideal model. That is the same as using the
# threshold $1/(1+w)$. For a real model they can do more. To find out, compare the models, each at its own
# tuned threshold.
#
# ## Questions
#
# <details>
# <summary>A hospital has always used a threshold of 2% on a calibrated risk. What does that say about its
# costs?</summary>
#
# Solve the formula for the cost ratio: $c_\mathrm{FN}/c_\mathrm{FP} = (1-\theta)/\theta = 49$. The hospital
# acts as if one miss were as bad as 49 false alarms. People who cannot name their costs can often say whether
# such a ratio sounds right.
#
# </details>
#
# <details>
# <summary>Your calibrated model moves to a clinic where the odds of disease are a tenth as high. The
# costs are the same. Can you keep the threshold?</summary>
#
# $\theta^*$ is unchanged, but the scores are no longer calibrated. If each class looks as it did,
# the new clinic is the old one with its positives weighted by $w = 1/10$. Add $\log(1/10)$ to the
# log-odds, and then use the threshold $\theta^*$.
#
# </details>
#
# <details>
# <summary>Why not choose the threshold on the training rows?</summary>
#
# The model has seen their labels, so its scores there are better separated than they will be on new
# samples. A flexible model may score every training positive near 1 and every negative near 0, and
# then all thresholds look equally perfect.
#
# </details>
#
# <details>
# <summary>After choosing a threshold, you refit the model with class weights. Is the threshold still
# good?</summary>
#
# No. A threshold belongs to one set of scores, and the new log-odds are higher by about $\log w$.
# The old threshold will now give many more positive predictions, so tune it again.
#
# </details>
#
# Several of our comparisons showed differences of only a few hundredths, on a few dozen positives. Would
# those differences appear again on a new test set? That is the subject of [lesson 10, Is the difference
# real?](10_is_the_difference_real.ipynb).
#
# ## Further reading
#
# - scikit-learn's [example on cost-sensitive
#   learning](https://scikit-learn.org/stable/auto_examples/model_selection/plot_cost_sensitive_learning.html).
#   A threshold tuned for loans, and then for card fraud, where the cost depends on the size of each payment.
# - Sheng and Ling, "Thresholding for making classifiers cost-sensitive". This paper compares the two methods
#   of this lesson. The tuned threshold beats the formula's threshold on almost all of their data sets.
