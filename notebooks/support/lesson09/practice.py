"""Practice for lesson 09: choosing a threshold."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("A threshold from two costs"))
def threshold_from_costs(rng: Generator) -> Question:
    small, large = pick(rng, [2, 3, 4, 5, 10]), pick(rng, [15, 20, 30, 36, 45])
    miss, alarm, story = pick(
        rng,
        [
            (
                large,
                small,
                tr(
                    """A shop loses {large} euros when it accepts a fraudulent order. It loses {small} euros
                    when it refuses an honest one. A model gives the probability of fraud.""",
                    large=large,
                    small=small,
                ),
            ),
            (
                large,
                small,
                tr(
                    """Stopping a machine whose gear is sound wastes {small} hours. Running on with a cracked
                    gear wastes {large} hours. A model gives the probability of a crack.""",
                    large=large,
                    small=small,
                ),
            ),
            (
                small,
                large,
                tr(
                    """A spam message in the inbox wastes {small} minutes. A real letter in the junk folder
                    wastes {large} minutes. A filter gives the probability of spam.""",
                    large=large,
                    small=small,
                ),
            ),
        ],
    )
    answer = alarm / (alarm + miss)
    return calculate(
        text=story
        + "\n\n"
        + tr("""The probabilities are calibrated, and a correct prediction costs nothing. Which threshold gives the
            lowest expected cost?"""),
        given={"miss": miss, "alarm": alarm},
        answer=answer,
        places=3,
        mistakes=[
            (1 - answer, tr("You swapped the costs. The cost of a false alarm goes in the numerator.")),
            (
                alarm / miss,
                tr("That is the threshold on the odds. For a probability, divide by the sum of the costs."),
            ),
            (0.5, tr("That is the default. It is best only when the two mistakes cost the same.")),
        ],
        solution=tr(
            r"""A miss costs {miss}, and a false alarm costs {alarm}. Take a sample that is positive with
            probability $p$. Predicting negative has the expected cost ${miss}\,p$. Predicting positive has
            the expected cost ${alarm}\,(1 - p)$.

            The two are equal at the threshold:

            $$\theta^* = \frac{{{alarm}}}{{{alarm} + {miss}}} \approx {answer}.$$""",
            miss=miss,
            alarm=alarm,
            answer=number(answer, 3),
        ),
    )


@kind(tr("Choosing a threshold from a table"))
def cheapest_within_limit(rng: Generator) -> Question:
    thresholds, a = [0.8, 0.5, 0.2, 0.1], 40
    tps = [int(rng.integers(low, low + 4)) for low in (14, 23, 30, 36)]
    fps = [int(rng.integers(low, high)) for low, high in ((1, 4), (10, 26), (35, 60), (80, 120))]
    ratio, limit = pick(rng, [2, 3, 5, 10, 20]), pick(rng, [60, 100, 100, 160])
    names = [str(threshold) for threshold in thresholds]
    flagged = {name: tp + fp for name, tp, fp in zip(names, tps, fps, strict=True)}
    costs = {name: ratio * (a - tp) + fp for name, tp, fp in zip(names, tps, fps, strict=True)}
    best, second, *_ = sorted((name for name in names if flagged[name] <= limit), key=costs.__getitem__)
    require(costs[best] < costs[second])
    stories = [
        tr(
            """A bank's staff check every payment that is predicted positive. In a batch like this validation
            set, they can check at most {limit}. A miss costs {ratio}, and a false alarm costs 1.""",
            limit=limit,
            ratio=ratio,
        ),
        tr(
            """A mechanic opens every gearbox that is predicted positive. In a batch like this validation set,
            she can open at most {limit}. A miss costs {ratio}, and a false alarm costs 1.""",
            limit=limit,
            ratio=ratio,
        ),
    ]
    rows = [(name, tp, a - tp, fp) for name, tp, fp in zip(names, tps, fps, strict=True)]
    working = [
        (name, flagged[name], rf"${ratio} \times {fn} + {fp} = {costs[name]}$") for name, _, fn, fp in rows
    ]
    return choose(
        text=pick(rng, stories)
        + table([tr("Threshold"), "TP", "FN", "FP"], rows)
        + tr("Which threshold has the lowest total cost within that limit?"),
        given={"rows": rows, "ratio": ratio, "limit": limit},
        options={name: rf"$\theta = {name}$" for name in names},
        answer=best,
        mistakes={
            name: tr(
                "That gives {m} positive predictions, TP + FP. The limit is {limit}.",
                m=flagged[name],
                limit=limit,
            )
            if flagged[name] > limit
            else tr(
                """That is within the limit, but its total cost is {cost}, and another costs less. Remember to
                multiply the misses by {ratio}.""",
                cost=costs[name],
                ratio=ratio,
            )
            for name in names
        },
        solution=tr(
            """For each threshold, the work is TP + FP. The total cost is {ratio} for each miss, plus 1 for
            each false alarm. {working} Leave out any row whose work is above {limit}. Among the rest, the
            lowest cost is {cost}, at the threshold {best}.""",
            ratio=ratio,
            working=table([tr("Threshold"), "TP + FP", tr("Total cost")], working),
            limit=limit,
            cost=costs[best],
            best=best,
        ),
    )


@kind(tr("The probability behind a class weight"))
def undo_class_weight(rng: Generator) -> Question:
    w, q = pick(rng, [3, 4, 5, 6, 9, 12]), pick(rng, [0.4, 0.5, 0.6, 0.75, 0.8, 0.9])
    odds = q / (1 - q)
    answer = odds / (odds + w)
    stories = [
        tr(
            """A screening model was trained with the class weight $w = {w}$ on the positives. It gives a
            patient the probability {q}.""",
            w=w,
            q=q,
        ),
        tr(
            """A fraud model was trained on data in which each fraud was counted {w} times. It gives a payment
            the probability {q}.""",
            w=w,
            q=q,
        ),
    ]
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr(
            "Assume that the model is ideal. What probability would it give if every sample had counted once?"
        ),
        given={"w": w, "q": q},
        answer=answer,
        places=3,
        mistakes=[
            (q / w, tr("You divided the probability by the weight. The weight multiplies the odds.")),
            (odds / w, tr("Those are the unweighted odds. Turn them back into a probability.")),
            (
                odds * w / (1 + odds * w),
                tr("You applied the weight a second time. To undo it, divide the odds."),
            ),
        ],
        solution=tr(
            r"""The weighted model's odds are {q} to {rest}. The weight multiplied the odds by {w}. To undo
            that, multiply the second number by {w}, which gives odds of {q} to {scaled}.

            So the probability is ${q}/({q} + {scaled}) \approx {answer}$.""",
            q=q,
            rest=number(1 - q),
            w=w,
            scaled=number(w * (1 - q)),
            answer=number(answer, 3),
        ),
    )
