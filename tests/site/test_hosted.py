"""A downloaded lesson, alone on a machine that has Jupyter and some libraries, but no fmlearn."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from book import hosted
from fmlearn._learner.editions import learners_copy, text_of
from fmlearn._learner.files import write_whole
from fmlearn._learner.upgrade import upgrade
from tools.lessons import SOURCES

pytestmark = pytest.mark.site
LESSON = next(source for source in SOURCES if source.name.startswith("05"))


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A new environment, whose kernel is called "host". To be quick, it links to our libraries but for a few."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "host"], check=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path / "host"}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not re.search(r"fmlearn|^(jupyterlab|jupytext|tqdm)\b", path.name):
            (libraries / path.name).symlink_to(path)
    kernel = tmp_path / "kernels/host/kernel.json"
    kernel.parent.mkdir(parents=True)
    command = [str(tmp_path / "host/bin/python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": command, "display_name": "host", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    return lambda: {path.name for path in libraries.glob("*.dist-info")}


def run(cells):
    notebook = nbformat.reads(json.dumps(nbformat.v4.new_notebook() | {"cells": cells}), 4)
    return NotebookClient(notebook, kernel_name="host").execute()


def test_it_installs_what_is_missing_and_nothing_else(host, site, url, monkeypatch):
    monkeypatch.setenv("FMLEARN_ADDRESS", url.rstrip("/"))
    notebook, _ = hosted.download(LESSON)
    before = host()
    ran = nbformat.writes(run([*notebook["cells"], notebook["cells"][0] | {"id": "again"}]))
    assert before < host() and {name.split("-")[0] for name in host() - before} == {"fmlearn", "tqdm"}
    assert "Not attempted" in ran and "widget-view" in ran


def test_a_chinese_lesson_speaks_chinese_there(host, site, tmp_path):
    first, *cells = json.loads((site / "zh/notebooks/04_predictive_values.ipynb").read_bytes())["cells"]
    first["source"] = re.sub(
        r'install_fmlearn\(".*"\)', f'install_fmlearn("{hosted.WHEEL}")', "".join(first["source"])
    )
    shutil.copy(site / hosted.WHEEL, tmp_path)
    assert "尚未作答" in str([cell.get("outputs") for cell in run([first, *cells]).cells])


def test_with_no_address_it_asks_for_the_wheel(host, site, monkeypatch, tmp_path):
    monkeypatch.delenv("FMLEARN_ADDRESS", raising=False)
    first = hosted.download(LESSON)[0]["cells"][0]
    with pytest.raises(CellExecutionError) as failure:
        run([first])
    assert f"Download {hosted.WHEEL} from the site" in failure.value.evalue
    shutil.copy(site / hosted.WHEEL, tmp_path)
    run([first, nbformat.v4.new_code_cell("import fmlearn")])


def test_its_links_lead_to_pages_of_the_site(site, url, monkeypatch):
    monkeypatch.setenv("FMLEARN_ADDRESS", url)
    text = json.dumps([hosted.download(source)[0]["cells"] for source in SOURCES])
    assert ".ipynb)" not in text and "Run All Cells** in JupyterLab" not in text
    pages = set(re.findall(rf"\]\({re.escape(url)}([^)#?]+)", text))
    assert len(pages) > 20 and not [page for page in pages if not (site / page).is_file()]


def test_in_a_course_folder_its_answers_move_into_the_usual_edition(url, monkeypatch, tmp_path):
    monkeypatch.setenv("FMLEARN_ADDRESS", url)
    (notebook, _), (usual, _) = hosted.download(LESSON), learners_copy(LESSON)
    notebook["cells"].append(nbformat.v4.new_code_cell("mine = 1"))
    write_whole(path := tmp_path / f"{LESSON.stem}.ipynb", notebook)
    list(upgrade(path, usual))
    cells = json.loads(path.read_bytes())["cells"]
    assert list(map(text_of, cells[1:])) == [*map(text_of, usual["cells"]), "mine = 1"]


@pytest.mark.parametrize(
    "address", ["example.org/course", 'https://example.org/"', "https://example.org/?a=b"]
)
def test_a_wrong_address_is_refused(address, monkeypatch):
    monkeypatch.setenv("FMLEARN_ADDRESS", address)
    with pytest.raises(SystemExit, match="FMLEARN_ADDRESS"):
        hosted.address()
