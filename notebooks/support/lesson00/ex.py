"""The exercise for lesson 00, start here."""

from fmlearn.exercises import Calculate

do_nothing = Calculate(
    labels=["Accuracy"],
    answer=0.96,
    places=2,
    mistakes=[
        (
            0.04,
            "That is the share of messages that it gets *wrong*. Accuracy is the share that it gets right.",
        ),
        (0, "It does catch none of the spam. But accuracy counts all the messages, and most are not spam."),
        (
            0.5,
            "Tossing a coin would get half right. This filter always says “not spam”, which is usually true.",
        ),
        (192, "That is how many it gets right. Divide by the number of messages."),
    ],
    hints=[
        "On which of the messages is the answer “not spam” correct?",
        "It is right about 200 − 8 of them.",
    ],
    reasoning="It is right about the 192 messages that are not spam, and 192/200 = 0.96. "
    "The rarer spam is, the more accurate this useless filter becomes.",
)
