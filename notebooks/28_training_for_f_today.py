# ---
# jupyter:
#   course:
#     minutes: 90
#     needs:
#     - '09'
#     - '13'
#     - '14'
#     part: IV
#     question: A threshold, class weights or the Dice loss?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 28 · Training for F today
#
# Your model will be judged by $F_1$, and you ask three colleagues what to do about it. The first says to
# train as usual, and then move the threshold. The second says to give the rare class more weight. The third
# works with neural networks, and says to replace the log loss by the Dice loss.
#
# These sound like three unrelated ideas. In fact all three rest on one number, which is the cost of a miss
# compared with the cost of a false alarm. The methods differ in when and how they apply that cost ratio, so
# they can give different models. In this lesson you will work out the ratio, find it in each method, and see
# why the Dice loss can fail in small batches.
#
# *You need costs and class weights from [lesson 09](09_choosing_a_threshold.ipynb), the threshold theorem of
# [lesson 13](13_f_optimal_boundary.ipynb), and the smoothed counts of [lesson
# 14](14_f_measure_perceptron.ipynb). Allow 90 minutes. A good place for a break is before "The expected F of
# a small group".*

# %%
import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.preprocessing import StandardScaler

import fmlearn as fm
from fmlearn.exercises import lesson28 as ex
from fmlearn.views import lesson28 as show

# %% [markdown]
# ## The baseline: move the threshold
#
# Our task is to find the blocks of a scanned page that are not text. They are one block in ten. We train on
# half of the blocks, and keep the other half for testing.
#
# Every model in this lesson is a linear classifier on the same ten features, so only the training differs. We
# chose these data because the three methods give clearly different results on them. At the end, we will try
# all twelve of the course's data sets.
#
# The first colleague fits a logistic regression, and treats its output as the posterior probability $p$.
# Lesson 13 proved that the best rule for $F_1$ predicts positive when $p \ge F^*/2$. Here $F^*$ is the best
# $F_1$ that any rule can reach. When we use an estimate in place of the true $p$, this rule is called the
# **plug-in rule**.
#
# We do not know $F^*$, but we can find it by iteration. Start at the usual threshold of 0.5, and measure
# $F_1$. Take half of that $F_1$ as the next threshold, and repeat. We measure $F_1$ on cross-validated
# probabilities from the training half, so the test half stays unseen.


# %%
def load(name):
    data = fm.datasets.load_keel(name)
    return pd.get_dummies(data.X).to_numpy(float), np.asarray(data.y)


def f1(y, predicted):
    return fm.confusion_matrix(y, predicted).f1


def logistic(weight=1):
    weights = {0: 1, 1: weight}
    return LogisticRegression(class_weight=weights, solver="newton-cholesky", tol=1e-8)


features, labels = load("page-blocks0")
x, new, y, truth = train_test_split(
    features, labels, test_size=0.5, stratify=labels, random_state=0
)
scaler = StandardScaler().fit(x)
x, new = scaler.transform(x), scaler.transform(new)

folds = StratifiedKFold(5, shuffle=True, random_state=0)
p = cross_val_predict(logistic(), x, y, cv=folds, method="predict_proba")[:, 1]

thresholds = [0.5]
for _ in range(3):
    F = f1(y, p >= thresholds[-1])
    print(f"threshold {thresholds[-1]:.3f} gives F1 = {F:.3f}")
    thresholds.append(F / 2)

p_new = logistic().fit(x, y).predict_proba(new)[:, 1]
plug_in = f1(truth, p_new >= thresholds[-1])
print(f"test half: {f1(truth, p_new >= 0.5):.2f} at 0.5, {plug_in:.2f} by the plug-in rule")

# %% [markdown]
# The threshold settles almost at once, near 0.35. It raises the test $F_1$ from 0.70 to 0.72. We needed no
# special loss, and for another $\beta$ we would not even need to fit the model again.
#
# So the plug-in rule is our baseline. **A method that claims to train for $F$ has to beat the plug-in rule.**
# It is not enough to beat the same model with a threshold of 0.5.
#
# ## Maximising F is the same as minimising a cost
#
# Lesson 09 found a threshold in another way. If a false alarm costs 1 and a miss costs $c$, the rule with the
# lowest expected cost predicts positive when $p \ge 1/(1 + c)$. We call $c$ the **cost ratio**.
#
# Our threshold of 0.355 is that rule with $c = 1.8$. Imagine someone who has never heard of $F_1$, but thinks
# that a miss is 1.8 times as bad as a false alarm. That person would make the same predictions as we do.
#
# We can prove that such a cost ratio always exists. Recall from lesson 13 that $F_\beta$ is highest when the
# energy $E = (\beta^2\,\mathrm{FN} + \mathrm{FP})/\mathrm{TP}$ is lowest. Take any family of classifiers,
# such as all linear classifiers, and let $E^*$ be the lowest energy in that family. Every member of the
# family has $E \ge E^*$. Multiply both sides by TP:
#
# $$\beta^2\,\mathrm{FN} + \mathrm{FP} \ge E^*\,\mathrm{TP}.$$
#
# Let $A$ be the number of positives, so that $\mathrm{TP} = A - \mathrm{FN}$. The right side becomes
# $E^* A - E^*\,\mathrm{FN}$. Move its FN term to the left:
#
# $$(\beta^2 + E^*)\,\mathrm{FN} + \mathrm{FP} \ge E^* A.$$
#
# The left side is a total cost, in which a miss costs $\beta^2 + E^*$ and a false alarm costs 1. The right
# side is the same for every classifier, and no classifier's total cost can be lower. The two sides are equal
# exactly when $E = E^*$. So **the classifier with the best $F$ is the one with the lowest total cost**, when
# the cost ratio is
#
# $$\boxed{c = \beta^2 + E^* = \frac{1+\beta^2}{F^*} - 1}$$
#
# The second form comes from $F = (1+\beta^2)/(1+\beta^2+E)$, which we can rearrange as
# $1 + \beta^2 + E = (1+\beta^2)/F$.
#
# Now put this $c$ into lesson 09's threshold, $1/(1 + c)$. The result is $F^*/(1+\beta^2)$, which is lesson
# 13's threshold. So the two lessons found the same rule.
#
# People often choose $F_1$ so that they do not have to state the costs of their mistakes. But $F_1$ implies a
# cost ratio anyway, and that ratio depends on how good the model is. At $F^* = 0.9$, a miss costs as much as
# 1.2 false alarms. At $F^* = 0.2$, it costs as much as 9. If you know the real costs, use those.
#
# ### Exercise 1: the cost ratio that F₂ implies
#
# A screening model gives true probabilities, and its best $F_2$ is 0.625. How many false alarms cost as much
# as one miss? Give that cost ratio as `"price"`. And what threshold does the model use? Give three decimals.

# %%
implied = {"price": ..., "threshold": ...}

ex.price_of_a_miss.check(implied)

# %% [markdown]
# ## Class weights: use the cost ratio in training
#
# Our proof never mentioned probabilities, and it holds for any family of classifiers. So any learner that
# accepts costs can be used to maximise $F$. Training with costs is called **cost-sensitive learning**. The
# second colleague's class weight is the cost ratio $c$.
#
# We do not know $c$ in advance, but we can find it by iteration, as we found the threshold:
#
# 1. Find the classifier with the lowest total cost, at the current cost ratio.
# 2. Measure its energy $E$, and make $\beta^2 + E$ the new cost ratio.
#
# This is **Dinkelbach's iteration**. It is a general way to optimise a fraction, by optimising a series of sums.
#
# Let us prove that the iteration never lowers $F$. Call the old classifier's energy $\lambda$, so the current
# cost ratio is $\beta^2 + \lambda$. Take any classifier, with the energy $E$, and subtract $\lambda A$ from
# its total cost:
#
# $$\begin{aligned}
# \text{cost} - \lambda A &= (\beta^2 + \lambda)\,\mathrm{FN} + \mathrm{FP} - \lambda A \\
# &= \beta^2\,\mathrm{FN} + \mathrm{FP} - \lambda\,(A - \mathrm{FN}) \\
# &= \mathrm{TP} \cdot E - \lambda\,\mathrm{TP} \\
# &= \mathrm{TP}\,(E - \lambda).
# \end{aligned}$$
#
# The old classifier has $E = \lambda$, so its total cost is exactly $\lambda A$. The new classifier has the
# lowest total cost in the family, so its total cost is at most $\lambda A$. For the new classifier,
# therefore, $\mathrm{TP}\,(E - \lambda) \le 0$, which means that $E \le \lambda$. The energy never rises, so
# $F$ never falls.
#
# Now suppose that $F$ stops rising. Then the lowest total cost in the family is $\lambda A$. By the same
# equation, no classifier has an energy below $\lambda$. So we have found the best classifier in the whole
# family.

# %%
cost_ratio = 1
for _ in range(4):
    weighted = logistic(weight=cost_ratio).fit(x, y)
    F = f1(y, weighted.predict(x))
    print(f"a miss costs {cost_ratio:.2f}: training F1 = {F:.3f}")
    cost_ratio = 2 / F - 1

imbalance = np.sum(y == 0) / np.sum(y == 1)
balanced = logistic(weight=imbalance).fit(x, y)
print(f"test half: {f1(truth, weighted.predict(new)):.2f} at that cost ratio")
print(f"test half: {f1(truth, balanced.predict(new)):.2f} at the balanced {imbalance:.1f}")

# %% [markdown]
# The cost ratio settles at 1.8 again, and the test $F_1$ is 0.74.
#
# Compare that with the popular `class_weight="balanced"`. With $B$ negatives and $A$ positives, it sets the
# cost ratio to $B/A$. Here that is 8.8, which is nearly five times too large. On these data, the result is
# even a little worse than with no weights at all. Balanced weights are designed for balanced accuracy, and
# not for $F$.
#
# Our proof assumed that step 1 really finds the lowest total cost. But logistic regression minimises a
# weighted log loss, which is only a surrogate for the total cost. So in practice, $F$ can fall a little from
# one round to the next, and the final model may not be the best linear classifier.
#
# Take care also with a model that can memorise its training rows. Its training $F_1$ would be 1, which always
# sets the cost ratio to 1. For such a model, measure $F$ on held-out rows.
#
# ### Exercise 2: a threshold with no labels
#
# If the probabilities `p` are true, you can run the iteration on new samples without their labels. Each
# sample counts as the fraction $p$ of a positive. So the expected TP is the sum of `p` over the samples that
# are predicted positive. The expected $A$ is the sum of `p` over all the samples.
#
# Let $M$ be the number of samples that are predicted positive. Then $F_1 = 2\,\mathrm{TP}/(A + M)$. Start
# from a threshold of 0, update the threshold 20 times, and return its last value.


# %%
def settle(p):
    threshold = 0
    for _ in range(20):
        threshold = ...
    return threshold


ex.settle.check(settle)

# %% [markdown]
# ## The Dice loss: update the cost ratio at every step
#
# In image segmentation, each pixel is a sample, and the task is to predict a shape. The predicted shape is
# compared with the true shape by the **Dice coefficient**. This is twice the area of their overlap, divided
# by the sum of their two areas. The overlap is TP, the predicted area is $M$, and the true area is $A$. So
# the Dice coefficient is $2\,\mathrm{TP}/(A + M)$, which is $F_1$ under another name.
#
# To train on it, we use smoothed counts. The model's output $h$ lies between 0 and 1, and it counts as that
# fraction of a positive prediction. With true labels $y$, and sums over all the samples,
#
# $$F = \frac{2\sum h\,y}{\sum y + \sum h}.$$
#
# This is called **soft $F_1$**, and $1 - F$ is the **Dice loss**. If $h$ is the smoothed step $H(u)$, it is
# exactly the smoothed $F_1$ of lesson 14. (Some libraries square the terms in the denominator, so check
# yours.)
#
# How does $F$ depend on one sample's output $h$? The derivative of the numerator is $2y$. The denominator is
# $A + M$, and its derivative is 1. The numerator itself equals $F\,(A + M)$. So the quotient rule gives
#
# $$\begin{aligned}
# \frac{\partial F}{\partial h} &= \frac{2y\,(A + M) - F\,(A + M)}{(A + M)^2} \\
# &= \frac{2y - F}{A + M}.
# \end{aligned}$$
#
# For a positive, $y = 1$, so the gradient raises $h$ in proportion to $2 - F$. For a negative, $y = 0$, so
# the gradient lowers $h$ in proportion to $F$. The ratio of these two sizes is $2/F - 1$, which is our cost
# ratio once more. So training on the Dice loss is like Dinkelbach's iteration, with the cost ratio updated at
# every step.
#
# There is one real difference. Class weights multiply the log loss, which grows without limit as a sample
# moves further onto the wrong side. In the Dice loss, the weights multiply $h$, which stays between 0
# and 1. So even the worst mistake counts as only one mistake, as it does in the true total cost. Lesson 14
# showed how much that can help when there are outliers.
#
# ### Exercise 3: the Tversky loss
#
# Segmentation libraries also offer a loss that is made from the **Tversky index**. It has a number $a$,
# between 0 and 1, which sets the weights of the two kinds of error:
#
# $$\frac{\mathrm{TP}}{\mathrm{TP} + a\,\mathrm{FP} + (1 - a)\,\mathrm{FN}}.$$
#
# This index is also an $F_\beta$. Find $\beta^2$ in terms of $a$.

# %%
import sympy as sp

a = sp.symbols("a", positive=True)

beta_squared = ...

ex.tversky.check(beta_squared)

# %% [markdown]
# ## The expected F of a small group
#
# A **neural network** is a model made of many layers of perceptrons, and it too is trained by gradient
# descent. But it does not use all its data at each step. It uses a small random subset, called a
# **mini-batch** or simply a *batch*, and follows the gradient of that batch's loss.
#
# For the log loss this causes no bias. The log loss is a mean over samples, so a batch's gradient is right on
# average. But $F$ is a ratio, and the average of ratios is not the ratio of averages.
#
# Take the smallest case. There is one sample, which is positive with probability 0.4, and we predict
# positive. Four times in ten, $F_1$ is 1, and otherwise it is 0. So the **expected $F_1$** is 0.4.
#
# But the expected counts are TP = 0.4, FP = 0.6 and FN = 0. So the **$F_1$ of the expected counts** is
# $0.8/1.4 = 0.57$.
#
# Now take $n$ such samples, and predict positive for all of them. The number $k$ of positives follows a
# binomial distribution, and $F_1 = 2k/(k + n)$. The next cell computes its expected value exactly.

# %%
from scipy.stats import binom

for n in [1, 2, 5, 20, 100]:
    k = np.arange(n + 1)
    expected = np.sum(binom.pmf(k, n, 0.4) * 2 * k / (k + n))
    print(f"n = {n:>3}: expected F1 = {expected:.3f}")
print(f"F1 of the expected counts = {0.8 / 1.4:.3f}")

# %% [markdown]
# In a large group, the counts stay close to their expected values, so the two measures agree.
#
# Lesson 13, and this lesson so far, used the $F$ of the expected counts. That is the right aim when $F$ will
# be computed once, on a large test set. But sometimes $F$ is computed on each small group separately, such as
# the tags of one document, and the results are averaged. Then your aim is the expected $F$. Maximising the
# expected $F$ is known as the **decision-theoretic approach**.
#
# The two aims can lead to different predictions. Suppose that we predict negative for our one sample. Six
# times in ten, there is no positive and no positive prediction, so $F_1$ is $0/0$. We need a convention for
# that case.
#
# If $0/0$ counts as 0, predicting negative always gives $F_1 = 0$. So we should predict positive for *every*
# sample, however small its probability is.
#
# If $0/0$ counts as 1, predicting negative has an expected $F_1$ of 0.6, against 0.4 for predicting positive.
# The best threshold is then 0.5, as it is for accuracy. So in a small group, the convention for $0/0$ decides
# the prediction.
#
# ### Exercise 4: two samples
#
# You predict positive for two samples, and there are no others. The two samples are positive with the
# probabilities 0.8 and 0.5, independently. Work out both measures, to three decimals.

# %%
two_samples = {"expected F1": ..., "F1 of expected counts": ...}

ex.two_samples.check(two_samples)

# %% [markdown]
# ## The Dice loss in small batches
#
# When we train on the Dice loss of each batch, we maximise the *expected* $F$ of a batch, whether we meant to
# or not. So the convention for $0/0$ matters.
#
# Libraries avoid $0/0$ by adding a **smoothing constant** $\varepsilon$ to both the numerator and the
# denominator. For a batch with no positives, the numerator is then just $\varepsilon$, and
#
# $$F = \frac{\varepsilon}{\sum h + \varepsilon}.$$
#
# With $\varepsilon = 0$, this $F$ is 0 whatever the model does, which is our first convention. With
# $\varepsilon = 1$, it rises to 1 as the outputs fall to 0, which is our second convention.
#
# A tiny constant, such as $10^{-5}$, is a common choice. It behaves like 0, because $F$ stays near 0 unless
# the outputs are as tiny as $\varepsilon$. We will try all three values.
#
# Small batches also make training noisy, and we do not want to confuse that noise with the bias. So every
# step below uses 512 samples. It divides them into batches, finds the gradient for each batch, and averages
# those gradients. Only the size of the batches changes.
#
# The gradient comes from the chain rule, as in lesson 14. The score is $u = W^\top X$, where $X$ is the
# sample with a 1 appended. The output is $h = H(u)$, whose derivative is $h(1 - h)$. As in that lesson, $C$
# is the learning rate.

# %%
from fmlearn.models.energy import augment  # appends a 1 to each sample


def dice_gradient(h, y, smoothing):
    """The derivative of soft F1 with respect to each h. Each row of h and y is one batch."""
    denominator = np.sum(y + h, axis=1, keepdims=True) + smoothing
    F = (2 * np.sum(h * y, axis=1, keepdims=True) + smoothing) / denominator
    return (2 * y - F) / denominator


def train_on_dice(x, y, batch=512, smoothing=0, C=5):
    X, W = augment(x), np.zeros(x.shape[1] + 1)
    rng, batches = np.random.default_rng(0), 512 // batch
    for _ in range(300):
        rows = rng.integers(len(y), size=512)
        drawn = X[rows]
        h = expit(drawn @ W)
        dF_dh = dice_gradient(h.reshape(-1, batch), y[rows].reshape(-1, batch), smoothing)
        W = W + C * (dF_dh.ravel() * h * (1 - h)) @ drawn / batches
    return W


sizes, results = [1, 2, 4, 8, 16, 32, 64, 128, 512], {0: {}, 1e-5: {}, 1: {}}
for smoothing in results:
    for batch in sizes:
        W = train_on_dice(x, y, batch, smoothing)
        results[smoothing][batch] = fm.confusion_matrix(truth, augment(new) @ W > 0)

# %% [markdown]
# Our example with one sample tells you what to expect from batches of 1. With $\varepsilon = 0$, will the
# model predict positive too often or too rarely? And with $\varepsilon = 1$? After you have made your
# predictions, find how large a batch must be before $\varepsilon$ stops mattering.

# %%
F1s = {f"ε = {e:g}": [cm.f1 for cm in by_batch.values()] for e, by_batch in results.items()}
print(pd.DataFrame(F1s, index=sizes).rename_axis("batch size").round(2))
show.explore_batches(results, plug_in)

# %% [markdown]
# With large batches, the Dice loss reaches an $F_1$ of 0.78, which is well above the plug-in rule's 0.72. So
# on these data, the third colleague is right.
#
# With small batches, the result depends strongly on $\varepsilon$. Take $\varepsilon = 0$ and batches of 1. A
# negative is then always in a batch whose $F$ is 0, so its gradient is 0. Only the positives affect the
# training. The model predicts positive for nearly every sample, and its $F_1$ is 0.19. The constant $10^{-5}$
# gives the same results as 0.
#
# With $\varepsilon = 1$, there is no such collapse. The model makes a milder error, in the opposite
# direction. It predicts positive too rarely, as a model that is trained for accuracy does, and its $F_1$ is
# 0.67. So the collapse needs both small batches and a tiny $\varepsilon$.
#
# Both errors fade at a batch size of about 32, where a batch holds three positives on average. The number of
# positives is what matters. So at a prevalence of 1 in 1,000, you should expect to need batches of thousands.
#
# Notice too that every run averaged over 512 samples at each step. Adding up the gradients of several small
# batches is known as **gradient accumulation**. It reduces the noise, but it does nothing about this bias.
# The same bias appears when a segmentation loss is computed for each image separately, and many of the images
# contain no positive pixels.
#
# ### A remedy: moving averages
#
# Look again at the derivative, $(2y - F)/(A + M)$. It depends on the other samples only through $F$ and
# $A + M$. If we knew those two numbers for the whole data set, each sample's term of the gradient would
# depend on that sample alone. A batch of any size would then give the right gradient on average.
#
# We can estimate both numbers from recent batches. Keep a **moving average** of the numerator of $F$, and
# another of its denominator. At each step, the new average is `decay` times the old average, plus `1 - decay`
# times the current batch's value. With `decay = 0`, only the current batch counts.
#
# The next cell tries this with batches of four and no smoothing constant. It takes one step for each batch.


# %%
def train_in_fours(x, y, decay):
    X, W = augment(x), np.zeros(x.shape[1] + 1)
    numerator, denominator = y.mean(), y.mean() + 0.5  # per sample, when every h is 1/2
    for rows in np.random.default_rng(0).integers(len(y), size=(10_000, 4)):
        h = expit(X[rows] @ W)
        numerator = decay * numerator + (1 - decay) * (2 * h @ y[rows]) / 4
        denominator = decay * denominator + (1 - decay) * (y[rows] + h).sum() / 4
        dF_dh = (2 * y[rows] - numerator / denominator) / (4 * denominator)
        W = W + 0.1 * (dF_dh * h * (1 - h)) @ X[rows]
    return W


for label, decay in [("each batch's own F", 0), ("moving averages", 0.99)]:
    cm = fm.confusion_matrix(truth, augment(new) @ train_in_fours(x, y, decay) > 0)
    print(f"{label:>18}: {cm.fp} false alarms, {cm.fn} misses, F1 = {cm.f1:.2f}")

# %% [markdown]
# With each batch's own $F$, the model has fewer misses, but it raises about four times as many false alarms.
# The two moving averages raise $F_1$ from 0.63 to 0.74. That is still below the result with large batches.
# Steps on four samples are noisy, and the moving averages do not remove that noise.
#
# ## Which method to use
#
# One data set, which we chose ourselves, is no basis for advice. So we now try all twelve, with $F_1$ pooled
# over five folds. None of the methods has been tuned to these data sets. In the table, "weighted" means class
# weights from Dinkelbach's iteration.
#
# To save time, the weighted method and the plug-in rule both measure $F$ on the training rows. That shortcut
# is reasonable here, because each data set has many more rows than features. It is not safe in general. With
# about as many features as rows, even a linear model can memorise its training set.


# %%
def five_ways(x, y, new):
    scaler = StandardScaler().fit(x)
    x, new = scaler.transform(x), scaler.transform(new)
    plain = logistic().fit(x, y)
    p, threshold = plain.predict_proba(x)[:, 1], 0
    for _ in range(5):
        threshold = f1(y, p >= threshold) / 2
    cost_ratio = 1 / threshold - 1
    for _ in range(2):
        weighted = logistic(cost_ratio).fit(x, y)
        cost_ratio = 2 / f1(y, weighted.predict(x)) - 1
    return {
        "threshold 0.5": plain.predict(new),
        "balanced": logistic(np.sum(y == 0) / np.sum(y == 1)).fit(x, y).predict(new),
        "plug-in": plain.predict_proba(new)[:, 1] >= threshold,
        "weighted": weighted.predict(new),
        "Dice": augment(new) @ train_on_dice(x, y) > 0,
    }


scores = {}
for name in fm.datasets.keel_names():
    data, known = load(name)
    parts = [
        pd.DataFrame(five_ways(data[train], known[train], data[test]), index=test)
        for train, test in folds.split(data, known)
    ]
    predicted = pd.concat(parts).sort_index().astype(int)
    scores[name] = {method: f1(known, predicted[method]) for method in predicted}

scores = pd.DataFrame(scores).T
differences = scores.sub(scores["plug-in"], axis=0)
summary = {
    "mean F1": scores.mean(),
    "minus plug-in": differences.mean(),
    "standard error": differences.sem(),
}
pd.DataFrame(summary).round(2) + 0  # adding 0 turns -0.0 into 0.0

# %%
show.leads(differences.drop(columns="plug-in"))

# %% [markdown]
# What matters most is that you use the right cost ratio. That gains about 0.06. The way in which you apply it
# matters far less. The three colleagues' methods all have a mean $F_1$ of 0.69. Balanced weights are slightly
# better than no weights on average, but they are well behind all three.
#
# The Dice loss is ahead of the plug-in rule by 0.01, which is no larger than the standard error. It is well
# ahead on two data sets, and well behind on one. So it is worth trying, but check it on held-out rows.
# (Several of these data sets share their samples, so the standard errors are somewhat too small.)
#
# | Your situation | What to try |
# |:--|:--|
# | Any model, to begin with | The plug-in rule, with the threshold chosen on held-out rows |
# | You need probabilities too, or $\beta$ or the prevalence may change | The plug-in rule. The other two methods build one cost ratio into the model |
# | The model is too simple for the data, and it accepts class weights | A weight near $(1+\beta^2)/F - 1$. Then tune the threshold as well |
# | The model is too simple for the data, and you can write its loss | Soft $F$, with several positives in each batch, or with moving averages |
# | $F$ is computed on each small group separately | The expected $F$. Find out which convention is used for $0/0$ |
#
# A flexible model with plenty of data can estimate the posterior well everywhere. By lesson 13's theorem, the
# plug-in rule is then nearly the best possible, so a special loss can add little. The default classifier,
# `fm.BayesFMeasureClassifier()`, is flexible and ends with the plug-in rule. In [lesson
# 27](27_bending_the_boundary.ipynb), training it on $F$ did no better.
#
# ### Exercise 5: review a result
#
# A colleague's network detects faults, which are 1 row in 500. With the log loss and a threshold of 0.5, its
# $F_1$ is 0.31. With the Dice loss, its $F_1$ is 0.44, on the same large test set. He proposes that the team
# should change to the Dice loss. Which result do you ask for first?
#
# - `"validation"`: The log loss network, with its threshold chosen on validation rows.
# - `"test set"`: The log loss network, with its threshold chosen on the test set.
# - `"balanced weights"`: The log loss network, trained again with balanced class weights.
# - `"accuracy"`: The accuracy of both networks.

# %%
request = ...

ex.review.check(request)

# %% [markdown]
# ## Tuning the threshold in scikit-learn
#
# scikit-learn can choose the threshold for you. It does not use our iteration. It tries a list of thresholds
# on cross-validated scores, so it also works when the scores are not probabilities.

# %%
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV

scorer = make_scorer(fbeta_score, beta=1)
settings = {"thresholds": np.linspace(0.05, 0.6, 12), "cv": folds}

tuned = TunedThresholdClassifierCV(logistic(), scoring=scorer, **settings).fit(x, y)
forgot = TunedThresholdClassifierCV(logistic(), **settings).fit(x, y)
for label, model in [("with scoring", tuned), ("without", forgot)]:
    F = scorer(model, new, truth)
    print(f"{label:>12}: threshold {model.best_threshold_:.2f}, test F1 {F:.2f}")

# %% [markdown]
# The second line shows the trap. If you leave out `scoring`, the threshold is tuned for balanced accuracy.
# That sets the cost ratio to $B/A$ again.
#
# ## A script to take to work
#
# The next cell puts Part IV together in one script, which needs only NumPy, pandas and scikit-learn. Copy it,
# and change the settings at the top to use your own table.
#
# Its function `train` does three things. It tunes a hyperparameter, recalibrates the probabilities by Platt
# scaling ([lesson 22](22_calibration.ipynb)), and chooses the threshold for $F_1$. The script measures that
# whole procedure by nested cross-validation ([lesson 23](23_comparing_methods.ipynb)). It reports the results
# for all the rows, and then for each subgroup ([lesson 25](25_subgroups_and_shift.ipynb)).
#
# The demonstration data are those of lesson 22. A positive is a person who died within five years.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression  # noqa: F811
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

FILE = None  # your table, such as "patients.csv"; None uses the demonstration data
LABEL = "y"  # the column of true labels
POSITIVE = 1  # the value in that column that means positive, such as "yes"
GROUP = None  # a column such as "patient", whose rows must stay together; or None
SUBGROUP = "sex"  # a column whose values are reported separately; or None

# 1. Read the table. Every column except LABEL and GROUP is used as a feature.
if FILE is None:
    from fmlearn.datasets import load_cohort  # only for the demonstration

    table = load_cohort("flchain", years=5)
else:
    table = pd.read_csv(FILE)
table = table.dropna(subset=[LABEL])
X = table.drop(columns=[LABEL, GROUP] if GROUP else LABEL)
y = (table[LABEL] == POSITIVE).to_numpy()
groups = pd.factorize(table[GROUP])[0] if GROUP else np.arange(len(y))
print(f"Labels: {table[LABEL].value_counts().to_dict()}. Positive: {POSITIVE!r}.")
if groups.min() < 0:
    raise ValueError(f"Some rows have no value in the column {GROUP!r}.")
if min(len(set(groups[y])), len(set(groups[~y]))) < 30:
    raise ValueError("Each class needs 30 rows (or groups). Check LABEL and POSITIVE.")

# 2. The model, with its preprocessing inside it, and the settings to try.
numeric = list(X.select_dtypes("number").columns)
text = [column for column in X.columns if column not in numeric]
model = make_pipeline(
    make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numeric),
        (OneHotEncoder(handle_unknown="ignore"), text),  # a gap becomes one more category
    ),
    LogisticRegression(max_iter=1000),
)
grid = {"logisticregression__C": [0.01, 1, 100]}


# 3. Tune, recalibrate and choose the threshold, using only the rows that are passed in.
def log_odds(probabilities):
    p = probabilities[:, [1]].clip(1e-6, 1 - 1e-6)
    return np.log(p / (1 - p))


def train(X, y, groups):
    """Return a function that gives calibrated probabilities, and the threshold for them."""
    inner = list(GroupKFold(3, shuffle=True, random_state=0).split(X, y, groups))
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=inner).fit(X, y)
    best = search.best_estimator_
    held_out = log_odds(cross_val_predict(best, X, y, cv=inner, method="predict_proba"))
    platt = LogisticRegression(C=100).fit(held_out, y)

    def probability_of(rows):
        return platt.predict_proba(log_odds(best.predict_proba(rows)))[:, 1]

    precision, recall, thresholds = precision_recall_curve(
        y, platt.predict_proba(held_out)[:, 1]
    )
    f1_values = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return probability_of, thresholds[np.argmax(f1_values[:-1])]


# 4. Nested cross-validation: each row is predicted by a model that never saw its group.
probability, predicted = np.zeros(len(y)), np.zeros(len(y), dtype=bool)
for fit, test in GroupKFold(5, shuffle=True, random_state=0).split(X, y, groups):
    probability_of, threshold = train(X.iloc[fit], y[fit], groups[fit])
    probability[test] = probability_of(X.iloc[test])
    predicted[test] = probability[test] >= threshold


# 5. Measure the predictions. Each row counts as many times as `copies` says.
@np.errstate(invalid="ignore")  # a rate with a denominator of 0 is shown as NaN
def measure(copies):
    n, tp = copies.sum(), copies @ (y & predicted)
    positives, predicted_positives = copies @ y, copies @ predicted
    prevalence, f1 = positives / n, 2 * tp / (positives + predicted_positives)
    brier = copies @ (probability - y) ** 2 / n
    return {
        "precision": tp / predicted_positives,
        "recall": tp / positives,
        "F1": f1,
        "gain in F1": f1 - 2 * prevalence / (1 + prevalence),  # over always positive
        "gain in Brier score": prevalence * (1 - prevalence) - brier,  # over a constant
        "calibration gap": (copies @ (probability * predicted) - tp) / predicted_positives,
    }


# 6. Report all the rows and each subgroup, with 95% intervals from a bootstrap of groups.
parts = {"all rows": np.ones(len(y))}
if SUBGROUP:
    values = table[SUBGROUP].astype(str).fillna("nan")
    parts |= {
        f"{SUBGROUP} = {v}": (values == v).to_numpy(float) for v in sorted(set(values))
    }

resamples, count, results = np.random.default_rng(0), groups.max() + 1, {}
for name, member in parts.items():
    replicates = []
    for _ in range(1000):
        times_drawn = np.bincount(resamples.integers(count, size=count), minlength=count)
        replicates.append(measure(member * times_drawn[groups]))
    low, high = pd.DataFrame(replicates).quantile([0.025, 0.975]).to_dict("records")
    results[name] = pd.DataFrame({"value": measure(member), "low": low, "high": high})
    print(f"\n{name}: {member.sum():.0f} rows, {member @ y:.0f} positive")
    print(results[name].round(3))
    if (
        min(member @ (y & predicted), member @ (y & ~predicted), member @ (~y & predicted))
        < 5
    ):
        print("Caution: TP, FN or FP is below 5, so these intervals may be too narrow.")

# 7. Train once more, on all the rows. For new rows, use probability_of(rows) >= threshold.
probability_of, threshold = train(X, y, groups)
print(f"\nThe final model's threshold is {threshold:.3f}.")

# %% [markdown]
# Read the two gains first. The gain in $F_1$ compares the model with always predicting positive. The gain in
# the Brier score compares it with the constant forecast. Both intervals are above zero, so the model beats
# both baselines.
#
# The calibration gap looks at the rows that are predicted positive. It is their mean probability, minus the
# share of them that really are positive. A gap above zero means that the model overestimates their risk. This
# checks only one part of the range, so draw lesson 22's reliability curve as well.
#
# The intervals treat the five fitted models as fixed. They leave out the variation that comes from training,
# so they can be somewhat too narrow on a small table. And before you use the script, remove any column of
# identifiers, and any column that would not be known at the time of prediction.
#
# ## Recap
#
# Maximising $F_\beta$ is the same as minimising a total cost, in which a miss costs as much as
# $(1+\beta^2)/F^* - 1$ false alarms. The plug-in rule applies that cost ratio after training, through the
# threshold. A class weight applies it during training. The Dice loss estimates it again from each batch.
#
# That estimate is reliable only if a batch holds several positives. In smaller batches the Dice loss is
# biased, and the smoothing constant decides the direction and the size of the bias.
#
# On our twelve data sets, the three methods were about equally good. So start with the plug-in rule, and use
# it as the baseline for the other two.
#
# ## Questions
#
# <details>
# <summary>You train with the right class weight, and then use the threshold F/2. What goes wrong?</summary>
#
# You apply the cost ratio twice. The weight has already multiplied the odds by $c$, so the right threshold
# for the new output is 0.5. Using the threshold $1/(1 + c)$ as well acts like a cost ratio of $c^2$.
#
# </details>
#
# <details>
# <summary>Is the output of a network trained on the Dice loss a probability?</summary>
#
# No. Take the samples whose true posterior is $p$. Their mean label is $p$, so their mean gradient is
# proportional to $2p - F$, whatever the output $h$ is now. Training therefore drives $h$ all the way to 1 if
# $p > F/2$, and to 0 otherwise. The network learns the plug-in rule's decisions, but not the probabilities.
#
# With the log loss, the mean gradient is proportional to $p - h$. So training stops at $h = p$.
#
# </details>
#
# <details>
# <summary>Why not fill every batch with equal numbers of positives and negatives?</summary>
#
# Every batch would then contain positives. But you would be maximising the $F$ of a population in which half
# of the samples are positive. That population has far fewer negatives for each positive than your real one.
# So false alarms would count for too little, and the model would predict positive too often. To correct the
# counts, weight each negative by the number of negatives that it represents.
#
# </details>
#
# ## Further reading
#
# - Ye, Chai, Lee and Chieu (2012), "Optimizing F-measure: a tale of two approaches",
#   [arXiv:1206.4625](https://arxiv.org/abs/1206.4625). They compare training on $F$ with maximising the
#   expected $F$ under a probability model. The first is more robust when the model is wrong. The second is
#   better for rare classes when the model is good.
# - Puthiya Parambath, Usunier and Grandvalet (2014), ["Optimizing F-measures by cost-sensitive
#   classification"](https://nips.cc/virtual/2014/poster/4712). They reduce $F$ to a cost, for any family of
#   classifiers, and also for more than two classes.
# - Milletari, Navab and Ahmadi (2016), "V-Net: fully convolutional neural networks for volumetric medical
#   image segmentation", [arXiv:1606.04797](https://arxiv.org/abs/1606.04797). They train a network on the
#   Dice coefficient, because the shapes that it must find are much smaller than the background.
