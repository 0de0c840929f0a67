"""What the tests need for lesson 00. CONTRIBUTING.md explains each part."""

from sklearn import metrics as sk

from tests.lessons.routes import route

FEWEST_EXERCISES = 1
NO_EXPLORER = True

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("do_nothing", 200 / 208, "too high"),
]


@route
def do_nothing():
    return sk.accuracy_score([1] * 8 + [0] * 192, [0] * 200)
