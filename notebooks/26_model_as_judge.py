# ---
# jupyter:
#   course:
#     minutes: 75
#     needs:
#     - '03'
#     - '05'
#     - '10'
#     part: IV
#     question: A language model did the grading. What is the true score?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 26 · When the judge is a model
#
# You have built an assistant that answers questions from a library of documents, and you want to know how
# often it makes things up. It has produced 5,000 claims, each with the passage that it relied on. Nobody is
# going to read all those. So you hand each pair to a language model and ask, "Does the text support the
# claim?" An hour later you have a pass rate of 74%.
#
# This is called using an **LLM as a judge**, where LLM stands for large language model. A great deal of
# generated text is now evaluated in this way. But the judge makes mistakes too, so the 74% mixes the
# assistant's mistakes with the judge's. In this lesson you will separate the two, with the help of a few
# labels from people. You will find out how much work the judge really saves, and you will see it prefer the
# worse of two systems.
#
# *You need the rates of [lesson 03](03_accuracy_and_rates.ipynb), Youden's J and the MCC from [lesson
# 05](05_one_number.ipynb), and the standard errors of [lesson 10](10_is_the_difference_real.ipynb). Allow 75
# minutes.*

# %%
import numpy as np

import fmlearn as fm
from fmlearn.exercises import lesson26 as ex
from fmlearn.views import lesson26 as show

# %% [markdown]
# ## A judge is a classifier
#
# A judge reads a sample and gives a *verdict*, yes or no. So we can test it as we would test any other
# classifier. We need claims that people have already labelled, and the *Recognising Textual Entailment* (RTE)
# challenges supply them. Each pair is a short text and a claim, much like this invented one:
#
# > **Text:** The council has put off its vote on the new bridge until the spring.
# >
# > **Claim:** The council has voted against the new bridge.
#
# That claim is not supported. Our judges are two open language models, Flan-T5 base and Flan-T5 small. For
# every real pair, we asked each model "Does the text support the claim?", and stored its probability of
# answering yes. These models are tiny beside the judges in commercial use, which makes their faults easy to
# see. The arithmetic is the same at any size.
#
# A positive is a claim that people found to be supported. We will call such a claim *good*, and an
# unsupported claim *bad*. The judge **passes** a claim if its probability is at least 0.5. We use only the
# challenges' test sets, for a reason that we explain near the end.

# %%
every_pair = fm.datasets.load_verdicts()
pairs = every_pair[every_pair["split"] == "test"]

judges = {
    name: fm.confusion_matrix(pairs["y"], pairs[name] >= 0.5)
    for name in ["flan_base", "flan_small"]
}
print(f"{len(pairs):,} claims, {pairs['y'].mean():.0%} supported")
for name, cm in judges.items():
    print(f"{name:<11} agreement {cm.accuracy:.0%}   TPR {cm.tpr:.2f}   FPR {cm.fpr:.2f}")

# %% [markdown]
# The larger judge passes 82% of the good claims, but it also passes 31% of the bad ones. The smaller judge
# has a worse TPR and a worse FPR.
#
# A judge is usually advertised by its **agreement** with people, which is just its accuracy. By lesson 03,
# accuracy is a weighted mean of the success rates on good claims and on bad ones. The weights are the shares
# of good and bad claims, so they depend on the system that is being judged.
#
# About half of RTE's claims are good. But a system that is nearly ready for use makes mostly good claims. Let
# us see what the agreement would be for such a system, and compare it with a baseline that passes every
# claim.

# %%
pass_all = fm.confusion_matrix(pairs["y"], np.ones(len(pairs), dtype=int))

for name, cm in (judges | {"pass all": pass_all}).items():
    print(f"{name:<11} agreement if 90% are supported: {0.9 * cm.tpr + 0.1 * cm.tnr:.0%}")

# %% [markdown]
# The baseline reads nothing, and yet it now beats both judges. You use a judge in order to find bad claims,
# but they are so rare that they hardly affect the agreement. So ask for the TPR and the FPR. Ask also how
# many bad claims were used to measure the FPR.
#
# ### Exercise 1: a judge with high agreement
#
# A vendor's judge passes 98% of supported claims and 80% of unsupported ones. It is tried on a system whose
# claims are 90% supported. How often does it agree with people, and what pass rate does it report? Give
# fractions of 1, to three decimal places.

# %%
vendor = {"agreement": ..., "reported": ...}

ex.lenient_judge.check(vendor)

# %% [markdown]
# ## What the judge reports
#
# We can work out the reported pass rate for any judge. Let $\pi$ be the true pass rate, which is the share of
# claims that are good. Let $q$ be the share that the judge passes. A claim can pass in two ways: it is good
# and the judge is right, or it is bad and the judge is wrong. So
#
# $$\begin{aligned}
# q &= \pi\,\mathrm{TPR} + (1 - \pi)\,\mathrm{FPR} \\
#   &= \mathrm{FPR} + \pi\,(\mathrm{TPR} - \mathrm{FPR}).
# \end{aligned}$$
#
# That is a straight line in $\pi$, and its slope is Youden's $J = \mathrm{TPR} - \mathrm{FPR}$.

# %%
show.reported(judges)

# %% [markdown]
# A real judge moves every pass rate towards the point where its line crosses the diagonal. The larger judge
# reports 82% for a system whose claims are all good, and 31% for a system whose claims are all bad. It
# shrinks every real improvement to about half its size. This error is a **bias**: judging more claims only
# gives a more exact value of the wrong number.
#
# But we can solve the equation for $\pi$. Subtract the FPR from both sides, and divide by the slope:
#
# $$\pi = \frac{q - \mathrm{FPR}}{\mathrm{TPR} - \mathrm{FPR}}.$$
#
# Epidemiologists use this formula to estimate the prevalence of a disease from an imperfect test. They call
# it the **Rogan–Gladen correction**. It needs the judge's two rates, so we pay people to label a random
# sample of the claims. We call that sample the **audit**. Papers also call it the *human-labelled set*, or
# the *calibration set*.
#
# To see whether the correction works, we need a system whose true pass rate we know. So we *simulate* one. We
# draw RTE pairs at random, and choose a good claim with a probability of 85%. Only this mixture is simulated,
# and each label and each verdict is real.
#
# From here on, the judge is Flan-T5 base. It judges 5,000 claims. Another 200 claims are the audit, so they
# go both to the judge and to people.

# %%
rng = np.random.default_rng(0)


def claims(rate, n, source=pairs):
    """The people's labels and the judge's scores for n claims from a simulated system."""
    y, score = source["y"].to_numpy(), source["flan_base"].to_numpy()
    good = rng.random(n) < rate
    drawn = np.where(good, rng.choice(score[y == 1], n), rng.choice(score[y == 0], n))
    return good.astype(int), drawn


def trial(rate, n, source=pairs):
    """Verdicts on 5,000 claims, and then the labels and verdicts of an audit of n more."""
    y, score = claims(rate, 5000 + n, source)
    verdict = (score >= 0.5).astype(int)
    return verdict[n:], y[:n], verdict[:n]


verdicts, audit_y, audit_verdicts = trial(0.85, 200)
audit = fm.confusion_matrix(audit_y, audit_verdicts)
q = verdicts.mean()

print(f"the judge passes {q:.1%}")
print(f"audit: TP {audit.tp}  FN {audit.fn}  FP {audit.fp}  TN {audit.tn}")
print(f"TPR {audit.tpr:.3f}   FPR {audit.fpr:.3f}")
print(f"corrected: {(q - audit.fpr) / audit.youden_j:.1%}")

# %% [markdown]
# There is the 74% that we began with, for a system whose true pass rate is 85%. The correction gives 85.9%.
# That looks excellent, but notice that the FPR was measured on only 43 bad claims.
#
# ### Exercise 2: correct a pass rate
#
# Write the correction as a function of three arrays of 0 and 1, named as above. Chance can push the formula
# below 0 or above 1, so clip the result to that range. You may assume that the audit has both classes, and
# that its TPR is above its FPR.


# %%
def corrected(verdicts, audit_y, audit_verdicts):
    return ...


ex.corrected.check(corrected)

# %% [markdown]
# ## How uncertain is the corrected rate?
#
# The estimate uses three measured shares: $q$, the TPR and the FPR. Each has a standard error, and we can
# combine them in three steps.
#
# First, look at the expression $q - \pi\,\mathrm{TPR} - (1-\pi)\,\mathrm{FPR}$, with the true $\pi$. It would
# be exactly zero if the three shares had no errors.
#
# Second, the three shares come from separate rows, so their errors are independent. The variance of the
# expression is therefore the sum of their variances, each multiplied by the square of its coefficient.
#
# Third, the expression changes by $J$ when $\pi$ changes by 1. So if the expression has an error $e$, we must
# move $\pi$ by $e/J$ to cancel it. That is the error in our estimate. Together, these steps give the standard
# error
#
# $$\frac1J \sqrt{\begin{aligned}
# \operatorname{Var}(q) &+ \pi^2 \operatorname{Var}(\mathrm{TPR}) \\
#   &+ (1-\pi)^2 \operatorname{Var}(\mathrm{FPR})
# \end{aligned}}.$$
#
# We do not know the true $\pi$, so the next cell uses our estimate in its place.

# %%
estimate = (q - audit.fpr) / audit.youden_j
variances = {
    "q": q * (1 - q) / len(verdicts),
    "TPR": estimate**2 * audit.tpr * audit.fnr / (audit.tp + audit.fn),
    "FPR": (1 - estimate) ** 2 * audit.fpr * audit.tnr / (audit.fp + audit.tn),
}
margin = 1.96 * np.sqrt(sum(variances.values())) / audit.youden_j

print(f"share of the variance due to q: {variances['q'] / sum(variances.values()):.0%}")
print(f"by hand: {estimate:.3f} give or take {margin:.3f}")
print(fm.corrected_rate(verdicts, audit_y, audit_verdicts))
print(fm.wilson_interval(audit_y.sum(), len(audit_y)), "from the labels alone")

# %% [markdown]
# `fm.corrected_rate` does the same calculation, but its interval is not symmetric, which suits small counts
# better. Both intervals are wide, and almost none of the variance comes from $q$. So judging a million claims
# would not help. **The size of the audit sets the width of the interval.**
#
# The last line shows something worse. The audit is a random sample of the system's claims. So we could have
# ignored the judge, and simply counted the people's labels. That interval is less than half as wide. We have
# paid for 5,000 verdicts, and our answer has become less certain. The reason is that the correction uses the
# labels only to measure the judge. It throws away what the labels say directly about the system.
#
# You may have noticed that this narrower interval does not contain the true 85%. Our audit happens to be very
# unlucky. It has 157 good claims where we expect 170, and only about one audit in 115 has so few. We will
# keep it as our worked example, but we will compare the methods over many audits.
#
# ## Prediction-powered inference
#
# There is a way to use both the labels and the verdicts. On the audit we have both, so we can measure the
# judge's bias directly. The judge passed 141 of those 200 claims, and people passed 157. So the judge's pass
# rate is too low by 16 in 200, or 8 points. We add those 8 points to the 74.1% that the judge gave the other
# claims. The result is 82.1%.
#
# In symbols, let $\bar y$ be the mean of the audit's $n$ labels, and $\bar v$ the mean of its $n$ verdicts.
# The estimate is $q + (\bar y - \bar v)$. This is **prediction-powered inference**, or PPI. Survey
# statisticians know it as the *difference estimator*.
#
# We can write the same estimate as $\bar y + (q - \bar v)$. Now multiply the second term by a weight
# $\lambda$, which so far has been 1:
#
# $$\hat\pi = \bar y + \lambda\,(q - \bar v).$$
#
# In this form, we start from the labels and then adjust them. If $q$ is above $\bar v$, the judge thinks that
# the audit drew worse claims than usual, so we raise the estimate.
#
# Both $q$ and $\bar v$ measure the judge's pass rate on this system, so $q - \bar v$ is zero on average. For
# any fixed $\lambda$, the estimate is therefore right on average, *however bad the judge is*. So we are free
# to choose the $\lambda$ that gives the smallest variance.
#
# With thousands of verdicts, $q$ hardly varies. The part that does vary is $\bar y - \lambda \bar v$, which
# is the mean of $n$ values of $y - \lambda v$. Write $V_y$ for the variance of a label, and $V_v$ for the
# variance of a verdict. Write $C$ for their **covariance**, which is the mean of $(y - \bar y)(v - \bar v)$.
# The covariance is positive if labels and verdicts tend to be high together.
#
# The variance of $y - \lambda v$ is the mean of $\big((y - \bar y) - \lambda\,(v - \bar v)\big)^2$. Multiply
# out the square, and take the mean of each of its three terms. The result is
#
# $$V_y - 2\lambda\,C + \lambda^2\,V_v.$$
#
# ### Exercise 3: how far to trust the judge
#
# Which $\lambda$ makes that variance smallest? Give a formula in some of `V_y`, `V_v` and `C`.

# %%
import sympy

V_y, V_v, C = sympy.symbols("V_y V_v C")
best_lambda = ...

ex.best_weight.check(best_lambda)

# %% [markdown]
# The best weight is also the slope of a **least-squares line**: the straight line that predicts the label
# from the verdict with the smallest squared error. We can fit that line on the audit. With this weight, we
# call the method *tuned* PPI. Its authors call it PPI++. The standard error in the next cell also includes
# the small variance of $q$.


# %%
def ppi(verdicts, audit_y, audit_verdicts, weight=None):
    """The estimated pass rate, and its standard error."""
    if weight is None:
        weight = np.polyfit(audit_verdicts, audit_y, 1)[0]  # the line's slope
    residual = audit_y - weight * audit_verdicts
    variance = residual.var() / len(audit_y) + weight**2 * verdicts.var() / len(verdicts)
    return residual.mean() + weight * verdicts.mean(), np.sqrt(variance)


weights = {"labels alone": 0, "plain PPI": 1, "tuned PPI": None}
for name, weight in weights.items():
    estimate, error = ppi(verdicts, audit_y, audit_verdicts, weight)
    print(f"{name:<13} {estimate:.3f} give or take {1.96 * error:.3f}")

print(fm.corrected_rate(verdicts, audit_y, audit_verdicts, audit="random"))

# %% [markdown]
# The last line comes from the package. When you tell `fm.corrected_rate` that the audit is a random sample of
# the same claims, with `audit="random"`, it computes tuned PPI. Its estimate agrees with ours. Its interval
# is built like Wilson's, so it is not quite symmetric.
#
# Tuned PPI has a smaller margin of error than plain PPI or the labels alone. But on our unlucky audit, its
# estimate is further from the true 85% than the Rogan–Gladen estimate was. One audit cannot tell us which
# method is better. So let us draw 1,000 new audits, and measure how far each method's estimate is from the
# truth on average.

# %%
errors = {name: [] for name in ["Rogan-Gladen", *weights]}
for _ in range(1000):
    one = trial(0.85, 200)
    errors["Rogan-Gladen"].append(fm.corrected_rate(*one).value - 0.85)
    for name, weight in weights.items():
        errors[name].append(ppi(*one, weight)[0] - 0.85)

for name, values in errors.items():
    print(f"{name:<13} mean absolute error {np.mean(np.abs(values)):.3f}")
print(
    f"our audit's MCC is {audit.mcc:.2f}, and 1/(1 - MCC²) = {1 / (1 - audit.mcc**2):.2f}"
)

# %% [markdown]
# Over many audits, tuned PPI has the smallest error. The Rogan–Gladen correction has the largest, more than
# twice as large, so it was simply lucky on our first audit. Plain PPI is worse than the labels alone: with a
# weight of 1, this judge adds more noise than it removes.
#
# ### How many labels does the judge save?
#
# Tuned PPI helps only a little, and we can say exactly how much. The best weight is $\lambda = C/V_v$. Put it
# into the variance of $y - \lambda v$:
#
# $$V_y - \frac{2C^2}{V_v} + \frac{C^2}{V_v} = V_y - \frac{C^2}{V_v} = V_y\,(1 - r^2).$$
#
# Here $r = C/\sqrt{V_y V_v}$ is the correlation between label and verdict. For zeros and ones, that
# correlation is lesson 05's MCC.
#
# So the judge multiplies the variance by $1 - \mathrm{MCC}^2$. Without a judge, you would need more labels to
# get the same reduction. **In effect, the judge multiplies your number of labels by
# $1/(1 - \mathrm{MCC}^2)$.** With our judge, 200 labels are as good as about 250 labels alone. To double the
# labels, a judge needs an MCC of $\sqrt{1/2}$, which is about 0.7.
#
# The explorer shows a simulated judge whose quality you control. The system's true pass rate is 0.85, and the
# judge starts out much like ours. Each bar shows where 95% of one method's estimates land. Before you move anything,
# guess which change narrows the last bar more: improving the judge to a TPR of 0.9 and an FPR of 0.1, or
# doubling the audit. Then improve the judge until the Rogan–Gladen bar is shorter than the bar for the labels
# alone. How good must the judge be?

# %%
show.explore_audit()

# %% [markdown]
# The two changes have almost the same effect. Doubling the audit helps slightly more than the much better
# judge does.
#
# The Rogan–Gladen bar is shorter than the bar for the labels alone only when the judge is very good. The TPR
# matters most, because most claims are good. At an FPR of 0.1, a TPR of 0.9 is not quite enough, but 0.95 is.
#
# Tuned PPI is never noticeably worse than the labels alone. The bar for the judge alone is always the
# shortest. But it contains the true rate only if the judge is nearly perfect, or if its two kinds of error
# happen to cancel.
#
# ## Do the intervals contain the true rate?
#
# A 95% interval should contain the true value in 95% of trials. The share of trials in which it really does
# so is its **coverage**. We know the true rate, so we can measure the coverage over 2,000 trials. We do so for
# our audit of 200, and for a small audit of 40.


# %%
def intervals(verdicts, audit_y, audit_verdicts):
    data = verdicts, audit_y, audit_verdicts
    estimate, error = ppi(*data)
    try:
        rogan_gladen = fm.corrected_rate(*data)
    except ValueError:  # the audit is too small to measure the judge: any rate is possible
        rogan_gladen = 0, 1
    return {
        "judge alone": fm.wilson_interval(verdicts.sum(), len(verdicts)),
        "labels alone": fm.wilson_interval(audit_y.sum(), len(audit_y)),
        "Rogan-Gladen": rogan_gladen,
        "tuned PPI, by hand": (estimate - 1.96 * error, estimate + 1.96 * error),
        "tuned PPI, package": fm.corrected_rate(*data, audit="random"),
    }


def coverage(trials, truth):
    results = [intervals(*one) for one in trials]
    for method in results[0]:
        low, high = np.transpose([tuple(result[method]) for result in results])
        covered = np.mean((low <= truth) & (truth <= high))
        print(f"  {method:<18} coverage {covered:4.0%}   width {np.mean(high - low):.3f}")


for n in [200, 40]:
    print(f"audit of {n}")
    coverage([trial(0.85, n) for _ in range(2000)], truth=0.85)

# %% [markdown]
# The interval from the judge alone is narrow, and it is wrong every time. With 200 labels, the other
# intervals all have a coverage near 95%. (With 2,000 trials, a measured coverage can be off by about one point.) Among them, tuned PPI gives the narrowest.
#
# With 40 labels, the coverage of our hand-made PPI interval is too low. Such an audit has only about six bad
# claims, which is too few for the normal approximation behind "1.96 standard errors". The package's interval
# does not have this fault, so use it in practice.
#
# ## Reusing an audit for a new system
#
# So far, the Rogan–Gladen correction has had the widest interval. Its appeal is that you might audit *once*,
# and then judge every later version of the system with no new labels. Suppose that we audited an early
# version, whose true pass rate was 60%. We now reuse that audit for the version whose true pass rate is 85%.


# %%
def old_audit(old_source, new_source):
    _, audit_y, audit_verdicts = trial(0.6, 200, old_source)
    verdicts, _, _ = trial(0.85, 0, new_source)
    return verdicts, audit_y, audit_verdicts


coverage([old_audit(pairs, pairs) for _ in range(200)], truth=0.85)

# %% [markdown]
# Now only the Rogan–Gladen interval contains the true rate. PPI fails, because it needs the audit to be a
# random sample of the same claims that it measures. The Rogan–Gladen correction needs only that the judge's
# TPR and FPR stay the same.
#
# But our simulation *forced* the two rates to stay the same, because it drew the claims of both versions from
# one pool. A real new version writes differently, and makes different mistakes. Suppose that it has learned
# to copy the wording of its source.
#
# We can test the effect of that style on real pairs. The column `overlap` is the share of a claim's words
# that appear in the text. We split the pairs at the median overlap, and measure the judge on each half.

# %%
close = pairs["overlap"] > pairs["overlap"].median()
styles = {"reworded": pairs[~close], "copied": pairs[close]}
by_style = {
    name: fm.confusion_matrix(rows["y"], rows["flan_base"] >= 0.5)
    for name, rows in styles.items()
}

for name, cm in by_style.items():
    print(f"{name:<9} TPR {cm.tpr:.2f}   FPR {cm.fpr:.2f}")
show.rates_by_style(by_style)

# %% [markdown]
# The judge passes more claims of both kinds when they copy their source. Its TPR rises from 0.78 to 0.86, and
# its FPR rises from 0.24 to 0.42. So the judge is partly just matching words.
#
# Now let the audited version reword its source, and let the new version copy. Their true pass rates are the
# same as before. The next cell also works out the effect of each changed rate alone, with no sampling noise.

# %%
found = [
    fm.corrected_rate(*old_audit(styles["reworded"], styles["copied"])) for _ in range(500)
]
print(f"mean estimate {np.mean([one.value for one in found]):.1%}")
print(f"coverage {np.mean([one.low <= 0.85 <= one.high for one in found]):.0%}")
print(f"clipped at 100% in {np.mean([one.value == 1 for one in found]):.0%} of trials")

old, new = by_style["reworded"], by_style["copied"]
for changed, tpr, fpr in [("TPR", new.tpr, old.fpr), ("FPR", old.tpr, new.fpr)]:
    reported = 0.85 * tpr + 0.15 * fpr
    print(f"if only the {changed} had changed: {(reported - old.fpr) / old.youden_j:.0%}")

# %% [markdown]
# The correction now reports a nearly perfect system, although the true pass rate is 85%. Its interval
# contains the true rate in fewer than a quarter of the trials.
#
# The FPR changed more than the TPR did, but the change in the TPR does most of the harm. The reason is that
# the TPR applies to the 85% of claims that are good, and the FPR applies to only 15%. The new TPR alone would
# raise the estimate to 98%. The new FPR alone would raise it to 90%.
#
# The only warning is that the estimate often has to be clipped at 100%. A milder change of style might not
# give you even that warning. The judge's inputs have changed since we measured it, which is the *data drift*
# of [lesson 25](25_subgroups_and_shift.ipynb).
#
# Large judges have biases too. They have been found to favour longer answers, the answer that is shown first,
# and their own writing. And if you tune a system to get a high pass rate from a judge, you are searching for
# exactly the outputs that the judge overrates. So **an audit describes a judge and a system together.** Use
# the judge freely from day to day, but get new labels for any comparison that you will act on.
#
# ### Exercise 4: your decision
#
# There are two versions of an assistant. For each version, the judge has read thousands of claims, and a
# random 400 more have been audited. The counts are invented, from the rates that we have just measured.
#
# | System | Judge passes | TP | FN | FP | TN |
# |:--|--:|--:|--:|--:|--:|
# | old | 67% | 250 | 70 | 19 | 61 |
# | new | 73% | 241 | 39 | 50 | 70 |
#
# The team is pleased with the new version. Estimate the two true pass rates, by a method that does not waste
# the labels. The audits are independent, so the variances of your two estimates add. If the 95% interval for
# the difference excludes zero, answer `"ship the new"` or `"keep the old"`. Otherwise answer `"cannot tell"`.

# %%
decision = ...

ex.which_system.check(decision)

# %% [markdown]
# ## People's labels have errors too
#
# We have treated the people's labels as the true labels, but a person is one more classifier. Suppose that
# your labellers get one claim in twenty wrong, at random. They audit 2,000 claims, of which 85% are good. The
# next cell shows how a *perfect* judge would look in their audit.

# %%
good, bad = 1700, 300
seen = fm.ConfusionMatrix(tp=0.95 * good, fp=0.05 * good, fn=0.05 * bad, tn=0.95 * bad)

print(f"agreement {seen.accuracy:.0%}   TPR {seen.tpr:.2f}   FPR {seen.fpr:.2f}")
print(f"pass rate by the labels: {seen.prevalence:.1%}")

# %% [markdown]
# The perfect judge seems to pass nearly a quarter of the bad claims. Here is why. The labellers rightly call
# 285 bad claims bad, and they wrongly call 85 good claims bad. The judge rightly passes those 85 claims, but
# the audit counts them as false positives. So the measured FPR is $85/(85 + 285)$.
#
# Errors in the labels are called **label noise**. Label noise limits what you can measure. With these labels,
# no judge or other classifier can expect a measured accuracy above 95%. And every method that uses the audit
# estimates the pass rate that *your labellers* would give, which here is 81.5%.
#
# So have two people label part of the audit separately. If they disagree with each other about as often as
# the judge disagrees with them, improve their instructions before you improve the judge.
#
# ## Has the judge seen the answers?
#
# A language model is trained on more text than anyone can read, and public benchmarks are part of that text.
# A test set that has leaked into the training data is said to be **contaminated**.
#
# Usually you can only suspect contamination. But the training data of our judges are public. They include RTE
# pairs with their labels, drawn from the challenges' *development* sets, which entrants were given for
# practice. That is why we used only the test sets.
#
# Do the judges have a higher [AUC](06_roc_and_auc.ipynb) on the pairs that they may have been trained on?
# Those pairs might simply be easier. So we also measure the AUC of `overlap`, which was not trained on
# anything.

# %%
development = every_pair[every_pair["split"] == "dev"]

for name in ["flan_base", "flan_small", "overlap"]:
    print(name)
    for split, rows in [("dev", development), ("test", pairs)]:
        auc = fm.interval(rows["y"], rows[name], "roc_auc")
        print(f"  {split:<5} AUC {auc.value:.3f}  ({auc.low:.3f} to {auc.high:.3f})")

# %% [markdown]
# Both judges do better on the development pairs, by more than chance can explain. That looks like evidence of
# memorising. But the AUC of `overlap` rises just as much, so those pairs seem to be easier anyway. This
# comparison can therefore neither show memorising nor rule it out. The dependable test uses claims that were
# written after the judge was trained. Your own audit is such a test.
#
# You can also cause the same leak yourself. Suppose that you reword the judge's prompt until the judge agrees
# with your audit, or that you paste audited claims into the prompt as examples. The audit has then become
# training data. Keep some labels for building the judge and others for measuring it, as in [lesson
# 08](08_honest_splits.ipynb).
#
# ## To take to work
#
# Tuned PPI is a linear regression. On the audit, fit a line that predicts the label from the judge's output.
# Then average the line's predictions over the other claims.
#
# The judge's output does not have to be 0 or 1. So you can also use the judge's probability, which tells a
# confident pass from a doubtful one.

# %%
from scipy.stats import linregress

line = linregress(audit_verdicts, audit_y)
print(f"SciPy {line.intercept + line.slope * verdicts.mean():.3f}")
print(f"ours  {ppi(verdicts, audit_y, audit_verdicts)[0]:.3f}")

labels, scores = claims(0.85, 100_000)
for name, output in [("verdicts", scores >= 0.5), ("probabilities", scores)]:
    r = linregress(output.astype(float), labels).rvalue
    print(f"with {name}, each label counts as {1 / (1 - r**2):.2f} labels")

# %% [markdown]
# With the probabilities, each label is worth a little more, at no extra cost.
#
# The trap is in how the audit was drawn. It is tempting to send people only the claims that the judge did not
# pass, or the claims that look odd. Such an audit biases the mean of the labels, the TPR and the FPR, and no
# function can detect that. So draw the audit at random.
#
# If you want more failed claims in the audit, draw at random among the passed claims and among the failed
# claims separately. Then weight each group by its true share of all the claims.
#
# ## Recap
#
# A judge is a classifier, so describe it by its TPR and its FPR, and not by its agreement with people. The
# pass rate that it reports is biased, and more verdicts do not reduce that bias. To correct the bias, you
# need an audit: a random sample of claims that people have labelled.
#
# Tuned PPI starts from the audit's labels, and uses the verdicts to reduce their variance. In effect, it
# multiplies the number of labels by $1/(1 - \mathrm{MCC}^2)$. The Rogan–Gladen correction can reuse an audit
# of another system, but only if the judge's TPR and FPR have not changed.
#
# | You have | Report |
# |:--|:--|
# | A random audit of this system | Tuned PPI, from `fm.corrected_rate(..., audit="random")` |
# | An audit of another system | The Rogan–Gladen correction. Say that it assumes the same TPR and FPR |
# | No audit | The share that the judge passed. Do not call it the true pass rate |
#
# ## Questions
#
# <details>
# <summary>The judge's pass rate exactly matches the people's on your audit. Can you stop auditing?</summary>
#
# No. The match means that the false positives and the false negatives happen to cancel. They cancel at only
# one pass rate, where the judge's line crosses the diagonal. If you improve the system, they will stop
# cancelling.
#
# </details>
#
# <details>
# <summary>The same judge reads the claims of both systems. Don't its errors cancel in the comparison?</summary>
#
# Suppose that its TPR and FPR are the same for both systems. Then it ranks the systems correctly on average,
# but it shrinks their difference by the factor $J$. If the rates are not the same, even the ranking can be
# wrong. Only labels for both systems can tell you which case you are in.
#
# </details>
#
# <details>
# <summary>Three judges agree with each other on nearly every claim. Is that as good as an audit?</summary>
#
# No. Models that learned from similar text can share a bias, such as a preference for copied wording. Then
# they agree on their mistakes. A majority vote of three judges is just a fourth judge, and you still have to
# measure its TPR and FPR.
#
# </details>
#
# ## Further reading
#
# - Zheng and others (2023), [Judging LLM-as-a-judge with MT-Bench and Chatbot
#   Arena](https://arxiv.org/abs/2306.05685), on large judges' agreement with people, and their biases.
# - Lee and others (2025), [How to correctly report LLM-as-a-judge
#   evaluations](https://arxiv.org/abs/2511.21140), on the correction, its interval, and how to divide an
#   audit.
# - Angelopoulos, Duchi and Zrnic (2023), [PPI++](https://arxiv.org/abs/2311.01453), which tunes the weight
#   for many other estimates besides a mean.
# - Dorner, Nastl and Hardt (2025), [Limits to scalable evaluation at the
#   frontier](https://arxiv.org/abs/2410.13341). If a judge is no more accurate than the system that it
#   judges, it can at best double your labels.
#
# The labels are from the second and third PASCAL RTE challenges, by Bar-Haim, Dagan, Dolan, Ferro,
# Giampiccolo, Magnini and Szpektor, and the people who annotated for them. The Flan-T5 models are Google's.
