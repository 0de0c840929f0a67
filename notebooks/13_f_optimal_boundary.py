# ---
# jupyter:
#   course:
#     minutes: 100
#     needs:
#     - '05'
#     - '11'
#     part: II
#     question: Of all possible boundaries, which has the best F?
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
# # 13 · The F-optimal boundary
#
# Lesson 11 left a puzzle. We drew 30 positives from the normal distribution $N(2, 1)$, and 100 negatives from
# $N(0, 1)$. The Bayes classifier predicts positive when the posterior probability of the positive class is at
# least one half. No classifier makes fewer mistakes. Yet $F_1$ goes *up* if we lower that threshold. It is
# highest at a threshold of 0.364.
#
# Why 0.364? And what if there are many features, so that the decision boundary can have any shape? How could
# we find the best boundary, and how would we know that it is the best?
#
# The first question has a short answer, and we begin with it. The second takes five steps. We write $F$ as a
# function of the decision boundary, differentiate it, and move the boundary by gradient descent. Then we
# prove that no other boundary is better. The only calculus that you need is the quotient rule, the chain
# rule, and the idea that an integral is a sum.
#
# *You need $F_\beta$ from [lesson 05](05_one_number.ipynb) and posteriors from
# [lesson 11](11_bayes_classifier.ipynb). Allow 100 minutes, in two sittings. The end of step 4 is a good
# place for a
# break.*
#
# <details>
# <summary>Whose ideas these are</summary>
#
# Steps 1 to 5 follow the paper of Ma and Yang (2019). The equations are missing from our copy of that paper,
# so we have reconstructed them from its text. That is one reason why we check every formula by computer. The
# idea of designing a classifier for $F$ with a level set comes from Di Martino and others (2013).
#
# The opening argument, the threshold theorem, its proof and its test are not in the paper. The theorem is
# known, however. Lipton and others (2014) prove it for $F_1$.
#
# </details>

# %%
import numpy as np
import pandas as pd
import sympy as sp
from scipy.stats import norm

import fmlearn as fm
from fmlearn.exercises import lesson13 as ex
from fmlearn.views import lesson13 as show

# %% [markdown]
# ## Should one more cell join the positive region?
#
# A classifier divides the space of features into two parts. The part where it predicts positive is the
# **positive region**, written $\Omega_+$ (omega). The edge of this region is the decision boundary. It will
# help to imagine the space divided into many small pieces, like the squares of graph paper. We call each
# piece a **cell**.
#
# Suppose that our classifier has TP = 20, FN = 10 and FP = 5. Just outside its positive region lies a cell
# that holds ten samples. If we add the cell to the region, all ten are predicted positive. How many of the
# ten must be truly positive for that to be an improvement? For accuracy, the answer is more than five. Make a
# guess for $F_1$.

# %%
print(f"without the cell:      F1 = {fm.ConfusionMatrix(20, 10, 5, 95).f1:.3f}")
for k in [2, 3, 4, 5]:
    joined = fm.ConfusionMatrix(tp=20 + k, fn=10 - k, fp=5 + (10 - k), tn=95 - (10 - k))
    print(f"with {k} of 10 positive: F1 = {joined.f1:.3f}")

# %% [markdown]
# Four positives are enough, although the cell then adds six false alarms. Let us see why.
#
# Write $M = \mathrm{TP} + \mathrm{FP}$ for the number of samples that are predicted positive. As always,
# $A = \mathrm{TP} + \mathrm{FN}$ is the number of positives. The denominator of $F_1$ is the sum of these
# two:
#
# $$F_1 = \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FN} + \mathrm{FP}} = \frac{2\,\mathrm{TP}}{A + M}.$$
#
# Now add a cell of $m$ samples, of which a share $p$ are positive. TP grows by $pm$, so the numerator grows
# by $2pm$. $M$ grows by $m$, so the denominator grows by $m$. The old numerator can be written as
# $F_1 (A + M)$. So the change in $F_1$ is
#
# $$
# \begin{aligned}
# F_1^{\text{new}} - F_1 &= \frac{F_1 (A + M) + 2pm}{A + M + m} - F_1 \\
# &= \frac{m\,(2p - F_1)}{A + M + m}.
# \end{aligned}
# $$
#
# The second line puts both terms over the common denominator $A + M + m$. We ask SymPy to check this
# identity, and we will do the same for the later ones.


# %%
def same(left, right):
    return sp.simplify(left - right) == 0


A, TP, M, m, p = sp.symbols("A TP M m p", positive=True)

old = 2 * TP / (A + M)
new = 2 * (TP + p * m) / (A + M + m)
same(new - old, m * (2 * p - old) / (A + M + m))

# %% [markdown]
# The change is positive exactly when $2p > F_1$. So **a cell should join the region when its share of
# positives is above $F_1/2$**. Here that threshold is $0.727/2 \approx 0.36$. Three positives in ten are
# below it, and four in ten are above it.
#
# Notice that the threshold depends on how well the classifier is doing everywhere else. A classifier with a
# low $F_1$ should accept cells that a classifier with a high $F_1$ should refuse.
#
# ### Exercise 1: when misses matter more
#
# Repeat the argument for $F_\beta$, which can be written as $(1+\beta^2)\,\mathrm{TP} / (\beta^2 A + M)$.
# Take the same classifier (TP = 20, FN = 10, FP = 5), and $\beta = 2$. At what share of positives does a new
# cell leave $F_2$ unchanged? Give three decimals.

# %%
share = ...

ex.break_even.check(share)

# %% [markdown]
# That is the main idea, but it is not yet a method. Each cell that joins the region changes $F$. That changes
# the threshold for all the other cells, including those that have already joined. So we need a way to adjust
# the whole region at once.
#
# ## Step 1: write the counts as integrals
#
# As in lesson 11, there are $A$ positives with the density $f_+$, and $B$ negatives with the density $f_-$.
# Take a narrow cell of width $dx$ at the point $x$. We expect it to hold $A f_+(x)\,dx$ positives and
# $B f_-(x)\,dx$ negatives.
#
# The true positives are the positives inside the region, and the false positives are the negatives inside it.
# To count them, we add up all the cells of the region. That sum is an integral:
#
# $$
# \begin{aligned}
# \mathrm{TP} &= A \int_{\Omega_+} f_+(x)\,dx, \\
# \mathrm{FP} &= B \int_{\Omega_+} f_-(x)\,dx.
# \end{aligned}
# $$
#
# The rest of each class is outside the region, so $\mathrm{FN} = A - \mathrm{TP}$ and
# $\mathrm{TN} = B - \mathrm{FP}$. These are expected counts, so they need not be whole numbers. With several
# features, $dx$ is the area or volume of a cell, and nothing else changes.
#
# In the code, we divide the axis into 1,200 cells. An integral is then a sum over the cells, multiplied by `dx`.

# %%
dx = 0.01
x = -5 + dx * (np.arange(1200) + 0.5)  # the centres of the cells
positives = 30 * norm(2, 1).pdf(x)  # A f+
negatives = 100 * norm(0, 1).pdf(x)  # B f-


def counts(inside):  # for each cell, 1 if it is in the region and 0 if not
    tp = np.sum(inside * positives) * dx
    fp = np.sum(inside * negatives) * dx
    return tp, 30 - tp, fp


bayes_region = positives >= negatives
print("TP = {:.1f}, FN = {:.1f}, FP = {:.1f}".format(*counts(bayes_region)))
show.areas(x, positives, negatives, bayes_region)

# %% [markdown]
# The Bayes classifier's region has almost the same counts as our small example. In the cells just outside its
# boundary, nearly half of the samples are positive. That is well above the threshold of 0.36. So we already
# know that this region should grow.
#
# ## Step 2: turn F into a loss to minimise
#
# TP appears in both the numerator and the denominator of $F_\beta$. If we divide both by TP, all the counts
# gather in one place:
#
# $$
# \begin{aligned}
# F_\beta &= \frac{(1+\beta^2)\,\mathrm{TP}}{(1+\beta^2)\,\mathrm{TP} + \beta^2\,\mathrm{FN} + \mathrm{FP}} \\
# &= \frac{1+\beta^2}{1+\beta^2+E},
# \end{aligned}
# $$
#
# where
#
# $$\boxed{E = \frac{\beta^2\,\mathrm{FN} + \mathrm{FP}}{\mathrm{TP}}}$$
#
# $E$ is the number of mistakes for each true positive, where a miss is counted $\beta^2$ times. It appears
# only in the denominator of $F_\beta$. So $F_\beta$ rises exactly when $E$ falls: **to maximise $F$ is to
# minimise $E$**.
#
# $E$ is our loss function. We call it the **energy**, which is the usual name for a loss in the level-set
# methods that we are about to use.

# %%
A, B, TP, FN, FP, beta = sp.symbols("A B TP FN FP beta", positive=True)
F_of_counts = (1 + beta**2) * TP / ((1 + beta**2) * TP + beta**2 * FN + FP)
E_of_counts = (beta**2 * FN + FP) / TP

same(F_of_counts, (1 + beta**2) / (1 + beta**2 + E_of_counts))

# %% [markdown]
# ## Step 3: describe the region by a function
#
# We want to differentiate $E$ with respect to the region, so we must describe the region by numbers. The
# position of one boundary point is not enough. The best region might have several pieces, or holes.
#
# Think of how a map describes islands. It gives the height of the ground at every point, and the islands are
# wherever that height is above sea level. We do the same. We take a function $u(x)$, and let the positive
# region be the points where $u$ is above zero:
#
# $$\Omega_+ = \{x : u(x) > 0\}.$$
#
# The points where a function has one given value form a **level set**. The decision boundary is the set where
# $u = 0$, so it is the **zero level set** of $u$, and $u$ is called the **level-set function**. When we
# change $u$, the boundary moves. Pieces of the region can appear, merge or vanish, and we do not have to keep
# track of them.
#
# Next we write the counts in terms of $u$. The **Heaviside step function** $H(u)$ is 1 for $u > 0$, and 0
# otherwise. Multiplying by $H(u(x))$ keeps the cells that are inside the region, and sets the others to zero.
# So we can integrate over *all* $x$, and the limits of the integral no longer depend on the region:
#
# $$
# \begin{aligned}
# \mathrm{TP} &= A \int H(u(x))\,f_+(x)\,dx, \\
# \mathrm{FP} &= B \int H(u(x))\,f_-(x)\,dx.
# \end{aligned}
# $$
#
# One difficulty remains. The Heaviside step is flat everywhere except at its jump. Its derivative is zero
# almost everywhere, so the derivative cannot tell us which way to move. We therefore replace it with a
# **smoothed Heaviside step**, which rises gradually from 0 to 1. A cell near the boundary then counts as partly inside the region. This gives **smoothed
# counts**, also called soft counts. We call the ordinary counts **hard counts**.
#
# The paper says only that $H$ is a smoothed step. We choose the logistic function, which is also called the
# sigmoid. From now on, $H$ means
#
# $$H(u) = \frac{1}{1 + e^{-u}}.$$
#
# We write $\delta$ (delta) for the derivative of $H$. By the chain rule,
#
# $$\delta(u) = H'(u) = \frac{e^{-u}}{(1 + e^{-u})^2}.$$
#
# Since $1 - H(u) = e^{-u}/(1 + e^{-u})$, this can also be written as
#
# $$\delta(u) = H(u)\,\bigl(1 - H(u)\bigr).$$
#
# The function $\delta$ has one peak, at $u = 0$, and the area under it is 1. If we made the step sharper and
# sharper, the peak would become narrower and taller. Its limit is known as the **Dirac delta**, so our
# $\delta$ is called a smoothed Dirac delta.

# %%
z = sp.symbols("z", real=True)
logistic = 1 / (1 + sp.exp(-z))
print("H' = H (1 - H):", same(logistic.diff(z), logistic * (1 - logistic)))


def H(u):
    return 1 / (1 + np.exp(-u))


def delta(u):
    return H(u) * (1 - H(u))


u = 6 * np.sin(1.2 * x) + x - 3.5  # an arbitrary level-set function
show.level_set(x, u, H(u), delta(u))

# %% [markdown]
# The first panel shows an arbitrary $u$. It is above zero in two places, so the region has two pieces. The
# second panel shows $H(u)$, which is near 1 inside those pieces and near 0 outside.
#
# The third panel shows $\delta(u)$. It measures how much $H(u)$ would change if $u$ rose a little. It peaks
# at the decision boundaries. It also has a smaller peak near $x = -4$, where $u$ comes close to zero without
# crossing it.
#
# ## Step 4: differentiate the energy
#
# The energy now takes a whole function $u$ and returns one number. Such a rule is called a **functional**. On
# our grid there is nothing mysterious about it: $E$ is an ordinary function of 1,200 numbers, the values of
# $u$ in the cells. We want its derivative with respect to each of them.
#
# Here is the method. Choose any function $\varphi(x)$ (phi), which we call the **perturbation**. Add a small
# multiple of it to $u$, which gives $u + \varepsilon\varphi$. The energy of this new function depends on the
# single number $\varepsilon$ (epsilon). So we can differentiate with respect to $\varepsilon$ in the ordinary
# way.
#
# We write $D$ for "the derivative with respect to $\varepsilon$, at $\varepsilon = 0$". For example,
# $D\,\mathrm{TP}$ is the rate at which TP changes as we start to add the perturbation. We find $DE$ in four
# stages, from the inside of the formula to the outside.
#
# **(a) One cell.** By the chain rule, the derivative of $H(u + \varepsilon\varphi)$ is
# $H'(u + \varepsilon\varphi)\,\varphi$. At $\varepsilon = 0$, that is $\delta(u)\,\varphi$.
#
# **(b) The counts.** Each count is an integral, which is a sum over cells. The derivative of a sum is the sum
# of the derivatives. The densities do not depend on $\varepsilon$, so we only have to replace $H(u)$ with the
# result of (a):
#
# $$
# \begin{aligned}
# D\,\mathrm{TP} &= \int \delta(u)\,A f_+\,\varphi\,dx, \\
# D\,\mathrm{FP} &= \int \delta(u)\,B f_-\,\varphi\,dx.
# \end{aligned}
# $$
#
# For the misses, use $\mathrm{FN} = A - \mathrm{TP}$. The number $A$ is a constant, so
# $D\,\mathrm{FN} = -D\,\mathrm{TP}$. In words, each new true positive is one miss fewer.
#
# **(c) The ratio.** The energy has the numerator $\beta^2\,\mathrm{FN} + \mathrm{FP}$ and the denominator TP.
# The quotient rule gives
#
# $$
# \begin{aligned}
# DE &= \frac{\beta^2\,D\,\mathrm{FN} + D\,\mathrm{FP}}{\mathrm{TP}} \\
# &\quad - \frac{\beta^2\,\mathrm{FN} + \mathrm{FP}}{\mathrm{TP}} \cdot \frac{D\,\mathrm{TP}}{\mathrm{TP}}.
# \end{aligned}
# $$
#
# The first fraction on the second line is $E$ itself. So
#
# $$DE = \frac{\beta^2\,D\,\mathrm{FN} + D\,\mathrm{FP} - E \cdot D\,\mathrm{TP}}{\mathrm{TP}}.$$
#
# Substitute $D\,\mathrm{FN} = -D\,\mathrm{TP}$, and collect the two terms in $D\,\mathrm{TP}$:
#
# $$DE = \frac{D\,\mathrm{FP} - (\beta^2 + E)\,D\,\mathrm{TP}}{\mathrm{TP}}.$$
#
# Look at the numerator. The energy does not change if FP grows $\beta^2 + E$ times as fast as TP. So **one
# more true positive is worth $\beta^2 + E$ false alarms**. The $\beta^2$ is there because the new true
# positive removes a miss. The $E$ is there because it also enlarges the denominator of the energy.
#
# **(d) Together.** Substitute the two integrals of (b) into the last formula of (c). The numbers $E$ and TP
# do not depend on $x$, so they can move inside the integrals. The two integrals then combine into one:
#
# $$DE = \int \frac{\delta(u)\,\bigl[B f_- - (\beta^2 + E)\,A f_+\bigr]}{\mathrm{TP}}\;\varphi\,dx.$$
#
# SymPy can check (a) and (c) in general. It checks (b) and (d) on a grid of just two cells.

# %%
eps = sp.symbols("epsilon", real=True)
phi = sp.symbols("phi", real=True)

raised = logistic.subs(z, z + eps * phi)
print("(a)", same(raised.diff(eps).subs(eps, 0), logistic.diff(z) * phi))

tp, fp = sp.Function("TP")(eps), sp.Function("FP")(eps)
ratio = (beta**2 * (A - tp) + fp) / tp
print("(c)", same(ratio.diff(eps), (fp.diff(eps) - (beta**2 + ratio) * tp.diff(eps)) / tp))

pos, neg = sp.symbols("pos1 pos2"), sp.symbols("neg1 neg2")  # A f+ dx and B f- dx
member, rate = sp.symbols("H1 H2"), sp.symbols("rate1 rate2")  # H(u), and δ(u) φ from (a)
tp = sum((member[i] + eps * rate[i]) * pos[i] for i in (0, 1))
fp = sum((member[i] + eps * rate[i]) * neg[i] for i in (0, 1))
ratio = (beta**2 * (A - tp) + fp) / tp
integral = sum(rate[i] * (neg[i] - (beta**2 + ratio) * pos[i]) / tp for i in (0, 1))
print("(b) and (d)", same(ratio.diff(eps), integral))

# %% [markdown]
# The integral in (d) has two factors: a large fraction, and the perturbation $\varphi$. The fraction is the
# same whichever perturbation we choose. It is the derivative that we were looking for. It is called the
# **functional derivative** of $E$, or the **first variation**, and we write it $E'(u)$:
#
# $$
# \boxed{\begin{aligned} &E'(u)(x) \\
# &= \frac{\delta(u(x))\,\bigl[B f_-(x) - (\beta^2 + E)\,A f_+(x)\bigr]}{\mathrm{TP}} \end{aligned}}
# $$
#
# Like a gradient, it has one value for each cell. If you raise $u$ by a small amount $\varepsilon$ in the one
# cell at $x$, the energy changes by $\varepsilon\,E'(u)(x)\,dx$.
#
# Both $\delta$ and TP are always positive. So the sign of $E'(u)$ is the sign of the expression in square
# brackets. We will need that expression often, so we call it $b(x)$:
#
# $$b(x) = B f_-(x) - (\beta^2 + E)\,A f_+(x).$$
#
# It compares the negatives at $x$ with the positives at $x$, where each positive is worth $\beta^2 + E$
# negatives. If $b(x) < 0$, the positives outweigh the negatives. Raising $u$ at that point then lowers the
# energy.
#
# The algebra can be right while the code is wrong, so we test the code too. We compute $E$ for
# $u + \varepsilon\varphi$ and for $u - \varepsilon\varphi$, with a small $\varepsilon$. Then we divide the
# change in $E$ by the change in $\varepsilon$. This **finite difference** should agree with the integral in
# (d).


# %%
def energy(u, beta=1):
    tp, fn, fp = counts(H(u))
    return (beta**2 * fn + fp) / tp


def first_variation(u, beta=1):
    tp, _, _ = counts(H(u))
    b = negatives - (beta**2 + energy(u, beta)) * positives
    return delta(u) * b / tp


perturbations = {
    "a peak at 0": np.exp(-4 * x**2),
    "a peak at 3": np.exp(-4 * (x - 3) ** 2),
    "one cell": np.arange(1200) == 750,
    "noise": np.random.default_rng(0).normal(size=1200),
}
for value in [1, 2]:  # of β
    for name, phi in perturbations.items():
        measured = (energy(u + 1e-5 * phi, value) - energy(u - 1e-5 * phi, value)) / 2e-5
        formula = np.sum(first_variation(u, value) * phi) * dx
        print(f"β = {value}, {name:<12} measured {measured:9.6f}, formula {formula:9.6f}")

# %% [markdown]
# They agree, and the signs make sense. Most samples near $x = 0$ are negative, and raising $u$ there raises
# the energy. Most samples near $x = 3$ are positive, and raising $u$ there lowers the energy.
#
# ### Exercise 2: differentiate another functional
#
# The number of mistakes, $\mathrm{FN} + \mathrm{FP}$, is also a functional of $u$. Follow the same stages to
# find its functional derivative. Write it with the symbols below, where `d` stands for $\delta(u(x))$. Before
# you check your answer, ask yourself where it is zero.

# %%
A, B, d, f_pos, f_neg = sp.symbols("A B d f_pos f_neg", positive=True)

variation_of_mistakes = ...

ex.vary_the_mistakes.check(variation_of_mistakes)

# %% [markdown]
# ## Step 5: follow the gradient flow
#
# We are free to choose the perturbation, so let us choose $\varphi = -E'(u)$. This raises $u$ where $b(x)$ is
# negative, and lowers $u$ where $b(x)$ is positive. Substitute it into (d):
#
# $$DE = \int E'(u)\,\varphi\,dx = -\int E'(u)^2\,dx \le 0.$$
#
# The inequality holds because a square is never negative. So a small enough change in this direction cannot
# raise the energy. We make the change, compute the new $E'(u)$, and repeat.
#
# Think of these changes as happening continuously, over a time $t$. Then $u$ is a function of two variables,
# the position $x$ and the time $t$. It obeys
#
# $$\frac{\partial u}{\partial t} = -E'(u).$$
#
# This is a **partial differential equation (PDE)**. That means an equation whose unknown is a function of
# several variables, and which is stated with the partial derivatives of that function. Here the unknown is
# $u(x, t)$. The left side is the speed at which $u$ changes, at one fixed point $x$. The right side says what
# that speed must be.
#
# To solve the PDE is to find $u$ at every later time, given $u$ at the start. We cannot solve it for each
# point separately. The speed at every point contains $E$ and TP, and those depend on the whole of $u$.
#
# A PDE that always moves against the derivative of an energy is called a **gradient flow**. A computer solves
# it approximately, in short steps of time $\Delta t$:
#
# $$u \leftarrow u - \Delta t\;E'(u).$$
#
# The arrow means "replace $u$ with". This is gradient descent, applied to all 1,200 values of $u$ at once.
# The step $\Delta t$ plays the part of the learning rate.
#
# ### Exercise 3: write the flow
#
# Return the function $u$ after `steps` steps of length `dt`. The argument `variation` is a function like
# `first_variation`, which returns $E'(u)$. <span class="notebook-only">When your answer passes, try it on a
# boundary that starts at 4. To see where that boundary ends, run
# `x[run_flow(x - 4, first_variation, 1, 1000) > 0].min()`.</span>


# %%
def run_flow(u, variation, dt, steps):
    for _ in range(steps):
        u = ...
    return u


ex.run_flow.check(run_flow)

# %% [markdown]
# The package solves the same equation. To save time, it takes longer steps as the motion slows down. We run
# it from three poor starting functions. Will all three end with the same region? And can a new piece of the
# region appear, far from any existing boundary?
#
# The explorer opens partway through the first run. Drag the slider to its end, and then try the other starts.

# %%
from fmlearn.models import level_set_flow, level_set_from_samples

densities = norm(2, 1).pdf, norm(0, 1).pdf
starts = {"stripes": -2 * np.sin(2 * x), "far to the right": x - 4, "backwards": -x}
flows = {
    name: level_set_flow(*densities, 30, 100, x, start=u0) for name, u0 in starts.items()
}

for name, flow in flows.items():
    boundary = x[flow.region()].min() - dx / 2
    before, after = flow.hard_f[[0, -1]]  # F from hard counts, with no smoothing
    print(f"{name:>16}: F1 from {before:.3f} to {after:.4f}, boundary at {boundary:.2f}")
show.explore_line(flows, 30, 100)

# %% [markdown]
# All three runs end with one boundary, at 1.32, and with $F_1 = 0.7287$. On the way, some pieces of the
# region vanish and others merge. In the backwards start, a new piece appears where there was no boundary at
# all.
#
# <details>
# <summary>Does the flow ever stop?</summary>
#
# The paper runs the flow to a *steady state*, in which $u$ no longer changes. With a logistic $H$ there is no
# steady state, because $\delta$ is never exactly 0. So $u$ keeps rising inside the region and keeps falling
# outside it, ever more slowly.
#
# That does no harm. As $u$ moves away from zero, $H(u)$ comes closer to 0 or 1, so the smoothed counts come
# closer to the hard counts. The region depends only on the *sign* of $u$, and the sign does stop changing.
# This takes longest in the tails of the densities, where there are few samples and $E'(u)$ is small. We stop
# the flow when the region stops changing.
#
# </details>
#
# Nothing in the derivation required $x$ to be a single number. So let us run the flow on two features of the
# `yeast3` data, whose positives are membrane proteins. We chose these two features because they separate the
# classes well.
#
# With real data we do not know the densities, so we must estimate them. We centre a narrow normal density on
# each sample of a class, and average these densities. The result is called a **kernel density estimate**. The
# region starts as a disc in the wrong place. Drag the slider back to the start, and watch the region move.

# %%
yeast = fm.datasets.load_keel("yeast3")
pair = yeast.X[["Mcg", "Alm"]]


def disc(x1, x2):
    return 2 * np.tanh(1 - ((x1 - 0.7) ** 2 + (x2 - 0.6) ** 2) / 0.2**2)


plane = level_set_from_samples(pair, yeast.y, start=disc)
before, after = plane.hard_f[[0, -1]]
print(f"F1 under the estimated densities: from {before:.3f} to {after:.3f}")
show.explore_plane(plane, pair, yeast.y)

# %% [markdown]
# The region spreads a little beyond the dashed Bayes boundary, as our opening argument predicted. Then it
# stops. Two cautions apply. Far from the samples, the estimated densities are unreliable, and so is the
# region. Also, this $F_1$ is measured on the densities that we fitted, so it does not tell us how well we
# would do on new proteins.
#
# ## Where the flow stops
#
# Write $E^*$ and $F^*$ for the final values of $E$ and $F_\beta$. Once $E$ has settled, $b(x)$ stops
# changing. At a point where $b(x) < 0$, $u$ then keeps rising. It cannot slow to a halt below 0, because
# $\delta(u)$ grows as $u$ approaches 0. So the point ends inside the region.
#
# In the same way, a point where $b(x) > 0$ ends outside. The final boundary is where $b(x) = 0$.
#
# The final region is therefore where $b(x) \le 0$, that is, where
#
# $$B f_-(x) \le (\beta^2 + E^*)\,A f_+(x).$$
#
# We can turn this into a statement about probability. First add $A f_+(x)$ to both sides:
#
# $$A f_+(x) + B f_-(x) \le (1 + \beta^2 + E^*)\,A f_+(x).$$
#
# Then divide both sides by $A f_+(x) + B f_-(x)$, and by $1 + \beta^2 + E^*$. Both are positive, so the
# direction of the inequality stays the same:
#
# $$\frac{1}{1 + \beta^2 + E^*} \le \frac{A f_+(x)}{A f_+(x) + B f_-(x)}.$$
#
# The right side is the share of positives among the samples at $x$. That is the posterior
# $\Pr(\omega_+ \mid x)$ of lesson 11. By step 2, the left side is $F^*/(1 + \beta^2)$. So the final region is
# where
#
# $$\Pr(\omega_+ \mid x) \ge \frac{F^*}{1 + \beta^2}.$$
#
# SymPy confirms this. It writes $b(x)$ as a product of two factors. One factor is always above 0. The other
# is the threshold minus the posterior.

# %%
E, f_pos, f_neg = sp.symbols("E f_pos f_neg", positive=True)
everyone = A * f_pos + B * f_neg
F = (1 + beta**2) / (1 + beta**2 + E)

same(
    B * f_neg - (beta**2 + E) * A * f_pos,
    everyone * (1 + beta**2 + E) * (F / (1 + beta**2) - A * f_pos / everyone),
)

# %% [markdown]
# > **The threshold theorem.** Let $F^*$ be the highest $F_\beta$ that any region can reach, whatever its
# > shape. Then this region reaches it:
# >
# > $$\Omega^* = \Bigl\{x : \Pr(\omega_+ \mid x) \ge \frac{F^*}{1+\beta^2}\Bigr\}.$$
# >
# > For $F_1$, the best threshold on the posterior is half of the best $F_1$.
#
# That solves the opening puzzle: 0.364 is half of 0.7287.
#
# But we have not proved the theorem yet. The flow shows only that no *small* change improves the final
# region. That region might be a **local minimum** of the energy, which is better than all its neighbours, but
# worse than some very different region. We must show that it is the **global minimum**, the best of all.
#
# ## The proof
#
# The difficulty is that $E$ is a ratio, so the effect of each cell depends on all the other cells. If $E$
# were a sum over the cells, we could decide about each cell separately. The proof therefore replaces the
# ratio with a sum. It has five parts. It uses the hard counts, with no $u$ and no smoothing.
#
# **Part 1. Replace the ratio with a difference.** Choose a target $\lambda \ge 0$ (lambda) for the energy.
# For any region, define
#
# $$G_\lambda = \beta^2\,\mathrm{FN} + \mathrm{FP} - \lambda\,\mathrm{TP}.$$
#
# By the definition of $E$, the first two terms add up to $E \cdot \mathrm{TP}$. So
#
# $$G_\lambda = \mathrm{TP}\,(E - \lambda).$$
#
# TP is positive, so $G_\lambda$ has the same sign as $E - \lambda$. It is negative when the region's energy
# is below the target, and zero when the energy equals the target.
#
# (We can ignore a region with TP = 0. It has $F = 0$, so it is not the best. Its $G_\lambda$ is at least
# $\beta^2 A$, so it is positive for every target.)
#
# **Part 2. Write the difference as a sum over cells.** Substitute $\mathrm{FN} = A - \mathrm{TP}$. Then
# substitute the integrals of step 1:
#
# $$
# \begin{aligned}
# G_\lambda &= \beta^2 A + \mathrm{FP} - (\beta^2 + \lambda)\,\mathrm{TP} \\
# &= \beta^2 A + \int_{\Omega_+} \bigl[B f_- - (\beta^2 + \lambda)\,A f_+\bigr]\,dx.
# \end{aligned}
# $$
#
# The expression in square brackets is $b(x)$ with the fixed number $\lambda$ in place of $E$. Call it
# $b_\lambda(x)$. Because $\lambda$ is fixed, the contribution of one cell no longer depends on the other
# cells.
#
# **Part 3. Make the sum as small as possible.** This is now easy. Include every cell where $b_\lambda < 0$,
# and no cell where $b_\lambda > 0$. Any other region leaves out a term that is below 0, or includes a term
# that is above 0. In both cases its sum is larger. Cells where $b_\lambda = 0$ make no difference, and we
# include them.
#
# Call this region $\Omega_\lambda$. It has the smallest possible value of $G_\lambda$, and we write that
# smallest value as $g(\lambda)$. We have shown that *every region has $G_\lambda \ge g(\lambda)$*.
#
# **Part 4. Find the target at which $g$ is zero.** We need three facts about $g$.
#
# - At $\lambda = 0$, $G_\lambda$ only counts mistakes. So $g(0) \ge 0$.
# - The region that covers the whole space has TP $= A$, FN $= 0$ and FP $= B$. Its $G_\lambda$ is
#   $B - \lambda A$, which is negative when $\lambda > B/A$. By part 3, $g(\lambda)$ is then negative too.
# - The function $g$ is continuous. If $\lambda$ rises by $h$, then each region's $G_\lambda$ falls by
#   $h\,\mathrm{TP}$, which is at most $hA$. A different region may then be the best. But no region has moved
#   by more than $hA$, so the smallest $G_\lambda$ cannot have moved by more either.
#
# A continuous function that starts at or above zero, and later is below zero, must equal zero somewhere.
# (This is the intermediate value theorem.) So there is a target $\lambda^*$ with $g(\lambda^*) = 0$.
#
# **Part 5. Conclude.** The region $\Omega_{\lambda^*}$ has $G_{\lambda^*} = 0$. By part 1, its energy is
# exactly $\lambda^*$. By part 3, every other region has $G_{\lambda^*} \ge 0$. By part 1 again, the energy of
# every other region is at least $\lambda^*$.
#
# So $\lambda^*$ is the lowest energy of all, $E^*$. The region that reaches it is where
# $B f_- \le (\beta^2 + E^*)\,A f_+$. In the previous section we showed that this region is $\Omega^*$. ∎
#
# The code below checks the algebra of parts 1 and 2. Then it carries out parts 3 and 4 on our example.

# %%
from scipy.optimize import brentq, minimize_scalar

TP, FN, FP, lam = sp.symbols("TP FN FP lambda", positive=True)
G = beta**2 * FN + FP - lam * TP
print("part 1:", same(G, TP * (E_of_counts - lam)))
print("part 2:", same(G.subs(FN, A - TP), beta**2 * A + FP - (beta**2 + lam) * TP))


def b(target):  # for β = 1
    return negatives - (1 + target) * positives


def g(target):  # add up only the cells where b is negative
    return 30 + np.sum(np.minimum(b(target), 0)) * dx


best_E = brentq(g, 0, 100 / 30)  # finds where a function is 0
print(f"g is 0 at λ = {best_E:.3f}, which makes F1 = {2 / (2 + best_E):.4f}")
show.proof(x, b(best_E), g, best_E)

# %% [markdown]
# The proof finds the same 0.7287, without running any flow.
#
# It also explains why the starting function did not matter. Take any region at which the flow has stopped,
# and set the target $\lambda$ equal to that region's energy. The flow has stopped, so the region is exactly
# where $b_\lambda \le 0$. That makes it the region $\Omega_\lambda$ of part 3. Its energy equals the target,
# so part 1 gives $g(\lambda) = 0$. Part 5 then shows that no region has a lower energy. So **when the region
# may take any shape, the flow cannot stop at a local minimum that is not the best**.
#
# This argument uses the exact counts, while our flow uses smoothed counts. The two agree more and more
# closely as $u$ becomes steeper at the boundary.
#
# Here is an independent check. For four settings, we search directly for the best boundary, with exact normal
# integrals. Then we compute the posterior at that boundary, and compare it with the theorem.


# %%
def check_theorem(A, B, beta):
    def F(boundary):
        tp = A * norm.sf(boundary - 2)  # sf is the area to the right
        fp = B * norm.sf(boundary)
        return (1 + beta**2) * tp / (beta**2 * A + tp + fp)

    best = minimize_scalar(lambda at: -F(at), bounds=(0, 4), options={"xatol": 1e-9}).x
    pos, neg = A * norm.pdf(best - 2), B * norm.pdf(best)
    bayes = 1 + np.log(B / A) / 2  # where A f+ = B f-
    flow = level_set_flow(*densities, A, B, x, beta=beta)
    return {
        "best boundary": best,
        "F*": F(best),
        "flow's F": flow.hard_f[-1],
        "posterior": pos / (pos + neg),
        "F*/(1+β²)": F(best) / (1 + beta**2),
        "Bayes boundary": bayes,
        "its F": F(bayes),
    }


settings = [(30, 100, 0.5), (30, 100, 1), (30, 100, 2), (10, 990, 1)]
rows = pd.MultiIndex.from_tuples(settings, names=["A", "B", "β"])
pd.DataFrame([check_theorem(*setting) for setting in settings], rows).round(4)

# %% [markdown]
# In every row, the posterior at the best boundary equals $F^*/(1+\beta^2)$. The first row shows that the
# threshold can be above one half when $\beta < 1$.
#
# The last row shows when the theorem matters most: under strong class imbalance. With 1% of positives, $F^*$
# is low, so the best threshold is far below one half. Moving from the Bayes boundary to the best boundary
# raises $F_1$ from 0.17 to 0.32.
#
# ## The trap: a score is not a posterior
#
# The proof used the *true* share of positives in each cell. In practice we have only a model's estimate of
# that share. Applying the theorem's threshold to the estimate is called the **plug-in rule**.
#
# The plug-in rule needs calibrated scores. Suppose that a model gives the score 0.4 to cells that are really
# only 10% positive. The rule adds those cells to the region, and $F$ falls.
#
# Let us test the rule on held-out scores for `yeast3`, with two models. The first is logistic regression,
# which is trained to give good probabilities. The second is naive Bayes, which lesson 11 showed to be
# overconfident.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

regression = LogisticRegression(solver="newton-cholesky", tol=1e-10)  # a precise fit
models = {
    "logistic": make_pipeline(StandardScaler(), regression),
    "naive Bayes": fm.NaiveBayes(),
}
folds = StratifiedKFold(5, shuffle=True, random_state=0)


def held_out(model, data):
    X = data.X.to_numpy(float)
    return cross_val_predict(model, X, data.y, cv=folds, method="predict_proba")[:, 1]


show.thresholds(yeast.y, {name: held_out(model, yeast) for name, model in models.items()})

# %% [markdown]
# The straight line marks where the threshold is half of $F_1$. By the theorem, each curve should have its
# peak on that line. The peak of logistic regression is close to the line. The peak of naive Bayes is far from
# it.
#
# Yet the two peaks are almost equally high. Naive Bayes's scores are poor probabilities, but they still
# *rank* the samples well.
#
# Now we repeat the test on all twelve of the course's data sets. In the table, *gap* is the distance between
# the best threshold and $F^*/2$. *F1 lost* is how much $F_1$ falls if we use $F^*/2$ in place of the best
# threshold.

# %%
results = {}
for name in fm.datasets.keel_names():
    data, row = fm.datasets.load_keel(name), {}
    for label, model in models.items():
        scores = held_out(model, data)
        best = fm.best_threshold(data.y, scores, metric="f1")
        at_half = fm.confusion_matrix(data.y, scores >= best.value / 2).f1
        row[label, "best θ"], row[label, "F*/2"] = best.threshold, best.value / 2
        row[label, "gap"] = abs(best.threshold - best.value / 2)
        row[label, "F1 lost"] = best.value - at_half
    results[name] = row

table = pd.DataFrame(results).T
table.loc["mean"] = table.mean()
table.round(2)

# %% [markdown]
# For logistic regression, the mean gap is 0.09, and the mean loss of $F_1$ is 0.02. Its widest gaps lose
# little. They occur on data sets whose classes are well separated, where many thresholds do well.
#
# For naive Bayes, the mean gap is 0.41, and the mean loss is 0.09. On most of the data sets, its best
# threshold is above one half. The theorem never gives such a threshold: $F^*$ is at most 1, so $F^*/2$ is at
# most one half. On a small sample, the best threshold can land above one half by chance. When that happens on
# most data sets, it is a sign that the scores are not true posteriors.
#
# So use the theorem for two things. It tells you roughly where to expect the best threshold, and it warns you
# when scores are not calibrated. But choose the threshold itself on validation data, for example with lesson
# 09's `TunedThresholdClassifierCV(model, scoring="f1")`.
#
# (In this table, we chose each best threshold on the same scores that measure it. So the values of $F^*$ are
# a little optimistic.)
#
# ### Exercise 4: read a colleague's result
#
# A colleague tests a model on a very large validation set. It reaches its best $F_1$ of 0.60 at the threshold
# 0.90, and it does much worse at lower thresholds. What can you conclude?
#
# - `"calibration"`: The scores are not the true probabilities of being positive.
# - `"ranking"`: The model ranks the samples badly.
# - `"threshold"`: The threshold should be changed to 0.30.
# - `"normality"`: The classes are not normally distributed, so the theorem does not apply.

# %%
conclusion = ...

ex.read_a_result.check(conclusion)

# %% [markdown]
# ## Recap
#
# 1. TP and FP are integrals of the class densities over the positive region.
# 2. To maximise $F_\beta$ is to minimise the energy $E = (\beta^2\,\mathrm{FN} + \mathrm{FP})/\mathrm{TP}$.
# 3. We describe the region by a level-set function, as the points where $u > 0$. Smoothing the Heaviside step
#    makes $E$ differentiable.
# 4. The functional derivative of $E$ has the sign of $b(x) = B f_- - (\beta^2 + E)\,A f_+$. In it, one true
#    positive is worth $\beta^2 + E$ false alarms.
# 5. The gradient flow is a PDE that moves $u$ against that derivative. It ends at the region where the
#    posterior is at least $F^*/(1+\beta^2)$.
#
# The proof showed that no other region does better. So the true posterior already ranks the samples correctly
# for $F$. The Bayes classifier only uses the wrong threshold.
#
# ## Questions
#
# <details>
# <summary>The best threshold depends on the best F, which depends on the threshold. Is that not
# circular?</summary>
#
# It is an equation with the unknown on both sides. Part 4 of the proof shows that the equation has a solution.
#
# You can find the solution by repeating two steps. Compute the $F_1$ of your present region. Then take as the
# new region all points whose posterior is at least half of that $F_1$.
#
# This never lowers $F_1$. To see why, set the target $\lambda$ equal to the old region's energy. The old
# region then has $G_\lambda = 0$. The new region is $\Omega_\lambda$, so by part 3 it has $G_\lambda \le 0$.
# By part 1, its energy is at most the old energy.
#
# Repeat until the energy stops falling. Then $g(\lambda) = 0$, so by part 5 the region is the best one. The
# procedure is called Dinkelbach's method, and [lesson 28](28_training_for_f_today.ipynb) uses it.
#
# </details>
#
# <details>
# <summary>The features are useless, so the posterior equals the prevalence everywhere. What is the best
# region for F1?</summary>
#
# The whole space. Predicting positive for every sample gives $F_1 = 2\pi/(1+\pi)$. Half of that is
# $\pi/(1+\pi)$, which is less than $\pi$. So every cell's posterior is above the threshold. This is why the
# fair baseline for $F_1$ is the classifier that always predicts positive.
#
# </details>
#
# <details>
# <summary>Can you find the best region for two hospitals together by finding each one's best region
# separately?</summary>
#
# Not in general. Each hospital would use half of its own best $F_1$ as its threshold, so the two thresholds
# would differ. But the theorem says that the pooled $F_1$ is highest with one threshold for both.
#
# The number of mistakes is a sum, so you can minimise it for each part of the data separately. $F$ is a
# ratio, so you cannot. This will matter in lesson 15.
#
# </details>
#
# We now know the best decision boundary, provided that we know the densities. With eight features and a few
# hundred samples, we cannot estimate the densities well enough. The next lesson keeps the energy, and works
# without densities:
# [lesson 14, The F-measure perceptron](14_f_measure_perceptron.ipynb).
#
# ## Further reading
#
# - Lipton, Elkan and Narayanaswamy (2014), "Thresholding classifiers to maximize F1 score",
#   [arXiv:1402.1892](https://arxiv.org/abs/1402.1892). This paper proves the theorem for $F_1$. It also shows
#   its surprising effects when a model knows nothing about a rare label.
# - Di Martino, Hernández, Fiori and Fernández (2013), "A new framework for optimal classifier design",
#   [arXiv:1305.1396](https://arxiv.org/abs/1305.1396). This paper introduces the level-set classifier for $F$.
