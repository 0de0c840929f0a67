import re

import numpy as np
import pandas as pd
import pytest

from fmlearn.datasets import read_keel

CLEAN = """\
@relation gears
@attribute teeth integer [10, 40]
@attribute wear real [0.0, 1.0]
@attribute oil {thin, thick, NA}
@attribute state {ok, fault}
@inputs teeth, wear, oil
@outputs state
@data
12, 0.5, thick, ok
40, ?, NA, fault
25, 5.0E-4, <null>, ok
"""
INPUTS, OUTPUTS = "@inputs teeth, wear, oil\n", "@outputs state\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "f.dat").write_bytes(text.encode() if isinstance(text, str) else text)
        return read_keel(str(tmp_path / "f.dat"))

    return read


SAME = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "blank lines": "\n" + CLEAN.replace("\n", " \n\t\n  "),
    "tabs": CLEAN.replace(" ", "\t"),
    "tight": CLEAN.replace(", ", ",").replace(" [", "[").replace(" {", "{"),
    "loose": CLEAN.replace(",", " , ").replace("{", "{ ").replace("}", " }"),
    "capitals": re.sub(r"@\w+|real|integer|<null>", lambda word: word[0].upper(), CLEAN),
    "comments": "% it's a test\n" + CLEAN.replace("\n", " % don't, {read} this\n%, nor this\n"),
    "singular keywords": CLEAN.replace("puts", "put"),
    "no inputs": CLEAN.replace(INPUTS, ""),
    "no outputs": CLEAN.replace(OUTPUTS, ""),
    "neither": CLEAN.replace(INPUTS + OUTPUTS, ""),
    "class among the inputs": CLEAN.replace("wear, oil", "wear, oil, state"),
    "no ranges": re.sub(r" \[.*\]", "", CLEAN),
    "quotes": re.sub(r"\b(gears|oil|thick|ok)\b", r"'\1'", CLEAN).replace("wear", '"wear"'),
}


@pytest.mark.parametrize("form", SAME)
def test_the_way_a_file_is_typed_does_not_change_its_values(read, form):
    data = read(SAME[form])
    oil = pd.Categorical(["thick", "NA", None], categories=["thin", "thick", "NA"])
    expected = pd.DataFrame({"teeth": [12, 40, 25], "wear": [0.5, np.nan, 0.0005], "oil": oil})
    pd.testing.assert_frame_equal(data.X, expected, check_exact=True)
    assert (data.name, data.y.name, data.y.tolist()) == ("gears", "state", ["ok", "fault", "ok"])


def test_quotes_protect_commas_comments_and_question_marks(read):
    values = ["'a, b'", '"5 % {x}"', "'?'", r"'it\'s'", "5'UTR", "50%", "very thin", "齿轮"]
    data = read(
        f"@attribute 'oil, real' {{{', '.join(values)}}}\n@attribute the class {{x}}\n"
        + "@inputs 'oil, real'\n@data\n"
        + "".join(f"{value}, x\n" for value in values)
    )
    assert data.X["oil, real"].tolist() == [
        "a, b",
        "5 % {x}",
        "?",
        "it's",
        "5'UTR",
        "50%",
        "very thin",
        "齿轮",
    ]
    assert data.y.name == "the class"


@pytest.mark.parametrize(
    ("roles", "columns"),
    [
        ("@outputs oil\n", ["teeth", "wear", "state"]),
        ("@inputs teeth, wear, state\n", ["teeth", "wear", "state"]),
        ("@inputs wear\n@outputs oil\n", ["wear"]),
    ],
)
def test_the_class_need_not_be_last_nor_every_attribute_an_input(read, roles, columns):
    data = read(CLEAN.replace(INPUTS + OUTPUTS, roles))
    assert list(data.X) == columns
    assert data.y.tolist()[:2] == ["thick", "NA"] and pd.isna(data.y[2])


def test_an_integer_attribute_is_never_rounded_or_clipped(read):
    np.testing.assert_array_equal(read(CLEAN.replace("12,", "99.5,")).X.teeth, [99.5, 40, 25])
    np.testing.assert_array_equal(read(CLEAN.replace("12,", "?,")).X.teeth, [np.nan, 40, 25])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("NA, fault", "NA, Fault", 10, "'Fault' is not a value of 'state'. Line 5 declares 'ok', 'fault'"),
        ("40, ?,", "40,", 10, "expected 4 values.*found 3"),
        ("0.5,", "0,5,", 9, "found 5.*decimals take a point"),
        ("0.5,", ",", 9, "'wear' is empty"),
        ("0.5,", "1_0,", 9, "'wear' must be a finite number, but is '1_0'"),
        ("0.5,", "1e999,", 9, "finite number"),
        ("thick, ok", "'thick, ok", 9, "quote is not closed"),
        ("@attribute wear", "@attribute teeth", 3, "'teeth' was already declared on line 2"),
        ("wear real", "wear string", 3, "cannot read the attribute"),
        ("thick, NA}", "thick, NA", 4, "cannot read the attribute"),
        ("thick, NA}", "thick, NA,}", 4, "empty entry"),
        ("@attribute oil", "@atribute oil", 4, "@atribute is not one of"),
        ("wear, oil", "wear, Oil", 6, "'Oil', which no @attribute line declares"),
        (OUTPUTS, OUTPUTS * 2, 8, "already given on line 7"),
        (OUTPUTS, "@outputs oil, state\n", 7, "any of oil, state"),
        (INPUTS + OUTPUTS, "@inputs teeth, wear\n", 6, "any of oil, state"),
        (INPUTS, "@inputs state\n", 6, "no input"),
        (OUTPUTS, "@outputs wear\n", 3, "regression"),
        (OUTPUTS, "@outputs teeth\n", 2, "regression"),
        ("@data\n", "", 8, "Rows come after @data"),
        ("@data\n", "@data ", 8, "stand alone"),
        (CLEAN, CLEAN * 2, 12, "@relation comes after @data"),
        (CLEAN, "a,b\n1,2\n", 1, "starts with @"),
        (CLEAN, "@data\n1,2\n", 1, "no @attribute"),
        (CLEAN, "", 1, "without an @data line"),
    ],
)
def test_a_broken_file_gets_its_line_and_the_cause(read, old, new, line, cause):
    with pytest.raises(ValueError, match=f"f.dat, line {line}: .*{cause}"):
        read(CLEAN.replace(old, new))


def test_a_file_cut_off_anywhere_but_between_rows_is_refused(read):
    for end in range(len(CLEAN)):
        if not CLEAN[:end].endswith((", ok", ", ok\n", ", fault", ", fault\n")) or "@data" not in CLEAN[:end]:
            with pytest.raises(ValueError, match=r"line \d+: "):
                read(CLEAN[:end])


def test_text_in_another_encoding_is_refused(read):
    with pytest.raises(ValueError, match="line 4: .*UTF-8"):
        read(CLEAN.replace("thin", "dünn").encode("latin-1"))
