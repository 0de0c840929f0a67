"""Practice for lesson 28: training for F today."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, kind, number, pick, table


@kind(tr("One round of Dinkelbach's iteration"))
def next_cost_ratio(rng: Generator) -> Question:
    beta, tp = pick(rng, [1, 2]), pick(rng, [20, 25, 40, 50])
    fn, fp = int(rng.integers(5, 30)), int(rng.integers(5, 40))
    negatives = (tp + fn) * pick(rng, [15, 20, 30])
    energy = (beta**2 * fn + fp) / tp
    stories = [
        tr(r"You are choosing a class weight for a fraud detector, to maximise $F_{beta}$.", beta=beta),
        tr(r"You are choosing a class weight for a screening model, to maximise $F_{beta}$.", beta=beta),
        tr(r"You are choosing a class weight for a spam filter, to maximise $F_{beta}$.", beta=beta),
    ]
    return calculate(
        text=tr(
            """{story} The current model has these counts.
            {table}
            A false alarm costs 1. What cost does the next round of Dinkelbach's iteration give to a miss?""",
            story=pick(rng, stories),
            table=table(["TP", "FN", "FP", "TN"], [(tp, fn, fp, negatives - fp)]),
        ),
        given={"beta": beta, "tp": tp, "fn": fn, "fp": fp},
        answer=beta**2 + energy,
        mistakes=[
            (
                negatives / (tp + fn),
                tr("That is the balanced weight, $B/A$. It aims at balanced accuracy, and not at $F$."),
            ),
            (energy, tr(r"That is the energy $E$. The cost ratio is $\beta^2 + E$.")),
            (
                beta**2,
                tr(
                    r"That is $\beta^2$ alone. A miss also removes a true positive, which adds $E$ to its cost."
                ),
            ),
        ],
        solution=tr(
            r"""The current energy is $E = ({square} \times {fn} + {fp})/{tp} = {energy}$.

            A better model must have ${square} \times \mathrm{{FN}} + \mathrm{{FP}} < {energy} \times \mathrm{{TP}}$.
            Put $\mathrm{{TP}} = {positives} - \mathrm{{FN}}$, and move the FN term to the left.

            The left side is now a total cost, in which FN is multiplied by ${square} + {energy} = {ratio}$. That is
            the new cost ratio.""",
            square=beta**2,
            fn=fn,
            fp=fp,
            tp=tp,
            energy=number(energy),
            positives=tp + fn,
            ratio=number(beta**2 + energy),
        ),
    )


@kind(tr("The derivative of soft F1"))
def soft_f1_derivative(rng: Generator) -> Question:
    labels = rng.permutation([1, 0, 0, pick(rng, [0, 1])]).tolist()
    outputs = [pick(rng, [0.4, 0.5, 0.6, 0.8, 0.9] if y else [0.1, 0.2, 0.3, 0.5]) for y in labels]
    place = int(rng.integers(4))
    y, total = labels[place], sum(labels) + sum(outputs)
    overlap = sum(h * label for h, label in zip(outputs, labels, strict=True))
    f = 2 * overlap / total
    slope = (2 * y - f) / total
    stories = [
        tr("A network learns to find tumours with the Dice loss. One small batch has four pixels."),
        tr("A network learns to find fraud with the Dice loss. One small batch has four payments."),
    ]
    return calculate(
        text=tr(
            r"""{story}
            {table}
            With no smoothing constant, soft $F_1$ is

            $$F = \frac{{2\sum h\,y}}{{\sum y + \sum h}}.$$

            What is the derivative of $F$ with respect to the output $h$ of sample {name}?""",
            story=pick(rng, stories),
            name="PQRS"[place],
            table=table([tr("Sample"), "$y$", "$h$"], zip("PQRS", labels, outputs, strict=True)),
        ),
        given={"labels": labels, "outputs": outputs, "place": place},
        answer=slope,
        mistakes=[
            (2 * y / total, tr("You differentiated only the numerator. The denominator contains $h$ too.")),
            (
                -slope,
                tr(
                    """That is the derivative of the Dice loss, $1 - F$. The derivative of $F$ has the other
                    sign."""
                ),
            ),
            (2 * y - f, tr("That is $2y - F$. The quotient rule also divides it by the denominator of $F$.")),
        ],
        solution=tr(
            r"""The numerator of $F$ is {numerator}, and its denominator is {total}. So $F \approx {f}$.

            Sample {name} has $y = {y}$. The numerator has the derivative $2y = {twice}$, and the denominator has the
            derivative 1. The quotient rule gives

            $$\frac{{\partial F}}{{\partial h}} = \frac{{{twice} - {f}}}{{{total}}} \approx {slope}.$$""",
            numerator=number(2 * overlap),
            total=number(total),
            f=number(f, 3),
            name="PQRS"[place],
            y=y,
            twice=2 * y,
            slope=number(slope, 2),
        ),
    )
