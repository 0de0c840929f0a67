# ---
# jupyter:
#   course:
#     minutes: 80
#     needs:
#     - '05'
#     part: II
#     question: How can a line learn from its mistakes?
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
# # 12 · The perceptron
#
# Here is a way to learn that seems too simple to work. Keep a straight decision boundary, and look at one
# sample at a time. If the sample is on the correct side, do nothing. If it is on the wrong side, move the
# boundary in that sample's favour. Ignore all the other samples, even those that you corrected a moment ago.
#
# Each correction can undo earlier ones. Why should this process ever end?
#
# It does end, if there is some straight boundary that classifies every sample correctly. The proof is one of
# the prettiest in the subject. In this lesson you will meet gradient descent, derive the perceptron from it,
# and prove that the perceptron stops. Then you will see what happens when no straight boundary is perfect,
# which is the usual case with real data.
#
# *You need the dot product, partial derivatives, and $F_1$ from [lesson 05](05_one_number.ipynb). Allow 80
# minutes. A good place for a break is before "Why the perceptron stops".*
#
# The paper of Ma and Yang calls this method the ordinary perceptron. We have reconstructed its loss and its
# update from the paper's text. The paper mentions that the method converges. The proof below is the classical
# one, and the experiments are ours.

# %%
import numpy as np
import pandas as pd
import sympy as sp

import fmlearn as fm
from fmlearn.exercises import lesson12 as ex
from fmlearn.views import lesson12 as show

# %% [markdown]
# ## Two tricks of notation
#
# A **linear classifier** multiplies each of the $d$ features by a weight, and adds up the results. It also
# adds a constant, called the **intercept** or bias. The result is the score $u$:
#
# $$u = w_1 x_1 + \dots + w_d x_d + w_{d+1}.$$
#
# The classifier predicts positive when $u > 0$. Its decision boundary, $u = 0$, is a point if there is one
# feature, a line if there are two, and a plane if there are three. We will not estimate any densities. We
# will search for the weights directly.
#
# The first trick lets us treat the intercept like any other weight. Append a 1 to every sample, to make the
# **augmented sample** $X = (x_1, \dots, x_d, 1)$. The intercept is now the weight of that last feature. (In
# the formulas of this lesson, $X$ is one sample, and not the whole table.)
#
# Put all the weights in one vector $W$. The score is then the **dot product** of $W$ and $X$: the sum of the
# products of their matching entries. We write it $u = W^\top X$, or `W @ X` in NumPy.
#
# The second trick lets us treat both classes alike. We want $W^\top X > 0$ for the positives, and
# $W^\top X < 0$ for the negatives. But $W^\top X < 0$ means the same as $W^\top(-X) > 0$. So we multiply
# every negative sample by $-1$, *including its appended 1*. This step is called **sign normalisation**. After
# it, one condition applies to every sample:
#
# $$
# \begin{gathered}
# W^\top X > 0 \quad\text{means correct}, \\
# W^\top X \le 0 \quad\text{means a mistake}.
# \end{gathered}
# $$
#
# For the rest of this lesson, $X$ is a sample that has been both augmented and sign-normalised. Sign
# normalisation needs the label, so it is only for training. To classify a new sample, we just augment it and
# look at the sign of $u$.
#
# Let us apply both tricks to the smallest possible problem. It has one feature, a positive at $x = 2$, and a
# negative at $x = 1$.


# %%
def normalised(x, y):
    """Append a 1 to each row of x, and negate the rows of the negatives."""
    augmented = np.column_stack([x, np.ones(len(x))])
    return np.where(y[:, None] == 1, augmented, -augmented)


pair_x, pair_y = np.array([[2], [1]]), np.array([1, 0])
pair = normalised(pair_x, pair_y)
print(pair)

# %% [markdown]
# So we need weights with $2w_1 + w_2 > 0$ and $-w_1 - w_2 > 0$. You can find some by trial, such as
# $W = (2, -3)$, which puts the boundary at $x = 1.5$. But for thousands of samples, we will need a method.
#
# ## Gradient descent
#
# First we choose a **loss function** $J(W)$, also called a criterion. It is a number that says how bad the
# weights are. (It is not related to Youden's $J$.) Then we lower the loss in many small moves. This is like
# walking down a mountain in fog: you cannot see the valley, but you can feel the slope under your feet.
#
# The **gradient** $\nabla J$ is the vector of the partial derivatives of $J$, one for each weight. Suppose
# that we move the weights by a small vector $h$. Each weight then changes $J$ a little. That change is
# roughly the weight's partial derivative, multiplied by the distance that the weight moved. These changes add
# up, and their sum is a dot product:
#
# $$J(W + h) \approx J(W) + \nabla J^\top h.$$
#
# A dot product equals the product of the two vectors' lengths and the cosine of the angle between them. So
# among all moves of a given length, $J$ falls most when that cosine is $-1$. The move $h$ then points in the
# direction opposite to the gradient.
#
# So we take $h = -C\,\nabla J$. The number $C > 0$ is the **learning rate**, which sets the size of the move.
# We write $\|h\|$ for the length of a vector, so that $\|h\|^2 = h^\top h$. The change in $J$ is then about
#
# $$\nabla J^\top h = -C\,\nabla J^\top \nabla J = -C\,\|\nabla J\|^2,$$
#
# which is never positive. Repeating this move is **gradient descent**. If $W(k)$ is the vector of weights
# after $k$ moves, then
#
# $$W(k+1) = W(k) - C\,\nabla J\bigl(W(k)\bigr).$$
#
# Our approximation holds only for small moves, so a large move may raise the loss. Let us try three learning
# rates on the loss $J = w^2$. It has only one weight, and its derivative is $2w$.


# %%
def descend(w, C, steps=5):
    path = [w]
    for _ in range(steps):
        w = w - C * 2 * w
        path.append(w)
    return np.array(path)


show.descent({C: descend(1.0, C) for C in [0.1, 0.8, 1.1]})

# %% [markdown]
# With a small learning rate, the weight approaches the minimum slowly. With a larger one, the weight jumps
# past the minimum, but it still gets closer each time. If the learning rate is too large, each move ends
# further from the minimum than it began.
#
# Gradient descent has another weakness: it stops wherever the gradient is zero. That point may be only a
# **local minimum**, which is lower than the points near it but is not the lowest of all.
#
# ### Exercise 1: the largest safe learning rate
#
# Now take the loss $J = a w^2$, with $a > 0$. Gradient descent approaches $w = 0$ whenever $C$ is positive
# and below some limit. Find that limit in terms of `a`.

# %%
a = sp.symbols("a", positive=True)
limit = ...

ex.safe_step.check(limit)

# %% [markdown]
# ## A loss that has a useful gradient
#
# The obvious loss is the number of mistakes, but gradient descent cannot use it. A tiny change in $W$ almost
# never moves a sample across the boundary. So the number of mistakes stays the same, and its gradient is zero
# almost everywhere.
#
# We need a loss that measures *how* wrong a sample is. For one sample, the **perceptron criterion** is
#
# $$J_p(W) = \tfrac12\,\bigl(|W^\top X| - W^\top X\bigr).$$
#
# There are two cases. If the sample is correct, then $W^\top X > 0$, so the two terms cancel and the loss
# is 0. If the sample is a mistake, then $|W^\top X| = -W^\top X$, so
#
# $$J_p = \tfrac12\,\bigl(-2\,W^\top X\bigr) = -W^\top X.$$
#
# This loss grows with the sample's distance from the boundary.
#
# Now we differentiate. The score is $W^\top X = w_1 X_1 + w_2 X_2 + \cdots$. Its derivative with respect to
# $w_j$ is $X_j$, so its gradient is $X$ itself. The derivative of $|u|$ is the sign of $u$, written
# $\operatorname{sgn}(u)$, which is $+1$ or $-1$. By the chain rule,
#
# $$
# \begin{aligned}
# \nabla J_p &= \tfrac12\,\bigl(\operatorname{sgn}(W^\top X)\,X - X\bigr) \\
# &= \begin{cases} 0 & \text{if } W^\top X > 0, \\ -X & \text{if } W^\top X \le 0. \end{cases}
# \end{aligned}
# $$
#
# At exactly 0, the absolute value has no derivative, so we must choose one. We set
# $\operatorname{sgn}(0) = -1$, which treats a sample on the boundary as a mistake. Without this choice,
# $W = 0$ would count as a solution, because it gives every sample a score of 0.
#
# Let us check the gradient in two ways. First, SymPy differentiates the formula. Second, we use **finite
# differences**, which need no algebra. We raise and lower one weight by a small number $h$, and divide the
# difference between the two losses by $2h$.

# %%
w, v = sp.symbols("w1:4", real=True), sp.symbols("X1:4", real=True)
u = sum(w_j * X_j for w_j, X_j in zip(w, v, strict=True))
J = (abs(u) - u) / 2

gaps = [J.diff(w[j]) - (sp.sign(u) * v[j] - v[j]) / 2 for j in range(3)]
print("SymPy agrees:", all(sp.simplify(gap) == 0 for gap in gaps))


def criterion(W, X):
    return (abs(W @ X) - W @ X) / 2


def gradient(W, X):
    return np.zeros(len(W)) if W @ X > 0 else -X


def finite_differences(W, X, h=1e-6):
    nudges = h * np.eye(len(W))
    return [(criterion(W + e, X) - criterion(W - e, X)) / (2 * h) for e in nudges]


trials = np.random.default_rng(0).normal(size=(100, 2, 3))  # 100 random pairs of W and X
agree = [np.allclose(gradient(W, X), finite_differences(W, X)) for W, X in trials]
print(f"finite differences agree in {sum(agree)} of {len(trials)} trials")

# %% [markdown]
# ## The perceptron update
#
# Put this gradient into the formula for gradient descent. The two minus signs cancel:
#
# $$\boxed{W(k+1) = \begin{cases} W(k) & \text{if } W(k)^\top X > 0, \\
#   W(k) + C\,X & \text{if } W(k)^\top X \le 0. \end{cases}}$$
#
# In words: **when a sample is misclassified, add $C$ times that sample to the weights.** We call this an
# **update**. It raises the score of that sample, because
#
# $$(W + C X)^\top X = W^\top X + C\,\|X\|^2.$$
#
# We start from $W = 0$, and take the samples one at a time. Each move uses the gradient of only one sample's
# loss. This method is **stochastic gradient descent**. A version that uses a small group of samples for each
# move is also common, and the group is called a **mini-batch**.
#
# Going through all the samples once is a **pass**, or **epoch**. We stop after a pass with no mistake. Here
# are the first three passes over our pair of samples, with $C = 1$.

# %%
W = np.zeros(2)
for number in [1, 2, 3]:
    for X in pair:
        score = W @ X
        W = W - gradient(W, X)
        outcome = "correct" if score > 0 else "mistake"
        print(f"pass {number}: X = {X}, score {score + 0:2.0f}, {outcome}, W is now {W}")

# %% [markdown]
# ### Exercise 2: one update by hand
#
# In a problem with two features, the weights are $W = (1, 2, -1)$, with the intercept last. The next sample
# is a *negative* at $x = (3, 1)$. With $C = 1$, what are the weights after the perceptron has seen this
# sample?

# %%
new_weights = (..., ..., ...)

ex.one_update.check(new_weights)

# %% [markdown]
# ### Exercise 3: write the training loop
#
# `samples` is an array whose rows are already augmented and sign-normalised. Start from zero weights, and use
# the learning rate `C`. Go through the rows in order, `passes` times, and return the weights.


# %%
def train(samples, C, passes):
    W = ...
    return W


ex.train.check(train)

# %% [markdown]
# `fm.Perceptron` runs the same loop, and keeps a record of every update. By default, it standardises the
# features and shuffles the rows once. We turn both off, so that you can follow it by hand. Our pair needs
# only two weights, so we can draw every value that $W$ takes.


# %%
def by_hand(x, y, **options):
    return fm.Perceptron(shuffle=False, standardise=False, **options).fit(x, y)


model = by_hand(pair_x, pair_y)
print(f"{model.status_} after {model.mistakes_.sum()} updates, at W = {model.weights_}")
show.weight_space(pair, model.history_.W)

# %% [markdown]
# The axes of this picture are the two weights, so each *point* is a whole classifier. Each sample appears as
# a *line*. On one side of that line, the weights classify the sample correctly. In the shaded wedge, they
# classify both samples correctly.
#
# Each arrow is an update, and it is perpendicular to the line of the misclassified sample. An update often
# goes too far, so that the other sample becomes misclassified. But the weights also move steadily in the
# direction in which the wedge gets wider. Finally the wedge is so wide that an update ends inside it. This
# steady progress is the main idea of the proof below.
#
# Now we return to the usual picture, whose axes are the features. There are twelve made-up samples. The
# slider goes through the updates, and the misclassified samples have an outline.
#
# Before you move the slider, predict: does the number of misclassified samples fall at every update?
# Afterwards, use the menu to add an outlier, which is one negative among the positives.

# %%
points = np.array(
    [[1, 3], [-1, 1], [2, 2], [0, 2], [3, 3], [1, 0]]
    + [[4, 1], [2, -1], [3, 0], [-2, 2], [0, 4], [0, -1]]
)
labels = np.array([1, 0] * 6)
problems = {
    "separable": (points, labels),
    "with an outlier": (np.vstack([points, [3, 2]]), np.append(labels, 0)),
}
runs = {name: by_hand(*problem) for name, problem in problems.items()}

for name, run in runs.items():
    print(f"{name}: {run.status_} after {run.mistakes_.sum()} updates")
show.explore_updates(problems, {name: run.history_ for name, run in runs.items()})

# %% [markdown]
# The number of mistakes often goes *up*. For example, update 14 corrects one negative, but makes four
# positives wrong. Yet after update 22 there are no mistakes, and training stops. With the outlier, training
# never stops.
#
# To explain why the first run stops, we need a quantity that *does* improve at every update.
#
# ## Why the perceptron stops
#
# The samples are **linearly separable** if some weights classify them all correctly. Scale those weights to
# length 1, which does not change the sign of any score. Call the result $W^*$. We do not need to know $W^*$.
# We need only that it exists.
#
# Two numbers describe the problem:
#
# $$\gamma = \min_X\, W^{*\top} X > 0, \qquad r = \max_X \|X\|.$$
#
# The **margin** $\gamma$ (gamma) is the smallest score that $W^*$ gives to any sample. The **radius** $r$ is
# the length of the longest sample. (In this lesson, $r$ does not mean recall.)
#
# **The perceptron convergence theorem.** *Suppose that the samples are linearly separable, and that we start
# from $W = 0$. Then the perceptron makes at most $(r/\gamma)^2$ updates, whatever the order of the samples.*
#
# In the proof, $k$ counts only the updates, and skips the samples that were already correct. So
# $W(k+1) = W(k) + CX$, where $X$ is a sample that $W(k)$ misclassifies. We will find a lower bound and an
# upper bound for the length of $W(k)$.
#
# **Step 1: the weights make steady progress in the direction of $W^*$.** Take the dot product of both sides
# of the update with $W^*$. By the definition of the margin, $W^{*\top} X \ge \gamma$ for every sample. So
#
# $$
# \begin{aligned}
# W^{*\top} W(k+1) &= W^{*\top} W(k) + C\,W^{*\top} X \\
# &\ge W^{*\top} W(k) + C\gamma.
# \end{aligned}
# $$
#
# This dot product starts at 0, and it grows by at least $C\gamma$ at each update. After $k$ updates,
#
# $$W^{*\top} W(k) \ge k\,C\gamma.$$
#
# This is the steady progress that we saw in the picture of the wedge.
#
# **Step 2: the length of the weights grows slowly.** Expand the squared length of $W(k) + CX$:
#
# $$
# \begin{aligned}
# \|W(k+1)\|^2 = {}&\|W(k)\|^2 + 2C\,W(k)^\top X \\
# &+ C^2 \|X\|^2.
# \end{aligned}
# $$
#
# We update *only on mistakes*, so $W(k)^\top X \le 0$. The middle term is therefore zero or negative. The
# last term is at most $C^2 r^2$. So the squared length starts at 0, and grows by at most $C^2 r^2$ at each
# update. After $k$ updates, $\|W(k)\|^2 \le k\,C^2 r^2$. Take the square root:
#
# $$\|W(k)\| \le \sqrt{k}\,C r.$$
#
# **Step 3: combine the two bounds.** The dot product $W^{*\top} W(k)$ is the product of two lengths and a
# cosine. The length of $W^*$ is 1, and a cosine is at most 1. So the dot product is at most $\|W(k)\|$. Put
# this fact between the results of steps 1 and 2:
#
# $$k\,C\gamma \;\le\; W^{*\top} W(k) \;\le\; \|W(k)\| \;\le\; \sqrt{k}\,C r.$$
#
# So $k\,C\gamma \le \sqrt{k}\,C r$. Divide both sides by $\sqrt{k}\,C\gamma$, to get $\sqrt{k} \le r/\gamma$.
# Then square both sides:
#
# $$\boxed{k \le (r/\gamma)^2.}$$
#
# Every pass that contains a mistake makes at least one update, and the number of updates is limited. So there
# must come a pass with no mistake, and then every sample is classified correctly. $\blacksquare$
#
# The next cell checks the algebra with SymPy. Then it draws the two bounds for our pair of samples. For
# $W^*$, it uses $(2, -3)$ scaled to length 1.

# %%
C, k, r, gamma = sp.symbols("C k r gamma", positive=True)
old, added, star = sp.Matrix(w), sp.Matrix(v), sp.Matrix(sp.symbols("s1:4"))
new = old + C * added

first = star.dot(new) - (star.dot(old) + C * star.dot(added))
second = new.dot(new) - (old.dot(old) + 2 * C * old.dot(added) + C**2 * added.dot(added))
print("steps 1 and 2:", sp.expand(first) == 0, sp.expand(second) == 0)
print("the bounds meet at k =", *sp.solve(k * C * gamma - sp.sqrt(k) * C * r, k))

W_star = np.array([2, -3]) / np.sqrt(13)
margin, radius = np.min(pair @ W_star), np.max(np.linalg.norm(pair, axis=1))
print(f"γ = {margin:.3f}, r = {radius:.3f}, at most {(radius / margin) ** 2:.0f} updates")
show.squeeze(model.history_.W, W_star, margin, radius)

# %% [markdown]
# The lower bound grows in proportion to $k$, but the upper bound grows only in proportion to $\sqrt{k}$. So
# the two bounds must meet, and here they meet at 65 updates. The run needed only 13.
#
# Notice that the theorem does not mention the number of samples or the number of features. It depends only on
# the size of the margin, compared with the radius.
#
# The learning rate $C$ has cancelled too, and there is a simple reason. We start from 0, so the weights are
# always $C$ times a sum of samples. A positive factor does not change the sign of any score. So every value
# of $C$ makes exactly the same mistakes. In lesson 14, with a different loss, the learning rate will matter.
#
# ### Exercise 4: move the data, keep the gap
#
# Shift our pair to the right, so that the positive is at $x = 11$ and the negative is at $x = 10$. The
# weights $(2, -21)$ separate them. With these weights, what bound does the theorem give on the number of
# updates?

# %%
most_updates = ...

ex.bound.check(most_updates)

# %% [markdown]
# Shifting the data raises the bound, and it also makes the real training much slower. That is one reason why
# `fm.Perceptron` standardises the features by default.
#
# The next cell trains on the shifted pair, with and without standardising. It also trains on `new-thyroid1`,
# a real data set that happens to be linearly separable. Its task is to find overactive thyroids among 215
# patients, from five laboratory tests.

# %%
thyroid = fm.datasets.load_keel("new-thyroid1")
fits = {
    "shifted pair, as it is": by_hand(pair_x + 9, pair_y, max_iter=5000),
    "shifted pair, standardised": fm.Perceptron().fit(pair_x + 9, pair_y),
    "new-thyroid1, standardised": fm.Perceptron().fit(thyroid.X, thyroid.y),
}
for name, fit in fits.items():
    print(f"{name}: {fit.status_} after {fit.mistakes_.sum()} updates")

# %% [markdown]
# ## When the perceptron cannot stop
#
# Put a negative at $x = 2$, between two positives at $x = 1$ and $x = 3$. No single threshold separates them,
# and our notation shows why. The normalised samples are $(1, 1)$, $(-2, -1)$ and $(3, 1)$, and
#
# $$(1, 1) + 2\,(-2, -1) + (3, 1) = (0, 0).$$
#
# Suppose that some $W$ had a positive dot product with all three samples. Then it would also have a positive
# dot product with this sum. That is impossible, because the sum is zero. So every $W$ makes a mistake, and
# the updates never end.
#
# The equation also shows that several updates can cancel each other exactly. Let us print the weights after
# each update.

# %%
trio = by_hand([[1], [2], [3]], [1, 0, 1])

print(trio.status_)
print(" → ".join(f"({w1:.0f}, {w2:.0f})" for w1, w2 in trio.history_.W))

# %% [markdown]
# The weights return to an earlier value. The perceptron remembers nothing except its weights. So if two
# passes begin with the same weights, everything after them repeats for ever. This is called **cycling**.
#
# Does the same happen on real data? We try the two features of Part I's biopsy model, which are whole
# numbers. We also try all eight features of `yeast3`, standardised. Its positives are one kind of membrane
# protein. After each of the last 300 updates, we compute $F_1$ on the training rows.


# %%
def f1_along(path, x, y):
    predicted = np.column_stack([x, np.ones(len(x))]) @ path.T > 0
    return np.array([fm.confusion_matrix(y, column).f1 for column in predicted.T])


biopsies, yeast = fm.datasets.load_keel("wisconsin"), fm.datasets.load_keel("yeast3")
real = {
    "biopsies": (biopsies.X[["ClumpThickness", "MarginalAdhesion"]], biopsies.y),
    "yeast3": ((yeast.X - yeast.X.mean()) / yeast.X.std(ddof=0), yeast.y),
}
traces, rows = {}, []
for name, (x, y) in real.items():
    fit = fm.Perceptron(standardise=False, max_history=10_000).fit(x, y)
    f1 = traces[name] = f1_along(fit.history_.W[-300:], x, y)
    rows.append([fit.status_, fit.n_iter_, fit.mistakes_.sum(), f1.min(), f1.max(), f1[-1]])

columns = ["status", "passes", "updates", "worst F1", "best F1", "final F1"]
pd.DataFrame(rows, index=list(real), columns=columns).round(3)

# %%
show.restless(traces)

# %% [markdown]
# These are the *last* 300 updates of each run, long after the model stopped improving. On the biopsies, the
# weights have entered an exact cycle. On `yeast3`, whose features are not whole numbers, the weights have not
# repeated. But they have not converged either, so we stopped after 50 passes.
#
# In both runs, $F_1$ jumps between good and very bad values from one update to the next. So the classifier
# that we get depends on when we stop. On `yeast3`, the best $F_1$ of the 300 was 0.756. The final one was
# 0.06, the worst of them all.
#
# The perceptron has two separate faults. The first is that **each update uses only one sample**. When the
# classes overlap, some samples are on the wrong side of even the best boundary. Each of them causes a
# full-sized update, which can move the boundary away from a good position. The paper makes this criticism:
# the perceptron ignores how the samples are distributed.
#
# The second fault is that **$J_p$ is not the metric that we care about**. If we halve $W$, every sample's
# loss is halved, but no prediction changes. In fact $W = 0$, which is useless, has the lowest possible loss
# of 0. Also, $J_p$ treats a miss and a false alarm alike, however rare the positives are. It has no
# connection with $F$.
#
# ## In scikit-learn
#
# With shuffling off, scikit-learn's `Perceptron` makes the same updates as ours. We run it on our pair, and
# on the shifted pair of exercise 4.

# %%
from sklearn.linear_model import Perceptron

for name, x, options in [
    ("our pair", pair_x, {}),
    ("shifted", pair_x + 9, {}),
    ("shifted, tol=None", pair_x + 9, {"tol": None}),
]:
    fit = Perceptron(shuffle=False, **options).fit(x, pair_y)
    weights = np.append(fit.coef_, fit.intercept_)
    print(f"{name:>17}: W = {weights}, accuracy {fit.score(x, pair_y):.0%}")

# %% [markdown]
# The first row shows our weights, $(2, -3)$. The second row shows a trap. By default, scikit-learn stops when
# a few passes have failed to lower the loss, and it gives no warning. But we have seen that the perceptron
# can make progress while its mistakes increase. For the theorem to apply, set `tol=None` and allow enough
# passes.
#
# `SGDClassifier` runs the same algorithm, with more options. With `average=True`, it returns the mean of all
# the weights that it had during training. This is the **averaged perceptron**. With
# `class_weight="balanced"`, a sample of the rare class causes a larger update.
#
# We train each version on half of `yeast3`, with the rows in five different orders. Then we count its
# mistakes on the other half.

# %%
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

seen, new, known, truth = train_test_split(
    yeast.X, yeast.y, test_size=0.5, stratify=yeast.y, random_state=0
)
rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
versions = {
    "plain": {},
    "averaged": {"average": True},
    "balanced": {"class_weight": "balanced"},
}

for name, options in versions.items():
    matrices = []
    for order in range(5):
        sgd = SGDClassifier(**rule, **options, max_iter=50, tol=None, random_state=order)
        predicted = make_pipeline(StandardScaler(), sgd).fit(seen, known).predict(new)
        matrices.append(fm.confusion_matrix(truth, predicted))
    print(f"{name}, mean F1 {np.mean([cm.f1 for cm in matrices]):.2f}")
    print("  misses:      ", *(f"{cm.fn:4}" for cm in matrices))
    print("  false alarms:", *(f"{cm.fp:4}" for cm in matrices))

# %% [markdown]
# The averaged perceptron gives nearly the same counts for every order of the rows. So averaging largely
# solves the first fault. It does not solve the second, because the loss is still $J_p$.
#
# ### Exercise 5: which version should the laboratory use?
#
# A laboratory will retrain one of these three versions every month, and cannot control the order of the rows.
# It will use the predictions without changing the threshold. A miss costs the laboratory ten times as much as
# a false alarm. From the counts above, which version do you recommend: `"plain"`, `"averaged"` or
# `"balanced"`?

# %%
recommended = ...

ex.recommend.check(recommended)

# %% [markdown]
# ## Recap
#
# After we augment and sign-normalise the samples, we need $W^\top X > 0$ for every sample. Gradient descent
# on the perceptron criterion $J_p$ gives a simple update: add each misclassified sample to the weights.
#
# Suppose that the samples are linearly separable. The progress towards a solution then grows at least like
# $k$, but the length of the weights grows at most like $\sqrt{k}$. So there are at most $(r/\gamma)^2$
# updates. If the samples are not separable, the perceptron never converges, and its last weights may be much
# worse than its best.
#
# ## Questions
#
# <details>
# <summary>Does an update always correct the sample that caused it?</summary>
#
# No. It raises that sample's score by $C\,\|X\|^2$. That may not be enough, if the score was far below zero.
# The proof does not assume that an update corrects its sample.
#
# </details>
#
# <details>
# <summary>The perceptron has converged. Is its boundary a good one?</summary>
#
# We know only that it classifies the training samples correctly. The perceptron stops at the first solution
# that it finds, and that boundary may pass very close to a sample. Another order of the rows may give another
# boundary. The final weights need not be near the $W^*$ of the proof.
#
# </details>
#
# <details>
# <summary>Would a smaller learning rate stop the cycling?</summary>
#
# Not if it is *constant*. Starting from $W = 0$, every $C$ gives the same predictions. There are three common
# remedies. You can lower the learning rate during training, or average the weights. Or you can keep the best
# weights seen so far, which is called the pocket algorithm.
#
# </details>
#
# <details>
# <summary>After a million updates, training has not stopped. Are the data inseparable?</summary>
#
# You cannot tell, because they may be separable with a tiny margin. The theorem tells you only that
# $\gamma \le r/1000$. An exact cycle would prove that they are inseparable, because it means that the updates
# will never end.
#
# </details>
#
# We will keep the linear boundary and gradient descent, but replace the loss. The new loss will use all the
# samples together, and it will measure $F$ itself. First we must learn which boundary is best for $F$, and
# how $F$ can have a gradient. That is [lesson 13, The F-optimal boundary](13_f_optimal_boundary.ipynb), which
# begins with the puzzle that lesson 11 left.
#
# ## Further reading
#
# - Freund and Schapire (1999), "Large margin classification using the perceptron algorithm", *Machine
#   Learning* 37(3), 277–296. A variant of the perceptron that comes close to a support vector machine on
#   handwritten digits, for much less work.
# - scikit-learn's [guide to stochastic gradient descent](https://scikit-learn.org/stable/modules/sgd.html).
#   With a different loss, the same loop trains a logistic regression or a support vector machine.
