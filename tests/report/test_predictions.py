"""A file gives the clean file's rows, or a message that names the cause."""

import csv
import gzip
import io
import json
import re
import sys
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

from fmlearn._report import tables
from fmlearn.datasets import read_predictions

CLEAN = "label,score\n1,0.9\n0,0.25\n1,0.4\n"
ROWS = [1, 0, 1], [0.9, 0.25, 0.4]
CELLS = [["label", "score"], [1, 0.9], [0, 0.25], [1, 0.4]]


@pytest.fixture
def read(tmp_path):
    """Write text, bytes or a dictionary of sheets to a file, and read it."""

    def read(content, *columns, name=None, **options):
        path = tmp_path / (name or ("p.xlsx" if isinstance(content, dict) else "p.csv"))
        if isinstance(content, dict):
            book = Workbook(write_only=True)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_predictions(path, *columns, **options)

    return read


def rows(data):
    return data.y.tolist(), data.scores.tolist()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").strip(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("\n", ",\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        'Results, "final"; March\n\n' + CLEAN,
        ' LABEL , Score\xa0\n 1 , 0.9 \n\n,\n0.0, "0,25"\n  \n+1,４e-1\n',
        'id,"long\nnote",score,label\n1,"a, b",0.9,TRUE\n2,"c\nd",0.25,False\n3,,0.4,true\n',
        "label;score\n1;90%\n-1;25,0 %\n1;40%\n",
        "label,score,text\n1,0.9," + "x" * 200_000 + "\n0,0.25\n1,0.4,\n",
        "label,score\n1,*0.9\n0,0.25\n1,*0.4\n",
        "label,score\n1,[0.9]\n0,[[0.25]]\n1,[ 0.4 ]\n",
        '"label" "score"\n"1" 1 0.9\n"2" 0 0.25\n"7" 1 0.4\n',
        '"label"\t"score"\n"a b"\t1\t0.9\n"c"\t0\t0.25\n"d"\t1\t0.4\n',
        '"label","score"\n"1",1,0.9\n"2",0,0.25\n"3",1,0.4\n',
        "label score\n1 1 0,9\n2 0 0,25\n3 1 0,4\n",
        "label  score \n1   0.9\n0   0.25 \n1   0.4\n",
        "The label and score of each row\n" + CLEAN,
        {"data": CELLS},
        {"about": [["read me"]], "data": [["Title"], [], *([None, *row] for row in CELLS), [" "]]},
        {"data": [["Label ", "SCORE"], [True, "0,9"], [False, 0.25], ["true", "40%"]]},
    ],
    ids=lambda content: ascii(content)[:30],
)
def test_a_file_as_people_save_it_gives_the_clean_rows(read, content):
    assert rows(read(content)) == ROWS


def test_chinese_in_any_named_encoding(read):
    text = "齿轮箱\n状态;得分\n故障;0,9\n正常;0,25\n\u3000故障;0,4\n"
    assert rows(read(text, "状态", "得分", positive="故障")) == ROWS
    for encoding in ("gb18030", "utf-16"):
        with pytest.raises(ValueError, match="not UTF-8.*encoding="):
            read(text.encode(encoding), "状态", "得分", positive="故障")
        assert rows(read(text.encode(encoding), "状态", "得分", positive="故障", encoding=encoding)) == ROWS


def test_whatever_was_skipped_or_merged_is_told(read):
    data = read('Title\nlabel,score,x\nIll,0.9,"a\nb"\n\nwell,0.25\nILL,40%,\n', positive="ill")
    assert rows(data) == ROWS
    assert data.notes == (
        "Rows above the header skipped: 1 (first at line 1).",
        "Rows in which a quoted cell runs over several lines: 1 (first at line 3).",
        "Blank rows skipped: 1 (first at line 5).",
        "Rows with fewer cells than the header, taken to lack their last ones: 1 (first at line 6).",
        "Percentages read as fractions, 85% as 0.85: 1 (first at line 7).",
        "Read as one label: 'ILL', 'Ill'.",
    )
    assert repr(read(CLEAN)) == "p.csv: 3 rows, 2 positive ('1'), 1 negative ('0')"


@pytest.mark.parametrize(
    "first, second, decimal, expected",
    [
        ("1,234", "0,5", None, [1.234, 0.5]),
        ("1.234", "0.5", None, [1.234, 0.5]),
        ("1,234", "850", None, "could mean 1.234 or 1234"),
        ("1.234", "850", None, "could mean 1.234 or 1234"),
        ("1,234", "0.5", None, "could mean"),
        ("1.234", "0,5", None, "could mean"),
        ("1,234%", "5%", None, "could mean"),
        ("1,234", "850", "point", [1234, 850]),
        ("1,234", "850", "comma", [1.234, 850]),
        ("1.234", "0,5", "comma", [1234, 0.5]),
        ("1,234.5", "1,234,567", None, [1234.5, 1234567]),
        ("1.234,5", "\N{MINUS SIGN}1\N{NARROW NO-BREAK SPACE}234,5", None, [1234.5, -1234.5]),
        ("1,23,4", "1", None, "not a finite number"),
        ("1_0", "1", None, "not a finite number"),
        ("1e999", "1", None, "not a finite number"),
    ],
)
def test_a_number_is_read_one_way_or_named(read, first, second, decimal, expected):
    text = f"label;score\n1;{first}\n0;{second}\n"
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=f"line 2 .*{expected}"):
            read(text, decimal=decimal)
    else:
        assert read(text, decimal=decimal).scores.tolist() == expected


def test_a_point_is_beyond_doubt_between_commas_and_in_a_numeric_cell(read):
    assert read("label,score\n1,1.234\n0,850\n").scores[0] == 1.234
    assert read({"a": [["label", "score"], [1, 1.234], [0, "0,5"]]}, decimal="comma").scores[0] == 1.234


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("", {}, "empty"),
        ("label,score\n\n", {}, "no rows"),
        ("Title\ntruth;p\n1;0,5\n", {}, "no column 'label' or 'score'. The header seems to be 'truth', 'p'"),
        ("label,score,score\n1,2,3\n", {}, "2 columns are called 'score'"),
        (CLEAN, {"score": "LABEL"}, "both column"),
        (CLEAN + "0,\n", {}, "line 5 the score is missing"),
        (CLEAN + "0\n", {}, "line 5 the score is missing"),
        (CLEAN + "0,NaN\n", {}, "line 5 the score 'NaN'"),
        (CLEAN + ",0.3\n", {}, "line 5 the label is missing"),
        ("label,score\n1,0.9\nNA,0.3\n", {"positive": 1}, "line 3 the label is missing"),
        (CLEAN + "Total,1.55\n", {}, "third label, 'Total', after '1' (line 2) and '0' (line 3)"),
        (CLEAN + "0,0,3\n", {}, "Line 5 has 3 cells"),
        ("label,score,\n1,0,9,\n", {}, "Line 2 has 4 cells"),
        ('label,score,x\n1,0.9,"a\n0,0.1,b\n', {}, "quotation marks from line 2"),
        ("label,score\n1,0.9\n1,0.3\n", {}, "only one class"),
        ("label,score\nill,0.9\nwell,0.3\n", {}, "'ill' (1 row) and 'well' (1 row)"),
        ("label,score\nNo,0.1\nYes,0.9\nNo,0.3\n", {}, "The rarer would be positive='Yes'"),
        ("label,score\nill,ill\nwell,well\n", {}, "use predicted= in place of score="),
        ('[{"label": 1, "score": 0.9}]', {}, "looks like JSON"),
        ('[{"label": 1, "score": 0.9}]', {"name": "p.jsonl"}, "Line 1 is not one JSON object"),
        ('{"label": 1, "score": 0.9}\n{"label": 0}\n', {"name": "p.jsonl"}, "line 2 the score is missing"),
        ('{"label": 1, "p": 0.9}\n', {"name": "p.jsonl"}, "seems to be 'label', 'p'"),
        (CLEAN, {"name": "p.csv.gz"}, "not packed with gzip"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], {"name": "p.csv.gz"}, "damaged"),
        (CLEAN, {"name": "p.parquet"}, "not readable Parquet"),
        (CLEAN, {"format": "tab"}, "format must be"),
        (CLEAN, {"versus": "score"}, "both column"),
        (CLEAN, {"score": "score", "predicted": "score"}, "not both"),
        (CLEAN, {"by": "site"}, "no column 'site'"),
        ("label,score,id\n1,0.9,a\n0,0.1, \n", {"group": "id"}, "line 3 the group is missing"),
        ("label,score,b\n1,0.9,1\n0,0.1,\n", {"versus": "b"}, "line 3 the rival's score is missing"),
        ("label,p\na,a\nb,\n", {"predicted": "p"}, "line 3 the predicted label is missing"),
        ('label,score\n1,"[0.1, 0.9]"\n', {}, "list of 2 values. Which place is the positive class's?"),
        ("label,score\n1,[0.1 0.2 0.7]\n", {}, "per-class probabilities; scikit-learn"),
        ("label,score\n1,[]\n", {}, "'[]' is not a finite number"),
        ("label,a,b,c\n1,0.1,0.2,0.7\n", {"score": "a,b,c"}, "per-class probabilities; scikit-learn"),
        (
            CLEAN,
            {"versus": "old.csv"},
            "does not join two. Join them on the column that identifies a row, as pandas",
        ),
        ("label,score\n1,85%\n0,85\n", {}, "line 3 the score 85 has no per cent sign"),
        ("label score x\n1 0.9 a\n0 7\n", {}, "Line 3 has too few cells"),
        ("id,score,label\n1,0,9,1\n2,0,2,0\n", {}, "Line 2 has 4 cells"),
        ("label,score,w\n1,0.9,2\n0,0.1,-1\n", {"weight": "w"}, "weight is negative in line 3"),
        ("label,score,w\n1,0.9,2\n0,0.1,\n", {"weight": "w"}, "line 3 the weight is missing"),
        ("label,score,w\n1,0.9,0\n0,0.1,0\n", {"weight": "w"}, "Every weight is 0"),
        ("label,score,w\n1,0.9,2\n0,0.1,0\n", {"weight": "w"}, "fewer than two classes remain"),
        (CLEAN, {"codes": "skip"}, "'drop' or 'keep'"),
        (CLEAN, {"predicted_probability": "score"}, "Use it with predicted="),
        (CLEAN, {"positive": "yes"}, "not among the labels"),
        (CLEAN, {"encoding": "utf-9"}, "no text encoding"),
        (CLEAN, {"decimal": ","}, "'point' or 'comma'"),
        (CLEAN, {"sheet": "a"}, "Only an xlsx"),
        (CLEAN, {"name": "p.xls"}, "Save the table as CSV"),
        (CLEAN, {"name": "p.xlsx"}, "not a readable xlsx"),
        ({"a": CELLS, "b": CELLS}, {}, "Sheets 'a', 'b'"),
        ({"a": CELLS}, {"sheet": "b"}, "no sheet 'b'"),
        ({"a": [*CELLS, [], [0, "=B2/2"]]}, {}, "row 6 the score is missing"),
    ],
)
def test_a_fault_is_named(read, content, options, message):
    limit = csv.field_size_limit()
    with pytest.raises(ValueError, match=re.escape(message)):
        read(content, **options)
    assert csv.field_size_limit() == limit


def test_a_sheet_can_be_chosen(read):
    assert rows(read({"a": CELLS[:3], "b": CELLS}, sheet="B")) == ROWS


def test_a_workbook_that_understates_its_size_is_read_whole(tmp_path):
    book = Workbook()
    for row in CELLS:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as old, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new:
        assert b"A1:B4" in old.read("xl/worksheets/sheet1.xml")
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"A1:B4", b"A1:B3"))
    assert rows(read_predictions(tmp_path / "b.xlsx")) == ROWS


def test_a_merged_cell_gives_its_value_to_each_of_its_rows(tmp_path):
    book = Workbook()
    sites = ["site", "East", None, None, "West", None, None]
    for row in zip(sites, ["label", 1, 0, 1, 0, 1, 0], ["score", 0.9, 0.2, 0.4, 0.1, 0.7, 0.3], strict=True):
        book.active.append(row)
    for cells in "A2:A4", "A5:A6":
        book.active.merge_cells(cells)
    book.save(tmp_path / "p.xlsx")
    by = read_predictions(tmp_path / "p.xlsx", by="site").by
    assert by.tolist() == ["East", "East", "East", "West", "West", "(missing)"]


def test_rows_of_weight_0_are_left_out_of_every_column(read):
    text = "label,score,w,k\n1,0.9,2.5,a\n0,0.3,0,b\n0,0.25,10,c\n1,0.4,1,a\n"
    data = read(text, weight="w", group="k", by="k")
    assert rows(data) == ROWS and data.weights.tolist() == [2.5, 10, 1]
    assert data.groups.tolist() == data.by.tolist() == ["a", "c", "a"]
    assert data.notes == ("1 row left out for a weight of 0, in line 3.",)


def test_a_file_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 50)
    with pytest.raises(ValueError, match="limit of 50 rows"):
        read("nonsense\n" * 200)
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    for content in (CLEAN, {"a": CELLS}):
        with pytest.raises(ValueError, match="GB"):
            read(content)


@pytest.mark.parametrize(
    "content", ["label,score\n1,TRUE\n0, False\n", {"a": [CELLS[0], [1, True], [0, False]]}]
)
def test_true_and_false_are_scores(read, content):
    assert read(content).scores.tolist() == [1, 0]


JSONL = "".join(json.dumps(dict(zip(CELLS[0], row, strict=True))) + "\n" for row in CELLS[1:])


@pytest.mark.parametrize(
    "name, content",
    [
        ("p.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("p.jsonl", JSONL),
        ("p.jsonl", JSONL.replace("0.9", "[0.9]")),
        ("P.NDJSON.GZ", gzip.compress(JSONL.encode(), mtime=0)),
        (
            "p.jsonl",
            '\ufeff{"Score": 0.9, "Label": true}\r\n\r\n{"Label": false, "Score": "0.25", "x": [1]}\r\n'
            '{"Label": "True", "Score": 4e-1}',
        ),
    ],
    ids=range(5),
)
def test_other_formats_give_the_clean_rows(read, name, content):
    assert rows(read(content, name=name)) == ROWS


def test_parquet(tmp_path, monkeypatch):
    pytest.importorskip("pyarrow")
    import pandas as pd

    table = pd.DataFrame({"label": ROWS[0], "score": ROWS[1], "site": ["a", None, "a"]})
    table.astype({"score": "float32", "site": "category"}).to_parquet(path := tmp_path / "p.parquet")
    data = read_predictions(path, by="site")
    assert rows(data) == ROWS and data.by.tolist() == ["a", "(missing)", "a"]
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ValueError, match="pip install pyarrow"):
        read_predictions(path)


def test_an_open_file_is_read_and_left_open():
    file = io.BytesIO(JSONL.encode())
    assert rows(read_predictions(file, format="jsonl")) == ROWS and not file.closed


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (1, 0, 2)])
def test_stray_quotes_do_not_swallow_rows(read, delimiter, order):
    table = [("text", "label", "score"), ('"so', 1, 0.9), ("it", 0, 0.95), ('goes"', 1, 0.8), ("on", 0, 0.1)]
    text = "".join(delimiter.join(str(row[k]) for k in order) + "\n" for row in table)
    with pytest.raises(ValueError, match="Lines 2 to 4 .*quotes=False"):
        read(text)
    assert rows(read(text, quotes=False)) == ([1, 0, 1, 0], [0.9, 0.95, 0.8, 0.1])


def test_prose_over_several_lines_is_no_stray_quote(read, monkeypatch):
    monkeypatch.setattr(tables, "BLOCK", 1)
    assert rows(read('label,score,x\n1,0.9,"Sir\nOn May 3, 2020, we"\n0,0.25,\n1,0.4,\n')) == ROWS


@pytest.mark.parametrize("block", [1, 2, 3])
def test_a_block_may_end_anywhere(read, monkeypatch, block):
    text = 'label;score;x\n1;1,234;\n0;0,5;"a\nb\nc"\n\n1;2\n0;3;\n'
    whole = read(text)
    monkeypatch.setattr(tables, "BLOCK", block)
    assert (rows(read(text)), read(text).notes) == (([1, 0, 1, 0], [1.234, 0.5, 2, 3]), whole.notes)
    with pytest.raises(ValueError, match="line 9 the score"):
        read(text + "1;x;\n")


def test_a_long_line_near_the_top_is_read_whole(read, monkeypatch):
    monkeypatch.setattr(tables, "HEAD_CHARACTERS", 20)
    assert rows(read("label,x,score\n1,a long piece of text,0.9\n0,,0.25\n1,,0.4\n")) == ROWS


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_one_long_line_is_refused_without_being_read(tmp_path, monkeypatch, name):
    (tmp_path / name).write_text(json.dumps([{"label": 1, "score": 0.5}] * 100_000))
    monkeypatch.setattr(tables, "HEAD_CHARACTERS", 10_000)
    tracemalloc.start()
    with pytest.raises(ValueError, match="JSON"):
        read_predictions(tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / name).stat().st_size / 2


def test_subgroups_merge_as_labels_do_but_groups_are_identifiers(read):
    data = read("label,score,k\n1,0.9,007\n0,0.2,7\n1,0.4,A\n0,0.1,a \n", group="k", by="k")
    assert data.groups.tolist() == ["007", "7", "A", "a"] and data.by.tolist() == ["007", "007", "A", "A"]
    assert data.notes == ("Read as one subgroup: '007', '7'.", "Read as one subgroup: 'A', 'a'.")


def test_predicted_labels_share_the_true_labels_spelling(read):
    data = read("label,p\nCat,cat \ndog,CAT\nfox,fox\n", predicted="p")
    assert (data.y.tolist(), data.predicted.tolist()) == (["Cat", "dog", "fox"], ["Cat", "Cat", "fox"])
    data = read("label,p\n1,True\n0,False\n0,True\n", predicted="p")
    assert (data.predicted.tolist(), data.positive) == (["1", "0", "1"], "1")


def test_an_object_may_leave_a_name_out_or_spell_it_otherwise(read):
    text = '{"label":1,"score":0.9}\n{"label":0,"score":0.25,"site":"a"}\n{"Label":1,"score":0.4,"SITE":"b"}'
    data = read(text, name="p.jsonl", by="site")
    assert rows(data) == ROWS and data.by.tolist() == ["(missing)", "a", "b"]


def test_the_columns_as_a_data_frame(read):
    data = read("id,Kind,p\na,ill,0.9\nb,well,0.2\n", "kind", "p", positive="ill", group="id")
    assert data.to_frame().to_dict("list") == {"kind": ["ill", "well"], "p": [0.9, 0.2], "id": ["a", "b"]}


def test_a_doubtful_number_among_plain_ones_is_doubted_whatever_block_it_is_in(read):
    plain = "1;0.5\n0;0.25\n" * 400
    with pytest.raises(ValueError, match="line 802 .* could mean 10.234 or 10234"):
        read(f"label;score\n{plain}1;10.234\n{plain}0;0,5\n")
    assert read(f"label;score\n{plain}1;10.234\n", decimal="comma", codes="keep").scores[-1] == 10234
