"""The Chinese README is written apart from the English one, so its commands and links are held here."""

import re

from tools.chinese.paragraphs import CODE, LINK
from tools.lessons import ROOT

ENGLISH, CHINESE = ((ROOT / name).read_text("utf-8") for name in ("README.md", "README.zh.md"))


def test_it_installs_as_the_english_does():
    blocks = [code for code in CODE.findall(CHINESE) if code.startswith("```")]
    assert len(blocks) == 2 and all(block.replace(" --language zh", "") in ENGLISH for block in blocks)
    assert re.findall(r"Python (3\.\d+) 至 (3\.\d+)", CHINESE) == re.findall(
        r"Python (3\.\d+) to (3\.\d+)", ENGLISH
    )


def test_its_links_lead_somewhere():
    assert [link for link in LINK.findall(CHINESE) if not (ROOT / link.partition("#")[0]).exists()] == []
