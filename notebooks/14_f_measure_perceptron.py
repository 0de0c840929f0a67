# ---
# jupyter:
#   course:
#     minutes: 110
#     needs:
#     - '12'
#     - '13'
#     part: II
#     question: How do I train for F directly?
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
# # 14 · The F-measure perceptron
#
# Lesson 13 found the best possible decision boundary. To do so, it stored a value $u(x)$ for every cell of a
# grid. That was easy with one feature, and possible with two. But our yeast proteins have eight features. A
# grid with 100 points along each feature would have $10^{16}$ cells, and we have only 1,484 samples to fill
# them.
#
# Can we still maximise $F$ directly, with only one number for each feature?
#
# We can, and the training loop is four lines long. In this lesson you will derive it and write it. You will
# find that only the samples near the decision boundary affect its training. That one fact explains the three
# ways in which it fails. It also explains when it beats logistic regression with a well-chosen threshold.
#
# *You need augmented samples and gradient descent from [lesson 12](12_perceptron.ipynb), and steps
# 2 to 4 of [lesson 13](13_f_optimal_boundary.ipynb). Allow 110 minutes, in two sittings. The second can begin
# at the heading "Logistic regression, for comparison".*
#
# <details>
# <summary>Whose ideas these are</summary>
#
# The linear $u$, the gradient descent on $E$ and the six steps come from the paper of Ma and Yang (2019). The
# equations are missing from our copy, so the formula for the gradient is our reconstruction. We added the
# logistic form of $H$, the standardised features and the stopping rule. The experiments, and everything after
# them, are ours too.
#
# </details>

# %%
import numpy as np
import pandas as pd
import sympy as sp

import fmlearn as fm
from fmlearn.exercises import lesson14 as ex
from fmlearn.views import lesson14 as show

# %% [markdown]
# ## Two simplifications
#
# **First, make $u$ linear.** As in lesson 12, append a 1 to the $d$ features $x$, which gives the augmented
# sample $X$. Then let
#
# $$u(X) = W^\top X = w_1 x_1 + \dots + w_d x_d + w_{d+1}.$$
#
# The decision boundary $u = 0$ is now a straight line, or with more features a flat plane. The last weight is
# the intercept. Changing it moves the boundary without turning it. In lesson 12 we also changed the sign of
# the negative samples. We do *not* do that here, because the two classes will enter the formulas differently.
#
# **Second, use the samples in place of the densities.** The integral $\int H(u)\,f_+\,dx$ is the average of
# $H(u)$ over all possible positives. We estimate it by the average over the $A$ positives that we have, which
# is $\frac{1}{A}\sum_{\text{pos}} H(u)$.
#
# TP is $A$ times that integral, so the factor $A$ cancels. In the same way, $B$ cancels in FP. The counts
# become plain sums:
#
# $$\begin{aligned}
# \mathrm{TP} &= \sum_{\text{pos}} H(W^\top X), \\
# \mathrm{FP} &= \sum_{\text{neg}} H(W^\top X), \\
# \mathrm{FN} &= A - \mathrm{TP}.
# \end{aligned}$$
#
# These are smoothed counts, so a sample near the boundary is split between two of them. For example, a
# positive with $H = 0.7$ adds 0.7 to TP and 0.3 to FN.
#
# The energy is still $E = (\beta^2\,\mathrm{FN} + \mathrm{FP})/\mathrm{TP}$. It is now an ordinary function
# of the few numbers in $W$.
#
# We start with the two features of `yeast3` that we used in lesson 13, so that we can draw everything. Each
# feature is **standardised**: shifted to mean 0, and scaled to standard deviation 1. To see what smoothing
# does, we fix the first two weights and vary only the intercept.


# %%
def load(name, columns=None):
    data = fm.datasets.load_keel(name)
    x = (data.X if columns is None else data.X[columns]).to_numpy(float)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    return x, np.column_stack([x, np.ones(len(x))]), np.asarray(data.y)


def expit(u):  # the logistic function, 1 / (1 + exp(-u)), written so as not to overflow
    return np.exp(-np.logaddexp(0, -u))


def energy(W, X, y, beta=1, H=expit):
    inside = H(X @ W)
    tp, fp = inside[y == 1].sum(), inside[y == 0].sum()
    return (beta**2 * (y.sum() - tp) + fp) / tp


x, X, y = load("yeast3", ["Mcg", "Alm"])
print(f"A = {np.sum(y == 1)} positives, B = {np.sum(y == 0)} negatives")

intercepts = np.linspace(-14, -10, 800)
lines = [np.array([-4.5, -9.5, intercept]) for intercept in intercepts]
hard = [energy(W, X, y, H=lambda u: u > 0) for W in lines]
show.staircase(intercepts, hard, [energy(W, X, y) for W in lines])

# %% [markdown]
# With hard counts, the energy changes only when the boundary crosses a sample. Between those jumps its
# derivative is 0, so gradient descent cannot use it. The smoothed energy has a derivative that we can follow.
#
# A smooth loss that stands in for the one we really care about is called a **surrogate loss**. The two are
# not equal. In our surrogate, even a correctly classified sample counts partly as a mistake, if it is near
# the boundary.
#
# ## The gradient
#
# We want the derivative of $E$ with respect to each weight $w_j$. The calculation has the same four stages as
# in lesson 13, and it is easier.
#
# **(a) One sample.** Write $X_j$ for entry $j$ of the augmented sample, so that
# $u = w_1 X_1 + w_2 X_2 + \dots$. Only one term contains $w_j$, so $\partial u / \partial w_j = X_j$. By the
# chain rule,
#
# $$\frac{\partial H(u)}{\partial w_j} = \delta(u)\,X_j.$$
#
# As before, $\delta = H' = H(1 - H)$. The gradient $\nabla$ is the vector of these derivatives for all $j$.
# So $\nabla H(u) = \delta(u)\,X$.
#
# **(b) The counts.** The derivative of a sum is the sum of the derivatives. The number $A$ is a constant. So
#
# $$\begin{aligned}
# \nabla \mathrm{TP} &= \sum_{\text{pos}} \delta(u)\,X, \\
# \nabla \mathrm{FP} &= \sum_{\text{neg}} \delta(u)\,X, \\
# \nabla \mathrm{FN} &= -\nabla \mathrm{TP}.
# \end{aligned}$$
#
# **(c) The ratio.** Apply the quotient rule to $E$:
#
# $$\begin{aligned}
# \nabla E &= \frac{\beta^2\,\nabla\mathrm{FN} + \nabla\mathrm{FP}}{\mathrm{TP}} \\
#   &\quad - \frac{\beta^2\,\mathrm{FN} + \mathrm{FP}}{\mathrm{TP}} \cdot \frac{\nabla\mathrm{TP}}{\mathrm{TP}}.
# \end{aligned}$$
#
# The first fraction on the second line is $E$ itself. Substitute $\nabla\mathrm{FN} = -\nabla\mathrm{TP}$,
# and collect the two terms in $\nabla\mathrm{TP}$:
#
# $$\nabla E = \frac{\nabla\mathrm{FP} - (\beta^2 + E)\,\nabla\mathrm{TP}}{\mathrm{TP}}.$$
#
# **(d) Together.** Substitute the sums of (b) into (c):
#
# $$\boxed{\begin{aligned}
# \nabla E = \frac{1}{\mathrm{TP}} \Bigl[ &\sum_{\text{neg}} \delta(u)\,X \\
#   &- (\beta^2 + E) \sum_{\text{pos}} \delta(u)\,X \Bigr]
# \end{aligned}}$$
#
# Gradient descent moves the weights against this gradient. Write $W(k)$ for the weights after $k$ steps, and
# $C$ for the learning rate. Then
#
# $$W(k+1) = W(k) - C\,\nabla E.$$
#
# A linear classifier that is trained by this rule is the **F-measure perceptron**.
#
# ### What the formula says
#
# The gradient is a sum with one term for each sample. In each step, a positive sample adds a multiple of its
# $X$ to $W$. That raises $u$ at that sample. A negative sample subtracts a multiple of its $X$, which lowers
# $u$ at that sample. The ordinary perceptron does the same, but there are two differences.
#
# The first difference is which samples count. In the ordinary perceptron, all the *misclassified* samples
# count equally. Here each term contains $\delta(u)$, which is large only near $u = 0$. So the samples *near
# the boundary* count most, whether they are classified correctly or not.
#
# The second difference is the factor $\beta^2 + E$, which multiplies the terms of the positives. It acts as a
# class weight that adjusts itself. While the classifier is poor, $E$ is large, so the positives get a large
# weight.
#
# ### Checking the formula
#
# We check the gradient twice. First SymPy differentiates $E$ for two positives and two negatives, whose
# features are symbols.


# %%
def same(left, right):
    return sp.cancel(left - right) == 0


w1, w2, beta, z = sp.symbols("w1 w2 beta z")
samples = [sp.Matrix([feature, 1]) for feature in sp.symbols("p1 p2 n1 n2")]
step = sp.Function("H")  # any smooth step at all
us = [sample.dot([w1, w2]) for sample in samples]

TP, FP = sum(map(step, us[:2])), sum(map(step, us[2:]))
E = (beta**2 * (2 - TP) + FP) / TP

terms = [step(z).diff(z).subs(z, u) * sample for u, sample in zip(us, samples, strict=True)]
formula = (terms[2] + terms[3] - (beta**2 + E) * (terms[0] + terms[1])) / TP

same(E.diff(w1), formula[0]), same(E.diff(w2), formula[1])

# %% [markdown]
# Then we write the gradient in NumPy. We test this code on the real data, by finite differences.


# %%
def gradient(W, X, y, beta=1):
    H = expit(X @ W)
    terms = (H * (1 - H))[:, None] * X  # δ(u) X, a row for each sample
    on_positives, on_negatives = terms[y == 1].sum(axis=0), terms[y == 0].sum(axis=0)
    E, tp = energy(W, X, y, beta), H[y == 1].sum()
    return (on_negatives - (beta**2 + E) * on_positives) / tp


def finite_differences(f, W, h=1e-5):
    return np.array(
        [(f(W + nudge) - f(W - nudge)) / (2 * h) for nudge in h * np.eye(len(W))]
    )


anywhere = np.array([0.5, -1.0, -0.3])
checks = {}
for b in [1, 2]:
    checks[f"formula, β = {b}"] = gradient(anywhere, X, y, b)
    checks[f"measured, β = {b}"] = finite_differences(
        lambda W, b=b: energy(W, X, y, b), anywhere
    )
pd.DataFrame(checks, index=["w1", "w2", "w3"]).round(5)

# %% [markdown]
# ### Exercise 1: one step by hand
#
# There is one feature. There is one positive, at $x = 2$, and there are two negatives, at $x = 0$ and
# $x = -1$. Start at $W = (0, 0)$, with $\beta = 1$ and $C = 1$. What is $W$ after one step?

# %%
after_one_step = (..., ...)  # the weight of x, then the intercept

ex.one_step.check(after_one_step)

# %% [markdown]
# ## The algorithm, in the paper's six steps
#
# We now have everything that the paper's algorithm needs. Here are its six steps, in our words. The paper
# uses $\beta = 1$ and $C = 1$.
#
# 1. **Initialise.** Set every weight to 0.
# 2. **Score the training samples.** Compute $u = W^\top X$ for each of them. From these values, compute TP,
#    FP, FN and $E$.
# 3. **Update the weights.** Replace $W$ with $W - C\,\nabla E$. A sample far from the boundary has
#    $\delta(u)$ close to 0, so it contributes almost nothing to the update.
# 4. **Repeat.** Go back to step 2, until the weights stop changing.
# 5. **Score a new sample.** Compute its $u = W^\top X$.
# 6. **Classify it.** Predict positive if $u$ is above 0, and negative otherwise.
#
# Steps 1 to 4 are the training, and steps 5 and 6 are the prediction.
#
# Step 4 needs one practical change, because the weights may never stop changing. Multiplying all the weights
# by a number above 1 leaves the boundary where it is, but it moves each $H(u)$ closer to 0 or 1. For a good
# boundary this usually lowers $E$, so the weights tend to keep growing. We therefore stop after a fixed
# number of steps, or earlier if the weights have almost stopped moving.
#
# ### Exercise 2: write the training loop
#
# Start from zero weights, take `steps` steps with the learning rate `C`, and return $W$. Use the function
# `gradient` from above. The samples in `X` are already augmented.


# %%
def train(X, y, C, steps):
    W = ...
    for _ in range(steps):
        W = ...
    return W


ex.train.check(train)

# %% [markdown]
# `fm.FMeasurePerceptron` is that same loop. It also standardises and augments the samples, and it keeps a
# record of each step. Its argument `step` is the learning rate $C$. Your `train(X, y, 1, 500)` should give
# the weights in the last row of the table below.
#
# After the table comes an explorer. Before you move its slider, make a prediction. Which will the training
# get right first, the *direction* of the boundary or its *position*?

# %%
x, X, y = load("yeast3", ["Mcg", "Alm"])
model = fm.FMeasurePerceptron(beta=1, step=1, max_iter=500).fit(x, y)
history = model.history_

record = pd.DataFrame(history.W, columns=["w1", "w2", "w3"]).rename_axis("step")
record["E"] = history.E
record["smoothed F1"], record["hard F1"] = history.smooth_f, history.hard_f
record.loc[[0, 1, 10, 30, 100, 500]].round(2)

# %%
show.explore_training(history, x, y, ["Mcg", "Alm"])

# %% [markdown]
# The direction is roughly right after a single step. But the boundary then runs through the middle of the
# data, so far too many samples are predicted positive. Most of the training is spent on moving the boundary
# towards the positives.
#
# By step 100, the hard $F_1$ has stopped improving. It even falls a little afterwards. Yet $E$ keeps falling.
# That is because the weights keep growing, so fewer samples lie in the band where they count partly as
# mistakes. Remember that we are minimising a surrogate loss. Its last improvements need not improve the
# predictions.
#
# ## Three ways to fail
#
# ### 1. The first step is too long
#
# We can work out the first step exactly. Let $\mu$ (mu) be the mean of the positives' standardised features.
# Then the weights after one step are
#
# $$W(1) = C\,\Bigl(\frac{1 + 2\beta^2 + B/A}{2}\;\mu,\;\; \beta^2\Bigr).$$
#
# The first entry holds the weights of the features, and the second is the intercept.
#
# <details>
# <summary>The calculation, which is exercise 1 in symbols</summary>
#
# At $W = 0$, every sample has $H = 1/2$ and $\delta = 1/4$. So $\mathrm{TP} = \mathrm{FN} = A/2$, and
# $\mathrm{FP} = B/2$. That makes $E = \beta^2 + B/A$, and so $\beta^2 + E = 2\beta^2 + B/A$.
#
# Next we need the sum of $X$ over each class. The positives' features add up to $A\mu$, and their appended 1s
# add up to $A$. Standardised features add up to 0 over all the samples. So the negatives' features add up to
# $-A\mu$, and their appended 1s add up to $B$.
#
# Substitute all this into the boxed formula:
#
# $$\begin{aligned}
# \nabla E = \frac{2}{A} \Bigl[ &\tfrac14\,(-A\mu,\; B) \\
#   &- \bigl(2\beta^2 + \tfrac{B}{A}\bigr)\,\tfrac14\,(A\mu,\; A) \Bigr].
# \end{aligned}$$
#
# The first entry simplifies to $-\tfrac12 (1 + 2\beta^2 + B/A)\,\mu$. In the second entry the two terms in
# $B$ cancel, which leaves $-\beta^2$. Multiply by $-C$ to get $W(1)$.
#
# </details>

# %%
A, B, mu, beta = sp.symbols("A B mu beta")
E = (beta**2 * A / 2 + B / 2) / (A / 2)
on_positives, on_negatives = sp.Matrix([A * mu, A]) / 4, sp.Matrix([-A * mu, B]) / 4
first = -(on_negatives - (beta**2 + E) * on_positives) / (A / 2)
print(same(first[0], (1 + 2 * beta**2 + B / A) / 2 * mu), same(first[1], beta**2))

imbalance = np.sum(y == 0) / np.sum(y == 1)
predicted = (3 + imbalance) / 2 * x[y == 1].mean(axis=0)
print(f"B/A = {imbalance:.1f}, so W(1) = ({predicted[0]:.2f}, {predicted[1]:.2f}, 1)")

# %% [markdown]
# That matches step 1 in the table above. The first step points towards the mean of the positives, which
# explains why the direction was good at once.
#
# But the *length* of the first step grows with the imbalance ratio $B/A$. When positives are very rare, the
# first step makes the weights very large. Large weights make $u$ far from 0 for nearly every sample. Then
# $\delta(u)$ is almost 0 for nearly every sample, so the gradient is small, and the boundary can hardly move.
#
# To see this, we take `yeast6`, with all eight features. Its positives are the few proteins that are found
# outside the cell. We train with four learning rates, on this problem and on the previous one.

# %%
x6, X6, y6 = load("yeast6")
print(f"yeast6: B/A = {np.sum(y6 == 0) / np.sum(y6 == 1):.1f}")

problems = {"yeast3, two features": (x, y), "yeast6": (x6, y6)}
runs = {
    name: {
        C: fm.FMeasurePerceptron(step=C).fit(*data).history_.hard_f
        for C in [0.01, 0.1, 1, 10]
    }
    for name, data in problems.items()
}
for name, by_step in runs.items():
    print(f"{name:>20}:", ",  ".join(f"C = {C}: {F[-1]:.2f}" for C, F in by_step.items()))
show.step_sizes(runs)

# %% [markdown]
# These are the values of $F_1$ on the training samples, after 500 steps. On `yeast3`, a wide range of
# learning rates works. On `yeast6`, the paper's $C = 1$ is already too large. It reaches 0.42, while
# $C = 0.1$ reaches 0.54.
#
# Notice the symptom. Usually, a learning rate that is too large makes training jump about. Here it makes
# training *slow*, which looks like a learning rate that is too small. If you respond by raising $C$, you make
# things worse.
#
# ### 2. The gradient vanishes
#
# The paper speaks of $\delta$ being either 0 or 1. If we take that literally, $\delta$ is a **box function**.
# For example, it is 1 for $-\tfrac12 < u < \tfrac12$, and 0 elsewhere. The step $H$ then rises from 0 to 1
# along a straight ramp.
#
# Our formula for the gradient holds for any $H$, so we can try this one. Now a sample outside the box
# contributes exactly nothing to the gradient.

# %%
box = fm.FMeasurePerceptron(smoothing="box").fit(x6, y6)
u_by_step = box.history_.W @ X6.T  # u, with a row for each step

print("samples in the box at each step:", np.sum(np.abs(u_by_step) < 0.5, axis=1).tolist())
print(f"{box.status_} after {box.n_iter_} steps, with F1 = {box.history_.hard_f[-1]:.2f}")
show.stall(u_by_step[1], y6)

# %% [markdown]
# The box has $\delta(0) = 1$, where the logistic function had $1/4$. So the first step is four times as long.
# After it, almost no sample is inside the box, and soon none is. The gradient is then exactly 0. The weights
# stop changing, although the classifier is almost useless.
#
# This is an example of a **vanishing gradient**. The package reports it with the status `stalled`. The
# logistic $\delta$ never quite reaches 0, which is why it is our default.
#
# There are two other remedies. One is a smaller learning rate. The other is a wider box: we use $H(u/\sigma)$
# in place of $H(u)$, where $\sigma$ (sigma) is the **width**.

# %%
for width, size in [(1, 1), (10, 1), (1, 0.01)]:
    fitted = fm.FMeasurePerceptron(smoothing="box", width=width, step=size).fit(x6, y6)
    print(f"width {width:>2}, C = {size:<4}: F1 = {fitted.history_.hard_f[-1]:.2f}")

# %% [markdown]
# ### Exercise 3: two hyperparameters, or one?
#
# The last two results are equal, and that is no accident. With width $\sigma$, the energy depends on the
# weights only through $V = W/\sigma$. Suppose that $W$ takes one step with the learning rate $C$. Work out
# how $V$ changes. Which learning rate, at width 1, gives exactly the same sequence of boundaries?

# %%
C, sigma = sp.symbols("C sigma", positive=True)

equivalent_step = ...

ex.width_or_step.check(equivalent_step)

# %% [markdown]
# ### 3. Training ends in a local minimum
#
# The flow of lesson 13 could not get stuck, because a new piece of the region could appear anywhere. A linear
# boundary has no such freedom.
#
# Here is a simulated example. A dose of medicine is harmful when it is too low (25 positives) or too high (35
# positives). Between them lie 200 safe doses, the negatives. A linear classifier can predict positive for the
# low doses or for the high doses, but not for both without the middle.
#
# There are only two weights, so we can draw the smoothed $F_1$ for every $W$. We run gradient descent from
# two different starts.

# %%
from fmlearn.models.energy import energy_and_gradient  # both of our functions in one


def descend(W, X, y, steps=500):
    path = [np.array(W, dtype=float)]
    for _ in range(steps):
        path.append(path[-1] - energy_and_gradient(path[-1], X, y)[1])
    return np.array(path)


def f1(W, X, y):
    return fm.confusion_matrix(y, X @ W > 0).f1


rng = np.random.default_rng(0)
dose = np.r_[rng.normal(-3, 0.6, 25), rng.normal(3, 0.6, 35), rng.normal(0, 1, 200)]
doses, harmful = np.column_stack([dose, np.ones(260)]), np.repeat([1, 0], [60, 200])

paths = {start: descend(start, doses, harmful) for start in [(0, 0), (-2, -1)]}
for start, path in paths.items():
    side = "high" if path[-1, 0] > 0 else "low"
    print(f"from {start}: finds the {side} doses, F1 = {f1(path[-1], doses, harmful):.2f}")
show.two_hills(lambda W: 2 / (2 + energy(W, doses, harmful)), paths)

# %% [markdown]
# The smoothed $F_1$ has two separate high areas, one for each group of positives. Gradient descent lowers
# $E$, and so it raises the smoothed $F_1$. It therefore climbs to one of the two areas, and its start decides
# which. The run that finds the low doses is caught in a **local minimum** of $E$. More steps would make its
# weights larger, but would not move it to the better group.
#
# The start $W = 0$ found the better group, but only by luck. If we standardise the doses first, as the
# package does, the same start leads to a third and worse result.

# %%
paper = fm.FMeasurePerceptron(restart=False).fit(dose[:, None], harmful)
for k in [1, 2, 10, 500]:
    weight, intercept = paper.history_.W[k]
    print(f"step {k:>3}: W = ({weight:.2f}, {intercept:.2f})")

restarted = fm.FMeasurePerceptron().fit(dose[:, None], harmful)
for label, fitted in [("from W = 0", paper), ("with a restart", restarted)]:
    predicted, F = fitted.predict(dose[:, None]), fitted.history_.hard_f[-1]
    print(f"{label:>14}: {predicted.sum()} of 260 predicted positive, F1 = {F:.2f}")

# %% [markdown]
# This run predicts positive for *every* sample. The printed weights show why. The positives at low doses push
# the weight of the dose down, and the positives at high doses push it up. So the two groups nearly cancel in
# the gradient of that weight. That weight stays near 0, so every sample has about the same $H$.
#
# Both groups of positives push the intercept up, and the negatives push it down. Which push is stronger? With
# the same $H$ for all samples, the smoothed precision is just the prevalence, and the smoothed recall is $H$.
# So raising the intercept always raises $F_1$. The intercept therefore grows until every sample is predicted
# positive.
#
# The package guards against this failure. If training ends hardly better than always predicting positive, the
# package tries a few simple boundaries, and trains again from the best of them. Pass `restart=False` to get
# the paper's method without this guard.
#
# ### Exercise 4: diagnose a run
#
# You train with the box function, on data with 1% of positives. The weights stop changing after three steps.
# They are in the hundreds, and $F_1$ on the training samples is 0.05. What do you try first?
#
# - `"more steps"`: Allow more steps.
# - `"smaller C"`: Lower the learning rate.
# - `"larger C"`: Raise the learning rate.
# - `"nothing"`: Nothing. The gradient is 0, so this is the best linear boundary.

# %%
remedy = ...

ex.diagnose.check(remedy)

# %% [markdown]
# ## Logistic regression, for comparison
#
# We have used logistic regression since lesson 01, and now we can see how it is trained. It computes the same
# $H(W^\top X)$ as the F-measure perceptron. But it treats that number as the *probability* that the sample is
# positive.
#
# Now ask how probable each sample's true label is, according to the model. For a positive sample, that
# probability is $H$. For a negative sample, it is $1 - H$. The product of these probabilities, over all the
# samples, is the **likelihood** of the labels. Logistic regression chooses the $W$ with the highest
# likelihood.
#
# Taking the logarithm turns the product into a sum. A minus sign then turns the sum into something to
# minimise. The result is the **log loss**, also called the **cross-entropy**:
#
# $$\begin{aligned}
# L = &-\sum_{\text{pos}} \log H(u) \\
#     &-\sum_{\text{neg}} \log\bigl(1 - H(u)\bigr).
# \end{aligned}$$
#
# Let us differentiate each term with respect to $u$, using $H' = H(1 - H)$. For a positive, the derivative is
# $-H'/H = H - 1$. For a negative, it is $H'/(1 - H) = H$. A positive has $y = 1$ and a negative has $y = 0$,
# so both results equal $H - y$. As before, the chain rule then adds a factor $X$:
#
# $$\nabla L = \sum \bigl(H(u) - y\bigr)\,X.$$

# %%
logistic = 1 / (1 + sp.exp(-z))
print("positive:", same(-sp.log(logistic).diff(z), logistic - 1))
print("negative:", same(-sp.log(1 - logistic).diff(z), logistic))


def log_loss(W):
    H = expit(X @ W)
    return -np.sum(np.log(np.where(y == 1, H, 1 - H)))


measured = finite_differences(log_loss, anywhere)
print("gradient:", np.allclose((expit(X @ anywhere) - y) @ X, measured))

# %% [markdown]
# Compare the two gradients. In both, each sample contributes its $X$, multiplied by a factor.
#
# In the F-measure perceptron, that factor contains $\delta(u)$. It fades to 0 far from the boundary, even for
# a sample on the wrong side. In logistic regression, the factor is $H - y$. It is largest for exactly those
# samples that are far on the wrong side. So the gradient of the log loss does not vanish because of large
# mistakes.
#
# The log loss has a second advantage. The derivative of each term, $H(u) - y$, rises as $u$ rises. So each
# term curves upwards, like a bowl. Such a function is called **convex**. Each term is also convex in $W$,
# because $u = W^\top X$ is linear in $W$. A sum of convex terms is convex too, and in a convex loss every
# local minimum is a global minimum.
#
# The disadvantage is that logistic regression aims at good probabilities, and not at a high $F$. Class
# weights are a partial remedy. In **balanced** logistic regression, each positive's term weighs $B/A$ times
# as much as a negative's, so the rare class is not ignored.
#
# ## Three tools that make the training reliable
#
# Three standard tools deal with the failures that we have seen. Lesson 15 uses all three.
#
# 1. **A good start.** Begin from the weights of a balanced logistic regression, and not from zero. This
#    avoids the long first step, and makes a poor local minimum less likely.
# 2. **Regularisation.** Add $\frac{\lambda}{2}\sum_j w_j^2$ to $E$, for some small number $\lambda$. This
#    **L2 penalty** stops the weights from growing, so the gradient does not vanish. (This $\lambda$ has
#    nothing to do with the target in lesson 13's proof.)
# 3. **A better optimiser.** SciPy's **L-BFGS** needs only the loss and its gradient. It chooses the length of
#    each step itself, so there is no learning rate to tune.
#
# <details>
# <summary>How the L2 penalty works</summary>
#
# The penalty adds $\lambda w_j$ to the gradient of each weight $w_j$, except the intercept. So each step
# moves that weight a little towards 0.
#
# As the weights grow, the gain in $E$ from further growth becomes smaller, while the penalty's gradient
# becomes larger. At some finite size the two balance, and the weights stop growing. Many samples then remain
# close enough to the boundary to affect the gradient. That also reduces overfitting to a few samples.
#
# The penalty can also keep the weights near a trusted starting point $W_0$, in place of 0. To do that,
# penalise the squares of $W - W_0$.
#
# </details>
#
# <details>
# <summary>How L-BFGS works</summary>
#
# The best length for a step depends on how sharply the loss curves. In a direction where it curves sharply, a
# step must be short. In a direction where it is almost flat, a step should be long. One learning rate cannot
# suit both.
#
# L-BFGS estimates the curvature from how the gradient changed during its last few steps. It uses that
# estimate to choose a direction. Then it tries several lengths in that direction, until the loss has fallen
# by enough. Like gradient descent, it finds only a local minimum. So it still needs a good start.
#
# </details>
#
# The next cell starts from a balanced logistic regression and minimises the penalised energy. It does so
# twice: by plain gradient descent, and by L-BFGS.

# %%
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression


def penalised(W, strength=0.01):
    E, gradient_of_E = energy_and_gradient(W, X, y)
    w = np.append(W[:-1], 0)  # the intercept is not penalised
    return E + strength / 2 * w @ w, gradient_of_E + strength * w


measured = finite_differences(lambda W: penalised(W)[0], anywhere)
print("gradient:", np.allclose(penalised(anywhere)[1], measured))

regression = LogisticRegression(
    class_weight="balanced", solver="newton-cholesky", tol=1e-10
)
regression.fit(x, y)
W = start = np.append(regression.coef_, regression.intercept_)
found = {"balanced logistic start": start}
for k in range(1, 1001):
    W = W - penalised(W)[1]
    if k in (20, 1000):
        found[f"then {k} steps of C = 1"] = W

options = {"maxiter": 20, "ftol": 0, "gtol": 1e-7}
result = minimize(penalised, start, jac=True, method="L-BFGS-B", options=options)
found["or up to 20 of L-BFGS"] = result.x

rows = {name: [*W, penalised(W)[0], f1(W, X, y)] for name, W in found.items()}
pd.DataFrame(rows, index=["w1", "w2", "w3", "penalised E", "hard F1"]).T.round(2)

# %% [markdown]
# With the penalty, the loss has a definite minimum. L-BFGS reaches it within 20 steps, while gradient descent
# is still far from it after 20. The $F_1$ is the same 0.75 that we had before. But the result no longer
# depends on $C$, or on when we stop. We must choose $\lambda$ instead.
#
# ## When does training on F win?
#
# Lesson 13 proved that the best classifier for $F$ is a threshold on the posterior. Logistic regression
# estimates the posterior, and it has none of the three failures above. So why not fit a logistic regression,
# and move its threshold?
#
# Logistic regression assumes that the log-odds are a linear function of the features. (Solve $p = H(u)$ for
# $u$, and you get $u = \log(p/(1-p))$, which is the log-odds.) If that assumption is true, moving the
# threshold is exactly what you should do. If it is not, the model's assumption is wrong. This is called
# **model misspecification**.
#
# A misspecified logistic regression may give its boundary the wrong direction. Changing the threshold cannot
# repair that, because a new threshold moves the boundary without *turning* it. So which samples could turn
# the boundary the wrong way? The two gradients suggest an answer.
#
# ### Exercise 5: the effect of an outlier
#
# One negative lies on the boundary, where $H = 0.5$. Another negative is an outlier. It lies far on the
# positive side, where $H = 0.99$. In each method's gradient, look at the factor that multiplies the sample's
# $X$. Divide the outlier's factor by the first sample's factor. Give two decimals.

# %%
times_as_hard = {"logistic": ..., "F-measure": ...}

ex.stray_pull.check(times_as_hard)

# %% [markdown]
# Let us simulate a problem to test this. It has 900 negatives and 100 positives, in two round clouds. The
# clouds are normal, with equal spread. So their log-odds are linear, and a linear boundary is exactly right.
# Then we move a few samples far from their cloud, so that they become **outliers**. In real data, outliers
# can come from a faulty sensor, or from a second kind of case. The test samples get outliers in the same way.
#
# We give logistic regression an unfair advantage. It gets the threshold that is best *on the test samples
# themselves*. So if it loses, the cause must be the direction of its boundary. The perceptron gets no such
# help.

# %%
outliers = {  # the class that has outliers, their share of it, and their direction
    "2% of negatives, past the positives": (0, 0.02, [0.8, 0.6]),
    "25% of positives, to the far side": (1, 0.25, [-0.95, 0.3]),
    "25% of positives, sideways": (1, 0.25, [0, 1]),
}


def clouds(kind, distance, seed, times=1):
    label, share, direction = outliers[kind]
    y = np.repeat([0, 1], [900 * times, 100 * times])
    x = np.random.default_rng(seed).normal(size=(len(y), 2))
    x[y == 1, 0] += 3
    members = np.flatnonzero(y == label)
    x[members[: round(share * len(members))]] += distance * np.array(direction)
    return x, y


def contest(kind, distance, seed=0):
    """Return the training samples, and each method's weights and test F1."""
    x, y = clouds(kind, distance, seed)
    x_test, y_test = clouds(kind, distance, seed + 100, times=10)
    lines = {}
    for name, weights in [("logistic", None), ("balanced", "balanced")]:
        rival = LogisticRegression(class_weight=weights, solver="newton-cholesky").fit(x, y)
        best = fm.best_threshold(y_test, rival.decision_function(x_test), metric="f1")
        lines[name] = np.append(rival.coef_, rival.intercept_ - best.threshold), best.value
    ours = fm.FMeasurePerceptron().fit(x, y)
    F = fm.confusion_matrix(y_test, ours.predict(x_test)).f1
    lines["F perceptron"] = np.append(ours.coef_, ours.intercept_), F
    return x, y, lines


# %% [markdown]
# In the explorer's first case, the outliers are eighteen negatives. Once they are on the positives' side,
# both methods must get them wrong. Before you move them further out, decide: should it matter *how far* on
# the wrong side they are?

# %%
contests = {kind: {d: contest(kind, d) for d in [0, 3, 6, 9, 12]} for kind in outliers}
show.explore_strays(contests)

# %% [markdown]
# For $F$, the distance does not matter. A false alarm counts as one false alarm, however far away it is. Such
# a distant sample has a $\delta(u)$ of almost 0, so the perceptron's boundary stays where it was.
#
# For the log loss, the distance matters a great deal. The loss of a mistake grows without limit as the model
# becomes more confident in it. So logistic regression turns its boundary, to bring the outliers closer to it.
# The turned boundary classifies the ordinary samples worse. With balanced class weights, each negative has
# less influence, so the outliers must be further out before the boundary turns.
#
# Now choose the second case, in which a quarter of the positives move to the far side of the negatives. Both
# logistic boundaries turn sharply. The perceptron misses those outliers, and keeps a good boundary for the
# other samples.
#
# But move the outliers all the way to 12, and the perceptron fails too. The mean of the positives now lies
# directly above the mean of the negatives. The first step points towards that mean, so training starts in the
# wrong direction and ends in a poor local minimum.
#
# One simulated data set could be a fluke. So here is the mean $F_1$ over five more, first with no outliers,
# and then with each kind at a distance of 9.

# %%
settings = {"no outliers": (next(iter(outliers)), 0)}
settings |= {kind: (kind, 9) for kind in outliers}
means = {}
for label, setting in settings.items():
    draws = [contest(*setting, seed)[2] for seed in range(1, 6)]
    means[label] = {name: np.mean([draw[name][1] for draw in draws]) for name in draws[0]}
pd.DataFrame(means).T.round(2)

# %% [markdown]
# With no outliers, training on $F$ gains nothing. With positives on the far side, it scores 0.69. Logistic
# regression scores only 0.42 there, even with its best threshold.
#
# The last row shows that distance alone does no harm. Positives that move sideways stay on the correct side
# of the boundary. Only samples far on the *wrong* side turn the boundary.
#
# ### On real data
#
# We designed those cases to suit the perceptron. Do such cases arise in real data? Here are five real
# problems, cross-validated as in [lesson 08](08_honest_splits.ipynb). This time logistic regression must
# choose its threshold on its training samples, as it would in practice.

# %%
from sklearn.linear_model import Perceptron
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler


def three_lines(x, y, new):
    scaler = StandardScaler().fit(x)
    x, new = scaler.transform(x), scaler.transform(new)
    score = LogisticRegression(solver="newton-cholesky").fit(x, y).decision_function
    threshold = fm.best_threshold(y, score(x), metric="f1").threshold
    return {
        "ordinary perceptron": Perceptron().fit(x, y).predict(new) == 1,
        "logistic, best threshold": score(new) >= threshold,
        "F perceptron": fm.FMeasurePerceptron().fit(x, y).predict(new) == 1,
    }


folds, results = StratifiedKFold(5, shuffle=True, random_state=0), {}
for name in ["wisconsin", "yeast1", "yeast3", "yeast6", "page-blocks0"]:
    data = fm.datasets.load_keel(name)
    features, labels = data.X.to_numpy(float), np.asarray(data.y)
    parts = [
        pd.DataFrame(three_lines(features[fit], labels[fit], features[test]), index=test)
        for fit, test in folds.split(features, labels)
    ]
    pooled = pd.concat(parts).sort_index()
    results[name] = {line: fm.confusion_matrix(labels, pooled[line]).f1 for line in pooled}
pd.DataFrame(results).T.round(2)

# %% [markdown]
# The F-measure perceptron is well ahead of the ordinary perceptron on three data sets. But on most of them it
# is only level with logistic regression. Its best result is on the page blocks, whose features do have
# extreme values: 0.75 against 0.73. On `yeast6` it is far behind, at 0.27 against 0.42. We saw above that the
# paper's learning rate is too large for that data set.
#
# Five data sets are few, so we also tried all 36 KEEL sets that we had. We used each set twice: with all its
# features, and with only the two features that have the best AUC by themselves. We trained on $F$ in two
# ways: by the paper's gradient descent, and with the three tools above.
#
# The table gives the mean difference in $F_1$ from logistic regression with its best threshold. A positive
# number favours training on $F$. The number after ± is the standard error. This experiment is too slow to run
# here, so the figures come from the project's `benchmarks/linear_rules.py`.
#
# | Training on $F$ by | All features | Two features |
# |:--|--:|--:|
# | the paper's descent, with our restart | −0.072 ± 0.033 | −0.012 ± 0.016 |
# | a good start, a penalty and L-BFGS | +0.026 ± 0.013 | −0.001 ± 0.005 |
#
# The paper's descent loses on average, because it fails badly on several sets with very rare positives.
#
# With the three tools and all the features, training on $F$ is a little ahead. It wins by more than 0.02 on
# 13 sets, and loses by more than that on 7. But its three largest wins are on sets with 13 positives or
# fewer, where luck plays a large part. With two features, the methods are level. So a win like our simulated
# one can happen, but on these data it is not typical.
#
# Here is our advice. **Start with logistic regression and a tuned threshold.** It is quick, its loss is
# convex, and it gives you probabilities.
#
# **Try training on $F$ when the classifier must be linear, but a linear model fits the data badly.** A
# classifier may have to be linear so that people can apply it by hand, or so that it can run on a small
# device. It may fit badly because of outliers, or because one group of positives lies where no linear
# boundary can include it. Then let held-out samples decide between the two methods.
#
# If the classifier does not have to be linear, a non-linear one is usually the better remedy. [Lesson
# 27](27_bending_the_boundary.ipynb) builds one.
#
# ## In scikit-learn: tell a search which metric you want
#
# The F-measure perceptron is a scikit-learn classifier, so `GridSearchCV` can search over its
# hyperparameters. But unless you say otherwise, the search keeps the model with the best `.score`, and that
# method returns *accuracy*.

# %%
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import GridSearchCV, train_test_split

features, _, labels = load("yeast1")
x_train, x_test, y_train, y_test = train_test_split(
    features, labels, test_size=0.5, stratify=labels, random_state=0
)
for label, scoring in [("default", None), ("F1", make_scorer(fbeta_score, beta=1))]:
    search = GridSearchCV(
        fm.FMeasurePerceptron(), {"beta": [0.25, 1, 4]}, scoring=scoring, cv=3
    )
    F = fm.confusion_matrix(y_test, search.fit(x_train, y_train).predict(x_test)).f1
    print(f"{label:>7} scoring picks β = {search.best_params_['beta']}: test F1 = {F:.2f}")

# %% [markdown]
# With the default scoring, the search picks the smallest $\beta$. That model rarely predicts positive, which
# is good for accuracy and bad for $F_1$.
#
# There are two betas in this code. The scorer's `beta` says which $F_\beta$ you care about, and it stays
# fixed. The model's `beta` is a hyperparameter, which the search varies. (If your labels are text, give the
# scorer a `pos_label` too.)
#
# ## Recap
#
# We made the level-set function linear, $u = W^\top X$, and replaced the integrals with sums over the
# samples. The gradient flow of lesson 13 then became gradient descent on a few weights.
#
# In the gradient, each sample's term contains $\delta(u)$, so only the samples near the boundary matter much.
# A positive's term has $\beta^2 + E$ times the weight of a negative's.
#
# Ignoring distant samples is the method's weakness. After a step that is too long, all the samples are
# distant, and the gradient vanishes. From a bad start, training ends in a local minimum. A good start, an L2
# penalty and L-BFGS make the training more reliable.
#
# Ignoring distant samples is also the method's strength. Outliers can turn the boundary of a logistic
# regression, and no threshold can turn it back. Training on $F$ is hardly affected by them.
#
# ## Questions
#
# <details>
# <summary>You double every weight. What happens to the predictions, and to E?</summary>
#
# The sign of $u$ does not change. So the predictions and the hard $F$ stay the same. But each $H(u)$ moves
# closer to 0 or 1, so the smoothed counts move towards the hard counts, and $E$ changes. The size of $W$ sets
# how sharply $H$ rises across the boundary.
#
# </details>
#
# <details>
# <summary>Why not just delete the outliers, and keep logistic regression?</summary>
#
# If they are recording errors and you can find them, do delete them. But with ten features, outliers are hard
# to see. They may also be real cases that will occur again. Training on $F$ ignores them without being told
# which they are.
#
# Neither remedy classifies the outlying positives correctly. That needs a non-linear boundary.
#
# </details>
#
# <details>
# <summary>Can the F-measure perceptron update after each sample, as the ordinary one does?</summary>
#
# Not exactly. A sample's term of the gradient contains $E$ and TP, which depend on the whole training set.
# You would have to keep running estimates of both, as [lesson 28](28_training_for_f_today.ipynb) does.
#
# </details>
#
# <details>
# <summary>After training, is H(u) the probability that a sample is positive?</summary>
#
# No. Nothing in $E$ rewards $H(u)$ for being a probability. On the boundary, $H = 1/2$. But lesson 13 showed
# that the posterior on the best boundary is $F^*/(1+\beta^2)$, which is usually not one half.
#
# </details>
#
# We now have two classifiers. The Bayes classifier can have a curved boundary, but its threshold is wrong for
# $F$. The F-measure perceptron aims at $F$, but its boundary must be linear. The paper proposes to combine
# them, and to give each the samples that suit it:
# [lesson 15, Bayes first, perceptron in doubt](15_bayes_then_perceptron.ipynb).
#
# ## Further reading
#
# - Ye, Chai, Lee and Chieu (2012), "Optimizing F-measure: a tale of two approaches",
#   [arXiv:1206.4625](https://arxiv.org/abs/1206.4625). They also find that training on $F$ is more robust
#   when the model is misspecified. They find that a good probability model does better on rare classes.
# - Puthiya Parambath, Usunier and Grandvalet (2015), "Theory of optimizing pseudolinear performance
#   measures: application to F-measure",
#   [arXiv:1505.00199](https://arxiv.org/abs/1505.00199). This paper explains why a threshold on a linear
#   score can fall short, and how class weights can do better.
