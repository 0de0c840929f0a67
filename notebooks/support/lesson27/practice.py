"""Practice for lesson 27: bending the boundary."""

import math

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, kind, number, pick, require


@kind(tr("Kernel ridge regression with two landmarks"))
def two_landmarks(rng: Generator) -> Question:
    similarity, ridge = pick(rng, [0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), pick(rng, [0.1, 0.2, 0.5, 1])
    near, far = pick(rng, [0.7, 0.8, 0.9]), pick(rng, [0.3, 0.4, 0.5])
    # The distances that these similarities imply must form a triangle.
    sides = sorted(math.sqrt(-math.log(k)) for k in (similarity, near, far))
    require(sides[2] < sides[0] + sides[1] and similarity != ridge)
    to_positive, to_negative = pick(rng, [(near, far), (far, near)])
    height, gap = 1 / (1 + ridge - similarity), to_positive - to_negative
    return calculate(
        text=tr(
            r"""A training set has one positive and one negative. Both are landmarks with the weight 1, and their
            similarity is {similarity}. There is no intercept, and $r = {ridge}$. So the coefficients solve
            $(K + rI)\,a = t$.

            A new sample has the similarity {to_positive} to the positive, and {to_negative} to the negative. What
            is its score?""",
            similarity=similarity,
            ridge=ridge,
            to_positive=to_positive,
            to_negative=to_negative,
        ),
        given={"similarity": similarity, "ridge": ridge, "new": (to_positive, to_negative)},
        answer=gap * height,
        mistakes=[
            (gap / (1 - similarity), tr("You left out the regularisation. Add $r$ to the diagonal of $K$.")),
            (
                gap / (1 + ridge + similarity),
                tr(
                    """You gave both coefficients the same sign when you solved for them. The negative's
                    target is $-1$."""
                ),
            ),
            (
                to_positive * height,
                tr("That is only the positive's term. The score adds the terms of both landmarks."),
            ),
        ],
        solution=tr(
            r"""The targets are $+1$ and $-1$, so the two equations are

            $${diagonal}\,a_1 + {similarity}\,a_2 = 1,$$

            $${similarity}\,a_1 + {diagonal}\,a_2 = -1.$$

            Adding them shows that $a_2 = -a_1$. The first equation then gives $a_1 = 1/{rest}$.

            The score is ${to_positive}\,a_1 + {to_negative}\,a_2$, which is ${gap}/{rest} \approx {score}$.""",
            diagonal=number(1 + ridge),
            similarity=similarity,
            rest=number(1 + ridge - similarity),
            to_positive=to_positive,
            to_negative=to_negative,
            gap=number(gap),
            score=number(gap * height, 2),
        ),
    )


@kind(tr("A leave-one-out score from one fit"))
def leave_one_out(rng: Generator) -> Question:
    target, leverage = pick(rng, [1, -1]), pick(rng, [0.2, 0.25, 0.4, 0.5, 0.6])
    score = target * pick(rng, [0.1, 0.3, 0.45, 0.7, 0.8])
    own = leverage * target
    left_out = (score - own) / (1 - leverage)
    require(abs(score - own) > 0.08)
    stories = {
        1: [
            tr("One training sample is a cracked gear, which is a positive."),
            tr("One training sample is a spam message, which is a positive."),
        ],
        -1: [
            tr("One training sample is a sound gear, which is a negative."),
            tr("One training sample is an honest payment, which is a negative."),
        ],
    }
    return calculate(
        text=tr(
            r"""You have fitted a kernel ridge regression. {story} Its fitted score is $s = {score}$, and its
            leverage is $h = {leverage}$.

            If its target $t$ were replaced by its leave-one-out score $\tilde s$, its score would become $\tilde s$
            too. Use this fact to find $\tilde s$.""",
            story=pick(rng, stories[target]),
            score=score,
            leverage=leverage,
        ),
        given={"score": score, "leverage": leverage, "target": target},
        answer=left_out,
        mistakes=[
            (
                score - own,
                tr("You removed the sample's own part, $h\\,t$. You must also divide the rest by $1 - h$."),
            ),
            (
                score / (1 - leverage),
                tr("You did not remove the part that came from the target, which is $+1$ or $-1$."),
            ),
            (
                (score + own) / (1 - leverage),
                tr("You added $h\\,t$. Subtract it, and keep the sign of the target."),
            ),
        ],
        solution=tr(
            r"""The target is $t = {target}$. A change in the target changes the score by $h$ times as much. So
            $\tilde s - s = h\,(\tilde s - t)$.

            Collect the terms in $\tilde s$, to get $(1 - h)\,\tilde s = s - h\,t$. Here that is
            ${rest}\,\tilde s = {numerator}$.

            So $\tilde s \approx {left_out}$. It is further from the target than the fitted score was.""",
            target=target,
            rest=number(1 - leverage),
            numerator=number(score - own),
            left_out=number(left_out, 2),
        ),
    )
