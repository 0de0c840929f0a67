"""The pages that are neither lessons nor the manual, in the language of this process."""

from fmlearn.language import current, tr


def _buttons(first: str, *others: str) -> str:
    links = " ".join([first.replace("<a ", '<a class="primary" ', 1), *others])
    return f'<p class="buttons">{links}</p>'


def _page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _cards(toctrees: str) -> str:
    return f"::::{{container}} cards\n{toctrees}\n::::"


def front_page(first: str, taster: str, parts: str, manual: str) -> str:
    """``first`` names the first lesson and ``taster`` is an explorer. The others are lists of contents."""
    lead = tr("A course on judging a classifier, and on designing one for the measure you care about.")
    notice = tr(
        "A model translated this edition from the English, and no person has reviewed it. The code, the manual, "
        "the report and the assignments stay English."
    )
    return _page(
        "# " + tr("Is your classifier any good?"),
        f'<p class="lead">{lead}</p>',
        f'<p class="notice">{notice}</p>' if current() != "en" else "",
        tr(
            "A biologist wants to find a rare kind of protein. A model gives each of her 742 proteins a score, and "
            "those that score at or above a threshold go to the lab. Move the threshold to the right. Watch the "
            "accuracy, and watch what she finds."
        ),
        taster,
        tr(
            "The model can be 98% accurate while it finds none of the proteins that it was built to find. The "
            "first lesson shows why, in ten minutes."
        ),
        _buttons(
            f'<a href="notebooks/{first}.html">{tr("Start the course")}</a>',
            f'<a href="install.html">{tr("Run it on your own machine")}</a>',
            f'<a href="fmlearn.pdf">{tr("The whole course as a PDF")}</a>',
        ),
        "## " + tr("The lessons"),
        tr(
            "The lessons teach you what to count, which metric answers which question, and how far to trust the "
            "result. Then they derive a classifier that is trained for the metric you care about, and test it on "
            "real data."
        ),
        tr(
            "You can do the whole course on this site, with nothing installed. The explorers move, and your "
            "answers to the exercises are checked. Your answers stay in this browser. Each lesson is also a "
            "Jupyter notebook, for when you want to change its code."
        ),
        tr(
            "You need Python with a little NumPy, and basic probability. Lesson 05 and Part II also use "
            "first-year calculus. No machine learning is assumed."
        ),
        _cards(parts),
        "## " + tr("The package"),
        tr(
            "The lessons use a Python package, `fmlearn`. It can also judge a model of your own, with a "
            "confidence interval for each metric:"
        ),
        "```python\nimport fmlearn as fm\n\nfm.report(y_true, scores)\n```",
        tr(
            "Or install nothing, and [drop a file of its predictions on this site](report.md). It stays in your "
            "browser."
        ),
        _cards(manual),
    )


def install_page(wheel: str) -> str:
    """Every edition offers the same two files, which lie at the top of the site."""
    top, option = ("", "") if current() == "en" else ("../", f" --language {current()}")

    def commands(lexer: str, python: str, scripts: str) -> str:
        return (
            f"```{lexer}\n{python} -m venv .venv\n{scripts}pip install -c constraints.txt {wheel}\n"
            f"{scripts}fmlearn start{option}\n```"
        )

    return _page(
        "# " + tr("Run it on your own machine"),
        tr(
            "In JupyterLab you can change any line of a lesson, and bring data of your own. You need Python 3.11 "
            "to 3.14."
        ),
        tr(
            "**1. Save these two files** in a new folder. The first is the course, and the second names the "
            "versions of the libraries that it was tested with."
        ),
        _buttons(
            f'<a href="{top}{wheel}" download>{tr("Download the course")}</a>',
            f'<a href="{top}constraints.txt" download>{tr("Download constraints.txt")}</a>',
        ),
        tr("**2. Open a terminal in that folder**, and paste these lines. On Linux and macOS:"),
        commands("sh", "python3", ".venv/bin/"),
        tr("On Windows, in PowerShell or the Command Prompt:"),
        commands("text", "py", ".venv\\Scripts\\"),
        tr(
            "JupyterLab opens on your own copy of the lessons, in the folder `fmlearn-course`. To come back, run "
            "the last line again. These lines have been tried on Linux only."
        ),
        tr(
            "**3. Bring your answers.** At the top of a lesson on this site, choose **Download with my answers**. "
            "Drag that file into JupyterLab's list of files, in place of the blank lesson of the same name. A "
            "downloaded lesson also runs by itself on [a hosted notebook](docs/learning.md#on-a-hosted-notebook), "
            "such as Colab."
        ),
        tr(
            "[Your folder of lessons](docs/learning.md) tells how corrections arrive, and how to begin a lesson "
            "again."
        ),
    )


def untranslated_page() -> str:
    """Where a translation's reader is sent for the pages that it lacks."""
    return _page(
        "# " + tr("The manual, in English"),
        tr("These pages have not been translated. The links below lead to the English."),
        "- " + tr("[About the project](README.md), with a list of the manual's pages"),
        "- " + tr("[Judge your own model](report.md)"),
        "- " + tr("[Teaching, and the assignments](docs/teaching.md)"),
        "- " + tr("[API reference](api/metrics.md)"),
    )
