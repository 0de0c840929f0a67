"""Practice for lesson 22: calibration."""

import math
from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, choose, kind, number, pick, require, table
from fmlearn.views.style import GREY, SERIES


@kind(tr("The Brier score by hand"))
def brier_score(rng: Generator) -> Question:
    forecasts = [pick(rng, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]) for _ in range(5)]
    labels = [int(rng.random() < forecast) for forecast in forecasts]
    require(0 < sum(labels) < 5)
    gaps = [abs(s - y) for s, y in zip(forecasts, labels, strict=True)]
    total = sum(gap**2 for gap in gaps)
    stories = [
        tr(
            """A model gives five patients a probability of relapse. A label of 1 means that the patient
            relapsed."""
        ),
        tr(
            """A filter gives five messages a probability of being spam. A label of 1 means that the message
            was spam."""
        ),
        tr("A model gives five gears a probability of failing. A label of 1 means that the gear failed."),
    ]
    return calculate(
        text=tr(
            """{story}
            {table}
            What is the Brier score?""",
            story=pick(rng, stories),
            table=table([tr("Forecast"), tr("True label")], zip(forecasts, labels, strict=True)),
        ),
        given={"forecasts": forecasts, "labels": labels},
        answer=total / 5,
        places=3,
        mistakes=[
            (
                sum(gaps) / 5,
                tr("You did not square the distances. The plain distance is not a proper scoring rule."),
            ),
            (total, tr("That is the sum of the squared distances. The Brier score is their mean.")),
            (
                -sum(math.log(1 - gap) for gap in gaps) / 5,
                tr("That is the log loss. The Brier score uses squares."),
            ),
        ],
        solution=tr(
            """Find the distance from each forecast to its label, and square it. Then add the squares:

            $${squares} = {total}.$$

            Divide by the five samples, and you get a Brier score of {brier}.""",
            squares=" + ".join(f"{number(gap)}^2" for gap in gaps),
            total=number(total),
            brier=number(total / 5),
        ),
    )


@kind(tr("Reading a reliability curve"))
def reliability_curve(rng: Generator) -> Question:
    case = pick(rng, ["extreme", "cautious", "high", "low"])
    size = pick(rng, [1.8, 2.2, 2.6, 3.0])
    shift = {"high": -math.log(size), "low": math.log(size)}.get(case, 0)
    scale = {"extreme": 1 / size, "cautious": size}.get(case, 1)
    forecasts = [0.1, 0.3, 0.5, 0.7, 0.9]
    shares = [round(1 / (1 + math.exp(-shift) * ((1 - s) / s) ** scale), 3) for s in forecasts]

    def draw(ax: Any) -> None:
        ax.plot([0, 1], [0, 1], color=GREY, ls=":")
        ax.plot(forecasts, shares, marker="o", clip_on=False, **SERIES[0])
        ax.set(xlabel=tr("mean forecast"), ylabel=tr("share of positives"), xlim=(0, 1), ylim=(0, 1))
        ax.grid()

    stories = [
        tr("A model gives each patient a risk of relapse."),
        tr("A model gives each payment a probability of being fraud."),
        tr("A language model gives each claim a probability of being supported."),
    ]
    readings = {
        "extreme": tr(
            """The low forecasts are too low, and the high ones are too high. So the model is overconfident.
            Its log-odds need to shrink, which means a slope below 1."""
        ),
        "cautious": tr(
            """The low forecasts are too high, and the high ones are too low. So the model is underconfident.
            Its log-odds need to grow, which means a slope above 1."""
        ),
        "high": tr(
            "All the forecasts are too high. The log-odds need to fall, which means an intercept below 0."
        ),
        "low": tr(
            "All the forecasts are too low. The log-odds need to rise, which means an intercept above 0."
        ),
    }
    backwards = tr(
        "You have the direction backwards. The number describes the correction, and not the fault."
    )
    if shift:
        on_slope = tr("A wrong slope makes the curve cross the diagonal. This curve stays on one side of it.")
        on_intercept = backwards
    else:
        on_slope = backwards
        on_intercept = tr(
            "A wrong intercept puts the curve on one side of the diagonal. This curve crosses it."
        )
    return choose(
        text=tr(
            """{story} The figure shows its reliability curve. The five bins are equally large, and so large that
            you can ignore chance. What will its calibration slope and intercept show?""",
            story=pick(rng, stories),
        ),
        figure=Figure(
            draw,
            alt=tr(
                "The mean forecasts are {forecasts}. In the same order, the shares of positives are {shares}.",
                forecasts=", ".join(map(number, forecasts)),
                shares=", ".join(map(number, shares)),
            ),
        ),
        given={"forecasts": forecasts, "shares": shares},
        options={
            "extreme": tr("The slope is well below 1."),
            "cautious": tr("The slope is well above 1."),
            "high": tr("The intercept is well below 0."),
            "low": tr("The intercept is well above 0."),
        },
        answer=case,
        mistakes={"extreme": on_slope, "cautious": on_slope, "high": on_intercept, "low": on_intercept},
        solution=tr(
            """Compare each end of the curve with the diagonal. At a forecast of 0.1, the share of positives is
            about {first}. At a forecast of 0.9, it is about {last}.

            {reading}""",
            first=number(shares[0], 3),
            last=number(shares[-1], 3),
            reading=readings[case],
        ),
    )


@kind(tr("The net benefit of a model"))
def net_benefit(rng: Generator) -> Question:
    threshold, size = pick(rng, [0.1, 0.2, 0.25, 0.4]), pick(rng, [200, 250, 500])
    tp, fp = int(rng.integers(15, 50)), 6 * int(rng.integers(5, 16))
    cost = threshold / (1 - threshold)
    benefit = (tp - fp * cost) / size
    require(abs(benefit) > 0.005)
    stories = [
        tr(
            "A clinic offers a visit to each patient whose risk is at least {threshold}.", threshold=threshold
        ),
        tr(
            "A factory opens each gearbox whose risk of a fault is at least {threshold}.", threshold=threshold
        ),
        tr("A bank checks each payment whose risk of fraud is at least {threshold}.", threshold=threshold),
    ]
    return calculate(
        text=tr(
            """{story} That threshold reflects its costs. Among {size} samples, the model gives {tp} true positives
            and {fp} false positives. What is the net benefit per sample?""",
            story=pick(rng, stories),
            size=size,
            tp=tp,
            fp=fp,
        ),
        given={"threshold": threshold, "size": size, "tp": tp, "fp": fp},
        answer=benefit,
        places=3,
        mistakes=[
            (
                (tp - fp * threshold) / size,
                tr(
                    r"You gave a false positive the cost $\theta$. Its cost is the odds, $\theta/(1 - \theta)$."
                ),
            ),
            (
                (tp - fp / cost) / size,
                tr(
                    "You turned the odds upside down. A low threshold means that a false positive costs little."
                ),
            ),
            (
                (tp - fp) / size,
                tr("You gave a false positive the cost 1. That is right only at a threshold of 0.5."),
            ),
        ],
        solution=tr(
            r"""Each true positive is a gain of 1. Each false positive costs
            $\theta/(1 - \theta) = {threshold}/{rest}$.

            So the {fp} false positives cost about {total} in all. Subtract that from the gain, and divide by the
            number of samples:

            $$\mathrm{{NB}} = \frac{{{tp} - {total}}}{{{size}}} \approx {benefit}.$$""",
            threshold=threshold,
            rest=number(1 - threshold),
            fp=fp,
            total=number(fp * cost, 2),
            tp=tp,
            size=size,
            benefit=number(benefit, 3),
        ),
    )
