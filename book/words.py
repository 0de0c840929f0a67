"""The words of the site's scripts and of its theme, in the language of this process."""

import json
import re
from pathlib import Path

from fmlearn.language import tr, tr_noop


def phrases() -> dict[str, str]:
    """What the scripts say. static/words.js puts values in place of the names in braces."""
    return {
        # An exercise.
        "check": tr("Check"),
        "stop": tr("Stop"),
        "use_python": tr("Use Python"),
        "start_again": tr("Start again"),
        "undo": tr("Undo"),
        "solved": tr("✓ Solved"),
        "choose_one": tr("Choose one"),
        "editor": tr("{title}. Your answer, in Python"),
        "editor_keys": tr("Shift+Enter checks. Esc and then Tab leaves the editor."),
        "not_kept": tr("This browser will not keep your answer."),
        "not_attempted": tr("Not attempted."),
        "no_option": tr("Choose an option."),
        "no_number": tr("Type a number in the box."),
        "no_numbers": tr("Fill in every box."),
        "checking": tr("Checking…"),
        "progress": tr("Progress"),
        "output": tr("Output"),
        "stopped": tr("Stopped. If your code was running, look for a loop that never ends."),
        "no_checker": tr("The checker could not be downloaded. Check your connection and try again."),
        "download": tr("Download with my answers"),
        "download_failed": tr("The download failed. Try again"),
        "tally": tr("{solved} of {count} exercises solved"),
        "solved_in_contents": tr(", solved"),
        # A number in a box.
        "write_a_number": tr(
            "Write a number, such as 0.25, 1/4 or 25%. To work it out in code, choose “Use Python”."
        ),
        "ambiguous": tr("“{digits}” could be {whole} or {decimal}. Write the one that you mean."),
        "not_one_number": tr("“{digits}” is not one number."),
        "unreadable": tr("“{text}” cannot be read."),
        # Python.
        "fetching": tr("Fetching {what}…"),
        "fetching_size": tr("Fetching {what}, {size} MB. Your browser will keep it."),
        "starting": tr("Starting {what}…"),
        "incomplete": tr("{name} is incomplete"),
        "not_fetched": tr("{what} could not be downloaded ({reason}). Check your connection and try again."),
        "not_started": tr("Python could not be started. Check your connection and try again."),
        # Explorers and search.
        "no_frames": tr("The pictures did not load. Move a control to try again."),
        "folded": tr("It is in a folded hint or answer."),
        # On paper.
        "solutions_title": tr("Hints and solutions"),
        "at_the_back": tr("The hints and the solution are at the back."),
        "contents": tr("Contents"),
        "page": tr("Page"),
        "solutions": tr("Solutions"),
        "about_book": tr(
            "This book is the course's site on paper. On the site, the explorers move and your answers are checked."
        ),
    }


#: What Sphinx and its theme say. Their own translations have gaps, and use characters that our font may lack.
THEME = [
    tr_noop("Skip to main content"),
    tr_noop("Main"),
    tr_noop("On this page"),
    tr_noop("Version warning"),
    tr_noop("Search"),
    tr_noop("Search Results"),
    tr_noop("Searching"),
    tr_noop("Preparing search..."),
    tr_noop("Search finished, found one page matching the search query."),
    tr_noop("Search finished, found ${resultCount} pages matching the search query."),
    tr_noop(
        "Your search did not match any documents. Please make sure that all words are spelled correctly "
        "and that you've selected enough categories."
    ),
    tr_noop("Error"),
    tr_noop("Please activate JavaScript to enable the search functionality."),
    tr_noop("Color mode"),
    tr_noop("Light"),
    tr_noop("Dark"),
    tr_noop("System Settings"),
    tr_noop("Toggle primary sidebar"),
    tr_noop("Toggle secondary sidebar"),
    tr_noop("Link to this heading"),
    tr_noop("previous"),
    tr_noop("next"),
    tr_noop("previous page"),
    tr_noop("next page"),
]


def translate_theme(text: str) -> str:
    """Translate each of those that is a script's string, a title, a label or all the text between two tags."""
    any_of_them = "|".join(map(re.escape, THEME))
    text = text.replace('aria-label="Page"', 'aria-label="On this page"')  # "Page" is taken, by the PDF
    pattern = rf'((?:title=|label=|_\(|^ +)"|>\s*)({any_of_them})(?="|\s*<| - )'
    return re.sub(pattern, lambda found: found[1] + tr(found[2]), text, flags=re.MULTILINE)


def publish(edition: Path) -> None:
    script = f"export default {json.dumps(phrases(), ensure_ascii=False)};\n"
    (edition / "_static/phrases.js").write_text(script, "utf-8")
