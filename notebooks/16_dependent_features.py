# ---
# jupyter:
#   course:
#     minutes: 70
#     needs:
#     - '11'
#     - '14'
#     - '15'
#     part: II
#     question: Can naive Bayes be made less naive?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 16 · When features depend on each other
#
# The abalone is a sea snail. An old one has a heavy shell, but so does a big young one. A better sign of age
# is a shell that is heavy *for the amount of meat inside it*. Naive Bayes cannot use such a sign, because it
# treats each feature separately.
#
# Lesson 15 accepted this weakness, and sent the uncertain samples to a second stage. Why not improve naive
# Bayes itself?
#
# The paper names two extensions of naive Bayes, and rejects both. It says that tree-augmented naive Bayes is
# hard to train on few samples. It says that generalized naive Bayes allows only one pattern of dependence for
# the whole data set. It tests neither of them.
#
# We will build both models, and test those two objections. You will see how to find the best of millions of
# trees in a few steps, and what each model can and cannot express. Finally, we ask whether a better first
# stage makes a better hybrid.
#
# *You need naive Bayes from [lesson 11](11_bayes_classifier.ipynb), logistic regression from [lesson
# 14](14_f_measure_perceptron.ipynb) and the hybrid from [lesson 15](15_bayes_then_perceptron.ipynb). Allow 70
# minutes. The Gaussian forms of the two models, and all the experiments, are our additions to the paper.*
#
# We begin by fitting normal densities to two of the abalone's features, in two different ways. Both features
# measure how heavy the animal is.

# %%
import numpy as np
import pandas as pd
import sympy as sp
from scipy.special import expit
from scipy.stats import norm

import fmlearn as fm
from fmlearn.exercises import lesson16 as ex
from fmlearn.views import lesson16 as show

abalone = fm.datasets.load_keel("abalone9-18")  # positive: old, 18 rings; negative: 9
y = np.asarray(abalone.y)

show.two_beliefs(abalone.X[["Shucked_weight", "Shell_weight"]], y)

# %% [markdown]
# Each ellipse lies two standard deviations from the centre of a fitted density. The first panel treats the
# features as independent, so its ellipses cannot tilt. They are wide, and much of their area is empty.
#
# In the second panel, the weight of the shell may depend on the weight of the meat. The young animals now fit
# in a thin, tilted ellipse, and many of the old animals lie above it. The classes still overlap, but this
# model can see how they differ.
#
# ## Give each feature one parent
#
# The second panel uses two densities. The first says how common this amount of meat is. The second says how
# common this shell is, *given* that amount of meat. It is a **conditional density**, written
# $f(x_2 \mid x_1)$. The product of the two is the density of the pair.
#
# Any density of $d$ features can be written in this way, one feature at a time. This is the **chain rule of
# probability**:
#
# $$
# \begin{aligned}
# f(x) = {}&f(x_1)\; f(x_2 \mid x_1)\; f(x_3 \mid x_1, x_2) \\
# &\cdots f(x_d \mid x_1, \dots, x_{d-1}).
# \end{aligned}
# $$
#
# The formula is exact, but its last factors are as hard to estimate as the whole density. Naive Bayes
# simplifies it by dropping all the conditions, so that each factor is just $f(x_j)$.
#
# **Tree-augmented naive Bayes** (TAN) lets each feature depend on one other feature, called its **parent**.
# Only one feature, the **root**, has no parent. If the root is $x_1$, then
#
# $$f(x) = f(x_1) \prod_{j=2}^{d} f\bigl(x_j \mid x_{\mathrm{parent}(j)}\bigr).$$
#
# Draw a line from each feature to its parent. Each line is called an **edge**. The $d - 1$ edges connect all
# the features and make no loop, so they form a **tree**. (This is a tree in the sense of graph theory. It has
# nothing to do with a decision tree.)
#
# Both classes will use the same tree, but each class has its own densities. We must answer two questions. How
# do we fit the conditional density for one edge? And which edges should we choose?
#
# ## Fitting one edge
#
# Suppose that the shells of young animals weigh 100 g on average. Suppose also that every two extra grams of
# meat add one gram of shell. A shell of 130 g is then heavy for an animal with an average amount of meat. But
# it is just what we expect for an animal with 60 g of extra meat.
#
# So we should predict the shell from the meat by a straight line, and judge a shell by its distance from that
# line. Let us find the best line.
#
# We work within one class. Let feature $j$ have the parent $i$. Their means are $\mu_j$ and $\mu_i$, their
# variances are $\sigma_j^2$ and $\sigma_i^2$, and their correlation is $\rho$. Their covariance is then
# $\rho\,\sigma_i\sigma_j$. We model $x_j$ as a line with the slope $a$, plus normal noise $\varepsilon$:
#
# $$x_j = \mu_j + a\,(x_i - \mu_i) + \varepsilon.$$
#
# The noise $\varepsilon$ is the **residual**: the part of $x_j$ that the line does not predict. Solve for
# $\varepsilon$, and square it:
#
# $$
# \begin{aligned}
# \varepsilon^2 = {}&(x_j - \mu_j)^2 - 2a\,(x_j - \mu_j)(x_i - \mu_i) \\
# &+ a^2 (x_i - \mu_i)^2.
# \end{aligned}
# $$
#
# Now average each term over the samples. The two squares become variances, and the product becomes the
# covariance. So the variance of the residual is
#
# $$v(a) = \sigma_j^2 - 2a\,\rho\,\sigma_i\sigma_j + a^2\sigma_i^2.$$
#
# This is a parabola in $a$. It is lowest where its derivative, $-2\rho\,\sigma_i\sigma_j + 2a\,\sigma_i^2$,
# is zero. That gives the best slope, which we substitute into $v$:
#
# $$
# \begin{aligned}
# a &= \rho\,\sigma_j / \sigma_i, \\
# v &= \sigma_j^2 - 2\rho^2\sigma_j^2 + \rho^2\sigma_j^2 = \sigma_j^2\,(1 - \rho^2).
# \end{aligned}
# $$
#
# So the parent explains a share $\rho^2$ of the variance of $x_j$. The model now uses only the residual,
# which the parent could not predict. If $x_j$ is an exact copy of its parent, its residual is zero, and it
# adds no information.
#
# ## How much one edge improves the fit
#
# We measure the fit of a density by its **log-likelihood**: the average of $\log f$ over the training
# samples. A good model gives a high density to the data that we really saw.
#
# The residual is normal, with mean 0 and variance $v$. By the formula in lesson 11,
#
# $$\log f = -\tfrac12\log(2\pi v) - \frac{\varepsilon^2}{2v}.$$
#
# The average of $\varepsilon^2$ is $v$, so the last term averages to $-\tfrac12$. The log-likelihood is therefore
#
# $$L(v) = -\tfrac12\log(2\pi v) - \tfrac12.$$
#
# A smaller $v$ gives a higher log-likelihood, so our choice of $a$ is also the best by this measure. Without
# a parent, the variance is $\sigma_j^2$. With the parent, it is $\sigma_j^2(1 - \rho^2)$. So the edge raises
# the log-likelihood by
#
# $$
# \begin{aligned}
# I &= L\bigl(\sigma_j^2(1 - \rho^2)\bigr) - L(\sigma_j^2) \\
# &= -\tfrac12\log\frac{2\pi\sigma_j^2(1 - \rho^2)}{2\pi\sigma_j^2} \\
# &= -\tfrac12\log(1 - \rho^2).
# \end{aligned}
# $$
#
# This gain is the **mutual information** of the two features. It measures how much one of them tells us about
# the other.
#
# Our $n$ training samples consist of $A$ positives and $B$ negatives. The correlation is $\rho_{ij}^{+}$
# among the positives, and $\rho_{ij}^{-}$ among the negatives. To get the average gain over all the samples,
# we weight each class by its size:
#
# $$I_{ij} = \frac{A}{n}\,I(\rho_{ij}^{+}) + \frac{B}{n}\,I(\rho_{ij}^{-}).$$
#
# We call $I_{ij}$ the information of the edge. SymPy checks our formulas for $a$, $v$ and $I$.

# %%
a, rho = sp.symbols("a rho", real=True)
s_i, s_j, left_over = sp.symbols("sigma_i sigma_j left_over", positive=True)


def L(v):
    return -sp.log(2 * sp.pi * v) / 2 - sp.Rational(1, 2)


v = s_j**2 - 2 * a * rho * s_i * s_j + a**2 * s_i**2
(best,) = sp.solve(v.diff(a), a)
gain = L(s_j**2 * left_over) - L(s_j**2)  # left_over stands for 1 - ρ²

print("a =", best)
print("v:", sp.simplify(v.subs(a, best) - s_j**2 * (1 - rho**2)) == 0)
print("I:", sp.simplify(gain + sp.log(left_over) / 2) == 0)

# %% [markdown]
# ### Exercise 1: correlations that seem to cancel
#
# Two features have the correlation $+0.8$ among 50 positives, and $-0.8$ among 50 negatives. What is
# $I_{ij}$? Use natural logarithms, and give three decimals.

# %%
worth = ...

ex.link_worth.check(worth)

# %% [markdown]
# ## The best tree
#
# The density of a tree is a product, so its logarithm is a sum, with one term for each feature. Each
# feature's term is its term in naive Bayes, plus the gain from the edge to its parent. So
#
# $$
# \begin{aligned}
# &\text{log-likelihood of a tree} \\
# &\quad = \text{that of naive Bayes} + \sum_{\text{edges}} I_{ij}.
# \end{aligned}
# $$
#
# Two facts make the search easy. First, the information of an edge does not depend on the other edges.
# Second, it does not depend on which of its two features is the parent, because the correlation is the same
# in both directions. So the choice of root does not matter. We only need the tree with the greatest total
# information, which is called the **Chow-Liu tree**.
#
# There are $d^{d-2}$ possible trees. For ten features, that is a hundred million. But we can use a **greedy**
# algorithm, which takes the best choice at each step and never goes back.
#
# Start with any one feature. Look at all the edges that join a connected feature to a feature that is not yet
# connected. Add the one with the most information. Repeat until all the features are connected. This is
# **Prim's algorithm**.
#
# Why does this give the best tree? We show that after every step, all our edges belong to some best tree.
# That is true at the start, when we have no edges. Suppose that it is true now, and call that best tree $T$.
# Let $e$ be the edge that we add next.
#
# If $T$ contains $e$, there is nothing to prove. If it does not, then $T$ joins the two ends of $e$ by some
# other path. One end of $e$ is already connected, and the other end is not. So some edge $e'$ on that path
# also leads from a connected feature to an unconnected one.
#
# We could have chosen $e'$, but we chose $e$. So $e$ has at least as much information as $e'$. Now remove
# $e'$ from $T$, and add $e$. The result is still a tree, and its total information has not fallen. So it is
# also a best tree, and it contains all our edges, including $e$.
#
# ### Exercise 2: grow a tree by hand
#
# Four features have the correlations below, in both classes. Which three edges form the Chow-Liu tree? Write
# each edge as a string, such as `"ab"`.
#
# | | b | c | d |
# |---|---|---|---|
# | **a** | 0.9 | 0.8 | −0.3 |
# | **b** | | 0.7 | −0.1 |
# | **c** | | | −0.6 |

# %%
links = [..., ..., ...]

ex.grow_a_tree.check(links)

# %% [markdown]
# Here is the whole method, on the abalone's seven sizes and weights. As in lesson 11, we standardise the
# features and add a floor to the variances. The floor also keeps every $\rho^2$ below 1.
#
# Each class has a **covariance matrix** `c`. Its entry `c[i, j]` is the covariance of features `i` and `j`,
# and `c[j, j]` is the variance of feature `j`.

# %%
sizes = abalone.X.drop(columns=["Sex_M", "Sex_F", "Sex_I"])
x = ((sizes - sizes.mean()) / sizes.std(ddof=0)).to_numpy()
features = range(x.shape[1])

classes = [x[y == 1], x[y == 0]]
covariances = [np.cov(rows.T, ddof=0) + 0.03 * np.eye(len(features)) for rows in classes]


def information(i, j):
    rho_squared = np.array([c[i, j] ** 2 / (c[i, i] * c[j, j]) for c in covariances])
    return np.average(-np.log(1 - rho_squared) / 2, weights=[len(rows) for rows in classes])


parent = {0: None}
while len(parent) < len(features):
    candidates = [(i, j) for i in parent for j in features if j not in parent]
    i, j = max(candidates, key=lambda edge: information(*edge))
    parent[j] = i

show.tree(list(sizes), {(i, j): information(i, j) for j, i in parent.items() if j != 0})

# %% [markdown]
# The tree makes sense. Length is joined to diameter, and the weights of the parts are joined to the whole
# weight. (The shucked weight is the weight of the meat.)
#
# To classify a sample, we add up the conditional log-densities of its features, once for each class. The
# difference between the two sums, plus the prior term, is the log-odds.


# %%
def log_density(new, mean, c):
    total = norm.logpdf(new[:, 0], mean[0], np.sqrt(c[0, 0]))  # the root
    for j in features[1:]:
        i = parent[j]
        slope = c[i, j] / c[i, i]
        line = mean[j] + slope * (new[:, i] - mean[i])
        total += norm.logpdf(new[:, j], line, np.sqrt(c[j, j] - slope * c[i, j]))
    return total


log_f = [log_density(x, classes[k].mean(axis=0), covariances[k]) for k in (0, 1)]
log_odds = np.log(len(classes[0]) / len(classes[1])) + log_f[0] - log_f[1]

package = fm.TreeAugmentedNaiveBayes().fit(sizes, y)
print("same as the package:", np.allclose(log_odds, package.decision_function(sizes)))

# %% [markdown]
# ## Generalized naive Bayes
#
# The tree improves the densities. **Generalized naive Bayes** keeps the naive densities, and corrects the
# log-odds instead.
#
# Write $g_j(x_j)$ for feature $j$'s term of the log-odds in naive Bayes. We add a correction $b_j(x_j)$ to
# each term. The correction also depends on that one feature only:
#
# $$\ell(x) = \log\frac{A}{B} + \sum_j \bigl[g_j(x_j) + b_j(x_j)\bigr].$$
#
# Lesson 11 showed that such a correction can be enough. There, two equally good features had the correlation
# $\rho$. The true log-likelihood ratio (LLR) was the naive one divided by $1 + \rho$. So the right correction
# was to multiply each feature's term by the weight $1/(1 + \rho)$.
#
# ### Exercise 3: many correlated features
#
# Now take $d$ jointly normal features. Each has variance 1, mean $m$ for the positives, and mean 0 for the
# negatives. Within a class, every pair has the correlation $\rho$. As in lesson 11, the true LLR depends only
# on the sum of the features. What weight should each feature's term get?

# %%
d, rho = sp.symbols("d rho", positive=True)
weight = ...

ex.vote_weight.check(weight)

# %% [markdown]
# On real data, we must learn the corrections. We must learn them all *together*, because the right weight for
# one feature depends on which other features repeat its information. The simplest version has a weight $w_j$
# for each term, and a constant $w_0$:
#
# $$\ell = w_0 + \sum_j w_j\,g_j(x_j).$$
#
# This is logistic regression, with the terms $g_j$ as its features. We choose the weights that minimise the
# log loss. That loss is $-\log p$ for a positive ($y = 1$), and $-\log(1 - p)$ for a negative ($y = 0$).
# Substitute $p = e^{\ell}/(1 + e^{\ell})$:
#
# $$
# \begin{aligned}
# -\log p &= \log(1 + e^{\ell}) - \ell, \\
# -\log(1 - p) &= \log(1 + e^{\ell}).
# \end{aligned}
# $$
#
# So in both cases, the loss is $\log(1 + e^{\ell}) - y\,\ell$. As in lesson 14, its derivative with respect
# to $\ell$ is $p - y$. By the chain rule, its derivative with respect to $w_j$ is $(p - y)\,g_j$. So a
# confident mistake gives a large gradient to the weights of the terms that caused it.
#
# Let us try this on a case where we know the answer. We simulate two independent features, and put three
# copies of the first one in the table. Then we learn the weights by gradient descent.

# %%
rng = np.random.default_rng(0)
truth = np.arange(4000) % 2
first, second = rng.normal(loc=truth, size=(2, 4000))  # N(1, 1) against N(0, 1)
pasted = np.column_stack([first, first, first, second])
G = np.column_stack([np.ones(4000), pasted - 1 / 2])  # a constant, and the terms x - 1/2


def loss(w):
    return np.mean(np.logaddexp(0, G @ w) - truth * (G @ w))


def gradient(w):
    return (expit(G @ w) - truth) @ G / len(G)


w = np.array([0.0, 1, 1, 1, 1])  # naive Bayes
slopes = [(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(5)]
print("finite differences agree:", np.allclose(gradient(w), slopes))

for _ in range(300):
    w = w - gradient(w)
print("weights of the four terms:", ", ".join(f"{w_j:.2f}" for w_j in w[1:]))

# %% [markdown]
# We did not tell the model about the copies. Yet it gives each copy a weight of about one third, and gives
# the other feature a weight of about 1.
#
# `fm.GeneralizedNaiveBayes` adds two things to this model. First, each correction also includes a **spline**,
# which is a smooth curve made of a few pieces of parabola. So a term can change its shape as well as its
# size. Second, the corrections have an L2 penalty, as in lesson 14. This regularisation keeps the model close
# to naive Bayes when there are few samples.
#
# The idea is Larsen's ("Generalized Naive Bayes Classifiers", *SIGKDD Explorations*, 2005). His model does
# not assume normal densities, so ours is a simpler relative and not a reproduction.
#
# ### What the corrections cannot express
#
# However flexible the corrections are, the log-odds are still a sum of functions of one feature each. Such a
# model is a **generalized additive model**. With two features, it has the form
# $\ell(x_1, x_2) = h_1(x_1) + h_2(x_2)$. Compare its values at the four corners of a square:
#
# $$\ell(1, 1) + \ell(-1, -1) = \ell(1, -1) + \ell(-1, 1).$$
#
# This equation holds because both sides equal $h_1(1) + h_1(-1) + h_2(1) + h_2(-1)$. Suppose that $\ell$ were
# above 0 at the first two corners, and below 0 at the other two. The left side of the equation would then be
# above 0, and the right side below 0. That is impossible.
#
# But we need exactly that pattern if the features have the same sign in one class, and opposite signs in the
# other. It is an **interaction**: the effect of one feature depends on the value of another. The next cell
# simulates such data, and fits all three models.

# %%
models = {
    "naive": fm.NaiveBayes(),
    "tree": fm.TreeAugmentedNaiveBayes(),
    "generalized": fm.GeneralizedNaiveBayes(),
}

label = np.arange(4400) % 2
first, noise = np.random.default_rng(0).normal(size=(2, 4400))
sign = np.where(label == 1, 1, -1)
crossed = np.column_stack([first, sign * 0.9 * first + np.sqrt(1 - 0.9**2) * noise])

for name, model in models.items():
    model.fit(crossed[:400], label[:400])
    print(f"{name:<12} held-out accuracy {model.score(crossed[400:], label[400:]):.2f}")
show.regions(models, crossed[:400], label[:400])

# %% [markdown]
# In these simulated data, each feature alone is $N(0, 1)$ in both classes. The classes differ only in the
# sign of the correlation. The tree finds that difference, because it fits a separate slope for each class.
# The other two models can only fit noise, so they are no better than guessing.
#
# This supports the paper's objection to generalized naive Bayes, as we understand it. The model can correct
# for a dependence that both classes share. It cannot use a *difference* in dependence between the classes.
#
# ## What the extensions cost on small samples
#
# Both models have more parameters than naive Bayes, and each estimated parameter adds some error. Also, the
# tree always has $d - 1$ edges, even when the features are independent. It then fits the largest accidental
# correlations, which is overfitting.
#
# To measure these effects, we simulate eight features in a chain. Each feature has the correlation $\rho$
# with the one before it. Features 1, 3, 5 and 7 have a mean that is higher by 1 in the positives. The other
# four features have the same mean in both classes, so each is useless alone. But each shares some random
# noise with its neighbours. A classifier that knows this can subtract part of that noise. This is the best
# case for the tree, because the true distribution really is a Gaussian tree.
#
# The classes are equally common, so we can use the error rate. We compare it with the error rate of the Bayes
# classifier, which knows the true densities. Each result is the mean over eight training sets, and is
# measured on 1,000 new samples.

# %%
shift = np.array([1, 0] * 4)


def chain(n, rho, seed):
    x = np.random.default_rng(seed).normal(size=(n, 8))
    for j in range(1, 8):
        x[:, j] = rho * x[:, j - 1] + np.sqrt(1 - rho**2) * x[:, j]
    y = np.arange(n) % 2
    return x + np.outer(y, shift), y


def log_chain(x, rho):
    """The negatives' true log-density: the root, and each later feature about its line."""
    children = norm.logpdf(x[:, 1:], rho * x[:, :-1], np.sqrt(1 - rho**2))
    return norm.logpdf(x[:, 0]) + children.sum(axis=1)


records, trees, limits = [], {}, {}
for r in [0, 0.2, 0.4, 0.6, 0.8]:
    test_x, test_y = chain(1000, r, seed=100)
    true_log_odds = log_chain(test_x - shift, r) - log_chain(test_x, r)
    limits[r] = np.mean((true_log_odds > 0) != test_y)  # the Bayes classifier's own error
    for n in [10, 20, 40, 100, 400]:
        for seed in range(8):
            sample = chain(n, r, seed)
            wrong = [m.fit(*sample).predict(test_x) != test_y for m in models.values()]
            records.append([r, n, *np.mean(wrong, axis=1)])
        trees[r, n] = models["tree"].parents_

errors = pd.DataFrame(records, columns=["rho", "n", *models]).groupby(["rho", "n"]).mean()

# %% [markdown]
# Predict before you explore. When there is no correlation, how much worse is the tree than naive Bayes? And
# with $\rho = 0.8$, how many training samples does the tree need to beat naive Bayes: about 10, about 40, or
# about 400?

# %%
show.explore_cost(errors, limits, trees)

# %%
(100 * errors.loc[[0, 0.4, 0.8]]).round().astype(int).unstack("rho")  # per cent wrong

# %% [markdown]
# At $\rho = 0$, all seven edges of the tree are false. With 10 samples, its error rate is 39%, against 33%
# for naive Bayes. The gap closes only with hundreds of samples. So the paper's objection is real.
#
# At $\rho = 0.4$, the tree is worse at first, but it has caught up by 40 samples. At $\rho = 0.8$, it is
# better with just 10 samples. With 20 samples, its error rate is 8%, against 29% for naive Bayes. So the
# number of samples that the tree needs depends on how strong the dependence is.
#
# Look also at the right ends of the curves. At $\rho = 0.8$, naive Bayes still has an error rate of 27% with
# 400 samples. More data cannot correct a false assumption.
#
# The generalized model is the conservative choice. On small samples, its penalty keeps it close to naive
# Bayes, so it is hardly any worse. But it needs many more samples than the tree before it benefits from the
# dependence.
#
# ## As the hybrid's first stage
#
# The hybrid needs only the log-odds from its first stage. So either extension can replace naive Bayes,
# through the argument `first_stage=`. Everything else stays as in lesson 15's published hybrid, including the
# error-prone zone with $\tau = 0.9$.
#
# To save time, we use the eight KEEL data sets that have fewer than 1,000 rows. We pool the predictions of
# five folds, and compute their $F_1$.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict

names = ["wisconsin", "glass0", "haberman", "vehicle1"]
names += ["new-thyroid1", "ecoli3", "ecoli4", "abalone9-18"]
folds = StratifiedKFold(5, shuffle=True, random_state=0)

f1, zones = {}, []
for name in names:
    data = fm.datasets.load_keel(name)
    X, y = data.X.to_numpy(dtype=float), np.asarray(data.y)
    for kind, model in models.items():
        hybrid = fm.BayesFMeasureClassifier.as_published(first_stage=model)
        log_odds = cross_val_predict(model, X, y, cv=folds, method="decision_function")
        predicted = cross_val_predict(hybrid, X, y, cv=folds)
        f1[name, "alone", kind] = fm.confusion_matrix(y, log_odds > 0).f1
        f1[name, "hybrid", kind] = fm.confusion_matrix(y, predicted).f1
        sure, wrong = np.abs(log_odds) > np.log(9), (log_odds > 0) != y
        zones.append([kind, np.sum(~sure), np.sum(wrong), np.sum(wrong & sure)])

table = pd.Series(f1).unstack([1, 2]).loc[names, ["alone", "hybrid"]]
table.loc["mean"] = table.mean()
table.round(2)

# %% [markdown]
# Look first at the models alone. Naive Bayes has a mean $F_1$ of 0.59. The tree has 0.65, and the generalized
# model has 0.63.
#
# The tree's gain comes mostly from two data sets. On the abalone, its $F_1$ is more than double that of naive
# Bayes. The other is `vehicle1`, where lesson 11 found dependent features. On `ecoli4`, which has only 20
# positives, the tree gains nothing, and its hybrid is the worst of the three.
#
# Inside the hybrid, the gains are smaller: from 0.66 to 0.68 and 0.70. The second stage was already
# correcting some of the same mistakes. The second stage can also do harm: on the abalone, the tree is better
# alone.
#
# We used eight small data sets and one shuffle, and two of the data sets share their rows. So a difference of
# 0.02 is too small to rank the two extensions. But they differ greatly in where they make their mistakes. The
# next table adds up the counts over the eight data sets.

# %%
columns = ["first stage", "rows in the zone", "mistakes", "mistakes outside the zone"]
pd.DataFrame(zones, columns=columns).groupby("first stage", sort=False).sum()

# %% [markdown]
# Naive Bayes makes 378 of its 640 mistakes outside the zone, where the second stage cannot correct them. The
# tree makes fewer mistakes, but nearly half of them are still outside the zone.
#
# The generalized model makes only 49 mistakes outside the zone. It was trained on the log loss, which is
# largest for confident mistakes. So when this model is wrong, it is usually also uncertain. The hybrid needs
# exactly that quality in its first stage.
#
# There are two cautions. The generalized model also puts more rows in the zone. And the second stage will not
# correct every mistake that it sees.
#
# ### Exercise 4: choose a first stage
#
# While a machine is healthy, the readings of two sensors rise and fall together. When a coupling slips, each
# sensor keeps its usual mean and variance, but the two are no longer correlated. You have thousands of
# recordings of each kind. Would you use `"naive"`, `"tree"` or `"generalized"`?

# %%
choice = ...

ex.choose_a_model.check(choice)

# %% [markdown]
# ## In SciPy and scikit-learn
#
# Neither library has these two models, but each library can do the hardest step of one model.
#
# The Chow-Liu tree is a **maximum spanning tree**: the tree whose edges have the greatest total. SciPy finds
# the *minimum* spanning tree, so we multiply the information of every edge by $-1$.
#
# The weights of the features' terms come from a logistic regression. In scikit-learn, a large `C` turns the
# penalty off. (This `C` is not the learning rate.)

# %%
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn.linear_model import LogisticRegression

informations = np.array(
    [[information(i, j) if i < j else 0 for j in features] for i in features]
)
ours = {(min(i, j), max(i, j)) for j, i in parent.items() if j != 0}

for name, matrix in [("negated", -informations), ("not negated", informations)]:
    found = set(zip(*minimum_spanning_tree(matrix).nonzero(), strict=True))
    print(f"{name}: finds {len(found & ours)} of our {len(ours)} edges")

regression = LogisticRegression(C=1e6).fit(pasted - 1 / 2, truth)
print("weights of the four terms:", ", ".join(f"{w_j:.2f}" for w_j in regression.coef_[0]))

# %% [markdown]
# Both results agree with ours. If you forget the minus sign, SciPy returns the *worst* tree, with no warning.
# SciPy also reads a 0 as "no edge", which is how we left out half of the matrix.

# %% [markdown]
# ## Recap
#
# Tree-augmented naive Bayes lets each feature depend linearly on one parent. An edge raises the
# log-likelihood by its mutual information, $-\tfrac12\log(1 - \rho^2)$. These gains add up, so a greedy
# algorithm finds the best tree.
#
# Generalized naive Bayes keeps one term for each feature, and learns corrections to all the terms together.
# It can correct for information that is counted twice, but it cannot express an interaction.
#
# Both models estimate the dependence that naive Bayes ignores, so they need more data. Whether they do better
# depends on the strength of the dependence, and on the number of samples. To find out, use cross-validation
# on your own data.
#
# ## Questions
#
# <details>
# <summary>Is the tree with the highest likelihood also the tree that classifies best?</summary>
#
# Not always. The likelihood measures how well the model describes the features, whether or not that helps to
# separate the classes. If two useless features are nearly copies, the tree will still join them. Generalized
# naive Bayes does not have this problem, because it is fitted to predict the labels.
#
# </details>
#
# <details>
# <summary>Why not join every feature to every other?</summary>
#
# You can. Each class then has a full covariance matrix, and the model is called quadratic discriminant
# analysis. With 18 features, it needs 153 correlations for each class, but the tree needs only 17. Without a
# floor, it can be fitted only if each class has more samples than features. The rare class is often too
# small.
#
# </details>
#
# <details>
# <summary>Only one sample in twenty is positive. Which class decides the tree?</summary>
#
# Mostly the negatives, because $I_{ij}$ weights the classes by their size. That makes the choice stable, but
# the tree may miss a dependence that exists only among the positives. The slopes for the positives must still
# be fitted from their own few rows.
#
# </details>
#
# <details>
# <summary>Does an edge mean that one feature causes the other?</summary>
#
# No. We took the first column as the root only for convenience. Any other root reverses the direction of some
# edges, and gives the same density.
#
# </details>
#
# That completes the method. Part III applies it, and begins with the problem for which the paper designed it:
# [lesson 17, Diagnosing a gear](17_diagnosing_a_gear.ipynb).
#
# ## Further reading
#
# - Friedman, Geiger and Goldszmidt (1997), "Bayesian network classifiers", *Machine Learning* 29,
#   131–163. The paper that proposed tree-augmented naive Bayes, and tested it against naive Bayes and a
#   decision tree.
# - scikit-learn's guide to [linear and quadratic discriminant
#   analysis](https://scikit-learn.org/stable/modules/lda_qda.html).
#   Models in which every feature depends on every other, and how to regularise them on few samples.
