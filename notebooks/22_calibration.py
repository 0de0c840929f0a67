# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '06'
#     - '09'
#     - '10'
#     part: IV
#     question: It says 70%. Does that happen seven times in ten?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 22 · Can you believe the probabilities?
#
# A man of 72 has a blood test, and the result is rather high. We ask three models for the probability that he
# will die within five years. All three were fitted to the same people, but they say 28%, 45% and 71%. You
# look up their test results to decide which one to believe. All three have an AUC of about 0.83.
#
# The AUC cannot help here, because it measures only whether a model ranks people in the right order. This man
# does not want to know his rank. He wants to know his risk. In this lesson you will learn to check whether a
# model's probabilities are right. You will also learn to correct them, and to work out how much wrong
# probabilities cost.
#
# *You need the AUC from [lesson 06](06_roc_and_auc.ipynb), the threshold with the lowest cost from [lesson
# 09](09_choosing_a_threshold.ipynb), and the intervals from [lesson 10](10_is_the_difference_real.ipynb).
# Allow 80 minutes. A good place for a break is before "The expected calibration error can mislead".*

# %%
import numpy as np
import pandas as pd
from scipy.special import expit, logit

import fmlearn as fm
from fmlearn.exercises import lesson22 as ex
from fmlearn.views import lesson22 as show

# %% [markdown]
# ## Three models of the same risk
#
# The data come from a Mayo Clinic study of 7,874 residents of Olmsted County, Minnesota, aged 50 or more. We
# know each person's age and sex. We also know the blood levels of two antibody fragments, called kappa and
# lambda. A positive is someone who died within five years.
#
# The study lost contact with some people before five years had passed. Their outcomes are **censored**: we
# know that they were alive when last seen, but we do not know their true label. So we leave them out.

# %%
everyone = fm.datasets.load_cohort("flchain")
people = fm.datasets.load_cohort("flchain", years=5)

print(f"{len(everyone) - len(people)} left out, {len(people):,} kept")
print(f"{people['y'].sum()} died, or {people['y'].mean():.1%}")

# %% [markdown]
# Leaving these people out causes a small bias. A person who was followed for only two years is kept if they
# died in that time, but is left out if they lived. So we drop only survivors, and 12.2% overestimates the
# risk. Few people are dropped, so the bias is small. Lesson 25 shows an estimate that uses everyone, and it
# gives 12.0%. Even so, our models are for teaching, and not for advising anyone.
#
# We fit three models. The first is a logistic regression, and the second is naive Bayes. The third is the
# same logistic regression after **oversampling**, which is a popular treatment for class imbalance. Each
# death appears seven times in its training data, so that the two classes are about equal in size.
#
# Half of the rows are the training set. A quarter are a validation set, which we will use later to correct
# the models. The last quarter is the test set.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB


def features(table):
    decades, male = (table["age"] - 65) / 10, table["sex"] == "M"
    return np.column_stack([decades, male, np.log(table[["kappa", "lambda"]])])


train, rest = train_test_split(people, test_size=0.5, stratify=people["y"], random_state=0)
valid, test = train_test_split(rest, test_size=0.5, stratify=rest["y"], random_state=0)
copied = pd.concat([train] + 6 * [train[train["y"] == 1]])

models = {
    "logistic": LogisticRegression().fit(features(train), train["y"]),
    "naive Bayes": GaussianNB().fit(features(train), train["y"]),
    "oversampled": LogisticRegression().fit(features(copied), copied["y"]),
}
y = test["y"].to_numpy()
forecasts = {name: m.predict_proba(features(test))[:, 1] for name, m in models.items()}

man = pd.DataFrame([{"age": 72, "sex": "M", "kappa": 2.5, "lambda": 2.8}])  # invented
for name, model in models.items():
    risk = model.predict_proba(features(man))[0, 1]
    print(f"{name:<12} says {risk:.0%}   AUC {fm.roc_auc(y, forecasts[name]):.3f}")

# %% [markdown]
# ## The reliability curve
#
# A predicted probability is also called a *forecast*. One man's outcome cannot prove a forecast wrong,
# because each model said that he might live and that he might die. But suppose that a hundred people are each
# told 70%, and only thirty of them die. Then the forecasts were wrong.
#
# A model is **calibrated** if its forecasts match what happens. Among all the people who get the forecast
# $s$, the share of positives must be $s$.
#
# To check this, sort the 1,920 test people by their forecasts, and divide them into ten bins of 192. For each
# bin, plot the share who died against the mean forecast. This is lesson 09's reliability diagram, which is
# also called a **reliability curve** or a **calibration curve**. Each vertical bar is a 95% interval for the
# share in that bin.

# %%
print("In the five lowest bins, which lie close together in the corner of the picture:")
for name, s in forecasts.items():
    safest = s < np.median(s)
    print(
        f"{name:<12} expected {s[safest].sum():3.0f} deaths, and {y[safest].sum()} happened"
    )
show.reliability(y, forecasts)

# %% [markdown]
# The logistic model's curve follows the diagonal, so that model is well calibrated. The oversampled model
# overestimates the risk in every bin. So of the three answers that the man was given, he should believe the
# logistic model's 28%.
#
# Naive Bayes is **overconfident**: its high forecasts are too high, and its low forecasts are too low. The
# picture shows the high end. The printed counts show the low end, where naive Bayes expected only half of the
# deaths that happened.
#
# One cause is that kappa and lambda rise together. Naive Bayes treats them as independent, so it counts the
# same evidence twice. If we remove either feature, about half of the overconfidence disappears. The model's
# other assumptions, such as a normal distribution for each feature, are not exactly true either.
#
# A reliability curve is noisy, so we should see how a *perfect* model looks before we judge a real one. Below
# we take the logistic model's forecasts, and *simulate* each outcome with exactly the forecast probability.
# These forecasts are then perfectly calibrated.

# %%
show.noise(forecasts["logistic"], sizes=[200, 2000])

# %% [markdown]
# With 200 people, each bin holds only twenty. One more death then moves a point by 0.05, so a perfect model
# can look very bad. Always draw the curve with its intervals. Even then, about one interval in twenty will
# miss the diagonal by chance. Look for several neighbouring bins that miss on the same side.
#
# ## Proper scoring rules: the Brier score and the log loss
#
# To compare models, or to train one, we want a single number. So we give each forecast a **loss**, which is a
# penalty that depends on what happened.
#
# Suppose that you forecast 0.8. One natural loss is the squared distance between the forecast and the
# outcome. It is $0.2^2 = 0.04$ if the person dies, and $0.8^2 = 0.64$ if the person lives. The mean of this
# loss over all the samples is the **Brier score**.
#
# Another loss starts from the probability that you gave to the outcome that really happened. The loss is
# minus the natural logarithm of that probability. It is $-\ln 0.8 = 0.22$ if the person dies, and
# $-\ln 0.2 = 1.61$ if the person lives. Its mean is the **log loss**, or **cross-entropy**. For both metrics,
# lower is better.
#
# ### Exercise 1: two losses by hand
#
# Four people were given the probabilities 0.9, 0.5, 0.2 and 0.01. The first and the last died. Find the Brier
# score and the log loss, to two decimal places. Notice which person adds the most to each.

# %%
fines = {"brier": ..., "log_loss": ...}

ex.four_fines.check(fines)

# %% [markdown]
# Neither metric means much alone, because any sensible forecast of a rare event has a small loss. So we need
# a baseline. We use the *constant forecast*, which gives everyone the prevalence as their risk.


# %%
def brier(y, s):
    return np.mean((s - y) ** 2)


def log_loss(y, s):
    given_to_outcome = np.where(y == 1, s, 1 - s)
    with np.errstate(divide="ignore"):  # the log of 0 is minus infinity
        return -np.mean(np.log(given_to_outcome))


constant = np.full(len(y), train["y"].mean())
for name, s in (forecasts | {"constant": constant}).items():
    print(f"{name:<12} Brier {brier(y, s):.3f}   log loss {log_loss(y, s):.3f}")

# %% [markdown]
# Both metrics rank the logistic model first. Both also say that the oversampled model is worse than the
# constant forecast, although its AUC is high.
#
# Why do we use these two losses, and not the plain distance $|s - y|$? Suppose that you know that the risk is
# 0.2, and you forecast 0.2. One time in five the person dies, and the distance is 0.8. Otherwise the distance
# is 0.2. So the average distance is 0.32. Now suppose that you forecast 0, which you know to be wrong. The
# average distance is then only 0.2. So the plain distance rewards false certainty.
#
# A good loss does not do that. A loss is a **strictly proper scoring rule** if the true probability gives a
# lower expected loss than any other forecast. Let us prove that both of our losses are strictly proper. Write
# $p$ for the true risk, which lies between 0 and 1, and $s$ for the forecast.
#
# **The Brier score.** With probability $p$ the person dies, and the loss is $(1-s)^2$. Otherwise the loss is
# $s^2$. Multiply out the expected loss. Then add and subtract $p^2$ to complete the square:
#
# $$\begin{aligned}
# &p\,(1-s)^2 + (1-p)\,s^2 \\
# &\quad = s^2 - 2ps + p \\
# &\quad = (s^2 - 2ps + p^2) + p - p^2 \\
# &\quad = (s-p)^2 + p\,(1-p).
# \end{aligned}$$
#
# The forecast $s$ has no effect on the second term. The first term is zero at $s = p$, and positive
# everywhere else. So the expected loss is lowest at $s = p$. $\blacksquare$
#
# **The log loss.** The expected loss is $-p \ln s - (1-p)\ln(1-s)$. Differentiate it with respect to $s$, and
# put the two terms over a common denominator:
#
# $$\begin{aligned}
# -\frac{p}{s} + \frac{1-p}{1-s} &= \frac{-p\,(1-s) + (1-p)\,s}{s\,(1-s)} \\
# &= \frac{s-p}{s\,(1-s)}.
# \end{aligned}$$
#
# The denominator is positive, so the derivative has the sign of $s - p$. The expected loss therefore falls
# while $s < p$, and rises once $s > p$. It is lowest at $s = p$. $\blacksquare$
#
# The first proof also shows that the Brier score has two parts. Take all the people who got the same forecast
# $s$, and let $p$ be the share of them who die.
#
# The term $(s-p)^2$ is their squared distance from the diagonal of the reliability curve. This is the
# **calibration** term. The term $p(1-p)$ is small only when nearly all of the group live, or nearly all of
# them die. So it measures **discrimination**, which is how well the model separates the classes. It is called
# the **refinement** term.
#
# The constant forecast has a calibration term of zero, but it has the largest possible refinement term. The
# Brier score is the sum of both terms. So a lower Brier score does not by itself mean better calibration.
#
# ### Exercise 2: what oversampling does to a forecast
#
# When each positive is copied $w$ times, its loss is counted $w$ times. The expected squared loss becomes
# $w\,p\,(1-s)^2 + (1-p)\,s^2$. Which forecast $s$ makes this loss lowest? Give a formula in `w` and `p`.

# %%
import sympy

w, p, s = sympy.symbols("w p s")
best_report = ...

ex.copied_positives.check(best_report)

# %% [markdown]
# ## The calibration slope and intercept
#
# A high loss tells us that something is wrong, but not what is wrong. There are two usual faults: the
# forecasts are all too high (or too low), or they are overconfident. Both faults are simplest to describe in
# **log-odds**, $\ell = \ln\frac{s}{1-s}$. A probability of 0.5 has log-odds 0. The probabilities 0.1 and 0.9
# have log-odds $-2.2$ and $+2.2$. SciPy's `logit` turns $s$ into $\ell$, and `expit` turns $\ell$ back into
# $s$.
#
# Let us spoil the good model on purpose, by replacing $\ell$ with $a + b\,\ell$. The *shift* $a$ raises or
# lowers every forecast. The *scale* $b$ changes the model's confidence. A scale above 1 pushes the forecasts
# towards 0 and 1, and a scale below 1 draws them towards one half.
#
# Before you move the sliders, predict what each one will do to the AUC, the Brier score and the log loss.
# Then try to imitate the reliability curves of the other two models.

# %%
show.explore_distortion(y, forecasts["logistic"])

# %% [markdown]
# No setting changes the order of any two people, so the ROC curve and the AUC never change. But the decisions
# do change. At a threshold of 0.2, the share of people who are predicted positive runs from almost none to
# all. A shift of $+2$ imitates the oversampled model. A scale of 2 with a shift of $+1.5$ imitates naive
# Bayes.
#
# To diagnose a real model, we work backwards. We look for the $a$ and $b$ that give the lowest log loss.
# Finding them is the same as fitting a logistic regression of the outcome on $\ell$.
#
# The fitted $b$ is the **calibration slope**. A slope *below* 1 says that the log-odds need to shrink. So the
# model was overconfident, as overfitted models often are.
#
# Next, hold $b$ at 1 and fit only $a$. This $a$ is the **calibration intercept**. An intercept *below* 0 says
# that the log-odds need to fall. So the forecasts were too high on average.
#
# Notice that both numbers describe the *correction*, and not the fault. Our shift of $+2$ would show as an
# intercept of about $-2$. Our scale of 2 would show as a slope of about one half. `fm.report` gives both
# numbers, with intervals.

# %%
for name, s in forecasts.items():
    found = fm.report(y, s).to_dict()["calibration"]["metrics"]
    print(name)
    for part in ["slope", "intercept"]:
        print(
            f"  {part:<9}", "{value:5.2f}  ({low:.2f} to {high:.2f})".format(**found[part])
        )

# %% [markdown]
# The logistic model's intervals contain the ideal values, which are a slope of 1 and an intercept of 0. Naive
# Bayes has a slope of 0.58, so it is overconfident.
#
# The oversampled model has a good slope, but its intercept is $-1.95$. We could have predicted that number.
# Seven copies of each death multiply everyone's odds by 7, which adds $\ln 7 = 1.95$ to the log-odds. The
# model learned its training data correctly, but those data described a county where half of the people die.
# Dropping negatives, or setting `class_weight="balanced"`, causes the same kind of miscalibration.
#
# ## The expected calibration error can mislead
#
# You will often see calibration reported as the **expected calibration error**, or ECE. To compute it, divide
# the range from 0 to 1 into bins of equal width. In each bin, take the absolute gap between the mean forecast
# and the share of positives. Then average the gaps, weighting each bin by the number of people in it.
#
# That sounds like exactly the metric we want. Let us try it on the simulated, *perfect* forecasts, and
# average it over 200 test sets.


# %%
def ece(y, s, bins=10):
    place = np.minimum((s * bins).astype(int), bins - 1)
    excess = [np.sum(s[place == k] - y[place == k]) for k in np.unique(place)]
    return np.sum(np.abs(excess)) / len(y)  # a bin's excess is its gap times its size


rng = np.random.default_rng(0)
for size in [200, 2000]:
    risks = rng.choice(forecasts["logistic"], (200, size))
    outcomes = rng.random(risks.shape) < risks
    for bins in [10, 50]:
        errors = [ece(died, s, bins) for died, s in zip(outcomes, risks, strict=True)]
        print(f"perfect, {size:>4} people, {bins} bins: {np.mean(errors):.3f}")

print(f"naive Bayes on the test set:   {ece(y, forecasts['naive Bayes']):.3f}")
print(f"the constant on the test set:  {ece(y, constant):.3f}")

# %% [markdown]
# The true calibration error in the first four lines is zero. But chance causes a gap in every bin, and
# absolute gaps cannot cancel. So the ECE is too high, and it grows when there are more bins or fewer people.
# A perfect model tested on 200 people looks as bad as naive Bayes does on 1,920.
#
# The last line shows a second fault. The useless constant forecast gets a perfect ECE, because the ECE
# ignores discrimination. The next exercise asks you to find a third fault.
#
# ### Exercise 3: fool the ECE
#
# There are four people, and only the first dies. If we tell them all 0.25, the Brier score is 0.1875. Give
# four probabilities that have a *worse* Brier score than that, but an ECE of zero. There are two bins. All
# your probabilities must fall in the lower bin, below 0.5.

# %%
four_probabilities = ...

ex.fool_ece.check(four_probabilities)

# %% [markdown]
# ## Three ways to recalibrate
#
# If a model ranks people well and only its probabilities are wrong, we can keep the model and transform its
# output. This is called **recalibration**. There are three common methods.
#
# **Platt scaling** fits $a$ and $b$, as our diagnosis did. It then reports the probability whose log-odds are
# $a + b\,\ell$.
#
# **Temperature scaling** is the usual choice for neural networks. It fits a single number $T$, and uses the
# log-odds $\ell/T$. So it changes the scale, but it has no shift.
#
# **Isotonic regression** fits a step function. The function may have any shape, provided that it never goes down.
#
# A recalibration is a fitted model too. It must learn from rows that the original model has not seen, because
# a model looks too good on its own training rows. So we fit each method on the validation set, and measure it
# on the test set.

# %%
from scipy.optimize import minimize, minimize_scalar
from sklearn.isotonic import IsotonicRegression


def recalibrations(name):
    """Fit each method on the validation rows, and apply it to the test rows."""
    seen, truth = logit(models[name].predict_proba(features(valid))[:, 1]), valid["y"]
    new = logit(forecasts[name])

    def loss(a, b):
        return log_loss(truth, expit(a + b * seen))

    a, b = minimize(lambda ab: loss(*ab), [0, 1], method="Nelder-Mead").x
    T = minimize_scalar(lambda T: loss(0, 1 / T), bounds=(0.5, 10)).x
    isotonic = IsotonicRegression(out_of_bounds="clip").fit(seen, truth)
    return {
        "as it was": forecasts[name],
        "temperature": expit(new / T),
        "Platt": expit(a + b * new),
        "isotonic": isotonic.predict(new),
    }


for name in ["naive Bayes", "oversampled"]:
    print(name)
    for method, s in recalibrations(name).items():
        wrong = np.sum(s == 1 - y)
        note = f"  ({wrong} certain and wrong)" if wrong else ""
        print(
            f"  {method:<12} Brier {brier(y, s):.3f}   log loss {log_loss(y, s):.3f}{note}"
        )

# %% [markdown]
# Platt scaling makes the oversampled model as good as the logistic one, which had a Brier score of 0.081 and
# a log loss of 0.278. It also removes most of the extra loss of naive Bayes. Temperature scaling does little
# for naive Bayes, and nothing for the oversampled model. Both models need their log-odds to be shifted, and
# temperature scaling can only multiply them. Multiplying leaves a log-odds of 0 unchanged. So a forecast of
# 0.5 stays at 0.5, however wrong it is.
#
# Isotonic regression matches Platt scaling on the Brier score, but its log loss is infinite. In the
# validation set, nobody on its lowest step died, so it gives that step a risk of exactly 0. In the test set,
# one person on that step did die.
#
# This happened with 1,920 validation rows, and more rows do not prevent it. The lowest step holds the people
# who rank below every death in the validation set, and a new death can always rank lower still. So start with
# Platt scaling. Use isotonic regression when you have plenty of rows, and no shift and scale can straighten
# the curve. Then keep its forecasts a little away from 0 and 1, with `np.clip`.
#
# ## Net benefit: is the model worth using?
#
# Suppose that a clinic offers a nurse's visit to people at high risk. The clinic would accept four needless
# visits in order to reach one person who would die within five years. By lesson 09, it should visit a person
# whose risk is at least $\theta = 1/(1+4) = 0.2$.
#
# Now let us add up the gains and the costs. Each true positive is a gain of 1. Four false positives cancel
# that gain, so each false positive costs $1/4$. For example, suppose that among 100 people we have 8 true
# positives and 12 false positives. The net gain is $8 - 12/4 = 5$. That is as good as reaching 5 people with
# no needless visit at all.
#
# The cost of a false positive can be read from the threshold. If one true positive is worth $c$ false
# positives, then $\theta = 1/(1 + c)$ and $1 - \theta = c/(1 + c)$. Dividing the first by the second gives
# $\theta/(1 - \theta) = 1/c$, which is the cost of one false positive. For our clinic it is $0.2/0.8 = 1/4$.
# So with $n$ people, the **net benefit** per person is
#
# $$\mathrm{NB} = \frac{\mathrm{TP}}{n} - \frac{\mathrm{FP}}{n}\cdot\frac{\theta}{1-\theta}.$$
#
# The threshold does two jobs in this formula. It decides who is predicted positive, and it sets the cost of a
# false positive.
#
# ### Exercise 4: compute the net benefit
#
# Write a function that returns the net benefit of predicting positive for everyone whose probability is at
# least `threshold`. Both `y` and `s` are arrays.


# %%
def net_benefit(y, s, threshold):
    return ...


ex.net_benefit.check(net_benefit)

# %% [markdown]
# Different clinics will have different costs, so we draw the net benefit at every threshold. This picture is
# a **decision curve**. It always includes two baselines that need no model. One is to visit no one, which has
# a net benefit of zero. The other is to visit everyone. A model is worth using only at thresholds where it
# beats both.

# %%
show.decision_curves(y, forecasts)


# %%
def per_hundred(cm):
    return 100 * (cm.tp - cm.fp / 4) / cm.n


visits = {name: s >= 0.2 for name, s in forecasts.items()}
for name, visited in visits.items():
    print(f"{name:<12} {per_hundred(fm.confusion_matrix(y, visited)):4.1f} per 100")

gain = fm.interval(y, visits["logistic"], per_hundred, versus=visits["naive Bayes"])
print(f"logistic minus naive Bayes: {gain.value:.1f} ({gain.low:.1f} to {gain.high:.1f})")

# %% [markdown]
# At the clinic's threshold, the logistic model has a net benefit of 5 for each 100 people. The oversampled
# model has the same AUC, but its net benefit is negative. Following it would be worse than visiting no one.
#
# We cannot detect any difference between naive Bayes and the logistic model here. Naive Bayes mostly
# overestimates the risk of people who would be visited anyway. Its errors begin to matter only at higher
# thresholds. **Miscalibration changes a decision only when it moves a person across the threshold.** So check
# the reliability curve most carefully near your own threshold.
#
# ### Exercise 5: your decision
#
# Here is a new case. The data describe 2,960 women who were treated for breast cancer in Rotterdam. A model
# gives each woman a held-out probability that she will relapse or die within two years.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict

women = fm.datasets.load_cohort("rotterdam", years=2)  # 22 more were censored
relapsed = women.pop("y").to_numpy()
folds = StratifiedKFold(5, shuffle=True, random_state=0)
risk = cross_val_predict(GaussianNB(), women, relapsed, cv=folds, method="predict_proba")[
    :, 1
]

print(f"AUC {fm.roc_auc(relapsed, risk):.2f}")
for threshold in [0, 0.05, 0.2, 0.5]:
    cm = fm.confusion_matrix(relapsed, risk >= threshold)
    print(f"θ = {threshold:<4}  TP {cm.tp}   FP {cm.fp:>4}")

# %% [markdown]
# Imagine a hospital that can offer extra scans. It is willing to scan up to twenty women in order to find one
# positive, but no more. Which policy should it adopt? It can scan `"everyone"` or `"no one"`. Or it can
# follow the model with one of three thresholds: answer `"cut at 0.05"`, `"cut at 0.2"` or `"cut at 0.5"`.

# %%
policy = ...

ex.who_to_scan.check(policy)

# %% [markdown]
# ## To take to work
#
# scikit-learn has both losses, the reliability curve and the recalibration methods. Its name for Platt
# scaling is `"sigmoid"`. `FrozenEstimator` prevents the original model from being fitted again.

# %%
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.frozen import FrozenEstimator

recalibrated = CalibratedClassifierCV(
    FrozenEstimator(models["oversampled"]), method="sigmoid"
)
s = recalibrated.fit(features(valid), valid["y"]).predict_proba(features(test))[:, 1]
happened, said = calibration_curve(y, s, n_bins=10, strategy="quantile")

print(f"Brier {metrics.brier_score_loss(y, s):.3f}   log loss {metrics.log_loss(y, s):.3f}")
print(f"top bin: said {said[-1]:.2f}, happened {happened[-1]:.2f}")

# %% [markdown]
# Both losses agree with ours. The trap is in the rows that you pass to `fit`. They must have the prevalence
# that the model will meet in use. If you oversample first and split afterwards, the validation set has the
# wrong prevalence, so the recalibration corrects nothing. The test set has the same wrong prevalence, so it
# will not show the fault.
#
# There are two smaller points. First, `calibration_curve` returns the vertical coordinate first, and it gives
# no intervals. Second, some models, such as scikit-learn's naive Bayes, have no `decision_function`. For
# those, `"sigmoid"` is fitted to the probability and not to the log-odds, so its result differs from ours.
#
# ## Recap
#
# Ask three questions about a model that gives probabilities. Does it rank people in the right order? The AUC
# answers that. Are its probabilities right? The reliability curve answers that, with the calibration slope
# and intercept. Would acting on the probabilities help? The decision curve answers that. A high AUC does not
# settle the other two questions.
#
# Compare models by a proper scoring rule, and not by the ECE. Use the constant forecast as the baseline. If
# only the probabilities are wrong, Platt scaling on held-out rows will often correct them.
#
# ## Questions
#
# <details>
# <summary>A model's Brier score is 0.02 at one hospital and 0.08 at another. Is it better at the first?</summary>
#
# You cannot tell. At a prevalence of 2%, the constant forecast has a Brier score of
# $0.02 \times 0.98 = 0.0196$. So the first result may be no better than the baseline. Compare each result
# with the constant forecast at its own hospital.
#
# </details>
#
# <details>
# <summary>Can recalibration raise the AUC?</summary>
#
# Platt scaling and temperature scaling keep the order of the samples, provided that the scale is positive. So
# they do not change the AUC. Isotonic regression turns close scores into ties, which can move the AUC a
# little in either direction. None of the three gives the model any new information about a person.
#
# </details>
#
# <details>
# <summary>The slope is 1 and the intercept is 0. Is the model calibrated?</summary>
#
# Not necessarily. Those two numbers rule out a wrong shift and a wrong scale. The curve may still lie above
# the diagonal in some places and below it in others. Even a perfect curve is only an average. Forecasts that
# are too high for women and too low for men can cancel in every bin. [Lesson
# 25](25_subgroups_and_shift.ipynb) checks such subgroups separately.
#
# </details>
#
# ## Further reading
#
# - Van Calster and others (2019), [Calibration: the Achilles heel of predictive
#   analytics](https://doi.org/10.1186/s12916-019-1466-7), on why predicted risks go wrong and what to check.
# - Vickers, Van Calster and Steyerberg (2019), [A simple, step-by-step guide to interpreting decision curve
#   analysis](https://doi.org/10.1186/s41512-019-0064-7).
# - Pleiss, [on temperature scaling](https://geoffpleiss.com/nn_calibration), a short account of his paper
#   with Guo, Sun and Weinberger, *On Calibration of Modern Neural Networks*.
#
# The data are `flchain`, from Dispenzieri, Kyle, Therneau and their colleagues, and `rotterdam`, from the
# Rotterdam tumour bank. Both come from R's `survival` package.
