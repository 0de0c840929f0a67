# %% [markdown]
# # Assignment 6 · Is it ready for release?
#
# A railway answers its passengers' questions in English and in Welsh. A language model drafts each
# reply. A second model, the *gate*, gives the probability that the draft is wrong, which is called
# its `risk`. A draft with a risk of 0.5 or more is held for a member of staff. The other drafts are
# sent. The railway's rule is that the system may be released in a language only if **at most 6% of
# the replies sent in that language are wrong**.
#
# The team has run a trial of 20,000 drafts. A third model, the *judge*, has read them all. The team's
# release note says:
#
# > The judge finds fewer than 6% of the sent replies wrong, in both languages. It can be trusted: its
# > prompt was the best of twelve that we tried on 200 English drafts, where it agreed with our staff
# > 98% of the time. The gate's risks will be shown to staff as they are. We recommend release.
#
# You must either sign that note or refuse to sign it. To decide, you have had some drafts checked by
# people. This is the *audit*. To spend the people's time well, you split the trial into four groups,
# by language and by the judge's verdict. You then drew a fixed number of drafts at random from each
# group. The railway is our invention, and all the data are simulated.
#
# In `trial.csv` a **positive is a wrong draft**, which is the other way round from lesson 26.
# `verdict` is 1 where the judge calls the draft wrong. `y` is the people's label, which you may take
# as the ground truth. It is `nan` for a draft outside the audit. Each draft answers a different
# passenger.
#
# *You need lessons 22 to 26. Allow two hours. There are POINTS() points, POINTS(decision) of them for
# a written decision.*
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

import fmlearn as fm  # noqa: F401 (for your own use)
from fmlearn._classroom import marking

trial = pd.read_csv("trial.csv")
print("The judge calls these shares of the sent replies wrong:")
print(trial[trial["risk"] < 0.5].groupby("language")["verdict"].mean().round(3).to_dict())
trial.groupby(["language", "verdict"])["y"].agg(drafts="size", audited="count", wrong="sum")

# %% [markdown]
# ## 1. What each label stands for (POINTS(weights) points, from scratch)
#
# The audit is a **stratified sample**, and each of its groups is called a *stratum*. It does not have
# the same proportions as the trial. Welsh drafts are heavily over-represented, and so are drafts that
# the judge called wrong.
#
# Write `audit_weights`, which returns an array with a weight for every row. An audited row's weight
# is the number of rows that it stands for in its own stratum, itself included. Any other row's weight
# is 0.
#
# Both arguments are NumPy arrays. `stratum` holds words or numbers, in any order. `y` is `nan`
# outside the audit. Every stratum has at least one audited row.


# %% answer="weights"
def audit_weights(stratum, y):
    # BEGIN SOLUTION
    audited, weight = ~np.isnan(y), np.zeros(len(y))
    for name in np.unique(stratum):
        own = stratum == name
        weight[own & audited] = own.sum() / (own & audited).sum()
    return weight
    # END SOLUTION


# %% tests="weights" points=4
_got = marking.unaided(audit_weights)(np.zeros(4), np.array([1, np.nan, 1, np.nan]))
marking.expect(_got, [2, 0, 2, 0])
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_weights(stratum, y, right):
    got = marking.unaided(audit_weights)(np.array(stratum), np.array(y, dtype=float))
    marking.expect(got, right)


_marks.part(1, "labels of both classes")(
    lambda: _try_weights([7] * 3, [0, None, 1], [1.5, 0, 1.5])
)
_marks.part(3, "several strata, in any order")(
    lambda: _try_weights(
        list("babcbab"), [0, None, None, 1, 1, 0, 1], [4 / 3, 0, 0, 1, 4 / 3, 2, 4 / 3]
    )
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Judge the judge (POINTS(judge) points)
#
# Estimate how well the judge does on all the trial's drafts, whether they were held or sent.
#
# | Name | What |
# |---|---|
# | `tpr_english`, `tpr_welsh` | The judge's true positive rate in each language: the share of the wrong drafts that it calls wrong |
# | `agreement` | The share of all drafts on which the judge agrees with the people |
# | `agreement_lazy` | The same share for a judge that calls every draft right |
# | `tpr_welsh_unweighted` | What you would have reported as `tpr_welsh` if you had counted the audited rows without weights |

# %% answer="judge"
# BEGIN SOLUTION
strata = (trial["language"] + trial["verdict"].astype(str)).to_numpy()
audit = trial.assign(weight=audit_weights(strata, trial["y"].to_numpy())).dropna()
english, welsh = (
    audit[(audit["language"] == k) & (audit["y"] == 1)] for k in ("English", "Welsh")
)
tpr_english = np.average(english["verdict"], weights=english["weight"])
tpr_welsh = np.average(welsh["verdict"], weights=welsh["weight"])
tpr_welsh_unweighted = welsh["verdict"].mean()
agreement = np.average(audit["verdict"] == audit["y"], weights=audit["weight"])
agreement_lazy = np.average(audit["y"] == 0, weights=audit["weight"])
# END SOLUTION

# %% tests="judge" points=6
marking.numbers(tpr_english, tpr_welsh, agreement, agreement_lazy, tpr_welsh_unweighted)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("trial.csv")
_groups = _rows.groupby(["language", "verdict"]).y
_wrong = (_groups.mean() * _groups.size()).unstack()
_tpr, _counted = _wrong[1] / _wrong.sum(axis=1), _groups.sum()["Welsh"]
_errors = _wrong[0].sum() + _rows.verdict.sum() - _wrong[1].sum()
_marks.answer(1, "tpr_english", tpr_english, _tpr["English"])
_marks.answer(2, "tpr_welsh", tpr_welsh, _tpr["Welsh"])
_marks.answer(1, "agreement", agreement, 1 - _errors / len(_rows))
_marks.answer(1, "agreement_lazy", agreement_lazy, 1 - _wrong.sum().sum() / len(_rows))
_marks.answer(1, "tpr_welsh_unweighted", tpr_welsh_unweighted, _counted[1] / _counted.sum())
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. A rate that does not trust the judge (POINTS(rate) points, from scratch)
#
# `fm.corrected_rate` cannot be used on this audit, because the rows were chosen by the judge's
# verdict. Within one stratum, however, the audit *is* a random sample.
#
# Let $W_h$ be the share of all the rows, audited or not, that are in stratum $h$. Let $n_h$ be the
# number of audited rows in that stratum, and $p_h$ the share of those that are wrong. Then the
# overall rate and its standard error are
#
# $$\begin{aligned}
# \hat\pi &= \sum_h W_h\,p_h, \\
# \mathrm{SE}^2 &= \sum_h W_h^2\,\frac{p_h\,(1 - p_h)}{n_h}.
# \end{aligned}$$
#
# The second formula has a weakness. A good judge passes very few wrong drafts, so the audit of that
# stratum may find none. Then $p_h$ is 0, and the stratum adds nothing to the standard error, as if
# its rate were known exactly.
#
# To prevent that, add one wrong draft and one right draft to each stratum's audit. Do so **in the
# standard error only**. If $k$ of $n$ audited drafts are wrong, use $p_h = (k + 1)/(n + 2)$ and
# $n_h = n + 2$ there.
#
# Write `stratified_rate`. It takes the same arguments as `audit_weights`, and returns the rate and
# its standard error.


# %% answer="rate"
def stratified_rate(stratum, y):
    # BEGIN SOLUTION
    rate = variance = 0
    for name in np.unique(stratum):
        share, labels = np.mean(stratum == name), y[(stratum == name) & ~np.isnan(y)]
        padded = np.append(labels, [0, 1])
        rate += share * labels.mean()
        variance += share**2 * padded.var() / len(padded)
    return rate, np.sqrt(variance)
    # END SOLUTION


# %% tests="rate" points=6
_got = marking.unaided(stratified_rate)(np.zeros(3), np.array([1, 0, np.nan]))
assert len(_got) == 2, "Return two numbers: the rate and its standard error."
marking.expect(_got[0], 0.5)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_rate(*groups):
    """Each group is (rows, audited, wrong)."""
    y = np.concatenate([np.repeat([1, 0, np.nan], [k, n - k, N - n]) for N, n, k in groups])
    N, n, k = np.array(groups).T
    order = np.random.default_rng(63).permutation(len(y))
    got = marking.unaided(stratified_rate)(
        np.repeat(list("xyz")[: len(N)], N)[order], y[order]
    )
    spread = np.sqrt(np.sum(N**2 * (k + 1) * (n - k + 1) / (n + 2) ** 3))
    return got, np.array([N @ (k / n), spread]) / len(y)


def _rate_part(which, *groups):
    got, right = _try_rate(*groups)
    marking.expect(got[which], right[which], 1e-4)


_marks.part(3, "the rate")(lambda: _rate_part(0, (70, 10, 1), (20, 12, 9), (10, 5, 2)))
_marks.part(2, "its standard error")(
    lambda: _rate_part(1, (70, 10, 1), (20, 12, 9), (10, 5, 2))
)
_marks.part(1, "no wrong draft found")(lambda: _rate_part(1, (90, 20, 0), (10, 5, 5)))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 4. The railway's rule (POINTS(rule) points)
#
# For each language, take only the replies that were **sent**. Apply `stratified_rate` to them, with
# the judge's two verdicts as the strata.
#
# Set `sent_english` and `sent_welsh` each to three numbers. The first is the estimated share of the
# replies that are wrong. The second and third are the ends of its interval, 1.96 standard errors
# below and above the estimate.
#
# Then make `finding` a dictionary with the keys `"English"` and `"Welsh"`. Each value is one of three
# words:
#
# - `"meets"` if the whole interval is at or below the railway's limit;
# - `"fails"` if the whole interval is above the limit;
# - `"unsure"` otherwise.

# %% answer="rule"
# BEGIN SOLUTION
sent, found, finding = trial[trial["risk"] < 0.5], {}, {}
for language, replies in sent.groupby("language"):
    rate, error = stratified_rate(replies["verdict"].to_numpy(), replies["y"].to_numpy())
    low, high = rate - 1.96 * error, rate + 1.96 * error
    found[language] = rate, low, high
    finding[language] = "meets" if high <= 0.06 else "fails" if low > 0.06 else "unsure"
sent_english, sent_welsh = found["English"], found["Welsh"]
print(np.round([sent_english, sent_welsh], 3), finding)
# END SOLUTION

# %% tests="rule" points=6
assert len(sent_english) == len(sent_welsh) == 3, (
    "Give the estimate, the low end and the high end."
)
marking.numbers(*sent_english, *sent_welsh)
marking.words(*dict(finding), *dict(finding).values())
assert set(finding) == {"English", "Welsh"}, "finding needs the keys 'English' and 'Welsh'."
assert set(finding.values()) <= {"meets", "fails", "unsure"}, (
    "Use 'meets', 'fails' or 'unsure'."
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("trial.csv")
_findings, _intervals = {}, []
for _language, _given in [("English", sent_english), ("Welsh", sent_welsh)]:
    _groups = _rows[(_rows.risk < 0.5) & (_rows.language == _language)].groupby("verdict").y
    _W, _n, _k = _groups.size() / _groups.size().sum(), _groups.count(), _groups.sum()
    _error = np.sqrt(_W**2 @ ((_k + 1) * (_n - _k + 1) / (_n + 2) ** 3))
    _ends = _W @ _groups.mean() + 1.96 * _error * np.array([-1, 1])
    _findings[_language] = ["meets", "unsure", "fails"][np.sum(_ends > 0.06)]
    _marks.answer(1, f"the rate in {_language}", list(_given)[0], _ends.mean())
    _intervals.append(_ends)
# One part for both: Welsh has so many wrong drafts that a slip may not show in four decimals.
_marks.answer(
    2, "the intervals", [list(sent_english)[1:], list(sent_welsh)[1:]], _intervals
)
_marks.answer(2, "finding", dict(finding) == _findings, True)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 5. Can staff believe the gate? (POINTS(gate) points)
#
# The gate was trained on data in which wrong drafts had been oversampled. It is also not told the
# language. Check its calibration on the audited rows, whether they were held or sent. Weight the rows
# as in question 1, with the four groups as the strata.
#
# Set `brier_gate` to the Brier score of `risk`. Then consider a constant forecast, which gives every
# draft the trial's estimated share of wrong drafts. Set `brier_constant` to the Brier score of that
# forecast.
#
# Next find the **calibration intercept** in each language, as `shift_english` and `shift_welsh`. The
# intercept is one number, which is added to the log-odds of every risk in that language. Choose it so
# that the weighted mean of the shifted risks equals the weighted share of wrong drafts. You can solve
# that equation with `scipy.optimize.brentq`, which finds where a function crosses zero.

# %% answer="gate"
# BEGIN SOLUTION
from scipy.optimize import brentq
from scipy.special import expit, logit

brier_gate = np.average((audit["risk"] - audit["y"]) ** 2, weights=audit["weight"])
share_wrong = np.average(audit["y"], weights=audit["weight"])
brier_constant = share_wrong * (1 - share_wrong)


def intercept(rows):
    return brentq(
        lambda a: rows["weight"] @ (expit(a + logit(rows["risk"])) - rows["y"]), -9, 9
    )


shift_english, shift_welsh = (intercept(rows) for _, rows in audit.groupby("language"))
# END SOLUTION

# %% tests="gate" points=6
marking.numbers(brier_gate, brier_constant, shift_english, shift_welsh)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("trial.csv")
_groups = _rows.groupby(["language", "verdict"]).y
_rows = _rows.assign(
    w=_groups.transform("size") / _groups.transform("count") / len(_rows)
).dropna()
_marks.answer(1, "brier_gate", brier_gate, _rows.w @ (_rows.risk - _rows.y) ** 2)
_marks.answer(
    1, "brier_constant", brier_constant, _rows.w @ (_rows.w @ _rows.y - _rows.y) ** 2
)
_shifts = np.linspace(-5, 3, 4001)
for _language, _given in [("English", shift_english), ("Welsh", shift_welsh)]:
    _own = _rows[_rows.language == _language]
    _moved = 1 / (1 + np.outer(np.exp(-_shifts), 1 / _own.risk - 1))
    _right = np.interp(_own.w @ _own.y, _moved @ _own.w.to_numpy(), _shifts)
    _marks.answer(2, f"the shift in {_language}", _given, _right, 0.005)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 6. The next audit (POINTS(plan) points, from scratch)
#
# An improved system will need a fresh audit, and you must ask for the labels now. Write `plan_audit`,
# which returns the number of labels to draw from each stratum.
#
# - `shares` is a NumPy array of the strata's shares $W_h$.
# - `rates` is a NumPy array of your guesses at their rates $p_h$. Each is strictly between 0 and 1.
# - `margin` is the value that you want 1.96 standard errors to have. Use the formula of question 3,
#   without the added drafts.
#
# The total number of labels is smallest when $n_h = c\,W_h\sqrt{p_h(1 - p_h)}$, with the same $c$ for
# every stratum. This is **Neyman allocation**. Work out the $c$ that gives exactly the wanted margin.
# Then round each $n_h$ up.


# %% answer="plan"
def plan_audit(shares, rates, margin):
    # BEGIN SOLUTION
    need = shares * np.sqrt(rates * (1 - rates))
    return np.ceil(need * need.sum() * (1.96 / margin) ** 2)
    # END SOLUTION


# %% tests="plan" points=4
marking.expect(marking.unaided(plan_audit)(np.array([1.0]), np.array([0.5]), 0.05), [385])
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_plan(shares, rates, margin, right):
    got = marking.unaided(plan_audit)(np.array(shares), np.array(rates), margin)
    marking.expect(got, right)


_marks.part(1, "one stratum")(lambda: _try_plan([1.0], [0.1], 0.02, [865]))
_marks.part(1, "equal rates")(lambda: _try_plan([0.75, 0.25], [0.2, 0.2], 0.04, [289, 97]))
_marks.part(2, "unequal rates")(
    lambda: _try_plan([0.9, 0.1], [0.02, 0.5], 0.01, [852, 339])
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="decision_question"
# ## 7. Your decision (POINTS(decision) points, marked by your teacher)
#
# Write at most 350 words to the railway's head of customer service, who is not a statistician.
#
# | Points | For |
# |---|---|
# | 2 | What to release and what to hold back, with the figures that decide it |
# | 3 | Three separate reasons why "agreed with our staff 98% of the time" did not show that the judge could be trusted |
# | 1 | Whether staff should be shown the gate's risks as they are, with the evidence from each language |
# | 2 | What to change and what that would cost. The audit that you want afterwards, with its size |
#
# BEGIN MARK SCHEME
#
# - The decision for each language follows from the student's own intervals (1). With most seeds,
#   English meets the rule and Welsh fails it. Run the source to see the result for your seed.
# - The answer gives the intervals in plain words (1).
# - Wrong drafts are rare, so agreement is high even for a judge that catches nothing (1).
# - The best of twelve prompts was scored on the drafts that chose it. This is the winner's curse (1).
# - Those drafts were all English, and the judge catches far fewer wrong drafts in Welsh (1).
# - The risks are too high in English, and they need a different shift in Welsh. One recalibration
#   will therefore not serve both languages (1).
# - The answer proposes a change that would help, such as a lower threshold for Welsh. It gives the
#   cost as a number of drafts held (1).
# - The answer asks for fresh labels, drawn at random within strata, with a number from `plan_audit`
#   (1). The present audit cannot both choose the change and evaluate it.
#
# END MARK SCHEME

# %% [markdown] answer="decision" points=8
# Decide for each language from its own interval, and not from the judge's count. See the mark scheme.


# %% make_data=true
def make_data(rng):
    import numpy as np
    import pandas as pd
    from scipy.special import expit

    n = 20_000
    welsh = rng.random(n) < 0.2
    log_odds = rng.normal(-3.6, 1.3, n)
    wrong = rng.random(n) < expit(log_odds + 1.5 * welsh)
    verdict = rng.random(n) < np.where(wrong, np.where(welsh, 0.25, 0.8), 0.012)
    y = np.full(n, np.nan)
    for in_welsh, said, size in [(0, 0, 600), (0, 1, 150), (1, 0, 400), (1, 1, 100)]:
        rows = rng.choice(
            np.flatnonzero((welsh == in_welsh) & (verdict == said)), size, replace=False
        )
        y[rows] = wrong[rows]
    table = {
        "language": np.where(welsh, "Welsh", "English"),
        "risk": expit(log_odds + rng.uniform(1.9, 2.3)).round(4).clip(0.0001, 0.9999),
        "verdict": verdict.astype(int),
        "y": y,
    }
    return {"trial.csv": pd.DataFrame(table)}
