# ---
# jupyter:
#   course:
#     minutes: 75
#     needs:
#     - '04'
#     - '05'
#     - 08
#     part: II
#     question: Which rule makes the fewest mistakes, and why is that not enough?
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
# # 11 · The Bayes classifier
#
# In this lesson we will prove that one simple classifier makes the fewest mistakes that are possible. Then we
# will build it in the usual way, and try it on 1,484 yeast proteins. It will be more than 99% sure about 921
# of them, and it will be wrong about 624 of those.
#
# How can the best possible classifier behave so badly? And even when it works, do we really want the fewest
# mistakes?
#
# By the end, you will be able to turn two densities into a decision, and write a naive Bayes classifier in a
# dozen lines. You will also be able to diagnose two different causes of overconfidence in that classifier.
#
# *You need the confusion matrix, Bayes' rule from [lesson 04](04_predictive_values.ipynb), $F_1$ from [lesson
# 05](05_one_number.ipynb) and cross-validation from [lesson 08](08_honest_splits.ipynb). Allow 75 minutes.*
#
# **Where Part II is going.** So far we have judged classifiers that someone else designed. Now we design one
# for the metric that we care about. Our guide is a short paper by Ma Zhanjie and Yang Shuying, "Design of
# classifier based on Bayes and F-measure perceptron" (*Modern Electronics Technique*, 2019). From here on, we
# call it **the paper**.
#
# The paper proposes a classifier with two stages. A Bayes classifier decides the samples that it is sure
# about. A perceptron, trained to maximise $F$, decides the rest.
#
# This lesson builds the Bayes classifier, and lesson 12 builds the ordinary perceptron. Lesson 13 finds the
# decision boundary that is best for $F$. Lesson 14 trains a perceptron to look for that boundary, and lesson
# 15 joins the two stages and tests the result.
#
# Our copy of the paper has lost its equations, tables and figures. So we will always say which ideas are the
# paper's, which we have reconstructed, and which are our own. The theory in this lesson is standard, and the
# experiments are ours.

# %%
import numpy as np
import pandas as pd
import sympy as sp
from scipy.stats import norm
from sympy import log

import fmlearn as fm
from fmlearn.exercises import lesson11 as ex
from fmlearn.views import lesson11 as show

# %% [markdown]
# ## Prior, density, posterior
#
# We start in an invented factory, where we know everything. Of every 130 gears, $A = 30$ are faulty and
# $B = 100$ are healthy. The faulty gears are the positive class, written $\omega_+$ (omega). The healthy
# gears are the negative class, $\omega_-$.
#
# We measure one feature, the vibration $x$. In faulty gears, $x$ has a normal distribution with mean 2 and
# variance 1, written $N(2, 1)$. In healthy gears, it has the distribution $N(0, 1)$. A gear arrives with
# $x = 1.5$, which is nearer to 2 than to 0. Is this gear probably faulty?
#
# The **prior** is the probability that a gear is positive, before we measure anything. It is the prevalence,
# $\pi = A/(A + B) = 0.23$.
#
# To use the measurement, we need the **density** of each class: $f_+$ for the positives and $f_-$ for the
# negatives. A density says how common each value of $x$ is within its class. Take a narrow interval of width
# $dx$ at the point $x$. It holds a share $f_+(x)\,dx$ of all the positives. So we expect it to hold
# $A f_+(x)\,dx$ positives and $B f_-(x)\,dx$ negatives.
#
# Our gear is one of the samples in that interval, and we know nothing else about it. So its probability of
# being positive is the share of those samples that are positive. The width $dx$ appears in both the numerator
# and the denominator, and cancels:
#
# $$p(x) = \Pr(\omega_+ \mid x) = \frac{A f_+(x)}{A f_+(x) + B f_-(x)}.$$
#
# This is the **posterior**: the probability that a gear is positive, after we have measured it. The formula
# is Bayes' rule from lesson 04, with the two densities in place of the true and false positive rates. Let us
# compute it for our gear.


# %%
def weighted(x):
    """A f+ and B f-."""
    return 30 * norm(2, 1).pdf(x), 100 * norm(0, 1).pdf(x)


def posterior_at(x):
    positives, negatives = weighted(x)
    return positives / (positives + negatives)


faulty, healthy = weighted(1.5)
print(f"f+(1.5) = {norm(2, 1).pdf(1.5):.3f}, times A = 30:  {faulty:.2f}")
print(f"f-(1.5) = {norm(0, 1).pdf(1.5):.3f}, times B = 100: {healthy:.2f}")
print(f"posterior at 1.5: {posterior_at(1.5):.3f}")

grid = np.linspace(-5, 7, 1201)  # intervals of width 0.01
show.anatomy(grid, norm(2, 1).pdf(grid), norm(0, 1).pdf(grid), A=30, B=100, at=1.5)

# %% [markdown]
# The posterior is below one half, so the gear is probably healthy. At $x = 1.5$, the density of the faulty
# gears is nearly three times the density of the healthy gears. But healthy gears are more than three times as
# common. So among the gears with this reading, slightly more are healthy than faulty.
#
# ### Exercise 1: a posterior by hand
#
# Another factory has 20 faulty gears for every 180 healthy ones. At some reading, the densities are
# $f_+ = 0.30$ and $f_- = 0.05$. What is the probability that a gear with that reading is faulty?

# %%
probability = ...

ex.posterior.check(probability)

# %% [markdown]
# ## No classifier makes fewer mistakes
#
# The **Bayes classifier** predicts the more probable class. It predicts positive when $p(x) > 1/2$, which is
# the same as $A f_+(x) > B f_-(x)$. (Books also call it the Bayes-optimal classifier, or the Bayes decision
# rule.) We will now prove that no classifier makes fewer mistakes on average.
#
# Take any classifier. Let $\hat y(x)$ be 1 where it predicts positive, and 0 where it predicts negative. Now
# look at the narrow interval at $x$. If the classifier predicts negative there, the $A f_+\,dx$ positives in
# the interval become misses. If it predicts positive, the $B f_-\,dx$ negatives become false alarms.
#
# To get the expected number of mistakes, we add up all the intervals. That sum is an integral:
#
# $$\mathrm{FN} + \mathrm{FP} = \int \bigl[(1 - \hat y)\,A f_+ + \hat y\,B f_-\bigr]\,dx.$$
#
# At each $x$, the expression in square brackets equals either $A f_+$ or $B f_-$. So it is at least as large
# as the smaller of the two. This holds at every $x$, so it also holds for the integrals:
#
# $$\mathrm{FN} + \mathrm{FP} \;\ge\; \int \min(A f_+,\; B f_-)\,dx.$$
#
# The right side does not depend on the classifier, so it is a lower bound for every classifier.
#
# The Bayes classifier reaches this bound. Where $B f_-$ is the smaller, it predicts positive, so its mistakes
# there are $B f_-\,dx$. Where $A f_+$ is the smaller, it predicts negative, so its mistakes are $A f_+\,dx$.
# Where the two are equal, the choice does not matter. That completes the proof.
#
# The proof did not use the shape of the densities or the number of features. It also covers a classifier that
# predicts at random. At each $x$, its error is a weighted average of the errors of the two possible
# predictions. Such an average is never below the smaller of the two.
#
# The bound is the area where the two curves $A f_+$ and $B f_-$ overlap. Divided by the number of samples, it
# is called the **Bayes error**. The next cell computes the area. As a check, it also tries many thresholds
# $t$, predicts positive for $x \ge t$, and reports the fewest mistakes that it finds.


# %%
def expected_matrix(t, A=30, B=100):
    """The expected counts of predicting positive for x >= t."""
    tp, fp = A * norm(2, 1).sf(t), B * norm(0, 1).sf(t)  # sf is the area to the right
    return fm.ConfusionMatrix(tp=tp, fn=A - tp, fp=fp, tn=B - fp)


thresholds = np.linspace(0, 3, 3001)
every = expected_matrix(thresholds)
overlap = np.minimum(*weighted(grid)).sum() * 0.01

print(f"area of the overlap:      {overlap:.2f} samples, or {overlap / 130:.1%}")
print(f"fewest mistakes found:    {np.min(every.fn + every.fp):.2f}")

# %% [markdown]
# The two numbers agree. With this feature, no amount of data or cleverness can give fewer mistakes. When the
# classes overlap, only a better *measurement* can help.
#
# ## The log-odds
#
# The **odds** of a positive are $p/(1 - p)$. The probabilities $p$ and $1 - p$ have the same denominator,
# $A f_+ + B f_-$, so it cancels:
#
# $$\frac{p}{1 - p} = \frac{A}{B} \cdot \frac{f_+(x)}{f_-(x)}.$$
#
# A logarithm turns this product into a sum. (We always use the natural logarithm.) The result is the
# **log-odds** $\ell$, also called the logit:
#
# $$
# \begin{aligned}
# \ell(x) &= \log\frac{p}{1 - p} \\
# &= \log\frac{A}{B} + \log\frac{f_+(x)}{f_-(x)}.
# \end{aligned}
# $$
#
# The first term depends only on the prior, so we call it the prior term. The second term depends only on the
# measurement. It is the logarithm of lesson 04's likelihood ratio, so it is called the **log-likelihood
# ratio** (LLR).
#
# To get the posterior back from the log-odds, use $p = 1/(1 + e^{-\ell})$. The Bayes classifier predicts
# positive when $\ell > 0$. It is 90% sure of its prediction when $|\ell| = \log 9 \approx 2.2$, and 99% sure
# when $|\ell| = \log 99 \approx 4.6$.
#
# Let us find the LLR for normal densities. A normal density with mean $\mu$ and variance $\sigma^2$ has the
# logarithm
#
# $$\log f(x) = -\tfrac12 \log(2\pi\sigma^2) - \frac{(x - \mu)^2}{2\sigma^2}.$$
#
# In this formula, $\pi$ is the number 3.14 and not the prevalence.
#
# Let the positives be $N(\mu, \sigma^2)$ and the negatives $N(0, \sigma^2)$. The LLR is
# $\log f_+ - \log f_-$. The two variances are equal, so the first terms cancel. When we expand the square,
# $x^2$ cancels too:
#
# $$
# \begin{aligned}
# \mathrm{LLR} &= \frac{x^2 - (x - \mu)^2}{2\sigma^2} \\
# &= \frac{2\mu x - \mu^2}{2\sigma^2} \\
# &= \frac{\mu x - \mu^2/2}{\sigma^2}.
# \end{aligned}
# $$
#
# We will let SymPy check such steps. It subtracts one side from the other, and simplifies the difference to 0.

# %%
A, B, mu, sigma, f_pos, f_neg = sp.symbols("A B mu sigma f_pos f_neg", positive=True)
x = sp.symbols("x", real=True)


def log_f(mean, variance):
    return -log(2 * sp.pi * variance) / 2 - (x - mean) ** 2 / (2 * variance)


p = A * f_pos / (A * f_pos + B * f_neg)
ell = log(A / B) + log(f_pos) - log(f_neg)
llr = log_f(mu, sigma**2) - log_f(0, sigma**2)

print("p from the log-odds:", sp.simplify(1 / (1 + sp.exp(-ell)) - p) == 0)
print("the log-likelihood ratio:", sp.simplify(llr - (mu * x - mu**2 / 2) / sigma**2) == 0)

# %% [markdown]
# For our gears, $\mu = 2$, $\sigma = 1$ and $A/B = 0.3$. So $\ell = \log 0.3 + 2x - 2$, which is a straight
# line. It crosses zero at $x = 1 - \tfrac12\log 0.3 = 1.602$. This point is the decision boundary of the
# Bayes classifier, or the **Bayes boundary**.
#
# ### Exercise 2: the boundary in general
#
# Find the Bayes boundary for $A$ positives from $N(\mu, \sigma^2)$ and $B$ negatives from $N(0, \sigma^2)$.
# Write it with `A`, `B`, `mu`, `sigma` and `log`.

# %%
boundary = ...

ex.boundary.check(boundary)

# %% [markdown]
# The explorer always has 130 samples. You can move the mean of the positives, and change how many of the
# samples are positive. The two shaded areas are the mistakes.
#
# Predict first. As the positives become rare, does the Bayes classifier make more mistakes or fewer? And what
# happens to its $F_1$?

# %%
show.explore_overlap()

# %%
for count in [65, 30, 3]:
    t = 1 + np.log((130 - count) / count) / 2  # where the log-odds are 0
    cm = expected_matrix(t, A=count, B=130 - count)
    print(f"A = {count:2}: boundary {t:.2f}, mistakes {cm.fn + cm.fp:4.1f}, F1 {cm.f1:.3f}")

# %% [markdown]
# When you move the classes closer together, the overlap grows, as you would expect.
#
# The effect of class imbalance is more surprising. With only a few positives, the boundary moves to the
# right, beyond the mean of the positives. So the classifier misses most of the positives. It makes *fewer*
# mistakes than before, but its $F_1$ is much lower.
#
# We asked for the fewest mistakes, and we got them. Lesson 01 warned that this is a poor goal when one class
# is rare.
#
# ## The fewest mistakes is not the best $F$
#
# Perhaps no classifier can have a higher $F_1$ on the same problem? For our 30 faulty gears we can find out,
# because we have the expected confusion matrix at every threshold.

# %%
chosen = {"Bayes": 1 - np.log(0.3) / 2, "best F1": thresholds[np.argmax(every.f1)]}

for name, t in chosen.items():
    cm = expected_matrix(t)
    print(
        f"{name:<7}  x ≥ {t:.3f}  posterior there {posterior_at(t):.3f}  "
        f"FN {cm.fn:5.2f}  FP {cm.fp:.2f}  mistakes {cm.fn + cm.fp:.2f}  F1 {cm.f1:.3f}"
    )
show.error_against_f(thresholds, every.fn + every.fp, every.f1)

# %% [markdown]
# The Bayes classifier does not have the best $F_1$. Move the boundary from 1.602 to 1.324. The samples
# between these two points are now predicted positive. Their posteriors are between 0.364 and 0.5, so each of
# them is *probably negative*. By our proof, this move must add mistakes, and it adds almost one. Yet $F_1$
# rises from 0.713 to 0.729.
#
# Our proof worked because the number of mistakes is a sum over the intervals. So we could decide each
# interval separately. But $F_1$ is a ratio:
#
# $$F_1 = \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP}}.$$
#
# Finding one more positive removes one mistake, and it also adds 2 to the numerator. One more false alarm
# only adds one mistake. So finding a positive raises $F_1$ by more than a false alarm lowers it.
#
# The Bayes classifier is therefore not the best for $F$, even when it knows the true densities. But why is
# the best threshold at a posterior of 0.364? Lesson 13 solves that puzzle.
#
# ## Naive Bayes
#
# In real life, nobody gives us $f_+$ and $f_-$, so we must estimate them. With $d$ features, each density is
# a function of $d$ variables. Suppose that we use a histogram, with ten intervals for each of nine features.
# That histogram has a billion bins, but we have only a few hundred samples to put in them. This problem is
# the **curse of dimensionality**.
#
# **Naive Bayes** avoids it by assuming that the features are independent *within each class*. This assumption
# is called **conditional independence**. Write $f_{+,j}$ for the density of feature $j$ among the positives.
# The density of the positives is then a product:
#
# $$f_+(x) = f_{+,1}(x_1) \cdots f_{+,d}(x_d).$$
#
# The same holds for the negatives. The logarithm of a product is a sum, so the log-odds are
#
# $$\ell(x) = \log\frac{A}{B} + \sum_{j=1}^{d} \bigl[\log f_{+,j}(x_j) - \log f_{-,j}(x_j)\bigr].$$
#
# So each feature adds one term to the log-odds. A feature's term is its own log-likelihood ratio. A term
# above zero favours the positive class, and a term below zero favours the negative class.
#
# **Gaussian naive Bayes** makes a second assumption: each feature's density is normal. To train it, we only
# need to compute a mean and a variance for each feature in each class.
#
# The code has two more details. First, we **standardise** each feature: we shift and scale it to have mean 0
# and variance 1 on the training rows. Its units then do not matter. Second, we add a small number, `floor`,
# to every variance. For now, its only purpose is to prevent a division by zero.


# %%
def log_normal(x, mean, variance):
    return -np.log(2 * np.pi * variance) / 2 - (x - mean) ** 2 / (2 * variance)


def feature_terms(X, y, new, floor):
    """Learn from X and y. Return each feature's term of the log-odds, for each row of `new`."""
    centre, scale = X.mean(axis=0), X.std(axis=0)
    X, new = (X - centre) / scale, (new - centre) / scale
    pos, neg = X[y == 1], X[y == 0]
    log_f_pos = log_normal(new, pos.mean(axis=0), pos.var(axis=0) + floor)
    log_f_neg = log_normal(new, neg.mean(axis=0), neg.var(axis=0) + floor)
    return log_f_pos - log_f_neg


def naive_log_odds(X, y, new, floor):
    return np.log(np.sum(y == 1) / np.sum(y == 0)) + feature_terms(X, y, new, floor).sum(
        axis=1
    )


# %% [markdown]
# That is the entire classifier. Let us train it on half of the Wisconsin biopsies, with all nine features
# this time. On the other half, we compare it with the package's `fm.NaiveBayes`, whose `decision_function`
# returns $\ell$.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split


def load(name):
    data = fm.datasets.load_keel(name)
    return data.X.to_numpy(dtype=float), np.asarray(data.y)


X, y = load("wisconsin")
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.5, stratify=y, random_state=0
)
ours = naive_log_odds(X_train, y_train, X_test, floor=1e-9)
model = fm.NaiveBayes(variance_floor=1e-9).fit(X_train, y_train)

print("same as the package:", np.allclose(ours, model.decision_function(X_test)))
print(f"F1 = {fm.confusion_matrix(y_test, ours > 0).f1:.3f}")
print(f"log-odds run from {ours.min():.0f} to {ours.max():.0f}")
print("posteriors that round to exactly 1:", np.sum(1 / (1 + np.exp(-ours)) == 1))

# %% [markdown]
# The classifier has a good $F_1$. But look at the size of its log-odds. When $\ell$ is above about 37, the
# computer rounds the posterior to exactly 1. That is why we work with $\ell$, and convert it to a probability
# only for display. A few hundred biopsies cannot justify so much certainty.
#
# ## Can we believe naive Bayes when it is sure?
#
# This question is important for the paper's classifier. The **confidence** of a prediction is the posterior
# of the predicted class, which is the larger of $p$ and $1 - p$. Choose a limit $\tau$ (tau), such as 0.9.
# The samples whose confidence is at most $\tau$ form the **error-prone zone**, or "the zone" for short.
#
# The paper sends only the samples in the zone to its second stage. Outside the zone, the prediction of naive
# Bayes is final.
#
# So let us check the confident predictions. We get held-out log-odds by ten-fold cross-validation, and keep
# the samples whose confidence is above 99%. A model is **calibrated** if its probabilities match how often
# things really happen. If naive Bayes is calibrated, fewer than 1% of these predictions will be wrong.
#
# We use four data sets from KEEL, a public collection of classification problems.


# %%
def check_confidence(X, y, floor=1e-9):
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    model = fm.NaiveBayes(variance_floor=floor)
    log_odds = cross_val_predict(model, X, y, cv=folds, method="decision_function")
    sure, wrong = np.abs(log_odds) > np.log(99), (log_odds > 0) != y
    return {
        "rows": len(y),
        "99% sure": sure.sum(),
        "of which wrong": np.sum(sure & wrong),
        "% wrong": round(100 * wrong[sure].mean(), 1),
        "F1": round(fm.confusion_matrix(y, log_odds > 0).f1, 3),
    }


sets = {name: load(name) for name in ["wisconsin", "vehicle1", "yeast3", "ecoli3"]}
pd.DataFrame([check_confidence(*data) for data in sets.values()], index=list(sets))

# %% [markdown]
# On all four data sets, far more than 1% of the confident predictions are wrong. The model is
# **overconfident**. The worst case is `yeast3`, the example that opened this lesson.
#
# This does not contradict our proof. The proof was about the true densities. Naive Bayes uses estimated
# densities, which rest on two assumptions: the features are independent within each class, and they are
# normal. We will see what happens when each assumption is false.
#
# ## First cause: dependent features
#
# Suppose that someone pastes a column into the table a second time. The copy adds no information. But naive
# Bayes treats it as an independent feature, so the same term is added to the log-odds twice.
#
# ### Exercise 3: one feature, counted three times
#
# One sample in ten is positive. There is only one feature. For a certain sample, its value is four times as
# likely for a positive as for a negative: $f_+/f_- = 4$. By accident, the table holds three identical copies
# of this feature. What is the true posterior, and what posterior does naive Bayes report?

# %%
posteriors = {"true": ..., "naive": ...}

ex.three_copies.check(posteriors)

# %% [markdown]
# Correlated features are like partial copies of each other. In a simple case, we can calculate exactly how
# much naive Bayes exaggerates.
#
# Take two features that are **jointly normal**, which means that every weighted sum of them is normal. Within
# each class, both features have variance 1, and their correlation is $\rho$ (rho). Both have mean $m$ for the
# positives, and mean 0 for the negatives.
#
# By our formula for the LLR, the two features' terms are $m x_1 - m^2/2$ and $m x_2 - m^2/2$. Naive Bayes
# adds them:
#
# $$\text{naive LLR} = m(x_1 + x_2) - m^2.$$
#
# To find the true LLR, we describe each sample by two new features: the sum $x_1 + x_2$ and the difference
# $x_1 - x_2$. No information is lost, because we can recover $x_1$ and $x_2$ from them.
#
# The covariance of the sum and the difference is $\operatorname{Var} x_1 - \operatorname{Var} x_2 = 0$, so
# they are uncorrelated. Jointly normal variables that are uncorrelated are also independent. So for these two
# new features, it is correct to add the terms.
#
# The difference has the same distribution in both classes, so its term is 0. The sum has mean $2m$ for the
# positives and 0 for the negatives. Its variance is $1 + 1 + 2\rho$. So we use the formula for the LLR again,
# with $\mu = 2m$ and $\sigma^2 = 2 + 2\rho$:
#
# $$
# \begin{aligned}
# \text{true LLR} &= \frac{2m\,(x_1 + x_2) - (2m)^2/2}{2 + 2\rho} \\
# &= \frac{m(x_1 + x_2) - m^2}{1 + \rho} \\
# &= \frac{\text{naive LLR}}{1 + \rho}.
# \end{aligned}
# $$
#
# Naive Bayes therefore multiplies the true LLR by $1 + \rho$. SymPy checks the algebra.

# %%
x1, x2, m, rho = sp.symbols("x1 x2 m rho", real=True)
term = log_f(m, 1) - log_f(0, 1)

naive = term.subs(x, x1) + term.subs(x, x2)
true = (log_f(2 * m, 2 + 2 * rho) - log_f(0, 2 + 2 * rho)).subs(x, x1 + x2)
print("true = naive / (1 + ρ):", sp.simplify(true - naive / (1 + rho)) == 0)

# %% [markdown]
# The explorer shows 300 simulated samples of each class, with $m = 1.5$. The grey band is the error-prone
# zone, where naive Bayes is at most 90% sure. Will the band change when you change the correlation? Should it
# change?

# %%
show.explore_correlation(m=1.5)

# %% [markdown]
# The band never changes. Naive Bayes sees only the distribution of each feature alone, and that distribution
# is the same at every $\rho$.
#
# The dashed lines show where the zone would end if we used the true posterior. As $\rho$ grows, the two
# classes overlap more, and more mistakes fall outside the grey band. With a negative $\rho$, naive Bayes is
# less confident than it should be.
#
# Is dependence the cause of the overconfidence on the real data? `vehicle1` describes the outlines of toy
# vehicles by 18 measures of shape, and many of these are strongly correlated.
#
# There is a neat way to find out. Within each class, shuffle every column separately. Each feature keeps
# exactly the values that it had, so its mean and variance do not change. But the features are now independent
# within each class, just as naive Bayes assumes. The next cell repeats our check on the shuffled data.


# %%
def made_independent(X, y):
    rng, X = np.random.default_rng(0), X.copy()
    for label in (0, 1):
        X[y == label] = rng.permuted(X[y == label], axis=0)
    return X, y


X, y = sets["vehicle1"]
correlations = np.corrcoef(X[y == 0].T)[np.triu_indices(18, k=1)]
print(f"{np.sum(np.abs(correlations) > 0.9)} pairs correlate beyond ±0.9 in the negatives")

pd.DataFrame(
    [check_confidence(*made_independent(*data)) for data in sets.values()], index=list(sets)
)

# %% [markdown]
# On `vehicle1`, the confident mistakes fall from 101 to 2. So on this data set, dependence was the cause.
# Shuffling is only a diagnosis and not a solution, because it needs the true labels. Lesson 16 gives
# solutions.
#
# The other three data sets keep most of their confident mistakes, and `yeast3` has hardly changed. So there
# must be a second cause.
#
# ## Second cause: a variance of nearly zero
#
# The log-odds are a sum, so we can look for the term that causes the mistakes. The next cell takes the
# *negative* yeast proteins, and finds the median of each feature's term. For these proteins, a term above
# zero favours the wrong class. We try our tiny floor, and also a larger floor of 0.03.

# %%
X, y = sets["yeast3"]
names = list(fm.datasets.load_keel("yeast3").X.columns)
median_terms = pd.DataFrame(
    {
        floor: np.median(feature_terms(X, y, X[y == 0], floor), axis=0)
        for floor in [1e-9, 0.03]
    },
    index=names,
)

pox = X[:, names.index("Pox")]
print(f"Pox is 0 in {np.sum(pox[y == 1] == 0)} of {np.sum(y == 1)} positives")
print(f"     and in {np.sum(pox[y == 0] == 0)} of {np.sum(y == 0)} negatives")
print("its term: {:.1f}, or {:.1f} with the floor".format(*median_terms.loc["Pox"]))
show.votes(median_terms)

# %% [markdown]
# With the tiny floor, the term of the feature `Pox` outweighs the other seven. Yet this feature has almost no
# information. `Pox` is 0 in all of the positives, and also in 99% of the negatives. So a value of 0 should
# hardly change the log-odds.
#
# The trouble is that the variance of `Pox` among the positives is 0. The area under a density must be 1, so a
# very narrow normal density is also very tall.
#
# We can calculate the effect. A value of 0 is at or near the mean of both classes, so the part of $\log f$
# that contains $(x - \mu)^2$ is about zero for both. Only the first part of $\log f$ remains. Write
# $\sigma_+^2$ and $\sigma_-^2$ for the variances of the two classes. Then
#
# $$
# \begin{aligned}
# \text{term} &\approx -\tfrac12\log(2\pi\sigma_+^2) + \tfrac12\log(2\pi\sigma_-^2) \\
# &= \tfrac12 \log\frac{\sigma_-^2}{\sigma_+^2}.
# \end{aligned}
# $$
#
# Here $\sigma_-^2 \approx 1$, and $\sigma_+^2$ is just the floor, $10^{-9}$. So the term is 10.4, which
# multiplies the odds of nearly every protein by more than 30,000. This number comes from our choice of
# `floor`, and not from the data. In `ecoli3`, the feature `Chg` has the same effect.
#
# The solution is a larger floor, which is called **variance smoothing**. We add 0.03 to each variance. The
# standard deviation within a class is then at least $\sqrt{0.03} \approx 0.17$ times the feature's overall
# standard deviation.
#
# This floor is the default of `fm.NaiveBayes`, and it is our addition to the paper. We chose its value on
# KEEL data sets other than the twelve that this course uses. However, some of those were made from the same
# yeast and *E. coli* data, so the next result may be a little optimistic. Here is our check again, with the
# larger floor.

# %%
X, y = sets["ecoli3"]
constant = fm.datasets.load_keel("ecoli3").X.columns[np.ptp(X[y == 1], axis=0) == 0]
print("constant among the positives of ecoli3:", *constant)

pd.DataFrame(
    [check_confidence(*data, floor=0.03) for data in sets.values()], index=list(sets)
)

# %% [markdown]
# On `yeast3`, the confident mistakes fall from 624 to 10, and $F_1$ rises from 0.236 to 0.687. On `ecoli3`,
# the confident mistakes fall from 65 to 14. But the floor hardly helps on `vehicle1`, just as shuffling
# hardly helped on `yeast3`. So the two causes are separate.
#
# Neither change helps much on `wisconsin`. The remaining suspect there is the normal density, which is a poor
# model of a grade that takes whole values from 1 to 10. Even with the floor, more than 1% of the confident
# predictions are wrong on all four data sets.
#
# ### Exercise 4: mistakes that the second stage cannot correct
#
# The paper's second stage sees only the samples in the zone, so it cannot correct a mistake outside the zone.
# Write a function that counts those mistakes.
#
# A sample is predicted positive when $\ell > 0$. It is outside the zone when its confidence is above `tau`.
# Both `y` and `log_odds` are arrays.


# %%
def beyond_repair(y, log_odds, tau):
    return ...


ex.beyond_repair.check(beyond_repair)

# %% [markdown]
# ## In scikit-learn
#
# Our classifier is the same as a `StandardScaler` followed by `GaussianNB`. Our floor is the setting
# `var_smoothing`. We compare them on `page-blocks0`, whose features range from small fractions to areas of
# thousands of pixels.

# %%
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = load("page-blocks0")
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.5, stratify=y, random_state=0
)
scaled = make_pipeline(StandardScaler(), GaussianNB(var_smoothing=0.03))
unscaled = GaussianNB(var_smoothing=0.03)
ours = naive_log_odds(X_train, y_train, X_test, floor=0.03) > 0

for name, model in [("scaled", scaled), ("not scaled", unscaled)]:
    predicted = model.fit(X_train, y_train).predict(X_test)
    F1 = fm.confusion_matrix(y_test, predicted).f1
    print(
        f"{name:>10}: {np.sum(predicted != ours):3} predictions differ from ours, F1 = {F1:.2f}"
    )

# %% [markdown]
# With the scaler, scikit-learn makes the same predictions as our code. But there are two traps. First, the
# default `var_smoothing` is $10^{-9}$, the same tiny floor that failed on `yeast3`.
#
# Second, scikit-learn multiplies `var_smoothing` by the *largest* variance among the features. Without
# scaling, the largest variance here belongs to an area. The floor is then far larger than the variances of
# the small features, so the model almost ignores those features.

# %% [markdown]
# ## Recap
#
# The posterior is the share of the samples at $x$ that are positive. The Bayes classifier predicts positive
# where the posterior is above one half. No classifier makes fewer mistakes on average, and the mistakes that
# remain come from the overlap of the classes. But the Bayes classifier does not have the best $F$. In our
# example, the best $F$ needs a lower threshold.
#
# Gaussian naive Bayes estimates the log-odds as a prior term, plus one term for each feature. We found two
# causes of overconfidence. Dependent features make it count the same information several times. A feature
# that is constant within one class gets a huge term. Variance smoothing solves the second problem, but not
# the first.
#
# ## Questions
#
# <details>
# <summary>Your test set shows fewer mistakes than the Bayes error. Is the theorem wrong?</summary>
#
# No. The theorem is about the *expected* number of mistakes, and a small test set can be lucky. If the gap is
# too large for luck, your model has information beyond the features for which the Bayes error was calculated.
# Look for data leakage.
#
# </details>
#
# <details>
# <summary>Height and weight are both larger in one class than in the other. Does that alone break the naive assumption?</summary>
#
# No. If two features both depend on the class, they are correlated over the whole data set, and naive Bayes
# allows that. It assumes only that they are independent *within* each class. The assumption is false if,
# among the positives alone, the taller people are also heavier. (For height and weight, of course, they are.)
#
# </details>
#
# <details>
# <summary>Does overconfidence always change the predictions?</summary>
#
# No. In the correlation explorer, the classes are equally common, so the prior term is 0. Multiplying $\ell$
# by $1 + \rho$ then does not change its sign. That is one reason why naive Bayes often classifies well
# although its probabilities are absurd.
#
# With class imbalance, the exaggerated LLR has too much weight against the prior term, so the boundary does
# move. In both cases, the error-prone zone is too narrow.
#
# </details>
#
# <details>
# <summary>If a floor of 0.03 is good, why not 30?</summary>
#
# That floor would be far larger than every real variance. All the densities would be wide and nearly alike,
# so every feature's term would be near 0. The prior alone would decide, and the model would predict negative
# for every sample.
#
# </details>
#
# Naive Bayes estimates the whole distribution of each class, and the decision boundary follows from those
# estimates. Why not look for the boundary directly? That is the idea of [lesson 12, The
# perceptron](12_perceptron.ipynb). Lesson 13 then returns to our gears, and finds the boundary with the best
# $F$.
#
# ## Further reading
#
# - Domingos and Pazzani (1997), "On the optimality of the simple Bayesian classifier under zero-one
#   loss", *Machine Learning* 29, 103–130. Why naive Bayes can pick the right class with badly wrong
#   probabilities.
# - scikit-learn's [guide to naive Bayes](https://scikit-learn.org/stable/modules/naive_bayes.html). The
#   same idea with other densities, for word counts and for yes-or-no features.
