"""Practice for lesson 26: when the judge is a model."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, percent, pick, require, table


@kind(tr("Correcting a judge's pass rate"))
def rogan_gladen(rng: Generator) -> Question:
    tpr, fpr = pick(rng, [0.8, 0.85, 0.9, 0.95]), pick(rng, [0.2, 0.25, 0.3, 0.4])
    passed = pick(rng, [0.45, 0.5, 0.55, 0.62, 0.68, 0.72, 0.76])
    rate = (passed - fpr) / (tpr - fpr)
    require(0.2 < rate < 0.97 and abs(rate - passed) > 0.03)
    stories = [
        tr("A language model judges whether an assistant's claims are supported by their sources."),
        tr("A language model judges whether the claims in summaries of medical notes are correct."),
    ]
    return calculate(
        text=tr(
            """{story} An audit found that it passes {tpr} of the good claims, and {fpr} of the bad ones. Assume
            that these rates still hold. The judge passes {passed} of a new system's claims. What is your estimate
            of the true pass rate, as a fraction of 1?""",
            story=pick(rng, stories),
            tpr=percent(tpr),
            fpr=percent(fpr),
            passed=percent(passed),
        ),
        given={"tpr": tpr, "fpr": fpr, "passed": passed},
        answer=rate,
        places=3,
        mistakes=[
            (passed, tr("That is the judge's pass rate. It still includes the judge's own mistakes.")),
            (
                passed / tpr,
                tr("You allowed for the good claims that fail, but not for the bad claims that pass."),
            ),
            (
                fpr + passed * (tpr - fpr),
                tr(
                    r"""You put the judge's pass rate in place of $\pi$. It is $q$, so solve the equation for
                    $\pi$."""
                ),
            ),
        ],
        solution=tr(
            r"""Let $\pi$ be the true pass rate. A claim passes if it is good and the judge is right, or if it is bad
            and the judge is wrong. So ${passed} = {tpr}\,\pi + {fpr}\,(1 - \pi)$.

            Subtract {fpr} from both sides, to get ${left} = {slope}\,\pi$.

            Divide by {slope}, and you get $\pi \approx {rate}$. This is the Rogan–Gladen correction.""",
            passed=passed,
            tpr=tpr,
            fpr=fpr,
            left=number(passed - fpr),
            slope=number(tpr - fpr),
            rate=number(rate, 3),
        ),
    )


@kind(tr("Prediction-powered inference by hand"))
def tuned_ppi(rng: Generator) -> Question:
    tp, fn, fp = int(rng.integers(55, 70)), int(rng.integers(8, 16)), int(rng.integers(3, 8))
    tn = 100 - tp - fn - fp
    labels, verdicts = (tp + fn) / 100, (tp + fp) / 100
    weight = round(tp / (tp + fp) - fn / (fn + tn), 1)
    passed = verdicts + pick(rng, [-0.06, -0.05, -0.04, 0.04, 0.05, 0.06])
    estimate = labels + weight * (passed - verdicts)
    stories = [
        tr(
            "A language model judges thousands of an assistant's claims, and passes {passed}.",
            passed=percent(passed),
        ),
        tr(
            "A language model judges thousands of claims from summaries, and passes {passed}.",
            passed=percent(passed),
        ),
    ]
    header = [tr("People's label"), tr("Judge passes"), tr("Judge fails")]
    return calculate(
        text=tr(
            r"""{story} The table shows an audit of another 100 claims, drawn at random from the same system.
            {table}
            The best weight is about $\lambda = {weight}$. With that weight, what is the tuned PPI estimate of the
            true pass rate, as a fraction of 1?""",
            story=pick(rng, stories),
            weight=weight,
            table=table(header, [(tr("Good"), tp, fn), (tr("Bad"), fp, tn)]),
        ),
        given={"counts": (tp, fn, fp, tn), "passed": passed, "weight": weight},
        answer=estimate,
        places=3,
        mistakes=[
            (labels, tr("That is the audit's labels alone. PPI adjusts them with the judge's verdicts.")),
            (
                labels + passed - verdicts,
                tr(r"That is plain PPI, with a weight of 1. Multiply the adjustment by $\lambda$."),
            ),
            (
                labels - weight * (passed - verdicts),
                tr(r"You adjusted in the wrong direction. The adjustment is $\lambda\,(q - \bar v)$."),
            ),
        ],
        solution=tr(
            r"""People called {good} of the audited claims good, so $\bar y = {labels}$. The judge passed {passes} of
            them, so $\bar v = {verdicts}$. On the other claims, its pass rate is $q = {passed}$.

            Start from the labels, and add $\lambda\,(q - \bar v)$:

            $${labels} + {weight} \times ({passed} - {verdicts}) = {estimate}.$$""",
            good=tp + fn,
            labels=labels,
            passes=tp + fp,
            verdicts=verdicts,
            passed=number(passed),
            weight=weight,
            estimate=number(estimate),
        ),
    )


@kind(tr("What an audit lets you report"))
def use_of_an_audit(rng: Generator) -> Question:
    size, passed = pick(rng, [200, 300, 400]), pick(rng, [0.68, 0.72, 0.76, 0.8])
    cases = [
        (
            "same",
            tr("People have labelled {size} more claims, drawn at random from this same version.", size=size),
        ),
        (
            "earlier",
            tr(
                """People labelled {size} random claims from an earlier, weaker version. You have good reason
                to think that the judge's TPR and FPR have not changed.""",
                size=size,
            ),
        ),
        (
            "restyled",
            tr(
                """People labelled {size} random claims from an earlier version. The new version copies its
                sources far more, and this judge favours copied wording.""",
                size=size,
            ),
        ),
        (
            "failed",
            tr(
                """People have labelled {size} claims of this version, all chosen from those that the judge
                failed.""",
                size=size,
            ),
        ),
    ]
    audit, story = pick(rng, cases + cases[:2])
    reasons = {
        "same": tr(
            """This audit is a random sample of the same claims, so tuned PPI applies. It uses the labels
            directly, and its interval is the narrowest."""
        ),
        "earlier": tr(
            """This audit describes another version, so PPI does not apply. But the judge's two rates still
            hold, which is all that the Rogan–Gladen correction needs."""
        ),
        "restyled": tr(
            """This audit describes another version, and the new style changes the judge's rates. So neither
            method applies, and you need new labels."""
        ),
        "failed": tr(
            """This audit is not random, and says nothing about the claims that passed. So neither method
            applies, and you need new labels."""
        ),
    }
    return choose(
        text=tr(
            """A judge passes {passed} of thousands of claims from the latest version of your assistant. {story}

            You need the true pass rate, with as narrow an interval as you can trust. What should you do?""",
            passed=percent(passed),
            story=story,
        ),
        given={"audit": audit},
        options={
            "ppi": tr("Apply tuned PPI with this audit."),
            "correction": tr("Apply the Rogan–Gladen correction with this audit."),
            "relabel": tr("Get a new audit, since this one cannot serve."),
            "more": tr("Have the judge read ten times as many claims, and report that."),
        },
        answer={"same": "ppi", "earlier": "correction"}.get(audit, "relabel"),
        mistakes={
            "ppi": tr(
                "PPI needs a random sample of the very claims that it measures. This audit is not one."
            ),
            "correction": (
                tr(
                    "That is valid, but it uses the labels only to measure the judge. So its interval is wider."
                )
                if audit == "same"
                else tr(
                    "The correction needs the judge's TPR and FPR on this version. This audit cannot give them."
                )
            ),
            "relabel": tr("This audit can serve. Check what each of the two methods needs from it."),
            "more": tr(
                "The judge's error is a bias. More verdicts only give a more exact value of the wrong number."
            ),
        },
        solution=tr(
            """The judge's {passed} includes its own mistakes, so it needs a correction from an audit.

            {reason}""",
            passed=percent(passed),
            reason=reasons[audit],
        ),
    )
