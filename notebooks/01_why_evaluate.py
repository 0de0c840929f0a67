# ---
# jupyter:
#   course:
#     minutes: 55
#     needs:
#     - '00'
#     part: I
#     question: How can a program that is never wrong be useless?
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
# # 01 · Why evaluate
#
# You are offered two programs for detecting cancer. The first was run on hundreds of real biopsies, and it
# did not make a single mistake. (A biopsy is a small piece of tissue that is taken for testing.) The second
# would be right about 99 people in every 100, if it were used on a whole town. Both claims are true, and both
# programs are useless. How can that be?
#
# In this lesson we build both programs. We also build a useful model, whose results look worse than theirs.
# By the end you will know which data you may use to evaluate a classifier, and what to compare its result
# with. You will also know the difference between a model's scores and its predictions.
#
# *You need a little NumPy, and [lesson 00](00_start_here.ipynb) for how the exercises are checked. Allow 55
# minutes.*

# %%
import numpy as np
import pandas as pd

import fmlearn as fm
from fmlearn.exercises import lesson01 as ex
from fmlearn.views import lesson01 as show

# %% [markdown]
# ## The biopsies
#
# Our data were collected by Dr William Wolberg at the University of Wisconsin Hospitals. Each row of the
# table is one breast biopsy. We call a row a **sample**.
#
# The measurements of a sample are its **features**, written $x$. A biopsy has nine features. Each one grades
# the look of the cells, from 1 (normal) to 10 (most abnormal).
#
# The correct answer for a sample is its **true label**, written $y$. The true labels are also called the
# **ground truth**. A malignant sample (a cancer) has $y = 1$, and we call it a **positive**. A benign
# (harmless) sample has $y = 0$, and we call it a **negative**.

# %%
biopsies = fm.datasets.load_keel("wisconsin")
biopsies

# %% [markdown]
# A **classifier** is any rule that looks at the features and guesses the label. Its guess is called the
# **prediction**, and is written $\hat y$ ("y hat").
#
# A **metric** is a number that says how well a classifier does. The simplest metric is **accuracy**: the
# share of the samples for which $\hat y = y$.
#
# Before we build anything, we split the samples into two halves. The classifiers may learn from the first
# half, which is the **training set**. We hide the second half from them. That half is the **test set**, which
# is also called the **held-out set**.
#
# The split below is random. The argument `stratify` gives both halves the same share of positives, and
# `random_state` makes your halves the same as ours.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(
    biopsies.X, biopsies.y, test_size=0.5, stratify=biopsies.y, random_state=0
)


def accuracy(y, predictions):
    return np.mean(predictions == y)


print(f"training: {len(y_train)} samples, {y_train.sum()} of them malignant")
print(f"held out: {len(y_test)} samples, {y_test.sum()} of them malignant")

# %% [markdown]
# ## The program that never makes a mistake
#
# Here is the first program, which we call the *memoriser*. It stores every training sample in a dictionary,
# together with its label. To classify a biopsy, it looks up the nine grades in the dictionary. If the grades
# are not there, it predicts "benign".

# %%
memory = {tuple(x): label for x, label in zip(X_train.to_numpy(), y_train, strict=True)}


def memoriser(X):
    return np.array([memory.get(tuple(x), 0) for x in X.to_numpy()])


print(f"accuracy on the training set: {accuracy(y_train, memoriser(X_train)):.1%}")

# %% [markdown]
# The memoriser makes no mistakes, just as we were promised. But we already knew the labels of those samples.
# We want a classifier for the next patient, whose label we do not know. The held-out samples play the part of
# such new patients.
#
# The held-out set contains 120 cancers. Guess how many of them the memoriser will find, and then look at the
# next cell.

# %%
remembered = memoriser(X_test)

print(f"accuracy on the held-out set: {accuracy(y_test, remembered):.1%}")
print(f"cancers found: {remembered[y_test == 1].sum()} of {y_test.sum()}")

# %% [markdown]
# It finds two, because their grades happen to equal those of a training sample. The memoriser has not even
# learned that high grades are bad.
#
# A model **generalises** when it does well on new samples. **Overfitting** is the opposite: the model learns
# details of its training samples that do not hold for new samples. The memoriser is an extreme case of
# overfitting.
#
# Nobody would sell a dictionary on purpose. But a deep decision tree or a large neural network can memorise
# too, and its training accuracy does not tell you how much it has memorised. So the first rule of evaluation
# is this: **evaluate a model on data that played no part in making it.**
#
# Your own choices are also part of making a model. Suppose that you try twenty models, and keep the one that
# does best on the test set. The test set has then helped to choose the model, so it is no longer a fair test.
# Make such choices on a third part of the data, called the **validation set**. [Lesson
# 08](08_honest_splits.ipynb) explains how.
#
# ## A model that learns something
#
# Now we build a real model, a **logistic regression**. It multiplies each feature by a weight, and adds up
# the results and a constant. Then it converts the total into a number between 0 and 1.
#
# To **fit**, or train, a model is to choose its weights from the training set. Here the weights are chosen so
# that the positives get numbers near 1, and the negatives get numbers near 0. (In the code, `StandardScaler`
# first puts the features on a common scale.)
#
# We give the model only two of the nine features, for two reasons. We want a model that makes enough mistakes
# to study, and we can draw two features on a page. We will call this model **the biopsy model**, and use it
# for several lessons. The next cell fits it, and compares its accuracy with the memoriser's.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

features = ["ClumpThickness", "MarginalAdhesion"]
model = make_pipeline(StandardScaler(), LogisticRegression())
model.fit(X_train[features], y_train)

results = {}
for part, X, y in [("training", X_train, y_train), ("held out", X_test, y_test)]:
    results[part] = {
        "memoriser": accuracy(y, memoriser(X)),
        "biopsy model": accuracy(y, model.predict(X[features])),
    }
print(pd.DataFrame(results).round(3))
show.training_and_held_out(pd.DataFrame(results))

# %% [markdown]
# On the training set, the memoriser looks like the better model. On the held-out set, the biopsy model is far
# better. Its accuracy also falls on new samples, from 93.5% to 90.6%, but most of what it learned still
# holds.
#
# ### Exercise 1: which result would you believe?
#
# Four teams report the accuracy of a cancer detector. Whose result is a fair estimate of how their
# detector will do on new patients at the same clinic?
#
# | Team | What they did | Accuracy |
# |---|---|---|
# | Red | Fitted a model to all 10,000 records, and tested it on all 10,000 | 98% |
# | Yellow | Fitted 200 models to 9,800 records, and reported the best result on the other 200 | 97% |
# | Green | Fitted a model to all 10,000 records, and tested it on 2,000 of them picked at random | 98% |
# | Blue | Set aside 2,000 random records, chose and fitted a model on the rest, and tested it once on the 2,000 | 91% |

# %%
team = ...  # "red", "yellow", "green" or "blue"

ex.fair_estimate.check(team)

# %% [markdown]
# ## Scores and thresholds
#
# `model.predict` gave us predictions, but it hid a step. The model first computes a number for each sample,
# called its **score** $s$. The higher the score, the more the sample looks like a positive. This model's
# scores are estimated probabilities. But a score does not have to be a probability. A patient's temperature
# can be a score, and so can the number of suspicious words in an email.
#
# To turn a score into a prediction, we compare it with a **decision threshold**, or *threshold* for short.
# This is the lowest score at which we predict positive. We write it $\theta$ (theta):
#
# $$\hat y = \begin{cases} 1 & \text{if } s \ge \theta, \\ 0 & \text{if } s < \theta. \end{cases}$$
#
# For example, with $\theta = 0.5$, a sample with the score 0.9 is **predicted positive**. A sample with the
# score 0.1 is **predicted negative**. Throughout this course, a score that is exactly equal to the threshold
# is predicted positive.
#
# The next cell gets the biopsy model's scores, and checks which threshold `predict` uses.

# %%
scores = model.predict_proba(X_test[features])[:, 1]  # column 1 is for the class y = 1

same = np.array_equal(scores >= 0.5, model.predict(X_test[features]))
print("model.predict uses the threshold 0.5:", same)
show.score_map(model, X_test[features], y_test, thresholds=[0.1, 0.5, 0.9])

# %% [markdown]
# A **decision boundary** separates the samples that are predicted positive from those that are predicted
# negative. The picture shows three decision boundaries, one for each of three thresholds. Along a boundary,
# the score equals the threshold. Every sample above the line and to its right is predicted positive.
#
# Fitting decided the direction of these lines, but it did not decide which line to use. The threshold 0.5
# inside `predict` is only a default, set by someone who knew nothing about biopsies. You are free to choose
# another. Let us try all three thresholds.

# %%
for threshold in [0.1, 0.5, 0.9]:
    predicted = scores >= threshold
    print(
        f"θ = {threshold}: accuracy {accuracy(y_test, predicted):.1%},",
        f"cancers found {predicted[y_test == 1].sum()} of {y_test.sum()}",
    )

# %% [markdown]
# One model has given us three classifiers. Notice that the classifier that finds the most cancers is the
# least accurate.
#
# Later lessons need these same true labels and scores. They get them from one call, which repeats the split
# and the fit that you have just seen. Here we check that the call gives the same results.

# %%
y_again, scores_again = fm.experiments.held_out_scores("wisconsin", features)

np.array_equal(y_again, y_test) and np.allclose(scores_again, scores)

# %% [markdown]
# ### Exercise 2: apply a threshold
#
# With a pencil, find the accuracy on these eight samples at $\theta = 0.6$, as a number between 0 and 1.
#
# | score $s$ | 0.90 | 0.70 | 0.60 | 0.55 | 0.52 | 0.30 | 0.20 | 0.10 |
# |---|---|---|---|---|---|---|---|---|
# | true label $y$ | 1 | 0 | 1 | 0 | 0 | 1 | 0 | 0 |

# %%
share_right = ...

ex.apply_a_threshold.check(share_right)

# %% [markdown]
# ## Three kinds of metric
#
# Suppose that a colleague takes our scores and raises each one to the tenth power. The scores lie between 0
# and 1, so they all shrink. But their order stays the same. Is the colleague's model worse than ours?

# %%
shrunk = scores**10

print(f"our scores at 0.5:        {accuracy(y_test, scores >= 0.5):.1%}")
print(f"shrunk scores at 0.5:     {accuracy(y_test, shrunk >= 0.5):.1%}")
print(f"shrunk scores at 0.5**10: {accuracy(y_test, shrunk >= 0.5**10):.1%}")
show.same_order(y_test, scores, shrunk, threshold=0.5)

# %% [markdown]
# At the threshold 0.5, the colleague's model is clearly worse. But at the threshold $0.5^{10}$, it makes
# exactly the same predictions as ours. The reason is that $s \ge \theta$ exactly when
# $s^{10} \ge \theta^{10}$. So the colleague can match any threshold that we choose.
#
# Which model is better therefore depends on what we evaluate. There are three kinds of metric.
#
# A **fixed-threshold metric** evaluates the predictions, after $\theta$ has been chosen. Accuracy is such a
# metric. So are precision, recall and $F_1$, which you will meet in lessons 03 to 05. Use these metrics when
# you need to know what will happen to the patients.
#
# A **ranking metric** evaluates only the order of the scores. It asks how well the model puts positives above
# negatives. The area under the ROC curve, in lesson 06, is such a metric. It would have the same value for
# both models. Use a ranking metric when you have not yet chosen a threshold. Use one also when the job is to
# sort a queue, so that the most urgent cases come first.
#
# The third kind matters if someone will read a score as a probability, as in "this biopsy has a 90% risk of
# cancer". If the probabilities are right, their sum is the number of cancers to expect. Let us check that for
# both models.

# %%
for name, probabilities in [("our", scores), ("shrunk", shrunk)]:
    print(
        f"{name} scores expect {probabilities.sum():.0f} cancers, and there are {y_test.sum()}"
    )

# %% [markdown]
# Our scores predict about the right number of cancers. The shrunk scores predict far too few, and no choice
# of threshold can correct that.
#
# A **probability metric**, such as the *log loss*, evaluates the scores as probabilities. Scores that match
# how often the samples really are positive are called **calibrated**. Lesson 09 shows how to check whether
# scores are calibrated. [Lesson 22](22_calibration.ipynb) shows how to correct them when they are not.
#
# ### Exercise 3: a perfect order, and half the predictions wrong
#
# Four samples have the true labels 1, 1, 0, 0. Give each one a score between 0 and 1. Both positives must
# score higher than both negatives, and yet the accuracy at $\theta = 0.5$ must be only 50%.

# %%
four_scores = [..., ..., ..., ...]  # for the labels 1, 1, 0, 0

ex.perfect_order.check(four_scores)

# %% [markdown]
# ## The program that is right 99 times in 100
#
# The **prevalence** is the share of the samples that are positive. We write it $\pi$ (pi), which here has
# nothing to do with circles. With $A$ positives among $n$ samples, $\pi = A/n$.
#
# The prevalence in our data is about 35%, because people have a biopsy only when something already looks
# wrong. If we tested a whole town, it might be 1%. We speak of **class imbalance** when one class is much
# rarer than the other, as in that town.
#
# Here is the second program: *predict "benign" for everyone.* It is right about every negative and wrong
# about every positive, so its accuracy is $1 - \pi$. In the town, that is 99%. Yet the program has not found
# one cancer.
#
# A **baseline** is a simple rule that a useful model should beat. The rule that always predicts the more
# common class is the **majority baseline**. An accuracy means little until you have compared it with the
# accuracy of this baseline. Let us make that comparison on our held-out set.

# %%
all_benign = np.zeros(len(y_test))

print(f"prevalence:        {y_test.mean():.1%}")
print(f"majority baseline: {accuracy(y_test, all_benign):.1%}")
print(f"memoriser:         {accuracy(y_test, remembered):.1%}")
print(f"biopsy model:      {accuracy(y_test, scores >= 0.5):.1%}")

# %% [markdown]
# The memoriser's 65.5% sounded like a partial success. Now we see that it is hardly better than the baseline,
# which ignores the biopsy completely. The biopsy model is far above the baseline, at least in this clinic.
#
# What if we used the model in the town? We have no data from there. But we can calculate the result, if we
# assume that the model stays equally accurate on each class, and that only the prevalence changes. Before you
# look at the picture, make a guess. Is there a prevalence at which the model is *less* accurate than the
# baseline?

# %%
show.explore_prevalence(y_test, scores >= 0.5)

# %% [markdown]
# Yes: the baseline is more accurate when the prevalence is below about 4%. Here is the arithmetic for a town
# of 10,000 people, of whom 100 are ill.

# %%
right = (scores >= 0.5) == y_test
ill_right = 100 * right[y_test == 1].mean()
well_right = 9_900 * right[y_test == 0].mean()

print(f"right about {ill_right:.0f} of the 100 ill and {well_right:,.0f} of the 9,900 well")
print(f"accuracy {(ill_right + well_right) / 10_000:.1%}")

# %% [markdown]
# The model finds 79 of the 100 cancers, and its accuracy is 96.7%. The baseline finds none, and its accuracy
# is 99%. These numbers are correct. The model really does make more mistakes, because it predicts positive
# for about 300 healthy people.
#
# But the two kinds of mistake are very different. A *false alarm* sends a healthy person for a needless
# second test. A *miss* leaves a cancer undetected. Accuracy counts each as one mistake, although a miss is
# far worse for the patient. So we need metrics that keep the two kinds apart. We need them whenever there is
# class imbalance, or one kind of mistake costs much more than the other.
#
# ### Exercise 4: the number to beat
#
# Write a function that takes a NumPy array of labels, each 0 or 1, and returns the accuracy of the majority
# baseline. Do not assume that the positives are the rarer class.


# %%
def baseline_accuracy(y):
    return ...


ex.baseline_accuracy.check(baseline_accuracy)

# %% [markdown]
# ## In scikit-learn
#
# A classifier's `score` method gives its accuracy, and `DummyClassifier` is the majority baseline. The next
# cell repeats three results of this lesson, in lines that you can copy to any project.

# %%
from sklearn.dummy import DummyClassifier

baseline = DummyClassifier(strategy="most_frequent").fit(X_train, y_train)

print(f"baseline, held out:     {baseline.score(X_test, y_test):.1%}")
print(f"biopsy model, held out: {model.score(X_test[features], y_test):.1%}")
print(f"biopsy model, training: {model.score(X_train[features], y_train):.1%}")

# %% [markdown]
# Be careful with `score`, because it makes two choices without telling you. It uses accuracy as the metric,
# and 0.5 as the threshold. It also gives no warning when you evaluate a model on its own training set, as we
# did in the last line.
#
# The name of this method is confusing too. In this course, a *score* is the number that a model gives to one
# sample.

# %% [markdown]
# ## Five questions
#
# The question "How often is it right?" has now misled us twice. A proper evaluation asks five questions
# instead. They are the plan for the first part of this course.
#
# | Question | What we know of the biopsy model so far | Lessons |
# |---|---|---|
# | Has it learned something that holds for new data? | Yes: 90.6% on held-out samples, against a baseline of 64.9% | 08 |
# | Which kinds of mistake does it make? | It misses 25 of the 120 cancers. We have not yet counted its false alarms | 02 to 04 |
# | Is the cost of those mistakes acceptable? | Accuracy cannot say, because it gives every mistake the same cost | 05, 09 |
# | Does it work at other thresholds and in other populations? | Its accuracy changes with the threshold and with the prevalence | 04, 06, 07 |
# | How should it be compared with another model? | Use the same held-out samples, and check that the difference is more than chance | 06, 10 |
#
# ## Recap
#
# Evaluate a model on samples that played no part in making it. A model that overfits can be perfect on its
# training set and useless on new samples.
#
# Most models give each sample a score. The rule $s \ge \theta$ turns the score into a prediction.
# Fixed-threshold metrics evaluate the predictions. Ranking metrics evaluate the order of the scores.
# Probability metrics evaluate the scores as probabilities.
#
# Always compare an accuracy with the majority baseline. When positives are the rarer class, the baseline's
# accuracy is $1 - \pi$. So under strong class imbalance, a classifier that finds nothing is almost perfectly
# accurate.
#
# ## Questions
#
# <details>
# <summary>Could a memoriser ever be less than 100% accurate on its own training set?</summary>
#
# Yes, if two training samples have the same features and different labels. The dictionary can keep
# only one of the labels. No other classifier could get both right either, since it too sees only the
# features.
#
# </details>
#
# <details>
# <summary>A fraud detector is 99.8% accurate on held-out payments. What do you ask first?</summary>
#
# Ask for the prevalence. If one payment in a thousand is fraud, the baseline's accuracy is 99.9%. The
# detector then makes twice as many mistakes as the baseline. The detector may still be useful, so ask next
# how much of the fraud it finds.
#
# </details>
#
# <details>
# <summary>You halve every score. Which kinds of metric can change?</summary>
#
# The order of the samples is the same, so no ranking metric changes. A fixed-threshold metric can change,
# unless you halve the threshold too. A probability metric changes whatever you do with the threshold, because
# each score now states half the risk.
#
# </details>
#
# <details>
# <summary>Why not keep nearly all the data for training, and hold out just ten samples?</summary>
#
# The estimate would be fair, but very noisy. Each sample would move the accuracy by ten percentage points,
# and there might be no positive among the ten. Lesson 08 introduces cross-validation, in which every sample
# takes a turn at being held out. Lesson 10 measures the noise.
#
# </details>
#
# The next step is to count the two kinds of mistake separately. That takes four counts, and they
# are the subject of [lesson 02, The confusion matrix](02_confusion_matrix.ipynb).
#
# ## Further reading
#
# - Wilber and Werness, ["Train, test, and validation
#   sets"](https://mlu-explain.github.io/train-test-validation/), MLU-Explain. What each of the three sets is
#   for, shown with a live model.
# - Raschka (2018), "Model evaluation, model selection, and algorithm selection in machine learning",
#   [arXiv:1811.12808](https://arxiv.org/abs/1811.12808). A review that starts from the held-out set, and says
#   what to use when the data are too few for one.
