"""What the site's report page asks of Python, without a browser."""

import re
from base64 import b64encode

import pytest

from book import BOOK, ROOT
from book.browser.report import FIELDS, columns


@pytest.mark.parametrize(
    "text, label, output",
    [
        ("label,score 1,0.9 0,0.2", "label", "score"),
        ("y_true,y_pred a,a b,a", "y_true", "y_pred"),
        ("y_true,prob_0,prob_1 1,0.1,0.9 0,0.8,0.2", "y_true", None),
        ("sex,bmi,died,model 1,22.5,0,0.1 0,31.2,1,0.8", None, None),
        ("Purchase,Label,Score 1,0,0.6 0,1,0.55", None, "Score"),
        ("truth,label,score,probability 1,1,3,0.9 0,0,1,0.2", None, None),
        ("label,confidence 1,0.9 0,0.8", "label", None),
    ],
)
def test_only_an_unmistakable_column_is_filled_in(text, label, output):
    found = columns({"name": "p.csv", "data": b64encode(text.replace(" ", "\n").encode()).decode()}, {})
    assert (found["label"], found["output"]) == (label, output)


def test_every_option_that_a_message_names_is_a_field_of_the_page():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("fmlearn/_report/*.py"))
    named = set(re.findall(r"""\boption\(["'](\w+)""", source))
    assert named - FIELDS.keys() == {"sheet"}  # the page reads no workbooks
    page = (BOOK / "report.md").read_text("utf-8")
    assert [name for name in FIELDS.values() if not re.search(f"> ?{name}", page)] == []
