# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '06'
#     - 08
#     part: I
#     question: Could it be luck?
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
# # 10 · Is the difference real?
#
# A colleague gives the biopsy model a third feature, the size of the epithelial cells. On our 342 test
# biopsies, the new model finds eight more cancers, with no more false alarms. Is the new model better, or was
# it lucky?
#
# Another 342 patients would have given other numbers, but we have only one test set. Remarkably, that one
# test set can tell us roughly how much the result would vary from one test set to another. This lesson is
# about that idea.
#
# You will use it to put an interval on a metric, and then on the difference between two models. We will check
# the intervals on simulated data, where we know the true value. The lesson ends Part I with a script that you
# can run on your own data.
#
# *You need AUC as a share of pairs from [lesson 06](06_roc_and_auc.ipynb), cross-validation from [lesson
# 08](08_honest_splits.ipynb), and the idea of a variance. Allow 80 minutes. A good place for a break is
# before "Two models, one test set".*
#
# We begin with the test results of the two models.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import fmlearn as fm
from fmlearn.exercises import lesson10 as ex
from fmlearn.views import lesson10 as show

features = ["ClumpThickness", "MarginalAdhesion"]
y, old = fm.experiments.held_out_scores("wisconsin", features)
_, new = fm.experiments.held_out_scores("wisconsin", [*features, "EpithelialSize"])

for name, scores in [("old", old), ("new", new)]:
    cm = fm.confusion_matrix(y, scores >= 0.5)
    print(f"{name}: {cm}, F1 {cm.f1:.3f}, AUC {fm.roc_auc(y, scores):.3f}")

# %% [markdown]
# ## The standard error of a rate
#
# The old model found 95 of 120 cancers. What we really want to know is its *true* recall $r$: the share of
# cancers that it would find among all such patients.
#
# Each cancer in the test set is like one toss of a coin, which shows "found" with probability $r$. Suppose
# that $r$ is 0.8. The next cell simulates 10,000 test sets with 120 cancers each, and measures the recall on
# each test set.

# %%
rng = np.random.default_rng(0)
found = rng.binomial(120, 0.8, size=10_000)  # heads in 120 tosses, 10,000 times over
measured = found / 120

print("the first five test sets find", *found[:5])
print(f"standard deviation of the measured recalls: {measured.std():.3f}")
show.bell(found, positives=120, recall=0.8)

# %% [markdown]
# The model never changed, but its measured recall is typically almost four percentage points away from 0.8.
# This typical distance is the **standard error** (SE). It is the standard deviation of an estimate over many
# test sets. The short arrow in the picture shows it.
#
# We can also find the standard error without a simulation. One toss has the variance $r(1-r)$. The mean of
# $m$ independent tosses has the variance $r(1-r)/m$. The standard error is the square root of that variance:
#
# $$\mathrm{SE} = \sqrt{\frac{r(1-r)}{m}}.$$
#
# Now look at the shape of the histogram. The mean of many independent values nearly always has this bell
# shape, the **normal distribution**.
#
# Normal distributions differ only in their centre and their standard deviation. In every one of them, 95% of
# the values lie within **1.96** standard deviations of the centre. The long arrow shows this range, and we
# write $z$ for the number 1.96. Let us check the formula and the range against the simulation.

# %%
z = 1.96
se = np.sqrt(0.8 * 0.2 / 120)

print(f"standard error by the formula: {se:.3f}")
print(f"test sets within z × SE of 0.8: {np.mean(abs(measured - 0.8) <= z * se):.0%}")

# %% [markdown]
# ## Confidence intervals for a rate
#
# The measured recall is usually within $z$ standard errors of the true recall. So the true recall is usually
# within $z$ standard errors of the measured recall. This gives us an interval around our measurement. It is a
# **95% confidence interval**: the procedure gives an interval that contains the true value in 95% of test
# sets.
#
# There is one difficulty. The standard error depends on $r$, and we do not know $r$. Suppose that the model
# finds $k$ of $m$ positives. There are two common solutions.
#
# **Wald's interval** uses the measured recall $k/m$ in place of $r$, in the formula for the standard error.
#
# **Wilson's interval** tries every possible value of $r$, each with its own standard error. It keeps the
# values that are within $z$ standard errors of $k/m$. The result is close to Wald's interval with two
# successes and two failures added to the data.
#
# <details>
# <summary>Wilson's formula, step by step</summary>
#
# We keep each $r$ for which
#
# $$\left\lvert \frac km - r \right\rvert \le z \sqrt{\frac{r(1-r)}{m}}.$$
#
# Square both sides, and multiply by $m$:
#
# $$\frac{k^2}{m} - 2kr + m r^2 \le z^2 r - z^2 r^2.$$
#
# Collect the powers of $r$ on the left:
#
# $$(m + z^2)\,r^2 - (2k + z^2)\,r + \frac{k^2}{m} \le 0.$$
#
# The left side is a parabola that opens upwards, so it is negative between its two roots. The roots are the
# ends of the interval, and the quadratic formula gives them:
#
# $$\frac{k + \frac{z^2}{2} \pm z\sqrt{\frac{k(m-k)}{m} + \frac{z^2}{4}}}{m + z^2}.$$
#
# Since $z^2 \approx 4$, the centre is about $(k+2)/(m+4)$.
#
# </details>
#
# The next cell computes both intervals for our 95 of 120, and for two smaller test sets.


# %%
def wald(k, m):
    rate = k / m
    half = z * np.sqrt(rate * (1 - rate) / m)
    return rate - half, rate + half


def wilson(k, m):
    centre = (k + z**2 / 2) / (m + z**2)
    half = z * np.sqrt(k * (m - k) / m + z**2 / 4) / (m + z**2)
    return centre - half, centre + half


for k, m in [(95, 120), (19, 20), (20, 20)]:
    print(f"{k} of {m}:", "Wald {:.3f} to {:.3f},".format(*wald(k, m)), end=" ")
    print("Wilson {:.3f} to {:.3f}".format(*wilson(k, m)))
print("the package, on 95 of 120:", fm.wilson_interval(95, 120))

# %% [markdown]
# With 120 positives, the two intervals nearly agree. Both are wide: we measured a recall of 0.79, but the
# true recall might be 0.71 or 0.85. Only the number of *positives* matters here. A million more negatives
# would not make the interval narrower.
#
# With 20 positives, Wald's interval is absurd. For 19 of 20, its upper end is above 1. For 20 of 20, it has
# no width at all.
#
# The **coverage** of an interval is the share of test sets in which it contains the true value. The 95% in
# its name is only the **nominal coverage**, the coverage that it is meant to have. To measure the real
# coverage, we choose a true recall, simulate many test sets with 20 positives each, and count.


# %%
def coverage(interval, truth):
    low, high = interval
    return np.mean((low <= truth) & (truth <= high))


rng = np.random.default_rng(0)
rates = {}
for recall in np.arange(100, 200) / 200:
    found = rng.binomial(20, recall, size=20_000)
    rates[recall] = {
        "Wald": coverage(wald(found, 20), recall),
        "Wilson": coverage(wilson(found, 20), recall),
    }
rates = pd.DataFrame(rates).T

for recall in [0.8, 0.95, 0.99]:
    print(
        f"true recall {recall:.2f}:",
        "Wald {:.0%}, Wilson {:.0%}".format(*rates.loc[recall]),
    )
print("on average:       Wald {:.0%}, Wilson {:.0%}".format(*rates.mean()))
show.rate_coverage(rates)

# %% [markdown]
# When the true recall is 0.95, Wald's "95%" interval contains it in only 64% of test sets. In almost all the
# other test sets, the model found 20 of 20, so the interval was a single point.
#
# Wilson's interval has a coverage of 95% on average. It is not exact either. Both curves are jagged, because
# $k$ is a whole number, and Wilson's coverage also drops when the recall is very near 1.
#
# Why does Wilson's interval do better? A small test set may contain no miss, even when the model does miss
# some positives. Wilson's interval allows for such unseen mistakes. We will need the same idea for other
# metrics.
#
# ### Exercise 1: how many positives for a guarantee?
#
# You want to claim that your recall is at least 0.99. That means that the lower end of Wilson's interval must
# be 0.99 or above. Suppose that your model misses no positive in the test. What is the smallest number of
# positives that you must test? Take $z = 1.96$.

# %%
positives_needed = ...

ex.perfect_record.check(positives_needed)

# %% [markdown]
# ## The bootstrap: an interval for any metric
#
# $F_1$ is not a share of successes in a fixed number of trials, so Wilson's formula does not apply directly.
# We would like to draw many new test sets from the population, and see how much $F_1$ varies. We cannot do
# that, so the **bootstrap** draws them from the test set instead.
#
# Suppose that the test set has $n$ rows. Draw $n$ rows from it *with replacement*, so that some rows are
# drawn more than once and others are not drawn at all. This is called **resampling**. (Lesson 09 used the
# same word for changing the balance of the classes. Here we do not try to change it.) The value of the metric
# on the resampled rows is one **replicate**.
#
# Now make many replicates, and keep the middle 95% of them. Their range is the **percentile interval**. The
# model is never refitted. Here are 2,000 replicates of the old model's $F_1$.

# %%
rng = np.random.default_rng(0)
replicates = []
for _ in range(2000):
    rows = rng.integers(len(y), size=len(y))
    replicates.append(fm.confusion_matrix(y[rows], old[rows] >= 0.5).f1)

print("by hand:     {:.3f} to {:.3f}".format(*np.quantile(replicates, [0.025, 0.975])))
print("the package:", fm.bootstrap_interval(y, old >= 0.5, "f1"))
show.replicates(replicates, fm.confusion_matrix(y, old >= 0.5).f1)

# %% [markdown]
# So "$F_1 = 0.856$" means that the true $F_1$ is probably between 0.80 and 0.90. The third decimal tells us
# nothing. The package's interval differs a little from ours, only because it makes different random draws.
#
# Is the coverage of the bootstrap really 95%? We simulate a good model, with a recall of 95% and a false
# positive rate of 2%. A fifth of the rows are positive. From these three numbers we know the true $F_1$.
#
# We compare the bootstrap with `fm.interval`, which allows for unseen mistakes much as Wilson's interval
# does. (We use 1,000 test sets, so each measured coverage is itself uncertain by one to three percentage
# points.)

# %%
true_f1 = fm.ConfusionMatrix(tp=0.2 * 0.95, fn=0.2 * 0.05, fp=0.8 * 0.02, tn=0.8 * 0.98).f1

rng = np.random.default_rng(0)
for n in [1000, 100, 50]:
    plain, careful = [], []  # a [low, high] for each test set
    for seed in range(1000):
        truth = rng.random(n) < 0.2
        predicted = rng.random(n) < np.where(truth, 0.95, 0.02)
        plain.append([*fm.bootstrap_interval(truth, predicted, replicates=500, seed=seed)])
        careful.append([*fm.interval(truth, predicted, "f1")])
    print(
        f"about {n // 5:>3} positives: bootstrap {coverage(np.transpose(plain), true_f1):.0%},",
        f"fm.interval {coverage(np.transpose(careful), true_f1):.0%}",
    )

# %% [markdown]
# With about ten positives, the bootstrap interval misses the true $F_1$ in about one test set in four. The
# reason is that the bootstrap can only repeat the rows that it has seen. A small test set often contains no
# mistake at all, and then no resample contains a mistake either:

# %%
perfect = [1] * 10 + [0] * 40
print("bootstrap:  ", fm.bootstrap_interval(perfect, perfect, "f1"))
print("fm.interval:", fm.interval(perfect, perfect, "f1"))

# %% [markdown]
# The bootstrap interval is a single point, but `fm.interval` still shows the uncertainty. So use
# `fm.interval`, for $F_1$, for a rate or for any other metric. It prints the name of the method that it
# chose, so that you can cite the method. You can read the result without knowing how that method works.
#
# AUC has a well-known formula of its own, **DeLong's interval**. Its coverage is also too low when there are
# few positives, or when the model is nearly perfect. [Lesson 24](24_how_many_labels.ipynb) derives it and
# tests it.
#
# ### When rows come in groups
#
# So far we have assumed that the rows are independent. Now we simulate 100 patients with ten rows each, as in
# lesson 08. Thirty of the patients are ill. Most of the noise in a score is shared by all the rows of one
# patient.
#
# We measure the coverage of an interval for AUC in two ways. The second way uses `groups=`, which tells
# `fm.interval` the patient of each row.

# %%
patient = np.repeat(np.arange(100), 10)
ill = patient < 30
gap = 1.19  # between the classes' mean scores; it makes the true AUC 0.8

rng = np.random.default_rng(0)
by_rows, by_patients = [], []
for _ in range(1000):
    shared, own = rng.normal(size=100)[patient], rng.normal(size=1000)
    s = gap * ill + np.sqrt(0.7) * shared + np.sqrt(0.3) * own
    by_rows.append([*fm.interval(ill, s, "roc_auc")])
    by_patients.append([*fm.interval(ill, s, "roc_auc", groups=patient)])

print(f"coverage without groups: {coverage(np.transpose(by_rows), 0.8):.0%}")
print(f"coverage with groups:    {coverage(np.transpose(by_patients), 0.8):.0%}")

# %% [markdown]
# Without groups, the "95%" interval misses the true AUC in almost half of the test sets. It is too narrow,
# because it treats the 300 positive rows as independent observations. In fact they come from only 30
# patients, and the rows of one patient are much alike. DeLong's interval and a bootstrap of the rows have the
# same fault.
#
# The solution is to treat each patient as one observation. With `groups=`, `fm.interval` leaves out one
# patient at a time, and measures how much the metric changes. This method is the **jackknife**. Another
# method is to bootstrap the patients.
#
# ### Exercise 2: resample the patients
#
# To bootstrap grouped rows, we resample the *patients*, and take all the rows of each patient that is drawn.
#
# In the function below, `right` is 1 for each row that was classified correctly. `patient` gives the patient
# of each row, and `drawn` lists the patients that were drawn for one replicate. The function should return
# the accuracy on the resampled rows, but it has a bug. Find the bug and fix it.


# %%
def redrawn_accuracy(right, patient, drawn):
    rows = np.isin(patient, drawn)
    return right[rows].mean()


ex.redrawn_accuracy.check(redrawn_accuracy)

# %% [markdown]
# ## Two models, one test set
#
# Back to our colleague. Here is an interval for each model's AUC.

# %%
print("old:", fm.interval(y, old, "roc_auc"))
print("new:", fm.interval(y, new, "roc_auc"))

# %% [markdown]
# The two intervals overlap, so it is tempting to conclude that the difference is only noise. That would be a
# mistake. Both models were tested on the *same* patients. If those patients happen to be difficult, both AUCs
# are low together, so much of the luck cancels in the difference. A **paired** comparison uses this fact: it
# studies the difference itself.
#
# ### McNemar's test
#
# For accuracy, a paired comparison is simple. On some rows both models are right, and on some rows both are
# wrong. Those rows say nothing about which model is better. So we count only the other rows. Let $b$ be the
# number of rows where only the new model is right, and $c$ the number where only the old model is right.
#
# A statistical test starts from a **null hypothesis**: the assumption that there is no real difference. Here
# it says that the two models have the same true accuracy. If that is so, each of the $b + c$ rows is equally
# likely to favour either model, like the toss of a fair coin.
#
# Next we need a **test statistic**. This is one number, computed from the data, that shows how far the data
# are from what the null hypothesis predicts. Ours is $\min(b, c)$, the smaller of the two counts. For a given
# total $b + c$, a smaller value means a more uneven result.
#
# The **p-value** is the probability of a test statistic at least as extreme as ours, if the null hypothesis
# is true. The probability of exactly $i$ heads in $b + c$ tosses is $\binom{b+c}{i} (1/2)^{b+c}$. We add
# these probabilities from $i = 0$ up to our test statistic, and double the sum:
#
# $$p = 2 \sum_{i=0}^{\min(b,\,c)} \binom{b+c}{i} \left(\tfrac12\right)^{b+c}.$$
#
# We double it because a result that favoured the old model by as much would be equally extreme. A test that
# counts both directions is **two-tailed**. If the formula gives more than 1, we set $p = 1$. This is
# **McNemar's test**.
#
# By custom, a difference is called **significant** when $p < 0.05$. The limit 0.05 is the **significance
# level**. To call two equally good models different is a **type I error**. When the models are equally good,
# the test makes this error with a probability of at most 5%.

# %%
new_right, old_right = (new >= 0.5) == y, (old >= 0.5) == y
b, c = np.sum(new_right & ~old_right), np.sum(old_right & ~new_right)


def mcnemar(b, c):
    return np.minimum(1, 2 * stats.binom.cdf(np.minimum(b, c), b + c, 0.5))


print(
    f"both right on {np.sum(new_right & old_right)}, both wrong on {np.sum(~new_right & ~old_right)}"
)
print(f"b = {b}, c = {c}, p = {mcnemar(b, c):.3f}")
print(fm.mcnemar_test(y, new >= 0.5, old >= 0.5))

# %% [markdown]
# Only 22 of the 342 patients tell us anything about the difference: 15 favour the new model, and 7 favour the
# old one. In 22 tosses, a fair coin gives a result at least this uneven about 13% of the time. So the gain in
# accuracy is not significant. (In its output, the package calls the first model A and the second model B.)
#
# ### Exercise 3: the same gain, better evidence
#
# Find counts $b$ and $c$ for which the new model still gains 8 rows, but McNemar's test gives $p < 0.05$.

# %%
disagreements = (..., ...)  # b, c

ex.same_gain.check(disagreements)

# %% [markdown]
# ### What "not significant" does not mean
#
# Have we shown that the new feature is useless? To find out, suppose that it is exactly as useful as it
# looks. In the whole population, it then corrects the prediction for 15 patients in every 342, and spoils the
# prediction for 7.
#
# We simulate test sets from that population, and count how often the test detects the gain. The probability
# that a test detects a real difference is its **power**.
#
# Guess before you move the slider. For a test set of our size, is the power above or below one half? How many
# rows would raise it to 80%?

# %%
rng = np.random.default_rng(0)
chances = np.array([b, c, len(y) - b - c]) / len(y)
trials = {}
for n in [50, 100, 150, 200, 250, 342, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 3000]:
    only_new, only_old, _ = rng.multinomial(n, chances, size=4000).T
    trials[n] = pd.DataFrame(
        {"gain": (only_new - only_old) / n, "p": mcnemar(only_new, only_old)}
    )

show.explore_size(trials, true_gain=(b - c) / len(y))

# %%
print(f"true gain in accuracy: {(b - c) / len(y):.3f}")
for n in [100, 342, 1000, 2000]:
    detected = trials[n].query("p < 0.05 and gain > 0")
    print(
        f"{n:>4} rows: detected in {len(detected) / 4000:>4.0%} of test sets,",
        f"where it measures {detected['gain'].mean():.3f} on average",
    )

# %% [markdown]
# With a test set of our size, the test misses this real gain two times in three. It needs about 1,000 rows to
# detect the gain four times in five. So "not significant" means only that we cannot tell yet.
#
# Now move the slider to a small test set, and look at the green diamonds. They mark the test sets in which
# the gain was detected. A small test set gives a significant result only when the measured gain is unusually
# large. With 100 rows, the detected gains are on average three times the true gain. This is the winner's
# curse of lesson 08 again.
#
# So think about power before you collect the labels. Lesson 24 shows how.
#
# ### Paired intervals for any metric
#
# An interval for the gain is more useful than a p-value, because it also shows the size of the gain. The gain
# is significant when its interval excludes zero. The argument `versus=` gives such an interval for any
# metric, and you can combine it with `groups=`.
#
# For AUC, papers often quote the p-value of **DeLong's test**, which is also paired. We print that too. Its
# test statistic is also written $z$: it is the difference divided by its standard error.
#
# Each interval ends with the name of the method that `fm.interval` chose for that metric. The *jackknife*
# leaves out one row at a time, and measures how much the metric changes. The *Dirichlet* method is like the
# bootstrap, but it gives the counts random weights.

# %%
print("gain in AUC:", fm.interval(y, new, "roc_auc", versus=old))
print("gain in F1: ", fm.interval(y, new >= 0.5, "f1", versus=old >= 0.5))
print(fm.delong_test(y, new, old))

# %% [markdown]
# The interval for the gain in AUC just excludes zero, although the two models' own intervals overlapped. The
# interval for the gain in $F_1$ includes zero.
#
# These results do not conflict, because each metric answers a different question. We have some evidence that
# the new model ranks the patients better. We have too little evidence to say that its predictions at
# $\theta = 0.5$ are better.
#
# We must not test all three metrics and then report only the significant one. Each test is another chance of
# a type I error. This is the problem of **multiple comparisons**, and the simplest solution is to choose the
# metric before you see the results.
#
# Another solution is the **Bonferroni correction**: if you make $j$ tests, require $p < 0.05/j$ in each. With
# $j = 3$, DeLong's $p = 0.02$ would narrowly fail.
#
# We must also disclose a choice of our own. We tried all seven of the unused features, and picked this one
# because its result is a close case.
#
# ### Comparing two methods on the same folds
#
# So far we have compared two finished models. The claim "my method is better than yours" is also about
# *training*, and the usual evidence for it is cross-validation.
#
# Suppose that both methods are tested on the same $K = 5$ folds. On these folds, your method is better by 3,
# 1, 4, 0 and 3 points. The mean of these differences is $\bar d = 2.2$. To get their **sample variance** $v$,
# add up their squared distances from the mean, and divide by $K - 1$. This gives $v = 2.7$.
#
# If the folds were independent, the mean would have the standard error $\sqrt{v/K} = 0.73$. The test
# statistic $t$ is the mean divided by its standard error:
#
# $$t = \frac{\bar d}{\sqrt{v/K}} = 3.0.$$
#
# The **two-tailed paired t-test** turns $t$ into a p-value. It cannot use the normal distribution, because
# $v$ is only an estimate, and that makes extreme values of $t$ more common. It uses **Student's
# t-distribution**, which is like the normal distribution but allows for this. The exact shape depends on one
# number, the **degrees of freedom**, which is $K - 1$ here.
#
# But the folds are not independent, because they share most of their training rows. So $v/K$ underestimates
# the variance of the mean. The **corrected t-test** uses a larger variance:
#
# $$v \left(\frac1K + \frac{\text{test rows}}{\text{training rows}}\right).$$
#
# With five folds, that is $v\,(1/5 + 1/4)$. Let us run both tests.

# %%
differences, zeros = np.array([3, 1, 4, 0, 3]), np.zeros(5)  # made up
v = differences.var(ddof=1)

print(
    f"mean {differences.mean():.1f}, variance {v:.1f}, standard error {np.sqrt(v / 5):.2f}"
)
print(fm.paired_t_test(differences, zeros))
print(fm.corrected_t_test(differences, zeros))

# %% [markdown]
# The plain test calls the difference significant, but the corrected test does not. On folds, use the
# corrected test, because the plain test makes too many type I errors.
#
# Repeating the cross-validation makes the plain test far worse. With ten repeats of ten folds, it can call
# two equally good methods different more than half of the time. [Lesson 23](23_comparing_methods.ipynb) runs
# that experiment, and explains the correction.
#
# ### Exercise 4: choose the tool
#
# Two vendors each run their spam filter on the same 5,000 of your messages. For each message, they send back
# "spam" or "not spam". You want to know whether one filter is more accurate. Which tool do you use?

# %%
test = ...  # "Wilson", "McNemar", "DeLong" or "corrected t"

ex.which_test.check(test)

# %% [markdown]
# ## The same tools in SciPy
#
# SciPy has Wilson's interval and the bootstrap. It also has the **binomial test**, which asks whether a coin
# is fair. McNemar's test is the binomial test applied to $b$ and $c$.


# %%
def f1(truth, predicted):
    return 2 * np.sum(truth * predicted) / (truth.sum() + predicted.sum())


recall = stats.binomtest(95, 120).proportion_ci(method="wilson")
resampled = stats.bootstrap(
    (y, old >= 0.5), f1, paired=True, method="percentile", n_resamples=2000, random_state=0
)

print("recall: {:.3f} to {:.3f}".format(*recall))
print("F1:     {:.2f} to {:.2f}".format(*resampled.confidence_interval))
print(f"McNemar: p = {stats.binomtest(b, b + c).pvalue:.3f}")

# %% [markdown]
# All three results agree with ours. Remember to write `paired=True`, because it is not the default. Without
# it, SciPy resamples the labels and the predictions separately. You then get an interval for a model that
# guesses at random. Also, none of these three functions allows for groups.
#
# ## A script to take to work
#
# The next cell puts Part I together in one script, which needs only NumPy, pandas and scikit-learn. Copy it,
# and change the three settings at the top to use your own table.
#
# The script first sets a test set aside. It chooses the threshold by cross-validation on the training rows,
# so the test set has no influence on that choice. Then it measures the model once on the test set, with
# bootstrap intervals.
#
# It also compares the model with a baseline that predicts positive for every row. Among classifiers that
# ignore the features, that baseline has the best $F_1$.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

FILE = None  # your table, such as "patients.csv"; None uses the demonstration data
LABEL = "label"  # the column of true labels; every other column is used as a feature
POSITIVE = 1  # the value in that column that means positive, such as "yes"

# 1. Read the table, and leave out the rows that have no label.
if FILE is None:
    from fmlearn.datasets import load_keel  # only for the demonstration

    demonstration = load_keel("yeast3")
    table = demonstration.X.assign(label=demonstration.y)
else:
    table = pd.read_csv(FILE)
table = table.dropna(subset=[LABEL])
X, y = table.drop(columns=LABEL), (table[LABEL] == POSITIVE).to_numpy()
print(f"Labels: {table[LABEL].value_counts().to_dict()}. Positive: {POSITIVE!r}.")
if min(y.sum(), (~y).sum()) < 10:
    raise ValueError("Each class needs at least 10 rows. Check LABEL and POSITIVE.")

# 2. Set the test set aside. This assumes that the rows are independent.
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)

# 3. Put all the preprocessing inside the model, so that it learns from training rows only.
numeric = list(X.select_dtypes("number").columns)
text = [column for column in X.columns if column not in numeric]
model = make_pipeline(
    make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numeric),
        (OneHotEncoder(handle_unknown="ignore"), text),  # a gap becomes one more category
    ),
    LogisticRegression(max_iter=1000),
)

# 4. Choose the threshold with the best F1 on cross-validated scores of the training rows.
folds = StratifiedKFold(5, shuffle=True, random_state=0)
scores = cross_val_predict(model, X_train, y_train, cv=folds, method="predict_proba")[:, 1]
precision, recall, thresholds = precision_recall_curve(y_train, scores)
f1_values = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
threshold = thresholds[np.argmax(f1_values[:-1])]  # the last point has no threshold

# 5. Fit on all the training rows, and predict the test set once.
predicted = model.fit(X_train, y_train).predict_proba(X_test)[:, 1] >= threshold


# 6. Measure the model, and bootstrap the test set to get 95% intervals.
def measure(actual, predicted):
    tp, positives = np.sum(actual & predicted), actual.sum()
    f1 = 2 * tp / max(positives + predicted.sum(), 1)
    baseline = 2 * positives / (positives + len(actual))  # always predicts positive
    return {
        "precision": tp / max(predicted.sum(), 1),
        "recall": tp / max(positives, 1),
        "F1": f1,
        "baseline F1": baseline,
        "gain in F1": f1 - baseline,
    }


resamples = np.random.default_rng(0)
replicates = []
for _ in range(2000):
    rows = resamples.integers(len(y_test), size=len(y_test))
    replicates.append(measure(y_test[rows], predicted[rows]))
low, high = pd.DataFrame(replicates).quantile([0.025, 0.975]).to_dict("records")
results = pd.DataFrame({"value": measure(y_test, predicted), "low": low, "high": high})

print(f"Threshold {threshold:.3f}. Test set: {len(y_test)} rows, {y_test.sum()} positive.")
print(results.round(3))
if (
    min(
        np.sum(y_test & ~predicted), np.sum(~y_test & predicted), np.sum(y_test & predicted)
    )
    < 5
):
    print("Caution: TP, FN or FP is below 5, so these intervals may be too narrow.")

# %% [markdown]
# Read the last row first. The interval for the gain in $F_1$ is far above zero, so this model is clearly
# better than the baseline. The other intervals show how uncertain its precision, recall and $F_1$ are.
#
# Before you use the script, remove any column that would not be known at the time of prediction, and any
# column of identifiers. If several rows belong to one patient or customer, use the script of [lesson
# 21](21_your_own_model.ipynb), which handles groups. And remember that the bootstrap is too narrow when the
# test set contains very few mistakes. The script prints a caution in that case.
#
# ## Recap
#
# A metric measured on a test set is an estimate. Its uncertainty usually depends most on the number of
# positives. When two models were tested on the same rows, study their difference, and not their separate
# intervals.
#
# | Question | Call | Remember |
# |---|---|---|
# | How uncertain is a metric? | `fm.interval(y, values, metric)` | Add `groups=` if rows share a patient, a user or a day |
# | Do two models differ? | the same, with `versus=` | A small test set has little power |
# | Do two methods differ? | `fm.corrected_t_test` | It is approximate, so a p-value near 0.05 is weak evidence |
#
# You will meet the plain bootstrap and DeLong's interval in many papers. With hundreds of independent
# positives, their coverage is within a few percentage points of the nominal coverage. With few positives, or
# with groups, they are too narrow.
#
# All these methods measure only the random variation between test sets. They cannot detect data leakage, or a
# test set from the wrong hospital. In those cases you get a narrow interval around the wrong number.
#
# ## Questions
#
# <details>
# <summary>Does p = 0.02 mean that there is a 2% chance that the models are equally good?</summary>
#
# No. It is the probability of so large a difference *if* the models are equally good. Lesson 04 warned of the
# same confusion: the false positive rate is not the share of alarms that are false. The probability that the
# models are equally good also depends on how often ideas like yours work.
#
# </details>
#
# <details>
# <summary>Your interval is twice as wide as you would like. Will more bootstrap replicates help?</summary>
#
# No. More replicates only locate the ends of the interval more exactly. The width is proportional to
# $1/\sqrt{n}$, where $n$ is the size of the test set. So you need about four times as many rows.
#
# </details>
#
# <details>
# <summary>On ten million rows, a gain in accuracy of 0.0002 has p = 0.001. Should you switch models?</summary>
#
# The p-value cannot answer that. It is evidence that the gain is not zero, but the interval for the gain
# shows that it is tiny. You must compare the value of that gain with the cost of switching.
#
# </details>
#
# <details>
# <summary>You have one result for each of two methods on twelve unrelated data sets. Which test?</summary>
#
# These pairs really are independent, so they need no correction. But a gain of 0.02 means different things on
# different data sets, and one extreme data set can decide the result of a t-test.
#
# The usual advice (Demšar, 2006) is Wilcoxon's signed-rank test, `stats.wilcoxon(a, b)`. It uses only the
# signs of the differences and the order of their sizes. The sign test is simpler still: it counts wins and
# losses, as McNemar's test does. Lesson 23 works through both.
#
# </details>
#
# ## Further reading
#
# - Brown, Cai and DasGupta (2001), *Interval Estimation for a Binomial Proportion*, Statistical Science
#   16, 101–133, on how badly Wald's interval behaves, and what to use.
# - Raschka (2018), [Model Evaluation, Model Selection, and Algorithm Selection in Machine
#   Learning](https://arxiv.org/abs/1811.12808), a long, gentle survey of bootstraps and tests.
# - SciPy's [`bootstrap`](https://docs.scipy.org/doc/scipy/reference/generated/scipy.stats.bootstrap.html),
#   which also offers a refinement of our percentile interval, called BCa.
#
# That completes our tools for measuring a classifier. Part II asks how to *build* a classifier for the metric
# that you care about. It begins with the classifier that makes the fewest possible mistakes: [lesson 11, The
# Bayes classifier](11_bayes_classifier.ipynb).
