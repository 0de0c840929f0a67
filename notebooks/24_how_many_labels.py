# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '10'
#     part: IV
#     question: How large must the test set be, and which rows should it hold?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 24 · How many labels do you need?
#
# An eye clinic has a simple rule for predicting which of its diabetic patients' eyes will lose their sight.
# Before relying on the rule, the clinic wants to know its recall to within five percentage points. To get one
# label, it must follow an eye for three years. How many eyes should it enrol?
#
# "As many as we can get" is a poor answer. If that turns out to be too few, the clinic will wait three years
# for a confidence interval that is too wide to be useful.
#
# In lesson 10 we had a test set, and computed an interval. Here we work in the other direction. We choose the
# width of the interval first, and then work out how large the test set must be. This is a **sample size
# calculation**. Its formulas are approximate, so we will also simulate each plan, before anyone pays for a
# label.
#
# *You need the standard errors, coverage and power of [lesson 10](10_is_the_difference_real.ipynb). Allow 80
# minutes. A good place for a break is before "Choose which rows to label".*

# %%
import numpy as np
import pandas as pd
from scipy import stats

import fmlearn as fm
from fmlearn.exercises import lesson24 as ex
from fmlearn.views import lesson24 as show

# %% [markdown]
# ## The sample size for a margin of error
#
# A plan needs a rough idea of the answer. That usually comes from a **pilot study**, a small trial run. The
# clinic is imaginary, but our pilot is real: the two eyes of 197 patients in the Diabetic Retinopathy Study.
#
# Each eye was given a risk score from 6 to 12. Our rule *flags* an eye, or predicts positive, when its score
# is 10 or more. A positive is an eye that lost its vision within three years. Eyes that were not followed for
# that long have no label. We leave them out, which makes positives look a little more common than they are.

# %%
eyes = fm.datasets.load_cohort("retinopathy", years=3)
eyes["flagged"] = eyes["risk"] >= 10
pilot = fm.confusion_matrix(eyes["y"], eyes["flagged"])

print(f"{len(eyes)} eyes, {eyes['y'].sum()} positive, prevalence {pilot.prevalence:.2f}")
print("recall:", fm.interval(eyes["y"], eyes["flagged"], "recall"))

# %% [markdown]
# The rule is mediocre, and we know its recall to about eight percentage points each way. That distance is
# half the interval's width, and it is called the **margin of error**.
#
# The margin is proportional to one over the square root of the number of positives. So to halve the margin,
# we need four times as many positives. To go from a little over eight points to five, we need nearly three
# times our 130.
#
# In symbols, a recall $r$ measured on $m$ positives has a margin of about $h = z\sqrt{r(1-r)/m}$, with
# $z = 1.96$. Square both sides, and solve for $m$:
#
# $$m = \frac{z^2\,r\,(1-r)}{h^2}.$$
#
# If you have no pilot, take $r = 0.5$, because that value gives the largest $m$. The result is worth
# remembering: about 100 positives for a margin of ten points, 400 for five points, and 10,000 for one point.
#
# The formula counts *positives*, but you do not know which rows are positive until you have labelled them. At
# prevalence $\pi$, it takes about $m/\pi$ labels to collect $m$ positives. The next cell makes the clinic's
# plan, and simulates it 2,000 times. It also tries a larger plan.

# %%
z = 1.96
positives = int(np.ceil(z**2 * pilot.recall * (1 - pilot.recall) / 0.05**2))
labels = int(np.ceil(positives / pilot.prevalence))
print(f"the plan: {positives} positives, so {labels} labels")

rng = np.random.default_rng(0)
for n in [labels, 1100]:
    margins = []
    for _ in range(2000):
        m = rng.binomial(n, pilot.prevalence)  # the positives who turn up
        low, high = fm.wilson_interval(rng.binomial(m, pilot.recall), m)
        margins.append((high - low) / 2)
    met = np.mean(np.array(margins) <= 0.05)
    print(f"{n:>4} labels: mean margin {np.mean(margins):.3f}, target met in {met:.0%}")

# %% [markdown]
# The formula gives the right margin *on average*. But a single study can have a wider margin than the
# average, and here two studies in five miss the target. Fewer positives may turn up than expected, or the
# measured recall may be nearer to a half.
#
# So if you must reach the margin, plan for some extra labels, as the larger plan does. Remember too that the
# pilot's own figures are rough, and try the plan with worse ones.
#
# A prevalence of 37% is unusually high. In the explorer, keep the 1,000 labels, and predict what will happen
# to each interval when only one eye in a hundred is positive. Then find how many labels bring the margin for
# recall back to five points.

# %%
show.explore_budget(pilot.recall, pilot.specificity)

# %% [markdown]
# At a prevalence of one in a hundred, 1,000 labels include about ten positives. The intervals for recall then
# cover half of the scale, while those for specificity have even narrowed a little. You still need 355
# positives, and it now takes 35,500 labels to collect them.
#
# **What counts is the number of rows in the metric's denominator.** Those are the positives for recall, the
# negatives for specificity, and the predicted positives for precision.
#
# ### Exercise 1: a budget for fraud
#
# One payment in 200 is fraudulent. You expect a recall near 0.8, and want a margin of 0.05. By the formula,
# with no extra labels, how many frauds do you need? Round that number up. How many random payments must you
# label, on average, to get that many frauds?

# %%
plan = {"positives": ..., "labels": ...}

ex.fraud_budget.check(plan)

# %% [markdown]
# ## The sample size for comparing two models
#
# Often the question is whether a new model beats the old one. Suppose that switching would be worthwhile for
# a gain of two percentage points in accuracy.
#
# Choose that number by what matters to you, and not by the gain in a pilot. People follow up a pilot only
# when it looks good, and it may have looked good by chance. So such a pilot tends to overestimate the gain.
#
# Suppose that on 4 rows in 100 only the new model is right, and on 2 rows in 100 only the old one is. Give
# each row a *paired difference* $d$. It is $+1$ if only the new model is right, $-1$ if only the old one is,
# and otherwise 0.
#
# The mean of $d$ is the gain, $\delta = 0.02$. The mean of $d^2$ is the share of rows on which the models
# disagree, $q = 0.06$. So the variance of $d$ is $q - \delta^2$, which is very nearly $q$. The measured gain
# is the mean of $d$ over $n$ rows, so its standard error is $\sqrt{q/n}$.
#
# To be significant, the measured gain must be at least 1.96 standard errors. But the measured gain varies
# around the true gain. If the true gain were exactly 1.96 standard errors, the measured gain would be too
# small half of the time. The power would then be only 50%.
#
# The customary power is 80%. Take the point that lies 0.84 standard deviations below the mean of a normal
# variable. The variable is above that point with probability 80%. So the true gain must be larger by another
# 0.84 standard errors, which makes 2.8 in all. Set $\delta = 2.8\sqrt{q/n}$, square both sides, and solve for
# $n$:
#
# $$n = \frac{2.8^2\,q}{\delta^2}.$$
#
# We check this by simulating McNemar's test, for three pairs of models. Each pair differs in accuracy by two
# points.


# %%
def power(n, q, gain=0.02):
    rng = np.random.default_rng(0)
    chances = [(q + gain) / 2, (q - gain) / 2, 1 - q]
    only_new, only_old, _ = rng.multinomial(n, chances, size=4000).T
    p = 2 * stats.binom.cdf(only_old, only_new + only_old, 0.5)  # small if the new one wins
    return np.mean(p < 0.05)


sizes = np.geomspace(100, 10_000, 21).astype(int)
curves = pd.DataFrame(index=sizes)
for q in [0.03, 0.06, 0.2]:
    n = round(2.8**2 * q / 0.02**2)
    print(
        f"differ on {q:>3.0%}: the formula asks for {n:>4} rows, with power {power(n, q):.0%}"
    )
    curves[q] = [power(size, q) for size in sizes]
show.power_curves(curves)

# %% [markdown]
# The simulated power is within a few points of 80%. It is a little low, because the exact test is
# conservative. The same gain needs 588 rows if the two models seldom disagree, and 3,920 rows if they often
# do.
#
# Conveniently, you can measure $q$ with no labels. Run both models on *unlabelled* rows, and count how often
# their predictions differ. McNemar's test uses only the rows on which they differ. So if you only want to
# know which model is more accurate, you need to label only those rows.
#
# ### Exercise 2: what can this test set detect?
#
# More often the budget is fixed. You have $n$ rows, and the models disagree on a share $q$ of them. What is
# the smallest gain that you will detect 80% of the time? This is called the **minimum detectable effect**.
# Give a formula in `q` and `n`. The square root is `sqrt`.

# %%
import sympy

q, n = sympy.symbols("q n")
sqrt = sympy.sqrt
smallest_gain = ...

ex.smallest_gain.check(smallest_gain)

# %% [markdown]
# ## Rows that come in groups
#
# So far we have treated the eyes as independent. But two eyes belong to one patient, and the same blood sugar
# affects both. If their results always agreed, the second eye would tell us nothing new. If their results
# were independent, the second eye would be as useful as a new patient's.
#
# Where are we between those extremes? What matters is whether the rule's *mistakes* on the two eyes are
# correlated. So we take the patients who have both eyes labelled, and compute that correlation. In this study
# one eye of each patient was treated by laser, so we pair the treated eye with the untreated one.

# %%
eyes["correct"] = eyes["flagged"] == eyes["y"]
both = eyes.pivot(index="patient", columns="treated", values="correct").dropna().astype(int)
rho = both[0].corr(both[1])

print(f"{len(both)} patients; correlation between their eyes {rho:.2f}")
print(f"their {both.size} eyes count as {both.size / (1 + rho):.0f} independent eyes")

# %% [markdown]
# Here is the reason for the last line. Let each row have variance $\sigma^2$. Let two rows of one patient
# have correlation $\rho$, which is called the **intraclass correlation**.
#
# The sum of two independent rows has variance $2\sigma^2$. The sum of one patient's two rows has variance
# $2\sigma^2 + 2\rho\sigma^2$, which is $1 + \rho$ times as large. If a patient has $g$ rows, each row is
# correlated with $g - 1$ others. The variance is then multiplied by
#
# $$1 + (g - 1)\,\rho.$$
#
# This factor is the **design effect**. Divide your number of rows by it to get the **effective sample size**,
# the number of independent rows that would give the same margin. When you plan a study, multiply the sample
# size by the design effect. To measure accuracy, our clinic needs 17% more eyes than it would if they were
# independent.
#
# Does such a small correlation harm the interval? We treat the pilot's patients as the population, and draw
# new studies from them. Then we count how often the interval includes the true accuracy.
#
# We also try an extreme case, in which each eye is entered five times. Imagine five photographs of the eye
# that all gave the same score.

# %%
rows_of = list(eyes.groupby("patient").indices.values())
y, flagged = eyes["y"].to_numpy(), eyes["flagged"].to_numpy()


def holds(interval, truth):
    return interval.low <= truth <= interval.high


rng = np.random.default_rng(0)
for copies in [1, 5]:
    held = []
    for _ in range(1000):
        drawn = [rows_of[i] for i in rng.integers(len(rows_of), size=len(rows_of))]
        rows = np.concatenate(drawn).repeat(copies)
        owner = np.repeat(np.arange(len(drawn)), [copies * len(own) for own in drawn])
        by_rows = fm.interval(y[rows], flagged[rows], "accuracy")
        by_patients = fm.interval(y[rows], flagged[rows], "accuracy", groups=owner)
        held.append([holds(by_rows, pilot.accuracy), holds(by_patients, pilot.accuracy)])
    print(
        f"each eye × {copies}:",
        "by rows {:.0%}, by patients {:.0%}".format(*np.mean(held, 0)),
    )

print("recall:", fm.interval(y, flagged, "recall", groups=eyes["patient"]))

# %% [markdown]
# With two weakly correlated eyes, ignoring the patients loses a couple of percentage points of coverage. With
# ten rows for each patient, the coverage is far too low.
#
# The design effect also depends on the metric. Recall uses only the positive eyes. More than half of them
# come from patients who have a single positive eye, so they are not paired. So the interval for recall has
# hardly changed, and the clinic's plan is still good. In general, though, a new patient tells you more than
# another row from an old patient.
#
# ### Exercise 3: the effective sample size
#
# There are `groups` groups, each with `size` rows (our $g$). The intraclass correlation is `rho`. Return the
# effective sample size. Then try your function on twenty users who wrote 50 messages each, with a correlation
# of 0.1.


# %%
def effective_rows(groups, size, rho):
    return ...


ex.effective_rows.check(effective_rows)

# %% [markdown]
# ## Choose which rows to label
#
# When positives are rare, most of a random sample consists of obvious negatives. But scores cost nothing, and
# they tell us where the positives probably are. Why not label more of the rows with high scores?
#
# To try this, we need a larger pool of rows. Here a model looks at blocks of scanned pages, and flags those
# that are not text. We divide its 4,472 held-out blocks into three bands by score. Such bands are called
# **strata**, and sampling each one at its own rate is **stratified sampling**. (In lesson 08 the strata were
# the classes, and all were sampled at the same rate.)
#
# We will label one row in 25 from the lowest band, one in 7 from the middle band, and one in 3 of the flagged
# rows. That gives each band about the same number of labels.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def held_out(X, y):
    X_fit, X_pool, y_fit, y_pool = train_test_split(
        X, y, train_size=1000, stratify=y, random_state=0
    )
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_fit, y_fit)
    return y_pool, model.predict_proba(X_pool)[:, 1]


blocks = fm.datasets.load_keel("page-blocks0")
y, score = held_out(blocks.X, blocks.y)
flagged = score >= 0.5
band = np.digitize(score, [0.05, 0.5])
weight = np.array([25, 7, 3])[band]

chosen = np.random.default_rng(0).random(len(y)) < 1 / weight
bands = pd.DataFrame({"band": band, "weight": weight, "y": y})[chosen].groupby("band")
table = bands.agg(weight=("weight", "first"), labelled=("y", "size"), positive=("y", "sum"))
table.set_axis(["under 0.05", "0.05 to 0.5", "flagged"])

# %% [markdown]
# The model found 100 of these 120 positives, which looks like a recall of 0.83. But we sampled most heavily
# where the model finds its positives, so that figure is optimistically biased.
#
# To correct it, let each labelled row represent the rows that were not chosen. Each of the 3 misses in the
# lowest band represents 25 misses. Each of the 17 in the middle band represents 7. That makes
# $75 + 119 = 194$ misses. The 100 true positives represent 300. So the recall is about $300/494 = 0.61$.
#
# In general, a row that is chosen with probability $p$ gets the weight $1/p$. This is called **inverse
# probability weighting**. We happen to know every label in the pool, so we can check the result.

# %%
pool = fm.confusion_matrix(y, flagged)
raw = fm.confusion_matrix(y[chosen], flagged[chosen])
weighted = fm.confusion_matrix(y[chosen], flagged[chosen], sample_weight=weight[chosen])

for name, cm in [("as labelled", raw), ("weighted", weighted), ("whole pool", pool)]:
    print(f"{name:<12} recall {cm.recall:.2f}, precision {cm.precision:.2f}")

# %% [markdown]
# Precision needed no correction, because all the flagged rows have the same weight.
#
# Now we need a confidence interval. It is tempting to copy each row as many times as its weight, and then
# continue as usual. But 25 copies of a row are still only one observation, just as the five photographs of an
# eye were. So we must keep the copies of a row together, with `groups=`.
#
# You need not make the copies yourself, because `fm.interval` takes the weights as `sample_weight=`. The next
# cell tries both ways.

# %%
labelled = np.flatnonzero(chosen)
copied = np.repeat(labelled, weight[labelled])

by_copies = fm.interval(y[copied], flagged[copied], "recall", groups=copied)
by_weights = fm.interval(y[chosen], flagged[chosen], "recall", sample_weight=weight[chosen])
for name, found in [("grouped copies", by_copies), ("sample_weight=", by_weights)]:
    print(f"{name}: {found.value:.3f} ({found.low:.3f} to {found.high:.3f})")

# %% [markdown]
# The two estimates are equal. The ends of the intervals come from different approximations, so they are close
# but not equal.
#
# Do such intervals have the right coverage? We simulate the whole labelling study 500 times, each time on a
# fresh draw of blocks from the pool. For comparison, we also label a simple random sample of the same size.

# %%
truth = {"recall": pool.recall, "precision": pool.precision}
budget = round(np.sum(1 / weight))

rng = np.random.default_rng(0)
studies, positives_seen = [], []
for _ in range(500):
    arrived = rng.integers(len(y), size=len(y))
    picked = arrived[rng.random(len(y)) < 1 / weight[arrived]]
    original = np.repeat(np.arange(len(picked)), weight[picked])  # of each copy
    ways = {
        "at random": (arrived[:budget], {}),
        "unweighted": (picked, {}),
        "weighted": (picked[original], {}),
        "weighted, grouped": (picked[original], {"groups": original}),
        "with sample_weight=": (picked, {"sample_weight": weight[picked]}),
    }
    positives_seen.append([y[arrived[:budget]].sum(), y[picked].sum()])
    for way, (rows, options) in ways.items():
        for metric, value in truth.items():
            found = fm.interval(y[rows], flagged[rows], metric, **options)
            margin = (found.high - found.low) / 2
            studies.append((metric, way, found.value, margin, holds(found, value)))

print("positives: {:.0f} at random, {:.0f} by score".format(*np.mean(positives_seen, 0)))
studies = pd.DataFrame(studies, columns=["metric", "way", "estimate", "margin", "coverage"])
studies.groupby(["metric", "way"]).mean().round(2)

# %%
show.designs(studies, truth)

# %% [markdown]
# Read the coverage first. If we forget the weights, the interval for recall never includes the true value. If
# we treat the copies as independent rows ("weighted" in the table), the estimate is right, but the interval
# is far too narrow. With grouped copies, or with `sample_weight=`, the coverage is near 95%.
#
# Then read the margins. For precision, sampling by score has halved the margin. A random sample would need
# four times as many labels to do that. But for recall we have gained almost nothing, although we labelled
# about three times as many positives.
#
# The reason is that recall depends on the misses, and the misses have low scores, where we sampled thinly. On
# average our sample of the lowest band includes only two misses, and each of them changes the count by 25. So
# **never leave a band unsampled**. No weight can represent rows that had no chance of being chosen.
#
# If recall is what you need, spend fewer labels on the flagged rows. How should you share the labels among
# the other bands? Make each band's share proportional to its size times the standard deviation of its labels.
# This rule is **Neyman allocation**, and it estimates the number of misses as exactly as possible.
#
# The rule can give a huge band the largest share, even when its positives are rare. Here it is close to the
# even split that we used, so it would gain little. Counting misses simply takes many labels.
#
# ### Exercise 4: your decision
#
# A model flags people whose risk of dying within five years is at least 0.2. It is fitted to the Mayo
# Clinic's `flchain` study. Imagine that a hospital has sampled some people by score, and has traced what
# happened to them. Here are its results.

# %%
people = fm.datasets.load_cohort("flchain", years=5)
features = np.column_stack([people["age"], np.log(people[["kappa", "lambda"]])])
died, risk = held_out(features, people["y"].to_numpy())

level = np.digitize(risk, [0.05, 0.2, 0.5])
one_in = np.array([20, 8, 4, 1])[level]
traced = np.random.default_rng(0).random(len(died)) < 1 / one_in

sample = pd.DataFrame({"level": level, "w": one_in, "y": died})[traced].groupby("level")
counts = sample.agg(one_in=("w", "first"), traced=("y", "size"), died=("y", "sum"))
counts.set_axis(["under 0.05", "0.05 to 0.2", "0.2 to 0.5", "0.5 and over"])

# %% [markdown]
# The hospital wants a recall of at least 0.75 and a precision of at least 0.3, among all its people.
# By your best estimates, which does the model meet: `"both"`, `"recall only"`, `"precision only"` or
# `"neither"`?

# %%
targets_met = ...

ex.which_targets.check(targets_met)

# %% [markdown]
# ## Check the coverage too: an interval for AUC
#
# A narrow interval is useless if it does not include the true value. Formulas for standard errors are least
# reliable when there are few positives and the model is very good. So simulate a plan's coverage as well as
# its width. Our example is AUC, whose usual formula is DeLong's.
#
# In lesson 06, AUC was the mean of a grid. The grid has a row for each of the $A$ positives, and a column for
# each of the $B$ negatives. A cell holds 1 if the positive has the higher score, ½ for a tie, and otherwise
# 0.
#
# The cells are not independent, because one positive with a low score affects a whole row. But the *samples*
# are independent. So give each positive the mean of its row, $V_+$, and give each negative the mean of its
# column, $V_-$.
#
# AUC is the mean of the $A$ values of $V_+$. So the random choice of positives gives it a variance of
# $\operatorname{Var}(V_+)/A$. AUC is also the mean of the $B$ values of $V_-$, so the choice of negatives
# gives it a variance of $\operatorname{Var}(V_-)/B$. The two choices are independent, and their variances
# add:
#
# $$\begin{aligned}
# &\operatorname{Var}(\mathrm{AUC}) \\
# &\quad \approx \frac{\operatorname{Var}(V_+)}{A} + \frac{\operatorname{Var}(V_-)}{B}.
# \end{aligned}$$
#
# **DeLong's interval** is the AUC, plus or minus $z$ times the square root of this variance. Once again the
# rare class matters most, because more negatives reduce only the second term. The next cell computes the
# interval on the untreated eyes, so that each patient has one row.

# %%
untreated = eyes[eyes["treated"] == 0]
lost, kept = (untreated.loc[untreated["y"] == c, "risk"].to_numpy() for c in (1, 0))

grid = (lost[:, None] > kept) + 0.5 * (lost[:, None] == kept)
v_plus, v_minus = grid.mean(axis=1), grid.mean(axis=0)
variance = v_plus.var(ddof=1) / len(lost) + v_minus.var(ddof=1) / len(kept)

print(f"by hand: {grid.mean():.3f} ± {z * np.sqrt(variance):.3f}")
print("the package:", fm.auc_interval(untreated["y"], untreated["risk"]))

# %% [markdown]
# An estimate plus or minus $z$ standard errors is Wald's kind of interval. Lesson 10 showed that Wald's
# interval fails near 1, so we should test DeLong's there.
#
# We simulate normally distributed scores for both classes, and set the distance between their means to give a
# known AUC. There are always 200 negatives.

# %%
rng = np.random.default_rng(0)
covered = {}
for auc in [0.8, 0.98]:
    gap = np.sqrt(2) * stats.norm.ppf(auc)
    for A in [5, 10, 30, 100]:
        classes, held = np.repeat([1, 0], [A, 200]), []
        for _ in range(500):
            s = rng.normal(gap * classes)
            plain, careful = fm.auc_interval(classes, s), fm.interval(classes, s, "roc_auc")
            held.append([holds(plain, auc), holds(careful, auc)])
        covered[auc, A] = np.mean(held, axis=0)
covered = pd.DataFrame(covered, index=["DeLong", "fm.interval"]).T

print(
    "AUC 0.98, 10 positives:",
    "DeLong {:.0%}, fm.interval {:.0%}".format(*covered.loc[0.98, 10]),
)
show.auc_coverage(covered)

# %% [markdown]
# At an AUC of 0.8, thirty positives bring the coverage of DeLong's interval close to 95%. At an AUC of 0.98,
# even a hundred are too few.
#
# Why? A nearly perfect model gets almost all its errors from a few rare samples with very bad scores. A test
# set that lacks those samples shows a higher AUC, and also a smaller variance. So the interval is narrowest
# just when the estimate is too high. For the same reason, a small pilot of such a model will underestimate
# the number of labels that you need.
#
# `fm.interval` protects against this. It imagines an extra sample that is ranked wrongly, gives that sample a
# small weight, and widens the interval to match. Near an AUC of 1, that makes it conservative: its coverage
# is above 95%.
#
# ## To take to work
#
# scikit-learn's metrics take the weights directly. SciPy gives the normal quantiles that make up our 2.8, so
# you can plan for another power.

# %%
from sklearn.metrics import recall_score

estimate = recall_score(y[chosen], flagged[chosen], sample_weight=weight[chosen])
print(f"weighted recall: {estimate:.2f}")

for wanted in [0.8, 0.9]:
    reach = stats.norm.ppf(0.975) + stats.norm.ppf(wanted)
    print(
        f"power {wanted:.0%}: {reach:.2f} standard errors, {reach**2 * 0.06 / 0.02**2:.0f} rows"
    )

# %% [markdown]
# Both results agree with ours, apart from our rounding of 2.8.
#
# The trap is that nothing in a file of labels says how its rows were chosen. If you leave out
# `sample_weight`, you get the biased recall, with no warning. So store each row's weight beside its label.
# `fm.report` takes `sample_weight=` too, and on the command line the option is `--weight`. A weight depends
# only on how the row was sampled. It stays the same when you test next year's model on that row.
#
# Before anyone labels anything, write down five things.
#
# | Decide | The clinic's plan |
# |---|---|
# | The metric, and the margin or gain that matters | Recall, to within five percentage points |
# | What you assume, and why | The pilot's recall and prevalence |
# | What is sampled, and with what probability | Patients at random, and both eyes of each |
# | How many labels, with some extra | 1,100 labelled eyes. Enrol more, since some patients will leave the study |
# | The interval, checked by simulation | `fm.interval` with `groups=`, computed once, at the end |
#
# ## Recap
#
# Choose the margin of error first, and then calculate the sample size. Half the margin needs four times as
# many rows. For recall only the positives count, so rare positives need many labels.
#
# To compare two models, you need about $2.8^2\,q/\delta^2$ rows, where $\delta$ is the gain that matters and
# $q$ is the share of rows on which they disagree. If the rows come in groups, multiply the sample size by the
# design effect.
#
# Stratified sampling by score helps precision much more than recall. Sample every band, and weight each row
# by one over its probability of being chosen. A row with a large weight is still only one observation.
#
# All these formulas are approximate. So simulate your plan, and check both the width and the coverage of its
# interval.
#
# ## Questions
#
# <details>
# <summary>Why not label a hundred rows at a time, and stop as soon as the gain is significant?</summary>
#
# Each test is another chance of a type I error. If you keep testing, two equal models will sooner or later
# appear to differ. So fix the sample size first. Or plan a number of tests, and divide the 5% among them, as
# [lesson 23](23_comparing_methods.ipynb) divides it among comparisons.
#
# Stopping when you have a set number of *positives* does no such harm, because that rule does not depend on
# the model's results.
#
# </details>
#
# <details>
# <summary>You know of 300 frauds, because customers complained. Can they serve as your positives?</summary>
#
# They give the recall on frauds that customers notice, and those may be the easy ones. Their probability of
# being chosen is unknown. For other frauds that probability is zero, so no weights can correct the bias. A
# larger sample of complaints only narrows the interval around the same wrong number.
#
# </details>
#
# <details>
# <summary>You labelled 1,000 rows, and your labeller is wrong on one in twenty. Will more labels help?</summary>
#
# More labels reduce the random error of sampling, but not the bias from the labeller's mistakes. At some
# point it is better to label a few rows a second time, with more care, and so learn what mistakes the
# labeller makes.
#
# </details>
#
# ## Further reading
#
# - Akoglu (2022), [User's guide to sample size estimation in diagnostic accuracy
#   studies](https://doi.org/10.4103/2452-2473.357348), with worked clinical examples and tables.
# - Fogliato, Patil, Monfort and Perona (2024), [A Framework for Efficient Model Evaluation through
#   Stratification, Sampling, and Estimation](https://arxiv.org/abs/2406.07320), on choosing the strata.
# - [Design Effects and Effective Sample
#   Size](https://cran.r-project.org/web/packages/PracTools/vignettes/Design-effects.html), from R's
#   `PracTools` package, for groups and weights together.
#
# The eyes are `retinopathy`, from Huster, Brookmeyer and Self, and from Blair and colleagues. They and
# `flchain` come from R's `survival` package. The page blocks are KEEL's version of data from the UCI Machine
# Learning Repository.
#
# A test set that is large enough overall may still be too small for some of the people in it. [Lesson
# 25](25_subgroups_and_shift.ipynb) is about such subgroups.
