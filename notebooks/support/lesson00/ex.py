"""The exercise for lesson 00, start here."""

from fmlearn.exercises import Calculate
from fmlearn.language import tr

do_nothing = Calculate(
    labels=[tr("Accuracy")],
    answer=0.96,
    places=2,
    mistakes=[
        (
            0.04,
            tr(
                "That is the share of messages that it gets *wrong*. Accuracy is the share that it gets "
                "right."
            ),
        ),
        (
            0,
            tr(
                "It does catch none of the spam. But accuracy counts all the messages, and most are not spam."
            ),
        ),
        (
            0.5,
            tr(
                "Tossing a coin would get half right. This filter always says “not spam”, which is usually "
                "true."
            ),
        ),
        (192, tr("That is how many it gets right. Divide by the number of messages.")),
    ],
    hints=[
        tr("On which of the messages is the answer “not spam” correct?"),
        tr("It is right about 200 − 8 of them."),
    ],
    reasoning=tr(
        "It is right about the 192 messages that are not spam, and 192/200 = 0.96. The rarer spam "
        "is, the more accurate this useless filter becomes."
    ),
)
