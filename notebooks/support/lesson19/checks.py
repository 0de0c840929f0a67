"""What the tests need for lesson 19. CONTRIBUTING.md explains each part."""

import numpy as np
from scipy import optimize, stats
from sklearn import metrics as sk
from sklearn.model_selection import (
    KFold,
)

import fmlearn as fm
from tests.lessons.routes import route, scored

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "Bayes",
    "perceptron",
    "Bayes + perceptron",
    "published",
    "logistic",
    "SVM",
    "forest",
    "boosting",
    "searched logistic",
    "searched SVM",
    "extra trees",
    "fixed zone",
    "no kernels",
    "no outside counts",
    "no Bayes",
    "smoothed F",
]

#: The words in the names of the data sets.
STAY_ENGLISH = ["haberman", "new", "page", "wisconsin"]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "sign_test": (
        """
        from math import comb
        won, lost = sum(leads > 0), sum(leads < 0)
        return sum(comb(won + lost, j) for j in range(min(won, lost) + 1)) / 2 ** (won + lost)
        """,
        "That is one tail",
    ),
}

#: Right answers in another form.
ALSO_RIGHT = [
    ("shrinkage", "sympy.sqrt((k - 1) / (2*k - 1))"),
]

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.007": "0.612 - 0.605",
    "0.057": "0.057",
    "0.10": "0.10",
    "0.074": "0.074",
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "2.31 2.5%": "Student's t on 8 degrees of freedom, and its tail",
    "0.443 0.439 0.436 0.418 0.382 0.016 0.003 0.048 0.029 0.060 0.062 0.006 0.117": (
        "the final test, which tests/experiments/test_final.py holds to its counts"
    ),
}


@route
def shrinkage():
    def factor(k):
        d, (training, test) = np.arange(k), next(KFold(k).split(range(10 * k)))
        corrected = d.mean() / np.sqrt(d.var(ddof=1) * (1 / k + len(test) / len(training)))
        return corrected / stats.ttest_1samp(d, 0).statistic

    return [({"k": k}, factor(k)) for k in (2, 3, 5, 10)]


@route
def free_accuracy():
    return optimize.brentq(lambda B: sk.accuracy_score([1, 0], [0, 0], sample_weight=[1, B]) - 0.9042, 1, 99)


@route
def sign_test():
    def binomial(leads):
        return stats.binomtest(int(np.sum(leads > 0)), np.count_nonzero(leads)).pvalue

    return binomial, lambda rng: (np.append(scored(rng)[1], 1),)


@route
def abstract():
    table = fm.experiments.keel_benchmark().table("f1")
    by_source, peers = (
        table.groupby(table.index.str.rstrip("0123456789-")).mean(),
        ["searched logistic", "searched SVM", "extra trees"],
    )
    leads = by_source[peers].rsub(by_source["default"], axis=0)
    low, high = stats.ttest_1samp(leads, 0).confidence_interval()
    holds = {
        "better": all(low > 0),
        "equally good": all(low > -0.02) and all(high < 0.02),
        "unsettled": all(leads.mean() > 0) and all(low < 0) and all(high > 0),
        "first stage helps": table["default"].mean() - table["no Bayes"].mean() > 0.03,
    }
    return [option for option, true in holds.items() if true]
