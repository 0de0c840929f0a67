# ---
# jupyter:
#   course:
#     minutes: 50
#     needs:
#     - '01'
#     part: I
#     question: Which four numbers should I write down?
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
# # 02 · The confusion matrix
#
# Two programs read the same batch of breast biopsies, and each gets 32 of them wrong. The first raises 32
# false alarms: 32 people have a frightening week and a second test. The second sends 32 people home with a
# cancer that nobody is now looking for.
#
# If we only count mistakes, these programs look equally good. What else must we write down to tell them apart?
#
# The answer is four numbers, and nearly every metric in this course is made from them. In this lesson you
# will count them by hand and in code. You will see how they change with the threshold. You will also learn to
# read them safely when someone else has printed them in another order.
#
# *You need the threshold rule from [lesson 01](01_why_evaluate.ipynb). Allow 50 minutes.*

# %%
import numpy as np

import fmlearn as fm
from fmlearn.exercises import lesson02 as ex
from fmlearn.views import lesson02 as show

# %% [markdown]
# ## Two questions, four outcomes
#
# We can ask two questions about any sample. *What is it really?* The answer is its true label $y$, which is 1
# for a positive and 0 for a negative. *What did the classifier say?* The answer is the prediction $\hat y$,
# which is also 1 or 0.
#
# Each question has two answers, so there are four possible outcomes. The **confusion matrix** is the table
# that counts the samples with each outcome:
#
# | | predicted positive | predicted negative |
# |---|---|---|
# | **truly positive** | **TP**, true positive: a *hit* | **FN**, false negative: a *miss* |
# | **truly negative** | **FP**, false positive: a *false alarm* | **TN**, true negative: a *correct rejection* |
#
# These names confuse everyone at first. It helps to read the second word first. The second word is what the
# classifier *predicted*. The first word says whether that prediction was *right*.
#
# Take "false negative". The classifier predicted negative, and that prediction was false. So the true label
# of the sample is positive. In our example, a false negative is a cancer that the classifier called benign.
#
# "Positive" does not mean "good". The **positive class** is the class that we are searching for. It is
# usually the rare class, and it is often bad news: a tumour, a fraud or a cracked gear. (Statisticians call a
# false alarm a *type I error*, and a miss a *type II error*.)
#
# ## Five samples, by hand
#
# Here is a case that is small enough to check by eye. A model gives each of five samples a score $s$. We
# predict positive when $s \ge \theta$, with the threshold $\theta = 0.6$.
#
# | score $s$ | 0.91 | 0.72 | 0.63 | 0.41 | 0.18 |
# |---|---|---|---|---|---|
# | true label $y$ | 1 | 1 | 1 | 0 | 0 |
# | prediction $\hat y$ | 1 | 1 | 1 | 0 | 0 |
# | outcome | TP | TP | TP | TN | TN |
#
# There are three true positives, two true negatives and no mistakes. Now raise the threshold to 0.7. Only one
# prediction changes: the sample with the score 0.63 is now predicted negative. Its true label is still
# positive, so it changes from a TP to an FN. The picture shows the five samples at this new threshold.

# %%
five_y = np.array([1, 1, 1, 0, 0])
five_scores = np.array([0.91, 0.72, 0.63, 0.41, 0.18])

show.five_scores(five_y, five_scores, threshold=0.7)

# %% [markdown]
# The plot of scores has four regions, one for each outcome. The true label puts a sample in the upper or the
# lower strip. The threshold puts it on the left or on the right. The confusion matrix simply counts the
# samples in each region.
#
# Notice that the positive predictions are on the right in the plot, but on the left in the matrix.
#
# ### Exercise 1: count ten samples
#
# Use a pencil for this one. With $\theta = 0.5$, what are the four counts?
#
# | score $s$ | 0.95 | 0.80 | 0.75 | 0.60 | 0.50 | 0.45 | 0.35 | 0.30 | 0.15 | 0.05 |
# |---|---|---|---|---|---|---|---|---|---|---|
# | true label $y$ | 1 | 1 | 0 | 0 | 1 | 0 | 1 | 0 | 0 | 0 |

# %%
counts = {"tp": ..., "fn": ..., "fp": ..., "tn": ...}

ex.by_hand.check(counts)

# %% [markdown]
# ## The same count in code
#
# You have just counted the pairs (true label, prediction). Python's `Counter` can do the same. Here it counts
# the outcomes of the five samples, at the threshold 0.7.

# %%
from collections import Counter

OUTCOME = {(1, 1): "TP", (1, 0): "FN", (0, 1): "FP", (0, 0): "TN"}

Counter(
    OUTCOME[label, score >= 0.7] for label, score in zip(five_y, five_scores, strict=True)
)

# %% [markdown]
# That code reads like the definition, but it has two faults. It goes through the samples one at a time, which
# is slow. It has also left out FP, because there were no false positives. We would like to see FP = 0.
#
# ### Exercise 2: count with arrays
#
# Write a function that returns all four counts, in the order TP, FN, FP, TN. `y` and `scores` are NumPy
# arrays, so a comparison such as `y == 1` answers a question for every sample at once.


# %%
def count_outcomes(y, scores, threshold):
    tp = ...
    fn = ...
    fp = ...
    tn = ...
    return tp, fn, fp, tn


ex.count_outcomes.check(count_outcomes)

# %% [markdown]
# From now on we will use the package's function, which does the same job and also checks its input. It takes
# the true labels first and the predictions second. You apply the threshold yourself, so that anyone who reads
# your code can see which threshold you chose.

# %%
fm.confusion_matrix(five_y, five_scores >= 0.7)

# %% [markdown]
# ## Real scores overlap
#
# The five samples were an easy case, because every positive had a higher score than every negative. Any
# threshold above 0.41 and up to 0.63 gave no mistakes. Real scores are seldom like that.
#
# We return to the biopsy model of lesson 01. Each sample is a breast biopsy from the Wisconsin data, and the
# malignant samples are the positives. The model is a logistic regression. It was fitted to half of the
# samples, and here we look at its scores for the other half. We gave it only two of the nine features, so
# that it makes enough mistakes to study.

# %%
y, scores = fm.experiments.held_out_scores(
    "wisconsin", ["ClumpThickness", "MarginalAdhesion"]
)

print(f"{np.sum(y == 1)} malignant and {np.sum(y == 0)} benign samples")
print(f"lowest score of a malignant sample: {scores[y == 1].min():.3f}")
print(f"highest score of a benign sample:   {scores[y == 0].max():.3f}")
show.overlap(y, scores)

# %% [markdown]
# Malignant samples are drawn as triangles, and benign samples as circles. The marks are scattered up and down
# within each strip only so that you can see them all.
#
# The model has clearly learned something, because the triangles gather on the right and the circles on the
# left. But the shaded band holds both classes, so every threshold makes some mistakes. A threshold to the
# left of the band gives false alarms. A threshold to the right of the band gives misses. A threshold inside
# the band gives both. Here is the confusion matrix at the threshold 0.5.

# %%
cm = fm.confusion_matrix(y, scores >= 0.5)
cm

# %% [markdown]
# This real model also makes 32 mistakes: 25 misses and 7 false alarms. So most of its mistakes are of the
# more dangerous kind.
#
# The totals of the rows and columns will matter as much as the cells. The **row totals** count the true
# labels. Throughout the course, we call them $A$ and $B$:
#
# $$
# \begin{aligned}
# A &= \mathrm{TP} + \mathrm{FN} \quad\text{positives}, \\
# B &= \mathrm{FP} + \mathrm{TN} \quad\text{negatives}, \\
# n &= A + B \quad\text{samples}.
# \end{aligned}
# $$
#
# The **column totals** count the predictions: $\mathrm{TP} + \mathrm{FP}$ samples are predicted positive, and
# $\mathrm{FN} + \mathrm{TN}$ are predicted negative. Each cell is an attribute of `cm`, so we can compute all
# four totals.

# %%
print(f"rows:    A = {cm.tp + cm.fn} positives, B = {cm.fp + cm.tn} negatives")
print(f"columns: {cm.tp + cm.fp} predicted positive, {cm.fn + cm.tn} predicted negative")

# %% [markdown]
# ### Exercise 3: rebuild a matrix from a sentence
#
# Results seldom arrive as a table. Suppose a factory tells you: "Of 1,000 parts, the scanner rejected 50 as
# cracked. We then tested all 1,000 parts and found 30 with cracks. Of those 30, the scanner had rejected 18."
# Take a cracked part as positive. What is the scanner's confusion matrix?

# %%
scanner = {"tp": ..., "fn": ..., "fp": ..., "tn": ...}

ex.from_a_report.check(scanner)

# %% [markdown]
# ## What a threshold can do
#
# Twenty-five missed cancers are too many, and we do not have to use the threshold 0.5. Before you move the
# slider below, make two guesses. Which totals will stay the same as the threshold moves? Now suppose that you
# lower the threshold until only 3 cancers are missed. Will the 7 false alarms become about 15, about 30, or
# more than 60?

# %%
show.explore_threshold(y, scores)

# %% [markdown]
# No mark ever moves to the other strip, so the row totals stay at 120 and 222. These totals belong to the
# data, and no classifier can change them.
#
# The threshold only moves samples between the two cells of a row. As the threshold falls, false negatives
# become true positives, and true negatives become false positives. Here are the counts at five thresholds.

# %%
for threshold in [1.0, 0.9, 0.5, 0.1, 0.0]:
    print(f"θ = {threshold:.1f}  ", fm.confusion_matrix(y, scores >= threshold))

# %% [markdown]
# Lowering the threshold from 0.5 to 0.1 finds 22 of the 25 missed cancers. It also raises the false alarms
# from 7 to 70. That is nearly three more false alarms for each extra cancer found. The total number of
# mistakes more than doubles, from 32 to 73. Even so, many patients would choose the lower threshold.
#
# This is a **trade-off**: we get fewer mistakes of one kind by accepting more of the other kind. The
# confusion matrix shows the size of the trade-off, but it cannot say which threshold is better. That depends
# on the cost of each mistake, as [lesson 09](09_choosing_a_threshold.ipynb) explains.
#
# Look also at the first and last lines of the output. At $\theta = 1$ there are no false alarms, and at
# $\theta = 0$ there are no misses. Yet both of these classifiers ignore the biopsy. So when someone reports
# very few errors of one kind, ask about the other kind.
#
# The next picture shows both kinds of error at every threshold.

# %%
show.errors_by_threshold(y, scores)

# %% [markdown]
# The lines are staircases, because a count changes only when the threshold passes a score.
#
# As the threshold rises, the number of false alarms never goes up, and the number of misses never goes down.
# This is true of every model. If a score is below $\theta$, it is also below any higher threshold. So raising
# $\theta$ can change a prediction from positive to negative, but never from negative to positive.
#
# ### Exercise 4: a matrix that cannot happen
#
# At some threshold, a model has TP = 6, FN = 2, FP = 5 and TN = 7. So it predicts positive for 11 samples. A
# colleague says, "I only raised the threshold," and shows you a new matrix. The new matrix has the same row
# totals, and fewer than 11 positive predictions. Even so, you can tell from it that the colleague changed
# more than the threshold. Give an example of such a matrix.

# %%
suspicious = (..., ..., ..., ...)  # TP, FN, FP, TN

ex.impossible_matrix.check(suspicious)

# %% [markdown]
# ## The trap: nobody agrees on the layout
#
# This course always puts the true labels in the rows and the positive class first. That is only a
# convention. Here are the very same predictions, counted by scikit-learn:

# %%
from sklearn import metrics

print(metrics.confusion_matrix(y, scores >= 0.5))

# %% [markdown]
# If you read the top left corner as TP, you will report that the model found 215 cancers in a
# batch that holds 120. scikit-learn sorts the labels, so 0 comes before 1 and the *negative* class
# is first. Many medical texts use a third layout, with the prediction in the rows.
#
# | Where | Rows | First row | Second row |
# |---|---|---|---|
# | this course | true label | TP, FN | FP, TN |
# | scikit-learn | true label | TN, FP | FN, TP |
# | many medical texts | prediction | TP, FP | FN, TN |
#
# Correct predictions lie on the diagonal in all three, so a misread matrix still looks plausible.
# Two habits protect you.
#
# First, check an unlabelled matrix against a total that you know. We know that there are 120 positives. In
# scikit-learn's output, only the second row adds up to 120. So the rows must be the true labels, and the
# second row must be the positives. Second, in code, take the cells by name, as in `cm.fn`, and not by
# position.
#
# A related mistake is to forget which class is positive. With the labels 0 and 1, the positive class is 1 by
# convention. When the labels are words, there is no convention. So `fmlearn` asks you to name the positive
# class with `pos_label`.

# %%
y_words = np.where(y == 1, "malignant", "benign")
predicted_words = np.where(scores >= 0.5, "malignant", "benign")

try:
    fm.confusion_matrix(y_words, predicted_words)
except ValueError as error:
    print(error)

for label in ["malignant", "benign"]:
    print(
        f"{label:>9} as positive:",
        fm.confusion_matrix(y_words, predicted_words, pos_label=label),
    )

# %% [markdown]
# The predictions are the same in both lines. But TP has changed places with TN, and FN has changed places
# with FP. When "benign" is the positive class, a missed cancer counts as a false positive.
#
# Some of the metrics in the next lessons stay the same after this swap, and others change completely. So
# always say which class is positive.

# %% [markdown]
# ## In scikit-learn
#
# To get this course's layout from scikit-learn, list the positive label first in `labels`. The same
# argument works for `ConfusionMatrixDisplay`, which draws the matrix on any matplotlib axes.
#
# Two calls below are only for this page. `show.empty_axes` makes the axes, and `show.finished` labels them
# and displays the figure. At work, begin with `figure, ax = plt.subplots()` and end with `plt.show()`.

# %%
order = ["malignant", "benign"]
(tp, fn), (fp, tn) = metrics.confusion_matrix(y_words, predicted_words, labels=order)
print(f"TP {tp}, FN {fn}, FP {fp}, TN {tn}")

ax = show.empty_axes()
metrics.ConfusionMatrixDisplay.from_predictions(
    y_words, predicted_words, labels=order, cmap="Greys", colorbar=False, ax=ax
)
show.finished(ax)

# %% [markdown]
# Those are the counts that we had before. Be careful with the similar argument `display_labels`. It changes
# the names on the axes, but it does not move the counts. If you write `display_labels=order` by mistake, the
# picture will say that 215 cancers were found.

# %% [markdown]
# ## Recap
#
# Every sample has a true label and a prediction. The confusion matrix counts their four combinations: TP, FN,
# FP and TN. Its row totals, $A$ and $B$, are fixed by the data.
#
# Changing the threshold moves samples within the rows. So it cannot reduce both the misses and the false
# alarms. To have fewer of both, you need better scores.
#
# When you report a confusion matrix, say which threshold you used, which samples you tested, and which class
# is positive.
#
# ## Questions
#
# <details>
# <summary>A spam filter puts your job offer in the junk folder. Which cell is that?</summary>
#
# If spam is the positive class, as is usual, it is a false positive: the filter said "spam" and was
# wrong. For spam, the false alarm is the more costly error. For biopsies, it was the miss.
#
# </details>
#
# <details>
# <summary>You know how many positives and negatives a test set has. How many more numbers fix the
# matrix?</summary>
#
# Two, one from each row. Given TP and FP, the others are $\mathrm{FN} = A - \mathrm{TP}$ and
# $\mathrm{TN} = B - \mathrm{FP}$. That is why lesson 06 can draw a classifier as a point in a plane. It is
# also why any single number must leave out some information.
#
# </details>
#
# <details>
# <summary>How many different matrices can thresholds make of the five scores?</summary>
#
# Six. You can predict positive for no sample, or for the highest one, two, three, four or five. In general,
# count the distinct scores and add one. Equal scores count only once, because they always get the same
# prediction.
#
# </details>
#
# <details>
# <summary>A bank investigates only the payments that its model predicts as fraud. Which cells can it
# count?</summary>
#
# Only TP and FP. The bank knows how many payments were predicted negative, but not how many of those were
# fraud. To learn about its misses, it must wait for complaints, or investigate a random sample of those
# payments.
#
# </details>
#
# Counts depend on the size of the batch. 25 misses are alarming among 120 cancers, but excellent among
# 120,000. To compare counts, we must divide them by a total. Which total to use is the subject of [lesson 03,
# Accuracy and the four rates](03_accuracy_and_rates.ipynb).
#
# ## Further reading
#
# - Wilber, ["Precision and recall"](https://mlu-explain.github.io/precision-recall/), MLU-Explain. A visual
#   essay on the confusion matrix, and on the metrics that the next three lessons make from it.
# - scikit-learn's [confusion matrix
#   example](https://scikit-learn.org/stable/auto_examples/model_selection/plot_confusion_matrix.html). The
#   same display for three classes, as counts and as shares of each row.
