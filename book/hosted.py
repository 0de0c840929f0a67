"""A lesson as the site offers it for download, so that it also runs by itself on a hosted notebook."""

import os
import re
from pathlib import Path
from string import Template

from book.editions import prefix
from fmlearn import __version__
from fmlearn._learner import STILL
from fmlearn._learner.editions import learners_copy, stamp
from fmlearn._learner.files import Cell, Notebook
from fmlearn.language import VARIABLE, current, tr

WHEEL = f"fmlearn-{__version__}-py3-none-any.whl"
#: What the lessons import, each with the name that pip knows it by. A host has its own JupyterLab, or the like.
LIBRARIES = {
    "ipywidgets": "ipywidgets",
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "pooch": "pooch",
    "pywt": "pywavelets",
    "sklearn": "scikit-learn",
    "sympy": "sympy",
    "tqdm": "tqdm",
}
_INSTALL = Template("""\
# $purpose
def install_fmlearn(wheel):
    import importlib.util, pathlib, subprocess, sys, tempfile

    def pip(*arguments, advice=""):
        done = subprocess.run([sys.executable, "-m", "pip", *arguments], capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr + advice)
        importlib.invalidate_caches()
        return done.stdout

    if not importlib.util.find_spec("fmlearn"):
        libraries = $libraries
        if missing := [name for module, name in libraries.items() if not importlib.util.find_spec(module)]:
            installed = pathlib.Path(tempfile.mkdtemp(), "installed.txt")
            installed.write_text(pip("list", "--format=freeze"))
            pip("install", "--constraint", installed, *missing)
        pip("install", "--no-deps", wheel, advice=$advice)


install_fmlearn("$wheel")""")


def address() -> str:
    """Where the site will be published, ending in a slash. It is empty if the build has not been told."""
    given = os.environ.get("FMLEARN_ADDRESS", "")
    if given and not re.fullmatch(r"https?://[\w.:-]+[\w./~%-]*", given):
        raise SystemExit(f"FMLEARN_ADDRESS must be the site's http or https address, not {given!r}")
    return given and given.rstrip("/") + "/"


def first_cell(site: str) -> Cell:
    """A folded cell that installs fmlearn from the site, or from an uploaded wheel if the site has no address."""
    if site:
        advice = tr(
            "The course could not be installed. Download this lesson again, in case it has a new edition."
        )
    else:
        advice = tr(
            "Download {file} from the site's page 'Run it on your own machine'. Upload it beside this notebook, "
            "and run this cell again.",
            file=WHEEL,
        )
    source = _INSTALL.substitute(
        purpose=tr("Run this cell first. It installs fmlearn if that is missing, and upgrades nothing."),
        libraries=LIBRARIES if current() == "en" else LIBRARIES | {"polib": "polib"},
        advice=repr(advice),
        wheel=site + WHEEL,
    )
    if current() != "en":  # alone on a host, it has no folder to name its language
        source += f'\n\nimport os\n\nos.environ["{VARIABLE}"] = "{current()}"'
    cell: Cell = {
        "cell_type": "code",
        "id": "install",
        "source": source,
        "outputs": [],
        "execution_count": None,
    }
    return cell | {"metadata": {"jupyter": {"source_hidden": True}}}


def _is_still(output: Cell) -> bool:
    """Whether this is the note above an explorer's picture. A stored notebook keeps text as a list of lines."""
    return {kind: "".join(text) for kind, text in output.get("data", {}).items()} == STILL["data"]


def download(source: Path) -> tuple[Notebook, bytes]:
    """A lesson's notebook and its script. The notebook has no others beside it, so its links lead to the site."""
    notebook, script = learners_copy(source)
    site = address()
    pages = site + prefix()
    still = STILL | {
        "data": {"text/markdown": tr("*This is a still picture. To get its controls, run all the cells.*")}
    }
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = [still if _is_still(output) else output for output in cell["outputs"]]
        elif site:
            text = re.sub(r"\]\((\d\d_\w+)\.ipynb", rf"]({pages}notebooks/\1.html", "".join(cell["source"]))
            query = f"?lesson={source.name[:2]}" if cell["id"] == "practise" else ""
            cell["source"] = text.replace("](practice.ipynb)", f"]({pages}practice.html{query})")
    notebook["cells"].insert(0, first_cell(site))
    # It is an edition of its own. In a course folder, `fmlearn start` moves its answers into the usual one.
    stamp(notebook, source.stem)
    return notebook, script
