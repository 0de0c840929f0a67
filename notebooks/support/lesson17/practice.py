"""Practice for lesson 17: diagnosing a gear."""

from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, choose, kind, pick
from fmlearn.views.style import INK


@kind(tr("The band that holds the mesh frequency"))
def mesh_band(rng: Generator) -> Question:
    band, turns = int(rng.integers(4, 9)), pick(rng, [25, 30, 40, 50])
    rate = pick(rng, [4000, 4800, 6400, 8000])
    width = rate // 16
    # The tone stays away from the edges of its band, which are not sharp.
    teeth = round((band - rng.uniform(0.3, 0.7)) * width / turns)
    mesh = teeth * turns
    stories = [
        tr("A gear in a pump has {teeth} teeth, and turns {turns} times a second.", teeth=teeth, turns=turns),
        tr(
            "A gear in a conveyor has {teeth} teeth, and turns {turns} times a second.",
            teeth=teeth,
            turns=turns,
        ),
    ]
    return calculate(
        text=tr(
            """{story} Its sensor takes {rate:,} readings a second. A 3-level wavelet packet splits the signal into
            bands. They are numbered from 1, in order of frequency. Which band holds the mesh frequency?""",
            story=pick(rng, stories),
            rate=rate,
        ),
        given={"teeth": teeth, "turns": turns, "rate": rate},
        answer=band,
        places=0,
        mistakes=[
            (
                mesh // (2 * width) + 1,
                tr(
                    """You divided the sampling rate into bands. They reach only the Nyquist frequency, which
                    is half."""
                ),
            ),
            (band - 1, tr("That many whole bands lie below the mesh frequency. It is in the next band.")),
            (1, tr("That band holds the gear's rate of turning. Multiply that rate by the number of teeth.")),
        ],
        solution=tr(
            r"""The mesh frequency is ${teeth} \times {turns} = {mesh}$ Hz.

            The Nyquist frequency is half the sampling rate, or {nyquist} Hz. Three levels make eight bands, so
            each band is {width} Hz wide.

            Band {band} runs from {low} to {high} Hz, so it holds the mesh frequency.""",
            teeth=teeth,
            turns=turns,
            mesh=mesh,
            nyquist=rate // 2,
            width=width,
            band=band,
            low=(band - 1) * width,
            high=band * width,
        ),
    )


@kind(tr("Reading an envelope spectrum"))
def damaged_gear(rng: Generator) -> Question:
    fast, slow = pick(rng, [(20, 8), (25, 10), (30, 12), (24, 9), (20, 12), (25, 15), (30, 18)])
    scale = pick(rng, [2, 3])
    small, large = scale * slow, scale * fast
    case = pick(rng, ["small", "large", "neither"])
    spacing = {"small": fast, "large": slow, "neither": pick(rng, [fast, slow])}[case]
    lines = [spacing] if case == "neither" else [spacing * step for step in range(1, 7)]

    def draw(ax: Any) -> None:
        ax.vlines(lines, 0, [0.85**step for step in range(len(lines))], color=INK, lw=2)
        ax.set(xlabel=tr("frequency (Hz)"), xlim=(0, 6.5 * spacing), xticks=range(0, 7 * spacing, spacing))
        ax.set(ylabel=tr("amplitude"), ylim=(0, 1.1))

    if case == "neither":
        alt = tr("The envelope spectrum has a single line, at {spacing} Hz.", spacing=spacing)
        reading = tr(
            """The figure has a single line, at {spacing} Hz, and no comb. That is the smooth amplitude modulation
            of a healthy gear.""",
            spacing=spacing,
        )
        wrong_gear = tr("One line is only smooth modulation. A damaged tooth gives a comb of many lines.")
    else:
        alt = tr(
            "The envelope spectrum has lines at these frequencies, in Hz: {lines}.",
            lines=", ".join(map(str, lines)),
        )
        reading = tr(
            """The figure has a comb whose lines are {spacing} Hz apart. So the damaged gear is the one that turns
            {spacing} times a second.""",
            spacing=spacing,
        )
        wrong_gear = tr(
            "That gear does not turn {spacing} times a second, as the comb requires.", spacing=spacing
        )
    return choose(
        text=tr(
            """A small gear with {small} teeth turns {fast} times a second. It drives a large gear with {large}
            teeth. The figure shows their simulated envelope spectrum. What does it suggest?""",
            small=small,
            large=large,
            fast=fast,
        ),
        figure=Figure(draw, alt=alt),
        given={"small": small, "large": large, "fast": fast, "lines": lines},
        options={
            "small": tr("The small gear has a damaged tooth."),
            "large": tr("The large gear has a damaged tooth."),
            "neither": tr("Neither gear has a damaged tooth."),
            "both": tr("Both of the gears have a damaged tooth."),
        },
        answer=case,
        mistakes={
            "small": wrong_gear,
            "large": wrong_gear,
            "neither": tr("A healthy gear gives a single line. A comb comes from impulses that repeat."),
            "both": tr("Two damaged gears would give two combs, with different spacings."),
        },
        solution=tr(
            r"""The small gear turns {fast} times a second. The large gear turns
            ${fast} \times {small}/{large} = {slow}$ times a second.

            A damaged tooth causes one impulse in each turn. That gives a comb, with a line at every multiple of
            its gear's rate.

            {reading}""",
            fast=fast,
            slow=slow,
            small=small,
            large=large,
            reading=reading,
        ),
    )
