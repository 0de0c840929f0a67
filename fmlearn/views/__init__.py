"""What all figures and explorers share. ``fmlearn.views.lessonNN`` is the ``show.py`` in that lesson's folder."""

from fmlearn._support import offer_lessons

offer_lessons(__name__, "show.py")
