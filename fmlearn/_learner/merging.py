"""Carry a learner's work from their copies of a lesson into its new edition.

A merge by lines will not do. An edition may reword every paragraph, and a conflict marker would stop the lesson
from running. So a cell of the learner's is carried whole, and never edited.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from fmlearn._learner.alignment import counterparts, names_defined, names_needed
from fmlearn._learner.editions import Given, digest, exercise_in, given, text_of
from fmlearn._learner.files import Cell, Notebook
from fmlearn.language import tr


@dataclass
class Copy:
    """A learner's notebook, sorted into their cells and ours. Cells are known by their positions."""

    cells: list[Cell]
    handed_out: dict[str, Given]
    #: The cells that the learner wrote, each with the cell that it was handed out as, if there is one.
    own: dict[int, Given | None]
    #: Whether we know what it was handed out with. If not, the new edition stands in for that.
    is_known: bool

    @classmethod
    def of(cls, notebook: Notebook, new: Notebook) -> Copy:
        cells = [cell for cell in notebook["cells"] if text_of(cell)]
        known = given(notebook)
        handed_out = known or given(new)
        # Ids settle which of two equal cells is ours. Not every editor keeps them, so they settle no more.
        missing, own = dict(handed_out), dict.fromkeys(range(len(cells)))
        for at in sorted(own, key=lambda at: cells[at].get("id") not in handed_out):
            same = [key for key, was in missing.items() if was.digest == digest(cells[at])]
            if same:
                del missing[cells[at]["id"] if cells[at].get("id") in same else same[0]], own[at]
        starters = {was.exercise: key for key, was in missing.items() if was.exercise}
        for at in sorted(own, key=lambda at: cells[at].get("id") not in missing):
            key = starters.get(exercise_in(cells[at])) or (cells[at].get("id", "") if known else "")
            own[at] = missing.pop(key, None)
        return cls(cells, handed_out, own, is_known=bool(known))


@dataclass
class Merge:
    """The new edition, and the work that has been carried into it so far."""

    new: Notebook
    lesson: str
    #: The learner's cells that stand in place of the edition's, and those that go before one, by its position.
    instead: dict[int, Cell] = field(default_factory=dict)
    before: dict[int, list[Cell]] = field(default_factory=lambda: defaultdict(list))
    #: Each exercise that the learner has answered: what was asked, and the cell with their answer.
    answers: dict[str, tuple[Given, Cell]] = field(default_factory=dict)
    #: The exercises that have different answers in different copies.
    answered_twice: set[str] = field(default_factory=set)
    copies: list[Copy] = field(default_factory=list)

    def carry(self, notebook: Notebook) -> None:
        """Carry one copy's work. If two copies changed the same cell, the one carried first takes its place."""
        copy = Copy.of(notebook, self.new)
        fresh = list(given(self.new).values())
        places = self._places(copy)
        there = Counter(map(digest, self._carried()))
        needed = self._needed(copy)
        self.copies.append(copy)

        for at, cell in enumerate(copy.cells):
            if at not in copy.own and at not in needed:
                continue
            if there[digest(cell)]:  # the learner had copied it from one file to the other
                there[digest(cell)] -= 1
                continue
            was, place = copy.own.get(at), places.get(at)
            name = was.exercise if was and was.exercise else exercise_in(cell)
            asked = next((each for each in copy.handed_out.values() if name and each.exercise == name), None)
            if asked and at in copy.own:
                self.answers.setdefault(name, (asked, cell))

            if at in needed:
                label = tr(
                    "The next cell is from the earlier edition. It is kept because a cell of yours uses `{name}`.",
                    name=needed[at],
                )
            elif name and name not in {each.exercise for each in fresh}:
                label = tr(
                    "The next cell is your answer to an exercise that the lesson no longer has. "
                    "Its check now gives an error."
                )
            elif not was or place is None:
                label = ""
            elif digest(cell) == fresh[place].digest:  # the learner had made the same correction
                continue
            elif place in self.instead:
                label = tr(
                    "You wrote the next cell in another copy of this lesson. Your latest version follows it."
                )
                self.answered_twice.add(name)
            elif was.digest == fresh[place].digest or was.exercise:
                self.instead[place] = cell
                continue
            else:  # Both have changed it. The edition's cell runs last, so that the lesson has what it needs.
                label = tr(
                    "You had changed the next cell. It is your version, and the lesson's own follows it."
                )
            if place is None:
                place = self._beside(at, copy, places)
            if label and text_of(copy.cells[at - 1]) != f"*{label}*":  # an earlier merge may have said it
                self.before[place].append(aside(f"*{label}*"))
            self.before[place].append(cell)

    def _carried(self) -> list[Cell]:
        return [*self.instead.values(), *(cell for cells in self.before.values() for cell in cells)]

    def _places(self, copy: Copy) -> dict[int, int]:
        """Where each cell that we handed out stands in the new edition, if it is still there."""
        fresh = list(given(self.new).values())
        ours = {at: cell for at, cell in enumerate(copy.cells) if copy.own.get(at, True)}
        places = counterparts(ours, self.new["cells"])
        for at, cell in ours.items():
            was = copy.own.get(at) or Given("", exercise_in(cell))
            if was.exercise:
                same = [place for place, each in enumerate(fresh) if each.exercise == was.exercise]
            else:
                same = [place for place, each in enumerate(fresh) if each.digest == digest(cell)]
            if same and places.get(at) not in same:
                places[at] = same[0]
            elif at in places and fresh[places[at]].exercise != was.exercise:
                del places[at]
        return places

    def _beside(self, at: int, copy: Copy, places: dict[int, int]) -> int:
        """The position in the new edition before which a cell with no place of its own should go."""
        ours = [k for k in range(len(copy.cells)) if copy.own.get(k, True)]
        above = max((k for k in ours if k < at), default=None)
        below = min((k for k in places if k > at), default=None)
        if above is None:
            return 0
        if below is not None and exercise_in(copy.cells[below]) and not any(at < k < below for k in ours):
            return places[below]  # the answer below may need it
        if above in places:
            return places[above] + 1
        return len(self.new["cells"]) if below is None else places[below]

    def _needed(self, copy: Copy) -> dict[int, str]:
        """The old edition's cells that define a name which the learner uses, and the new edition has dropped."""
        defined = set().union(*map(names_defined, self.new["cells"]))
        wanted: dict[str, str] = {}  # each name that is lacking, and the learner's name that leads to it
        needed = {}
        for at, cell in reversed(list(enumerate(copy.cells))):
            found = sorted(wanted.keys() & names_defined(cell)) if wanted else []
            causes = [wanted.pop(name) for name in found]
            if at in copy.own:
                wanted |= {name: name for name in names_needed(cell) - defined}
            elif causes:
                needed[at] = causes[0]
                wanted = dict.fromkeys(names_needed(cell) - defined, causes[0]) | wanted
        return needed

    def cells(self) -> list[Cell]:
        """The cells of the new edition, with the learner's among them. Those that were added have no id."""
        cells: list[Cell] = []
        for place, cell in enumerate(self.new["cells"]):
            cells += map(_tolerated, self.before[place])
            cells.append(
                _tolerated(self.instead[place]) | {"id": cell["id"]} if place in self.instead else cell
            )
        return cells + [*map(_tolerated, self.before[len(self.new["cells"])])]


def aside(text: str) -> Cell:
    """A cell of our own words."""
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _tolerated(cell: Cell) -> Cell:
    """A cell of the learner's may use something that has gone. With this tag, Run All goes on past its error."""
    cell = {"metadata": {}} | {key: value for key, value in cell.items() if key != "id"}
    if cell["cell_type"] != "code":
        return cell
    tags = list(dict.fromkeys([*cell["metadata"].get("tags", []), "raises-exception"]))
    return {"outputs": [], "execution_count": None} | cell | {"metadata": cell["metadata"] | {"tags": tags}}
