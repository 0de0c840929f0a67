"""The cases that the notebook's Python and the site's JavaScript must both pass."""

import json

from fmlearn.practice import calculate
from fmlearn.practice.progress import DAY

#: Its answer is 0.75.
QUESTION = calculate(
    text="What is the recall?",
    answer=0.75,
    mistakes=[
        (0.25, "That is the miss rate."),
        (-0.5, "A rate is never negative."),
        (1250, "That is a count."),
    ],
    solution="Three of four were found.",
    given={},
)
NO_NUMBER = "Write one number, such as 0.75, 3/4 or 75%."
#: What is typed, its status, and the message.
TYPED = [
    (typed, status, message)
    for status, message, forms in [
        (
            "correct",
            "Three of four were found.",
            ["0.75", ".75", "0,75", ",75", "75%", "3/4", "0,750", "0.754"],
        ),
        ("correct", "Three of four were found.", [" 3 / 4 ", "75 %", "+0.75", "¾", "1.5/2", "750/1 000"]),
        ("correct", "Three of four were found.", ["０．７５", "0。75", "75％", "0，75", "75\u00a0%"]),
        (
            "correct",
            "Three of four were found.",
            ["３／４", "3、4", "７５％", "。75", "\u3000０。７５\u3000"],
        ),
        ("wrong", "That is the miss rate.", ["0.25", "1/4", "25%"]),
        ("wrong", "A rate is never negative.", ["-0.5", "−.5", "- 1/2", "-50%", "－０．５", "—0。5"]),
        ("wrong", "That is a count.", ["1250", "1 250", "1,250.0", "1250."]),
        ("wrong", "That looks like a percentage. Give it as a fraction of 1.", ["75"]),
        ("wrong", "0.76 is too high.", ["0.76"]),
        ("wrong", "0.333333 is too low.", ["1/3"]),
        ("wrong", "0 is too low.", ["0", "-0"]),
        ("unread", "“1,250” could be 1250 or 1.250. Write the one that you mean.", ["1,250"]),
        (
            "unread",
            NO_NUMBER,
            ["", " ", "a", "nan", "inf", "1/0", "3/4%", "0.7.5", "0. 75", "1 1/2", "1½", "5²"],
        ),
        ("unread", NO_NUMBER, ["<b>1</b>", ".", "0.75 0.25", "9" * 400]),
    ]
    for typed in forms
]

#: One kind's history: the day of an answer, whether it was right, and the day on which the kind is then due.
HISTORY = [
    (0, True, 1),
    (0, True, 1),  # too early to count
    (1, True, 4),
    (5, True, 12),
    (6, False, 6),
    (6, True, 7),
    (7, True, 10),
    (10, True, 17),
    (17, True, 38),
    (38, True, 98),
    (98, True, 158),
]


def record(level=0, due=0, at=0):
    return {"level": level, "due": due * DAY, "tries": 1, "at": at * DAY}


def progress(kinds=None, known=None, at=0):
    start = None if known is None else {"at": at, "known": known}
    return {"fmlearn_practice": 1, "kinds": kinds or {}, "start": start}


#: Ours, theirs, and the two together.
MERGES = [
    (
        progress({"04.a": record(at=2), "04.b": record(at=1)}, ["02"], at=5),
        progress({"04.a": record(at=1), "04.b": record(at=3), "99.gone": record()}, ["03"], at=4),
        progress({"04.a": record(at=2), "04.b": record(at=3), "99.gone": record()}, ["02"], at=5),
    ),
    (progress(), progress(known=[]), progress(known=[])),
]

#: A file as the first release with practice wrote it. Every later one must read it.
SAVED = """{"fmlearn_practice": 1, "start": {"at": 1800000000, "known": ["02", "03"]},
"kinds": {"04.ppv_from_rates": {"level": 1, "due": 1800086400, "tries": 3, "at": 1800000000}}}"""
#: Files that cannot be used, and words of the reason.
DAMAGED = [
    *[(text, "not a file of") for text in ["", SAVED[:60], "[]", "null", '{"cells": []}']],
    (json.dumps(progress() | {"fmlearn_practice": 2}), "later version"),
    (json.dumps(progress() | {"kinds": []}), "damaged"),
    (json.dumps(progress() | {"start": 3}), "damaged"),
    (json.dumps(progress(known=[2])), "damaged"),
    (json.dumps(progress({"04.a": None})), "damaged"),
    *[(json.dumps(progress({"04.a": record() | {"due": due}})), "damaged") for due in ["1", -1, 0.5, 10**15]],
]

OFFERED = ["02.a", "02.b", "03.a", "04.a"]
MANY = [f"05.{k}" for k in range(12)]
#: The kinds on offer, the progress, the lessons studied, and what a review asks on day 10.
REVIEWS = [
    (OFFERED, progress(), [], []),
    (OFFERED, progress(), ["03"], ["03.a"]),
    (OFFERED, progress(known=["04"]), [], ["04.a"]),
    (OFFERED, progress({"02.a": record(due=11), "99.gone": record()}), [], ["02.b"]),
    (OFFERED, progress({"02.a": record(due=10), "02.b": record(due=11)}), [], ["02.a"]),
    (OFFERED + MANY, progress({n: record(level=k // 10) for k, n in enumerate(MANY)}), ["02"], MANY[:10]),
]
#: The kinds on offer, the progress, and what a round of practice asks.
ROUNDS = [
    (OFFERED, progress(), OFFERED),
    (MANY, progress({name: record(at=1) for name in MANY[:2]}), MANY[2:]),
]

ASKED = ["02", "03", "04", "05", "06", "08", "09", "10", "11", "12", "13", "14"]
#: The lessons known, and the route.
ROUTES = [
    ([], ["01", *ASKED, "15"]),
    (ASKED, ["15"]),
    (ASKED[:5], [*ASKED[5:], "15"]),
    (ASKED[:2] + ASKED[3:], ["04", "15"]),
]
