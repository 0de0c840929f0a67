"""Practice for lesson 14: the F-measure perceptron."""

from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, choose, kind, number, pick, require, table
from fmlearn.views.style import DOTS, INK


@kind(tr("The energy from smoothed counts"))
def smoothed_energy(rng: Generator) -> Question:
    beta = pick(rng, [1, 2])
    positives = [pick(rng, [0.3, 0.4, 0.6, 0.7, 0.8, 0.9]) for _ in range(3)]
    negatives = [pick(rng, [0.1, 0.2, 0.3, 0.4, 0.6]) for _ in range(2)]
    hard_tp, hard_fp = sum(h > 0.5 for h in positives), sum(h > 0.5 for h in negatives)
    require(hard_tp > 0)
    tp, fp = sum(positives), sum(negatives)
    fn = 3 - tp
    energy = (beta**2 * fn + fp) / tp
    mistakes = [
        (
            (beta**2 * (3 - hard_tp) + hard_fp) / hard_tp,
            tr("You counted each sample as 0 or 1. A smoothed count adds up the values of $H(u)$."),
        ),
        (
            (beta**2 * fn + 2 - fp) / tp,
            tr("You added $1 - H(u)$ over the negatives, which gives TN. For FP, add $H(u)$."),
        ),
    ]
    if beta != 1:
        mistakes.append(
            ((beta * fn + fp) / tp, tr(r"You multiplied FN by $\beta$. Its factor is $\beta^2$."))
        )
    stories = [
        tr(
            "An F-measure perceptron is learning to find cracked gears. The table shows its five training samples."
        ),
        tr("An F-measure perceptron is learning to find spam. The table shows its five training samples."),
    ]
    rows = [(tr("positive"), h) for h in positives] + [(tr("negative"), h) for h in negatives]
    return calculate(
        text=tr(
            r"""
            {story}
            {table}
            Use the smoothed counts, with $\beta = {beta}$. What is the energy
            $E = (\beta^2\,\mathrm{{FN}} + \mathrm{{FP}})/\mathrm{{TP}}$?
            """,
            story=pick(rng, stories),
            table=table([tr("True label"), "$H(u)$"], rows),
            beta=beta,
        ),
        given={"beta": beta, "positives": positives, "negatives": negatives},
        answer=energy,
        mistakes=mistakes,
        solution=tr(
            r"""
            Add $H(u)$ over the positives, which gives $\mathrm{{TP}} = {tp}$. There are three
            positives, so $\mathrm{{FN}} = 3 - {tp} = {fn}$.

            Add $H(u)$ over the negatives, which gives $\mathrm{{FP}} = {fp}$. Then

            $$E = \frac{{{factor} \times {fn} + {fp}}}{{{tp}}}
            \approx {energy}.$$
            """,
            tp=number(tp),
            fn=number(fn),
            fp=number(fp),
            factor=beta**2,
            energy=number(energy, 2),
        ),
    )


@kind(tr("One step of gradient descent on the energy"))
def one_weight_step(rng: Generator) -> Question:
    tp, fn, fp = pick(rng, [4, 5, 8, 10]), int(rng.integers(1, 6)), int(rng.integers(1, 9))
    d_tp, d_fp = pick(rng, [1, 2, 3, 4]), pick(rng, [-2, -1, 1, 2])
    weight, rate = pick(rng, [0.5, 1, 1.5, 2]), pick(rng, [0.5, 1, 2])
    energy = (fn + fp) / tp
    slope = (d_fp - (1 + energy) * d_tp) / tp
    require(abs(slope) > 0.05)
    rows = [("TP", tp, d_tp), ("FN", fn, -d_tp), ("FP", fp, d_fp)]
    return calculate(
        text=tr(
            r"""
            An F-measure perceptron has $\beta = 1$ and the learning rate $C = {rate}$. One of its
            weights is $w = {weight}$. The table gives the smoothed counts, and their derivatives with respect
            to $w$.
            {table}
            The energy is $E = (\mathrm{{FN}} + \mathrm{{FP}})/\mathrm{{TP}}$. What is $w$ after one step of
            gradient descent?
            """,
            rate=rate,
            weight=weight,
            table=table([tr("Count"), tr("Value"), tr("Derivative")], rows),
        ),
        given={"counts": (tp, fn, fp), "derivatives": (d_tp, -d_tp, d_fp), "weight": weight, "rate": rate},
        answer=weight - rate * slope,
        mistakes=[
            (
                weight + rate * slope,
                tr("You moved along the gradient, which raises $E$. Subtract it instead."),
            ),
            (
                weight - rate * (d_fp - d_tp) / tp,
                tr("You differentiated only the numerator. TP changes too, so use the quotient rule."),
            ),
        ],
        solution=tr(
            r"""
            The energy is $E = ({fn} + {fp})/{tp} = {energy}$. Write a prime for the derivative with
            respect to $w$. The quotient rule gives

            $$E' = \frac{{\mathrm{{FP}}' - (1 + E)\,\mathrm{{TP}}'}}{{\mathrm{{TP}}}}.$$

            The numerator is ${d_fp} - {factor} \times {d_tp} = {numerator}$. Divide it by
            {tp}, and you get $E' \approx {slope}$.

            The step subtracts $C\,E'$ from $w$. So the new weight is about {new}.
            """,
            tp=tp,
            fn=fn,
            fp=fp,
            d_tp=d_tp,
            d_fp=d_fp,
            energy=number(energy),
            factor=number(1 + energy),
            numerator=number(slope * tp),
            slope=number(slope),
            new=number(weight - rate * slope, 2),
        ),
    )


@kind(tr("Which sample counts in the gradient"))
def largest_delta(rng: Generator) -> Question:
    boundary, side = int(rng.integers(-2, 3)), pick(rng, [-1, 1])
    # Each sample's u, and whether it is positive.
    samples = {
        "near": (side * 0.5, side > 0),
        "wrong": (-side * pick(rng, [1.5, 2.0]), side > 0),
        "outlier": (side * pick(rng, [3.5, 4.0]), side < 0),
        "far": (-side * pick(rng, [3.0, 3.5]), side < 0),
    }
    letter = dict(zip(samples, rng.permutation(list("PQRS")).tolist(), strict=True))

    def draw(ax: Any) -> None:
        for name, (u, positive) in samples.items():
            ax.plot(boundary + u, int(positive), **DOTS["positive" if positive else "negative"] | {"ms": 9})
            ax.text(boundary + u, positive + 0.15, letter[name], ha="center")
        ax.axvline(boundary, color=INK, ls="--")
        ax.set(xlabel=tr("feature x"), xlim=(boundary - 4.5, boundary + 4.5), ylim=(-0.5, 1.5))
        ax.set(xticks=range(boundary - 4, boundary + 5))
        ax.set(yticks=[0, 1], yticklabels=[tr("negative"), tr("positive")])

    described = sorted(
        tr("{letter} is a positive at x = {x}.", letter=letter[name], x=number(boundary + u))
        if positive
        else tr("{letter} is a negative at x = {x}.", letter=letter[name], x=number(boundary + u))
        for name, (u, positive) in samples.items()
    )
    formula = f"x {-boundary:+d}" if boundary else "x"
    alt = " ".join([tr("The boundary is at x = {x}.", x=boundary), *described])
    return choose(
        text=tr(
            r"""
            An F-measure perceptron has one feature, and $u = {formula}$. The dashed line in the figure
            is its decision boundary. Each sample's term of the gradient contains the factor $\delta(u)$. For
            which sample is that factor largest?
            """,
            formula=formula,
        ),
        figure=Figure(draw, alt),
        given={"boundary": boundary, "x": {name: boundary + u for name, (u, _) in samples.items()}},
        options={name: tr("Sample {letter}", letter=letter[name]) for name in samples},
        answer="near",
        mistakes={
            "wrong": tr(
                r"It is misclassified, but $\delta(u)$ depends only on the distance from the boundary."
            ),
            "outlier": tr(
                r"That sample would count most in logistic regression. Here its $\delta(u)$ is almost 0."
            ),
            "far": tr(
                r"That sample is far from the boundary, where $H$ is flat. So its $\delta(u)$ is small."
            ),
        },
        solution=tr(
            r"""
            The factor $\delta(u) = H(u)\,(1 - H(u))$ is largest at $u = 0$, and it falls on both sides. It does
            not depend on the sample's label.

            Sample {letter} is nearest to the boundary, with $u = {u}$. So its factor is the
            largest, although it is classified correctly.
            """,
            letter=letter["near"],
            u=side * 0.5,
        ),
    )
