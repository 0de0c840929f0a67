# %% [markdown]
# # Assignment 4 · A perceptron that follows the money
#
# An accounts office checks invoices for fraud, and holds back those that it predicts positive. Its
# F-measure perceptron gives every invoice the same weight. It therefore works as hard to catch a
# false claim for a box of pens as a false claim for a lorry.
#
# The office wants its measures to count *money*. Recall should be the share of the fraudulent money
# that is held back. Precision should be the share of the money held back that was fraudulent. No
# class in fmlearn does that, so you will derive and build one.
#
# You will change three things in lesson 14's method:
#
# 1. Each sample gets a value $v_i > 0$.
# 2. The smoothed Heaviside step $H$ gets longer tails than the logistic function has. A large invoice
#    far on the wrong side of the decision boundary then still contributes to the gradient.
# 3. The learning rate $C$ is chosen afresh at each step of the descent.
#
# With $u_i = W^\top X_i$, the smoothed counts are
#
# $$\mathrm{TP} = \sum_{y_i = 1} v_i H(u_i), \qquad \mathrm{FP} = \sum_{y_i = 0} v_i H(u_i), \qquad
#   \mathrm{FN} = A - \mathrm{TP}, \qquad A = \sum_{y_i = 1} v_i.$$
#
# The smoothed step and the energy are
#
# $$H(u) = \frac12 \left(1 + \frac{u}{\sqrt{1 + u^2}}\right), \qquad
#   E = \frac{\beta^2\,\mathrm{FN} + \mathrm{FP}}{\mathrm{TP}}.$$
#
# The invoices are simulated.
#
# *You need lessons 12 to 14. Allow two hours. There are POINTS() points, POINTS(derivation) of them
# for a written derivation.*
#
# **How to answer.** Replace each `raise NotImplementedError()` with your work. You may add cells. Do
# not round a result before you use it in another calculation. Give your final numbers unrounded, or
# to four decimals, and give rates as fractions, not as percentages.
#
# In a question marked **from scratch**, your function may use Python, NumPy and your other functions.
# It earns nothing if it calls fmlearn or scikit-learn. In the other questions you may use either
# library.
#
# **How it is marked.** The visible tests under a question try one easy case. They earn no points, but
# they must pass before the question's hidden tests can earn any. The hidden tests give points part by
# part, and they ask only for what the question states. In grading, a cell is stopped after 20
# seconds. Your code cannot use the network there.
#
# **The cells of given code and of tests are locked.** Grading undoes any change to them, even if your
# editor allows the change. Put your imports and helper functions in your answer, or in a new cell
# above it.
#
# **Before you hand in,** save the notebook and run `fmlearn validate FILE` in a terminal, where
# `FILE` is the notebook's file name. The command runs all the cells afresh, and lists the visible
# tests that fail.

# %% given="setup"
import numpy as np
import pandas as pd
import sympy as sp

import fmlearn as fm
from fmlearn._classroom import marking

past, future = pd.read_csv("past.csv"), pd.read_csv("future.csv")
FEATURES = ["haste", "mismatch", "novelty"]
past.groupby("fraud")["value"].describe().round(1)

# %% [markdown]
# ## 1. Three derivatives (POINTS(derivatives) points)
#
# Work out these derivatives on paper. Then enter them as SymPy expressions, using the symbols in the
# next cell. Write a square root as `sp.sqrt`. Any equivalent form will do.
#
# - `delta` is $H'(u)$, the smoothed Dirac delta.
# - `dE_dTP` is $\partial E / \partial\,\mathrm{TP}$, with $A$ and FP held fixed. Remember that FN
#   changes with TP.
# - `dE_dFP` is $\partial E / \partial\,\mathrm{FP}$, with $A$ and TP held fixed.

# %% given="symbols"
u = sp.Symbol("u", real=True)
TP, FP, A, beta = sp.symbols("TP FP A beta", positive=True)

# %% answer="derivatives"
# BEGIN SOLUTION
delta = 1 / (2 * sp.sqrt(1 + u**2) ** 3)
dE_dTP = -(beta**2 * A + FP) / TP**2
dE_dFP = 1 / TP
# END SOLUTION

# %% tests="derivatives" points=6
for _answer in (delta, dE_dTP, dE_dFP):
    assert isinstance(_answer, sp.Expr), f"{_answer!r} is not a SymPy expression."
    assert set(map(str, _answer.free_symbols)) <= {"u", "TP", "FP", "A", "beta"}, (
        "Use only these symbols."
    )
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_formula(answer, right):
    for values in [(-1.5, 3, 7, 11, 2), (0.4, 20, 1, 23, 0.5), (3, 1.5, 4, 2, 3)]:
        at = dict(zip(["u", "TP", "FP", "A", "beta"], values, strict=True))
        marking.expect(
            float(answer.subs({s: at[s.name] for s in answer.free_symbols})), right(*values)
        )


_marks.part(2, "delta")(
    lambda: _try_formula(delta, lambda u, *_: 0.5 * (1 + u * u) ** -1.5)
)
_marks.part(3, "dE_dTP")(
    lambda: _try_formula(dE_dTP, lambda _, t, f, a, b: -(b * b * a + f) / t**2)
)
_marks.part(1, "dE_dFP")(lambda: _try_formula(dE_dFP, lambda _, t, *rest: 1 / t))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. The energy and its gradient (POINTS(energy) points, from scratch)
#
# Combine your three derivatives by the chain rule, to get a formula for the gradient $\nabla E$. Use
# that formula to write `valued_energy`, which returns the pair $(E, \nabla E)$. The gradient has the
# shape of `W`.
#
# `W`, `X`, `y` and `v` are NumPy arrays. `X` has a row for each sample, and already has its column of
# ones. `y` holds 0 and 1, with at least one positive. `v` holds the values.
#
# Finite differences are a good way to check your gradient. Try them with unequal values and with
# $\beta \ne 1$, because the visible test does not.


# %% answer="energy"
def valued_energy(W, X, y, v, beta):
    # BEGIN SOLUTION
    margin = X @ W
    root = np.sqrt(1 + margin**2)
    held, weighted_delta = v * (1 + margin / root) / 2, v / (2 * root**3)
    found = held[y == 1].sum()
    E = (beta**2 * (v[y == 1].sum() - found) + held[y == 0].sum()) / found
    return E, (weighted_delta * np.where(y == 1, -(beta**2 + E), 1)) @ X / found
    # END SOLUTION


# %% tests="energy" points=9
_X, _y = np.array([[2.0, 1], [-1, 1], [0, 1]]), np.array([1, 0, 0])
_E, _gradient = marking.unaided(valued_energy)(np.zeros(2), _X, _y, np.ones(3), 1.0)
marking.expect(_E, 3)
marking.expect(_gradient, [-9, -2], within=1e-4)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_energy(which, valued, b):
    rng = np.random.default_rng(42)
    for width in (2, 4):
        X, y = (
            np.c_[rng.normal(size=(25, width)), np.ones(25)],
            (np.arange(25) % 3 == 0).astype(int),
        )
        W, v = (
            rng.normal(size=width + 1),
            rng.uniform(0.2, 9, 25) if valued else np.ones(25),
        )

        def at(W, X=X, y=y, v=v):
            H = 0.5 + 0.5 * np.sin(np.arctan(X @ W))
            return (b * b * (v * y) @ (1 - H) + (v * (1 - y)) @ H) / ((v * y) @ H)

        right = at(W), [(at(W + h) - at(W - h)) / 2e-6 for h in 1e-6 * np.eye(width + 1)]
        marking.expect(
            marking.unaided(valued_energy)(W, X, y, v, b)[which], right[which], 1e-5
        )


_marks.part(1, "E with equal values")(lambda: _try_energy(0, False, 1.0))
_marks.part(2, "E with values and beta")(lambda: _try_energy(0, True, 2.0))
_marks.part(2, "the gradient with equal values")(lambda: _try_energy(1, False, 1.0))
_marks.part(2, "the gradient with values")(lambda: _try_energy(1, True, 1.0))
_marks.part(2, "the gradient with beta")(lambda: _try_energy(1, False, 0.5))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Choosing the learning rate (POINTS(descend) points, from scratch)
#
# In lesson 14, a fixed learning rate $C$ could carry $W$ far past the minimum. One remedy is a
# **backtracking line search**. It tries a step, and halves the step until the energy falls by enough.
#
# Write `descend`. The function `objective(W)` returns a pair $(E, g)$, which is the energy and its
# gradient. Do the following `steps` times, and return the last $W$:
#
# 1. Start from $C = 1$, afresh at every step.
# 2. If the energy at $W - C g$ is at most $E - \frac12 C\, g^\top g$, move there. The gradient
#    predicts a decrease of $C\, g^\top g$, so this condition asks for half of the predicted decrease.
# 3. If the energy is higher than that, halve $C$ and try again. If 30 trials all fail, give up and
#    return the present $W$.
#
# Do not alter the caller's array.


# %% answer="descend"
def descend(objective, W, steps):
    # BEGIN SOLUTION
    for _ in range(steps):
        E, gradient = objective(W)
        for C in 0.5 ** np.arange(30):
            if objective(W - C * gradient)[0] <= E - C * (gradient @ gradient) / 2:
                W = W - C * gradient
                break
        else:
            break
    return W
    # END SOLUTION


# %% tests="descend" points=6
marking.expect(
    marking.unaided(descend)(lambda W: (W @ W / 4, W / 2), np.array([8.0, -4]), 2), [2, -1]
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_descent(curvature, start, steps, right, sign=1):
    k, W = np.array(curvature), np.array(start)
    marking.expect(
        marking.unaided(descend)(lambda W: (k @ W**2 / 2, sign * k * W), W, steps), right
    )
    return W


_marks.part(2, "halving")(lambda: _try_descent([6.0], [1.0], 2, [0.0625]))
_marks.part(1, "a decrease that is too small")(
    lambda: _try_descent([1.5], [1.0], 1, [0.25])
)
_marks.part(1, "C starts afresh")(
    lambda: _try_descent([4.0, 0.25], [1.0, 1.0], 2, [0, 0.703125])
)
_marks.part(1, "giving up")(lambda: _try_descent([1.0], [3.0], 4, [3.0], sign=-1))
_marks.part(1, "the caller's array")(
    lambda: marking.expect(_try_descent([0.5], [2.0], 1, [1.0]), [2])
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 4. The whole classifier (POINTS(fit) points, from scratch)
#
# Write `fit_valued`. The array `x` holds the raw features, and none of them is constant.
#
# 1. Standardise each column by its mean and standard deviation. Use `np.std`, with no weights.
# 2. Append a column of ones.
# 3. Start at $W = 0$, and descend for `steps` steps.
# 4. Return the pair `(coef, intercept)`, in the features' own units.
#
# The last step is needed because the office will not standardise anything. It will compute
# `x @ coef + intercept`, which must equal $u$. An invoice is predicted positive when $u$ is above 0.


# %% answer="fit"
def fit_valued(x, y, v, beta, steps):
    # BEGIN SOLUTION
    centre, spread = x.mean(axis=0), x.std(axis=0)
    X = np.column_stack([(x - centre) / spread, np.ones(len(x))])
    W = descend(lambda W: valued_energy(W, X, y, v, beta), np.zeros(X.shape[1]), steps)
    return W[:-1] / spread, W[-1] - W[:-1] @ (centre / spread)
    # END SOLUTION


# %% tests="fit" points=6
# BEGIN HIDDEN TESTS
# Question 5 needs this too, so it comes before anything that can fail.
def _margins(x, y, v, b, steps):
    X = np.c_[(x - x.mean(0)) / x.std(0), np.ones(len(x))]

    def at(W):  # W may be complex, which gives derivatives to full precision
        H = 0.5 + 0.5 * (X @ W) / np.sqrt(1 + (X @ W) ** 2)
        return (b * b * (v @ y) + (v * (1 - y)) @ H) / ((v * y) @ H) - b * b

    W = np.zeros(X.shape[1])
    for _ in range(steps):
        g = np.array([at(W + 1e-20j * h).imag / 1e-20 for h in np.eye(len(W))])
        W = W - g * next(
            (c for c in 0.5 ** np.arange(30) if at(W - c * g) <= at(W) - c * g @ g / 2), 0
        )
    return lambda new: (new - x.mean(0)) / x.std(0) @ W[:-1] + W[-1]


# END HIDDEN TESTS
_x, _y = np.array([[-1.0], [-1], [1], [1]]), np.array([0, 0, 1, 1])
_coef, _intercept = marking.unaided(fit_valued)(_x, _y, np.ones(4), 1.0, 20)
marking.expect(_x @ _coef + _intercept > 0, _y)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_fit(raw, valued, b):
    rng = np.random.default_rng(44)
    y = (np.arange(60) % 4 == 0).astype(int)
    x, v = (
        rng.normal(size=(60, 2)) + y[:, None],
        rng.uniform(1, 9, 60) if valued else np.ones(60),
    )
    x = x * [100, 0.1] + [-40, 7] if raw else (x - x.mean(0)) / x.std(0)
    coef, intercept = marking.unaided(fit_valued)(x.copy(), y, v, b, 8)
    marking.expect(x @ coef + intercept, _margins(x, y, v, b, 8)(x), 1e-3)


_marks.part(2, "standardised features")(lambda: _try_fit(False, False, 1.0))
_marks.part(2, "features in their own units")(lambda: _try_fit(True, False, 1.0))
_marks.part(2, "values and beta")(lambda: _try_fit(False, True, 2.0))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 5. Was it worth it? (POINTS(compare) points)
#
# Fit two classifiers to the `FEATURES` of `past`, with $\beta = 1$ and 100 steps. For the first, use
# the column `value` as $v$. For the second, set every $v_i = 1$.
#
# Evaluate both classifiers on `future`, with ordinary counts and not smoothed ones. The F1 *of the
# money* weights each invoice by its value. You can get it from `fm.confusion_matrix`, which takes a
# `sample_weight`. Give the four results these names:
#
# | Trained with | F1 of the money | F1 of the invoices |
# |---|---|---|
# | values | `valued_money` | `valued_count` |
# | ones | `plain_money` | `plain_count` |


# %% answer="compare"
# BEGIN SOLUTION
def both_scores(values):
    coef, intercept = fit_valued(
        past[FEATURES].to_numpy(), past["fraud"].to_numpy(), values, 1, 100
    )
    stopped = future[FEATURES].to_numpy() @ coef + intercept > 0
    weightings = [future["value"], None]
    return [
        fm.confusion_matrix(future["fraud"], stopped, sample_weight=w).f1
        for w in weightings
    ]


valued_money, valued_count = both_scores(past["value"].to_numpy())
plain_money, plain_count = both_scores(np.ones(len(past)))
# END SOLUTION

# %% tests="compare" points=4
marking.numbers(valued_money, valued_count, plain_money, plain_count)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _old, _new = marking.Marks(), pd.read_csv("past.csv"), pd.read_csv("future.csv")
for _name, _v, _money, _count in [
    ("valued", _old.value.to_numpy(), valued_money, valued_count),
    ("plain", np.ones(len(_old)), plain_money, plain_count),
]:
    _u = _margins(_old.iloc[:, :3].to_numpy(), _old.fraud.to_numpy(), _v, 1, 100)
    _held = _u(_new.iloc[:, :3].to_numpy()) > 0
    _right = fm.confusion_matrix(_new.fraud, _held, sample_weight=_new.value).f1
    _marks.answer(1, f"{_name}_money", _money, _right, 0.005)
    _marks.answer(
        1, f"{_name}_count", _count, fm.confusion_matrix(_new.fraud, _held).f1, 0.005
    )
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="derivation_question"
# ## 6. The derivation, written out (POINTS(derivation) points, marked by your teacher)
#
# | Points | For |
# |---|---|
# | 4 | Derive $\nabla E$ from the definitions in the introduction. Give a reason for each step |
# | 2 | A change of currency multiplies every $v_i$ by one number. Show that it changes no step of the descent |
# | 1 | Compare the tails of your $\delta$ with those of the logistic $\delta$. Say what follows for a large fraud far on the wrong side |
# | 2 | Explain your four figures. Say why the F1 of the money is less certain than the F1 of the invoices |
#
# BEGIN MARK SCHEME
#
# - The derivation substitutes FN = A - TP (1), and finds both partial derivatives (1).
# - It differentiates each count as a sum of $v_i \delta(u_i) X_i$ (1).
# - It collects the terms (1). The numerator is the negatives' sum, less $(\beta^2 + E)$ times the
#   positives' sum. The denominator is TP.
# - Every count scales by the same factor, so $E$ is the same function of $W$ (1).
# - The gradient and the condition for halving are therefore the same too (1).
# - The tail falls as $|u|^{-3}$, and not exponentially, so such a sample still contributes to the
#   gradient (1). That helps if its label is right, and harms if it is mislabelled.
# - Each model tends to win on the measure that it was trained for, because large and small frauds
#   look different (1). The answer must match the student's figures.
# - A few large invoices carry most of the money, so the effective sample size is small (1).
#
# END MARK SCHEME

# %% [markdown] answer="derivation" points=9
# Since $E = (\beta^2 A + \mathrm{FP})/\mathrm{TP} - \beta^2$, the chain rule gives
# $\nabla E = [\nabla\mathrm{FP} - (\beta^2 + E)\nabla\mathrm{TP}]/\mathrm{TP}$. See the mark scheme.


# %% make_data=true
def make_data(rng):
    import pandas as pd

    n = 4000
    fraud = rng.random(n) < rng.uniform(0.08, 0.13)
    large = rng.random(n) < 0.2
    x = rng.normal(size=(n, 3))
    # Small frauds are hasty, and large ones come from new suppliers.
    x[:, 0] += rng.uniform(2.0, 2.6) * (fraud & ~large)
    x[:, 1] += rng.uniform(0.6, 1.0) * fraud
    x[:, 2] += rng.uniform(2.0, 2.6) * (fraud & large)
    table = pd.DataFrame(
        (x * [3, 0.5, 10] + [12, 2, 50]).round(3), columns=["haste", "mismatch", "novelty"]
    )
    table["value"] = rng.lognormal(4 + 3 * large, 0.5).round(2)
    table["fraud"] = fraud.astype(int)
    return {"past.csv": table[: n // 2], "future.csv": table[n // 2 :]}
