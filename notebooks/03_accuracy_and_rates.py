# ---
# jupyter:
#   course:
#     minutes: 65
#     needs:
#     - '02'
#     part: I
#     question: How well is each class handled?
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
# # 03 · Accuracy and the four rates
#
# The biopsy model raises 7 false alarms. Three people are asked to express that as a percentage. Their
# answers are 2.0%, 3.2% and 6.9%, and none of them has made an error of arithmetic. Which answer is the false
# positive rate? And which one might still be true in another hospital?
#
# Each metric in this lesson is a count divided by a total. Its meaning depends mostly on which total we use.
# You will learn five such metrics, and the question that each one answers. You will see how a useless
# classifier can get a good value on each. You will also find out why accuracy can change when the classifier
# has not changed.
#
# *You need the four counts from [lesson 02](02_confusion_matrix.ipynb). Allow 65 minutes.*

# %%
import numpy as np
import pandas as pd

import fmlearn as fm
from fmlearn.exercises import lesson03 as ex
from fmlearn.views import lesson03 as show

y, scores = fm.experiments.held_out_scores(
    "wisconsin", ["ClumpThickness", "MarginalAdhesion"]
)
cm = fm.confusion_matrix(y, scores >= 0.5)
cm

# %% [markdown]
# We will use this matrix throughout the lesson. As before, $A$ is the number of positives, which is the total
# of the top row. $B$ is the number of negatives, which is the total of the bottom row. The number of samples
# is $n = A + B$.
#
# ## Accuracy (ACC)
#
# *Of all the samples, what share did the classifier get right?* The correct predictions are on the diagonal
# of the matrix. We divide them by the total of the whole table:
#
# $$
# \begin{aligned}
# \mathrm{ACC} &= \frac{\mathrm{TP} + \mathrm{TN}}{\mathrm{TP} + \mathrm{FN} + \mathrm{FP} + \mathrm{TN}} \\
# &= \frac{95 + 215}{342} \approx 0.906.
# \end{aligned}
# $$
#
# Accuracy depends only on the total number of mistakes. If you replaced every false alarm by a miss, it would
# stay the same. So accuracy is the right metric when both errors have the same cost, as when you sort
# photographs into cats and dogs.
#
# But accuracy is misleading under class imbalance, as you saw in lesson 01. At a prevalence of 1%, a
# classifier that always predicts negative is 99% accurate. The remedy is to look at one row of the matrix at
# a time.
#
# ## The true positive rate (TPR), or recall
#
# Look only at the top row, which holds the people with cancer. *Of the real positives, what share did we
# find?* This share is the **true positive rate**:
#
# $$\mathrm{TPR} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}} = \frac{95}{120} \approx 0.792.$$
#
# Doctors call it **sensitivity**. People who build search engines call it **recall**, and we will usually do
# the same. Recall matters most when a miss is a disaster, as in testing for a treatable disease or inspecting
# an aircraft for cracks. Our model is 90.6% accurate, but it misses one cancer in five.
#
# Recall is easy to cheat, because it ignores the negatives. A classifier that always predicts positive has a
# recall of 1.
#
# ## The false negative rate (FNR), or miss rate
#
# Stay in the top row, and count its other cell. *Of the real positives, what share did we miss?* This share
# is the **false negative rate**:
#
# $$\mathrm{FNR} = \frac{\mathrm{FN}}{\mathrm{TP} + \mathrm{FN}} = \frac{25}{120} \approx 0.208.$$
#
# Every positive is either found or missed, so $\mathrm{FNR} = 1 - \mathrm{TPR}$. A lower FNR is better.
#
# Why keep a second name for the same information? Because the harm is proportional to the number of misses.
# Two tests with recalls of 99% and 98% sound nearly alike. But their miss rates are 1% and 2%, which shows at
# once that the second test sends twice as many ill people home.
#
# A classifier that always predicts positive has a miss rate of 0. A reported miss rate can also be low
# because nobody looked for the misses. A patient with a positive result gets more tests, so every true
# positive is discovered. But a false negative is discovered only if someone checks the patients with a
# negative result. So when you see a very low FNR, ask how the misses were counted.
#
# ## The true negative rate (TNR), or specificity
#
# Now look only at the bottom row, which holds the people without cancer. *Of the real negatives, what share
# did we correctly predict as negative?* This share is the **true negative rate**:
#
# $$\mathrm{TNR} = \frac{\mathrm{TN}}{\mathrm{FP} + \mathrm{TN}} = \frac{215}{222} \approx 0.968.$$
#
# The TNR is the recall of the negative class. It is also called **specificity**, because a specific test
# responds to one condition and to nothing else.
#
# Specificity matters most when a positive prediction leads to something costly or hard to undo, such as
# surgery. A spam filter is another example. Its negatives are your real letters, and you would rather see
# some spam than lose one of them.
#
# Specificity is easy to cheat too, because it ignores the positives. A classifier that always predicts
# negative has a TNR of 1.
#
# ## The false positive rate (FPR), or false alarm rate
#
# One cell is left. *Of the real negatives, what share did we wrongly predict as positive?* This share is the
# **false positive rate**:
#
# $$\mathrm{FPR} = \frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}} = \frac{7}{222} \approx 0.032 = 1 - \mathrm{TNR}.$$
#
# So the answer to our first question is 3.2%. The person who said 2.0% computed $7/342$, the false alarms as
# a share of all the samples. The person who said 6.9% computed $7/102$, the false alarms as a share of the
# positive predictions. That share answers a different question, which we take up in lesson 04.
#
# The FPR helps you to plan a workload. Multiply it by the number of negatives, and you get the number of
# false alarms. For example, a bank checks a million honest payments a day. With an FPR of "only 1%", it
# annoys ten thousand customers a day.
#
# A classifier that always predicts negative has an FPR of 0. A less visible way to lower the FPR is to add
# very easy negatives to the test set. Suppose that we added 1,000 obviously healthy samples, and the model
# predicted negative for all of them. The FPR would fall to $7/1222$, or 0.6%. But the same seven people would
# still get a false alarm.
#
# Here are all five metrics in code, first from their definitions and then from the package.

# %%
A, B = cm.tp + cm.fn, cm.fp + cm.tn

pd.DataFrame(
    {
        "ACC": [(cm.tp + cm.tn) / (A + B), cm.accuracy],
        "TPR": [cm.tp / A, cm.recall],  # also cm.tpr
        "FNR": [cm.fn / A, cm.fnr],
        "TNR": [cm.tn / B, cm.specificity],  # also cm.tnr
        "FPR": [cm.fp / B, cm.fpr],
    },
    index=["by hand", "fmlearn"],
).round(3)

# %% [markdown]
# You do not need to memorise four formulas. Each rate is named after the cell in its numerator. **Its
# denominator is the total of the row that contains that cell.**
#
# Just remember from lesson 02 that a false positive is a negative sample. So the false *positive* rate is a
# share of the *negatives*. The picture shows which cells each metric uses.

# %%
show.cells_used(cm)

# %% [markdown]
# ### Exercise 1: a smoke alarm
#
# An alarm is tested in 40 real fires and sounds in 34 of them. It is also tested on 160 harmless occasions,
# such as burnt toast, and sounds on 16 of them. Take a fire as positive. Find the alarm's five metrics, each
# as a number between 0 and 1.

# %%
alarm = {"acc": ..., "tpr": ..., "fnr": ..., "tnr": ..., "fpr": ...}

ex.smoke_alarm.check(alarm)

# %% [markdown]
# ### Exercise 2: find the bug
#
# This function should return the FPR and the FNR, in that order. Its author tested it on a matrix with 40 in
# both diagonal cells and 10 in both the others, and got the right answer. But the function has a bug. Fix it.


# %%
def error_rates(tp, fn, fp, tn):
    fpr = fp / (fp + tp)
    fnr = fn / (fn + tn)
    return fpr, fnr


ex.error_rates.check(error_rates)

# %% [markdown]
# ## How the threshold changes each metric
#
# In the explorer below, you can pick a metric and move the threshold. First make two guesses. Which part of
# the fraction will change: the numerator, the denominator, or both? And which of the five metrics is best at
# a threshold in the middle, and not at one end?

# %%
show.explore_metric(y, scores)

# %% [markdown]
# The denominator never changes. It is always $A$, $B$ or $n$, and those totals belong to the data.
#
# The numerator of each rate is a single cell. Lesson 02 showed that each cell changes in only one direction
# as the threshold rises. So each rate has its best value at one end of the slider.
#
# Accuracy is different, because its numerator is TP + TN. As the threshold rises, TP falls and TN rises. So
# their sum can be highest somewhere in the middle. Here are all five metrics at six thresholds.

# %%
at = {t: fm.confusion_matrix(y, scores >= t) for t in [0.0, 0.1, 0.4, 0.5, 0.9, 1.0]}

pd.DataFrame(
    [[m.accuracy, m.tpr, m.fnr, m.tnr, m.fpr] for m in at.values()],
    index=[f"θ = {t}" for t in at],
    columns=["ACC", "TPR", "FNR", "TNR", "FPR"],
).round(3)

# %% [markdown]
# At $\theta = 0$ the classifier always predicts positive, and at $\theta = 1$ it always predicts negative. We
# call these two the **trivial classifiers**. Each is perfect on two of the rates, and as bad as possible on
# the other two.
#
# So one rate alone proves nothing. **Always report one rate for the positives and one rate for the
# negatives.** Medicine reports sensitivity with specificity. The ROC curve of lesson 06 shows TPR with FPR.
# From either pair, you can work out all four rates.
#
# ### Exercise 3: write the requirement
#
# A blood bank tests every donation for a virus, and discards the donation if the test is positive. An
# infected donation is a positive. The bank's rule is: "Of every 1,000 infected donations, at most one may go
# undetected." On which metric does this rule put an *upper* limit?

# %%
limited = ...  # "ACC", "TPR", "FNR", "TNR" or "FPR"

ex.blood_bank.check(limited)

# %% [markdown]
# ## Accuracy is a weighted mean of two rates
#
# Suppose that the clinic had seen ten times as many benign samples, all of the same kind as before. We can
# simulate that by counting each negative ten times. The next cell compares the real clinic with the simulated
# one.

# %%
diluted = fm.confusion_matrix(y, scores >= 0.5, sample_weight=np.where(y == 1, 1, 10))

for m in [cm, diluted]:
    print(
        f"π = {m.prevalence:.3f}:  TPR {m.tpr:.3f}  TNR {m.tnr:.3f}  ACC {m.accuracy:.3f}"
    )

# %% [markdown]
# The rates have not changed. Counting each negative ten times multiplies both the numerator and the
# denominator of the TNR by ten, and it does not affect the TPR. This answers our second opening question: the
# FPR of 3.2% would still be true in the simulated clinic.
#
# But accuracy has risen by five percentage points, although we did not change the model. To see why, write
# the correct predictions in terms of the rates. The definitions give $\mathrm{TP} = A \cdot \mathrm{TPR}$ and
# $\mathrm{TN} = B \cdot \mathrm{TNR}$. Substitute these into the formula for accuracy:
#
# $$\mathrm{ACC} = \frac{\mathrm{TP} + \mathrm{TN}}{n} = \frac{A}{n}\,\mathrm{TPR} + \frac{B}{n}\,\mathrm{TNR}.$$
#
# The fraction $A/n$ is the prevalence $\pi$. The fraction $B/n$ is the share of negatives, $1 - \pi$. Therefore
#
# $$\boxed{\mathrm{ACC} = \pi \cdot \mathrm{TPR} + (1 - \pi) \cdot \mathrm{TNR}.}$$
#
# **Accuracy is a weighted mean of TPR and TNR, and the weights are the shares of the two classes.** So
# accuracy always lies between these two rates, nearer to the rate of the larger class.
#
# At a prevalence of 1%, the TNR has 99 times the weight of the TPR. Suppose that a classifier improves from
# finding no cancers to finding them all. Its accuracy then rises by only one percentage point.
#
# If we plot the boxed formula against $\pi$, we get a straight line. It runs from the TNR at $\pi = 0$ to the
# TPR at $\pi = 1$. Each threshold has its own rates, and so its own line. The next cell checks the formula,
# and draws three such lines.

# %%
print(f"from the rates: {cm.prevalence * cm.tpr + (1 - cm.prevalence) * cm.tnr:.3f}")
show.accuracy_lines({f"θ = {t}": at[t] for t in [0.1, 0.5, 0.9]})

# %% [markdown]
# The lines cross. The high threshold, 0.9, is the most accurate of the three where cancer is rare. The low
# threshold, 0.1, is the most accurate where cancer is common. Between those cases, 0.5 is the most accurate.
# So you cannot say which classifier is more accurate until you know the prevalence.
#
# If you want both classes to count equally, whatever their sizes, set both weights to a half. The result is
# called **balanced accuracy**:
#
# $$\text{balanced accuracy} = \frac{\mathrm{TPR} + \mathrm{TNR}}{2}.$$
#
# In the picture, it is the height of each line at $\pi = 0.5$. Both trivial classifiers have a balanced
# accuracy of exactly 0.5.
#
# ### Exercise 4: when does doing nothing win?
#
# In lesson 01, always predicting negative was more accurate than the biopsy model when the prevalence was
# below about 4%. Find the general rule. A classifier has the rates `TPR` and `FPR`. At what prevalence is it
# exactly as accurate as always predicting negative?
#
# Write your answer as a formula in those two symbols, for example `TPR * (1 + FPR)`. The symbols come from
# SymPy, a library for algebra, so the check accepts any equivalent form.

# %%
import sympy

TPR, FPR = sympy.symbols("TPR FPR")

break_even = ...

ex.break_even.check(break_even)

# %% [markdown]
# ### Exercise 5: better on both classes, and less accurate
#
# Two hospitals each test a classifier on their own patients. Invent their two confusion matrices. The first
# hospital must have the higher TPR *and* the higher TNR, but the lower accuracy.

# %%
first = (..., ..., ..., ...)  # TP, FN, FP, TN
second = (..., ..., ..., ...)

ex.two_hospitals.check([*first, *second])

# %% [markdown]
# ## Do the rates hold in another population?
#
# It is tempting to conclude that TPR and TNR belong to the classifier alone, and will be the same in any
# hospital. But we have shown only that they do not depend on *how many* positives and negatives there are.
# They still depend on *which* positives and negatives there are.
#
# To see this, let us split our cancers into two groups by the grade for cell size. The model never saw this
# feature. We then compute the recall in each group.

# %%
from sklearn.model_selection import train_test_split

biopsies = fm.datasets.load_keel("wisconsin")
_, held_out = train_test_split(  # the split of lesson 01
    biopsies.X, test_size=0.5, stratify=biopsies.y, random_state=0
)
subtle = held_out["CellSize"].to_numpy() <= 4

for name, group in [("1 to 4", subtle), ("5 to 10", ~subtle)]:
    m = fm.confusion_matrix(y[group], scores[group] >= 0.5)
    print(f"cell size {name:>7}: found {m.tp} of {m.positives} cancers, TPR {m.tpr:.2f}")

# %% [markdown]
# The recall is 0.70 on the cancers whose cells look more normal, and 0.82 on the rest. Our overall recall of
# 0.79 is a weighted mean of these two. The first group has only 30 cancers, so the difference could be due to
# chance. But if the difference is real, a clinic with more of these hard cases would get a lower recall from
# the same model.
#
# So the TPR holds in a new population only if its positives are similar to yours. In the same way, the TNR
# holds only if its negatives are similar to yours. In medicine, the error that comes from testing on a
# different mix of cases is called **spectrum bias**.

# %% [markdown]
# ## In scikit-learn
#
# With `normalize="true"`, scikit-learn divides each row of the matrix by its total. That gives all four rates
# at once. For recall alone, use `recall_score`. There is no function for specificity, so ask for the recall
# of the negative class instead.

# %%
from sklearn import metrics

predicted = np.where(scores >= 0.5, 1, 0)
(tpr, fnr), (fpr, tnr) = metrics.confusion_matrix(
    y, predicted, labels=[1, 0], normalize="true"
)

print(f"TPR {tpr:.3f}   FNR {fnr:.3f}   TNR {tnr:.3f}   FPR {fpr:.3f}")
print(f"recall:            {metrics.recall_score(y, predicted):.3f}")
print(f"specificity:       {metrics.recall_score(y, predicted, pos_label=0):.3f}")
print(f"balanced accuracy: {metrics.balanced_accuracy_score(y, predicted):.3f}")
print(f"weighted recall:   {metrics.recall_score(y, predicted, average='weighted'):.3f}")

# %% [markdown]
# The rates agree with ours. But be careful with the last line. The option `average="weighted"` sounds like a
# correction for class imbalance, and it turns a recall of 0.792 into 0.906. In fact it weights the recall of
# each class by the size of that class. That is exactly our boxed formula, so weighted recall is just
# accuracy.

# %% [markdown]
# ## Recap
#
# | Metric | Also called | Fraction | Share of | Trivial classifier that does well on it |
# |---|---|---|---|---|
# | ACC | accuracy | $(\mathrm{TP} + \mathrm{TN})/n$ | all samples | the majority baseline, if one class is rare |
# | TPR | recall, sensitivity | $\mathrm{TP}/A$ | positives | always predict positive |
# | FNR | miss rate | $\mathrm{FN}/A$ | positives | always predict positive |
# | TNR | specificity | $\mathrm{TN}/B$ | negatives | always predict negative |
# | FPR | false alarm rate | $\mathrm{FP}/B$ | negatives | always predict negative |
#
# The two rates of one class add up to 1, so report one rate for each class. The four rates do not depend on
# the prevalence. Accuracy does depend on it, because
# $\mathrm{ACC} = \pi \cdot \mathrm{TPR} + (1 - \pi) \cdot \mathrm{TNR}$.
#
# ## Questions
#
# <details>
# <summary>Must TPR and FPR add up to 1?</summary>
#
# No. They are shares of different groups. For a perfect classifier, their sum is 1. But always predicting
# positive gives a sum of 2, and always predicting negative gives 0.
#
# </details>
#
# <details>
# <summary>A classifier ignores the sample and predicts positive at random, 30% of the time. What rates do you
# expect?</summary>
#
# It predicts positive for 30% of each class. So TPR and FPR are both 0.3, and TNR and FNR are both 0.7. A
# classifier gives you information only if its TPR differs from its FPR.
#
# </details>
#
# <details>
# <summary>What is the recall on a test set with no positives?</summary>
#
# It is $0/0$, which is undefined, and `fmlearn` returns `nan`. Such a test tells us nothing about how the
# classifier treats positives, so reporting 0 or 1 would be misleading.
#
# </details>
#
# <details>
# <summary>Can a classifier have the same accuracy at every prevalence?</summary>
#
# Yes, exactly when its TPR equals its TNR. A weighted mean of two equal numbers does not depend on
# the weights, so the classifier's line in the picture is horizontal.
#
# </details>
#
# Each of the four rates starts from the true label, and asks what the classifier will predict. A patient with
# a test result is in the opposite position. She knows the prediction, and wants to know the true label. To
# answer her, we must divide by the column totals, as in [lesson 04, Predictive
# values](04_predictive_values.ipynb).
#
# ## Further reading
#
# - Altman and Bland (1994), ["Diagnostic tests 1: sensitivity and
#   specificity"](https://doi.org/10.1136/bmj.308.6943.1552), *BMJ*. One page, on a liver scan, in the words
#   that doctors use.
# - The scikit-learn MOOC,
#   ["Classification"](https://inria.github.io/scikit-learn-mooc/python_scripts/metrics_classification.html).
#   A model of blood donors whose accuracy looks good until you see its recall and a baseline. (The page ends
#   by saying that an AUC cannot fall below one half. Lesson 06 shows that it can.)
