# ---
# jupyter:
#   course:
#     minutes: 85
#     needs:
#     - 08
#     - 09
#     - '10'
#     part: III
#     question: What can I promise about mine?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 21 · Your own model
#
# You have a model, and a file of its scores for some samples whose true labels you know. On Friday, somebody
# who has not taken this course will ask you, "So, can we switch it on?" What exactly can you promise them?
#
# This lesson goes from that file to a short recommendation that you could sign. You will find out whether the
# model beats the one already in use, where it fails, and whether its probabilities are calibrated. Then you
# will choose a threshold for a stated need, and confirm it on rows that played no part in the choice.
# <span class="notebook-only">Work through the lesson once with our file. Then change one cell, and run it
# again on yours.</span>
#
# *You need [lesson 08](08_honest_splits.ipynb) on splits, [lesson 09](09_choosing_a_threshold.ipynb) on
# thresholds, and the intervals of [lesson 10](10_is_the_difference_real.ipynb). Allow 85 minutes. A good
# place for a break is before "Say what you need".*

# %%
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd
from IPython.display import display
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fmlearn as fm
from fmlearn.exercises import lesson21 as ex
from fmlearn.views import lesson21 as show

# %% [markdown]
# ## What the file must hold
#
# No metric in Part I looked inside a model. So it does not matter what language or library made yours. What
# matters is the file that you save, with one row for each sample.
#
# | Column | Why |
# |---|---|
# | The true label | Use rows that the model was not trained on. No report can check that for you |
# | The score | With scores you can choose the threshold. With predicted labels, it has already been chosen |
# | The **group**, if one patient, customer or document has several rows | The rows of one group tend to be right or wrong together. Without this column, the intervals are too narrow |
# | A **subgroup**, such as the site or an age band | A good average can hide a kind of case on which the model fails |
# | The score of a **rival**, such as the model or rule in use today | "Good" means little, but "better than what we have" is a reason to act |
#
# You always need the first two columns, and you need the third whenever your rows have groups.
#
# Do not confuse a group with a subgroup. There are many groups, and your file holds only some of them: next
# month there will be other patients. There are few subgroups, and you want a result for each one.
#
# For our example, imagine an archive that is turning scanned pages into text. A model *flags* the blocks that
# are not text, which means that it predicts positive for them. A person then looks at each flagged block, so
# that no picture is turned into nonsense text. The archive uses a logistic regression, and we propose a
# random forest.
#
# The archive is imaginary, but the blocks are real. They come from 54 documents, but the data do not say
# which block came from which. Lesson 08 found that neighbouring rows in the file are alike. So we divide the
# file into 54 runs of consecutive rows, which we call *stretches*, and treat each stretch as one document.
#
# Both models are trained on every third stretch. We save their scores on the other stretches, with semicolons
# and decimal commas, as a spreadsheet would in much of Europe.

# %%
blocks = fm.datasets.load_keel("page-blocks0")
stretch = np.arange(len(blocks.y)) * 54 // len(blocks.y)
train = stretch % 3 == 0

table = pd.DataFrame({"Kind": np.where(blocks.y, "not text", "text")})
table["Stretch"] = stretch
bands = ["thin", "medium", "tall"]
table["Height"] = pd.cut(blocks.X.Height, [0, 4, 15, np.inf], labels=bands)

forest = RandomForestClassifier(200, min_samples_leaf=5, random_state=0)
incumbent = make_pipeline(StandardScaler(), LogisticRegression())
for name, model in [("Forest", forest), ("Logistic", incumbent)]:
    model.fit(blocks.X[train], blocks.y[train])
    table[name] = model.predict_proba(blocks.X)[:, 1]

example = Path(mkdtemp(), "blocks.csv")
european = {"sep": ";", "decimal": ",", "float_format": "%.4f"}
table[~train].to_csv(example, index=False, **european)
print(*example.read_text().splitlines()[:4], sep="\n")

# %% [markdown]
# <span class="notebook-only">**This is the cell to change.** Give the path of your own CSV, TSV or xlsx file,
# the names of its columns, and the positive label. Put `None` for a column that you do not have. Then give
# the recall that you need, and the highest false positive rate that you can accept. In JupyterLab you can
# drag a file into the file browser. On Binder that sends the file to a public service, so use your own
# computer for anything private. The code and the figures below will follow your file, but the text will still
# describe ours.</span>
# <!-- site: The next cell names the file, its columns, the recall that we need and the highest false positive rate that we can accept. In the notebook you can change it to your own. With nothing installed, you can get the report on your file from <a href="../report.html">Judge your own model</a>. -->

# %%
FILE, LABEL, SCORE, POSITIVE = example, "Kind", "Forest", "not text"
GROUP, SUBGROUP, RIVAL = "Stretch", "Height", "Logistic"
TARGET = 0.9
MAX_FPR = 0.25

if not isinstance(TARGET, float) or not 0 < TARGET < 1:
    raise ValueError("TARGET is a share between 0 and 1, such as 0.9 for 90%.")
if not isinstance(MAX_FPR, float) or not 0 < MAX_FPR < 1:
    raise ValueError("MAX_FPR is a share between 0 and 1, such as 0.25 for 25%.")
data = fm.datasets.read_predictions(
    FILE, LABEL, SCORE, positive=POSITIVE, group=GROUP, by=SUBGROUP, versus=RIVAL
)
data

# %% [markdown]
# Before you compute any metric, check those counts against what you know. If a row cannot be read, the
# function stops and gives its line number. It never drops such a row silently, because the rows on which a
# model gave no score are seldom a random selection.
#
# ## Set a test set aside first
#
# We are about to make choices by looking at these rows. A row that has influenced a choice can no longer give
# an unbiased test of it. So we split the rows now. One half is the validation set, called `choose` in the
# code. The other half is the test set, called `confirm`.
#
# Each group goes whole into one half. If your rows are in order of time, choose with the earlier ones and
# test on the later ones, as in lesson 08.
#
# Then `fm.report` computes the metrics of Part I on the validation set.

# %%
from sklearn.model_selection import GroupShuffleSplit, StratifiedShuffleSplit

rows = data.to_frame()
Split = GroupShuffleSplit if GROUP else StratifiedShuffleSplit
splitter = Split(1, test_size=0.5, random_state=0)
first, second = next(splitter.split(rows, data.y, data.groups))
choose, confirm = rows.iloc[first], rows.iloc[second]

first_look = fm.report(
    choose[LABEL],
    choose[SCORE],
    pos_label=data.positive,
    groups=choose.get(GROUP),
    by=choose.get(SUBGROUP),
    versus=choose.get(RIVAL),
)
first_look

# %% [markdown]
# ## Reading the report
#
# The report is long, but you can begin with its first two sections. The **verdict** says that the forest
# ranks far better than chance. That comes first, because no threshold can repair a bad ranking. Each
# **caution** is a check that you could now make yourself, and it names the lesson that explains it. Then read
# the rest with four questions in mind.
#
# ### How certain are the results?
#
# We gave no threshold, so the report used 0.5. There the forest finds 155 of 185 positives. That sounds like
# a precise result, yet the interval for recall reaches down to about a quarter. The groups are the cause. The
# report's intervals come from `fm.interval`, so we can compute this one with and without them.

# %%
y, scores, groups = data.y[first], data.scores[first], choose.get(GROUP)
flagged = scores >= first_look.to_dict()["threshold"]

print("Recall, as if the rows were independent:")
print(fm.interval(y, flagged, "recall"))
if GROUP:
    print("With their groups:")
    print(fm.interval(y, flagged, "recall", groups=groups))
    misses = groups[(y == 1) & ~flagged].value_counts()
    print("Misses in the worst groups:", misses.head(10).tolist())

# %% [markdown]
# Most of the 30 misses come from a single stretch. How often will the archive meet a document like that one?
# We have seen only one, so we can hardly say. If such documents are common, the true recall is low, and the
# wide interval allows for that. The narrow interval wrongly treats those misses as independent observations.
#
# ### Is the model better than what we have?
#
# The table against the rival gives an interval for each *difference*, measured on the same rows, as in
# lesson 10. The forest has the higher AUC and the higher average precision. For average precision the
# interval lies above zero, but for AUC it just includes zero. So the evidence is good, but not conclusive.
#
# The other rows of that table need a threshold for each model. One number, such as 0.5, might suit one model
# more than the other. So the report gives each model its **break-even threshold**, at which it predicts as
# many positives as there really are. There the forest has the better $F_1$. Later we will compare the two at
# the recall that the archive needs.
#
# ### Where does the model fail?
#
# Overall, about 2% of the text blocks are flagged by mistake. But among the thin blocks, which are as thin as
# ruled lines, nearly half are. The interval shows that this high FPR is a real finding.
#
# The recall among blocks of medium height looks bad too, but its interval runs from 0 to 1. So that figure is
# only a reason to label more documents.
#
# Name your subgroups before you look, because among twenty subgroups one is likely to look bad by chance. The
# report's caution allows for the number of subgroups, but the intervals in its table do not. [Lesson
# 25](25_subgroups_and_shift.ipynb) says more.
#
# ### Can the scores be read as probabilities?
#
# Scores are **calibrated** if about 30% of the blocks that score 0.3 are positive, and likewise for every
# other score. The **reliability curve**, which is lesson 09's reliability diagram, checks this bin by bin.
# Its dots should lie near the diagonal.
#
# The report also summarises calibration in two numbers. It fits a logistic regression that predicts the true
# label from the log-odds of the score. For calibrated scores, that regression has a slope of 1 and an
# intercept of 0. A slope below 1 means that the probabilities are too extreme. An intercept below 0 means
# that they are too high. Here both intervals include the ideal value, though they are wide.
#
# The **Brier score** is the mean squared difference between score and label. The **log loss** is the mean of
# $-\log p$, where $p$ is the probability given to the true class. Our log loss is infinite, because one
# positive has a score of exactly 0.
#
# Calibration does not matter if you will only compare the scores with a threshold that you choose from data.
# If people will read the scores as risks, see [lesson 22](22_calibration.ipynb).
#
# ### Exercise 1: a startling report
#
# A colleague's report, on 5,000 rows with 600 positives, gives an AUC of 0.06, with an interval from 0.05 to
# 0.07. What should they do first?

# %%
# "train for longer", "move the threshold", "collect more positives" or "check the columns"
first_step = ...

ex.backwards.check(first_step)

# %% [markdown]
# ## Say what you need
#
# The goal must come from the people who will suffer from the mistakes. Ask them to state it in their own words.
#
# | If they say | Then choose |
# |---|---|
# | "A miss costs us about nine times what a false alarm does." | the threshold with the least total cost |
# | "We can check 50 a day." | the 50th highest of a day's scores |
# | "We cannot put a cost on either mistake." | whichever they prefer, after you show them the counts at a few thresholds |
# | "We must catch nine in ten." | the highest threshold that gives that recall |
#
# When people cannot name the costs, it is tempting to choose the best $F_1$. But [lesson
# 05](05_one_number.ipynb) showed that $F_1$ has a cost ratio of its own. It rises if one more true positive
# brings fewer than $2/F_1 - 1$ false alarms. So choosing $F_1$ sets a cost ratio without telling anyone.
#
# Our archive must catch nine in ten. It can afford to check at most a quarter of the text blocks, so the FPR
# must be at most 0.25. A required recall is the hardest goal in the table, because it is a promise about rows
# that nobody has seen.
#
# First let us see what recall costs in false alarms. As you lower the threshold, which step do you expect to
# add more of them: from a recall of 0.5 to 0.8, or from 0.9 to 0.95?

# %%
show.explore_threshold(y, scores, TARGET, groups)

# %%
curve = fm.roc_curve(y, scores)
for recall in [0.5, 0.8, 0.9, 0.95]:
    cm = fm.confusion_matrix(y, scores >= curve.thresholds[curve.tpr >= recall][0])
    print(f"recall {recall:.2f}: {cm.fp:>4} false alarms, precision {cm.precision:.2f}")

# %% [markdown]
# The last few positives cost by far the most, because they are the ones that look like negatives. Show such a
# table to whoever set the target. They may not have known its cost.
#
# ## A required recall needs a safety margin
#
# The obvious threshold is the one at which the recall on our rows just reaches 0.9. Lesson 09 found that this
# threshold often gives too low a recall on new rows. We can now work out exactly how often.
#
# Begin with the simpler case, in which the rows are independent. Think of all the positives that the model
# will ever meet. Let $t$ be the score below which the lowest tenth of them lie. The true recall is at least
# 0.9 exactly when our threshold is at or below $t$.
#
# We do not know $t$. But we know that each of our $A$ positives has a score below $t$ with probability $0.1$.
# Let $K$ be the number that do. Then $K$ is like the number of heads in $A$ tosses of a coin that shows heads
# one time in ten. Such a count has a **binomial distribution**.
#
# Any one sequence of tosses with $k$ heads has probability $0.1^k \, 0.9^{A-k}$. There are $\binom{A}{k}$
# such sequences. So $\Pr(K = k)$ is the product of those two numbers.
#
# Now suppose that we allow $m$ misses on our own rows. Our threshold is then the $(m+1)$-th lowest score
# among the positives. If at least $m + 1$ positives are below $t$, this threshold is below $t$ too, and the
# promise is kept. Otherwise $K \le m$, and the promise is broken. For any required recall $r$ in place of
# 0.9,
#
# $$
# \begin{aligned}
# &\Pr(\text{true recall} < r) = \Pr(K \le m) \\
# &\quad = \sum_{k=0}^{m} \binom{A}{k} (1-r)^k\, r^{A-k}.
# \end{aligned}
# $$
#
# This risk does not depend on the model, or on the distribution of its scores. (We did assume that no scores
# are tied. Ties can only lower the risk, because tied positives are all flagged together.)
#
# To be 95% sure, take the largest $m$ for which the risk is at most 5%. The recall on our own rows is then
# above the target, and that extra recall is our *safety margin*.

# %%
from scipy.stats import binom


def misses_allowed(A):
    """The largest m whose risk is at most 5%, or -1 if there is none."""
    return int(np.sum(binom.cdf(np.arange(A), A, 1 - TARGET) <= 0.05)) - 1


A = int(y.sum())
allowed = {
    "no margin": int(round(A * (1 - TARGET), 6)),
    "binomial margin": misses_allowed(A),
}
for rule, m in allowed.items():
    if m < 0:
        print(f"{rule}: {A} positives are too few, even if we miss none")
    else:
        risk = binom.cdf(m, A, 1 - TARGET)
        print(f"{rule}: miss {m} of {A} (recall {1 - m / A:.3f}), risk {risk:.1%}")

# %% [markdown]
# With no margin, we break the promise about half of the time. To promise a recall of 90% from 185 independent
# positives, we must reach 94% on those positives.
#
# The function `fm.threshold_for` applies this binomial rule in one call. The next cell checks that it gives
# the same threshold as our calculation.

# %%
if (m := misses_allowed(A)) >= 0:
    by_hand = np.sort(scores[y == 1])[m]
    in_one_call = fm.threshold_for(y, scores, recall=TARGET).threshold
    print(f"by hand {by_hand}, fm.threshold_for {in_one_call}")

# %% [markdown]
# ### Exercise 2: how many positives does a promise need?
#
# A clinic wants to be 95% sure of a recall of at least 0.99. It is willing to use the most conservative
# threshold of all, with $m = 0$. What is the smallest number of positives that it needs?

# %%
needed = ...

ex.fewest_positives.check(needed)

# %% [markdown]
# ### Exercise 3: find the bug
#
# This function should return the $(m+1)$-th lowest score among the positives, with `misses` for $m$.
# Its author was pleased to see a recall near 1 on every file. Mend it.


# %%
def safe_threshold(y, scores, misses):
    return np.sort(scores)[misses]


ex.safe_threshold.check(safe_threshold)

# %% [markdown]
# ## When the misses come in groups
#
# The binomial formula assumes that the positives are independent. But one badly scanned document can hold a
# dozen hard blocks, and our rows include either all of them or none. So we have fewer independent
# observations than positives, and the binomial margin is too small.
#
# There is no exact formula for this case. But we do have a confidence interval that allows for groups. So
# here is a third rule: lower the threshold until the *whole interval* for recall is above the target.
#
# A 95% interval leaves a risk of only 2.5% on its low side. We could accept 5%. That extra caution is useful,
# because an interval from a few groups is only approximate.


# %%
def interval_threshold(found, groups):
    """`found` is the positives' scores. Returns None if no threshold is safe enough."""
    labels = np.ones(len(found))
    for threshold in np.quantile(found, np.linspace(1 - TARGET, 0, 21), method="lower"):
        recall = fm.interval(labels, found >= threshold, "recall", groups=groups)
        if recall.low >= TARGET:
            return threshold


# %% [markdown]
# We now have three rules for the same recall, and we can test them by simulation. We treat our validation set
# as the whole population, so that we know the true recall of every threshold.
#
# We draw its groups with replacement, choose a threshold by each rule, and record that threshold's true
# recall. We repeat this 500 times. If a rule finds no threshold safe enough, it takes the lowest score of any
# positive. Which rules do you expect to break the promise at most 5% of the time?


# %%
def three_thresholds(found, groups):
    ranked, A = np.sort(found), len(found)
    safe = interval_threshold(found, groups)
    return {
        "no margin": ranked[int(round(A * (1 - TARGET), 6))],
        "binomial margin": ranked[max(misses_allowed(A), 0)],
        "interval": ranked[0] if safe is None else safe,
    }


# %%
population = scores[y == 1]
unit = pd.factorize(groups[y == 1])[0] if GROUP else np.arange(A)
members = [each.to_numpy() for _, each in pd.Series(population).groupby(unit)]
rng = np.random.default_rng(0)

delivered = {}
for _ in range(500):
    drawn = [members[k] for k in rng.integers(len(members), size=len(members))]
    their_groups = np.repeat(range(len(drawn)), [len(each) for each in drawn])
    for rule, chosen in three_thresholds(np.concatenate(drawn), their_groups).items():
        delivered.setdefault(rule, []).append(np.mean(population >= chosen))

if len(members) < 10:
    print(
        f"Independent groups of positives: {len(members)}. That is too few to trust this test."
    )
if misses_allowed(A) < 0:
    print(f"{A} positives are too few for this target, so these risks may be too low.")
for rule, recalls in delivered.items():
    broken = np.mean(np.array(recalls) < TARGET)
    print(f"{rule}: promise broken in {broken:.1%} of samples")
show.promises(delivered, TARGET)

# %% [markdown]
# None of them is that good. Each rule improves on the one before, but even the interval rule breaks the
# promise about one time in eight.
#
# The cause is the stretch that held most of the misses. It is one of only 13 stretches that have any
# positives. A draw of 13 stretches therefore lacks it with probability $(12/13)^{13}$, which is 35%. In such
# a draw the model looks very good, and nothing in the data warns of the hard document.
#
# This is Exercise 2 again, with groups in place of rows. Suppose that a hard kind of document makes up a
# tenth of the archive. A draw of $G$ documents lacks that kind with probability $0.9^G$. To be 95% sure of
# meeting it, we need $0.9^G \le 0.05$, so $G$ must be at least 29. More blocks from the same few documents
# would not help.
#
# `fm.threshold_for` takes `groups=` too. It then imagines one more group, which is not in our data. To be
# safe, it supposes that the model misses every positive in that group. The next cell tries it.

# %%
try:
    print(fm.threshold_for(y, scores, recall=TARGET, groups=groups).threshold)
except ValueError as refusal:
    print(refusal)

# %% [markdown]
# The function refuses, which agrees with our simulation. It asks for even more than 29 groups, because our
# groups hold very unequal numbers of positives.
#
# So we will use the interval rule, as the best of our three, but we will *not* say "95% sure".
# <span class="notebook-only">If you set `GROUP = None`, the simulation draws the rows one by one, and both
# rules with a margin seem safe. So a simulation that ignores the groups can give false confidence.</span>
#
# ## Confirm it on the test set, once
#
# We now fix the threshold, and only then look at the test set. We will report whatever it shows. If we went
# back and adjusted the threshold, the test set would no longer be an unbiased test.
#
# The rival gets its threshold by the same rule. Then we can ask which model reaches the recall with fewer
# false alarms.
#
# A requirement on recall alone is not enough, because a threshold that flags every row meets it. So we give
# the report both of the archive's requirements, as `require=`. A requirement is *met* only if the whole 95%
# interval is on the right side of its limit. The cell also prints the report's cautions.


# %%
def chosen_threshold(column):
    found = choose[column][y == 1].to_numpy()
    safe = interval_threshold(found, groups[y == 1] if GROUP else None)
    if safe is None:
        print(f"{column}: no threshold is safe, so we take the lowest positive's score.")
    return found.min() if safe is None else safe


threshold = chosen_threshold(SCORE)
final = fm.report(
    confirm[LABEL],
    confirm[SCORE],
    pos_label=data.positive,
    threshold=threshold,
    groups=confirm.get(GROUP),
    by=confirm.get(SUBGROUP),
    versus=confirm.get(RIVAL),
    versus_threshold=chosen_threshold(RIVAL) if RIVAL else None,
    require=[f"recall>={TARGET}", f"fpr<={MAX_FPR}"],
)

print(f"Flag a row when its score is {threshold} or more.")
print(final.to_dict()["confusion_matrix"])
for caution in final.to_dict()["cautions"]:
    print("Caution:", caution["headline"])

metrics = final.to_frame()[["value", "low", "high"]]
met_by_hand = metrics.low["recall"] >= TARGET and metrics.high["fpr"] <= MAX_FPR
print(f"Both requirements met? By hand: {met_by_hand}. Report: {final.requirements_met}.")
metrics.loc[["recall", "precision", "fpr"]].round(3)

# %% [markdown]
# The low end of the interval for recall is above 0.9, and the high end for FPR is below 0.25. So both
# requirements are met, and the report agrees with our own check. If one is not met, look at its interval.
# When the interval includes the limit, the test set cannot decide, and you need more rows.
#
# Meeting the requirements does not cancel the cautions, and `print(final)` explains each one. The
# caution about accuracy matters little here, because we chose to accept many false alarms. The other two
# belong in our recommendation.
#
# The same report compares the model with the rival. In the first table below, `value` is our model's metric
# minus the rival's. The second table shows the subgroups.

# %%
if RIVAL:
    gaps = final.to_frame("versus").round(3)
    display(gaps.loc[["recall", "fpr"], ["ours", "theirs", "value", "low", "high"]])
if SUBGROUP:
    parts = final.to_frame("by").round(3)
    display(parts[["tp", "fn", "recall", "recall_low", "recall_high", "fpr"]])

# %% [markdown]
# Look at the thin blocks. They have the highest FPR, as they did before. The forest found all 105 of their
# positives, yet the interval reaches down to 0.66. That is because they come from only 13 stretches, and a
# new stretch could be different.
#
# ## What to say on Friday
#
# > We propose to flag every block to which the forest gives a score of 0.073 or more. We tested this rule on
# 1,818 blocks that played no part in training the forest or in choosing the threshold. It caught 186 of the
# 189 blocks that are not text, or 98% (95% interval, 93% to 99.9%). About half of its flags were right.
# >
# > It flagged 11% of the text blocks. The present model, set for the same goal, flagged 47%. Our false alarms
# are most frequent among the thin blocks. Our lowest recall was among blocks of medium height, at 36 of 38.
# >
# > These figures come from only 18 stretches of one file. When we chose the threshold, one hard stretch held
# most of the misses. So a new kind of document could bring the recall below nine in ten. We recommend
# switching to the forest. For each new source of documents, we also recommend checking a random sample of the
# blocks that were not flagged.
#
# This recommendation says what to do, what it will cost, and what could prove it wrong.
#
# ### Exercise 4: a second customer
#
# A map library hears of the forest. Nearly all its blocks are of medium height, and it too must catch nine in
# ten. Judging by the results for our file, what should you do next?

# %%
# "promise it", "turn them down", "lower the threshold" or "label more documents"
next_move = ...

ex.second_customer.check(next_move)

# %% [markdown]
# ## Send the report
#
# To send the whole report with your recommendation, run `final.to_html("report.html")`. It writes one page
# that needs no other file. For a figure of your own, `final.plot_roc(ax)` and `final.plot_pr(ax)` draw on any
# matplotlib axes.
#
# You can also make the report in a terminal, with no notebook:
#
# ```
# fmlearn report blocks.csv --label Kind --score Forest --positive "not text" --group Stretch --by Height
# --versus Logistic
# ```
#
# Add `--threshold` to set the threshold, `--html report.html` to write the page, or `--json` to pass the
# figures to another program. With `--require "recall>=0.9"`, the command ends with exit status 3 unless the
# requirement is met. An automatic test can use that status to stop a release.
#
# If your model gives only predicted labels, name their column with `--predicted` in place of `--score`. There
# may be two classes or many. A colleague with no Python can use the page "Judge your own model" on the
# course's site, which uploads nothing.
#
# ## A checklist for Friday
#
# Here is the course in twelve questions. The report can help with the middle ones. The first three and the
# last are about where the rows came from, so only you can answer them.
#
# | Question | Lesson |
# |---|---|
# | Were these rows kept out of every step that made the model, including preprocessing and tuning? | [08](08_honest_splits.ipynb) |
# | Does the split respect time and groups, as real use will? | [08](08_honest_splits.ipynb) |
# | Will the prevalence in use be the same as in this file? | [04](04_predictive_values.ipynb) |
# | Have I said which class is positive, and shown all four counts? | [02](02_confusion_matrix.ipynb) |
# | How well does a baseline do that ignores the features? | [01](01_why_evaluate.ipynb), [05](05_one_number.ipynb) |
# | Is the ranking good in the part of the curve that I will use? | [06](06_roc_and_auc.ipynb), [07](07_precision_recall.ipynb) |
# | Does the metric measure what the users need? | [05](05_one_number.ipynb), [09](09_choosing_a_threshold.ipynb) |
# | Was the threshold chosen on different rows from those that I report? | [09](09_choosing_a_threshold.ipynb) |
# | Does each figure have an interval that respects the groups? Does each comparison have a paired interval? | [10](10_is_the_difference_real.ipynb) |
# | Is there a subgroup on which the model fails? | [25](25_subgroups_and_shift.ipynb) |
# | If people will read the scores as risks, are they calibrated? | [22](22_calibration.ipynb) |
# | Could the model be using a shortcut, such as the machine that recorded each class? | [18](18_real_gearbox.ipynb) |
#
# ## A script to take to work
#
# The next cell is a script that needs only NumPy, pandas and scikit-learn. Copy it into a file or a new
# notebook, and change the settings at the top to use your own table. (It reuses some of this lesson's
# variable names. If you go back to an earlier cell, run the lesson again from the top.)
#
# It extends the script of [lesson 10](10_is_the_difference_real.ipynb) in three ways. It keeps each group
# together in the split, in the folds and in the bootstrap. It compares two models on the same test rows. And
# it can save their scores in a file that `fmlearn report` reads.
#
# Each model gets the threshold that just reaches the recall that you aim for. The script adds no safety
# margin, so aim higher than the recall that you must promise.

# %%
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

FILE = None  # your table, such as "visits.csv"; None uses the demonstration data
LABEL = "label"  # the column of true labels
POSITIVE = 1  # the value in that column that means positive, such as "yes"
GROUP = "stretch"  # a column such as "patient", whose rows must stay together; or None
RECALL = 0.95  # the recall to aim for
OUTPUT = None  # a new file for the test scores, such as "predictions.csv"; or None

# 1. Read the table. Every column except LABEL and GROUP is used as a feature.
if FILE is None:
    from fmlearn.datasets import load_keel  # only for the demonstration

    demonstration = load_keel("page-blocks0")
    table = demonstration.X.assign(label=demonstration.y)
    table["stretch"] = np.arange(len(table)) * 54 // len(table)
else:
    table = pd.read_csv(FILE)
table = table.dropna(subset=[LABEL])
X = table.drop(columns=[LABEL, GROUP] if GROUP else LABEL)
y = (table[LABEL] == POSITIVE).to_numpy()
groups = pd.factorize(table[GROUP])[0] if GROUP else np.arange(len(y))
print(f"Labels: {table[LABEL].value_counts().to_dict()}. Positive: {POSITIVE!r}.")
if groups.min() < 0:
    raise ValueError(f"Some rows have no value in the column {GROUP!r}.")
if min(len(set(groups[y])), len(set(groups[~y]))) < 20:
    raise ValueError("Each class needs 20 groups (or rows). Check LABEL and POSITIVE.")

# 2. Set half of the groups aside as the test set.
train, test = next(GroupShuffleSplit(1, test_size=0.5, random_state=0).split(X, y, groups))
X_train, y_train, y_test = X.iloc[train], y[train], y[test]

# 3. For each model, choose a threshold on the training groups, and then score the test set.
classifiers = {
    "new": RandomForestClassifier(min_samples_leaf=5, random_state=0),
    "old": LogisticRegression(max_iter=1000),
}
numeric = list(X.select_dtypes("number").columns)
text = [column for column in X.columns if column not in numeric]
thresholds, scores = {}, {}
for name, classifier in classifiers.items():
    preprocessing = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numeric),
        (OneHotEncoder(handle_unknown="ignore"), text),  # a gap becomes one more category
    )
    model = make_pipeline(preprocessing, classifier)
    folds = GroupKFold(5).split(X_train, y_train, groups[train])
    held_out = cross_val_predict(model, X_train, y_train, cv=folds, method="predict_proba")
    thresholds[name] = np.quantile(held_out[y_train, 1], 1 - RECALL, method="lower")
    scores[name] = model.fit(X_train, y_train).predict_proba(X.iloc[test])[:, 1]


# 4. Measure both models. `times` says how many times each test row is counted.
def measure(times):
    found = {}
    for name in classifiers:
        predicted = scores[name] >= thresholds[name]
        tp, fp = times[predicted & y_test].sum(), times[predicted & ~y_test].sum()
        found[f"recall, {name}"] = tp / max(times[y_test].sum(), 1)
        found[f"FPR, {name}"] = fp / max(times[~y_test].sum(), 1)
    for metric in ["recall", "FPR"]:
        found[f"{metric}, new - old"] = found[f"{metric}, new"] - found[f"{metric}, old"]
    return found


# 5. Bootstrap whole groups to get 95% intervals. Both models share each replicate.
group_of_row, test_groups = pd.factorize(groups[test])
count = len(test_groups)
resamples = np.random.default_rng(0)
replicates = []
for _ in range(2000):
    times_drawn = np.bincount(resamples.integers(count, size=count), minlength=count)
    replicates.append(measure(times_drawn[group_of_row]))
low, high = pd.DataFrame(replicates).quantile([0.025, 0.975]).to_dict("records")
results = pd.DataFrame({"value": measure(np.ones(len(test))), "low": low, "high": high})

print("Thresholds: new {new:.4f}, old {old:.4f}.".format(**thresholds))
print(f"Test set: {len(test)} rows in {count} groups, {y_test.sum()} positive.")
print(results.round(3))
for name in classifiers:
    wrong = (scores[name] >= thresholds[name]) != y_test
    for mistake, rows in [("misses", wrong & y_test), ("false alarms", wrong & ~y_test)]:
        if len(set(group_of_row[rows])) < 10:
            print(f"Caution: under 10 groups hold the {name} model's {mistake}.")
            print("  The intervals that depend on them may be too narrow.")

# 6. Save the scores. Mode "x" refuses to replace a file that already exists.
if OUTPUT:
    saved = pd.DataFrame({"label": y_test.astype(int), "group": group_of_row, **scores})
    saved.to_csv(OUTPUT, index=False, mode="x")
    print(f'For the full report: fmlearn report "{OUTPUT}" --group group', end=" ")
    print("--score new --threshold {new} --versus old".format(**thresholds), end=" ")
    print(f"--versus-threshold {thresholds['old']}")

# %% [markdown]
# Read the last two rows of the table together. The interval for the difference in recall includes zero, and
# the interval for the difference in FPR is far below zero. So the forest raises fewer false alarms, with no
# clear loss of recall.
#
# With only a few dozen groups, the bootstrap's intervals are a little too narrow. They are worse when
# only a few groups hold the mistakes. The script prints a caution in that case, as it does here for the
# misses. The report's intervals are safer then. Set `OUTPUT`, and the script prints the command
# that makes the report.
#
# Before you use the script, remove any column that would not be known at the time of prediction. Also remove
# any column of identifiers, except the group.
#
# ## Recap
#
# Save the true labels, the scores and the groups of rows that the model has not seen. Set a test set aside
# before you look at them. Check the ranking first. Then compare the model with its rival, and check each
# subgroup.
#
# Get the goal from the people who suffer from the errors, and choose the threshold for that goal. A required
# recall needs a safety margin, and also a limit on the false alarms. You can trust the margin only if you
# have enough *independent* positives.
#
# Then measure once. Report the threshold, the counts, the intervals, and what might make them wrong.
#
# ## Questions
#
# <details>
# <summary>Next year, a far smaller share of the blocks are not text. Which of our results still hold?</summary>
#
# The recall and the FPR still hold, as long as each class looks as it did, because each is computed within
# one class. The precision will fall. The share of blocks that are flagged will move towards the FPR.
#
# </details>
#
# <details>
# <summary>The test set gives a recall of 0.89. Has the method failed?</summary>
#
# Not necessarily. The promise is about the true recall, and the test set gives only an estimate of it. So
# look at the interval. Besides, even a rule that is 95% sure may fail one time in twenty. Report the figure
# as it is, and do not try other splits until one passes.
#
# </details>
#
# <details>
# <summary>You can pay for 2,000 more labels. Should they be all the blocks of 20 new documents, or 20
# blocks from each of 100?</summary>
#
# Take 20 blocks from each of 100 documents, if a document costs little to fetch. Both plans give about as
# many positives. But this plan covers five times as many documents, and our problem was too few documents.
#
# </details>
#
# <details>
# <summary>You retrain the model on more data. May you keep the threshold?</summary>
#
# No. The threshold was chosen for the old model's scores. Choose again, from the new model's scores on rows
# that it has not seen.
#
# </details>
#
# <details>
# <summary>Once the model is in use, people check only the flagged blocks. Can you still monitor the
# recall?</summary>
#
# Not from those checks. They give the precision, but they say nothing about the misses. So also check a
# random sample of the blocks that were not flagged.
#
# </details>
#
# That is the end of Part III. [The reference](99_reference.ipynb) has the formulas on one page. Part IV takes
# up the questions that Friday's meeting will ask next. Can we believe the probabilities ([lesson
# 22](22_calibration.ipynb))? Does the difference hold across folds and data sets ([lesson
# 23](23_comparing_methods.ipynb))? How many more labels do we need ([lesson 24](24_how_many_labels.ipynb))?
# Will the model work elsewhere ([lesson 25](25_subgroups_and_shift.ipynb))? And what if a model made the
# labels ([lesson 26](26_model_as_judge.ipynb))? Read each lesson when you meet its question.
#
# ## Further reading
#
# - Tong, Feng and Li (2018), ["Neyman-Pearson classification algorithms and NP receiver operating
#   characteristics"](https://doi.org/10.1126/sciadv.aao1659), *Science Advances* 4(2). Thresholds that keep
#   one error rate under a limit with high probability.
# - Mitchell and others (2019), "Model cards for model reporting",
#   [arXiv:1810.03993](https://arxiv.org/abs/1810.03993). A standard form for describing a model, with results
#   by subgroup.
