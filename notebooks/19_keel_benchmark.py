# ---
# jupyter:
#   course:
#     minutes: 75
#     needs:
#     - 08
#     - '10'
#     - '15'
#     part: III
#     question: Which of the paper's claims hold?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 19 · The KEEL benchmark
#
# Ma and Yang (2019) close their paper with a comparison on public data sets. They report that their hybrid is
# the most accurate of four methods, with a mean accuracy of 90.42%. Suppose that the paper has been sent to
# you to review. Is 90.42% good? And if you ran the experiment yourself, which of its conclusions would you
# expect to see again?
#
# We will run the experiment, first as the paper describes it, and then with the checks that this course has
# taught. Then we will check our own classifier just as strictly, and test it on data sets that played no part
# in its design.
#
# *You need pooled cross-validation from [lesson 08](08_honest_splits.ipynb), the two t-tests of [lesson
# 10](10_is_the_difference_real.ipynb), and the hybrid of [lesson 15](15_bayes_then_perceptron.ipynb). Allow
# 75 minutes.*
#
# **Whose experiment this is.** The four methods, the cross-validation and the t-test on accuracy are the
# paper's. Our copy of the paper has lost its equations, tables and figures, and with them the names of its
# data sets. We infer that it used five data sets, because its description of one figure gives that number.
#
# So the methods are our reconstructions, and the choice of data is ours. We can test whether the claims also
# hold on similar data, but we cannot check the authors' arithmetic.

# %%
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

import fmlearn as fm
from fmlearn.exercises import lesson19 as ex
from fmlearn.views import lesson19 as show

# %% [markdown]
# ## The data
#
# A **benchmark** is a fixed collection of problems on which methods are compared. Ours comes from KEEL, a
# public collection of data sets. Most of KEEL's imbalanced problems were made from data with many classes, by
# calling one or a few of the classes positive.
#
# The paper's table 2 describes each data set by its size and its **imbalance ratio**. With $A$ positives and
# $B$ negatives, that ratio is $\mathrm{IR} = B/A$, the number of negatives for each positive. Here is the
# same table for our twelve data sets.

# %%
data = {name: fm.datasets.load_keel(name) for name in fm.datasets.keel_names()}

sets = pd.DataFrame(
    [(d.X.shape[1], len(d.y), d.y.sum()) for d in data.values()],
    index=list(data),
    columns=["features", "rows", "positives"],
)
sets["% minority"] = 100 * sets["positives"] / sets["rows"]
sets["% majority"] = 100 - sets["% minority"]
sets["IR"] = sets["% majority"] / sets["% minority"]
sets["source"] = sets.index.str.rstrip("0123456789-")
sets.round(1)

# %% [markdown]
# We have added two columns that will matter. One is the number of positives. For example, `ecoli4` has only
# 20, so each of ten test folds holds two.
#
# The other is the *source*, the original table from which a problem was made. The three yeast problems are
# the *same* 1,484 proteins, each time with a different class called positive. The two *E. coli* problems
# share their rows too. So we have twelve problems, but only nine independent sources.
#
# ## The paper's experiment
#
# The paper compares four methods. The first two are naive Bayes and the ordinary perceptron. The other two
# are hybrids, in which naive Bayes passes its uncertain rows, the error-prone zone, to a second stage. In our
# tables, "Bayes + perceptron" is the hybrid whose second stage is the ordinary perceptron. "Published" is the
# hybrid that the paper proposes, whose second stage is the F-measure perceptron. "Bayes" is short for naive
# Bayes.
#
# We read the paper's "ten times cross-validation" as ten stratified folds. The function `compare` splits each
# data set into folds once, and tests every method on the same folds. It keeps the four counts of each fold.
# We try it on two small data sets.

# %%
published = fm.BayesFMeasureClassifier.as_published
methods = {
    "Bayes": fm.NaiveBayes(),
    "perceptron": fm.Perceptron(),
    "Bayes + perceptron": published(second_stage="perceptron"),
    "published": published(),
}
four = list(methods)

live = fm.experiments.compare(methods, ["haberman", "ecoli3"], progress=False)
live

# %% [markdown]
# The whole benchmark takes several minutes, so the package comes with its counts already stored. On these two
# data sets, the stored results agree with the ones that we have just computed.

# %%
stored = fm.experiments.keel_benchmark()
accuracies, f1 = stored.table("accuracy"), stored.table("f1")

f1.loc[["haberman", "ecoli3"], four].round(3)

# %% [markdown]
# ### Accuracy, with significance tests
#
# The paper's table 3 compares accuracies by a two-tailed paired t-test, at a significance level of 5%. We do
# the same. For each data set, we pair each rival method's ten accuracies with those of the published hybrid,
# fold by fold.
#
# We mark a rival ▼ where it is significantly less accurate than the hybrid, and ▲ where it is significantly
# more accurate. If the paper's claim holds on our data, we should see many ▼ and no ▲.

# %%
folds = stored.table("accuracy", per_fold=True)


def mark(test, name, rival):
    theirs, ours = folds.loc[name, rival], folds.loc[name, "published"]
    if test(theirs, ours).pvalue < 0.05:
        return "▲" if theirs.mean() > ours.mean() else "▼"
    return ""


def marks(test):
    return pd.DataFrame(
        {rival: {name: mark(test, name, rival) for name in data} for rival in four[:3]}
    )


percent = 100 * accuracies[four]
percent.loc["mean"] = percent.mean()
paired = marks(fm.paired_t_test)
signs = paired.reindex(index=percent.index, columns=four, fill_value="")
signs + percent.map(" {:.2f}".format)

# %% [markdown]
# Against naive Bayes the claim does well: the hybrid has six significant wins and no significant loss. But
# the other two rivals have one ▼ and five ▲ between them, and both have a higher mean than the published
# hybrid. The most accurate of the four methods is the ordinary perceptron. (The 90.42 on `page-blocks0` is a
# coincidence.)
#
# The paired t-test finds differences too easily, because the folds share their training rows. [Lesson
# 23](23_comparing_methods.ipynb) measures how serious that is. The next cell counts the marks under the
# paired test, and under lesson 10's corrected test.

# %%
tests = {"paired": paired, "corrected": marks(fm.corrected_t_test)}
pd.DataFrame(
    {(test, sign): (table == sign).sum() for test, table in tests.items() for sign in "▼▲"}
)

# %% [markdown]
# Twelve significant differences have become eight, and the conclusion is the same.
#
# Do not rely on any single mark. We made 36 tests at the 5% level, so about two would be significant even if
# all the methods were equal. A missing mark does not show that two methods are equal, either. On the small
# data sets a fold has about 30 rows, so the test can detect only a large difference.
#
# ### Exercise 1: correct a test without its data
#
# Take $k$ folds. Let $\bar d$ be the mean of the $k$ differences between two methods, and let $v$ be their
# sample variance. Lesson 10's paired test statistic is $\bar d / \sqrt{v/k}$. The corrected one is
# $\bar d / \sqrt{v\,(1/k + n_\text{test}/n_\text{train})}$.
#
# For one round of $k$ equal folds, the corrected statistic is the paired statistic times a factor that
# depends only on $k$. Find that factor. (A square root is `sympy.sqrt`.)

# %%
import sympy

k = sympy.symbols("k", positive=True)
factor = ...

ex.shrinkage.check(factor)

# %% [markdown]
# ### Is 90.42% good?
#
# Our reconstruction has a mean accuracy of 84.40%. That looks six percentage points worse than the paper's,
# but the two means are over different data sets. How much can the choice of data sets change a mean?
#
# Suppose that the paper's mean is over five data sets, as we inferred. There are 792 ways to choose five of
# our twelve, and we can try them all. We also add the majority baseline, which the paper lacks. It always
# predicts the more common class.

# %%
pair = 100 * accuracies[["published", "majority"]]
fives = np.array(list(combinations(range(12), 5)))
means = pd.DataFrame(pair.to_numpy()[fives].mean(axis=1), columns=pair.columns)

for name, column in means.items():
    print(
        f"{name:>9}: {pair[name].mean():.1f}% on all twelve,",
        f"{column.min():.1f}% to {column.max():.1f}% on five,",
        f"90.42% or more on {(column >= 90.42).sum()} choices",
    )
print("sets where the majority is more accurate:", (pair.majority > pair.published).sum())
show.five_sets(means, 90.42)

# %% [markdown]
# The same method has a mean accuracy of anything from 71% to 95%, depending on the five data sets. For
# fifteen of the choices, even the majority baseline reaches the paper's figure, without finding a single
# positive. So is 90.42% good? Without knowing the data sets, nobody can tell.
#
# The last printed line looks more troubling. On seven of the twelve data sets, the published hybrid is less
# accurate than the majority baseline. But that need not be a fault. Lesson 13 showed that a classifier
# designed for $F$ *should* accept extra false alarms, in order to find more positives. The paper designs a
# method for $F$ and then tests its accuracy, which is unfair to its own method.
#
# It is easy to make the same mistake in scikit-learn. A classifier's `.score` method returns its accuracy,
# and `GridSearchCV` chooses hyperparameters by that method unless you say otherwise. The next cell tries two
# values of $\beta$ for the default classifier, `fm.BayesFMeasureClassifier()`, and measures each by accuracy
# and by $F_1$.

# %%
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import GridSearchCV, StratifiedKFold

scorers = {"accuracy": "accuracy", "F1": make_scorer(fbeta_score, beta=1)}
search = GridSearchCV(
    fm.BayesFMeasureClassifier(share=1),
    {"beta": [0.25, 1]},
    scoring=scorers,
    cv=StratifiedKFold(3, shuffle=True, random_state=0),
    refit=False,
).fit(data["haberman"].X, data["haberman"].y)

found = {name: search.cv_results_[f"mean_test_{name}"] for name in scorers}
pd.DataFrame(found, ["beta 0.25", "beta 1"]).round(2)

# %% [markdown]
# A search by accuracy would choose $\beta = 0.25$, whose $F_1$ is far worse. So always pass the metric that
# you care about as `scoring`. Here that is `make_scorer(fbeta_score, beta=1)`.
#
# We searched over $\beta$ only to show the trap. In real work, $\beta$ states your goal, so it is not
# something to tune. Give the model the same $\beta$ as the scorer, and search over the other hyperparameters.
#
# ### Exercise 2: accuracy for nothing
#
# At what imbalance ratio does the majority baseline have an accuracy of exactly 90.42%? Give one decimal place.

# %%
ratio = ...

ex.free_accuracy.check(ratio)

# %% [markdown]
# ### The metric that the hybrid was designed for
#
# The paper's figure 5 does show $F_\beta$, and the text says that the proposed method comes first there. Our
# copy does not tell us which $\beta$ was used, so we try five values.
#
# The three rivals do not use $\beta$ in training, so we just compute each $F_\beta$ from their stored counts.
# The hybrid was trained again for each value. As $\beta$ grows, misses matter more. Before you move the
# slider, predict which rival will gain most from that.

# %%
by_beta = {}
for beta in [0.25, 0.5, 1, 2, 4]:
    table = stored.table(lambda cm, beta=beta: cm.fbeta(beta))
    trained = "published" if beta == 1 else f"published, beta {beta}"
    by_beta[beta] = table[four].assign(published=table[trained])

show.explore_beta(by_beta)

# %%
mean_f = pd.DataFrame({beta: table.mean() for beta, table in by_beta.items()}).T
mean_f["sets won by published"] = [
    (table["published"] > table[four[:3]].max(axis=1)).sum() for table in by_beta.values()
]
mean_f.rename_axis("beta").round(3)

# %% [markdown]
# These results are better for the paper. From $\beta = 1$ upwards the hybrid has the highest mean, and it
# beats naive Bayes at every $\beta$. Naive Bayes is the rival that gains most as $\beta$ grows, because on
# these data it predicts positive very often.
#
# But at $\beta = 1$, the hybrid's mean is only 0.007 above that of its nearest rival, and it comes first on
# just four of the twelve data sets. When precision matters more than recall, the ordinary perceptron is
# better.
#
# ### What class imbalance does
#
# As we read it, the paper's last finding is that every method becomes less accurate as the imbalance grows.
# That sounds obvious, since rare things are hard to find.
#
# To measure such a trend we use **Spearman's correlation**. It is the ordinary correlation between the
# *ranks* of two columns. It is 1 if one column always rises when the other rises, and −1 if it always falls.
# The next cell correlates the imbalance ratio with accuracy, and with $F_1$.

# %%
trends = {
    "accuracy": accuracies[four].rank().corrwith(sets["IR"].rank()),
    "F1": f1[four].rank().corrwith(sets["IR"].rank()),
}
print(pd.DataFrame(trends).round(2))
show.imbalance(sets["IR"], accuracies, f1)

# %% [markdown]
# For all four methods, accuracy tends to *rise* with the imbalance, which is the opposite of the paper's
# finding. To see why, write the correct predictions as $\mathrm{TP} = A \cdot \mathrm{TPR}$ and
# $\mathrm{TN} = B \cdot \mathrm{TNR}$. Then divide the numerator and the denominator by $A$:
#
# $$\begin{aligned}
# \text{accuracy} &= \frac{A \cdot \mathrm{TPR} + B \cdot \mathrm{TNR}}{A + B} \\
#   &= \frac{\mathrm{TPR} + \mathrm{IR} \cdot \mathrm{TNR}}{1 + \mathrm{IR}}.
# \end{aligned}$$
#
# As IR grows, accuracy approaches the TNR, and it hardly matters whether the positives are found. A model
# that is trained on few positives also tends to predict positive less often, which raises the TNR itself.
#
# Now do the same for $F_1$. Its denominator is $2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP}$. Use
# $\mathrm{TP} + \mathrm{FN} = A$ and $\mathrm{FP} = B \cdot \mathrm{FPR}$, and again divide by $A$:
#
# $$F_1 = \frac{2\,\mathrm{TP}}{\mathrm{TP} + A + \mathrm{FP}}
#   = \frac{2\,\mathrm{TPR}}{\mathrm{TPR} + 1 + \mathrm{IR} \cdot \mathrm{FPR}}.$$
#
# Here IR appears only in the denominator. So if the two rates stay fixed, and there are any false alarms at
# all, $F_1$ must fall as IR grows.
#
# Our scatter plot is weak evidence for either trend, because the data sets differ in many ways besides their
# imbalance. An experiment is better. We keep all the negatives of `yeast1`, but only a random 35 of its 429
# positives. Then we run the four methods on the full version and on this subsampled version.

# %%
X, y = data["yeast1"].X.to_numpy(), data["yeast1"].y
positives = np.random.default_rng(0).permutation(np.flatnonzero(y == 1))
negatives = np.flatnonzero(y == 0)

versions = {}
for A in [429, 35]:
    rows = np.concatenate([positives[:A], negatives])
    versions[f"IR {len(negatives) / A:.1f}"] = X[rows], y[rows]

result = fm.experiments.compare(methods, versions, progress=False)
pd.concat({metric: result.table(metric) for metric in ["accuracy", "f1"]}).round(2)

# %% [markdown]
# Every method's $F_1$ falls sharply, while three of the four become much more accurate. The perceptron
# reaches its best accuracy, 0.94, when it no longer finds any positive. So the paper is right that imbalance
# does harm, but on these data accuracy hides the harm.
#
# Remember that this is one random subsample. It also changes two things together: the imbalance ratio rises,
# and there are fewer positives to train on.
#
# ## One conclusion from twelve data sets
#
# We would like to say that one method is better *on problems like these*. For that claim, a whole problem is
# one observation. Unrelated data sets share no rows, so their results are independent, and the t-test needs
# no correction.
#
# But our three yeast problems are related, so they must not count as three observations. We first average the
# $F_1$ of the problems from each source. Then, for each of the nine sources, we subtract one method's $F_1$
# from the other's. Call the mean of these nine differences $\bar d$, and their sample variance $v$. The 95%
# confidence interval for the mean difference is
#
# $$\bar d \pm t^* \sqrt{v/9}.$$
#
# Here $t^* = 2.31$. Student's t distribution with 8 degrees of freedom has 2.5% of its probability above that
# value. The interval excludes zero exactly when the t-test gives $p < 0.05$.
#
# Take this interval as a guide only, because our nine sources are not a random sample of the world's
# problems. One extreme difference can also dominate a mean, so we count the wins and losses too. (Lesson 23
# teaches Wilcoxon's test, the usual protection against such an outlier.)
#
# We add two rivals that a reviewer would ask for. "Bayes, tuned" is the hybrid's first stage alone: naive
# Bayes, with its threshold tuned for $F_1$ on the training folds. "F perceptron" is the second stage alone:
# the F-measure perceptron, given every row. Each difference in the table is the published hybrid's $F_1$
# minus the rival's.

# %%
by_source = f1.groupby(sets["source"]).mean()


def differences(model, rivals):
    return by_source[rivals].rsub(by_source[model], axis=0)


def summary(d):
    half = stats.t.ppf(0.975, len(d) - 1) * np.sqrt(d.var() / len(d))
    table = {"difference": d.mean(), "low": d.mean() - half, "high": d.mean() + half}
    return pd.DataFrame(table | {"won": (d > 0).sum(), "lost": (d < 0).sum()})


summary(differences("published", [*four[:3], "Bayes, tuned", "F perceptron"])).round(3)

# %% [markdown]
# The gain over naive Bayes is still significant, though only just. The intervals against the paper's other
# two rivals include zero. So does the interval against naive Bayes with a tuned threshold.
#
# As in lesson 15, the F-measure perceptron *alone* beats the hybrid that contains it. It wins on seven of the
# nine sources, though this interval too only just excludes zero. So with our limit of $\tau = 0.9$ for the
# error-prone zone, the first stage makes the result worse.
#
# ### Exercise 3: count the wins
#
# The **sign test** ignores the sizes of the differences. It asks whether the wins and losses could be tosses
# of a fair coin. The calculation is that of McNemar's test, with data sets in place of rows.
#
# The argument `leads` is an array of differences between two methods. Return the sign test's two-tailed
# p-value. Leave out any difference that is exactly 0.


# %%
def sign_test(leads):
    return ...


ex.sign_test.check(sign_test)

# %% [markdown]
# ### Does the hybrid help most when features depend on each other?
#
# The paper recommends its method above all for dependent features, which naive Bayes cannot model. To measure
# dependence, we subtract each class's own mean from its rows. Then we take the mean absolute correlation
# between pairs of features.
#
# The second stage can correct only those mistakes of naive Bayes that fall in the error-prone zone. So we
# also measure what share of those mistakes fall in the zone, on the training rows.


# %%
def diagnose(d):
    correlations = (d.X - d.X.groupby(d.y).transform("mean")).corr().abs().to_numpy()
    wrong = fm.NaiveBayes().fit(d.X, d.y).predict(d.X) != d.y
    return {
        "dependence": correlations[np.triu_indices_from(correlations, 1)].mean(),
        "mistakes in zone": published().fit(d.X, d.y).in_zone(d.X)[wrong].mean(),
    }


causes = pd.DataFrame({name: diagnose(d) for name, d in data.items()}).T
for model in ["published", "F perceptron"]:
    causes[model] = f1[model] - f1["Bayes"]

print("Spearman's correlation with dependence:")
print(causes.corr("spearman")["dependence"].iloc[1:].round(2).to_string())
causes.sort_values("dependence").round(3)

# %% [markdown]
# The last two columns give each method's $F_1$ minus the $F_1$ of naive Bayes. On the four most dependent
# data sets the hybrid does gain, by 0.05 to 0.07. But there is hardly a trend. By far its largest gain is on
# `haberman`, the *least* dependent data set.
#
# The row for `page-blocks0` shows the obstacle. There the F-measure perceptron alone gains 0.29. But naive
# Bayes is so overconfident that only 14% of its mistakes fall in the zone, so the hybrid gains only 0.05.
# Lesson 15 showed the cause by copying columns. Dependent features make naive Bayes wrong, and they also make
# it confident, which keeps its mistakes out of the zone.

# %% [markdown]
# ## The same checks for our own classifier
#
# It is easy to be strict with someone else's method, so now we turn to ours. The default classifier,
# `fm.BayesFMeasureClassifier()`, is called "default" in the tables. It chooses its error-prone zone from the
# data, as in lesson 15.
#
# Its second stage is explained in [lesson 27](27_bending_the_boundary.ipynb), and an outline is enough here.
# A **kernel** is a function that measures how similar two rows are. A kernel method scores a new row by its
# similarity to the training rows of each class, so its decision boundary can be non-linear. The second stage
# averages the scores of two kernel methods, and a logistic regression turns that average into a probability.
# The threshold is half of the best $F_1$, as in lesson 13.
#
# We looked at these twelve data sets while we designed the classifier. So they are *not* an independent test
# of it.
#
# We compare it with four classifiers from scikit-learn. They are logistic regression, a support vector
# machine (SVM, another kernel method), a random forest and boosting. The last two are made of decision trees.
# Each of the four has a tuned threshold or balanced class weights, so none of them aims at accuracy.
#
# But those four keep the library's default hyperparameters, whereas we worked hard on ours. To be fair, we
# add three rivals that run a **hyperparameter search**: they try several settings inside each training fold,
# and keep the best. We call them the *searched* rivals.
#
# "Searched logistic" tries four settings, and "searched SVM" tries nine. "Extra trees", a more random kind of
# forest, tries two. Each uses a threshold of half its best held-out $F_1$. All the definitions are in
# `fm.experiments.keel_models()`.

# %%
peers = ["logistic", "SVM", "forest", "boosting"]
searched = ["searched logistic", "searched SVM", "extra trees"]
field = ["published", *peers, *searched, "default"]

pd.DataFrame({"F1": f1[field].mean(), "accuracy": accuracies[field].mean()}).round(3)

# %%
ahead = differences("default", field[:-1])
print(summary(ahead).round(3))
show.peers(ahead, summary(ahead))

# %% [markdown]
# Every rival has a higher mean $F_1$ than the published hybrid, and the default classifier has the highest,
# 0.733. (Those means are over the twelve data sets. The differences are over the nine sources.)
#
# If we had stopped at the first four rivals, we could have announced significant gains over the SVM and the
# forest. But a search of just nine settings reduces our gain over the SVM from 0.039 to 0.008. And the extra
# trees beat us on five of the nine sources. So much of our advantage came from tuning our own method and not
# the rivals.
#
# ### Which part did the work?
#
# An **ablation** changes one part of a method, leaves the rest alone, and measures what is lost. We try five
# variants of the default classifier.
#
# | Variant | What changes |
# |---|---|
# | fixed zone | The error-prone zone is fixed by $\tau = 0.9$, as in the published hybrid |
# | no kernels | The second stage is lesson 15's linear one, trained on $F$ |
# | no outside counts | The second stage ignores the TP, FN and FP that naive Bayes makes outside the zone |
# | no Bayes | Every row goes to the second stage |
# | smoothed F | The paper's smoothed $F$ replaces the logistic regression and its threshold |

# %%
variants = ["fixed zone", "no kernels", "no outside counts", "no Bayes", "smoothed F"]
models = fm.experiments.keel_models()
for name in variants:
    print(f"{name:>17}: {models[name]}")

# %%
lost = differences("default", variants)
print(summary(lost).round(3) + 0)  # adding 0 turns -0.0 into 0.0
show.ablation(lost, summary(lost))

# %% [markdown]
# Going back to the fixed zone loses 0.11 of $F_1$, which is nearly all of our gain over the published hybrid.
# Giving up the kernels loses 0.04, though that interval includes zero.
#
# The other three rows are less comfortable for us. Nothing is lost if naive Bayes decides no row, or if its
# counts are ignored. Then why is the chosen zone so much better than the fixed one? The only reason is that
# it is very wide, so naive Bayes decides almost no rows.
#
# The last row tests training on the paper's smoothed $F$. The default classifier does not train on $F$. It
# fits an ordinary logistic regression to the same kernel scores, and only then chooses a threshold for $F$.
# The two have almost the same $F_1$. So our hybrid is really a kernel method with a good threshold.
#
# ### Exercise 4: write our abstract
#
# Which sentence do these results support?
#
# - `"better"`: Our hybrid has a significantly higher $F_1$ than modern classifiers, such as support vector
#   machines and forests.
# - `"unsettled"`: On twelve data sets that influenced its design, our hybrid's mean $F_1$ was above the
#   searched rivals', but each interval includes zero.
# - `"equally good"`: Our hybrid and the three searched rivals are equally good on problems of this kind,
#   because none of the differences in $F_1$ between them was statistically significant.
# - `"first stage helps"`: Letting naive Bayes decide the easy rows raises the mean $F_1$ from 0.70 to 0.73.

# %%
sentence = ...  # "better", "unsettled", "equally good" or "first stage helps"

ex.abstract.check(sentence)

# %% [markdown]
# ### A test on held-out data sets
#
# A design that was adjusted to suit its benchmark has optimistically biased results, and no confidence
# interval corrects that bias. The remedy is lesson 08's test set, with whole data sets in place of rows.
#
# We listed 38 real problems from outside KEEL, such as mortgages, car crashes and relapses. We held out half
# of them, and developed the classifier on the other half. Then we fixed its design, and ran it once on the 19
# held-out problems.
#
# | Method | Mean $F_1$ | The default minus this method (95% interval) |
# |---|---|---|
# | default | 0.443 | |
# | smoothed F | 0.439 | 0.004 (−0.008 to 0.016) |
# | extra trees | 0.436 | 0.008 (−0.004 to 0.019) |
# | searched SVM | 0.418 | 0.025 (0.003 to 0.048) |
# | searched logistic | 0.414 | 0.029 (−0.001 to 0.060) |
# | published | 0.382 | 0.062 (0.006 to 0.117) |
#
# These problems are harder, so the means are lower. We had hoped to beat the best rival, the extra trees, by
# 0.02. We did not: even the upper end of that interval is below 0.02.
#
# But the interval is narrow enough for a claim that the twelve data sets could not support. The whole
# interval lies between −0.02 and 0.02. So we have evidence that the mean difference is small, which says more
# than "not significant". Statisticians say that the two methods are **equivalent**, to within 0.02. And
# fitting the default classifier took about a twelfth as long as fitting the extra trees. (In a copy of the
# project, `python -m benchmarks.classifier final` prints every problem's result.)
#
# ## Which of the paper's claims hold?
#
# Each verdict below is about our reconstruction, on our data, with one shuffle of the folds. The claims are
# in our words.
#
# | The paper's claim | Verdict | Evidence |
# |---|---|---|
# | The hybrid improves on naive Bayes. | **Holds** | In accuracy, it has six significant wins and no loss (four wins by the corrected test). In $F_1$, it is better on eight sources of nine, by 0.057 on average. Tuning the threshold of naive Bayes gains about as much. |
# | It is the most accurate of the four methods. | **Does not hold** | It comes third, with 84.40% against the ordinary perceptron's 86.51%. The majority baseline is more accurate on seven data sets. |
# | It has the best $F_\beta$ of the four. | **Holds in part** | It has the best mean for $\beta \ge 1$, but not for smaller $\beta$. At $\beta = 1$ it is first on four data sets of twelve, and it is not significantly better than "perceptron" or "Bayes + perceptron". |
# | Accuracy falls as imbalance grows. | **Does not hold** | Across our data sets, accuracy tends to rise, for all four methods. $F_1$ does fall, both across the data sets and when we subsample the positives of one. |
# | It helps especially when features are dependent. | **Holds in part** | It gains on the four most dependent data sets, but the rank correlation of gain with dependence is only 0.10. The largest gain is on the least dependent data set. |
# | Naive Bayes and the F-measure perceptron combine their strengths. | **Holds in part** | The hybrid beats its first stage, but not its second. Given every row, the F-measure perceptron is better than the hybrid by 0.074 in $F_1$. |
# | It needs no resampling and no table of costs. | **Holds** | This is true by construction. It does weight a positive $\beta^2 + E$ times as heavily as a negative, but it finds that weight itself ([lesson 14](14_f_measure_perceptron.ipynb)). |
# | On gears it has higher precision, recall and $F$ than naive Bayes, and stays better as $\beta$ changes. | **Holds in part** | This is true on the simulated gears of [lesson 17](17_diagnosing_a_gear.ipynb), though after our denoising the two are almost equal. It also beats naive Bayes on our chosen sensor in [lesson 18](18_real_gearbox.ipynb), where linear classifiers beat both. |
# | Its mean accuracy is 90.42%. | Cannot be tested | Ours is 84.40%, and from 71% to 95% on five data sets. We do not know which data sets the paper used. |
#
# So a fair review would not dismiss the paper. Training a classifier on the metric that you care about is a
# good idea, and that idea passed our checks better than the two-stage design did. But a simple method comes
# close to it. The next cell compares the F-measure perceptron with logistic regression, whose threshold is
# tuned.

# %%
summary(differences("F perceptron", ["logistic"])).round(3)

# %% [markdown]
# On these twelve data sets, the two do about equally well. (In lesson 14's larger comparison, the perceptron
# did worse on average, because it failed on several sets with very rare positives.)
#
# So the review would ask for four things: a majority baseline, a simple rival with a tuned threshold,
# significance tests on $F$, and an ablation that runs each stage without the other.
#
# ## Recap
#
# The mean of a metric depends on the data sets. So compare methods only on the same data sets and the same
# folds, with a trivial baseline beside them. Test the metric that the method was designed for.
#
# The folds of one data set are not independent, and neither are data sets made from the same rows. So count
# the independent sources.
#
# Run an ablation before you say why a method works. Tune its rivals as carefully as you tuned the method. And
# hold out some whole problems until its design is fixed.
#
# ## Questions
#
# <details>
# <summary>We have 120 folds for each method. Why not run one t-test on all of them?</summary>
#
# That test would treat the 120 differences as independent. But the ten folds of one data set share their
# training rows, and three of the data sets share every row. So the standard error would be too small. A claim
# about new problems needs more problems, and more folds of the old problems add little.
#
# </details>
#
# <details>
# <summary>The models with tuned thresholds were tuned on these data too. Why is that not data leakage?</summary>
#
# Their tuning happens inside `fit`, on the training part of each fold, so the test part stays unseen. Leakage
# comes from choices made *outside* the loop, as when someone reads a table of test results and then changes
# the method. No way of splitting the rows can undo those choices.
#
# </details>
#
# <details>
# <summary>Could the paper's table be right, and ours too?</summary>
#
# Yes. Its data sets may differ from ours. So may its $\tau$, its smoothed Heaviside step and its version of
# naive Bayes. A claim that fails here has failed to *generalise* to our setting, but it may be true in the
# paper's. This is why published code and named data sets are so valuable.
#
# </details>
#
# Every problem so far has had two classes. [Lesson 20, Beyond two classes](20_beyond_two_classes.ipynb) shows
# how to use $F$ when there are more.
#
# ## Further reading
#
# - Demšar (2006), "Statistical comparisons of classifiers over multiple data sets", *Journal of Machine
#   Learning Research* 7, pp. 1-30. Tests that use ranks, which are safer than our t interval when one large
#   difference dominates the mean.
# - Dehghani and others (2021), "The benchmark lottery", [arXiv:2107.07002](https://arxiv.org/abs/2107.07002).
#   How the choice of tasks changes which method wins.
# - Cawley and Talbot (2010), ["On over-fitting in model selection and subsequent selection bias in
#   performance evaluation"](https://jmlr.org/papers/v11/cawley10a.html). The bias from choosing
#   hyperparameters can be as large as the differences between methods.
