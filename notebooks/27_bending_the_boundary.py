# ---
# jupyter:
#   course:
#     minutes: 90
#     needs:
#     - '13'
#     - '14'
#     part: IV
#     question: How does the default classifier work, and can I write it?
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: course,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 27 · Bending the boundary
#
# A dose is harmful when it is too low, and also when it is too high. No linear classifier can predict
# positive on both sides, however well it is trained. Yet the default classifier,
# `fm.BayesFMeasureClassifier()`, managed it in lesson 15, and we never said how.
#
# In this lesson you will write that classifier, and check it against the package, sample by sample. Its
# non-linear decision boundary comes from solving one set of linear equations. You will also prove a useful
# shortcut. It gives the score that each training sample would have had *if it had been left out of training*,
# without a second fit.
#
# *You need the threshold theorem of [lesson 13](13_f_optimal_boundary.ipynb), logistic regression and the L2
# penalty from [lesson 14](14_f_measure_perceptron.ipynb), and products and inverses of matrices. Allow 90
# minutes. A good place for a break is before "Preparing the features".*

# %%
import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.spatial.distance import cdist
from sklearn.model_selection import StratifiedKFold, train_test_split

import fmlearn as fm
from fmlearn.exercises import lesson27 as ex
from fmlearn.models.energy import augment
from fmlearn.views import lesson27 as show

# %% [markdown]
# ## A score made of kernels
#
# A **kernel** is a function $k(x, m)$ that measures how similar two samples $x$ and $m$ are. There are many
# kinds. This lesson uses kernels that depend only on the distance between the samples. They equal 1 for two
# identical samples, and fall towards 0 as the distance grows.
#
# The best known is the **Gaussian kernel**, $k(x, m) = e^{-(x - m)^2}$. It is also called the **radial basis
# function (RBF) kernel**.
#
# Fix $m$ at one training sample, which we call a **landmark**. As a function of $x$, the kernel then looks
# like a bump, with its peak at the landmark. Multiply each landmark's kernel by a **coefficient** $a_m$,
# which may be positive or negative. Our score is the sum over all the landmarks:
#
# $$s(x) = \sum_m a_m\,k(x, m).$$
#
# We give each training sample a **target** $t$, which is $+1$ for a positive and $-1$ for a negative. We want
# each sample's score to be near its target.
#
# Here are 26 simulated doses, and each of them is a landmark. The cell computes the coefficients by an
# equation that we will derive in the next section.

# %%
rng, counts = np.random.default_rng(0), [3, 3, 20]
dose = rng.normal(np.repeat([-3, 3, 0], counts), np.repeat([0.6, 0.6, 1], counts))[:, None]
harmful = np.repeat([1, 1, 0], counts)

K = np.exp(-cdist(dose, dose, "sqeuclidean"))  # the similarity of every pair
coefficients = np.linalg.solve(K + 0.3 * np.eye(len(K)), 2 * harmful - 1)

grid = np.linspace(-5, 5, 201)
show.bumps(dose, harmful, grid, coefficients * np.exp(-((grid[:, None] - dose.T) ** 2)))

# %% [markdown]
# The score is above 0 on both sides, as we wanted. It is non-linear in $x$, but it is still *linear in the
# coefficients*. In effect, we have given each sample new features, which are its similarities to the
# landmarks. In those new features, the decision boundary is linear.
#
# ## Kernel ridge regression
#
# Write $\phi_i$ for the vector of sample $i$'s similarities to the landmarks, and $a$ for the vector of
# coefficients. The sample's score is then $s_i = \phi_i^\top a$.
#
# We will choose $a$ to make the squared errors $(s_i - t_i)^2$ small. Each sample has a weight $v_i$, which
# says how much its error counts. With enough landmarks we could make every error zero, but we would be
# fitting the noise in the data. So we add a penalty, and minimise the objective
#
# $$J(a) = \sum_i v_i\,(s_i - t_i)^2 + r\,a^\top K a.$$
#
# The matrix $K$ holds the similarity between each pair of landmarks. The number $r$ is the **regularisation
# strength**, which is also called the *ridge*. This method is **kernel ridge regression**.
#
# Two cases explain the form of the penalty. If the landmarks are far apart, $K$ is the identity matrix. Then
# $a^\top K a$ is the sum of the squared coefficients, which is lesson 14's L2 penalty.
#
# Now suppose that there are just two landmarks, at the same point. Every entry of $K$ is 1, so
# $a^\top K a = (a_1 + a_2)^2$. One landmark with the coefficient $a_1 + a_2$ would give the same score, and
# it would have the same penalty. So the penalty depends only on the function $s(x)$, and not on how many
# landmarks we used to build it.
#
# At the minimum of $J$, the gradient is 0. By the chain rule, sample $i$'s term has the gradient
# $2 v_i (s_i - t_i)\,\phi_i$. The penalty has the gradient $2rKa$, just as it would if $K$ and $a$ were
# single numbers. (To check this, write $a^\top K a$ as a double sum, and differentiate it with respect to one
# coefficient.) Add these gradients, divide by 2, and substitute $s_i = \phi_i^\top a$:
#
# $$\sum_i v_i\,\phi_i\,(\phi_i^\top a - t_i) + rKa = 0.$$
#
# Move the terms with $t_i$ to the right side. Everything that remains on the left multiplies $a$, so we
# collect it into one matrix, $N$:
#
# $$\boxed{\begin{aligned}
# N &= \sum_i v_i\,\phi_i \phi_i^\top + rK \\
# N a &= \sum_i v_i\,t_i\,\phi_i
# \end{aligned}}$$
#
# These are the **normal equations**, and there is one equation for each landmark. $J$ is a convex quadratic
# function, shaped like a bowl, so it has just one minimum. We need no starting point and no learning rate,
# and there is no local minimum to get stuck in.
#
# The equations are simpler if every sample is a landmark and has the weight 1. The $\phi_i$ are then the
# columns of $K$. So the sum in $N$ is $KK$, and the sum on the right side is $Kt$. The equations become
# $K(K + rI)\,a = Kt$, where $I$ is the identity matrix. It is then enough to solve
#
# $$(K + rI)\,a = t.$$
#
# ### Exercise 1: two landmarks by hand
#
# There are just two samples, a positive and a negative. Both are landmarks, their similarity is 0.5, and
# $r = 0.3$. Use the last equation to find the positive's coefficient, which is the `"height"` of its kernel.
# Then find the positive's score. Give three decimals.

# %%
the_positive = {"height": ..., "score": ...}

ex.two_bumps.check(the_positive)

# %% [markdown]
# ## Landmarks, weights and widths
#
# Three practical choices remain.
#
# **The landmarks.** The time to solve the equations grows with the cube of the number of landmarks. So on a
# large data set, we draw only a few hundred landmarks at random. Every sample still has its term in $J$. This
# is known as the **Nyström method**.
#
# If all the samples were equally likely to be drawn, the rare class would get very few landmarks. So we
# favour the rare class. We give each sample a random number between 0 and 1, and multiply it by the size of
# the sample's class. The samples with the lowest results become the landmarks.
#
# **The weights.** The rare class also needs enough weight in $J$. Weights of 1 would make all the samples
# count equally. Weights of one over the class's size would make the two classes count equally. We choose a
# compromise, which is one over the *square root* of the class's size.
#
# **The width.** A kernel's width says how fast the similarity falls with distance. We divide each distance by
# the mean distance between the landmarks. This gives a sensible width for any number of features.
#
# As in lesson 14, we also append a 1 to $\phi$, which gives the score an intercept. The intercept gets only a
# very small penalty.


# %%
def prepare(y, landmarks=300):
    """Return the targets, the weights, and which rows are landmarks."""
    size = np.where(y == 1, np.sum(y == 1), np.sum(y == 0))
    draws = np.random.RandomState(0).random_sample(len(y)) * size
    v = 1 / np.sqrt(size)
    return 2.0 * y - 1, v / v.mean(), np.argsort(draws)[:landmarks]


def similarities(rows, landmarks, distance="sqeuclidean", width=1):
    """Return a row φ for each sample."""
    unit = width * cdist(landmarks, landmarks, distance).mean()
    return augment(np.exp(-cdist(rows, landmarks, distance) / unit))


def ridge(Phi, t, v, chosen, r=0.3):
    """Solve the normal equations, and return the coefficients and N."""
    K = Phi[chosen, :-1] + 1e-6 * np.eye(len(chosen))  # landmarks may coincide
    N = Phi.T @ (v[:, None] * Phi) + r * block_diag(K, 0.01)
    return np.linalg.solve(N, Phi.T @ (v * t)), N


# %% [markdown]
# ## Leave-one-out scores
#
# We still have to choose a threshold for the score. The obvious way is to find the best threshold on the
# training samples. But that is data leakage, as in [lesson 08](08_honest_splits.ipynb). Each training
# sample's own label has moved its score towards its target. So these *fitted* scores separate the classes
# better than the scores of new samples will, and the best threshold for them may be wrong for new samples.
#
# What we want is each sample's **leave-one-out score**, $\tilde s_i$. This is the score that sample $i$ gets
# from a model that was fitted to all the other samples. For $n$ samples, that seems to need $n$ fits. We will
# prove in three steps that one fit is enough.
#
# **Step 1. A score is linear in the targets.** Solve the normal equations, to get
# $a = N^{-1} \sum_j v_j\,t_j\,\phi_j$. Then multiply by $\phi_i^\top$ to get the score:
#
# $$s_i = \sum_j v_j\,(\phi_i^\top N^{-1} \phi_j)\;t_j.$$
#
# $N$ does not depend on the targets, so each $t_j$ is multiplied by a fixed number. The number that
# multiplies the sample's *own* target, $t_i$, is called its **leverage**:
#
# $$h_i = v_i\,\phi_i^\top N^{-1} \phi_i.$$
#
# So if we change $t_i$ and nothing else, $s_i$ changes by $h_i$ times as much.
#
# **Step 2. A sample that agrees with the fit does not change the fit.** Let $\tilde a$ be the coefficients
# that are fitted without sample $i$, so that $\tilde s_i = \phi_i^\top \tilde a$. Now put the sample back,
# but give it the target $\tilde s_i$ in place of $t_i$.
#
# The objective now has two parts. The first part is the penalty and the terms of all the other samples. The
# second part is the new term, $v_i (s_i - \tilde s_i)^2$.
#
# The coefficients $\tilde a$ minimise the first part, because that is how we defined them. They also make the
# second part 0, which is the smallest value that a square can have. So $\tilde a$ minimises the whole
# objective. The objective has only one minimum, so the new fit is $\tilde a$. In words: if we give the sample
# the target that the other samples already predict for it, nothing changes. Its target and its score are then
# both $\tilde s_i$.
#
# **Step 3. Combine the two steps.** By step 2, changing the target from $t_i$ to $\tilde s_i$ changes the
# score from $s_i$ to $\tilde s_i$. By step 1, the change in the score is $h_i$ times the change in the
# target:
#
# $$\tilde s_i - s_i = h_i\,(\tilde s_i - t_i).$$
#
# Collect the terms in $\tilde s_i$ on the left, to get $(1 - h_i)\,\tilde s_i = s_i - h_i\,t_i$. Then divide
# by $1 - h_i$:
#
# $$\boxed{\tilde s_i = \frac{s_i - h_i\,t_i}{1 - h_i}}$$
#
# The numerator removes $h_i\,t_i$, which is the part of the score that came from the sample's own target.
# What remains came from the other samples, and the denominator scales it up. Everything on the right side
# comes from the one fit to all the samples.
#
# <details>
# <summary>Why J has only one minimum, and why we never divide by 0</summary>
#
# Both facts need $z^\top K z$ to be above 0 for every vector $z \ne 0$. A matrix with this property is
# **positive definite**. With our kernels, $K$ is positive definite whenever the landmarks are distinct. That
# is a known theorem, which we use without proof. The function `ridge` adds a small amount to the diagonal, so
# that the property also holds when some landmarks coincide.
#
# From the definition of $N$, for any vector $z$,
#
# $$z^\top N z = \sum_j v_j\,(\phi_j^\top z)^2 + r\,z^\top K z.$$
#
# If $z \ne 0$, the last term is above 0, and no other term is negative. So $z^\top N z > 0$. It follows that
# $Nz$ is never 0, and so $N$ has an inverse. Moving by $z$ from the solution of the normal equations raises
# $J$ by exactly $z^\top N z$. So every other point has a higher $J$.
#
# Next we show that $h_i < 1$. Choose $z = N^{-1}\phi_i$, and write $q = \phi_i^\top z$, so that
# $h_i = v_i\,q$. With this choice, $z^\top N z = z^\top \phi_i = q$. So $q$ is above 0.
#
# The displayed equation writes $z^\top N z$ as a sum. The term for $j = i$ is $v_i\,q^2$, and the rest of the
# sum is above 0. So $q > v_i\,q^2$. Dividing by $q$ gives $1 > v_i\,q = h_i$. ∎
#
# </details>
#
# The proof keeps the landmarks, the weights and the width fixed. So "leaving a sample out" means only that we
# remove its term from the objective. If it is a landmark, its kernel stays in the model. But its target no
# longer affects any coefficient.


# %%
def left_out(Phi, t, v, a, N):
    solved = np.linalg.solve(N, Phi.T)  # column i is N⁻¹ φ
    s, h = Phi @ a, v * np.sum(Phi * solved.T, axis=1)
    return (s - h * t) / (1 - h)


# %% [markdown]
# A proof can be right while its code is wrong. So we check the formula by really leaving out some samples,
# one at a time. We leave a sample out by giving it the weight 0.
#
# The data describe the outlines of four model vehicles, and the positives show one particular car. The
# distance here is the sum of absolute differences, which SciPy calls `"cityblock"`.


# %%
def halves(name, columns=slice(None)):
    data = fm.datasets.load_keel(name)
    x, y = data.X.loc[:, columns].to_numpy(float), np.asarray(data.y)
    return train_test_split(x, y, test_size=0.5, stratify=y, random_state=0)


def f1(y, predicted):
    return fm.confusion_matrix(y, predicted).f1


x, new, y, truth = halves("vehicle1")
z, z_new = x / x.std(axis=0), new / x.std(axis=0)
t, v, chosen = prepare(y)
Phi = similarities(z, z[chosen], "cityblock")
a, N = ridge(Phi, t, v, chosen)
loo = left_out(Phi, t, v, a, N)

for i in range(4):
    without = v.copy()
    without[i] = 0
    refitted, _ = ridge(Phi, t, without, chosen)
    print(
        f"sample {i}: fitted {Phi[i] @ a:.4f}, by the formula {loo[i]:.4f},",
        f"refitted {Phi[i] @ refitted:.4f}",
    )

# %% [markdown]
# The formula agrees with the refitted models. Now let us compare three kinds of score: the fitted scores of
# the training samples, their leave-one-out scores, and the scores of new samples.

# %%
scores = {
    "fitted": (y, Phi @ a),
    "leave-one-out": (y, loo),
    "new": (truth, similarities(z_new, z[chosen], "cityblock") @ a),
}
for name, (labels, values) in scores.items():
    print(f"{name:>13}: F1 = {f1(labels, values > 0):.2f} at a threshold of 0")
show.rehearsal(scores)

# %% [markdown]
# The fitted scores separate the classes almost perfectly, and give an $F_1$ of 0.94. The leave-one-out scores
# give 0.59, and the new samples give 0.61. So the leave-one-out scores behave like the scores of new samples,
# and the fitted scores do not. We will therefore choose the threshold on the leave-one-out scores.
#
# ### Exercise 2: an isolated sample
#
# A landmark lies so far from all the other samples that its similarity to them is 0. It has the weight $v$,
# the regularisation strength is $r$, and there is no intercept. Write down the part of $J$ that contains this
# landmark's coefficient, and minimise that part. Then find the landmark's leverage from the result.

# %%
import sympy as sp

v, r = sp.symbols("v r", positive=True)

leverage = ...

ex.lonely.check(leverage)

# %% [markdown]
# ## The effect of the width and the regularisation
#
# To see the decision boundary itself, we go back to two features of `yeast3`. The explorer's bars give the
# $F_1$ of the fitted scores, of the leave-one-out scores, and of new samples. Suppose that you make the
# kernel narrow and the regularisation weak. Which bars will go up, and which will go down?

# %%
pair, new_pair, y2, truth2 = halves("yeast3", ["Mcg", "Alm"])
scale = pair.std(axis=0)
t2, v2, chosen2 = prepare(y2, landmarks=150)
landmarks, plane = pair[chosen2] / scale, show.grid_over(pair)

fits = {}
for width in [0.003, 0.01, 0.03, 0.1, 0.3, 1, 10]:
    seen, unseen, drawn = (
        similarities(rows / scale, landmarks, width=width)
        for rows in (pair, new_pair, plane)
    )
    for strength in [0.003, 0.03, 0.3, 3, 30]:
        a2, N2 = ridge(seen, t2, v2, chosen2, strength)
        F = {
            "fitted": f1(y2, seen @ a2 > 0),
            "leave-one-out": f1(y2, left_out(seen, t2, v2, a2, N2) > 0),
            "new": f1(truth2, unseen @ a2 > 0),
        }
        fits[width, strength] = drawn @ a2, F

for width, strength in [(0.003, 0.003), (0.1, 0.3), (1, 0.3), (1, 3), (10, 30)]:
    F = ", ".join(f"{name} {value:.2f}" for name, value in fits[width, strength][1].items())
    print(f"width {width:<5} r {strength:<5}  F1: {F}")
show.explore_bending(fits, pair, y2, ["Mcg", "Alm"])

# %% [markdown]
# A narrow kernel with weak regularisation breaks the positive region into many small pieces. The first bar
# rises, while the other two fall. That is overfitting, and the leave-one-out scores reveal it without any
# test data.
#
# A wide kernel with strong regularisation makes the score too flat. All three bars then fall, which is
# underfitting.
#
# Between these extremes, a broad range of settings works about equally well. That is why the package can fix
# the width at 1. For $r$ it tries just 0.3 and 3. It keeps the value whose leave-one-out scores are nearer to
# their targets.
#
# ### Exercise 3: cross-validation from one fit
#
# Write the error by which $r$ is chosen. Take the simple case, in which every sample is a landmark with the
# weight 1, and there is no intercept. The vector of fitted scores is then $St$, where $S = K(K + rI)^{-1}$.
# Return the mean squared difference between the *leave-one-out* scores and the targets, without refitting.


# %%
def left_out_error(K, t, r):
    return ...


ex.left_out_error.check(left_out_error)

# %% [markdown]
# ## Preparing the features
#
# Our kernels use only the distances between samples. Two things can make those distances misleading.
#
# **Outliers.** One enormous value inflates a feature's standard deviation. Standardising then squeezes all
# the ordinary values together, so that they no longer affect the distance.
#
# We prevent this in three steps. First, subtract the feature's median. Then measure the spread by the
# **median absolute deviation**, which is the median size of the values that result. Divide by twice that
# spread. Outliers hardly affect a median. Second, apply the function $\operatorname{arcsinh}$. It is nearly
# linear near 0, and it grows like a logarithm far from 0, so it shrinks only the extreme values. Third,
# divide by the standard deviation of the result.
#
# **Useless features.** Each useless feature adds noise to every distance. To find such features, we make a
# first fit, and measure how fast its score changes along each feature.
#
# By the chain rule, the derivative of $e^{-(x - m)^2}$ is $2(m - x)\,e^{-(x - m)^2}$. The derivative of the
# score is the sum of these terms over the landmarks, each multiplied by its coefficient. We compute this
# derivative at every landmark, square it, and take the mean. The result is the feature's **relevance**.
# Finally we rescale the relevances to have a mean of 1, so constant factors such as the 2 do not matter.
#
# To test the idea, the next cell adds four columns of pure noise to the two real features.


# %%
def squash(x, new):
    z, z_new = np.zeros(x.shape), np.zeros(new.shape)  # a constant feature stays at 0
    for j, column in enumerate(x.T):
        middle = np.median(column)
        if np.any(column != middle):
            unit = 2 * np.median(np.abs(column[column != middle] - middle))
            shrunk = np.arcsinh((column - middle) / unit)
            z[:, j] = shrunk / shrunk.std()
            z_new[:, j] = np.arcsinh((new[:, j] - middle) / unit) / shrunk.std()
    return z, z_new


def relevance(landmarks, a):
    kernels = similarities(landmarks, landmarks)[:, :-1]
    terms = kernels * a[:-1]  # each kernel times its coefficient
    slopes = [terms[i] @ (landmarks - here) for i, here in enumerate(landmarks)]
    squared = np.mean(np.square(slopes), axis=0)
    return squared / squared.mean()


noisy = np.column_stack([pair, np.random.default_rng(0).normal(size=(len(pair), 4))])
padded, _ = squash(noisy, noisy)
first, _ = ridge(similarities(padded, padded[chosen2]), t2, v2, chosen2)
names = ["Mcg", "Alm", "noise 1", "noise 2", "noise 3", "noise 4"]
pd.DataFrame([relevance(padded[chosen2], first)], ["relevance"], names).round(1)

# %% [markdown]
# The four noise columns all get a low relevance. A second fit can now multiply each feature by its relevance,
# so that the noise hardly affects the distances.
#
# But relevances that are learnt from a few positives can be wrong, and no single distance suits every
# problem. So we keep both fits, and average their scores.
#
# The first fit treats all the features alike, and its distance is the sum of squared differences. This gives
# the smooth Gaussian kernel. The second fit multiplies the features by their relevances, and its distance is
# the sum of absolute differences. This gives the **Laplacian kernel**, which has a sharp peak. We call the
# mean of the two scores the *average score*.


# %%
def one_score(z, y, z_new, distance):
    """Return the leave-one-out scores, the scores of the new rows, and the coefficients."""
    t, v, chosen = prepare(y)
    Phi, tried = similarities(z, z[chosen], distance), []
    for r in [0.3, 3]:
        a, N = ridge(Phi, t, v, chosen, r)
        loo = left_out(Phi, t, v, a, N)
        tried.append((v @ (loo - t) ** 2, loo, a))
    _, loo, a = min(tried, key=lambda fit: fit[0])
    return loo, similarities(z_new, z[chosen], distance) @ a, a


def average_score(x, y, new):
    """Return the average score: leave-one-out for the training rows, then for the new rows."""
    z, z_new = squash(x, new)
    first, first_new, a = one_score(z, y, z_new, "sqeuclidean")
    _, _, chosen = prepare(y)
    relevances = relevance(z[chosen], a)
    second, second_new, _ = one_score(z * relevances, y, z_new * relevances, "cityblock")
    return (first + second)[:, None] / 2, (first_new + second_new)[:, None] / 2


# %% [markdown]
# ## The threshold, and the finished classifier
#
# So far, no step has used the F-measure. It enters only through the threshold. Lesson 13 proved that the best
# threshold for a probability is $F^*/(1+\beta^2)$, where $F^*$ is the best $F_\beta$ that any threshold can
# reach.
#
# Our average score is not a probability. So we fit a logistic regression that has this score as its only
# feature, and use the probability that it gives. We fit it to the leave-one-out scores, and we estimate $F^*$
# from them too. This is lesson 13's **plug-in rule**.
#
# The final score $u$ is the sample's log-odds, minus the log-odds of the threshold. So a sample is predicted
# positive when $u > 0$. The next cell completes the classifier, and compares it with the package's on four
# data sets.

# %%
from scipy.special import logit
from sklearn.linear_model import LogisticRegression


def plug_in(loo, y, scored, beta=1, C=100):  # a large C is a slight penalty
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-8).fit(loo, y)
    log_odds = model.decision_function
    best = fm.best_threshold(y, log_odds(loo), lambda cm: cm.fbeta(beta))
    return log_odds(scored) - logit(best.value / (1 + beta**2))


def classify(x, y, new, beta=1):
    loo, scored = average_score(x, y, new)
    return plug_in(loo, y, scored, beta)


for name in ["wisconsin", "vehicle1", "yeast3", "ecoli3"]:
    seen, unseen, known, _ = halves(name)
    ours = classify(seen, known, unseen)
    theirs = fm.BayesFMeasureClassifier().fit(seen, known).decision_function(unseen)
    print(
        f"{name:>9}: the same prediction on {np.sum((ours > 0) == (theirs > 0))} of {len(ours)},",
        f"and every u within 0.01: {np.allclose(ours, theirs, rtol=0, atol=0.01)}",
    )

# %% [markdown]
# You have now written the default classifier. The package does two more things.
#
# First, it asks whether naive Bayes should classify some of the samples, as in [lesson
# 15](15_bayes_then_perceptron.ipynb). The answer is nearly always no, as it was here.
#
# Second, it has safeguards for awkward data. For example, it clips extreme outliers. And with only two or
# three positives, their leave-one-out scores can be low by chance. The logistic regression would then get a
# negative slope, which would reverse the ranking. So the package forces that slope to stay above 0.
#
# ## Which part improves F1?
#
# You may have noticed that something is missing. Lesson 14 worked hard to train on the smoothed $F$, but this
# classifier never does so. Would that help?
#
# To find out, we keep the average score, and replace only the last stage. One alternative is lesson 15's
# linear classifier, trained on $F$ by L-BFGS. (In the package, `landmarks=0` asks for no kernel, which leaves
# that linear classifier.) Another alternative is a fixed threshold of 0, which does not aim at $F$ at all.
#
# We also want to know how much the kernels help. So a fourth version applies the plug-in rule to the original
# features, with no kernels. The table gives each version's mean $F_1$ over the twelve data sets, and how far
# it is behind the default.

# %%
from sklearn.preprocessing import StandardScaler


def four_versions(x, y, new):
    loo, scored = average_score(x, y, new)
    on_f = fm.BayesFMeasureClassifier(landmarks=0, share=1).fit(loo, y)
    scaled = StandardScaler().fit(x).transform
    return {
        "kernels, plug-in rule": plug_in(loo, y, scored) > 0,
        "kernels, trained on F": on_f.predict(scored) == 1,
        "kernels, threshold 0": scored[:, 0] > 0,
        "linear, plug-in rule": plug_in(scaled(x), y, scaled(new), C=1) > 0,
    }


folds, results = StratifiedKFold(3, shuffle=True, random_state=0), {}
for name in fm.datasets.keel_names():
    data = fm.datasets.load_keel(name)
    features, labels = pd.get_dummies(data.X).to_numpy(float), np.asarray(data.y)
    parts = [
        pd.DataFrame(four_versions(features[fit], labels[fit], features[test]), index=test)
        for fit, test in folds.split(features, labels)
    ]
    predicted = pd.concat(parts).sort_index()
    results[name] = {version: f1(labels, predicted[version]) for version in predicted}

results = pd.DataFrame(results).T
behind = results.rsub(results["kernels, plug-in rule"], axis=0)
summary = {
    "mean F1": results.mean(),
    "behind": behind.mean(),
    "standard error": behind.sem(),
}
pd.DataFrame(summary).round(3)

# %% [markdown]
# The kernels add about 0.04 to the mean $F_1$. Choosing the threshold for $F$ adds about 0.02. Each of these
# gains is only about twice its standard error, so their sizes are uncertain.
# Several of the data sets share their samples, so even those standard errors are somewhat too small.
#
# Training on $F$ and using the plug-in rule give results that we cannot tell apart. If we had compared
# training on $F$ only with the threshold of 0, it would have looked like a success. That is why the choice of
# baseline matters.
#
# The tie agrees with lesson 14. Training on $F$ can win when the model is *misspecified*, which means that it
# cannot represent the true probabilities. But the kernels make the model flexible, so little is left to gain.
# The package therefore uses the simpler method.
#
# Two cautions apply. We looked at these twelve data sets while we designed the classifier, so the gain from
# the kernels may be optimistically biased. And a linear model is not the strongest rival. [Lesson
# 19](19_keel_benchmark.ipynb) compares the finished classifier with other non-linear models.
#
# ### Exercise 4: diagnose a kernel
#
# You try a kernel of your own. The fitted scores separate the training samples perfectly. The leave-one-out
# scores are all nearly the same number, and their AUC is no better than chance. A linear model does well on
# the same features. What do you change first?
#
# - `"smaller r"`: Make the regularisation weaker.
# - `"new threshold"`: Move the threshold.
# - `"fitted scores"`: Keep the model, but choose the threshold on the fitted scores, since they are better.
# - `"wider kernel"`: Increase the width of the kernel.

# %%
change = ...

ex.symptoms.check(change)

# %% [markdown]
# ## To take to work
#
# scikit-learn has the main parts. `Nystroem` draws the landmarks and computes the similarities. It also
# transforms them, so that an ordinary L2 penalty on the result equals our $a^\top K a$. To choose the
# threshold, we use cross-validation in place of the leave-one-out scores.

# %%
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline

for label, scaling in [("scaled", StandardScaler()), ("not scaled", "passthrough")]:
    kernels = Nystroem(n_components=200, random_state=0)
    pipeline = make_pipeline(scaling, kernels, RidgeClassifier(alpha=0.3))
    model = TunedThresholdClassifierCV(pipeline, scoring="f1", thresholds=20, cv=3)
    model.fit(x, y)
    print(f"{label:>10}: F1 = {f1(truth, model.predict(new)):.2f} on the vehicles")

# %% [markdown]
# The trap is the width. `Nystroem` does not measure the width from the data, as we did. It assumes that each
# feature has a standard deviation of about 1. On unscaled features, the kernel can be so narrow that no
# sample is similar to any other. No error message tells you so.
#
# ## Recap
#
# A kernel turns a sample into new features, which are its similarities to the landmarks. A linear model in
# those features can have a decision boundary of almost any shape. Kernel ridge regression fits such a model
# by solving one set of linear equations.
#
# The fitted scores are optimistically biased, because each sample's own target affects its score. The
# leverage measures that effect. So one fit gives every leave-one-out score, by the formula
# $\tilde s_i = (s_i - h_i t_i)/(1 - h_i)$.
#
# The default classifier averages the scores of two such models. It then turns the average into a probability,
# and applies the plug-in rule for the $F_\beta$ that you ask for.
#
# ## Questions
#
# <details>
# <summary>The leverages do not depend on the targets. What do they depend on, and which samples have a high leverage?</summary>
#
# They depend on where the samples lie, and on their weights. A sample with many close neighbours has a low
# leverage, because the neighbours' targets mostly decide its score. An isolated sample has a high leverage,
# and so does a sample with a large weight. So the fitted scores are most optimistic for the rare class, which
# is the class that matters most for $F$.
#
# </details>
#
# <details>
# <summary>Is the F1 of the leave-one-out scores a fair estimate for the finished classifier?</summary>
#
# Not quite. The relevances were learnt from all the labels. And both $r$ and the threshold were chosen on
# those same leave-one-out scores. The scores are good enough for choosing a threshold. For a figure to
# report, keep a test set.
#
# </details>
#
# <details>
# <summary>Every patient has five rows. What goes wrong?</summary>
#
# When one row is left out, four very similar rows remain in the training set. So the leave-one-out scores are
# optimistically biased too, and the threshold suits patients whom the model has already seen. You need to
# leave out whole patients, but the formula leaves out only rows. Choose the threshold on grouped folds, as in
# lesson 08.
#
# </details>
#
# [Lesson 28, Training for F today](28_training_for_f_today.ipynb) compares the plug-in rule with class
# weights, and with a loss that neural networks use.
#
# ## Further reading
#
# - Rudi, Camoriano and Rosasco (2015), "Less is more: Nyström computational regularization",
#   [arXiv:1507.04717](https://arxiv.org/abs/1507.04717). It explains why a random subset of landmarks can do
#   as well as all of them, and how using fewer landmarks acts as extra regularisation.
# - scikit-learn's
#   [`RidgeCV`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.RidgeCV.html), which
#   chooses the regularisation strength by leave-one-out error, as in exercise 3.
