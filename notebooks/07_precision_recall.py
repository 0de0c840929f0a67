# ---
# jupyter:
#   course:
#     minutes: 70
#     needs:
#     - '04'
#     - '06'
#     part: I
#     question: What does ROC hide when positives are rare?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 07 · Precision and recall curves
#
# A biologist is looking for the few yeast proteins that work outside the cell. Testing a protein is slow. So
# she has a model rank the candidates, and she will test them in order from the top of its list. On held-out
# proteins, the model has an AUC of 0.93. It can find over 80% of the proteins that she wants, at a false
# positive rate of under 8%.
#
# She is pleased, and asks the one thing that matters to her: "How many of my experiments will succeed?" Make
# a guess before you read on.
#
# This lesson draws the curve that answers her question. You will learn to compare the curve with its
# baseline, and to explain its jagged shape. You will also learn to summarise it in one number. The obvious
# way to do that is wrong, and it can give a worse model a better result.
#
# *You need precision and prevalence from [lesson 04](04_predictive_values.ipynb) and the ROC curve from
# [lesson 06](06_roc_and_auc.ipynb). Allow 70 minutes.*

# %%
import numpy as np

import fmlearn as fm
from fmlearn.exercises import lesson07 as ex
from fmlearn.views import lesson07 as show

# %% [markdown]
# ## A low FPR can mean many false alarms
#
# We fit a logistic regression to half of her proteins, and use it to score the other half. Then we take the
# highest threshold that reaches a recall of 80%.

# %%
y, scores = fm.experiments.held_out_scores("yeast6")
roc = fm.roc_curve(y, scores)
cm = fm.confusion_matrix(y, scores >= roc.thresholds[roc.tpr >= 0.8][0])

print(f"AUC {fm.roc_auc(y, scores):.3f}   prevalence {cm.prevalence:.3f}")
print(f"recall {cm.recall:.3f}   FPR {cm.fpr:.3f}   precision {cm.precision:.3f}")
cm

# %% [markdown]
# The precision is 0.2, so only one experiment in five will succeed. Everything that she was told is true, but
# the two rates are shares of very different groups. The recall of 82% is a share of 17 positives, so it means
# 14 true positives. The FPR of 8% is a share of 725 negatives, so it means 56 false alarms.
#
# Precision compares those two counts directly, and ignores the large number of true negatives. So let us try
# every threshold, as we did for the ROC curve, but plot precision against recall. The result is the
# **precision–recall curve**, or PR curve.
#
# The picture shows both curves. Recall is the same as the TPR, so the vertical axis of the ROC plot is the
# horizontal axis of the PR plot. Each dot of the PR curve is one threshold. The thin line between the dots
# only shows their order.

# %%
show.two_views(y, scores, cm)

# %% [markdown]
# Both plots show the same confusion matrices. The biologist can stop after one protein, or go on to the
# seventy that give 80% recall, or stop anywhere between. On the ROC plot, all those choices lie in the narrow
# grey strip on the left. The PR plot spreads them out. It shows that her first experiments will mostly
# succeed, and her later ones will mostly fail.
#
# ## The PR curve depends on the prevalence
#
# If we know the prevalence $\pi$, we can turn an ROC curve into a PR curve. At every threshold, apply Bayes'
# rule from lesson 04:
#
# $$\text{precision} = \frac{\pi\,\mathrm{TPR}}{\pi\,\mathrm{TPR} + (1-\pi)\,\mathrm{FPR}}.$$
#
# TPR and FPR are each measured within one class, so they do not change with the prevalence. But precision
# does change, because $\pi$ is in its formula.
#
# To watch this happen, we need many negatives. So we use the larger page-blocks data set, where the task is
# to find the blocks of a scanned page that are not text. About 10% of these blocks are positive.
#
# The explorer keeps the scores as they are. It simulates another prevalence by giving the negatives more or
# less weight. Guess what each curve will do as the prevalence falls to one in a thousand.

# %%
block_y, block_scores = fm.experiments.held_out_scores("page-blocks0")

show.explore_prevalence(block_y, block_scores)

# %%
for prevalence in [0.5, 0.1, 0.01, 0.001]:
    # Whatever their numbers, the two classes get these shares of the total weight.
    weight = np.where(
        block_y == 1,
        prevalence / np.sum(block_y == 1),
        (1 - prevalence) / np.sum(block_y == 0),
    )
    auc = fm.roc_auc(block_y, block_scores, sample_weight=weight)
    curve = fm.pr_curve(block_y, block_scores, sample_weight=weight)
    precision = curve.precision[curve.recall >= 0.8][0]
    print(
        f"prevalence {prevalence:<5}   AUC {auc:.3f}   precision at 80% recall {precision:.3f}"
    )

# %% [markdown]
# The ROC curve does not move at all. But at the same threshold, the positive predictions go from nearly
# always right to nearly always wrong. So under strong class imbalance, a good ROC curve can hide a very low
# precision.
#
# This property also makes the ROC curve useful. It describes only the scores, so it still holds in a
# population with another prevalence. A PR curve describes the scores *and* the population.
#
# So be careful with a test set that was made to have equal numbers of both classes. Its PR curve will look
# far too good. To correct the curve, **reweight** the samples: give each class the weight that it has in the
# real population, as the cell above does.
#
# You may have noticed that the far left of the PR curve stays at 1, however rare the positives become. Do not
# believe that part of the curve. No negative in this test set has such a high score, and a count of zero
# stays zero under any weight. Among a hundred times as many real negatives, some would very likely have such
# scores.
#
# ### Exercise 1: correct for the missing negatives
#
# To save work, a team built its test set from all of its positives, but only a random one in 20 of its
# negatives. At one threshold, they measure a recall of 0.6 and a precision of 0.8. What recall and precision
# would you expect at that threshold if they had kept every negative? Give two decimal places.

# %%
point = {"recall": ..., "precision": ...}

ex.weight_back.check(point)

# %% [markdown]
# ## Why the curve is jagged
#
# An ROC curve never goes down, but a PR curve falls and rises many times. To see why, go down the biologist's
# list one protein at a time. If the first $k$ proteins are predicted positive, the precision is
# $\mathrm{TP}/k$.

# %%
ranked = y[np.argsort(-scores)]  # the true labels, from the highest score down
found = np.cumsum(ranked)

for k in range(1, 9):
    kind, tp = "positive" if ranked[k - 1] else "negative", found[k - 1]
    print(f"{k}. {kind}   recall {tp}/{y.sum()}   precision {tp}/{k} = {tp / k:.2f}")
show.sawtooth(y, scores, first=20)

# %% [markdown]
# Suppose that the next protein is a negative. It adds one to the denominator of $\mathrm{TP}/k$, and nothing
# to the numerator. So precision falls while recall stays the same, and the curve drops straight down.
#
# Now suppose that the next protein is a positive. It adds one to both the numerator and the denominator. The
# change in precision is
#
# $$\begin{aligned}
# \frac{\mathrm{TP}+1}{k+1} - \frac{\mathrm{TP}}{k} &= \frac{k\,(\mathrm{TP}+1) - (k+1)\,\mathrm{TP}}{k(k+1)} \\
# &= \frac{k - \mathrm{TP}}{k(k+1)}.
# \end{aligned}$$
#
# The numerator $k - \mathrm{TP}$ is the number of false alarms so far. So after the first false alarm, every
# positive raises the precision, and the curve moves right and *up*. At these steps, lowering the threshold
# improves both precision and recall. The well-known **precision–recall trade-off** is therefore only a
# general trend.
#
# The jumps are largest on the left. There $k$ is small, so one sample changes the fraction a lot.
#
# At the very left, the curve has no point at all. When nothing is predicted positive, the precision is $0/0$.
# Some libraries add an artificial point at recall 0 and precision 1, to make the plot look complete. No
# threshold gives that point, and `fm.pr_curve` leaves it out.
#
# ### Exercise 2: the highest recall at a required precision
#
# The biologist needs her precision to be at least `floor`. You are given the two arrays of a PR curve, from
# the highest threshold to the lowest. Return the highest recall that she can have. If no threshold is precise
# enough, return 0.


# %%
def best_recall(precision, recall, floor):
    return ...


ex.best_recall.check(best_recall)

# %% [markdown]
# ## Do not join the points with straight lines
#
# We would like one number for the whole curve. The obvious plan is to copy lesson 06: join the points by
# straight lines, and add up the areas of the trapezoids. Let us try that plan on a tiny, useless model. There
# are ten samples, one of them positive, and the model gives them all a score of 0.5.
#
# This model's curve is a single point. Everything is predicted positive there, so the recall is 1 and the
# precision is 0.1. Join that point to the artificial starting point at precision 1. The trapezoid then has an
# area of $(1 + 0.1)/2 = 0.55$. Here is the calculation as it is often written with scikit-learn.

# %%
from sklearn import metrics


def trapezoid_area(y, scores):
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    return metrics.auc(recall, precision)


ten_y, ten_scores = np.array([1] + [0] * 9), np.full(10, 0.5)
print(f"{trapezoid_area(ten_y, ten_scores):.2f}")

# %% [markdown]
# The straight line suggests that this model can reach a recall of 0.5 with a precision of 0.55. But the model
# cannot tell the samples apart. To get that recall, it can only predict positive for half of them at random.
# One in ten of those will be positive. So its precision is really 0.1 at every recall.
#
# The artificial starting point is only part of the trouble. Joining two points by a straight line is called
# **linear interpolation**, and on a PR curve it is wrong between two real points too.
#
# Here is an example. A high threshold gives 10 positive predictions, with a precision of $8/10 = 0.8$. A low
# threshold gives 110, with a precision of $18/110 = 0.16$. So the 100 extra samples include 10 positives.
#
# To get halfway between these thresholds, use the randomised classifier of lesson 06. Toss a coin for each of
# the 100 extra samples, and predict positive on heads. On average, that adds 50 positive predictions, of
# which 5 are right. The recall has then moved half of the way. But the precision is $13/60 = 0.22$, while the
# straight line gives nearly a half.
#
# Let us simulate this on the proteins. The high threshold is 0.2, and the low threshold predicts positive for
# everything. We predict positive for each extra protein with probability $t$. For each $t$, we repeat this
# 200 times and add up the counts.

# %%
rng = np.random.default_rng(0)
strict = scores >= 0.2

randomised = []
for t in [0, 0.02, 0.1, 0.25, 0.5, 0.75, 1]:
    repeats = [strict | (rng.random(len(y)) < t) for _ in range(200)]
    pooled = sum(fm.confusion_matrix(y, predicted) for predicted in repeats)
    randomised.append(pooled)
    print(f"t = {t:.2f}   recall {pooled.recall:.2f}   precision {pooled.precision:.2f}")
show.between_points(randomised)

# %% [markdown]
# At $t = 0.1$, the recall has moved only a tenth of the way. But the precision has already dropped from 0.61
# to 0.13. The true path lies far below the straight line, so the trapezoid overestimates the area by the
# whole shaded region.
#
# <details>
# <summary>Why the true path usually lies below the line, and why the ROC curve's path is straight</summary>
#
# Let the high threshold give $k_1$ positive predictions, with precision $p_1$. So it has $k_1 p_1$ true
# positives. Let the low threshold give $k_2$ positive predictions, with precision $p_2$, where $k_2 > k_1$.
#
# On average, the randomised classifier moves every *count* a share $t$ of the way from the high threshold's
# value to the low threshold's value. So its true positives, and its number $k$ of positive predictions, are
#
# $$
# \begin{aligned}
# \mathrm{TP} &= (1-t)\,k_1 p_1 + t\,k_2 p_2, \\
# k &= (1-t)\,k_1 + t\,k_2.
# \end{aligned}
# $$
#
# Recall and FPR are counts divided by a constant, so they also move a share $t$ of the way. That is why
# straight lines are right for the ROC curve.
#
# Precision is $\mathrm{TP}/k$, and $k$ is *not* constant. Divide each term of TP by $k$:
#
# $$\text{precision} = \frac{(1-t)\,k_1}{k}\,p_1 + \frac{t\,k_2}{k}\,p_2.$$
#
# The two fractions add up to 1. So the precision is a weighted mean of $p_1$ and $p_2$, in which $p_2$ has
# the weight $w = t\,k_2/k$.
#
# A straight line would have $w = t$. But between the two ends, $k$ is less than $k_2$, so $w > t$. The
# precision therefore approaches $p_2$ *sooner* than the line does. It does so much sooner if $k_2$ is much
# larger than $k_1$. The low threshold usually has the lower precision, so the true path usually lies below
# the line.
#
# </details>
#
# ### Exercise 3: halfway between two points
#
# There are 20 positives. One threshold gives TP = 5 and FP = 5. The next threshold gives TP = 15 and FP =
# 135, because 140 samples are tied. What precision does the randomised classifier have at a recall of 0.5?

# %%
halfway_precision = ...

ex.halfway.check(halfway_precision)

# %% [markdown]
# ## Average precision
#
# The usual remedy is to use only the points that thresholds really give. Go through the thresholds from the
# highest to the lowest. At each one, multiply the increase in recall by the precision at that threshold. The
# sum of these products is the **average precision** (AP):
#
# $$\mathrm{AP} = \sum_j (\text{recall}_j - \text{recall}_{j-1})\;\text{precision}_j.$$
#
# Here $j$ numbers the thresholds, and $\text{recall}_0 = 0$. Each term is the area of a rectangle. Together,
# the rectangles make the green area under the PR curve in the first picture of this lesson.
#
# Why is it called an average? Suppose that there are $A$ positives and no ties. Each positive then adds $1/A$
# to the recall, and each negative adds nothing. So you can stop at each positive in the list, note the
# precision so far, and take the average. For the ranking 1, 0, 0, 1, this gives $(1/1 + 2/4)/2 = 0.75$.
#
# The next cell compares AP with the area by trapezoids, for three sets of scores.


# %%
def average_precision(y, scores):
    curve = fm.pr_curve(y, scores)
    return np.sum(np.diff(curve.recall, prepend=0) * curve.precision)


print(f"{'':<26}  AP   trapezoid")
for name, labels, ranking in [
    ("ten equal scores", ten_y, ten_scores),
    ("proteins, full scores", y, scores),
    ("proteins, only s ≥ 0.2", y, strict),
]:
    ap, trapezoid = average_precision(labels, ranking), trapezoid_area(labels, ranking)
    print(f"{name:<26}{ap:.3f}   {trapezoid:.3f}")

# %% [markdown]
# The useless model now gets 0.1, which is its real precision. With the full protein scores, the points are
# close together, so the two methods nearly agree.
#
# In the last line, we replaced the scores by the predictions at one threshold, and so lost information.
# Average precision falls, as it should. But the area by trapezoids goes *up*. So trapezoids favour a model
# that has only a few distinct scores, such as a small decision tree.
#
# Could the rise be deserved, because 0.2 is a good threshold for these proteins? No. The full scores offer
# that same threshold, and many others too, so they cannot be less useful.
#
# The rectangles of AP do not follow the true path exactly either. Each rectangle uses the precision at its
# right-hand end. Where precision is falling, that is the lowest value, so the rectangle is a little too
# small. Where precision is rising, it is the highest value, so the rectangle is a little too large.
#
# `fm.average_precision` and scikit-learn's `average_precision_score` both add up rectangles. When you read
# "PR-AUC" in a report, find out whether it means rectangles or trapezoids.
#
# ## The baseline of a PR curve
#
# The protein model's average precision is 0.56. Is that good? An AUC of 0.56 would be barely better than
# guessing, but AP has a different baseline.
#
# Random guessing treats positives and negatives alike, so $\mathrm{TPR} = \mathrm{FPR}$. The two rates then
# cancel from our formula for precision, and only $\pi$ remains. **The baseline of a PR curve is a horizontal
# line at the prevalence.** Every PR curve also ends on that line, at the threshold that predicts positive for
# everything.
#
# Let us compare the model with a thousand random rankings of the same proteins.

# %%
shuffled = [fm.average_precision(y, rng.permutation(len(y))) for _ in range(1000)]

print(f"prevalence:              {y.mean():.3f}")
print(f"random rankings, mean:   {np.mean(shuffled):.3f}")
print(f"random rankings, best:   {np.max(shuffled):.3f}")
print(f"the model:               {fm.average_precision(y, scores):.3f}")

# %% [markdown]
# The model is far better than the luckiest random ranking. The biologist's one success in five also looks
# better now. If she picked proteins at random, she would succeed only about once in 44 tries.
#
# So always report the prevalence beside an average precision. Do not compare average precisions between data
# sets with different prevalences.
#
# The mean AP of the random rankings is a little above $\pi$. That is because AP measures the precision just
# after each positive, where the curve has just risen. A positive that is near the top of the list by chance
# gives an especially high precision. This bias shrinks as the test set grows.
#
# ### Exercise 4: the worst possible PR curve
#
# A model can be worse than the baseline. The worst model ranks every negative above every positive. What is
# its precision when it reaches a given `recall`, at prevalence `pi`? Write it with the two symbols below, for
# example `recall * (1 - pi)`.

# %%
import sympy

recall, pi = sympy.symbols("recall pi")
worst_precision = ...

ex.worst_curve.check(worst_precision)

# %% [markdown]
# ## AUC and AP can disagree
#
# The two plots show the same confusion matrices. So you might expect AUC and AP to agree about which of two
# models is better. Here are two invented rankings of 100 samples, of which two are positive. One model puts
# the positives in places 1 and 42. The other puts them in places 11 and 12.

# %%
place = np.arange(1, 101)  # so -place is a score that is highest at the top of the list

for places in [(1, 42), (11, 12)]:
    labels = np.isin(place, places)
    auc, ap = fm.roc_auc(labels, -place), fm.average_precision(labels, -place)
    print(f"positives in places {places!s:<9} AUC {auc:.2f}   AP {ap:.2f}")

# %% [markdown]
# The AUC prefers the second model, and AP prefers the first. To see why, move a positive down by one place,
# below a negative. The AUC loses one pair, wherever in the list this happens. But for AP, the place matters.
# Moving from first place to second halves the precision at that positive. Moving from 42nd place to 43rd
# hardly changes it. So AP depends mostly on the top of the list.
#
# If you can afford only three experiments, you want the first model. If you must find *both* positives, you
# want the second, which needs 12 experiments instead of 42. So class imbalance alone does not make AP the
# right metric. The right metric depends on how the list will be used.
#
# ### Exercise 5: choose the metric
#
# A safety inspector ranks 10,000 welds, of which about 50 are cracked. She must find 98% of the cracks,
# however many welds she has to open. Two models have been evaluated on the same test set. Which metric should
# decide between them? Answer `"auc"`, `"average precision"`, `"precision in the top 20"` or
# `"precision at 98% recall"`.

# %%
measure = ...

ex.welds.check(measure)

# %% [markdown]
# ## In scikit-learn
#
# `PrecisionRecallDisplay` draws the rectangles of average precision, and adds the baseline if you ask.
# (As in lesson 02, the two calls to `show` take the place of `plt.subplots()` and `plt.show()`.)

# %%
precisions, recalls, thresholds = metrics.precision_recall_curve(y, scores)
print(
    f"scikit-learn {metrics.average_precision_score(y, scores):.3f}, ours {average_precision(y, scores):.3f}"
)
print(f"points without a threshold: {len(precisions) - len(thresholds)}")
print(f"the last point: recall {recalls[-1]:.0f}, precision {precisions[-1]:.0f}")

ax = show.empty_axes()
metrics.PrecisionRecallDisplay.from_predictions(
    y, scores, name="model", plot_chance_level=True, ax=ax
)
ax.legend(loc="lower left", bbox_to_anchor=(0, 0.06))
show.finished(ax)

# %% [markdown]
# Be careful with the arrays that `precision_recall_curve` returns. They run from the lowest threshold to the
# highest, which is the reverse of our order. They also hold one more point than there are thresholds. That
# last point is the artificial one, at recall 0 and precision 1. If you search these arrays for the best
# precision, you will get 1 for any model. So drop the last point before you search.

# %% [markdown]
# ## Recap
#
# When positives are rare, most positive predictions can be false even if the FPR is small. The PR curve shows
# this, because it depends on the prevalence. The ROC curve does not.
#
# The PR curve drops at each negative and rises at each positive. Its baseline is the prevalence $\pi$.
# Between two of its points, the counts change linearly, but the precision does not. So summarise the curve by
# average precision, and not by trapezoids. If you know which part of the curve you will use, report that
# part.
#
# ## Questions
#
# <details>
# <summary>You add a million negatives that score below every positive. What happens to AUC and to
# AP?</summary>
#
# The AUC climbs towards 1, since the positives win all the new pairs. AP does not change at all, since every
# positive has been found before the first of the new samples is reached. So easy negatives in a test set can
# make the AUC look excellent.
#
# </details>
#
# <details>
# <summary>On one test set, a model has a lower FPR than its rival at every recall. Can its precision
# be worse at some recall?</summary>
#
# No. At equal recall the two have the same TP, and the one with the lower FPR has fewer false
# alarms, so its precision is higher. The two plots can suggest different winners only when the
# curves cross.
#
# </details>
#
# <details>
# <summary>Last year's AP was 0.60 and this year's is 0.45. Has the model got worse?</summary>
#
# Not necessarily. If positives have become rarer, the same ROC curve gives a lower AP. Compare the ROC
# curves, or reweight both years to the same prevalence, as the explorer does. Also count the positives. If
# there are as few as our 17, a few samples can cause such a difference.
#
# </details>
#
# So far we have trusted that held-out samples tell us how a model will do on new samples. Several mistakes
# can make that false, and they are easy to overlook. They are the subject of [lesson 08, Honest
# splits](08_honest_splits.ipynb).
#
# ## Further reading
#
# - Davis and Goadrich, "The relationship between precision-recall and ROC curves". Proves that a model whose
#   curve is higher everywhere on one plot is also higher everywhere on the other. It also warns against
#   joining PR points by straight lines.
# - McDermott and others (2024), "A closer look at AUROC and AUPRC under class imbalance",
#   [arXiv:2401.06091](https://arxiv.org/abs/2401.06091). Argues that rare positives do not by themselves make
#   the PR area the better metric. That area can also favour the subgroups in which positives are more common.
