"""Practice for lesson 12: the perceptron."""

import math

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require


@kind(tr("One update of the perceptron"))
def one_update(rng: Generator) -> Question:
    w1, w2, w3 = (pick(rng, [-3, -2, -1, 1, 2, 3]) for _ in range(3))
    x1, x2 = pick(rng, [1, 2, 3]), pick(rng, [-2, -1, 1, 2])
    sign, rate = pick(rng, [-1, 1]), pick(rng, [1, 2])
    u = w1 * x1 + w2 * x2 + w3
    require(sign * u < 0)
    step = sign * rate
    length = x1**2 + x2**2 + 1
    new = (w1 + step * x1, w2 + step * x2, w3 + step)
    if sign > 0:
        sample = tr("The next training sample is a cracked gear, a positive, at $x = {x}$.", x=(x1, x2))
        normalised = tr(
            "The sample is a positive, so this is a mistake. Append a 1 to get $X = {X}$.", X=(x1, x2, 1)
        )
        backwards = tr("You subtracted the sample. For a misclassified positive, add it.")
    else:
        sample = tr("The next training sample is a sound gear, a negative, at $x = {x}$.", x=(x1, x2))
        normalised = tr(
            "The sample is a negative, so this is a mistake. Append a 1 and multiply by $-1$, to get $X = {X}$.",
            X=(-x1, -x2, -1),
        )
        backwards = tr(
            "You left out sign normalisation. Multiply a negative sample by $-1$ before you add it."
        )
    return calculate(
        text=tr(
            """A perceptron has the weights $W = {W}$, with the intercept last. Its learning rate is
            $C = {rate}$. {sample}

            After it has seen this sample, what score $u = w_1 x_1 + w_2 x_2 + w_3$ does it give to the same
            $x$?""",
            W=(w1, w2, w3),
            rate=rate,
            sample=sample,
        ),
        given={"weights": (w1, w2, w3), "x": (x1, x2), "positive": sign > 0, "rate": rate},
        answer=u + step * length,
        places=0,
        mistakes=[
            (
                u,
                tr(
                    "That is the score before the update. The sample is misclassified, so the weights change."
                ),
            ),
            (u - step * length, backwards),
            (
                u + step * (length - 1),
                tr("You did not update the intercept. The sample has a 1 appended to it."),
            ),
        ],
        solution=tr(
            r"""Before the update, the score is $u = {products} = {u}$. {normalised}

            Add $C\,X$ to the weights, which gives $W = {new}$. The new score is the dot product of these
            weights with ${augmented}$, which is ${answer}$.""",
            products=" + ".join(f"({term})" if term < 0 else str(term) for term in (w1 * x1, w2 * x2, w3)),
            u=u,
            normalised=normalised,
            new=new,
            augmented=(x1, x2, 1),
            answer=u + step * length,
        ),
    )


@kind(tr("The bound on the number of updates"))
def bound_on_updates(rng: Generator) -> Question:
    negative = int(rng.integers(0, 4))
    positive = negative + int(rng.integers(2, 5))
    w1, w2 = pick(rng, [1, 2, 3]), -int(rng.integers(1, 9))
    up, down = w1 * positive + w2, -(w1 * negative + w2)
    require(up > 0 and down > 0)
    least, norm, radius = min(up, down), w1**2 + w2**2, positive**2 + 1
    bound = radius * norm / least**2
    return calculate(
        text=tr(
            r"""A perceptron has one feature. It is trained on a positive at $x = {positive}$ and a negative
            at $x = {negative}$. The weights ${W}$, with the intercept last, separate them.

            Take $W^*$ in the direction of these weights. What is the convergence theorem's bound
            $(r/\gamma)^2$?""",
            positive=positive,
            negative=negative,
            W=(w1, w2),
        ),
        given={"positive": positive, "negative": negative, "weights": (w1, w2)},
        answer=bound,
        places=1,
        mistakes=[
            (
                radius / least**2,
                tr("You did not scale the weights. The margin needs $W^*$ to have length 1."),
            ),
            (positive**2 * norm / least**2, tr("You left the appended 1 out of the radius.")),
            (math.sqrt(bound), tr(r"That is $r/\gamma$. The bound is its square.")),
        ],
        solution=tr(
            r"""The augmented, sign-normalised samples are ${first}$ and ${second}$. The first is the longer,
            so $r^2 = {positive}^2 + 1 = {radius}$.

            The given weights give these samples the scores {up} and {down}. The squared length of the weights
            is {norm}. The margin is the smallest score divided by that length, so
            $\gamma^2 = {least}^2/{norm}$.

            The bound is $r^2/\gamma^2 = {radius} \times {norm}/{square} \approx {answer}$.""",
            first=(positive, 1),
            second=(-negative, -1),
            positive=positive,
            radius=radius,
            up=up,
            down=down,
            norm=norm,
            least=least,
            square=least**2,
            answer=number(bound, 1),
        ),
    )


@kind(tr("One step of the convergence proof"))
def step_of_the_proof(rng: Generator) -> Question:
    gamma, r, k = pick(rng, [0.1, 0.2, 0.5]), pick(rng, [3, 4, 5]), pick(rng, [9, 16, 25])
    steps = {
        "margin": rf"W^{{*\top}} (W + X) \ge W^{{*\top}} W + {gamma}",
        "mistake": r"\|W + X\|^2 \le \|W\|^2 + \|X\|^2",
        "radius": rf"\|W\|^2 + \|X\|^2 \le \|W\|^2 + {r**2}",
        "cosine": rf"W^{{*\top}} W({k}) \le \|W({k})\|",
    }
    step = pick(rng, list(steps))
    solutions = {
        "margin": tr(
            r"""The left side is $W^{{*\top}} W + W^{{*\top}} X$. The margin is the smallest score that $W^*$
            gives to any sample. So the second term is at least {gamma}.""",
            gamma=gamma,
        ),
        "mistake": tr(
            r"""Expand the left side, to get $\|W\|^2 + 2\,W^\top X + \|X\|^2$. An update happens only on a
            mistake, so $W^\top X \le 0$. Leaving out the middle term therefore cannot make the sum smaller."""
        ),
        "radius": tr(
            r"""Both sides contain $\|W\|^2$, so the step says that $\|X\|^2 \le {square}$. The radius is the
            length of the longest sample. So $\|X\| \le {r}$, and squaring gives the step.""",
            square=r**2,
            r=r,
        ),
        "cosine": tr(
            r"""A dot product is the product of two lengths and a cosine. The length of $W^*$ is 1, and a
            cosine is at most 1. So the dot product is at most the length of $W({k})$.""",
            k=k,
        ),
    }
    return choose(
        text=tr(
            r"""A perceptron with $C = 1$ is trained on separable samples. The unit vector $W^*$ separates
            them with the margin $\gamma = {gamma}$, and their radius is $r = {r}$. An update changes $W$ to
            $W + X$. The proof that training stops contains this step:

            $${step}.$$

            Which fact justifies it?""",
            gamma=gamma,
            r=r,
            step=steps[step],
        ),
        given={"step": step, "gamma": gamma, "r": r},
        options={
            "margin": tr("$W^*$ gives each sample at least the margin."),
            "mistake": tr("Only a misclassified sample causes an update."),
            "radius": tr("No sample is longer than the radius."),
            "cosine": tr("The cosine of an angle is never more than 1."),
            "corrects": tr("Each update corrects the sample that caused it."),
        },
        answer=step,
        mistakes={
            "margin": tr(
                r"That gives a lower bound on $W^{*\top} X$. This step does not contain that product."
            ),
            "mistake": tr(r"That gives $W^\top X \le 0$. This step holds whatever the sign of that product."),
            "radius": tr(
                r"That gives an upper bound on $\|X\|$. This step holds however long the samples are."
            ),
            "cosine": tr("That bounds a dot product by two lengths. It is too weak to give this step."),
            "corrects": tr(
                "That is not true. An update raises the sample's score, but perhaps not above zero."
            ),
        },
        solution=solutions[step],
    )
