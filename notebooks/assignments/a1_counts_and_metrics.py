# %% [markdown]
# # Assignment 1 · The audit at the bottle works
#
# A glassworks has two production lines, east and west. On each line, a scanner rejects the bottles
# that look cracked. The manager has had one month's bottles audited in a laboratory, and is delighted
# with the result. Of the cracked bottles that the laboratory saw, the scanner had rejected nearly
# all. Yet customers keep sending cracked bottles back. You have been asked who is right, and whether
# a second scanner would help.
#
# The laboratory could not examine every bottle. It took **every rejected bottle**. Of the bottles
# that passed, it took a random **1 in 20 on the east line** and a random **1 in 50 on the west
# line**. Each audited bottle was also put through a second scanner, which is on trial. The data are
# simulated.
#
# A cracked bottle is a positive. To reject a bottle, or *flag* it, is to predict positive. The column
# `truth` holds the true label.
#
# *You need lessons 01 to 05. Allow two hours. There are POINTS() points, POINTS(note) of them for a
# written answer.*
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

import fmlearn as fm
from fmlearn._classroom import marking

audit = pd.read_csv("audit.csv")
pd.crosstab([audit["line"], audit["truth"]], audit["scanner"])

# %% [markdown]
# ## 1. Rows that stand for many (POINTS(tally) points, from scratch)
#
# A passed bottle from the east line stands for 20 bottles: itself, and 19 that nobody examined. Each
# row therefore needs a **weight**. A cell of the confusion matrix is then the sum of the weights of
# its rows.
#
# Write `tally`, which returns TP, FN, FP and TN in that order. The first three arguments are NumPy
# arrays of the same length.
#
# - `truth` holds the true labels. There are two kinds of label, which may be words or numbers.
# - `flagged` holds booleans, and is `True` where the prediction is positive.
# - `weights` holds the weights. A weight may be fractional or zero.
# - `positive` is the label of the positive class.
#
# A cell of the matrix that has no rows is 0.


# %% answer="tally"
def tally(truth, flagged, weights, positive):
    # BEGIN SOLUTION
    sought = truth == positive
    cells = [sought & flagged, sought & ~flagged, ~sought & flagged, ~sought & ~flagged]
    return tuple(weights[cell].sum() for cell in cells)
    # END SOLUTION


# %% tests="tally" points=5
_truth = np.array(["cracked", "cracked", "cracked", "sound", "sound", "sound"])
_flagged = np.array([True, True, False, False, False, False])
marking.expect(
    marking.unaided(tally)(_truth, _flagged, np.ones(6), "cracked"), (2, 1, 0, 3)
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_tally(labels, positive, weighted):
    rng = np.random.default_rng(11)
    for n in (1, 2, 9, 40, 200):
        truth, flagged = rng.choice(labels, n), rng.random(n) < 0.4
        weights = rng.choice([0, 0.25, 1, 20], n) if weighted else np.ones(n)
        right = np.bincount(2 * (truth != positive) + ~flagged, weights, minlength=4)
        marking.expect(marking.unaided(tally)(truth, flagged, weights, positive), right)


_marks.part(1, "unweighted counts")(
    lambda: _try_tally(["cracked", "sound"], "cracked", False)
)
_marks.part(2, "weights")(lambda: _try_tally(["cracked", "sound"], "cracked", True))
_marks.part(1, "other words as labels")(
    lambda: _try_tally(["fine", "split"], "split", False)
)
_marks.part(1, "0 as the positive label")(lambda: _try_tally([0, 1], 0, False))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 2. The monthly summary (POINTS(summarise) points, from scratch)
#
# Write `summarise`, which turns the four counts into a dictionary. Its keys are `"precision"`,
# `"recall"`, `"specificity"`, `"npv"`, `"f2"`, `"youden_j"` and `"mcc"`. Here `"f2"` is $F_\beta$
# with $\beta = 2$. The counts are Python numbers, and are not always whole.
#
# The function will run unattended. It must not crash in a month when no bottle is cracked, or when
# none is rejected. A ratio whose denominator is 0 must be `np.nan`. Any measure that is computed from
# such a ratio must be `np.nan` too. Compute $F_2$ directly from the counts, so that it is 0 when
# there are errors and no true positives.


# %% answer="summarise"
def summarise(tp, fn, fp, tn):
    # BEGIN SOLUTION
    def ratio(numerator, denominator):
        return numerator / denominator if denominator else np.nan

    recall, specificity = ratio(tp, tp + fn), ratio(tn, tn + fp)
    totals = (tp + fn) * (fp + tn) * (tp + fp) * (fn + tn)
    return {
        "precision": ratio(tp, tp + fp),
        "recall": recall,
        "specificity": specificity,
        "npv": ratio(tn, tn + fn),
        "f2": ratio(5 * tp, 5 * tp + 4 * fn + fp),
        "youden_j": recall + specificity - 1,
        "mcc": ratio(tp * tn - fp * fn, totals**0.5),
    }
    # END SOLUTION


# %% tests="summarise" points=7
_summary = marking.unaided(summarise)(8, 2, 2, 38)
marking.expect(
    [_summary[key] for key in ("precision", "recall", "specificity")], [0.8, 0.8, 0.95]
)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_summary(keys, cases=((18, 12, 32, 938), (1, 7, 9, 3), (2.5, 40, 0.5, 11))):
    for counts in cases:
        got, cm = marking.unaided(summarise)(*counts), fm.ConfusionMatrix(*counts)
        for key in keys:
            marking.expect(got[key], cm.fbeta(2) if key == "f2" else getattr(cm, key))


_rates = ["precision", "recall", "specificity", "npv"]
_empty = [(0, 5, 0, 95), (0, 0, 3, 97), (0, 0, 0, 50), (4, 0, 6, 0), (0, 3, 2, 9)]
_marks.part(2, "the four ratios")(lambda: _try_summary(_rates))
_marks.part(1, "F2")(lambda: _try_summary(["f2"]))
_marks.part(1, "Youden's J")(lambda: _try_summary(["youden_j"]))
_marks.part(1, "MCC")(lambda: _try_summary(["mcc"]))
_marks.part(1, "undefined ratios")(lambda: _try_summary(_rates, _empty))
_marks.part(1, "F2, J and MCC with empty cells")(
    lambda: _try_summary(["f2", "youden_j", "mcc"], _empty)
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Who is right? (POINTS(factory) points)
#
# Find these numbers for the first scanner, over both lines together:
#
# - `audit_recall` is the manager's figure, in which each audited bottle counts once.
# - `factory_recall`, `factory_precision` and `factory_prevalence` are your estimates for all the
#   bottles made that month.
# - `cracked_shipped` is your estimate of the number of cracked bottles that passed.
#
# Before you compute them, make a prediction. Will the weights change the recall, the precision, or
# both?

# %% answer="factory"
# BEGIN SOLUTION
is_cracked, rejected = audit["truth"] == "cracked", audit["scanner"] == "reject"
stands_for = np.where(rejected, 1, np.where(audit["line"] == "east", 20, 50))
whole_month = fm.confusion_matrix(is_cracked, rejected, sample_weight=stands_for)
audit_recall = fm.confusion_matrix(is_cracked, rejected).recall
factory_recall, factory_precision = whole_month.recall, whole_month.precision
factory_prevalence = np.average(is_cracked, weights=stands_for)
cracked_shipped = whole_month.fn
# END SOLUTION

# %% tests="factory" points=6
marking.numbers(audit_recall, factory_recall, factory_precision)
marking.numbers(factory_prevalence, cracked_shipped)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("audit.csv")
_y, _first = _rows.truth.eq("cracked"), _rows.scanner.eq("reject")
_w = _rows.line.map({"east": 20, "west": 50}).mask(_first, 1)
_cm = fm.confusion_matrix(_y, _first, sample_weight=_w)
_marks.answer(1, "audit_recall", audit_recall, _first[_y].mean())
_marks.answer(2, "factory_recall", factory_recall, _cm.recall)
_marks.answer(1, "factory_precision", factory_precision, _cm.precision)
_marks.answer(1, "factory_prevalence", factory_prevalence, _w[_y].sum() / _w.sum())
_marks.answer(1, "cracked_shipped", cracked_shipped, _cm.fn, 0.5)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 4. Prevalence without a laboratory (POINTS(prevalence) points, from scratch)
#
# Next month there will be no audit. The works will know only the share of bottles that were rejected.
# That share is not the prevalence $\pi$, because it includes the false positives and leaves out the
# false negatives. But you can recover the prevalence if the scanner's recall and specificity stay as
# they were.
#
# On paper, write the share rejected in terms of $\pi$, the recall and the specificity. Then solve for
# $\pi$. The denominator of your solution is a measure from lesson 05.
#
# Write `prevalence_from`, which returns that solution. It must handle three special cases:
#
# - Sampling noise can push the solution below 0 or above 1. Return 0 or 1 then, whichever is nearer.
# - For some scanners, the share rejected does not depend on $\pi$ at all. Return `np.nan` for those,
#   and allow $10^{-9}$ for rounding error.
# - A scanner that is worse than chance still gives information. Return the solution for it as usual.


# %% answer="prevalence"
def prevalence_from(share_rejected, recall, specificity):
    # BEGIN SOLUTION
    informedness = recall + specificity - 1
    if abs(informedness) < 1e-9:
        return np.nan
    return min(max((share_rejected - (1 - specificity)) / informedness, 0), 1)
    # END SOLUTION


# %% tests="prevalence" points=5
marking.expect(marking.unaided(prevalence_from)(0.04, recall=0.8, specificity=1.0), 0.05)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _try_prevalence(*cases):
    for *arguments, right in cases:
        marking.expect(marking.unaided(prevalence_from)(*arguments), right)


_usual = (0.125, 0.8, 0.95, 0.1)
_marks.part(2, "scanners with both kinds of error")(
    lambda: _try_prevalence(_usual, (0.4, 0.7, 0.7, 0.25))
)
_marks.part(1, "solutions outside 0 to 1")(
    lambda: _try_prevalence((0.01, 0.8, 0.95, 0), (0.9, 0.8, 0.95, 1))
)
_marks.part(1, "a scanner that guesses")(
    lambda: _try_prevalence(_usual, (0.3, 0.3, 0.7, np.nan), (0.2, 0.1, 0.9, np.nan))
)
_marks.part(1, "a scanner worse than chance")(lambda: _try_prevalence((0.6, 0.2, 0.3, 0.2)))
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 5. Two scanners, on paper (POINTS(combine) points, from scratch)
#
# With two scanners, the works has a choice of two rules. The rule `"either"` rejects a bottle if at
# least one scanner rejects it. The rule `"both"` rejects a bottle only if both scanners do.
#
# The salesman assumes that the scanners make their errors independently. That is, the probability
# that both reject a cracked bottle is the product of their separate probabilities. He assumes the
# same for a sound bottle.
#
# Write `combine` on his assumption. `first` and `second` are pairs (recall, specificity). Return the
# rule's recall, specificity and precision, on a line with the given prevalence. You may assume that
# the rule rejects some bottles.


# %% answer="combine"
def combine(first, second, rule, prevalence):
    # BEGIN SOLUTION
    def chance_of_rejection(p, q):
        return p * q if rule == "both" else p + q - p * q

    tpr = chance_of_rejection(first[0], second[0])
    fpr = chance_of_rejection(1 - first[1], 1 - second[1])
    return tpr, 1 - fpr, prevalence * tpr / (prevalence * tpr + (1 - prevalence) * fpr)
    # END SOLUTION


# %% tests="combine" points=5
marking.expect(marking.unaided(combine)((0.5, 1.0), (0.8, 1.0), "both", 0.5), (0.4, 1, 1))
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks = marking.Marks()


def _pair(rule, prevalence=0.5):
    return list(marking.unaided(combine)((0.9, 0.8), (0.6, 0.95), rule, prevalence))


_marks.part(1, "rates of 'both'")(lambda: marking.expect(_pair("both")[:2], [0.54, 0.99]))
_marks.part(2, "rates of 'either'")(
    lambda: marking.expect(_pair("either")[:2], [0.96, 0.76])
)
_marks.part(2, "precision at other prevalences")(
    lambda: marking.expect([_pair("both", 0.1)[2], _pair("either", 0.2)[2]], [6 / 7, 0.5])
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown]
# ## 6. Two scanners, in fact (POINTS(second) points)
#
# The column `second` lets you test the salesman's assumption. Estimate these numbers for all the
# month's bottles:
#
# - `second_recall` is the recall of the second scanner alone.
# - `promised_recall` is the recall that the rule "either" would have if the errors were independent.
# - `actual_recall` is the recall that this rule really has.
# - `extra_false_alarms` is the number of sound bottles that this rule rejects and the first scanner
#   passes.
#
# Think about which scanner's prediction decides a row's weight.

# %% answer="second"
# BEGIN SOLUTION
objects = audit["second"] == "reject"
second_recall = fm.confusion_matrix(is_cracked, objects, sample_weight=stands_for).recall
promised_recall = 1 - (1 - factory_recall) * (1 - second_recall)
together = fm.confusion_matrix(is_cracked, rejected | objects, sample_weight=stands_for)
actual_recall, extra_false_alarms = together.recall, together.fp - whole_month.fp
# END SOLUTION

# %% tests="second" points=4
marking.numbers(second_recall, promised_recall, actual_recall, extra_false_alarms)
marking.visible_pass()
# BEGIN HIDDEN TESTS
_marks, _rows = marking.Marks(within=0.0001), pd.read_csv("audit.csv")
_y, _first, _second = (
    _rows.truth.eq("cracked"),
    _rows.scanner.eq("reject"),
    _rows.second.eq("reject"),
)
_w = _rows.line.map({"east": 20, "west": 50}).mask(_first, 1)
_r1, _r2, _r12 = (
    _w[_y & v].sum() / _w[_y].sum() for v in (_first, _second, _first | _second)
)
_marks.answer(1, "second_recall", second_recall, _r2)
_marks.answer(1, "promised_recall", promised_recall, _r1 + _r2 - _r1 * _r2)
_marks.answer(1, "actual_recall", actual_recall, _r12)
_marks.answer(
    1, "extra_false_alarms", extra_false_alarms, _w[~_y & _second & ~_first].sum(), 0.5
)
_marks.total()
# END HIDDEN TESTS

# %% [markdown] given="note_question"
# ## 7. A note to the manager (POINTS(note) points, marked by your teacher)
#
# Explain to the manager why bottles are being returned, and give your advice on the second scanner.
# Use at most 250 words, and no formulas. Shipping one cracked bottle costs as much as throwing away
# 30 sound bottles.
#
# | Points | For |
# |---|---|
# | 3 | Why the audit's recall misleads and its precision does not, with your figures |
# | 2 | Why the salesman's promise differs from your measurement, with a physical reason |
# | 2 | Advice that weighs the cracked bottles caught against the sound bottles lost |
# | 1 | Which of your figures is least certain, and why |
#
# BEGIN MARK SCHEME
#
# - The audit kept every true positive, but only a few of the false negatives (1).
# - Its recall is therefore far too high, and the answer quotes both figures (1).
# - Precision uses only rejected bottles, and all of those were examined (1).
# - The two scanners tend to miss the same bottles (1), such as those with hairline cracks (1).
# - The answer compares 30 times the extra true positives with the extra false positives (1).
# - The advice follows from that comparison (1).
# - Any figure that uses FN rests on a few dozen rows, each multiplied by 20 or 50 (1).
#
# END MARK SCHEME

# %% [markdown] answer="note" points=8
# The laboratory saw every crack that the scanner caught, and only a small sample of those that it
# missed. See the mark scheme for the rest. The figures depend on the seed.


# %% make_data=true
def make_data(rng):
    import numpy as np
    import pandas as pd

    lines = []
    for line, one_in in [("east", 20), ("west", 50)]:
        n = rng.integers(70_000, 90_000)
        cracked = rng.random(n) < rng.uniform(0.015, 0.035)
        # Both scanners see the same crack, so a faint one tends to escape both.
        size = cracked * rng.gamma(2.0, rng.uniform(1.9, 2.6), n)
        first, second = (size + rng.normal(size=n) > limit for limit in (2.5, 2.2))
        bottles = {
            "line": line,
            "truth": np.where(cracked, "cracked", "sound"),
            "scanner": np.where(first, "reject", "pass"),
            "second": np.where(second, "reject", "pass"),
        }
        lines.append(pd.DataFrame(bottles)[first | (rng.random(n) < 1 / one_in)])
    return {"audit.csv": pd.concat(lines)}
