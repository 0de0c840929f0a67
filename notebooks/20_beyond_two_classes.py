# ---
# jupyter:
#   course:
#     minutes: 70
#     needs:
#     - '05'
#     - 08
#     part: III
#     question: What is F with many classes, labels or entities?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 20 · Beyond two classes
#
# A model sorts proteins into four classes. Three people measure the very same predictions, and report an
# $F_1$ of 0.71, 0.69 and 0.62. None of them has made a mistake. Then the model is damaged, so that it never
# finds one of the classes at all. Two of the three numbers hardly change. Which number would you want?
#
# Everything so far has had one positive class and one negative class. This lesson extends $F$ to three new
# kinds of problem: many classes, many labels on one sample, and answers that span several words.
#
# No new formula is needed. Each time, we only have to decide *what to count*, and *when to add the counts
# up*. You will learn to make those decisions, and to recognise them in other people's results.
#
# *You need $F_1$ from [lesson 05](05_one_number.ipynb), and cross-validation and pooling from [lesson
# 08](08_honest_splits.ipynb). Allow 70 minutes.*

# %%
import numpy as np
import pandas as pd
from sklearn import metrics

import fmlearn as fm
from fmlearn.exercises import lesson20 as ex
from fmlearn.views import lesson20 as show

# %% [markdown]
# ## One class at a time
#
# Three of our data sets were made from one table, Kenta Nakai's yeast data in the UCI repository. That table
# records where in the cell each of 1,484 proteins is found. `yeast1` asks whether a protein belongs in the
# nucleus. `yeast3` asks whether it is a certain kind of membrane protein, and `yeast6` whether it belongs
# outside the cell.
#
# The next cell matches their rows, and so puts the three questions together again. The table's seven other
# locations become a fourth class, "other".

# %%
X = fm.datasets.load_keel("yeast1").X.to_numpy()
y = np.full(len(X), "other", dtype=object)

for name, site in [("yeast1", "nucleus"), ("yeast3", "membrane"), ("yeast6", "outside")]:
    data = fm.datasets.load_keel(name)
    positives = set(map(tuple, data.X.to_numpy()[data.y == 1]))
    y[[tuple(row) in positives for row in X]] = site
    print(f"{name} has {data.y.sum()} positives, and {np.sum(y == site)} rows match them")

classes = ["other", "nucleus", "membrane", "outside"]

# %% [markdown]
# A problem with more than two classes is called **multiclass** classification. Logistic regression handles it
# by giving each class a probability, and predicting the most probable class.
#
# We cross-validate the model, and count its predictions in a confusion matrix. As always, the rows are the
# true labels. With $K$ classes the matrix has $K \times K$ cells, and the correct predictions lie on the
# diagonal.
#
# To get back to two classes, call one class positive and all the others negative. The explorer below does
# that. Before you change the positive class, find the 241 proteins of the nucleus that were predicted as
# "other". For which class are they misses? For which are they false alarms? And what are they for the
# remaining two classes?

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-8, max_iter=1000))
folds = StratifiedKFold(10, shuffle=True, random_state=0)
predicted = cross_val_predict(model, X, y, cv=folds)

table = pd.crosstab(y, predicted).loc[classes, classes]
show.one_against_the_rest(table, "membrane")

# %% [markdown]
# Those proteins are misses for "nucleus", and false alarms for "other". For "membrane" they are true
# negatives: they are not membrane proteins, and the model did not say that they were. For the same reason,
# they are true negatives for "outside".
#
# In general, a class's diagonal cell is its TP. The rest of its row is its FN, and the rest of its column is
# its FP. This view is called **one-vs-rest**, and for class $k$ the code is just `y == k`. The number of
# samples that truly belong to class $k$ is called its **support**, and we write it $A_k$.


# %%
def per_class(y, predicted):
    return {k: fm.confusion_matrix(y == k, predicted == k) for k in classes}


matrices = per_class(y, predicted)
pd.DataFrame(
    [
        (cm.positives, cm.tp, cm.fn, cm.fp, cm.precision, cm.recall, cm.f1)
        for cm in matrices.values()
    ],
    index=classes,
    columns=["support", "TP", "FN", "FP", "precision", "recall", "F1"],
).round(3)

# %% [markdown]
# This table of metrics for each class is the most useful thing in the lesson. If you have room, report all of
# it. It shows that the model does fairly well on "other" and on "membrane". But the model misses more than
# half of the proteins of the nucleus, and finds only 10 of the 35 that belong outside.
#
# ### Exercise 1: one class against the rest
#
# Here are made-up results for 100 photographs of birds. Give the four counts with "rook" as the positive class.
#
# | | predicted crow | predicted rook | predicted raven |
# |---|---|---|---|
# | **crow** | 50 | 4 | 2 |
# | **rook** | 7 | 12 | 1 |
# | **raven** | 3 | 1 | 20 |

# %%
birds = {"tp": ..., "fn": ..., "fp": ..., "tn": ...}

ex.one_class.check(birds)

# %% [markdown]
# ## Micro, macro and weighted averages
#
# To rank models we need one number, but we have four confusion matrices. We met the same choice with the
# folds of lesson 08. We can add the matrices and then compute $F$, or compute each matrix's $F$ and then
# average.
#
# **Micro** $F$ adds the matrices first. **Macro** $F$ is the plain mean of the classes' values. **Weighted**
# $F$ is their mean weighted by support. Write $F_k$ for the $F_1$ of class $k$, and $n$ for the number of
# samples. Then
#
# $$
# \begin{aligned}
# F_\text{micro} &= \frac{2\sum_k \mathrm{TP}_k}{\sum_k (2\,\mathrm{TP}_k + \mathrm{FN}_k + \mathrm{FP}_k)}, \\
# F_\text{macro} &= \frac1K \sum_k F_k, \\
# F_\text{weighted} &= \sum_k \frac{A_k}{n}\, F_k.
# \end{aligned}
# $$
#
# Our matrices can be added with `+`, so each average takes one line of code. (For $F_\beta$, put
# `.fbeta(beta)` in place of `.f1`.)


# %%
def averages(matrices):
    f1 = [cm.f1 for cm in matrices]
    return {
        "micro": sum(matrices).f1,
        "macro": np.mean(f1),
        "weighted": np.average(f1, weights=[cm.positives for cm in matrices]),
    }


for name, ours in averages(matrices.values()).items():
    theirs = metrics.f1_score(y, predicted, average=name)
    print(f"{name:>8} F1: ours {ours:.6f}, scikit-learn's {theirs:.6f}")

# %% [markdown]
# These are the three numbers with which the lesson began. Micro $F$ tells us less than it seems to. To see
# why, look at the sum of the four matrices.

# %%
total = sum(matrices.values())
print(total)
print(
    f"micro precision {total.precision:.3f}, recall {total.recall:.3f}, F1 {total.f1:.3f}"
)
print(f"share of proteins placed correctly: {np.mean(predicted == y):.3f}")
print(f"'accuracy' of the summed matrix:    {total.accuracy:.3f}")

# %% [markdown]
# FN and FP are both 427, and that is no coincidence. Each sample has one true class and one predicted class.
# So each mistake is exactly one miss, for the true class, and one false alarm, for the predicted class.
#
# Suppose that $M$ of the $n$ samples are wrong. Then the sums are $\mathrm{FN} = \mathrm{FP} = M$ and
# $\mathrm{TP} = n - M$, and so
#
# $$F_\text{micro} = \frac{2(n-M)}{2(n-M) + M + M} = \frac{n-M}{n}.$$
#
# **When every sample has one label and every class is counted, micro $F$ is accuracy.** Micro precision and
# micro recall are accuracy too, and so is micro $F_\beta$ for every $\beta$. We turned to $F$ because
# accuracy overlooks rare classes, and the micro average has brought us back to accuracy.
#
# (Do not use `total.accuracy`, by the way. The summed matrix counts each protein four times, mostly as an
# easy true negative.)
#
# Now we damage the model. We take its predictions, and replace every "outside" with "other".

# %%
rivals = {
    "the model": predicted,
    "never says outside": np.where(predicted == "outside", "other", predicted),
    "always says other": np.full(len(y), "other"),
}
summary = pd.DataFrame(
    {name: averages(per_class(y, said).values()) for name, said in rivals.items()}
)
summary.T.round(3)

# %% [markdown]
# Losing a whole class lowers micro $F_1$ by only 0.003, and weighted $F_1$ by 0.010. It lowers macro $F_1$ by
# 0.100, because that class had an $F_1$ of 0.4 and a quarter of the weight.
#
# In fact all three averages are weighted means of the $F_k$, even the micro average. Let
# $D_k = 2\,\mathrm{TP}_k + \mathrm{FN}_k + \mathrm{FP}_k$ be the denominator of $F_k$. Then
# $2\,\mathrm{TP}_k = D_k F_k$. Put that into the definition of micro $F$:
#
# $$F_\text{micro} = \frac{\sum_k D_k F_k}{\sum_k D_k}.$$
#
# So the three averages differ only in their weights. The next figure draws a bar for each class. The bar's
# height is the class's $F_1$, and its width is the class's weight.

# %%
show.votes(matrices)

# %% [markdown]
# If every *sample* matters equally, use micro $F$, and call it accuracy.
#
# If every *class* matters equally, use macro $F$. That is the case when you care most about the rare
# diagnoses, for example. But macro $F$ is noisy: a quarter of ours depends on only 35 proteins. So give it a
# confidence interval, by bootstrapping the rows as in [lesson 10](10_is_the_difference_real.ipynb).
#
# Weighted $F$ is often chosen "because the classes are imbalanced". But the figure shows that it gives the
# rare class almost no weight.
#
# Be careful with the name "macro $F_1$", too. Some authors average the precisions, average the recalls, and
# then take the harmonic mean of those two averages. That gives a different number.

# %%
P = np.mean([cm.precision for cm in matrices.values()])
R = np.mean([cm.recall for cm in matrices.values()])
print(f"mean of the F1s:  {averages(matrices.values())['macro']:.3f}")
print(f"F1 of the means:  {2 * P * R / (P + R):.3f}")

# %% [markdown]
# In the second version, one class's high precision can be paired with another class's high recall, though
# neither class has both. scikit-learn uses the first version, and so do we.
#
# ### Exercise 2: macro F from the big table
#
# `table` is a $K \times K$ confusion matrix, as a NumPy array with the true labels in its rows. Every class
# has at least one sample. Return the macro $F_1$. Your function must also work when a class is never
# predicted.


# %%
def macro_f1(table):
    return ...


ex.macro_f1.check(macro_f1)

# %% [markdown]
# ### Exercise 3: make micro and macro disagree
#
# Build a confusion matrix whose micro $F_1$ is at least 0.9, and whose macro $F_1$ is below 0.5. Put the true
# labels in its rows. Two classes are enough, but you may use more.

# %%
lopsided = [[..., ...], [..., ...]]

ex.lopsided.check(lopsided)

# %% [markdown]
# ## Many labels on one sample
#
# A protein had exactly one class. But a news article can be about politics *and* trade *and* farming, or
# about none of them. This is a **multi-label** problem. For articles, the labels are usually called *tags*.
#
# The true labels now form a grid, with a row for each of the $n$ samples and a column for each of the $L$
# labels. Each column is a two-class problem. So we have $L$ confusion matrices, and we can average them as
# before.
#
# One thing changes. With one class for each sample, every mistake was both a miss and a false alarm. Now a
# model can add a wrong tag without missing a right one. So the summed FN and FP can differ, and micro $F$ is
# no longer accuracy.
#
# In place of accuracy, people report the **Hamming loss**. It is the share of the grid's cells that are
# wrong. With the counts of the summed matrix,
#
# $$
# \begin{aligned}
# \text{Hamming loss} &= \frac{\mathrm{FN} + \mathrm{FP}}{nL}, \\
# F_\text{micro} &= \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP}}.
# \end{aligned}
# $$
#
# Both metrics count the same mistakes. Hamming loss compares them with the number of cells, and $F$ compares
# them with the number of true positives.
#
# The course has no multi-label data, so we simulate 2,000 articles and 30 tags, some common and some rare. We
# first draw the probability that each article has each tag. Then we draw the tags with those probabilities.
# Our model, the *tagger*, uses the true probabilities as its scores. So only its threshold remains to be
# chosen.

# %%
from scipy.special import expit

rng = np.random.default_rng(0)
log_odds = rng.normal(np.linspace(-2.5, -6.5, 30), 1.7, size=(2000, 30))
chance = expit(log_odds)
has_tag = rng.random(chance.shape) < chance


def tag_scores(threshold):
    given = chance >= threshold
    by_tag = [fm.confusion_matrix(has_tag[:, j], given[:, j]) for j in range(30)]
    total = sum(by_tag)
    return {
        "Hamming loss": (total.fp + total.fn) / total.n,
        "micro F1": total.f1,
        "macro F1": np.mean([cm.f1 for cm in by_tag]),
    }


print(f"tags on the average article: {has_tag.sum(axis=1).mean():.1f} of 30")
theirs = {
    "Hamming loss": metrics.hamming_loss(has_tag, chance >= 0.5),
    "micro F1": metrics.f1_score(has_tag, chance >= 0.5, average="micro"),
    "macro F1": metrics.f1_score(has_tag, chance >= 0.5, average="macro"),
}
for name, ours in tag_scores(0.5).items():
    print(f"{name:>12} at θ = 0.5: ours {ours:.6f}, scikit-learn's {theirs[name]:.6f}")

# %% [markdown]
# The tagger gets over 95% of the cells right, yet its micro $F_1$ is only 0.29. Do the two metrics at least
# agree on the best threshold?

# %%
sweep = pd.DataFrame({theta: tag_scores(theta) for theta in np.arange(2, 51) / 50}).T
show.hamming_against_f(sweep)

# %%
chosen = {
    "least Hamming loss": sweep["Hamming loss"].idxmin(),
    "best micro F1": sweep["micro F1"].idxmax(),
    "no tags at all": 1.0,
}
pd.DataFrame(
    {name: {"θ": theta, **sweep.loc[theta]} for name, theta in chosen.items()}
).T.round(3)

# %% [markdown]
# They do not. At the threshold with the best micro $F_1$, the tagger has a Hamming loss of 0.063. That is
# *worse* than the 0.052 of giving no tags at all. Almost every cell of the grid is a negative, so always
# predicting negative is almost always right. Accuracy had the same weakness in lesson 01.
#
# We can explain both thresholds. Suppose that a tag has probability $s$. Giving the tag is wrong with
# probability $1 - s$, and leaving it out is wrong with probability $s$. So the expected Hamming loss is least
# when we give the tags with $s \ge 1/2$. Our sample's best threshold, 0.48, differs from a half only by
# chance.
#
# The best threshold for micro $F_1$ is 0.22. That is half of the best $F_1$ itself, as [lesson
# 13](13_f_optimal_boundary.ipynb) proves that it should be.
#
# Neither metric is wrong. Hamming loss is suitable when a person will correct the tags, and every correction
# takes the same effort. But Hamming loss hardly punishes a model that gives no tags at all. A search engine
# can never find an article that has no tags, so $F$ suits it better.
#
# ### Exercise 4: three articles
#
# There are 10 tags to choose from. Find the Hamming loss and the micro $F_1$ of these made-up results, to two
# decimal places.
#
# | article | true tags | given tags |
# |---|---|---|
# | 1 | trade, farming | trade, farming |
# | 2 | sport, health | sport |
# | 3 | music | film |

# %%
tagger = {"hamming": ..., "micro_f1": ...}

ex.three_articles.check(tagger)

# %% [markdown]
# ## Answers that span several words
#
# **Named-entity recognition** is the task of finding the organisations, places and dates in a text. Each of
# those is an *entity*. A tagger marks them by giving a tag to each word, or **token**. The tag `B-ORG`
# *begins* an organisation. `I-ORG` is *inside* the organisation that has already begun, and `O` is *outside*
# any entity. This scheme is called **BIO tagging**.
#
# This looks like one more multiclass problem, and we could measure it token by token. But someone who asks
# for the name of a bank needs the whole name. Three of its four words are of little use.
#
# Here is a made-up sentence, with the tags of two made-up taggers. The one that we call "clipper" notices
# every entity, but drops words from the long ones. The one called "skipper" misses the bank entirely, and
# gets the other entities exactly right.
#
# To count whole entities, we first turn the tags into triples: where the entity starts, where it ends, and
# its type.

# %%
sentence = "The Royal Bank of Elbury opened in North Elbury on 3 May ."
truth = "O B-ORG I-ORG I-ORG I-ORG O O B-LOC I-LOC O B-DATE I-DATE O"
taggers = {
    "clipper": "O B-ORG I-ORG I-ORG O O O O B-LOC O B-DATE I-DATE O",
    "skipper": "O O O O O O O B-LOC I-LOC O B-DATE I-DATE O",
}


def entities(tags):
    found = []
    for at, tag in enumerate(tags.split()):
        kind = tag[2:]
        if tag.startswith("I-") and found and found[-1][1:] == (at, kind):
            found[-1] = (found[-1][0], at + 1, kind)  # the last entity grows by a word
        elif tag != "O":
            found.append((at, at + 1, kind))
    return set(found)


rows = {"true tags": truth, **taggers}
show.spans(sentence.split(), {name: entities(tags) for name, tags in rows.items()})

# %% [markdown]
# The true entities are one set, and the predicted entities are another. TP counts the entities in both sets.
# FN counts those that are only in the true set, and FP those that are only in the predicted set. This is
# evaluation at the **entity level**.
#
# At the **token level** we count in the same way, but the sets hold single words with their types. At both
# levels we leave out the `O` words. Otherwise all those easy words would count as true positives, and $F$
# would be high for any tagger.
#
# There is no natural TN here. (Would it count every run of words that nobody marked?) Fortunately, $F$ does
# not need one.


# %%
def typed_tokens(tags):
    return {(at, tag[2:]) for at, tag in enumerate(tags.split()) if tag != "O"}


def match(true, found):
    return fm.ConfusionMatrix(
        tp=len(true & found), fn=len(true - found), fp=len(found - true), tn=0
    )


for level, items in [("token", typed_tokens), ("entity", entities)]:
    for name, tags in taggers.items():
        cm = match(items(truth), items(tags))
        print(
            f"{level:>6} level, {name}: TP {cm.tp}, FN {cm.fn}, FP {cm.fp}, F1 {cm.f1:.2f}"
        )

# %% [markdown]
# The two levels rank the taggers in opposite orders. At the token level the clipper wins, by 0.86 to 0.67. At
# the entity level it loses, by 0.33 to 0.80.
#
# The reason is that a nearly right entity counts as two mistakes. "Royal Bank of" is a false alarm, and
# "Royal Bank of Elbury" is still a miss. Predicting nothing would have given only the miss.
#
# That is strict, but it is right if the names are going into a database. If the job is to hide private
# details, then each hidden word has some value, and recall at the token level is nearer to what you want.
#
# For a whole text, add up the sentences' matrices before you compute $F$. If you keep a matrix for each type
# of entity, you can again take micro and macro averages.
#
# The same method is used for **chunking**, which divides a sentence into noun phrases (NP), verb phrases (VP)
# and so on. In the next made-up example, every word has the right type, but "the whole floor" has been split
# in two. Only the chunk level detects that mistake.

# %%
# The old pump | shook | the whole floor
true_chunks = "B-NP I-NP I-NP B-VP B-NP I-NP I-NP"
found_chunks = "B-NP I-NP I-NP B-VP B-NP I-NP B-NP"

for level, items in [("token", typed_tokens), ("chunk", entities)]:
    print(f"{level} level: F1 {match(items(true_chunks), items(found_chunks)).f1:.2f}")

# %% [markdown]
# Evaluation tools differ in how they treat invalid tags, such as an `I-LOC` with no `B-LOC` before it. Our
# function `entities` lets such a tag begin an entity, and a stricter tool would discard it. The `seqeval`
# package has both a default mode and a strict mode. So when you report a result, name the tool and its mode.
#
# ### Exercise 5: count the entities
#
# Work this made-up sentence by hand. What are TP, FN and FP at the entity level?
#
# | | Last | June | , | Tarn | Mills | left | Elbury |
# |---|---|---|---|---|---|---|---|
# | true tags | B-DATE | I-DATE | O | B-ORG | I-ORG | O | B-LOC |
# | tagger | B-DATE | B-DATE | O | B-ORG | I-ORG | O | B-ORG |

# %%
entity_counts = {"tp": ..., "fn": ..., "fp": ...}

ex.count_entities.check(entity_counts)

# %% [markdown]
# ## In scikit-learn
#
# One call prints the metrics of each class of proteins, and the three averages. Micro $F$ appears under the
# name "accuracy".

# %%
print(metrics.classification_report(y, predicted, labels=classes, digits=3))

# %% [markdown]
# The trap is the list of classes. By default, scikit-learn averages over every class that occurs in the true
# labels *or in the predictions*. To choose the classes yourself, give `labels=`.
#
# Suppose that a test set happens to have no "outside" protein. The next cell computes macro $F_1$ in both
# ways, for the original model and for the damaged one.

# %%
kept = y != "outside"
for name in ["the model", "never says outside"]:
    said = rivals[name][kept]
    default = metrics.f1_score(y[kept], said, average="macro")
    named = metrics.f1_score(y[kept], said, average="macro", labels=classes[:3])
    print(f"{name:>18}: macro F1 {default:.2f} by default, {named:.2f} over three classes")

# %% [markdown]
# With the default list, the damaged model seems far better. The original model predicted "outside" five
# times, so its mean includes a fourth class, with an $F_1$ of 0. When we name the three classes, the two
# models are equal to two decimal places.
#
# One stray prediction, such as "unknown" from a language model, has the same effect. So pass the classes that
# truly occur, as `labels=np.unique(y)`. The stray prediction still counts as a miss for its true class, but
# it adds no class to the mean. The course's own `fm.report`, which the next lesson teaches, averages in this
# way.

# %%
actual = y[kept]
stray = actual.copy()
stray[0] = "unknown"  # every other prediction is right

default = metrics.f1_score(actual, stray, average="macro")
named = metrics.f1_score(actual, stray, average="macro", labels=np.unique(actual))
reported = fm.report(actual, predicted=stray).to_dict()["metrics"]["macro_f1"]["value"]
print(f"by default {default:.4f}, with labels= {named:.4f}, fm.report {reported:.4f}")

# %% [markdown]
# A single wrong prediction removes a quarter of the default macro $F_1$. With `labels=`, it removes almost
# nothing.

# %% [markdown]
# ## Recap
#
# Every $F$ in this lesson was $2\,\mathrm{TP} / (2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP})$. With
# many classes, each has its own matrix. Adding the matrices gives micro $F$, which is accuracy when
# each sample has one label. Averaging the classes' values gives macro $F$. Of the three averages, only
# macro $F$ gives a rare class as much weight as a common one.
#
# With many labels, predicting no labels at all can have a good Hamming loss, but its $F$ is 0. With
# entities, we count whole spans of words.
#
# So "$F_1 = 0.7$" alone is not yet a result. Say what was counted, over which classes, and how it was
# averaged.
#
# ## Questions
#
# <details>
# <summary>You leave "other" out, and take micro F over the three named sites. Is that still accuracy?</summary>
#
# No. A protein of the nucleus that is predicted as "other" is now a miss with no matching false alarm, so the
# summed FN and FP can differ, and the correct "other" predictions are not counted. This is a sensible
# metric when one class is only background. It is what we did with the `O` tokens.
#
# </details>
#
# <details>
# <summary>With two classes, is macro F1 the F1 of the earlier lessons?</summary>
#
# No. It is the mean of that $F_1$ and the one that you get by calling the other class positive.
# When the negatives are many and easy that second $F_1$ is near 1. So a model that finds no positives
# still has a macro $F_1$ of nearly 0.5.
#
# </details>
#
# <details>
# <summary>You add 70 tags that no article has and the tagger never gives. What happens to the metrics?</summary>
#
# The Hamming loss falls to three tenths of what it was, since the same mistakes are divided by 100
# columns and not 30. Micro $F_1$ does not move. Each new tag's $F_1$ is 0/0, so macro $F_1$ is
# undefined until you decide what to do with those tags. A tool that counts them as 0 will reduce it to
# three tenths as well.
#
# </details>
#
# <details>
# <summary>Weighted recall has a simpler name. What is it?</summary>
#
# Accuracy, once more. The recall of class $k$ is $\mathrm{TP}_k / A_k$ and its weight is $A_k / n$.
# The $A_k$ cancel, which leaves the sum of the diagonal over $n$.
#
# </details>
#
# So far we have supplied the predictions. In [lesson 21, Your own model](21_your_own_model.ipynb),
# you bring yours.
#
# ## Further reading
#
# - Opitz and Burst (2019), "Macro F1 and Macro F1", [arXiv:1911.03347](https://arxiv.org/abs/1911.03347).
#   The two formulas that share the name can differ widely, and can rank classifiers differently.
# - Lipton, Elkan and Narayanaswamy (2014), "Thresholding classifiers to maximize F1 score",
#   [arXiv:1402.1892](https://arxiv.org/abs/1402.1892). What the best thresholds do to rare tags, on a
#   problem with tens of thousands of them.
# - [seqeval](https://github.com/chakki-works/seqeval). Evaluation by entity, for several schemes of tags.
