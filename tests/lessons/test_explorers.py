"""Every control of every explorer, moved through the widgets that a reader would use."""

import numpy as np

from fmlearn.views.explorer import Choice, Explorer
from tools.lessons import explorer_calls


def stops(control):
    """Every choice, or a slider's two ends and two places between."""
    count = len(control.values)
    return range(count) if isinstance(control, Choice) else np.linspace(0, count - 1, 4).astype(int).tolist()


def test_every_control_changes_its_own_picture_and_no_other(lesson, ran):
    explorers = list(ran.of_type(Explorer).values())
    assert bool(explorers) != hasattr(lesson.checks, "NO_EXPLORER")
    assert list(ran.of_type(Explorer)) == list(explorer_calls(lesson.source)), "a view hides its type"
    views = [explorer.widget.children[-1] for explorer in explorers]
    at_start = [view.value for view in views]
    for explorer, view in zip(explorers, views, strict=True):
        for (name, control), widget in zip(explorer.controls.items(), explorer.widget.children, strict=False):
            assert len(set(control.texts)) == len(control.texts), f"{name} shows two stops alike"
            frames = set()
            for index in stops(control):
                widget.index = index
                frames.add(view.value)
            assert len(frames) > 1, f"{name} changes nothing"
            assert sum(v.value != first for v, first in zip(views, at_start, strict=True)) <= 1
            widget.value = control.start
            assert [v.value for v in views] == at_start, f"{name} leaves a trace"


def test_every_control_changes_the_numbers_that_are_read_out(ran):
    for explorer in ran.of_type(Explorer).values():
        for name, control in explorer.controls.items():
            readings = {explorer._paint(list, {name: control.values[index]}) for index in stops(control)}
            assert len(readings) > 1 and all(any(map(str.isdigit, text)) for text in readings), name


def test_extreme_settings_draw_and_leave_the_background_alone(ran):
    for explorer in ran.of_type(Explorer).values():
        first = explorer.image()
        for end in (0, -1):
            explorer.image(**{name: control.values[end] for name, control in explorer.controls.items()})
        # A draw function that sets a title or a limit would seem to do nothing, until a full redraw.
        before = np.array(explorer._background)
        explorer.redraw_background()
        assert np.array_equal(explorer._background, before), "draw changes the background"
        assert explorer.image() == first


def test_the_settings_that_the_prose_asks_for_are_on_the_site_too(lesson, ran):
    for settings, words in getattr(lesson.checks, "SETTINGS_ASKED", []):
        explorer, values = next(iter(ran.of_type(Explorer).values())), {}
        for label, text in settings.items():
            (name,) = [
                name for name, each in explorer.controls.items() if label.lower() in each.label.lower()
            ]
            control = explorer.controls[name]
            values[name] = control.values[control.texts.index(text)]
            assert values[name] in control.coarse, f"the site's slider does not stop at {text}"
        assert words in explorer._paint(list, values)
