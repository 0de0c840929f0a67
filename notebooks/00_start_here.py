# ---
# jupyter:
#   course:
#     minutes: 15
#     part: start
#     question: How does the course work, and where should I begin?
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
# # 00 · Start here
#
# A biologist is looking for a rare kind of protein: the kind that a yeast cell sends outside itself. She has
# 742 proteins to search, and testing each one in the lab is slow. So she asks a model for help.
#
# The model gives each protein a **score** between 0 and 1. A higher score means that the protein is more
# likely to be the kind she wants. She must choose a **threshold**. Proteins that score at or above the
# threshold get the answer "yes" and go to the lab. The others get the answer "no".
#
# These are real proteins, and we know the right answer for each. So we can measure the **accuracy**, which is
# the share of the answers that are right.
#
# **Move the threshold, and watch the accuracy. Is this a good model? Does the threshold matter much?**
# <span class="notebook-only">To make the slider appear, click the cell below and press **Shift+Enter**. You
# do not need to read its code.</span>

# %% tags=["remove-input"]
from fmlearn.views import lesson00 as show

show.explore_accuracy()

# %% [markdown]
# The accuracy is about 98% for every threshold from 0.2 upwards. So the model seems excellent, and the
# threshold hardly seems to matter.
#
# ## What the accuracy did not tell you
#
# Here are the same proteins again. This time, those that the biologist wants have a row of their own. How
# many of them does she find at the threshold 0.5? Now move the threshold all the way to the right.

# %% tags=["remove-input"]
show.explore_found()

# %% [markdown]
# At the threshold 0.5, she finds only 3 of the 17 proteins that she wants. At the far right she finds none,
# because nothing goes to the lab. And the accuracy is still about 98%.
#
# How can a method that finds nothing be so accurate? The next picture has one mark for each protein.

# %% tags=["remove-input"]
show.always_no()

# %% [markdown]
# Only 17 of the 742 proteins are wanted. So the answer "no" is right for the other 725, which is 97.7% of
# them. You can reach that accuracy with no model at all.
#
# When one class is much rarer than the other, we speak of **class imbalance**. Accuracy then depends almost
# entirely on the common class. But the rare class is usually the one that we care about: the disease, the
# fraud, the faulty machine.
#
# The model itself is not useless. Go back to the second picture, and set the threshold to 0.2. The biologist
# now finds 11 of her 17 proteins. She also sends 7 other proteins to the lab, and these wasted tests are
# called **false alarms**. That is a very different result from finding nothing, and accuracy could hardly
# tell the two apart.
#
# ### Exercise 1: the filter that does nothing
#
# An inbox holds 200 messages, of which 8 are spam. A filter calls every message "not spam". What is its
# accuracy, as a number between 0 and 1?
#
# <span class="notebook-only">Replace the `...` with your answer, and run the
# cell.</span><!-- site: Type your answer, and press **Check**. -->
# Try a wrong answer too, such as `0.04`. The check recognises the usual mistakes, and tells you which one you
# made.

# %%
from fmlearn.exercises import lesson00 as ex

accuracy = ...

ex.do_nothing.check(accuracy)

# %% [markdown] tags=["notebook-only"]
# When you are stuck, ask for a hint, as the next cell does. (The **+** button in the toolbar makes a new
# cell.) Each call gives one more hint. After the hints, `ex.do_nothing.solution()` gives the answer with its
# reasoning.

# %% tags=["notebook-only"]
ex.do_nothing.hint()

# %% [markdown]
# ## What this course is about
#
# You have just seen one number mislead. This course teaches you to judge a **classifier**, which is any
# method that sorts cases into classes, such as "yes" and "no". You will learn what to count, which metric
# answers which question, and how far to trust the result.
#
# Then we go one step further. If you know which metric you care about, can you *design* a classifier for that
# metric? We derive one, step by step, and test it on real data.
#
# *You need Python with a little NumPy, and basic probability. Lesson 05 and Part II also use first-year
# calculus. No machine learning is assumed. Allow 15 minutes for this page.*
#
# ## How the lessons work
#
# Every lesson has a few exercises like the one above. Nothing later in the lesson depends on your answer, so
# you can always go on. Most lessons also have **explorers**, which are figures with sliders.
#
# <span class="notebook-only">An explorer starts to work when you run its cell. Each lesson runs on its own,
# so you can open any lesson and choose **Run ▸ Run All Cells**. If something goes wrong, choose **Kernel ▸
# Restart Kernel and Run All Cells**. That starts the lesson again, and keeps what you have typed.</span>
# <!-- site: The code on each page has been run for you, and its results are shown under it. When you are
# stuck on an exercise, unfold a hint. Your answers are checked by Python, which runs in your browser. They are
# sent nowhere, and they will be here when you come back. To continue in JupyterLab, choose **Download with my
# answers** at the top of a lesson. -->
#
# ## The map
#
# The lessons marked ★ are the **core lessons**. You can read them in order, without any of the others.
#
# ### Part I: Measuring a classifier
#
# <!-- map: I -->
#
# | Lesson | The question it answers | Minutes |
# |:--|:--|--:|
# | ★ [01 Why evaluate](01_why_evaluate.ipynb) | How can a program that is never wrong be useless? | 55 |
# | ★ [02 The confusion matrix](02_confusion_matrix.ipynb) | Which four numbers should I write down? | 50 |
# | ★ [03 Accuracy and the four rates](03_accuracy_and_rates.ipynb) | How well is each class handled? | 65 |
# | ★ [04 Predictive values](04_predictive_values.ipynb) | The test says yes. Should I believe it? | 60 |
# | ★ [05 One number](05_one_number.ipynb) | If I must rank models, by what? | 60 |
# | ★ [06 ROC and AUC](06_roc_and_auc.ipynb) | How good are the scores, whatever the threshold? | 75 |
# | [07 Precision and recall curves](07_precision_recall.ipynb) | What does ROC hide when positives are rare? | 70 |
# | ★ [08 Honest splits](08_honest_splits.ipynb) | How do test results come to be too good? | 85 |
# | ★ [09 Choosing a threshold](09_choosing_a_threshold.ipynb) | Which threshold should I use? | 90 |
# | ★ [10 Is the difference real?](10_is_the_difference_real.ipynb) | Could it be luck? | 80 |
#
# <!-- end of map -->
#
# ### Part II: Designing a classifier for F
#
# The F-measure is a metric that suits class imbalance. Lesson 05 defines it, and this part trains a
# classifier to maximise it.
#
# We follow a paper by Ma Zhanjie and Yang Shuying, "Design of classifier based on Bayes and F-measure
# perceptron" (*Modern Electronics Technique*, 2019). The lessons call it **the paper**. The equations are
# missing from our copy of the paper, so we have reconstructed its derivation from the text. We say where we
# go beyond it.
#
# <!-- map: II -->
#
# | Lesson | The question it answers | Minutes |
# |:--|:--|--:|
# | ★ [11 The Bayes classifier](11_bayes_classifier.ipynb) | Which rule makes the fewest mistakes, and why is that not enough? | 75 |
# | ★ [12 The perceptron](12_perceptron.ipynb) | How can a line learn from its mistakes? | 80 |
# | ★ [13 The F-optimal boundary](13_f_optimal_boundary.ipynb) | Of all possible boundaries, which has the best F? | 100 |
# | ★ [14 The F-measure perceptron](14_f_measure_perceptron.ipynb) | How do I train for F directly? | 110 |
# | ★ [15 Bayes first, perceptron in doubt](15_bayes_then_perceptron.ipynb) | Do the two work better together? | 80 |
# | [16 When features depend on each other](16_dependent_features.ipynb) | Can naive Bayes be made less naive? | 70 |
#
# <!-- end of map -->
#
# ### Part III: Putting it to work
#
# <!-- map: III -->
#
# | Lesson | The question it answers | Minutes |
# |:--|:--|--:|
# | [17 Diagnosing a gear](17_diagnosing_a_gear.ipynb) | How does a simulated vibration become a diagnosis? | 80 |
# | [18 A real gearbox](18_real_gearbox.ipynb) | Does that survive real recordings? (This one downloads its data.) | 55 |
# | [19 The KEEL benchmark](19_keel_benchmark.ipynb) | Which of the paper's claims hold? | 75 |
# | [20 Beyond two classes](20_beyond_two_classes.ipynb) | What is F with many classes, labels or entities? | 70 |
# | [21 Your own model](21_your_own_model.ipynb) | What can I promise about mine? | 85 |
#
# <!-- end of map -->
#
# ### Part IV: Harder questions
#
# You can read each of these on its own, after the lessons that it names.
#
# <!-- map: IV -->
#
# | Lesson | The question it answers | Minutes |
# |:--|:--|--:|
# | [22 Can you believe the probabilities?](22_calibration.ipynb) | It says 70%. Does that happen seven times in ten? | 80 |
# | [23 Comparing across folds and data sets](23_comparing_methods.ipynb) | Do more folds, settings and tests make more evidence? | 75 |
# | [24 How many labels do you need?](24_how_many_labels.ipynb) | How large must the test set be, and which rows should it hold? | 80 |
# | [25 Who is it wrong for, and will it travel?](25_subgroups_and_shift.ipynb) | Does the score hold for these people, and in that place? | 80 |
# | [26 When the judge is a model](26_model_as_judge.ipynb) | A language model did the grading. What is the true score? | 75 |
# | [27 Bending the boundary](27_bending_the_boundary.ipynb) | How does the default classifier work, and can I write it? | 90 |
# | [28 Training for F today](28_training_for_f_today.ipynb) | A threshold, class weights or the Dice loss? | 90 |
#
# <!-- end of map -->
#
# [The reference](99_reference.ipynb) has every formula on one page, with its other names and its
# Chinese term.
#
# ## Practise
#
# The practice questions have new numbers each time, and those that you miss come back later. If you already
# know some of the course, choose **Where should I start?** there. It asks about twelve questions, and then
# suggests a route through the lessons. Both are under [Practice](practice.ipynb).
#
# ## If you are in a hurry
#
# | You want to | Read |
# |:--|:--|
# | understand a table of results today | 02, 03, 04 and 05 |
# | know what AUC really means | 02, 03 and 06, then 04 and 07 |
# | check a result before you publish it | 08 and 10 |
# | judge a model of your own | 21, turning back to 09 and 10 as needed |
# | see the derivation, and you know the metrics | 11 to 15, then 27 and 28 |
# | plan how many labels to pay for | 10, then 24 |
# | have a language model grade your outputs | 03, 04 and 10, then 26 |
#
# **If you fit models for a living and have one day**, spend the morning on 02, 03, 04, the first two sections
# of 05, then 06 and 08. Spend the afternoon on 09, 10 and 21, with a file of your own model's predictions.
# Skip the proofs and most of the exercises, which the times in the map include.
#
# Otherwise, go on to [lesson 01, Why evaluate](01_why_evaluate.ipynb). It builds two programs that detect
# cancer. Both have excellent results, and both are useless.
