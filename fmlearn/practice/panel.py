"""The controls of the practice notebook. Learners' copies of it import ``Panel``, so that name stays."""

from __future__ import annotations

import time
from base64 import b64encode
from collections.abc import Callable
from datetime import datetime
from html import escape
from pathlib import Path
from threading import Timer
from typing import Any

import ipywidgets as widgets

from fmlearn._course import NOTEBOOKS
from fmlearn._outline import PARTS, Heading, heading
from fmlearn.exercises.exercise import CORRECT
from fmlearn.language import tr
from fmlearn.practice import Kind, Question, kinds, rounds
from fmlearn.practice.catalogue import titled
from fmlearn.practice.folder import Folder
from fmlearn.practice.marking import UNREAD, mark
from fmlearn.practice.progress import after_answer, merged, parse
from fmlearn.practice.question import LETTERS
from fmlearn.practice.writing import tidy


def _write(area: widgets.Output, markdown: str) -> None:
    data = dict.fromkeys(["text/markdown", "text/plain"], tidy(markdown))
    area.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},) if markdown else ()


def _button(label: str, action: Callable[[], object], style: str = "") -> widgets.Button:
    button = widgets.Button(description=label, button_style=style, layout={"width": "auto"})
    button.on_click(lambda _: action())
    return button


def _row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


def _as_markdown(question: Question) -> str:
    parts = [question.text]
    if figure := question.figure:
        source = f"data:image/png;base64,{b64encode(figure.png()).decode()}"
        parts.append(f'<img src="{source}" width="{figure.width}" alt="{escape(figure.alt)}">')
    parts += [f"**({letter})** {option}" for letter, option in question.options.items()]
    return "\n\n".join(parts)


def _link(lesson: Heading) -> str:
    return f"[{lesson.number} {lesson.title}]({lesson.name}.ipynb)"


class Panel:
    """Ask rounds of questions, and keep the progress in ``folder``."""

    def __init__(self, folder: str | Path = ".") -> None:
        self.folder = Folder(Path(folder).resolve())
        sources = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.py"))
        self.lessons = {source.name[:2]: titled(heading(source)) for source in sources}
        self.kinds = kinds()
        self.round: list[Kind] = []
        #: Whether the first answer was right, for each question of the round that has had one.
        self.results: dict[int, bool] = {}
        self.position, self.placing = 0, False

        self.topic = widgets.Dropdown(options=self._topics(), description=tr("Topic"))
        self.upload = widgets.FileUpload(description=tr("Load progress"), layout={"width": "auto"})
        self.upload.observe(self._load, "value")
        self.box = widgets.Text(
            description=tr("Your answer"), placeholder=tr("such as 0.75, 3/4 or 75%"), continuous_update=False
        )
        self._after_enter: Timer | None = None
        self.box.on_msg(self._entered)  # the box sends a message only for Enter
        self.box.observe(self._typed, "value")
        self.text, self.feedback, self.note = widgets.Output(), widgets.Output(), widgets.Output()
        self.letters = {letter: self._letter(letter) for letter in LETTERS}
        self.check_button = _button(tr("Check"), lambda: self.check(self.box.value), "primary")
        self.give_up_button = _button(tr("I don't know"), self.give_up)
        self.next_button = _button(tr("Next"), self.next, "primary")
        self.controls, self.onward = _row(), _row()
        menu = _row(
            self.topic,
            _button(tr("Practise"), self.practise, "primary"),
            _button(tr("Review"), self.review),
            _button(tr("Where should I start?"), self.place),
            self.upload,
        )
        self.widget = widgets.VBox([menu, self.note, self.text, self.controls, self.feedback, self.onward])
        self._rest(self._route())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        still = tr("To practise, choose **Run ▸ Run All Cells**.")
        return self.widget._repr_mimebundle_() | {"text/markdown": still, "text/plain": still}

    def _topics(self) -> dict[str, tuple[str, ...]]:
        lessons = [self.lessons[number] for number in sorted({kind.lesson for kind in self.kinds})]
        topics = {f"{lesson.number} {lesson.title}": (lesson.number,) for lesson in lessons}
        parts = {PARTS[part]: tuple(n.number for n in lessons if n.part == part) for part in PARTS}
        return topics | {title: numbers for title, numbers in parts.items() if numbers}

    def _letter(self, letter: str) -> widgets.Button:
        return _button(f"({letter})", lambda: self.check(letter))

    def _entered(self, *_: object) -> None:
        """New text comes after the message for Enter, so wait for it. If the text is not new, none will come."""
        self._stop_waiting()
        self._after_enter = Timer(1, lambda: self.check(self.box.value))
        self._after_enter.start()

    def _typed(self, _: object) -> None:
        """Text also comes when the learner only leaves the box, and then it is not marked."""
        if self._after_enter:
            self._stop_waiting()
            self.check(self.box.value)

    def _stop_waiting(self) -> None:
        if self._after_enter:
            self._after_enter.cancel()
        self._after_enter = None

    def practise(self) -> None:
        self._begin(rounds.practice_round(kinds(self.topic.value), self.folder.progress()))

    def review(self) -> None:
        progress = self.folder.progress()
        dues = [progress["kinds"][kind.name]["due"] for kind in self.kinds if kind.name in progress["kinds"]]
        if due := rounds.review_round(self.kinds, progress, self.folder.studied(), int(time.time())):
            self._begin(due)
        elif dues:
            when = f"{datetime.fromtimestamp(min(dues)):%Y-%m-%d %H:%M}"
            self._rest(tr("Nothing is due until {when}.", when=when))
        else:
            self._rest(
                tr("There is nothing to review yet. Practise a lesson first, or solve one of its exercises.")
            )

    def place(self) -> None:
        self._begin(rounds.placement_round(), placing=True)

    def _begin(self, round_: list[Kind], placing: bool = False) -> None:
        self.round, self.placing, self.results, self.position = round_, placing, {}, 0
        self._ask()

    def _ask(self) -> None:
        kind = self.round[self.position]
        (self.question,) = kind.versions(1)
        where = tr("Question {number} of {count}", number=self.position + 1, count=len(self.round))
        self._rest(f"**{where}** · {_link(self.lessons[kind.lesson])}\n\n{_as_markdown(self.question)}")
        self.box.value, self.give_up_button.description = "", tr("I don't know")
        letters = [self.letters[letter] for letter in self.question.options]
        self.controls.children = [*(letters or [self.box, self.check_button]), self.give_up_button]

    def _rest(self, markdown: str) -> None:
        """Show this text, with no question open."""
        self._stop_waiting()
        self.controls.children = self.onward.children = ()
        _write(self.text, markdown)
        _write(self.feedback, "")
        _write(self.note, self.folder.trouble)

    def check(self, typed: str) -> None:
        if not self.controls.children:  # the second half of a double click
            return
        feedback = mark(self.question, typed)
        if feedback.status == UNREAD:
            _write(self.feedback, feedback.message)
            return
        self._count(feedback.status == CORRECT)
        _write(self.feedback, feedback._repr_markdown_().replace("** ", "**\n\n", 1))

    def give_up(self) -> None:
        if self.controls.children:
            self._count(False)
            key = f"({self.question.key})" if self.question.options else self.question.key
            answer = tr("The answer is {key}.", key=key)
            _write(self.feedback, f"**{answer}**\n\n{self.question.solution}")

    def _count(self, right: bool) -> None:
        """Only the first answer to a question counts."""
        if self.position not in self.results:
            self.results[self.position] = right
            name = self.round[self.position].name
            if not self.placing:
                self.folder.change(lambda progress: after_answer(progress, name, right, int(time.time())))
        self.give_up_button.description, self.onward.children = tr("Show the solution"), [self.next_button]
        _write(self.note, self.folder.trouble)

    def next(self) -> None:
        if not self.onward.children:
            return
        self.position += 1
        self.topic.focus()  # this scrolls back to the top, where the next question begins
        if self.position < len(self.round):
            self._ask()
            return
        right = [kind for position, kind in enumerate(self.round) if self.results[position]]
        score = tr(
            "You got {right} of {count} right at the first try.", right=len(right), count=len(self.round)
        )
        if self.placing:
            start = {"at": int(time.time()), "known": [kind.lesson for kind in right]}
            self.folder.change(lambda progress: progress | {"start": start})
            self._rest(f"**{score}**\n\n{self._route()}")
        else:
            advice = tr("Choose **Practise** for new numbers, or **Review** for what is due.")
            self._rest(f"**{score}**\n\n{advice}")

    def _route(self) -> str:
        if not (start := self.folder.progress()["start"]):
            return ""
        steps = rounds.route(list(self.lessons.values()), start["known"])
        opening = tr("This is your route. Read these lessons in this order.")
        listed = "\n".join(
            f"- {_link(lesson)} " + tr("({minutes} minutes)", minutes=lesson.minutes) for lesson in steps
        )
        closing = tr("""
            After that, you have what the other lessons build on. One question is little evidence, so go back to
            a skipped lesson if a later one is hard to follow.
        """)
        return f"**{opening}**\n\n{listed}\n\n{closing}"

    def _load(self, change: Any) -> None:
        if not change.new:
            return
        self.upload.value = ()  # so that the same file can be chosen again
        try:
            theirs = parse(bytes(change.new[0].content))
        except ValueError as error:
            _write(
                self.note, tr("That file was not loaded. {reason} Your progress is as it was.", reason=error)
            )
            return
        self.folder.change(lambda ours: merged(ours, theirs))
        _write(self.note, self.folder.trouble or tr("That file's progress has been added to yours."))
