"""Practice for lesson 15: Bayes first, perceptron in doubt."""

import math

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("The hybrid's predictions"))
def hybrid_predictions(rng: Generator) -> Question:
    tau = pick(rng, [0.85, 0.9, 0.95])
    width = math.log(tau / (1 - tau))
    sizes = [0.4, 0.7, 1.2, 1.5, 2.0, 2.6, 3.5, 4.0, 6.0]
    log_odds = [pick(rng, [-1, 1]) * pick(rng, sizes) for _ in range(8)]
    scores = [pick(rng, [-3.0, -1.5, -0.5, 0.5, 1.0, 2.5]) for _ in range(8)]
    samples = list(zip("ABCDEFGH", log_odds, scores, strict=True))
    zone = [name for name, ell, _ in samples if abs(ell) <= width]
    inside = sum(u > 0 for name, _, u in samples if name in zone)
    outside = sum(ell > 0 for name, ell, _ in samples if name not in zone)
    bayes = sum(ell > 0 for ell in log_odds)
    swapped = sum((ell if name in zone else u) > 0 for name, ell, u in samples)
    require(2 <= len(zone) <= 6 and len({inside + outside, bayes, swapped}) == 3)
    stories = [
        tr("A published hybrid looks for cracked gears."),
        tr("A published hybrid looks for fraud among card payments."),
        tr("A published hybrid screens patients for a disease."),
    ]
    return calculate(
        text=tr(
            r"""{story} Its limit is $\tau = {tau}$, so $\operatorname{{logit}}\tau \approx {width}$. For eight
            new samples, the table gives the log-odds $\ell$ of naive Bayes, and the perceptron's $u$.
            {table}
            For how many of them does the hybrid predict positive?""",
            story=pick(rng, stories),
            tau=tau,
            width=number(width, 2),
            table=table([tr("Sample"), r"$\ell$", "$u$"], samples),
        ),
        given={"tau": tau, "log_odds": log_odds, "scores": scores},
        answer=inside + outside,
        places=0,
        mistakes=[
            (bayes, tr("You let naive Bayes decide every sample. In the zone, the sign of $u$ decides.")),
            (
                swapped,
                tr("You swapped the two stages. The perceptron decides inside the zone, not outside it."),
            ),
        ],
        solution=tr(
            r"""A sample is in the error-prone zone if $|\ell| \le {width}$. These samples are in it: {zone}.

            In the zone, the perceptron decides, and $u$ is above 0 for {inside} of the samples. Outside the
            zone, naive Bayes decides, and $\ell$ is above 0 for {outside} of the samples.

            So the number of positive predictions is ${inside} + {outside} = {total}$.""",
            width=number(width, 2),
            zone=", ".join(zone),
            inside=inside,
            outside=outside,
            total=inside + outside,
        ),
    )


@kind(tr("A positive's weight in the hybrid's gradient"))
def weight_of_a_positive(rng: Generator) -> Question:
    beta = pick(rng, [1, 2])
    tp, fn, fp = pick(rng, [4, 5, 8, 10]), int(rng.integers(2, 7)), int(rng.integers(3, 10))
    tp0, fn0, fp0 = pick(rng, [20, 25, 40, 50]) - tp, int(rng.integers(1, 5)), int(rng.integers(1, 6))
    energy = (beta**2 * (fn + fn0) + fp + fp0) / (tp + tp0)
    rows = [(tr("Inside the zone"), tp, fn, fp), (tr("Outside the zone"), tp0, fn0, fp0)]
    return calculate(
        text=tr(
            r"""A hybrid's perceptron is trained for the $F_\beta$ of the whole classifier, with $\beta = {beta}$.
            The counts inside the zone depend on its weights. The counts outside the zone, which we mark with the
            subscript 0, do not.
            {table}
            The quotient rule gives the gradient of the energy in this form:

            {formula}

            What is the number $c$ here?""",
            beta=beta,
            table=table([tr("Samples"), "TP", "FN", "FP"], rows),
            formula=r"$$\nabla E = \frac{\nabla\mathrm{FP} - c\,\nabla\mathrm{TP}}{\mathrm{TP} + \mathrm{TP}_0}$$",
        ),
        given={"beta": beta, "inside": (tp, fn, fp), "outside": (tp0, fn0, fp0)},
        answer=beta**2 + energy,
        mistakes=[
            (
                beta**2 + (beta**2 * fn + fp) / tp,
                tr("You used the energy of the zone alone. The counts outside the zone belong in $E$ too."),
            ),
            (
                beta**2,
                tr("You differentiated only the numerator. The denominator changes too, which adds $E$."),
            ),
            (energy, tr(r"That is $E$ alone. FN falls when TP rises, which adds $\beta^2$.")),
        ],
        solution=tr(
            r"""Add the counts inside and outside the zone. The energy of the whole classifier is

            $$E = \frac{{{square} \times {fn} + {fp}}}{{{tp}}} = {energy}.$$

            One more TP means one fewer FN. So the numerator has the gradient
            $\nabla\mathrm{{FP}} - \beta^2\,\nabla\mathrm{{TP}}$. The quotient rule then subtracts
            $E\,\nabla\mathrm{{TP}}$ for the denominator.

            So $c = \beta^2 + E = {square} + {energy} = {c}$.""",
            square=beta**2,
            fn=fn + fn0,
            fp=fp + fp0,
            tp=tp + tp0,
            energy=number(energy),
            c=number(beta**2 + energy),
        ),
    )


@kind(tr("Testing a claim about a hybrid"))
def ablation_for_a_claim(rng: Generator) -> Question:
    f1 = pick(rng, [0.68, 0.72, 0.76, 0.81, 0.85])
    stories = [
        tr("A colleague's hybrid finds spam, with a cross-validated $F_1$ of {f1}.", f1=f1),
        tr("A colleague's hybrid finds worn gears, with a cross-validated $F_1$ of {f1}.", f1=f1),
        tr("A colleague's hybrid finds fraud, with a cross-validated $F_1$ of {f1}.", f1=f1),
    ]
    claims = {
        "first": tr("She says that the model would be worse without its naive Bayes stage."),
        "second": tr("She says that the model would be worse without its second stage."),
        "bend": tr("She says that the model is good because its second stage is non-linear."),
    }
    tests = {
        "first": tr("Putting every sample in the zone removes the naive Bayes stage, and nothing else."),
        "second": tr("An empty zone removes the second stage, and leaves naive Bayes as it was."),
        "bend": tr("A linear second stage removes the non-linearity, and keeps both stages."),
    }
    claim = pick(rng, list(claims))
    return choose(
        text=tr(
            """{story} Naive Bayes decides the samples outside the zone. A non-linear second stage decides those
            inside it. {claim}

            You can run one more model on the same folds. Which one tests her claim?""",
            story=pick(rng, stories),
            claim=claims[claim],
        ),
        given={"claim": claim},
        options={
            "first": tr("Her model, with every sample in the zone"),
            "second": tr("Her model, with no sample in the zone"),
            "bend": tr("Her model, with a linear second stage"),
            "linear": tr("A linear F-measure perceptron, given every sample"),
        },
        answer=claim,
        mistakes={
            **{name: tr("{test} That tests a different claim.", test=test) for name, test in tests.items()},
            "linear": tr(
                """That removes two things at once: naive Bayes and the non-linearity. You could not tell which
                of them caused a difference."""
            ),
        },
        solution=tr(
            """To test a claim about one part, remove that part and keep the rest. This is an ablation.

            {test} If $F_1$ then falls clearly below {f1}, the result supports her claim.""",
            test=tests[claim],
            f1=f1,
        ),
    )
