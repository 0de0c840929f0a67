# ---
# jupyter:
#   course:
#     minutes: 75
#     needs:
#     - '03'
#     - '05'
#     part: I
#     question: How good are the scores, whatever the threshold?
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
# # 06 · ROC and AUC
#
# A pathologist grades two things about a biopsy, each from 1 to 10: how thickly its cells clump, and how
# large its epithelial cells are. Either grade can serve as a score. In the Wisconsin data, thickness has an
# "AUC" of 0.909 and size has 0.928. A higher AUC is better. Yet a surgeon who must avoid false alarms gets
# more from thickness, at least on these biopsies.
#
# So the score with the lower AUC can be the more useful one. What, then, does the AUC measure? And how can
# anyone evaluate a score without saying where the threshold is?
#
# By the end of this lesson you will be able to draw an ROC curve by hand, even when scores are tied. You will
# prove that the area under the curve is a probability, and learn what that area leaves out.
#
# *You need TPR and FPR from [lesson 03](03_accuracy_and_rates.ipynb), and it helps to have met Youden's $J$
# in [lesson 05](05_one_number.ipynb). Allow 75 minutes.*

# %%
import numpy as np

import fmlearn as fm
from fmlearn.exercises import lesson06 as ex
from fmlearn.views import lesson06 as show

# %% [markdown]
# ## Try every threshold
#
# Every metric so far has evaluated a model at one threshold. So a poor result could mean poor scores, or only
# a poor threshold. To evaluate the scores alone, we can try all the thresholds.
#
# That is less work than it sounds. With $A$ positives and $B$ negatives, two rates fix the whole confusion
# matrix:
#
# $$\mathrm{TPR} = \frac{\mathrm{TP}}{A}, \qquad \mathrm{FPR} = \frac{\mathrm{FP}}{B}.$$
#
# So each threshold is a point in a square, with FPR on the horizontal axis and TPR on the vertical axis. The
# path through these points is the **ROC curve**. (The letters stand for *receiver operating characteristic*,
# a name from signal detection.) For each rate of false alarms that we might accept, the curve shows what
# share of the positives we can find.
#
# Take nine samples, four of them positive, and sort them by score.
#
# | score $s$ | 0.9 | 0.8 | 0.7 | 0.6 | 0.5 | 0.5 | 0.3 | 0.2 | 0.1 |
# |---|---|---|---|---|---|---|---|---|---|
# | true label $y$ | 1 | 1 | 0 | 1 | 1 | 0 | 0 | 0 | 0 |
#
# Start with $\theta$ above every score. Nothing is predicted positive, so we are at $(0, 0)$. Lower $\theta$
# to 0.9, and we gain one true positive. That is a step **up** of $1/A = 1/4$. At 0.8 we step up again. At 0.7
# we gain a false positive, which is a step **right** of $1/B = 1/5$. Nothing changes between scores, so the
# scores themselves are the only thresholds that we need to try.

# %%
nine_y = np.array([1, 1, 0, 1, 1, 0, 0, 0, 0])
nine_scores = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.5, 0.3, 0.2, 0.1])

for threshold in [np.inf, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3, 0.2, 0.1]:
    cm = fm.confusion_matrix(nine_y, nine_scores >= threshold)
    print(f"θ = {threshold}   FPR = {cm.fp}/5   TPR = {cm.tp}/4")

# %% [markdown]
# `fm.roc_curve` returns the same points, as the arrays `fpr`, `tpr` and `thresholds`.

# %%
show.small_curve(fm.roc_curve(nine_y, nine_scores))

# %% [markdown]
# Every ROC curve starts at $(0, 0)$, where nothing is predicted positive. It ends at $(1, 1)$, where
# everything is predicted positive. It never turns down or left, because lowering the threshold never changes
# a prediction from positive to negative.
#
# If all the positives had higher scores than all the negatives, the curve would take all its upward steps
# first. It would then pass through the corner $(0, 1)$, which is the perfect classifier.
#
# ## A tie is a slanting step
#
# Two samples with the same score are **tied**. At $\theta = 0.5$, a positive and a negative are tied, so they
# become positive predictions together. We could draw that as up and then right, or as right and then up, like
# the dashed lines. But no threshold reaches either corner. And the corner that we drew would depend on which
# sample happened to be listed first.
#
# So we draw a straight line, and every point of that line has a meaning. Predict positive for all scores
# above 0.5. For each sample at exactly 0.5, choose at random, and predict positive with probability $t$. A
# rule that makes random choices like this is called a **randomised classifier**.
#
# For example, take $t = 1/2$. On average, we then predict positive for half of the tied positives and half of
# the tied negatives. So we move half of the way up and half of the way right, to the middle of the line.
# Other values of $t$ give the other points of the line, and none of these rules needs to know the true
# labels.
#
# ### Exercise 1: fix a fast ROC curve
#
# Our loop recounts every sample at every threshold. The function below is far quicker, because it sorts once
# and keeps running totals. It is right when all scores differ. But with ties, its answer depends on the order
# of the rows. Fix it, so that it gives $(0, 0)$ and then one point for each distinct score.


# %%
def fast_roc(y, scores):
    order = np.argsort(-scores, kind="stable")  # highest score first
    y, scores = y[order], scores[order]
    tp, fp = np.cumsum(y == 1), np.cumsum(y == 0)
    return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1])  # FPR, TPR


ex.fast_roc.check(fast_roc)

# %% [markdown]
# ## The diagonal, and the height above it
#
# Now choose at random for *all* the samples. Ignore the scores, and predict positive with probability $t$.
# This rule predicts positive for a share $t$ of each class, so its point is $(t, t)$. The dotted diagonal
# therefore shows what random guessing achieves, however rare the positives are. Other books label it *chance
# level*, or the *random classifier*.
#
# A point $(\mathrm{FPR}, \mathrm{TPR})$ lies directly above the point $(\mathrm{FPR}, \mathrm{FPR})$ of the
# diagonal. The gap between the two points is Youden's $J$:
#
# $$\mathrm{TPR} - \mathrm{FPR} = \mathrm{TPR} + \mathrm{TNR} - 1 = J.$$
#
# So $J$ is the recall that you gain over random guessing with the same rate of false alarms.
#
# The explorer below draws the biopsy model's ROC curve as you move the threshold. First make two guesses.
# Which way will the point move as $\theta$ falls from 1 to 0? Will it move at a steady speed? Then look for
# the threshold at which $J$ is greatest.

# %%
y, scores = fm.experiments.held_out_scores(
    "wisconsin", ["ClumpThickness", "MarginalAdhesion"]
)
scores = scores.round(4)  # so that biopsies with equal grades tie exactly

show.explore_sweep(y, scores)

# %%
best = fm.best_threshold(y, scores, metric="youden_j")

for threshold in [0.9, 0.5, best.threshold, 0.1, 0.02]:
    cm = fm.confusion_matrix(y, scores >= threshold)
    print(
        f"θ = {threshold:.2f}   FPR {cm.fpr:.3f}   TPR {cm.tpr:.3f}   J {cm.youden_j:.3f}"
    )

# %% [markdown]
# At first the threshold passes only positives, so the point moves up the left edge of the plot. Near the end
# it passes only negatives, so the point moves along the top edge. The speed is far from steady, because the
# point moves only when the threshold passes a sample. So you cannot read a threshold from an ROC curve unless
# someone has marked it there.
#
# The gap is widest near $\theta = 0.31$, where $J = 0.829$. At higher thresholds, the curve is mostly steeper
# than the diagonal. So lowering the threshold raises the TPR more than the FPR, and $J$ grows. At lower
# thresholds, the curve is flatter than the diagonal. The FPR then rises more than the TPR, and $J$ shrinks.
#
# ## The area
#
# A good curve stays near the top left corner, so much of the square lies under it. The **area under the
# curve**, or **AUC**, is 1 for a perfect ranking and $1/2$ for the diagonal. Our curves are made of straight
# pieces, so the area is exactly a sum of trapezoids. The area of each trapezoid is its width times its mean
# height.


# %%
def area(curve):
    widths = np.diff(curve.fpr)
    mean_heights = (curve.tpr[:-1] + curve.tpr[1:]) / 2
    return np.sum(widths * mean_heights)


print(f"nine samples: {area(fm.roc_curve(nine_y, nine_scores)):.3f}")
print(f"biopsy model: {area(fm.roc_curve(y, scores)):.3f}")

# %% [markdown]
# So far this is only geometry. Here is an experiment that seems unrelated, because it has no threshold and no
# curve. Pick one malignant and one benign biopsy at random, and ask the model which of the pair is malignant.
# The model chooses the one with the higher score. If the two scores are equal, it tosses a coin. How often is
# it right? Let us simulate many such pairs.

# %%
rng = np.random.default_rng(0)
pairs = 200_000
malignant = rng.choice(scores[y == 1], pairs)
benign = rng.choice(scores[y == 0], pairs)
coin = rng.random(pairs) < 0.5

right = np.where(malignant == benign, coin, malignant > benign)
print(f"right in {right.mean():.3f} of the pairs")

# %% [markdown]
# That is the area again, apart from a little random error. To see why, go back to the nine samples, and write
# out every possible pair of one positive and one negative. We say that the positive **wins** a pair if it has
# the higher score. (Statisticians call such a pair *concordant*.)
#
# In the grid below, each of the 4 positives has a row, and each of the 5 negatives has a column. The highest
# scores are at the bottom left. Each of the 20 cells is one pair. A cell is shaded if the positive wins, and
# half shaded for a tie.
#
# The slider adds a bonus to the score of every positive. Guess what shape the shaded cells will make, and
# what will happen to that shape when the bonus is negative.

# %%
show.explore_pairs(nine_y, nine_scores)

# %% [markdown]
# The shading comes from comparing pairs. The thick line is the ROC curve, which comes from moving a
# threshold. Yet the line is always the edge of the shading. With no bonus there are 17 wins and one tie, and
# $17.5/20 = 0.875$ is the area that we found.
#
# To see the reason, look at the column of any one negative. The curve steps right across this column when the
# threshold reaches the negative's score. By then, the curve has stepped up once for each positive with a
# higher score. Those are exactly the positives that win against this negative, so their cells lie under the
# curve. The proof below says the same in symbols.
#
# ## Proof that the area is the probability of a win
#
# **Claim.** Pick a positive and a negative from our samples, at random and independently. Let $s_+$ be the
# score of the positive, and $s_-$ the score of the negative. Then
#
# $$\mathrm{AUC} = \Pr(s_+ > s_-) + \tfrac12 \Pr(s_+ = s_-).$$
#
# **Step 1: name the pieces.** Let the distinct scores be $v_1 > v_2 > \dots > v_m$. Group $k$ holds the
# samples whose score is exactly $v_k$. Say that it has $a_k$ positives and $b_k$ negatives. The threshold
# $v_k$ predicts positive for the first $k$ groups, so its counts are
#
# $$\mathrm{TP}_k = a_1 + \dots + a_k, \qquad \mathrm{FP}_k = b_1 + \dots + b_k,$$
#
# starting from $\mathrm{TP}_0 = \mathrm{FP}_0 = 0$. The curve joins the points
# $(\mathrm{FP}_k/B,\ \mathrm{TP}_k/A)$ by straight lines.
#
# **Step 2: measure one trapezoid.** Between points $k-1$ and $k$, the curve moves right by $b_k/B$. Its
# height goes from $\mathrm{TP}_{k-1}/A$ to $(\mathrm{TP}_{k-1} + a_k)/A$. The mean of these two heights is
# $(\mathrm{TP}_{k-1} + a_k/2)/A$. Width times mean height is
#
# $$\frac{b_k}{B} \cdot \frac{\mathrm{TP}_{k-1} + a_k/2}{A}
#   = \frac{b_k\,\mathrm{TP}_{k-1} + \tfrac12\, a_k b_k}{AB}.$$
#
# This holds for a vertical step too, where $b_k = 0$ and there is no area.
#
# **Step 3: read the numerator as a count of pairs.** Take one of the $b_k$ negatives in group $k$. The
# positives that win against it are those in the earlier groups, and there are $\mathrm{TP}_{k-1}$ of them.
# The positives that tie with it are the $a_k$ in its own group. So the pairs whose negative is in group $k$
# include $b_k\,\mathrm{TP}_{k-1}$ wins and $a_k b_k$ ties.
#
# **Step 4: add up.** Every negative belongs to exactly one group, so summing over $k$ counts every win and
# every tie exactly once:
#
# $$
# \begin{aligned}
# \mathrm{AUC} &= \frac{\sum_k b_k\,\mathrm{TP}_{k-1} + \tfrac12 \sum_k a_k b_k}{AB} \\
# &= \frac{\text{wins}}{AB} + \frac12 \cdot \frac{\text{ties}}{AB}.
# \end{aligned}
# $$
#
# There are $AB$ pairs, and all are equally likely to be picked. So the two fractions are $\Pr(s_+ > s_-)$ and
# $\Pr(s_+ = s_-)$. $\blacksquare$
#
# Notice that we never *decided* to count a tie as half a win. The half comes from the triangle under a
# slanting step. (In statistics, the number of wins plus half the number of ties is called the Mann–Whitney
# $U$.)
#
# ### Exercise 2: the area with no curve
#
# Compute the AUC directly from the claim, by comparing every positive with every negative.


# %%
def pair_auc(y, scores):
    return ...


ex.pair_auc.check(pair_auc)

# %% [markdown]
# `fm.roc_auc` counts the same pairs, but it sorts first, so that it does not have to visit them one by one.
#
# The claim tells us two things about the AUC that the picture did not make obvious. First, a win depends only
# on which score is higher. So **any change to the scores that keeps their order also keeps the AUC**. Second,
# each pair has one sample from each class. So **the AUC does not depend on the sizes of the classes**. The
# next cell checks both facts.

# %%
ten_times = np.where(y == 0, 10, 1)

print(f"the scores:                  {fm.roc_auc(y, scores):.3f}")
print(f"the scores, divided by 100:  {fm.roc_auc(y, scores / 100):.3f}")
print(f"the scores, cubed:           {fm.roc_auc(y, scores**3):.3f}")
print(f"each negative counted 10x:   {fm.roc_auc(y, scores, sample_weight=ten_times):.3f}")
print(f"the predictions at θ = 0.5:  {fm.roc_auc(y, scores >= 0.5):.3f}")

# %% [markdown]
# The last line shows a common mistake: passing predictions instead of scores. It raises no error, because 0
# and 1 are valid scores. But all the positive predictions are now tied with each other, and so are all the
# negative predictions.
#
# ### Exercise 3: what did that last line measure?
#
# When the scores are only 0 and 1, the curve has a single point between $(0, 0)$ and $(1, 1)$. Find its area
# in terms of that point's TPR and FPR. Write it with the two symbols below, for example `TPR * (1 + FPR)`.
# The check accepts any equivalent form.

# %%
import sympy

TPR, FPR = sympy.symbols("TPR FPR")
area_of_predictions = ...

ex.one_point.check(area_of_predictions)

# %% [markdown]
# ## An AUC below one half
#
# You may read that the AUC lies between 0.5 and 1. But the positives can lose more pairs than they win, and
# this happens with real measurements. An overactive thyroid makes the body produce less of the hormone TSH.
# So the patients that we are looking for have *low* values in a TSH test.

# %%
thyroid = fm.datasets.load_keel("new-thyroid1")
tsh = thyroid.X["TSH_value"]

print(f"TSH as the score:       {fm.roc_auc(thyroid.y, tsh):.3f}")
print(f"minus TSH as the score: {fm.roc_auc(thyroid.y, -tsh):.3f}")

# %% [markdown]
# The AUC of 0.055 belongs to an excellent test whose scores point the wrong way. Negating the scores turns
# each win into a loss, and each loss into a win. The ties stay the same. So negating the scores turns the AUC
# into $1 - \mathrm{AUC}$.
#
# If a *fitted* model has an AUC far below one half, look for a bug. You may have swapped the labels, or taken
# the probability of the wrong class. `fmlearn` never negates a score for you, because that would hide the
# bug.
#
# Automatic negation would also make the AUC of useless scores too high. By chance, their AUC is sometimes a
# little above 0.5 and sometimes a little below. If we negated the scores whenever it was below, their average
# AUC would be above 0.5.
#
# Negating the score does not always help. In the page-blocks data, a sample is a block of a scanned page, and
# the positives are the blocks that are not text. Let us try the height of a block as the score.

# %%
blocks = fm.datasets.load_keel("page-blocks0")
height = blocks.X["Height"]
oddness = np.maximum(height / height.median(), height.median() / height)

print(f"height:                          {fm.roc_auc(blocks.y, height):.3f}")
print(f"minus height:                    {fm.roc_auc(blocks.y, -height):.3f}")
print(f"factor away from typical height: {fm.roc_auc(blocks.y, oddness):.3f}")
show.below_half(thyroid.y, tsh, blocks.y, height, oddness)

# %% [markdown]
# Height has a poor AUC, whether we negate it or not. But its curve is very different from the diagonal,
# because it is steep at both ends. So there are positives among the tallest blocks, and many more among the
# shortest. That makes sense: pictures are taller than a line of text, and ruled lines are thinner.
#
# The tall positives win their pairs and the thin positives lose theirs, so the two effects partly cancel. A
# better score is how many times taller or shorter a block is than the typical block. Its AUC is 0.908.
#
# A useless score has an AUC near one half. But a score with an AUC near one half may still hold useful
# information.
#
# ## What the area hides
#
# We can now return to the surgeon. The two grades are raw measurements, with nothing fitted, so we may use
# all 683 biopsies. We set a limit on the FPR. Then we ask for the best recall that each grade can give within
# that limit.
#
# The next cell also shows a second example, from another data set. There, two measurements of a vehicle's
# outline are used to recognise one make of car. We chose these two because their AUCs are almost equal.


# %%
def compare(name, columns, fpr_limits):
    data = fm.datasets.load_keel(name)
    curves = {column: fm.roc_curve(data.y, data.X[column]) for column in columns}
    for column, curve in curves.items():
        print(f"{column:<15} AUC {area(curve):.3f}", end="")
        for limit in fpr_limits:
            recall = curve.tpr[curve.fpr <= limit].max()
            print(f"   recall {recall:.2f} at FPR ≤ {limit:.2f}", end="")
        print()
    return curves


grades = compare("wisconsin", ["ClumpThickness", "EpithelialSize"], [0, 0.12])
print()
shapes = compare("vehicle1", ["Compactness", "Radius_ratio"], [0.10, 0.45])
show.crossing(grades, shapes)

# %% [markdown]
# With no false alarms at all, thickness finds 35% of these cancers. Size finds none, because one benign
# sample has the highest grade for size. If we allow an FPR of 12%, size finds 91% of the cancers, and
# thickness finds only 68%.
#
# (In the picture, the line for thickness is above 68% at that FPR. But a threshold can reach only the dots.
# The points between the dots need a randomised classifier.)
#
# So the surgeon should choose thickness, and a screening clinic that accepts more false alarms should choose
# size. The AUC happens to agree with the clinic. The two vehicle curves also cross, although their areas
# differ only in the third decimal place.
#
# The AUC is the *average* TPR over all false positive rates from 0 to 1. In half of that range, most of the
# negatives are predicted positive, which you would rarely accept. In practice you will use just one point of
# the curve, your **operating point**.
#
# If one curve lies above another everywhere, it is better at every FPR. When two curves cross, decide on the
# highest FPR that you can accept, and compare the curves there. Remember also that the far left of a curve
# depends on very few negatives. The surgeon's choice depended on a single benign sample. [Lesson
# 10](10_is_the_difference_real.ipynb) shows how to allow for chance.
#
# The AUC hides two more things. Earlier we divided the biopsy scores by 100, and the AUC stayed the same. But
# the rule $s \ge 0.5$ would then miss every cancer. So the AUC does not say whether the scores are calibrated
# probabilities, or whether your threshold is good.
#
# We also counted each negative ten times, and the AUC stayed the same again. But every threshold would then
# raise ten times as many false alarms. So the AUC does not tell you the precision either.
#
# ### Exercise 4: a good area with a bad beginning
#
# Write down a ranking, as a list of true labels from the highest score to the lowest, with no ties. Its
# **first three samples must all be negative**, and yet its AUC must be at least 0.9. The list may be as long
# as you like. A quick way to write `[1, 1, 0, 0, 0]` is `[1] * 2 + [0] * 3`.

# %%
ranking = ...

ex.bad_beginning.check(ranking)

# %% [markdown]
# ## In scikit-learn
#
# `roc_auc_score` gives the area, and `RocCurveDisplay` draws the curve. It is worth one more line of
# matplotlib to mark the threshold that you mean to use. (As in lesson 02, the two calls to `show` take the
# place of `plt.subplots()` and `plt.show()`.)

# %%
from sklearn.metrics import RocCurveDisplay, roc_auc_score

print(
    f"scikit-learn {roc_auc_score(y, scores):.3f}, ours {area(fm.roc_curve(y, scores)):.3f}"
)
cm = fm.confusion_matrix(y, scores >= 0.5)

ax = show.empty_axes()
RocCurveDisplay.from_predictions(y, scores, name="scores", ax=ax)
mistaken = RocCurveDisplay.from_predictions(y, scores >= 0.5, name="predictions", ax=ax)
mistaken.line_.set_linestyle("--")
ax.plot(cm.fpr, cm.tpr, "ko", label="θ = 0.5")
ax.legend(loc="lower right")
show.finished(ax)

# %% [markdown]
# The dashed curve shows the mistake from Exercise 3. The name of the method makes this mistake easy.
# `from_predictions` needs *scores*, such as `model.predict_proba(X)[:, 1]`. But it also accepts
# `model.predict(X)`, with no warning. When you see an ROC curve with a single corner, suspect that it was
# made from predictions.

# %% [markdown]
# ## Recap
#
# The ROC curve plots TPR against FPR as the threshold falls through the scores. A positive is a
# step up, a negative is a step right, and tied samples make one straight step together. The
# diagonal is what random guessing achieves, and the height above it is $J$.
#
# The area under the curve is the probability that a random positive has a higher score than a random
# negative, with a tie counting as half. The AUC evaluates only the *ranking*. It does not depend on the scale
# of the scores or on the prevalence. It also does not tell you how good the model is at your operating point.
#
# ## Questions
#
# <details>
# <summary>A report says, "The AUC is 0.9, so the model is right about 90% of patients." What should
# it say?</summary>
#
# That the model puts 90% of *pairs* in the right order, where a pair is one ill patient and one
# healthy one. The share of patients that it gets right is the accuracy, which needs a threshold and
# depends on the prevalence.
#
# </details>
#
# <details>
# <summary>What are the curve and the area of a model that gives everyone the same score?</summary>
#
# All the samples cross the threshold together, so the curve is one slanting step from $(0, 0)$ to
# $(1, 1)$. Every pair is a tie, and the area is exactly $1/2$.
#
# </details>
#
# <details>
# <summary>A model has an AUC of 1. Can it make mistakes at a threshold of 0.5?</summary>
#
# Yes. If the positives score 0.3 and the negatives 0.2, it misses every positive. An AUC of 1
# promises only that *some* threshold is perfect on these samples.
#
# </details>
#
# <details>
# <summary>You call the other class positive and also negate the scores. What happens to the
# AUC?</summary>
#
# Nothing. Each change alone turns it into $1 - \mathrm{AUC}$, and together they ask the same
# question of each pair as before. So the AUC, unlike $F_1$, does not depend on which class you call positive.
#
# </details>
#
# A metric that ignores the prevalence can look excellent while nearly every alarm is false.
# [Lesson 07, Precision and recall curves](07_precision_recall.ipynb) draws the curve that shows it.
# If you are following only the core lessons, go on to
# [lesson 08, Honest splits](08_honest_splits.ipynb).
#
# ## Further reading
#
# - Wilber, ["ROC and AUC"](https://mlu-explain.github.io/roc-auc/), MLU-Explain. An interactive essay that
#   also builds the curve by moving a threshold.
# - Fawcett (2006), "An introduction to ROC analysis", *Pattern Recognition Letters* 27, 861–874. A guide to
#   using the curves in research, and to the common misconceptions about them.
