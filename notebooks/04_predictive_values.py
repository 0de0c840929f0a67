# ---
# jupyter:
#   course:
#     minutes: 60
#     needs:
#     - '03'
#     part: I
#     question: The test says yes. Should I believe it?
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
# # 04 · Predictive values
#
# You feel perfectly well, and you take a routine test for a disease that 1 person in 100 has. The test is a
# good one. It is positive for 90% of the people who are ill, and negative for 90% of those who are well. Your
# result comes back positive. How likely is it that you are ill?
#
# Write down a guess before you read on. By the end of the lesson you will be able to work this out in your
# head. You will know how far to trust a positive or a negative prediction. You will also know how that
# changes when a classifier is used where positives are rarer.
#
# *You need the rates of [lesson 03](03_accuracy_and_rates.ipynb). Allow 60 minutes.*

# %%
import numpy as np
import pandas as pd

import fmlearn as fm
from fmlearn.exercises import lesson04 as ex
from fmlearn.views import lesson04 as show

# %% [markdown]
# ## Count people
#
# Percentages of different groups are hard to combine, so let us replace them with people. Imagine a town of
# 1,000 people, who all take the test. One in a hundred is ill, which makes 10, and 9 of them test positive.
# The other 990 are well. Of those, 90% test negative. The remaining 10%, which is 99 people, test positive.

# %%
ill, well = 10, 990
town = fm.ConfusionMatrix(tp=0.9 * ill, fn=0.1 * ill, fp=0.1 * well, tn=0.9 * well)

print(f"ill among those who test positive: {town.tp / (town.tp + town.fp):.1%}")
show.frequency_tree(town)

# %% [markdown]
# You are one of the 108 people with a positive result, and only 9 of those are ill. Your chance is 1 in 12,
# or about 8%.
#
# If you guessed something near 90%, you answered a different question. Ninety per cent of the ill test
# positive. It does not follow that 90% of those who test positive are ill. (Most cats have four legs, but few
# four-legged animals are cats.) There are so many healthy people that 10% of them far outnumber 90% of the
# ill.
#
# Forgetting the sizes of the groups is called the **base-rate fallacy**. (*Base rate* is another name for
# prevalence.) To avoid it, do what we just did: restate the problem as counts of people. Such counts are
# known as **natural frequencies**.
#
# ### Exercise 1: a fraud alert
#
# One payment in 500 is fraudulent. A detector *flags* a payment when it predicts positive for it. It flags
# 80% of the fraudulent payments and 2% of the honest ones. Imagine 50,000 payments. Fill in the two counts,
# and give the share as a number between 0 and 1.

# %%
alerts = {
    "frauds flagged": ...,
    "honest flagged": ...,
    "share of flags that are fraud": ...,
}

ex.fraud_alert.check(alerts)

# %% [markdown]
# ## Precision, or the positive predictive value (PPV)
#
# The number that we just found answers this question: *when the classifier says "positive", how often is it
# right?* Its denominator is the total of the first *column* of the matrix, which holds the positive
# predictions:
#
# $$\mathrm{PPV} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}.$$
#
# Medicine calls it the **positive predictive value**, and machine learning calls it **precision**.
#
# Precision has the same numerator as recall, and the two are easily confused. Recall is the share of the real
# positives that we found, and misses lower it. Precision is the share of the positive predictions that are
# right, and false alarms lower it.
#
# Precision matters wherever each positive prediction uses up someone's time or patience. An engineer who is
# woken by eleven false alarms for each real one will soon stop getting up.
#
# Precision is easy to cheat: predict positive only for the few samples that you are surest about. You will
# then have many misses, but misses do not appear in the formula.
#
# ## The negative predictive value (NPV)
#
# The person with a negative result has a question too: *when the classifier says "negative", how often is it
# right?* The answer is the **negative predictive value**. Its denominator is the total of the second column,
# which holds the negative predictions:
#
# $$\mathrm{NPV} = \frac{\mathrm{TN}}{\mathrm{TN} + \mathrm{FN}}.$$
#
# This is the metric for a test that is used to send people home, where a miss is costly and nobody will look
# again.
#
# You can cheat the NPV by predicting negative only for the most obvious negatives. But when positives are
# rare, the NPV is high anyway. In our town it is $891/892$, or 99.9%. That sounds wonderful, until you notice
# that always predicting negative, with no test at all, has an NPV of 99%.
#
# So each predictive value has a baseline. Random predictions have a PPV equal to the prevalence $\pi$, and an
# NPV of $1 - \pi$. A test is informative only if it does better than that. Here are both predictive values
# for the biopsy model, at five thresholds. Its baselines are 0.351 and 0.649.

# %%
y, scores = fm.experiments.held_out_scores(
    "wisconsin", ["ClumpThickness", "MarginalAdhesion"]
)
at = {t: fm.confusion_matrix(y, scores >= t) for t in [0.0, 0.05, 0.5, 0.9, 1.0]}

pd.DataFrame(
    [[m.tp, m.fn, m.fp, m.tn, m.precision, m.npv] for m in at.values()],
    index=[f"θ = {t}" for t in at],
    columns=["TP", "FN", "FP", "TN", "PPV", "NPV"],
).round(3)

# %% [markdown]
# At the usual threshold of 0.5, the PPV is $95/102 = 93\%$, and the NPV is $215/240 = 90\%$.
#
# The thresholds 0.9 and 0.05 show the two ways to cheat. At 0.9 the precision is perfect, but 52 cancers are
# missed. At 0.05 the NPV is perfect, but there are 105 false alarms.
#
# Unlike the rates, the predictive values have a denominator that changes with the threshold. It can even be
# zero. At $\theta = 1$ there are no positive predictions, so the PPV is $0/0$. At $\theta = 0$ there are no
# negative predictions, so the NPV is $0/0$. These values are undefined, and `fmlearn` gives `nan`, which
# means "not a number".
#
# ## A population to experiment on
#
# Here is the town again, with one mark for each person. Suppose that you could improve the test in only one
# way. You could raise its recall from 90% to 100%, or you could halve its false positive rate from 10% to 5%.
# Which would do more for the PPV?
#
# Make your guess, and then try both. After that, return the two sliders to 90% and 10%, and raise the prevalence.

# %%
show.explore_population()

# %% [markdown]
# Perfect recall adds one true positive, and the PPV rises only from 8% to 9%. Halving the FPR removes about
# fifty false positives, and the PPV nearly doubles, to 15%. Recall has little room to grow, but the FPR can
# be halved again and again.
#
# The prevalence has just as strong an effect. At a prevalence of 10%, the original test has a PPV of 50%. At
# a prevalence of 50%, it has a PPV of 90%.
#
# ## Bayes' rule
#
# Let us repeat the count with symbols, so that it holds for any test. Of $n$ people, $n\pi$ are positive, and
# a share TPR of them test positive. The other $n(1 - \pi)$ are negative, and a share FPR of them test
# positive. So
#
# $$\mathrm{TP} = n\,\pi\,\mathrm{TPR}, \qquad \mathrm{FP} = n\,(1 - \pi)\,\mathrm{FPR}.$$
#
# Put these into the definition of the PPV. The factor $n$ is in every term, so it cancels. That is why it did
# not matter how many people we imagined:
#
# $$\mathrm{PPV} = \frac{\pi\,\mathrm{TPR}}{\pi\,\mathrm{TPR} + (1 - \pi)\,\mathrm{FPR}}.$$
#
# Each piece of this formula is a probability about a person who is picked at random. The prevalence is
# $\Pr(y = 1)$. The TPR is $\Pr(\hat y = 1 \mid y = 1)$, the probability of a positive prediction *given* that
# the person is positive. The denominator adds up the two ways to get a positive prediction, so it is
# $\Pr(\hat y = 1)$. The PPV itself is $\Pr(y = 1 \mid \hat y = 1)$. In these symbols, our formula reads
#
# $$
# \begin{aligned}
# &\Pr(y = 1 \mid \hat y = 1) \\
# &\quad = \frac{\Pr(y = 1)\,\Pr(\hat y = 1 \mid y = 1)}{\Pr(\hat y = 1)}.
# \end{aligned}
# $$
#
# This is **Bayes' rule**. It starts from the probability of the prediction given the true label. With the
# help of the prevalence, it gives the probability of the true label given the prediction.
#
# In this role, the prevalence is called the **prior**: the probability of being ill before the test. The PPV
# is called the **posterior**: the probability of being ill after the result is known. The next cell uses
# Bayes' rule to check what we saw in the explorer.


# %%
def ppv(prevalence, tpr, fpr):
    true_positives = prevalence * tpr
    false_positives = (1 - prevalence) * fpr
    return true_positives / (true_positives + false_positives)


print(f"the town:        {ppv(0.01, tpr=0.9, fpr=0.10):.1%}")
print(f"perfect recall:  {ppv(0.01, tpr=1.0, fpr=0.10):.1%}")
print(f"half the FPR:    {ppv(0.01, tpr=0.9, fpr=0.05):.1%}")
print(f"prevalence 10%:  {ppv(0.10, tpr=0.9, fpr=0.10):.1%}")
print(f"prevalence 50%:  {ppv(0.50, tpr=0.9, fpr=0.10):.1%}")

# %% [markdown]
# ### Exercise 2: Bayes' rule for a negative result
#
# Follow the same steps for the negative predictions. Write the NPV as a function of the prevalence, the TPR
# and the FPR.


# %%
def npv(prevalence, tpr, fpr):
    return ...


ex.npv.check(npv)

# %% [markdown]
# ## The trap: precision depends on the prevalence
#
# The biopsy model's precision of 93% was measured where 35% of the samples were malignant. Suppose that
# someone reads that result, and proposes to test a whole town with the model. If the model's rates stay the
# same there, Bayes' rule tells us what its precision will be.

# %%
cm = at[0.5]

for prevalence in [cm.prevalence, 0.1, 0.01, 0.001]:
    print(f"prevalence {prevalence:5.1%}:  PPV {ppv(prevalence, cm.tpr, cm.fpr):5.1%}")
show.values_by_prevalence(cm)

# %% [markdown]
# The first line agrees with our count, as it must. At a prevalence of 1%, four in five positive predictions
# are false, although the model and its threshold are the same. The NPV moves the other way. It approaches 1
# as positives become rare, even for a poor model. (The FPR in these calculations comes from only 7 false
# alarms. So trust the shape of the curve more than its exact values.)
#
# The same trap can be built into a test set. To save work, people often make a test set with equal numbers of
# positives and negatives, and then report the precision on it. That is the precision at $\pi = 0.5$, and it
# may be far from what the users will see.
#
# **A predictive value belongs to a classifier and a population together.** So report it with its prevalence.
# When the prevalence changes, compute it again from the rates.
#
# ### Exercise 3: how good would it have to be?
#
# A condition affects 1 person in 1,000, and your test has a recall of 0.9. You want at least half of its
# positive predictions to be right. What is the highest false positive rate that you can allow? Give it as a
# number between 0 and 1, to two significant figures.

# %%
highest_fpr = ...

ex.allowed_fpr.check(highest_fpr)

# %% [markdown]
# ## Odds: Bayes' rule in your head
#
# Bayes' rule is simpler in odds. The **odds** of an event are the probability that it happens, divided by the
# probability that it does not. So a probability $p$ has the odds $p/(1 - p)$. For example, a prevalence of 1%
# has odds of 1 to 99. In the other direction, odds of $a$ to $b$ give the probability $a/(a + b)$.
#
# Among the people who test positive, the odds of being ill are TP to FP. We found formulas for both counts
# above. Divide one by the other, and $n$ cancels again:
#
# $$\underbrace{\frac{\mathrm{TP}}{\mathrm{FP}}}_{\text{posterior odds}}
#   = \underbrace{\frac{\pi}{1 - \pi}}_{\text{prior odds}} \times
#     \underbrace{\frac{\mathrm{TPR}}{\mathrm{FPR}}}_{\mathrm{LR}_+}.$$
#
# The first factor depends only on the population, and the second only on the test. The second factor is the
# **positive likelihood ratio**, $\mathrm{LR}_+$. It says how many times more often an ill person tests
# positive than a healthy person does.
#
# For the opening test, $\mathrm{LR}_+ = 0.9/0.1 = 9$. Multiply the prior odds of 1 to 99 by 9, and you get 9
# to 99. That is 1 to 11, or one chance in 12, and the calculation is done.
#
# A negative result works in the same way. Among the people who test negative, the odds of being ill are FN to
# TN. The prior odds are now multiplied by the **negative likelihood ratio**,
# $\mathrm{LR}_- = \mathrm{FNR}/\mathrm{TNR}$. Here that is $0.1/0.9 = 1/9$.
#
# The picture shows the odds on a logarithmic scale. On such a scale, multiplying by 9 is always a step of the
# same length. So the arrows are equally long for all three priors.

# %%
priors = [0.01, 0.1, 0.5]
lr_positive, lr_negative = 0.9 / 0.1, 0.1 / 0.9

show.odds_steps(priors, lr_positive, lr_negative)

# %% [markdown]
# So a PPV of 8% does not make the test useless. The test has picked out 108 people from 1,000, and their odds
# of disease are nine times what they were. Those few people can be offered a better test. The posterior from
# the first test then becomes the prior for the second.
#
# ### Exercise 4: a second opinion
#
# You are one of the 108, and you take a second test, with a TPR of 0.8 and an FPR of 0.04. Assume that its
# errors are independent of the first test's errors, both among the ill and among the well. The second result
# is positive too. What is the probability now that you are ill?

# %%
after_two_flags = ...

ex.second_opinion.check(after_two_flags)

# %% [markdown]
# Independence is a strong assumption. If you run the same program twice on the same biopsy, the second result
# adds no evidence. Even different tests tend to be wrong about the same unusual cases.
#
# We can check this on the benign biopsies, with a second model that sees two other features. If the errors
# were independent, the share on which both models raise a false alarm would be the product of their two FPRs.

# %%
_, other_scores = fm.experiments.held_out_scores("wisconsin", ["CellSize", "CellShape"])

for threshold in [0.5, 0.1]:
    first, second = scores[y == 0] >= threshold, other_scores[y == 0] >= threshold
    expected = len(first) * first.mean() * second.mean()
    print(
        f"θ = {threshold}: {first.sum()} and {second.sum()} false alarms,",
        f"{np.sum(first & second)} in common ({expected:.1f} expected if independent)",
    )

# %% [markdown]
# At 0.5 there are too few false alarms to tell. At 0.1 the two models have 20 false alarms in common, where
# independence predicts about 13. So their errors are related, although the models share no feature. If we
# multiplied their likelihood ratios, we would be more confident than the evidence allows.
#
# The naive Bayes classifier of lesson 11 multiplies likelihood ratios in this way, one for each feature. It
# is overconfident for the same reason.

# %% [markdown]
# ## In scikit-learn
#
# The NPV is the precision of the other class, and one call gives both likelihood ratios. You can also
# estimate the precision at another prevalence, by weighting the samples. Choose the weights so that each
# class has the share that it will have in the new population. Here we do that for the biopsy model, in the
# town with a prevalence of 1%.

# %%
from sklearn import metrics

predicted = np.where(scores >= 0.5, 1, 0)
# Each weight is the share of the class in the town, divided by its share here.
in_town = np.where(y == 1, 0.01 / y.mean(), 0.99 / (1 - y.mean()))
lr_positive, lr_negative = metrics.class_likelihood_ratios(y, predicted)

print(f"LR+ {lr_positive:.1f}   LR- {lr_negative:.2f}")
print(f"PPV:               {metrics.precision_score(y, predicted):.1%}")
print(f"NPV:               {metrics.precision_score(y, predicted, pos_label=0):.1%}")
print(
    f"PPV in the town:   {metrics.precision_score(y, predicted, sample_weight=in_town):.1%}"
)
print(f"  by Bayes' rule:  {ppv(0.01, cm.tpr, cm.fpr):.1%}")
print(f"arguments swapped: {metrics.precision_score(predicted, y):.1%}")

# %% [markdown]
# The weighted precision agrees with Bayes' rule.
#
# The last line shows an easy mistake. If you swap the two arguments, `precision_score` returns the recall,
# and gives no error. The true labels always go first.
#
# When there are no positive predictions, scikit-learn warns you and reports a precision of 0. Pass
# `zero_division=np.nan` to keep that 0 out of your averages.

# %% [markdown]
# ## Recap
#
# The predictive values divide by the column totals of the matrix. Precision, or PPV, is the share of the
# positive predictions that are right. NPV is the share of the negative predictions that are right.
#
# These are what the user of a classifier wants to know. But they depend on the prevalence as well as on the
# rates. Bayes' rule says how: a positive prediction multiplies the prior odds by TPR/FPR.
#
# When positives are rare, expect a low PPV, unless the FPR is about as small as the prevalence. Do not be
# impressed by a high NPV. If in doubt, imagine a thousand people and count.
#
# ## Questions
#
# <details>
# <summary>A test has TPR = FPR = 0.9. What do you learn from a positive result?</summary>
#
# Nothing, in spite of the high recall. The likelihood ratio is 1, so the odds do not move and the PPV
# equals the prevalence.
#
# </details>
#
# <details>
# <summary>Raising the threshold can never raise recall. Can it ever lower precision?</summary>
#
# Yes. Suppose that the three highest scores belong to a positive, a negative and a positive, in that order.
# If all three are predicted positive, the precision is 2/3. Raise the threshold so that only the first two
# are, and the precision is 1/2. Precision usually rises with the threshold. But it falls whenever a step loses
# only true positives, and some false alarms remain.
#
# </details>
#
# <details>
# <summary>A fraud detector's precision falls by half in a month. Has the model got worse?</summary>
#
# Not necessarily. If fraud has become rarer, precision falls even with TPR and FPR unchanged. Look at
# the rates and the prevalence separately before you retrain.
#
# </details>
#
# <details>
# <summary>The biopsy model predicts positive for a sample with a score of 0.51. Is it 93% likely to be
# malignant?</summary>
#
# No. The PPV is an average over all the positive predictions, and most of those had far higher scores. The
# PPV is the right probability if you know only that the prediction was positive. The score itself tells you
# more.
#
# </details>
#
# We now have seven metrics, and each can be made to look good by sacrificing another. To choose
# between two classifiers, or to train one, we will have to combine them. That is
# [lesson 05, One number](05_one_number.ipynb).
#
# ## Further reading
#
# - ["Natural frequencies improve Bayesian reasoning in simple and complex inference
#   tasks"](https://www.frontiersin.org/articles/10.3389/fpsyg.2015.01473/full), *Frontiers in Psychology*
#   (2015). Evidence that counting people helps medical students, even with two or three tests.
# - scikit-learn's [example on likelihood
#   ratios](https://scikit-learn.org/stable/auto_examples/model_selection/plot_likelihood_ratios.html). One
#   model is tested on simulated populations of different prevalence, and its ratios stay the same.
