"""Each lesson as a document: its pair, its stored outputs and its links."""

import re

from tools.lessons import PARTS, SOURCES, heading
from tools.maps import maps


def outputs(lesson):
    return [output for cell in lesson.stored.cells for output in cell.get("outputs", [])]


def test_pair_is_in_sync(lesson):
    def content(notebook):
        return [(cell.cell_type, cell.source, cell.metadata.get("tags")) for cell in notebook.cells]

    assert content(lesson.stored) == content(lesson.text), f"run: python -m tools.refresh {lesson.number}"
    assert lesson.stored.metadata.jupytext.formats == "ipynb,py:percent"


def test_stored_outputs_are_what_the_cells_show(lesson, ran):
    def printed(outputs):
        """All but the pixels, which differ between builds of matplotlib."""
        parts = [output.get("data", output) for output in outputs]
        return [{key: "" if key.startswith("image/") else part[key] for key in part} for part in parts]

    for position, shown in ran.outputs.items():
        stored = lesson.stored.cells[position].outputs
        assert printed(stored) == printed(shown), f"run: python -m tools.refresh {lesson.number}"


def test_stored_from_one_run_top_to_bottom(lesson):
    counts = [cell.execution_count for cell in lesson.stored.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_nbval_ignores_nothing(lesson):
    assert not re.search("nbval[-_]|raises-exception", lesson.source.read_text("utf-8"), re.IGNORECASE)


def test_outputs_hold_no_warning_or_raw_repr(lesson):
    for output in outputs(lesson):
        assert output.output_type != "error" and output.get("name") != "stderr"
        text = output.get("text") or output.data.get("text/plain", "")
        assert not re.search(r"np\.(float|int)\d|array\(| at 0x|\d\.\d{11}", text)


def test_pictures_have_alt_text_and_no_dead_widget(lesson):
    for output in outputs(lesson):
        assert not any("widget" in kind for kind in output.get("data", {}))
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 40


def test_links_lead_somewhere_and_on_to_the_next_lesson(lesson):
    prose = "\n".join(cell.source for cell in lesson.text.cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https?:)([^)#]+)", prose))
    assert [target for target in targets if not (lesson.source.parent / target).exists()] == []
    following = SOURCES[SOURCES.index(lesson.source) + 1 :][:1]
    on_the_path = [source for source in following if heading(source).part in ("I", "II", "III")]
    assert {f"{source.stem}.ipynb" for source in on_the_path} <= targets


def test_the_opening_agrees_with_the_header(lesson):
    about = heading(lesson.source)
    assert about.part in PARTS and lesson.stored.metadata.course == lesson.text.metadata.course
    if about.minutes:
        prose = "\n".join(cell.source for cell in lesson.text.cells if cell.cell_type == "markdown")
        needs, time = re.search(r"\*You need(.*?)Allow\s+(\d+|an\s+hour)", prose, re.DOTALL).groups()
        assert about.minutes == (int(time) if time.isdigit() else 60)
        assert list(about.needs) == sorted(set(re.findall(r"\]\((\d\d)_", needs)))


def test_the_maps_are_up_to_date():
    for path, text in maps().items():
        assert "<!-- map" in text and text == path.read_text("utf-8"), "run: python -m tools.maps"
