"""Marking, the schedule and the choice of questions. tests/site/test_practice.py puts the same cases to the site."""

import json
from itertools import combinations
from types import SimpleNamespace

import pytest

from fmlearn.practice import rounds
from fmlearn.practice.marking import mark
from fmlearn.practice.progress import DAY, after_answer, empty, merged, parse
from tests.practice import cases
from tools.lessons import SOURCES, heading


@pytest.fixture(scope="module")
def lessons():
    return [heading(source) for source in SOURCES]


def named(names):
    return [SimpleNamespace(name=name, lesson=name[:2]) for name in names]


@pytest.mark.parametrize(("typed", "status", "message"), cases.TYPED, ids=lambda text: text[:12])
def test_an_answer_is_read_as_people_type_it(typed, status, message):
    feedback = mark(cases.QUESTION, typed)
    assert (feedback.status, feedback.message.replace("`", "")) == (status, message)


def test_the_gaps_grow_and_a_miss_starts_them_again():
    progress = empty()
    for day, right, due in cases.HISTORY:
        progress = after_answer(progress, "04.a", right, day * DAY)
        assert progress["kinds"]["04.a"]["due"] == due * DAY


@pytest.mark.parametrize(("ours", "theirs", "both"), cases.MERGES)
def test_loading_keeps_the_later_records(ours, theirs, both):
    assert merged(ours, theirs) == merged(theirs, ours) == both


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_saved_file_opens_whole(encoding):
    assert parse(cases.SAVED.encode(encoding)) == json.loads(cases.SAVED)


@pytest.mark.parametrize(("text", "reason"), cases.DAMAGED)
def test_a_damaged_file_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse(text.encode())


@pytest.mark.parametrize(("offered", "progress", "studied", "asked"), cases.REVIEWS)
def test_a_review_asks_what_is_due_and_then_what_is_untried(offered, progress, studied, asked):
    found = rounds.review_round(named(offered), progress, studied, 10 * DAY)
    assert sorted(kind.name for kind in found) == sorted(asked)


@pytest.mark.parametrize(("offered", "progress", "asked"), cases.ROUNDS)
def test_practice_asks_what_has_waited_longest(offered, progress, asked):
    assert sorted(kind.name for kind in rounds.practice_round(named(offered), progress)) == sorted(asked)


@pytest.mark.parametrize(("known", "route"), cases.ROUTES)
def test_the_route_skips_what_is_known(lessons, known, route):
    assert [lesson.number for lesson in rounds.route(lessons, known)] == route


def test_every_route_respects_what_each_lesson_needs(lessons):
    needs = {lesson.number: lesson.needs for lesson in lessons}
    for size in range(len(rounds.PLACEMENT) + 1):
        for known in combinations(rounds.PLACEMENT, size):
            has = {"00", *known, *(need for n in known for need in needs[n] if need not in rounds.PLACEMENT)}
            for lesson in rounds.route(lessons, known):
                assert has >= set(lesson.needs), (known, lesson.number)
                has.add(lesson.number)
