# ---
# jupyter:
#   course:
#     minutes: 75
#     needs:
#     - 08
#     - '10'
#     part: IV
#     question: Do more folds, settings and tests make more evidence?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 23 · Comparing across folds and data sets
#
# You compare two methods by ten-fold cross-validation. Yours is ahead, with $p = 0.07$, which is nearly
# significant. To be thorough, you reshuffle the rows and repeat the cross-validation, ten times in all. Now
# $p = 0.0000001$.
#
# You have not seen a single new patient. Where did all that certainty come from?
#
# A computer can easily produce more numbers from the same data: more folds, more settings, more pairs of
# methods. But more numbers are not always more evidence. In this lesson we follow one comparison as it grows.
# We start with folds, go on to a search over settings, and end with a table of data sets. At each stage you
# will learn which test fits the evidence that you really have.
#
# *You need cross-validation from [lesson 08](08_honest_splits.ipynb), and the standard errors and p-values
# from [lesson 10](10_is_the_difference_real.ipynb). Allow 75 minutes.*

# %%
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import fmlearn as fm
from fmlearn.exercises import lesson23 as ex
from fmlearn.views import lesson23 as show

# %% [markdown]
# ## A hundred folds, and still 306 patients
#
# Those two p-values come from a real experiment, which we now repeat. The data are Haberman's. They describe
# 306 patients who had surgery for breast cancer, of whom 81 died within five years.
#
# The next cell defines four methods, which we will use throughout the lesson. One of them is new:
# "neighbours" lets the 15 nearest training rows vote. Their settings were fixed beforehand. We begin with the
# first two methods, and measure the difference between their AUCs on each fold.

# %%
methods = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "naive Bayes": GaussianNB(),
    "neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier(15)),
    "tree": DecisionTreeClassifier(min_samples_leaf=10, random_state=0),
}


def fold_aucs(method, data, folds, repeats=1):
    cv = RepeatedStratifiedKFold(n_splits=folds, n_repeats=repeats, random_state=0)
    return cross_val_score(
        methods[method], data.X.to_numpy(), data.y, cv=cv, scoring="roc_auc"
    )


haberman = fm.datasets.load_keel("haberman")
ours = fold_aucs("logistic", haberman, folds=10, repeats=10)
theirs = fold_aucs("naive Bayes", haberman, folds=10, repeats=10)
for k in [10, 100]:
    d = ours[:k] - theirs[:k]
    p = stats.ttest_rel(ours[:k], theirs[:k]).pvalue
    spread = f"standard deviation {d.std(ddof=1):.3f}"
    print(f"{k:>3} folds: mean difference {d.mean():.3f}, {spread}, p = {p:.7f}")

# %% [markdown]
# With 100 folds, the mean difference is almost the same as with 10, and the standard deviation is no smaller.
# The p-value fell only because the number of folds, $k$, grew.
#
# Write $d_i$ for the difference on fold $i$. Write $\bar d$ for the mean of these differences, and $v$ for
# their sample variance. The paired t-test says that $\bar d$ has a standard error of $\sqrt{v/k}$. That
# formula is right for $k$ *independent* experiments. It shrinks towards zero as $k$ grows, so enough
# reshuffles would make any difference significant.
#
# But our result depends on two kinds of chance. The first is how the rows were split into folds. Reshuffling
# does average that away. The second is *which 306 patients we have*. If these patients happen to suit the
# logistic model, they will suit it in every shuffle.
#
# So the folds are not independent. They are dependent even within one repeat of cross-validation, because any
# two training sets share eight ninths of their rows.
#
# ### How often is the test wrong?
#
# To measure the harm, we need two methods that are *exactly* equally good, so we must simulate. We make 100
# samples with two features. The features are independent, and equally informative. One method is a learner
# that sees only the first feature. The other method is the same learner, but it sees only the second feature.
#
# By symmetry, neither method is better. So every significant result is a false alarm, or **type I error**.
# The next cell runs one such study. Its learner predicts the class whose mean is nearer to the sample.

# %%
from sklearn.model_selection import RepeatedKFold
from sklearn.neighbors import NearestCentroid

labels = np.arange(100) % 2
rng = np.random.default_rng(0)
cv = RepeatedKFold(n_splits=10, n_repeats=10, random_state=0)

accuracies = []
for _ in range(2):
    feature = rng.normal(labels).reshape(-1, 1)  # the class means are 1 apart
    accuracies.append(cross_val_score(NearestCentroid(), feature, labels, cv=cv))
print(f"p = {stats.ttest_rel(*accuracies).pvalue:.2f}")

# %% [markdown]
# This study gave no false alarm. `show.rejections` runs 500 such studies, and counts those with $p < 0.05$.
# It tries three ways of splitting the rows: ten folds, ten repeats of ten folds, and 30 separate random
# splits. Each way holds out a tenth of the rows at a time.
#
# Our learner is *stable*, which means that changing a few training rows hardly changes its predictions. So we
# also try an unstable learner, which copies the label of the nearest neighbour.
#
# A valid test would give a false alarm in 5% of the studies. What rate do you expect from the paired t-test?

# %%
false_alarms = {
    learner: show.rejections(learner, gaps=(1, 1), studies=500)
    for learner in ["nearest mean", "nearest neighbour"]
}

for learner, table in false_alarms.items():
    for design in ["10 folds", "10 × 10 folds"]:
        rates = "paired {:.0%}, corrected {:.0%}".format(*table.loc[design])
        print(f"{learner}, {design}: {rates}")
show.false_alarms(false_alarms)

# %% [markdown]
# Look first at the solid bars, which show the paired t-test. With one set of ten folds, its false-alarm rate
# is about right for the stable learner, and 9% for the unstable one. Ten repeats feel more careful, but they
# raise the rates to 55% and 64%. More than half of the studies now report a difference that does not exist.
#
# The hatched bars show a corrected test, which we explain next.
#
# ### The corrected resampled t-test
#
# With 100 folds, the paired test estimates the variance of $\bar d$ as $v \times 1/100$. Nadeau and Bengio
# (2003) add a second term, which reshuffling cannot shrink. This term is $v$ times the ratio of test rows to
# training rows. For ten folds the ratio is $1/9$. So the variance becomes $v \times (1/100 + 1/9)$, which is
# twelve times as large.
#
# In general, the **corrected resampled t-test** uses the test statistic
#
# $$t = \frac{\bar d}{\sqrt{v \left( \dfrac1k + \dfrac{n_\text{test}}{n_\text{train}} \right)}}.$$
#
# As before, the p-value comes from Student's distribution with $k - 1$ degrees of freedom.
#
# <details>
# <summary>Where does the extra term come from?</summary>
#
# Suppose that each difference $d_i$ has the variance $\sigma^2$, and that any two of them have the
# correlation $\rho$. The variance of their sum is made of $k$ variances, each $\sigma^2$, and $k(k-1)$
# covariances, each $\rho\sigma^2$. Divide by $k^2$ to get the variance of their mean:
#
# $$\begin{aligned}
# \operatorname{Var}(\bar d) &= \frac{k\,\sigma^2 + k(k-1)\,\rho\,\sigma^2}{k^2} \\
# &= \sigma^2 \left( \frac{1-\rho}{k} + \rho \right).
# \end{aligned}$$
#
# However many splits we make, this variance never falls below $\rho\sigma^2$.
#
# There is a second problem: the sample variance $v$ underestimates $\sigma^2$. It measures how much the $d_i$
# differ from each other, so it misses any error that they all share. To be exact, $v$ equals the mean of
# $(d_i - d_j)^2/2$ over all pairs of folds. Each of those terms has the expected value
#
# $$\begin{aligned}
# \tfrac12\operatorname{Var}(d_i - d_j) &= \tfrac12\,(\sigma^2 + \sigma^2 - 2\rho\sigma^2) \\
#   &= \sigma^2(1-\rho).
# \end{aligned}$$
#
# So $v$ estimates $\sigma^2(1-\rho)$. Replace $\sigma^2$ by $v/(1-\rho)$ in the variance of the mean:
#
# $$\operatorname{Var}(\bar d) \approx v \left( \frac1k + \frac{\rho}{1-\rho} \right).$$
#
# We cannot estimate $\rho$ from one data set. The correction assumes that $\rho = n_\text{test}/n$, where $n$
# is the number of all the rows. Two random test sets have that share of their rows in common, on average.
# Then $\rho/(1-\rho) = n_\text{test}/n_\text{train}$.
#
# </details>
#
# Let us apply both tests to Haberman's patients, and add one repeat at a time.

# %%
p_values = pd.DataFrame(index=range(1, 11), columns=["paired", "corrected"], dtype=float)
for repeats in p_values.index:
    a, b = ours[: 10 * repeats], theirs[: 10 * repeats]
    corrected = fm.corrected_t_test(a, b, test_fraction=0.1)
    p_values.loc[repeats] = fm.paired_t_test(a, b).pvalue, corrected.pvalue

print(corrected)
show.p_by_rounds(p_values)

# %% [markdown]
# The corrected p-value settles near 0.1, and more repeats do not lower it. The logistic model may well be
# better, but these 306 patients are too few to show it.
#
# The extra term rests on an assumption, and the hatched bars showed its limits. For the stable learner with
# one set of folds, the test is *conservative*: it gives far fewer false alarms than the 5% allowed. For the
# unstable learner with ten repeats, it gives twice as many as it should.
#
# A conservative test also has less **power**, which is the probability of detecting a real difference. To
# measure the power, we change the simulation. The class means are now twice as far apart on one feature as on
# the other, so one method really is better.

# %%
show.rejections("nearest mean", gaps=(2, 1), studies=500).round(2)

# %% [markdown]
# The paired test detects the difference more often. But with repeated folds it also "detects" differences
# that do not exist, so its high numbers mean little.
#
# For the corrected test, ten repeats raise the power from 30% to 66%. Be careful with that comparison too,
# because the repeats also raised the false-alarm rate, from 1% to 6%. Any test gains power when it is allowed
# more false alarms.
#
# For a fair comparison, both designs must have the same false-alarm rate. A simulation can arrange that. We
# first simulate equal methods, and find the value of $|t|$ that just 5% of the studies exceed. Then we
# simulate unequal methods, and count how often $|t|$ exceeds that value.

# %%
show.power_at_equal_false_alarms("nearest mean", gaps=(2, 1), studies=2000).round(2)

# %% [markdown]
# At equal false-alarm rates, the repeats add only about ten points of power. This gain is real, and it comes
# from averaging over many ways to split the rows. The rest of the apparent gain came from making a
# conservative test less conservative.
#
# So repeated folds with the corrected test are a sensible default. But the test is approximate, so treat a
# p-value near 0.05 as weak evidence.
#
# ### Exercise 1: write the corrected statistic
#
# `d` is an array of the $k$ differences. Each split had `n_train` training rows and `n_test` test rows.
# Return the corrected $t$.


# %%
def corrected_t(d, n_train, n_test):
    return ...


ex.corrected_t.check(corrected_t)

# %% [markdown]
# ## The best of a hundred models
#
# In practice, nobody fixes the settings, or *hyperparameters*, beforehand. We try many settings and keep the
# best, which is called **model selection**. Lesson 08 warned that the winner's validation result is then
# optimistically biased, because the winner was partly chosen for its good luck. How large is this **winner's
# curse**?
#
# To measure it, we need to know each model's true quality. So we turn to a larger study, of 2,960 women who
# were treated for breast cancer in Rotterdam. A positive is a relapse or a death within two years.
#
# We fit 100 trees with random settings to 500 of the women. We treat all the other women as the whole
# population. So a tree's $F_1$ on all of them is its *true* $F_1$.

# %%
from sklearn.model_selection import train_test_split

women = fm.datasets.load_cohort("rotterdam", years=2)
y = women.pop("y").to_numpy()
X = women.to_numpy()
X_fit, X_all, y_fit, y_all = train_test_split(
    X, y, train_size=500, stratify=y, random_state=0
)

rng = np.random.default_rng(0)
predictions = []
for seed in range(100):
    tree = DecisionTreeClassifier(
        max_depth=rng.integers(2, 7),
        min_samples_leaf=rng.integers(5, 41),
        max_features=3,
        class_weight="balanced",
        random_state=seed,
    )
    predictions.append(tree.fit(X_fit, y_fit).predict(X_all))
predictions = np.array(predictions)  # a row for each tree, a column for each woman


def f1_of_each(rows):
    predicted, truth = predictions[:, rows], y_all[rows]
    tp = (predicted * truth).sum(axis=1)
    return 2 * tp / (predicted.sum(axis=1) + truth.sum())


true_f1 = f1_of_each(np.arange(len(y_all)))
print(f"true F1: from {true_f1.min():.2f} to {true_f1.max():.2f}")

# %% [markdown]
# Now we simulate model selection. Draw a validation set from the population, and pick some of the trees as
# candidates. The winner is the candidate with the best $F_1$ on the validation set. Record the winner's
# validation $F_1$ and its true $F_1$. We repeat this 300 times, for each number of candidates and each size
# of validation set.
#
# Before you move the sliders, make two predictions. Can trying more models lower the winner's true $F_1$? And
# can the winner's validation $F_1$ be higher than the true $F_1$ of every one of the 100 trees?

# %%
selections = {}
for n in [100, 300, 1000]:
    scores = [f1_of_each(rng.integers(len(y_all), size=n)) for _ in range(300)]
    for tried in [1, 2, 5, 10, 20, 50, 100]:
        results = []
        for score in scores:
            candidates = rng.choice(100, tried, replace=False)
            winner = candidates[score[candidates].argmax()]
            results.append((score[winner], true_f1[winner]))
        selections[n, tried] = pd.DataFrame(results, columns=["claimed", "true"])

for n, tried in [(100, 1), (100, 100), (1000, 100)]:
    means = "validation F1 {:.2f}, true F1 {:.2f}".format(*selections[n, tried].mean())
    print(f"best of {tried:>3} on {n:>4} rows: {means}")
show.explore_winner(selections)

# %% [markdown]
# With one candidate there is no selection, so the validation $F_1$ is noisy but not optimistic. With 100
# candidates and 100 validation rows, the winner's validation $F_1$ is 0.54, but its true $F_1$ is only 0.45.
# None of our trees has a true $F_1$ anywhere near 0.54.
#
# The search did no harm here, and it even raised the true $F_1$ a little. But most of the progress that it
# reported was luck. A larger validation set helps in two ways: it selects a better winner, and it reduces the
# bias.
#
# ### Nested cross-validation
#
# To remove the bias, measure the winner on rows that played no part in choosing it. A separate test set does
# that. If you have too few rows for a test set, there is another way. The whole search, "try twelve settings,
# keep the best, and refit it", is itself a method that turns rows into a model. So we can cross-validate the
# search, like any other method.
#
# Set one fifth of the rows aside. Run the *whole search* on the other four fifths, with its own inner folds.
# Measure its winner on the rows that you set aside. Then repeat this for each fifth. This procedure is
# **nested cross-validation**.
#
# In scikit-learn, `GridSearchCV` wraps a search so that it behaves like a model. So nesting takes one line.
# We give the search 150 women, and keep the rest to measure the winner's true $F_1$.

# %%
from sklearn.model_selection import GridSearchCV

search = GridSearchCV(
    DecisionTreeClassifier(class_weight="balanced", random_state=0),
    {"max_depth": [2, 3, 5], "min_samples_leaf": [3, 10], "max_features": [1, 3]},
    scoring="f1",
    cv=4,
)


def study(seed):
    X_own, X_new, y_own, y_new = train_test_split(
        X, y, train_size=150, stratify=y, random_state=seed
    )
    nested = cross_val_score(search, X_own, y_own, scoring="f1", cv=5)
    search.fit(X_own, y_own)
    return {
        "the search's best F1": search.best_score_,
        "nested cross-validation": nested.mean(),
        "the winner on new women": search.score(X_new, y_new),
    }


for name, f1 in study(0).items():
    print(f"{name}: {f1:.2f}")

# %% [markdown]
# People usually report the search's own best result, and here it is ten points too high. The nested estimate
# is nearer, but it is still five points too high.
#
# One study of 150 women is very noisy. So we ran forty studies, with
# `pd.DataFrame(map(study, range(40))).mean()`, which takes a few minutes. On average, the search reported
# 0.44 and nested cross-validation reported 0.39. The winner's true $F_1$ averaged 0.40. So nesting removes
# the optimistic bias, but it does not remove the noise.
#
# The five outer folds may select five different winners. That is not a problem, because you are measuring the
# search, and not one setting. To get the model that you will use, run the search once more on all of your
# rows.
#
# When you compare two methods, give each one its own search. Make the two searches about the same size, and
# use the same outer folds for both.
#
# ## Comparing methods across data sets
#
# A win on one data set says little about other data sets. To claim that a method is better *in general*, we
# need several problems. Each problem then counts as one observation, however many folds we used to measure
# it.
#
# The course has twelve data sets. But three of them describe the same yeast proteins, and two describe the
# same bacterial proteins. We keep only the first set from each source, which leaves nine.

# %%
names = ["wisconsin", "glass0", "yeast1", "haberman", "vehicle1"]
names += ["new-thyroid1", "ecoli3", "page-blocks0", "abalone9-18"]

aucs = pd.DataFrame(index=names, columns=list(methods), dtype=float)
for name in names:
    data = fm.datasets.load_keel(name)
    aucs.loc[name] = [fold_aucs(method, data, folds=5).mean() for method in methods]
aucs.round(3)

# %% [markdown]
# Let us compare the logistic model with the tree. The nine differences share no rows, so they need no
# correction. But their mean is a poor summary, for two reasons. First, the same gain in AUC is large on
# `wisconsin`, where little is left to gain, but small on `haberman`. Second, one difference is much larger
# than the others, so it dominates the mean.

# %%
differences = aucs["logistic"] - aucs["tree"]
show.leads(differences)

# %% [markdown]
# The simplest remedy is to count wins. The logistic model has eight wins and one defeat. If the methods were
# equally good, each data set would be like the toss of a fair coin. Nine coins can fall in $2^9 = 512$ ways.
# One of those ways has no defeat, and nine have exactly one defeat, which makes ten.
#
# The tree might have won just as clearly, so we double that count. This gives $p = 20/512$. The procedure is
# called the **sign test**. If a data set gives a tie, we leave it out.
#
# The sign test ignores whether a defeat was narrow or heavy. To use that information, rank the differences by
# size, ignoring their signs, as the picture does. Then add up the ranks of the defeats. Our only defeat has
# rank 4, so the sum is 4.
#
# If the methods were equally good, each rank would be a win or a defeat by the toss of a coin. In seven of
# the 512 patterns, the ranks of the defeats add up to 4 or less. One pattern has no defeat. Four have a
# single defeat, of rank 1, 2, 3 or 4. The last two patterns have two defeats each: at ranks 1 and 2, or at
# ranks 1 and 3. Doubling the count gives $p = 14/512$. This is **Wilcoxon's signed-rank test**, which is the
# usual choice across data sets.

# %%
print(f"sign test: {20 / 512:.3f} by hand, {stats.binomtest(8, 9).pvalue:.3f} by SciPy")
print(
    f"Wilcoxon:  {14 / 512:.3f} by hand, {stats.wilcoxon(differences).pvalue:.3f} by SciPy"
)
print(f"t-test:    {stats.ttest_1samp(differences, 0).pvalue:.3f}")

bigger = differences.copy()
bigger["abalone9-18"] = 0.25
print(
    f"t-test if the largest difference were 0.25: {stats.ttest_1samp(bigger, 0).pvalue:.3f}"
)

# %% [markdown]
# All three tests give a significant result, but the last line shows how oddly the t-test behaves. If the
# logistic model's best win had been *bigger*, the result would no longer be significant. The reason is that
# one extreme difference raises the standard error proportionally more than it raises the mean. The ranks
# would not have changed, so Wilcoxon's test would give the same result.
#
# These tests need enough data sets. With five data sets, even five wins give $p = 2/32$. So neither the sign
# test nor Wilcoxon's test can reach 0.05. Remember also that our nine problems are not a random sample of all
# problems. The conclusion applies only to problems like these.
#
# ### Exercise 2: rank the differences
#
# On six data sets, your method's result minus its rival's is 0.05, −0.02, 0.30, 0.01, 0.08 and 0.03. Carry
# out Wilcoxon's test by hand. Here a "loss" is a data set on which your method is behind. Give the two-tailed
# p-value to three decimal places.

# %%
by_hand = {"rank sum of the losses": ..., "p": ...}

ex.rank_the_leads.check(by_hand)

# %% [markdown]
# ## Multiple comparisons
#
# Why did we compare the logistic model with the tree? Four methods make six pairs, and each pair is another
# chance of a false alarm. Suppose that the methods were all equal, and the six tests were independent. The
# probability of at least one false alarm would be $1 - 0.95^6$, which is about one in four.
#
# This is the problem of **multiple comparisons**. It is like the winner's curse: the smallest of many
# p-values is small partly by luck.
#
# The set of tests is called a *family*. The probability of at least one false alarm in the family is the
# **family-wise error rate**. It cannot exceed the sum of the false-alarm probabilities of the separate tests,
# whether or not they are independent.
#
# The **significance level** of a test is the value that its p-value must fall below. If each of six tests
# uses the level $0.05/6$, the family-wise error rate is at most 5%. This is **Bonferroni's rule**.
#
# **Holm's method** gives the same guarantee, and it detects more real differences. Sort the p-values, and
# compare the smallest with $0.05/6$. If that result is significant, only five tests remain, so compare the
# next p-value with $0.05/5$. Continue in this way until a p-value is above its level. That result, and all
# the later ones, are not significant.

# %%
from itertools import combinations

pairs = {}
for a, b in combinations(methods, 2):
    d = (aucs[a] - aucs[b]).round(10)  # so that a tie is exactly 0
    pairs[f"{a} v. {b}"] = {
        "won": (d > 0).sum(),
        "lost": (d < 0).sum(),
        "p": stats.wilcoxon(d[d != 0]).pvalue,
    }

pairs = pd.DataFrame.from_dict(pairs, orient="index").sort_values("p", kind="stable")
pairs["level"] = 0.05 / np.array([6, 5, 4, 3, 2, 1])
pairs["significant"] = (pairs["p"] < pairs["level"]).cummin()  # stays False once False
pairs.round(4)

# %% [markdown]
# Three differences are significant. The nearest-neighbours method beats both the tree and naive Bayes, and
# the logistic model beats naive Bayes.
#
# The difference that we worked out by hand, between the logistic model and the tree, is no longer
# significant. Its $p = 0.027$ would have counted if it had been our only question, chosen before we saw the
# table. As one of six, it is weak evidence. So decide first which comparisons you care about. For example, if
# you test only your own method against each of three rivals, the family has three tests, and not six.
#
# ### Exercise 3: what Holm's method gains
#
# Give three p-values such that only one is significant by Bonferroni's rule, but all three are significant by
# Holm's method. Use a family-wise error rate of 5% for both.

# %%
three_p_values = ...

ex.holm_gains.check(three_p_values)

# %% [markdown]
# ### Exercise 4: your decision
#
# A forensic laboratory uses the logistic model to recognise one kind of window glass. It has 214 labelled
# fragments. It tries our other three methods, with four repeats of five folds. So each method has twenty
# differences in AUC from the logistic model.
#
# The next cell gives the mean and the standard deviation of those differences. It also gives the **critical
# value**, which is the value that $t$ must exceed for a difference to be significant.

# %%
fragments = fm.datasets.load_keel("glass0")
glass = pd.DataFrame({m: fold_aucs(m, fragments, folds=5, repeats=4) for m in methods})
challengers = glass.drop(columns="logistic").sub(glass["logistic"], axis=0)

for tests in [1, 3]:
    critical = stats.t.ppf(1 - 0.025 / tests, df=19)
    print(f"with {tests} in the family, t must exceed {critical:.2f}")
challengers.agg(["mean", "std"]).round(3)

# %% [markdown]
# The laboratory's report will name any method that has been shown to be better than the logistic model.
# Should it name `"naive Bayes"`, `"neighbours"`, `"tree"` or `"none"`?

# %%
shown_better = ...

ex.which_challenger.check(shown_better)

# %% [markdown]
# ## To take to work
#
# You have already seen two of the tools. Use `cross_val_score` around a `GridSearchCV` for nested
# cross-validation, and `stats.wilcoxon` across data sets. Neither scikit-learn nor SciPy has the corrected
# t-test, but it takes only a few lines. The same standard error also gives an interval, which says more than
# a p-value.

# %%
d = ours - theirs
se = np.sqrt(d.var(ddof=1) * (1 / len(d) + 1 / 9))  # 1/9 for ten folds, 1/4 for five
low, high = stats.t.interval(0.95, len(d) - 1, loc=d.mean(), scale=se)
p = 2 * stats.t.sf(abs(d.mean()) / se, len(d) - 1)

print(f"difference {d.mean():.3f} ({low:.3f} to {high:.3f}), p = {p:.3f}")

# %% [markdown]
# This p-value agrees with the one from `fm.corrected_t_test`. That function needs `test_fraction` for
# repeated folds, because it cannot tell from 100 results how large each test fold was.
#
# The trap is in the subtraction, which makes sense only if both methods used the same folds. A splitter that
# shuffles, and has no `random_state`, makes new folds each time it is used. Nothing will warn you of that.
#
# ## Recap
#
# Reusing the same rows gives more numbers, but little new evidence. With repeated folds, the ordinary t-test
# gives far too many false alarms, so use the corrected test. The best of many validation results is
# optimistically biased, so measure the whole search by nested cross-validation. The smallest of many p-values
# is misleading in the same way, so correct for the number of comparisons.
#
# To choose a test, first ask what your claim is about.
#
# | Your claim is about | The evidence is | Use |
# |---|---|---|
# | Two finished models | The test rows, or patients | Lesson 10's paired interval |
# | Two methods, on this problem | The same rows, however often you split them | Repeated folds, and the corrected t-test |
# | A method that you tuned | Rows that played no part in the tuning | Nested cross-validation |
# | Two methods, in general | Unrelated data sets | Wilcoxon's test |
# | Several of these at once | Every comparison that you looked at | Holm's method |
#
# ## Questions
#
# <details>
# <summary>You train two networks with ten random seeds each, on one fixed split. A t-test on the twenty results gives p = 0.001. What has it shown?</summary>
#
# It has shown that the seeds do not explain the difference on *this* training set and *this* test set. That
# is worth knowing. But every run used the same test rows, so the variance leaves out the chance of which rows
# were drawn. With enough seeds, any small difference would become significant. You still need an interval
# over the test rows.
#
# </details>
#
# <details>
# <summary>Does nested cross-validation give you a better model?</summary>
#
# No. You end with the same model as you would without it. What improves is your estimate of how well that
# model will do. And if you use the nested estimates to choose among many searches, the best of those
# estimates has a winner's curse of its own.
#
# </details>
#
# <details>
# <summary>Papers with many methods often show a Friedman test and a "critical difference" diagram. What are those?</summary>
#
# Rank the methods within each data set, and average each method's ranks. Friedman's test,
# `stats.friedmanchisquare`, asks whether those mean ranks differ at all. The diagram places the mean ranks on
# a line, and joins the methods that do not differ significantly.
#
# A method's mean rank depends on which other methods are in the study. So adding a third method can change
# the conclusion about two others. Wilcoxon's p-value for a pair depends on that pair alone.
#
# </details>
#
# ## Further reading
#
# - Demšar (2006), [Statistical Comparisons of Classifiers over Multiple Data
#   Sets](https://jmlr.org/papers/v7/demsar06a.html), the source of the usual advice.
# - Cawley and Talbot (2010), [On Over-fitting in Model Selection and Subsequent Selection Bias in Performance
#   Evaluation](https://jmlr.org/papers/v11/cawley10a.html). They show that the bias can be as large as the
#   differences between methods.
# - scikit-learn's [Statistical comparison of models using grid
#   search](https://scikit-learn.org/stable/auto_examples/model_selection/plot_grid_search_stats.html), which
#   applies the corrected test to a search's results, and gives a Bayesian version.
#
# The nine data sets are KEEL's versions of data from the UCI Machine Learning Repository. The Rotterdam
# tumour bank's data come from R's `survival` package. When your rows are too few to settle a question,
# [lesson 24](24_how_many_labels.ipynb) works out how many you need.
