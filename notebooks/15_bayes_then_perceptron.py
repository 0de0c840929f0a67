# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '11'
#     - '13'
#     - '14'
#     part: II
#     question: Do the two work better together?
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
# # 15 · Bayes first, perceptron in doubt
#
# A family doctor treats the clear cases, and refers the doubtful ones to a specialist. The paper builds a
# classifier on the same plan. Naive Bayes decides the samples that it is sure about, and the F-measure
# perceptron decides the rest. We call this two-stage classifier the **hybrid**. We already have both stages,
# so joining them will take only a dozen lines.
#
# Is the hybrid better than each of its two stages alone?
#
# Of those two, the paper compares it only with naive Bayes. We will compare it with both. The result is
# disappointing, so we will look for the cause, and then try three improvements. By the end you will be able
# to build the paper's classifier. You will also know how to find out which parts of a method do the work, by
# removing them one at a time.
#
# *You need log-odds from [lesson 11](11_bayes_classifier.ipynb), the best threshold from
# [lesson 13](13_f_optimal_boundary.ipynb) and all of [lesson 14](14_f_measure_perceptron.ipynb).
# Allow 80 minutes. You can take a break before "Three improvements".*
#
# **Whose ideas these are.** The two-stage design comes from the paper of Ma and Yang (2019). Our copy does
# not say how confident naive Bayes must be, or which samples train the perceptron. We have reconstructed
# those details. So whatever we conclude about "the published hybrid" applies to our reconstruction of it. The
# experiments and the improvements are ours.

# %%
import numpy as np
import pandas as pd
import sympy as sp
from scipy.special import expit, logit
from sklearn.model_selection import StratifiedKFold, train_test_split

import fmlearn as fm
from fmlearn.exercises import lesson15 as ex
from fmlearn.models.energy import augment, energy_and_gradient
from fmlearn.views import lesson15 as show

# %% [markdown]
# ## The error-prone zone
#
# Naive Bayes gives each sample a posterior $p$ of being positive, and so $1 - p$ of being negative. It
# predicts the class with the larger posterior. That larger posterior is its *confidence*.
#
# Choose a limit $\tau$ (tau) between $1/2$ and 1. A sample is in the **error-prone zone** if the confidence
# is at most $\tau$. This name is the paper's. Elsewhere, the samples that a classifier declines to decide are
# called its *reject region*.
#
# If the larger posterior is at most $\tau$, then both posteriors are at most $\tau$. So $p \le \tau$, and
# $1 - p \le \tau$. The second inequality is the same as $p \ge 1 - \tau$. Therefore the zone is
#
# $$1 - \tau \;\le\; p \;\le\; \tau.$$
#
# Lesson 11 showed that a computer often rounds a posterior to exactly 1. So we rewrite the zone in terms of
# the log-odds $\ell$. The **logit** function turns a probability into its log-odds:
#
# $$\ell = \operatorname{logit} p = \log\frac{p}{1-p}.$$
#
# The logit is an increasing function. So we can apply it to all three terms, and the inequalities still hold:
#
# $$\operatorname{logit}(1 - \tau) \;\le\; \ell \;\le\; \operatorname{logit}\tau.$$
#
# The left end is $\log\frac{1 - \tau}{\tau}$. That is the logarithm of the reciprocal of
# $\frac{\tau}{1 - \tau}$, so it equals $-\operatorname{logit}\tau$. The zone is therefore symmetric about
# zero:
#
# $$\boxed{|\ell(x)| \le \operatorname{logit}\tau}$$
#
# The zone extends a distance $\operatorname{logit}\tau$ on each side of zero. For short, we call that
# distance its **width**. We take $\tau = 0.9$, which gives a width of $\log 9 \approx 2.2$.
#
# ### Why a zone should work
#
# Lesson 13 gives a good reason for this design. The Bayes classifier uses the threshold $p = 1/2$. The best
# classifier for $F_\beta$ uses the threshold $p = F^*/(1+\beta^2)$. The two disagree only about the samples
# whose posterior lies between these thresholds. In the example of lessons 11 and 13, those posteriors run
# from 0.364 to 0.5, which is well inside the zone.
#
# So outside that zone, the Bayes classifier already makes the best decisions for $F$. We lose nothing by
# letting it decide those samples.
#
# This argument has two conditions. First, the zone must be wide enough to contain the best threshold. A large
# $\beta$ or a low $F^*$ makes that threshold small, and then the zone must be wider. The next exercise finds
# how wide. Second, *the posteriors must be true*. We will come back to that.
#
# ### Exercise 1: how wide is wide enough?
#
# Suppose that the posteriors are true, that $\beta \ge 1$, and that the best possible $F_\beta$ is `F`. What
# is the smallest $\tau$ for which the zone contains the best decision boundary?

# %%
F, beta = sp.symbols("F beta", positive=True)

smallest_tau = ...

ex.wide_enough.check(smallest_tau)

# %% [markdown]
# ## The whole algorithm
#
# To train the hybrid:
#
# 1. Fit naive Bayes to all the training samples.
# 2. Find the training samples that fall in the error-prone zone.
# 3. Train the F-measure perceptron of lesson 14 on those samples alone.
#
# To classify a new sample, first compute its log-odds $\ell$. If it is outside the zone, the sign of $\ell$
# decides. If it is inside the zone, the sign of the perceptron's $u = W^\top X$ decides.
#
# There is one special case. If the zone holds only one class, or no samples at all, the perceptron has no
# boundary to learn. We then let naive Bayes decide everything.


# %%
def standardise(x, new):
    return (x - x.mean(axis=0)) / x.std(axis=0), (new - x.mean(axis=0)) / x.std(axis=0)


def hybrid(x, y, new, tau=0.9, beta=1, C=1):
    """Learn from x and y, and say which rows of `new` are predicted positive."""
    x, new = standardise(x, new)
    log_odds = fm.NaiveBayes().fit(x, y).decision_function
    zone = np.abs(log_odds(x)) <= logit(tau)
    if len(set(y[zone])) < 2:
        return log_odds(new) > 0

    X, W = augment(x[zone]), np.zeros(x.shape[1] + 1)
    for _ in range(500):
        W = W - C * energy_and_gradient(W, X, y[zone], beta)[1]

    in_doubt = np.abs(log_odds(new)) <= logit(tau)
    return np.where(in_doubt, augment(new) @ W > 0, log_odds(new) > 0)


# %% [markdown]
# That is the paper's classifier. In the package it is `fm.BayesFMeasureClassifier.as_published()`. The next
# cell checks that the two agree on every sample.
#
# In this lesson we use the four data sets that we examined in lesson 11, because we already know how naive
# Bayes behaves on each. We did not choose them by the results below. But lesson 11 chose them to show the
# faults of naive Bayes. So they may be harder than usual for a method that relies on naive Bayes.


# %%
def load(name, columns=slice(None)):
    data = fm.datasets.load_keel(name)
    return data.X.loc[:, columns].to_numpy(float), np.asarray(data.y)


def halves(x, y):
    return train_test_split(x, y, test_size=0.5, stratify=y, random_state=0)


names = ["wisconsin", "vehicle1", "yeast3", "ecoli3"]
sets = {name: load(name) for name in names}
published = fm.BayesFMeasureClassifier.as_published

for name in names:
    x, new, y, _ = halves(*sets[name])
    varies = np.ptp(x, axis=0) > 0  # we cannot standardise a constant
    ours = hybrid(x[:, varies], y, new[:, varies])
    agree = ours == published().fit(x, y).predict(new)
    print(f"{name:>9}: the same prediction on {agree.sum()} of {len(new)} new samples")

# %% [markdown]
# To see what the hybrid does, we return to the two features of `yeast3`. We train on half of the proteins,
# and draw the other half. Before you move the slider, think about its two ends. What is the hybrid when the
# zone's width is 0? What is it when the zone covers everything?

# %%
x2, new2, y2, truth2 = halves(*load("yeast3", ["Mcg", "Alm"]))
widths = [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.8, logit(0.9), 2.6, 3, 4, 6, 8, 12]
hybrids = {width: published(tau=expit(width)).fit(x2, y2) for width in widths}

for width in [0, 1, logit(0.9), 3, 12]:
    predicted, inside = hybrids[width].predict(new2), hybrids[width].in_zone(new2)
    print(
        f"width {width:4.1f}: {inside.sum():3} in the zone,",
        f"{predicted[inside].sum():3} of them predicted positive,",
        f"F1 = {fm.confusion_matrix(truth2, predicted).f1:.2f}",
    )
show.explore_zone(hybrids, new2, truth2, ["Mcg", "Alm"])

# %% [markdown]
# At width 0, the hybrid is naive Bayes. Its boundary is curved, and it predicts positive too rarely for a
# good $F_1$. At the largest width, the hybrid is the F-measure perceptron, whose boundary is a straight line.
# At width 3 you can see both. Inside the zone, the boundary is the perceptron's line. Where that line leaves
# the zone, the boundary follows the zone's edge.
#
# The narrow zones are surprising, because the boundary has no straight piece. There the perceptron learns to
# predict positive for the *whole* zone. The hybrid is then just naive Bayes with a lower threshold, which is
# what lesson 13 recommended.
#
# At width 1, that lower threshold happens to work very well, and $F_1$ is 0.80. At $\tau = 0.9$, the
# threshold is too low. $F_1$ is then 0.70, which is less than the 0.72 of naive Bayes alone. One split of two
# features proves nothing, but it warns us that $\tau$ matters.
#
# ## On real data, beside its baselines
#
# Now we use all the features. We cross-validate with three folds, and compute $F_1$ from the pooled
# predictions, as in [lesson 08](08_honest_splits.ipynb).
#
# The paper compares the hybrid with three methods: naive Bayes, the ordinary perceptron, and a hybrid of
# those two. We add two more. One is the baseline that always predicts positive. The other is the F-measure
# perceptron alone, with no naive Bayes stage.
#
# The table shows $F_1$ on each data set, and the mean. Its last column is the average share of the training
# samples that fall in the zone.

# %%
from sklearn.dummy import DummyClassifier

folds = StratifiedKFold(3, shuffle=True, random_state=0)


def cross_validate(model, x, y):
    """Return the pooled confusion matrix, and the zone's mean share if there is a zone."""
    predicted, shares = np.empty_like(y), []
    for train, test in folds.split(x, y):
        predicted[test] = model.fit(x[train], y[train]).predict(x[test])
        shares.append(getattr(model, "zone_share_", np.nan))
    return fm.confusion_matrix(y, predicted), np.mean(shares)


def trial(model):
    matrices, shares = zip(*(cross_validate(model, *sets[n]) for n in names), strict=True)
    f1 = [cm.f1 for cm in matrices]
    return pd.Series([*f1, np.mean(f1), np.mean(shares)], [*names, "mean", "zone"])


def table(rows):
    return pd.DataFrame(rows).T.map("{:.2f}".format).replace("nan", "")


rivals = {
    "always positive": trial(DummyClassifier(strategy="constant", constant=1)),
    "naive Bayes": trial(fm.NaiveBayes()),
    "ordinary perceptron": trial(fm.Perceptron()),
    "hybrid of those two": trial(published(second_stage="perceptron")),
    "published hybrid": trial(published()),
    "F perceptron": trial(fm.FMeasurePerceptron()),
}
table(rivals)

# %% [markdown]
# The first five rows agree with the paper. The published hybrid has a mean $F_1$ of 0.70. Naive Bayes and the
# ordinary perceptron each have 0.67. The hybrid of those two has 0.69, which is too close to 0.70 for the
# difference to mean anything.
#
# Now read the last row. The F-measure perceptron *alone* has a mean of 0.75, and it beats the published
# hybrid on all four data sets. Adding the naive Bayes stage made it worse.
#
# Perhaps that is our fault, because $\tau = 0.9$ was our own guess. At $\tau = 1/2$ the hybrid is naive Bayes
# alone, and at $\tau = 1$ it is the perceptron alone. If the paper's design helps, then some $\tau$ between
# these two must beat both. Let us look for one.

# %%
by_tau = {limit: trial(published(tau=limit)) for limit in [0.99, 0.9999]}
by_tau[0.5], by_tau[1] = rivals["naive Bayes"], rivals["F perceptron"]
by_tau[0.9] = rivals["published hybrid"]
by_tau = pd.DataFrame(by_tau).T.sort_index()

print(",  ".join(f"τ = {limit:g}: {f1:.2f}" for limit, f1 in by_tau["mean"].items()))
show.sensitivity(by_tau[names])

# %% [markdown]
# The choice of $\tau$ matters a good deal. The mean $F_1$ rises as naive Bayes decides fewer samples, until
# it levels off at the value of the perceptron alone. On two data sets, a large $\tau$ is slightly better than
# the perceptron alone. But those differences are too small to trust.
#
# So no zone clearly helps. Our argument for the zone assumed that the posteriors are true. Let us check that
# assumption.
#
# ## Why the zone can be nearly empty
#
# The hybrid can correct a mistake of naive Bayes only if that mistake lies inside the zone. So we count the
# mistakes of naive Bayes inside and outside the zone, on its own training samples.


# %%
def census(log_odds, y):
    zone, wrong = np.abs(log_odds) <= logit(0.9), (log_odds > 0) != y
    return {
        ("all", "samples"): len(y),
        ("in the zone", "samples"): zone.sum(),
        ("in the zone", "positives"): y[zone].sum(),
        ("mistakes", "inside"): np.sum(wrong & zone),
        ("mistakes", "outside"): np.sum(wrong & ~zone),
    }


def own_log_odds(x, y, **settings):
    return fm.NaiveBayes(**settings).fit(x, y).decision_function(x)


pd.DataFrame({name: census(own_log_odds(x, y), y) for name, (x, y) in sets.items()}).T

# %% [markdown]
# On `wisconsin`, the zone holds only 4 of the 683 biopsies. Much of that confidence is justified, because the
# two classes lie far apart. But the perceptron must now learn ten weights from four samples. And 24 of the 26
# mistakes lie outside the zone, where the perceptron never sees them. On `vehicle1` and `ecoli3`, about two
# thirds of the mistakes lie outside the zone.
#
# Lesson 11 found two causes of overconfidence in naive Bayes. We can test each of them on `yeast3`, the one
# data set whose zone holds most of the mistakes.
#
# The first cause is **dependent features**. To create them, we repeat every column five times. The second
# cause is **a feature that is constant within one class**. `yeast3` already has such a feature, and to see
# its effect we only have to remove the variance floor.

# %%
x, y = sets["yeast3"]
versions = {
    "yeast3 as it is": own_log_odds(x, y),
    "every feature five times": own_log_odds(np.tile(x, 5), y),
    "no variance floor": own_log_odds(x, y, variance_floor=1e-9),
}
pd.DataFrame({name: census(values, y) for name, values in versions.items()}).T

# %%
show.emptied(versions, y)

# %% [markdown]
# The two causes act differently.
#
# Repeating the features counts the same evidence five times. That *stretches* the log-odds, so they spread
# about five times as widely. The zone keeps its width, so most samples move out of it.
#
# The constant feature *shifts* the log-odds. The feature `Pox` is constant among the positives, so its
# estimated variance there is close to zero. Its term in the log-odds then becomes huge, and it outweighs all
# the other features. Nearly all the negatives have that same value of `Pox`, and the positives' density is
# enormous there. So nearly every sample's log-odds moves far towards the positive side. The samples that now
# land in the zone had very negative log-odds before, so almost all of them are negatives.
#
# In both cases, the zone is left with only 2 or 3 positives to learn from, where it had 47. The number of
# mistakes outside the zone rises from 25 to hundreds.
#
# The variance floor removes the second cause. The floor is our addition, but we have let the published hybrid
# use it throughout this lesson. Nothing that we have seen so far removes the first cause.
#
# ### Exercise 2: an upper bound
#
# Imagine a perfect second stage, which classifies every sample in the zone correctly. Write a function that
# returns the $F_1$ of the whole hybrid in that case. No real second stage can do better. The arguments `y`
# and `log_odds` are arrays, and `width` is $\operatorname{logit}\tau$.


# %%
def ceiling(y, log_odds, width):
    return ...


ex.ceiling.check(ceiling)

# %% [markdown]
# ## Three improvements
#
# From here on, the design is ours. We make three changes, each on top of the previous ones, and we measure
# each on the same folds.
#
# We designed these changes while looking at the course's twelve KEEL data sets, which include the four of
# this lesson. So the gains below are probably a little optimistic.
#
# ### Improvement 1: maximise the F of the whole classifier
#
# The perceptron maximises $F$ on the samples *in the zone*. But we care about $F$ on *all* the samples, and
# lesson 13 warned that we cannot maximise $F$ for each part separately.
#
# Here is what goes wrong. By lesson 13, it pays to predict positive for a group of samples when their share
# of positives is above $F_1/2$. That rule needs the overall $F_1$. But the perceptron sees only the $F_1$
# within the zone, so it uses the wrong threshold.
#
# The zone holds the hard cases, so its $F_1$ is often the lower one. The threshold is then too low, and the
# perceptron raises too many false alarms. The opposite happens when naive Bayes misses many positives outside
# the zone.
#
# The remedy is to include the decisions of naive Bayes in the energy. Let $\mathrm{TP}_0$, $\mathrm{FN}_0$
# and $\mathrm{FP}_0$ be the counts of naive Bayes outside the zone. Let TP, FN and FP be the perceptron's
# smoothed counts inside the zone. The energy of the whole classifier is
#
# $$E = \frac{\beta^2\,(\mathrm{FN} + \mathrm{FN}_0) + \mathrm{FP} + \mathrm{FP}_0}{\mathrm{TP} + \mathrm{TP}_0}.$$
#
# The three new counts do not depend on $W$, so their gradients are 0. The quotient rule then works just as in
# lesson 14, with the new denominator:
#
# $$\nabla E = \frac{\nabla\mathrm{FP} - (\beta^2 + E)\,\nabla\mathrm{TP}}{\mathrm{TP} + \mathrm{TP}_0}.$$
#
# The gradient still has one term for each sample in the zone. But the weight of a positive, $\beta^2 + E$,
# now uses the energy of the whole classifier. As always, we check the algebra and then the code.


# %%
def same(left, right):
    return sp.simplify(left - right) == 0


w, A, beta, TP0, FN0, FP0 = sp.symbols("w A beta TP0 FN0 FP0")
TP, FP = sp.Function("TP")(w), sp.Function("FP")(w)  # any smooth counts, of any weight w
E = (beta**2 * (A - TP + FN0) + FP + FP0) / (TP + TP0)
print("SymPy:", same(E.diff(w), (FP.diff(w) - (beta**2 + E) * TP.diff(w)) / (TP + TP0)))


def gradient_is_right(f, W, h=1e-5):
    """Test a function that returns a value and a gradient, by finite differences."""
    measured = [(f(W + e)[0] - f(W - e)[0]) / (2 * h) for e in h * np.eye(len(W))]
    return np.allclose(f(W)[1], measured)


bayes = hybrids[0].predict(x2)  # the explorer's data again
doubt = hybrids[logit(0.9)].in_zone(x2)
sure = fm.confusion_matrix(y2[~doubt], bayes[~doubt])
X = augment(standardise(x2, new2)[0])


def whole_energy(W):
    return energy_and_gradient(W, X[doubt], y2[doubt], outside=(sure.tp, sure.fn, sure.fp))


anywhere = np.array([0.5, -1.0, -0.3])
print("finite differences:", gradient_is_right(whole_energy, anywhere))

for label, whole in [("the zone's F", False), ("the whole F", True)]:
    cm, _ = cross_validate(published(count_outside=whole), *sets["yeast3"])
    print(f"yeast3, trained on {label:<12}: FN {cm.fn}, FP {cm.fp}, F1 {cm.f1:.2f}")

# %% [markdown]
# As we expected, the perceptron now predicts positive less often. On `yeast3`, with all its features, the
# false alarms fall from 108 to 38. The misses rise from 20 to 40, and $F_1$ improves.
#
# ### Exercise 3: better in the zone, worse overall
#
# Outside the zone, naive Bayes has TP = 39, FN = 5 and FP = 5. Inside the zone, the perceptron has TP = 4, FN
# = 6 and FP = 2. So $F_1$ is 0.50 for the zone, and 0.83 for the whole classifier.
#
# The perceptron now moves its boundary, so that nine more samples are predicted positive. Three of those nine
# are truly positive. What do the two values of $F_1$ become, to two decimals?

# %%
scores_after = {"zone": ..., "whole": ...}

ex.whole_or_part.check(scores_after)

# %% [markdown]
# ### Improvement 2: a good start, regularisation and L-BFGS
#
# Next we replace the 500 steps of gradient descent with the three tools of lesson 14. We start from the
# weights $W_0$ of a balanced logistic regression, we add an L2 penalty, and we minimise with L-BFGS.
#
# In lesson 14 we minimised $E$ plus a penalty on $W$. Here we change two details.
#
# First, we penalise the distance from $W_0$, and not the distance from zero. The logistic regression is
# fitted to *all* the training samples. So if the zone holds too few samples to learn from, the boundary keeps
# a sensible direction.
#
# Second, we minimise $-F$ in place of $E$. The loss is then
#
# $$\text{loss} = -F_\beta(W) + \frac{\lambda}{2} \sum_j (w_j - w_{0,j})^2.$$
#
# As before, the sum leaves out the intercept. So the penalty holds the boundary's direction, and $F$ alone
# sets its position.
#
# <details>
# <summary>Why −F, and what is its gradient?</summary>
#
# Without a penalty, $-F$ and $E$ would have their minimum at the same weights. With a penalty, the scale of
# the loss matters. $E$ may be 0.05 on one problem and 50 on another, so each problem would need a different
# $\lambda$. But $F$ is always between 0 and 1, so one rule for $\lambda$ can serve every problem. (The
# package's rule makes $\lambda$ smaller when there are more positives to learn from, and when the weights
# $W_0$ are large.)
#
# The gradient needs no new derivation. Since $F = (1+\beta^2)/(1+\beta^2+E)$, the chain rule gives
#
# $$\begin{aligned}
# \nabla(-F) &= \frac{1+\beta^2}{(1+\beta^2+E)^2}\,\nabla E \\
#   &= \frac{F^2}{1+\beta^2}\,\nabla E.
# \end{aligned}$$
#
# This is our old gradient, multiplied by a positive number. So it points in the same direction.
#
# </details>
#
# <details>
# <summary>What if the logistic regression is a bad start?</summary>
#
# Lesson 14 showed that outliers can turn the boundary of a logistic regression the wrong way. So the package
# also trains from a second start, which is the best of a few simple classifiers, such as a
# threshold on one feature. It keeps that second result
# only if it is clearly better.
#
# </details>

# %%
E = sp.symbols("E")
f_beta = (1 + beta**2) / (1 + beta**2 + E)
print("SymPy:", same(-f_beta.diff(E), f_beta**2 / (1 + beta**2)))


def loss(W, start=(-1, -3, -2), strength=0.01):
    E, gradient_of_E = whole_energy(W)
    F = 2 / (2 + E)
    away = np.append((W - start)[:-1], 0)  # the intercept is not penalised
    return -F + strength / 2 * away @ away, F**2 / 2 * gradient_of_E + strength * away


print("finite differences:", gradient_is_right(loss, anywhere))

# %% [markdown]
# ### Improvement 3: let the data choose the zone
#
# We cannot trust the *size* of the log-odds, but their *order* may still be useful. So we stop defining the
# zone by $\tau$. Instead we choose a **share** of the training samples, and take those with the smallest
# $|\ell|$. If all the log-odds are multiplied by five, such a zone holds the same samples as before. It can
# never be empty by accident.
#
# Which share should we use? You can fix it yourself, as in `share=0.5`. Otherwise `fit` chooses it by a
# three-fold cross-validation of its own. It tries five shares: none of the samples, a quarter, a half, three
# quarters, and all of them. This inner cross-validation uses only the training samples, so our test folds
# stay unseen.
#
# The search starts from a zone that holds all the samples. It accepts a smaller zone only if that zone is
# clearly better, by more than chance would explain. So naive Bayes decides some samples only when there is
# evidence that this helps.
#
# The next cell measures the three improvements. The argument `landmarks=0` keeps the second stage linear.
# (*Landmarks* are training samples around which a decision boundary can bend, as lesson 27 explains. With
# none, the boundary is straight.)

# %%
Hybrid = fm.BayesFMeasureClassifier

steps = {
    "published hybrid": rivals["published hybrid"],
    "1: the whole F": trial(published(count_outside=True)),
    "2: L-BFGS": trial(Hybrid(tau=0.9, landmarks=0)),
    "3: choose the share": trial(Hybrid(landmarks=0)),
}
table(steps)

# %%
show.ladder(pd.DataFrame(steps).T[names])

# %% [markdown]
# The first improvement helps only on `yeast3`, and the second adds nothing yet. Both of them improve the
# second stage. On the other three data sets, most of the mistakes lie outside the zone, so a better second
# stage cannot reach them.
#
# The third improvement raises the mean from 0.72 to 0.76. The last column shows how. When the model may
# choose, it puts nearly every sample in the zone, and leaves almost nothing to naive Bayes. So we are back at
# about the $F_1$ of the perceptron alone.
#
# Be careful with a table that adds changes one after another, because its gains depend on their order. A
# better second stage can show its value only after it has samples to decide. A more reliable test is to take
# the finished method, and remove one part from it. Such an experiment is called an **ablation**.
#
# ## Does the naive Bayes stage help?
#
# To be fair to naive Bayes, we should try a problem that suits it. Recall the simulated dose of lesson 14,
# which is harmful when it is too low and when it is too high. No linear boundary can separate these classes.
# And there is only one feature, so naive Bayes cannot count any evidence twice. We train on 260 samples, and
# test on 5,200 new ones.
#
# The last two rows are a preview. `Hybrid()`, with no arguments, is the package's **default classifier**. It
# chooses its zone as we just did, but its second stage is non-linear. [Lesson
# 27](27_bending_the_boundary.ipynb) builds it. The last row is its ablation. There `share=1` puts every
# sample in the zone, so the second stage decides them all.


# %%
def doses(seed, times=1):
    rng, counts = np.random.default_rng(seed), times * np.array([25, 35, 200])
    dose = rng.normal(np.repeat([-3, 3, 0], counts), np.repeat([0.6, 0.6, 1], counts))
    return dose[:, None], np.repeat([1, 1, 0], counts)


dose, harmful = doses(seed=0)
new_doses, new_harmful = doses(seed=1, times=20)
contenders = {
    "naive Bayes": fm.NaiveBayes(),
    "F perceptron": fm.FMeasurePerceptron(),
    "published hybrid": published(),
    "improved hybrid": Hybrid(landmarks=0),
    "the default": Hybrid(),
    "with share=1": Hybrid(share=1),
}
for name, model in contenders.items():
    cm = fm.confusion_matrix(new_harmful, model.fit(dose, harmful).predict(new_doses))
    share = f", zone {model.zone_share_:.0%}" if isinstance(model, Hybrid) else ""
    print(f"{name:>16}: F1 {cm.f1:.2f}{share}")

# %% [markdown]
# Here naive Bayes, at 0.87, is far better than the F-measure perceptron, at 0.67. The perceptron's linear
# boundary can include only one of the two groups of positives.
#
# The published hybrid, at 0.47, is worse than both. Its zone has positives at both ends, with negatives
# between them. One linear boundary cannot separate those. The perceptron ends by predicting positive for the
# whole zone, much as one run did in lesson 14.
#
# The improved hybrid detects this by cross-validation, and lets naive Bayes decide *everything*. That is
# useful, and it is why we let the data choose the share. But look at the last two rows. Once the second stage
# is non-linear, the zone grows to hold every sample, and $F_1$ is higher still.
#
# So in our experiments, the naive Bayes stage does not help a good second stage. The argument for the zone is
# correct, but it needs calibrated posteriors, and naive Bayes does not provide them. Our gain over the paper
# comes from letting a better model see *every* sample.
#
# We should ask the same question about training on $F$. Beating a model with an untuned threshold would prove
# little. The fair comparison is with lesson 13's plug-in rule: a logistic regression on the same inputs, with
# its threshold at half of its best $F_1$.
#
# Lesson 27 makes that comparison for a non-linear boundary, and finds that the two methods are equally good.
# So the default classifier uses the plug-in rule, which is simpler. Its full name is
# `fm.BayesFMeasureClassifier()`, after the paper's two stages. But neither of those stages is the reason that
# it does well.
#
# ### Exercise 4: test a colleague's claim
#
# On her own data, a colleague finds that `Hybrid(landmarks=0)` leaves a quarter of the samples to naive
# Bayes. She says that the naive Bayes stage is what makes the model good. To test her claim, what should she
# compare the model with?
#
# - `"perceptron"`: `fm.FMeasurePerceptron()`, on the same held-out folds.
# - `"naive Bayes"`: `fm.NaiveBayes()`, on the same held-out folds.
# - `"nothing"`: Nothing, provided that its $F_1$ on the training samples is high.
# - `"share=1"`: `Hybrid(landmarks=0, share=1)`, on the same held-out folds.

# %%
comparison = ...

ex.what_helped.check(comparison)

# %% [markdown]
# ## Choosing beta
#
# We set out to design a classifier for the metric that we care about. That metric has one setting, the
# $\beta$ of [lesson 05](05_one_number.ipynb). The default classifier uses the threshold $F^*/(1+\beta^2)$,
# which falls as $\beta$ grows. (With $A$ positives in all, it is
# $\mathrm{TP}/(\beta^2 A + \mathrm{TP} + \mathrm{FP})$, and a larger $\beta$ makes that smaller for every
# classifier.) So a larger $\beta$ should make it predict positive more often.
#
# Let us try it on the problem with which the course began. Of 1,484 yeast proteins, 35 end up outside the
# cell, and we want to find them.

# %%
proteins, rows = load("yeast6"), {}
for b in [0.5, 1, 2]:
    cm, _ = cross_validate(fm.BayesFMeasureClassifier(beta=b), *proteins)
    rows[f"β = {b}"] = [cm.tp, cm.fp, cm.precision, cm.recall, cm.accuracy]

columns = ["found", "false alarms", "precision", "recall", "accuracy"]
pd.DataFrame(rows.values(), list(rows), columns).round(2)

# %% [markdown]
# As $\beta$ goes from 0.5 to 2, recall rises from 0.40 to 0.74, and precision falls from 0.70 to 0.46. There
# are only 35 positives, so trust the direction of these changes more than their digits.
#
# We did not resample the data, and we did not move a threshold by hand. We only said how much a miss matters.
# Which row is best depends on two costs that a biologist must tell us: that of a wasted experiment, and that
# of a missed protein. Notice that accuracy, the metric with which the course began, can hardly tell the three
# rows apart.
#
# ## Recap
#
# The hybrid lets naive Bayes decide a sample, unless the sample is in the error-prone zone
# $|\ell| \le \operatorname{logit}\tau$. In the zone, an F-measure perceptron decides.
#
# With true posteriors, a wide enough zone would hold every sample on which the Bayes classifier is wrong for
# $F$. But naive Bayes is overconfident, because of dependent features and near-zero variances. So many of its
# mistakes lie outside the zone. On our four data sets, the published hybrid is better than naive Bayes, and
# worse than the F-measure perceptron alone.
#
# Our linear version, `landmarks=0`, makes three changes. It maximises the $F$ of the whole classifier. It
# trains by L-BFGS, from a good start and with a penalty. And it chooses the zone by cross-validation, which
# nearly always puts every sample in the zone.
#
# The default classifier also chooses its zone. Its second stage is non-linear, and uses the plug-in rule.
#
# ## Questions
#
# <details>
# <summary>The zone is nearly empty. Does that prove that naive Bayes is overconfident?</summary>
#
# No. If the classes lie far apart, a calibrated model is rightly sure about nearly every sample. To test for
# overconfidence, count the mistakes outside the zone. A calibrated model gets less than a share $1 - \tau$ of
# those samples wrong.
#
# At $\tau = 0.9$, `wisconsin` passes this test, with 24 mistakes in 679 samples. (Lesson 11 showed that it
# fails at 0.99.) But whatever the cause of an empty zone, the second stage has nothing to learn from.
#
# </details>
#
# <details>
# <summary>Why not read the best τ off our figure, and report the F1 there?</summary>
#
# That figure was made from the test folds. If we choose $\tau$ from it, those folds become validation data.
# The best of five noisy results is too high on average. Improvement 3 makes the same kind of choice, but
# inside each training set. So the test folds still give a fair estimate.
#
# </details>
#
# <details>
# <summary>Is the default classifier's decision function a probability, or a log-odds?</summary>
#
# It is neither. Its sign gives the prediction, and a larger value means that the sample is more likely to be
# positive. But its zero was placed to suit one value of $\beta$. If you need probabilities, wrap the model in
# scikit-learn's `CalibratedClassifierCV`.
#
# </details>
#
# ## The end of the core lessons
#
# In lesson 00 you met a classifier that was 98% accurate and found almost nothing. You can now split such a
# number into four counts, choose the metric that fits your question, and estimate that metric without bias.
# You have turned one metric into a loss, found the decision boundary that is best for it, and trained a
# classifier with its gradient.
#
# In this lesson you also used the methods of Part I to test a design from Part II. The design was plausible,
# and it had a correct argument behind it. We compared it with simple baselines on held-out data, and we
# removed one part at a time. One of its ideas survived these tests: a linear classifier that is trained on
# $F$ can beat one that is trained to make few errors. (In lesson 14, a tuned threshold did about as well.)
# Its other idea, the naive Bayes stage, did not. Apply the same tests to the next method that you read about,
# and to ours.
#
# You can read the remaining lessons as you need them.
#
# - [Lesson 16, When features depend on each other](16_dependent_features.ipynb) continues from here. It asks
#   whether naive Bayes can be made less overconfident.
# - [Lesson 17](17_diagnosing_a_gear.ipynb) applies the hybrid to the paper's own problem, faulty gears.
# - [Lesson 19](19_keel_benchmark.ipynb) compares it with modern classifiers on twelve data sets, with the
#   significance tests of [lesson 10](10_is_the_difference_real.ipynb).
# - [Lesson 21](21_your_own_model.ipynb) helps you to judge a model of your own.
# - [Lesson 27](27_bending_the_boundary.ipynb) builds the default classifier, and [lesson
#   28](28_training_for_f_today.ipynb) shows how people train for $F$ today.
#
# ## Further reading
#
# - Ma and Yang (2019), "Design of classifier based on Bayes and F-measure perceptron", *Modern
#   Electronics Technique*, no. 21, pp. 125-129, in Chinese. This is the hybrid as its authors describe it.
# - Ye, Chai, Lee and Chieu (2012), "Optimizing F-measure: a tale of two approaches",
#   [arXiv:1206.4625](https://arxiv.org/abs/1206.4625). They study when to trust a probability model, and when
#   to train on $F$. The hybrid tries to make that same choice for each sample.
