"""``fmlearn report``, as a user runs it."""

import io
import json
import os
import re
import subprocess
import sys
from html import escape

import pytest

from fmlearn.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.csv").write_text("Title\nlabel,score\n1,0.9\n0,0.6\n1,0.4\n0,0.1\n")
    return tmp_path


def test_stdout_holds_only_the_json(capsys, folder):
    assert main(["report", "p.csv", "--threshold", "0.4", "--json", "--html", "r.html"]) == 0
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert (found["n"], found["positives"], found["auc"]) == (4, 2, 0.75)
    assert found["confusion_matrix"] == {"tp": 2, "fn": 0, "fp": 1, "tn": 1}
    assert "above the header" in err and "above the header" in (folder / "r.html").read_text(encoding="utf-8")


def test_labels_and_column_names_stay_text(folder):
    label, score, yes, no = "<i>truth</i>", "<b>p</b>", "<u>$x$ & y</u>", "</code><s>"
    (folder / "a&b.csv").write_text(f"{label},{score}\n{yes},1\n{yes.upper()},2\n{no},0\n")
    main(["report", "a&b.csv", "--label", label, "--score", score, "--positive", yes, "--html", "r.html"])
    page = (folder / "r.html").read_text(encoding="utf-8")
    for text in (label, score, yes, yes.upper(), no, "a&b.csv"):
        assert escape(text) in page and text not in page


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["absent.csv"], "absent.csv: No such file"),
        (["."], ".: "),
        (["p.csv", "--label", "truth"], "no column 'truth'"),
        (["p.csv", "--threshold", "nan"], "must be a number"),
        (["p.csv", "--html", "./p.csv"], "overwrite"),
        (["p.csv", "--html", "absent/r.html"], "No such file"),
    ],
)
def test_a_mistake_ends_in_one_line(capsys, folder, arguments, message):
    assert main(["report", *arguments]) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and message in err
    assert (folder / "p.csv").read_text().startswith("Title")


def test_so_does_a_mistyped_option(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["report", "p.csv", "--threshold", "high"])
    assert capsys.readouterr().err.count("\n") == 1


def test_a_terminal_without_chinese_still_gets_the_report(folder):
    (folder / "p.csv").write_text("label,score\n故障,0.9\n正常,0.1\n", encoding="utf-8")
    command = [sys.executable, "-m", "fmlearn", "report", "p.csv", "--positive", "故障"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and b"TP = 1" in done.stdout


def test_it_loads_no_library_that_it_does_not_use():
    code = "import sys; from fmlearn.cli import main; main(['report', 'p.csv']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "CAUTIONS" in loaded
    assert not {"sklearn", "scipy", "pandas", "matplotlib", "pywt"} & set(loaded.split())


def test_a_tilde_is_the_home_folder(folder, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(folder))
    assert main(["report", "~/p.csv", "--html=~/r.html"]) == 0 and (folder / "r.html").exists()
    assert main(["report", "~/p.csv", "--html", "p.csv"]) == 1
    assert (folder / "p.csv").read_text().startswith("Title")


def test_every_option_from_standard_input(capsys, monkeypatch):
    text = "label,score,old,id,site\n1,0.9,0.2,a,x\n0,0.6,0.7,a,x\n1,0.4,0.8,b,y\n0,0.1,0.1,c,\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Title\n" + text.encode())))
    options = "--group id --by site --versus old --threshold 0.5 --versus-threshold 0.75 --json"
    assert main(["report", "-", *options.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["groups"], list(found["by"]), found["versus_threshold"]) == (
        3,
        ["x", "y", "(missing)"],
        0.75,
    )
    assert found["versus"]["precision"]["value"] == -0.5
    assert found["notes"] == ["Rows above the header skipped: 1 (first at line 1)."]


def test_a_page_is_not_written_over_another_file(capsys, folder):
    (folder / "other.csv").write_text("a,b\n")
    assert main(["report", "p.csv", "--html", "other.csv"]) == 1
    assert (
        "not an earlier report" in capsys.readouterr().err and (folder / "other.csv").read_text() == "a,b\n"
    )
    assert main(["report", "p.csv", "--html", "r.html"]) == main(["report", "p.csv", "--html", "r.html"]) == 0


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("--score a --score score", "--score was given twice. To compare two models"),
        ("--threshold=1 --threshold=2", "--threshold was given twice"),
        ("p.csv", "does not join two"),
        ("--nonsense", "unrecognized arguments: --nonsense"),
    ],
)
def test_what_could_be_taken_two_ways_is_refused(capsys, arguments, words):
    with pytest.raises(SystemExit, match="2"):
        main(["report", "p.csv", *arguments.split()])
    assert words in capsys.readouterr().err


def test_the_exit_status_says_whether_every_requirement_is_met(capsys):
    assert main(["report", "p.csv", "--require", "fpr<=1"]) == 0
    assert main(["report", "p.csv", "--require", "auc>=0.7", "--require", "fpr<=1"]) == 3  # the AUC is 0.75


def test_weights_and_prevalence_reach_the_figures(capsys, folder):
    (folder / "w.csv").write_text("label,score,w\n1,0.9,1\n0,0.6,3\n1,0.4,1\n0,0.1,3\n")
    for options, precision in ("--weight w", 0.25), ("--prevalence 0.1", 0.1):
        assert main(["report", "w.csv", "--json", *options.split()]) == 0
        assert json.loads(capsys.readouterr().out)["metrics"]["precision"]["value"] == pytest.approx(
            precision
        )


def test_a_refusal_names_the_commands_own_options(capsys, folder):
    (folder / "p.csv").write_text("label,score\n1,0.9\n0,0.2\n0,-999\n1,0.7\n")
    assert main(["report", "p.csv"]) == 1
    assert re.search("-999 in line 4.*--codes drop.*--codes keep", capsys.readouterr().err)
    assert main(["report", "p.csv", "--codes", "drop", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["n"] == 3


def test_a_score_just_outside_0_to_1_is_told_beside_the_json(capsys, folder):
    (folder / "p.csv").write_text("label,score\n1,0.9\n0,0.2\n0,0.3\n1,1.0000001\n")
    assert main(["report", "p.csv", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "It is 1.0000001, in line 5." in err and json.loads(out)["cautions"][0]["code"] == "odd_scores"


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_an_escape_in_a_files_name_is_shown_as_text(capsys, folder):
    name = "a\x1b[2J.csv"
    assert main(["report", name]) == 1
    (folder / "p.csv").rename(name)
    assert main(["report", name, "--html", name]) == 1
    assert main(["report", name, "--html", f"{name}.html"]) == 0
    with pytest.raises(SystemExit):
        main(["report", name, f"-{name}"])
    out, err = capsys.readouterr()
    assert err.count("a\\x1b[2J.csv") == 4 and "a\\x1b[2J.csv" in out
    assert "\x1b" not in out + err + (folder / f"{name}.html").read_text("utf-8")


def test_subgroups_and_classes_stay_text(folder, capsys):
    names = ["<i>a</i>", "<s>\x1b[2J", "<u>c"]
    rows = "".join(f"{a},{b},{a},{b}\n" for a in names for b in names)
    (folder / "p.csv").write_text(f"label,p,<em>by,<q>rival\n{rows}")
    assert (
        main(
            [
                "report",
                "p.csv",
                "--predicted",
                "p",
                "--by",
                "<em>by",
                "--versus",
                "<q>rival",
                "--html",
                "r.html",
            ]
        )
        == 0
    )
    assert not re.search("<(i|s|u|em|q)>", (folder / "r.html").read_text("utf-8"))
    assert "\x1b" not in capsys.readouterr().out
