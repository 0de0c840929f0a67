"""Every kind of practice question, on 200 seeds.

A kind's route is the function of the same name in its lesson's ``practice_routes.py``. It is called with what the
question gives. It returns the number, or a list of the names of all the options that are right.
"""

import math
import re
from collections import Counter
from contextlib import suppress
from importlib import import_module
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from fmlearn.practice import kinds
from fmlearn.practice.drawing import wording
from fmlearn.practice.question import Clash, Redraw

SEEDS = 200
MATHS = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
UNDEFINED = re.compile(r"\b(nan|inf|None(?! of))\b|np\.\w+\(|\d\.\d{9}|\de-\d|(?<![\d.])-0(\.0+)?(?![\d.])")


@pytest.fixture(scope="module", params=kinds(), ids=lambda kind: f"lesson{kind.name}")
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def drawn(kind):
    return [kind.versions(1, seed)[0] for seed in range(SEEDS)]


def test_there_are_sixty_kinds_or_more_and_every_lesson_has_one():
    assert len({kind.name for kind in kinds()}) == len(kinds()) >= 60
    assert {kind.lesson for kind in kinds()} == {f"{number:02}" for number in range(1, 29)}


def test_an_independent_route_reaches_the_answer(kind, drawn):
    routes = import_module(f"notebooks.support.lesson{kind.lesson}.practice_routes")
    route = getattr(routes, kind.write.__name__)
    for question in {repr(question.given) + str(wording(question)): question for question in drawn}.values():
        found = route(**question.given)
        if question.options:
            assert list(found) == [question.names[question.key]], question.text
        else:
            close = pytest.approx(question.exercise.answer, abs=question.exercise.tolerance / 5 + 1e-6)
            assert found == close, question.text


def test_the_key_is_right_and_each_mistake_gets_its_own_message(drawn):
    for question in drawn:
        exercise, places = question.exercise, len(question.key.partition(".")[2])
        assert len(exercise.mistakes) >= 2
        assert exercise.check(question.key if question.options else float(question.key)).status == "correct"
        for value, message in exercise.mistakes:
            assert exercise.check(value if question.options else round(value, places)).message == message
            if not question.options:
                assert exercise.check(math.trunc(value * 10**places) / 10**places).status == "wrong"


def test_nothing_is_undefined_and_the_maths_is_whole(drawn):
    for question in drawn:
        messages = [message for _, message in question.exercise.mistakes]
        for text in [question.text, question.solution, *question.options.values(), *messages]:
            assert text and not UNDEFINED.search(text), text
            assert not re.search(r"[$\\\x00-\x09\x0b-\x1f]", MATHS.sub("", text)), text
            for maths in MATHS.findall(text):
                assert maths.count("{") == maths.count("}"), text
                assert not re.search(r"(?<!\\)%|\n\n|[\x00-\x09\x0b-\x1f]", maths), text
        assert not (question.figure and UNDEFINED.search(question.figure.alt))


def test_the_solution_shows_the_answer(drawn):
    for question in drawn:
        if not question.options:
            written = re.findall(
                r"\d+(?:\.\d+)?", re.sub(r"(?<=\d)(,|\{,\})(?=\d{3})", "", question.solution)
            )
            answer, tolerance = abs(question.exercise.answer), question.exercise.tolerance
            assert any(abs(float(value) - answer) <= tolerance for value in written), question.solution


def test_the_versions_differ(drawn):
    assert len(set(map(wording, drawn))) >= 20
    answers = Counter(question.options.get(question.key, question.key) for question in drawn)
    assert max(answers.values()) <= (0.65 if drawn[0].options else 0.3) * SEEDS, answers


def test_a_clash_with_a_mistake_is_rare(kind):
    rng, outcomes = np.random.default_rng(0), []
    while len(outcomes) < SEEDS:
        with suppress(Redraw):
            try:
                kind.write(rng)
                outcomes.append(False)
            except Clash:
                outcomes.append(True)
    assert np.mean(outcomes) <= 0.2


def test_the_right_option_has_no_usual_place_and_is_not_the_longest(kind, drawn):
    sizes = {len(question.options) for question in drawn}
    assert len(sizes) == 1 and sizes <= {0, 3, 4, 5}
    if size := sizes.pop():
        assert set(Counter(question.key for question in kind.versions(3 * size, seed=0)).values()) == {3}
        longest = [
            all(len(q.options[q.key]) > len(q.options[letter]) for letter, _ in q.exercise.mistakes)
            for q in drawn
        ]
        assert np.mean(longest) <= 1 / size


@pytest.mark.filterwarnings("error")
def test_the_figure_is_a_small_image_with_alt_text(drawn):
    if figure := next((question.figure for question in drawn if question.figure), None):
        png = figure.png()
        assert len(png) < 40_000 and len(figure.alt) > 30
        assert np.asarray(Image.open(BytesIO(png)).convert("L")).std() > 5
