from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from fmlearn.datasets import keel, keel_names, load_keel, read_keel

PACKAGED = Path(keel.__file__).with_name("keel_data")
SIZES = {  # rows, positives, columns
    "wisconsin": (683, 239, 9),
    "glass0": (214, 70, 9),
    "yeast1": (1484, 429, 8),
    "haberman": (306, 81, 3),
    "vehicle1": (846, 217, 18),
    "new-thyroid1": (215, 35, 5),
    "yeast3": (1484, 163, 8),
    "ecoli3": (336, 35, 7),
    "page-blocks0": (5472, 559, 10),
    "ecoli4": (336, 20, 7),
    "abalone9-18": (731, 42, 10),
    "yeast6": (1484, 35, 8),
}


@pytest.mark.parametrize("name", SIZES)
def test_each_set_is_ready_to_fit(name):
    data = load_keel(name)
    assert (len(data.X), data.y.sum(), data.X.shape[1]) == SIZES[name]
    assert type(data.y) is np.ndarray and data.y.dtype == int and set(data.y) == {0, 1}
    assert (data.X.dtypes == np.float64).all() and np.isfinite(data.X.to_numpy()).all()


def test_names_go_by_imbalance_and_cover_the_folder():
    assert keel_names() == sorted(SIZES, key=lambda name: SIZES[name][0] / SIZES[name][1])
    assert set(keel_names()) == {file.stem for file in PACKAGED.glob("*.dat")}


def test_a_nominal_attribute_becomes_one_column_a_value():
    first = load_keel("abalone9-18").X.iloc[0, :4]
    assert first.to_dict() == {"Sex_M": 0, "Sex_F": 1, "Sex_I": 0, "Length": 0.53}


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match="'yeast2'.*yeast3.*read_keel"):
        load_keel("yeast2")


@pytest.mark.parametrize("names", [("yeast1", "yeast3", "yeast6"), ("ecoli3", "ecoli4")])
def test_the_sets_said_to_share_rows_do(names):
    first, *others = (sorted(load_keel(name).X.to_numpy().tolist()) for name in names)
    assert all(other == first for other in others)


def test_the_display_is_short_and_keeps_names_as_text(tmp_path):
    file = tmp_path / "mine.dat"
    file.write_text("@attribute <i> real\n@attribute c {a, b}\n@data\n?, a\n1, a\n2, b\n")
    assert repr(read_keel(file)).splitlines() == [
        "data set        mine",
        "rows            3",
        "classes         a (2), b (1)",
        "attributes      1: <i>",
        "missing values  1",
    ]
    assert "&lt;i&gt;" in read_keel(file)._repr_html_()


def test_the_packaged_files_are_unchanged(shared):
    for name in keel_names():
        assert (PACKAGED / f"{name}.dat").read_bytes() == (shared / f"keel/course/{name}.dat").read_bytes()


def test_real_files_give_the_values_that_pandas_finds_below_the_header(shared):
    files = sorted(shared.glob("keel/*/*.dat"))
    assert len(files) >= 42
    for file in files:
        header = [line for line in file.read_text().splitlines() if line.startswith("@")]
        cells = pd.read_csv(file, comment="@", header=None, dtype=str).apply(lambda c: c.str.strip())
        cells = cells.mask(cells.isin(["?", "<null>"]))
        data = read_keel(file)
        found = pd.concat([data.X, data.y], axis=1)
        assert found.shape == cells.shape, file
        for i, declaration in enumerate(line for line in header if line.startswith("@attribute")):
            column, nominal = found.iloc[:, i], "{" in declaration
            assert declaration.split()[1].split("{")[0] == column.name, file
            assert (column.dtype == "category") == nominal, file
            kind = object if nominal else float
            assert column.astype(kind).equals(cells[i].astype(kind)), (file, column.name)


@pytest.mark.parametrize(
    ("name", "shape", "missing", "classes"),
    [
        ("cleveland", (303, 13), 6, {"0": 164, "1": 55, "2": 36, "3": 35, "4": 13}),
        ("wisconsin", (699, 9), 16, {"2": 458, "4": 241}),
        ("weather", (14, 4), 0, {"yes": 9, "no": 5}),  # its @inputs lists the class too
    ],
)
def test_files_as_keel_distributes_them(shared, name, shape, missing, classes):
    data = read_keel(shared / f"keel/formats/{name}.dat")
    assert (data.X.shape, data.X.isna().to_numpy().sum()) == (shape, missing)
    assert data.y.value_counts().to_dict() == classes
