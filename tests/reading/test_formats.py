import gzip
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
import rdata
from click.testing import CliRunner

import whyodd
from whyodd import InputError, read_table
from whyodd.cli import main
from whyodd.reading import batches
from whyodd.table.schema import type_table

RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "zq": np.arange(60) + 7001,
        "ward": RANDOM.choice(["ICU", "Surgery"], 60),
        "weight": np.r_[np.nan, RANDOM.normal(70, 9, 59).round(1)],
        "seen": pd.date_range("2024-01-01", periods=60, freq="5D"),
    }
)
TEXT = TABLE.astype({"seen": str})
FOR_R = TEXT.astype({"ward": "category", "seen": "string[python]"})
CSV = TEXT.to_csv(index=False)
WRITERS = {
    "csv.gz": lambda path: TABLE.to_csv(path, index=False),
    "tsv.bz2": lambda path: TABLE.to_csv(path, index=False, sep="\t"),
    "csv.zip": lambda path: TABLE.to_csv(path, index=False),
    "jsonl": lambda path: TEXT.to_json(path, orient="records", lines=True),
    "jsonl.gz": lambda path: TEXT.to_json(path, orient="records", lines=True),
    "json": lambda path: TEXT.to_json(path, orient="records"),
    "feather": TABLE.to_feather,
    "parquet": TABLE.to_parquet,
    "xlsx": lambda path: TABLE.to_excel(path, index=False),
    "dta": lambda path: TABLE.to_stata(path, write_index=False),
    "sav": lambda path: pyreadstat.write_sav(TABLE, path),
    "zsav": lambda path: pyreadstat.write_sav(TABLE, path, compress=True),
    "csv.zst": lambda path: path.write_bytes(pa.compress(CSV.encode(), "zstd", asbytes=True)),
    "xpt": lambda path: pyreadstat.write_xport(TABLE, path),
    "rds": lambda path: rdata.write_rds(path, FOR_R),
    "rda": lambda path: rdata.write_rda(path, {"n": 3, "visits": FOR_R}),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_table(tmp_path, suffix):
    WRITERS[suffix](tmp_path / f"a.{suffix}")
    for found, expected in zip(
        type_table(read_table(tmp_path / f"a.{suffix}")).columns, type_table(TABLE).columns, strict=True
    ):
        assert (found.name, found.role, found.levels) == (expected.name, expected.role, expected.levels)
        np.testing.assert_allclose(found.values, expected.values, rtol=1e-14)


@pytest.mark.parametrize("suffix", [*WRITERS, "sas7bdat"])
def test_a_damaged_file_gets_one_line(tmp_path, suffix):
    (tmp_path / f"a.{suffix}").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match=r"^[^\n]*damaged or not[^\n]*$"):
        read_table(tmp_path / f"a.{suffix}")


def test_value_labels_and_declared_missing_codes(tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame({"sex": [1, 2, 9, 1, 7], "age": [30, 90, 999, 41, 52]}),
        tmp_path / "a.sav",
        variable_value_labels={"sex": {1: "F", 2: "M", 9: "unknown"}, "age": {90: "90 or older"}},
        missing_ranges={"sex": [9], "age": [999]},
    )
    frame = read_table(tmp_path / "a.sav")
    assert frame.sex.astype(object).fillna("").tolist() == ["F", "M", "", "F", "7"]
    np.testing.assert_array_equal(frame.age, [30, 90, np.nan, 41, 52])


def test_value_labels_and_declared_missing_codes_from_r():
    """Saved by R as haven_labelled: sex 1, 2, 9 (F, M, missing), age 31, 999, 90 (900-999 missing), arm a, b, a."""
    frame = read_table(Path(__file__).with_name("labelled.rds"))
    assert frame.astype(object).fillna("").to_dict("list") == {
        "sex": ["F", "M", ""],
        "age": [31, "", 90],
        "arm": ["a", "b", "a"],
    }


def test_a_missing_reader_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    (tmp_path / "a.sav").write_text("x")
    with pytest.raises(InputError, match=r"pyreadstat.*'formats'"):
        read_table(tmp_path / "a.sav")


def test_an_archive_with_two_files_needs_the_option(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("one.csv", CSV)
        archive.writestr("two.csv", "a,b\n1,2\n3,5\n")
    with pytest.raises(InputError, match=r"one.csv, two.csv.*--sheet"):
        read_table(tmp_path / "a.zip")
    assert list(read_table(tmp_path / "a.zip", sheet="two.csv")) == ["a", "b"]


def test_the_limit_holds_for_unpacked_text(tmp_path, monkeypatch):
    monkeypatch.setattr("whyodd.reading.source.MAX_BYTES", 5000)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 5000))
    with pytest.raises(InputError, match="limit"):
        read_table(tmp_path / "a.csv.gz")


def test_binary_and_nested_parquet_columns(tmp_path):
    TABLE.assign(key=[bytes([200, row]) for row in range(60)], tags=[[1, 2]] * 60).to_parquet(
        tmp_path / "a.pq"
    )
    assert len(type_table(read_table(tmp_path / "a.pq")).columns[4].levels) == 60


def test_a_folder_in_batches_is_the_folder_read_whole(tmp_path):
    TABLE.to_parquet(tmp_path, partition_cols=["ward"], index=False)
    total, frames = batches(tmp_path, rows=7)
    frames = list(frames)
    assert (total, max(map(len, frames))) == (60, 7)
    pd.testing.assert_frame_equal(pd.concat(frames, ignore_index=True), read_table(tmp_path))


def test_arff_as_its_description_has_it(tmp_path):
    (tmp_path / "a.arff").write_text(
        "@relation r\n@attribute dx {250,250.0,0250}\n@attribute 'it\\'s' string % who\n@attribute v integer\n"
        "@data\n250.0,\"O'Neil, 5%\",1 % a remark\n0250\t'?'\t?, {3}\n{1 x}\n"
    )
    frame = read_table(tmp_path / "a.arff")
    assert frame[["dx", "it's"]].to_dict("list") == {
        "dx": ["250.0", "0250", "250"],
        "it's": ["O'Neil, 5%", "?", "x"],
    }
    np.testing.assert_array_equal(frame.v, [1, np.nan, 0])
    assert len(type_table(frame).columns[0].levels) == 3


def edited(path, edit):
    TABLE.to_excel(path, index=False)
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    return read_table(path)


def test_a_cell_far_from_the_table(tmp_path):
    frame = edited(tmp_path / "a.xlsx", lambda book: book.active.cell(1_040_000, 16_000, "x"))
    assert (frame.shape, frame.attrs["notes"]) == (
        TABLE.shape,
        ["Skipped 1 cell far from the table: WQJ1040000."],
    )


def test_a_scattered_sheet_is_refused_for_that(tmp_path):
    with pytest.raises(InputError, match="scattered over 990,000 rows"):
        edited(tmp_path / "a.xlsx", lambda book: [book.active.cell(n * 10_000, n, 1) for n in range(1, 100)])


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_no_candidate(tmp_path, state):
    frame = edited(
        tmp_path / "a.xlsx", lambda book: setattr(book.copy_worksheet(book.active), "sheet_state", state)
    )
    assert frame.shape == TABLE.shape


def test_a_formulas_error_is_a_misfit(tmp_path):
    frame = edited(tmp_path / "a.xlsx", lambda book: book.active.cell(5, 3, "#DIV/0!"))
    assert type_table(frame).columns[2].misfits == {3: "#DIV/0!"}


def test_the_schema_command_shows_what_the_library_does(tmp_path):
    (tmp_path / "a.csv").write_text(CSV)
    result = CliRunner().invoke(
        main, ["schema", str(tmp_path / "a.csv"), "--role", "ward=site", "--format", "csv"]
    )
    assert result.stdout == whyodd.schema(TABLE, site="ward").to_csv(index=False)
    text = CliRunner().invoke(main, ["schema", str(tmp_path / "a.csv")]).stdout
    assert text.splitlines()[2].split() == ["ward", "category", "ICU", "and", "Surgery"]


def test_json_keeps_long_ids_and_opens_objects_that_come_late(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"id": null, "v": null}\n' * 150 + '{"id": 1152921504606846977, "v": {"pulse": 61}}\n'
    )
    assert read_table(tmp_path / "a.jsonl").iloc[-1].to_dict() == {"id": "1152921504606846977", "v.pulse": 61}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_far_cell_in_opendocument_is_refused_before_it_costs_gigabytes(tmp_path):
    def write(gap):
        cell = '<table:table-cell office:value-type="float" office:value="1"/>'
        empty = f'<table:table-cell table:number-columns-repeated="{gap}"/>'
        with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
            book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            book.writestr("META-INF/manifest.xml", "<manifest/>")
            book.writestr(
                "content.xml",
                f'<office:spreadsheet><table:table table:name="a"><table:table-row>{cell}</table:table-row>'
                f'<table:table-row table:number-rows-repeated="{40 * gap}">{empty}</table:table-row>'
                f"<table:table-row>{empty}{cell}</table:table-row></table:table></office:spreadsheet>",
            )
        return tmp_path / "a.ods"

    assert len(read_table(write(1), header=0)) == 2
    with pytest.raises(InputError, match="far from the others"):
        read_table(write(1000))
