import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from whyodd import InputError, read_table
from whyodd.reading import source
from whyodd.table.features import Features
from whyodd.table.schema import type_table

CLEAN = pd.DataFrame(
    {
        "name": [f"José Müller {number}" for number in range(12)],
        "age": [34, 51, 67, 29, 80, 45, 58, 72, 39, 61, 23, 49],
        "cost": [1234.5, 87.25, -15.5, 20000.0, 999.0, 1.125, 3.5, 450.75, 1500.0, 12.0, 7654.25, 0.5],
        "µg": [0.5, 1.25, np.nan, 2.5, 1.125, 0.75, 3.0, 1.5, 2.25, 0.25, 1.0, 4.5],
        "ward": ["ICU, east", "Médecine", "None"] * 4,
    }
)
CSV = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CSV.splitlines(keepends=True)
BODY = "".join(LINES)


def features(frame, **roles):
    table = type_table(frame, **roles)
    return table.frame(Features.of(table).places)


def identifiers(frame):
    table = type_table(frame)
    return [table.columns[place].name for place in table.identifiers()]


def label(frame):
    table = type_table(frame)
    return table.columns[table.label].series().tolist()


def costs(spell, **options):
    return CLEAN.assign(cost=CLEAN["cost"].map(spell)).to_csv(index=False, **options)


def german(cost):
    return f"{cost:,}".translate(str.maketrans(",.", ".,"))


SAME_TABLE = {
    "clean": CSV,
    "tabs": CLEAN.to_csv(index=False, sep="\t"),
    "bars": CLEAN.to_csv(index=False, sep="|"),
    "decimal commas": CLEAN.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=","),
    "thousands commas": costs("{:,}".format),
    "thousands points": costs(german, sep=";", decimal=","),
    "thousands spaces": costs(lambda cost: f"{cost:,}".replace(",", "\u202f")),
    "accounting": costs(lambda cost: f"${cost:,}" if cost > 0 else f"(${-cost})"),
    "trailing minus": costs(lambda cost: f"{cost}" if cost > 0 else f"{-cost}-"),
    "full-width digits": CSV.replace("87.25", "８７．２５"),
    "units": costs("{} EUR".format),
    "BOM": CSV.encode("utf-8-sig"),
    "Windows-1252": CSV.encode("cp1252"),
    "UTF-16": CSV.encode("utf-16"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "title": "Ward report\n\n" + CSV,
    "padded title": "Ward report,,,,\n,,,,\n" + CSV,
    "preamble": "Exported,by,me,today\nRows,12\n\n" + CSV,
    "sep line": "sep=;\n" + CLEAN.to_csv(index=False, sep=";"),
    "units line": HEADER + ",years,EUR,,\n" + BODY,
    "blank rows": HEADER + "\n" + "".join(LINES[:4]) + ",,,,\n  \n" + "".join(LINES[4:]) + "\n\n",
    "repeated header": HEADER + "".join(LINES[:6]) + HEADER + "".join(LINES[6:]),
    "total and remark": CSV + "Total,608,31827,,\n\nSource: the ward's own records\n",
    "statistics": CSV + "Mean,50.7,2652.3,1.7,\nSD,18.1,5870.2,1.3,\nMax,80,20000,4.5,\n",
    "means for all patients": CSV + "All patients,50.7,2660.6,1.7,\n",
    "sums above": HEADER + ",608,31927.375,18.625,\n" + BODY,
    "sums above and means below": HEADER + "Ward,608,31927.375,18.625,\n" + BODY + "Ø,50.67,2660.61,1.69,\n",
    "key": CSV + ",,,,\nKey,,,,\nICU,intensive care,,,\nµg,micrograms,,,\n",
    "short key": CSV + "\nKey\nICU,intensive care\n",
    "key with no gap": CSV + "ICU = intensive care,,,,\nµg,micrograms,,,\n",
    "sums without a label": CSV + ",608,31927.375,18.625,\n",
    "subtotal": HEADER + "".join(LINES[:6]) + "Subtotal,306,22306,,\n" + "".join(LINES[6:]),
    "underlined names": HEADER + "----,---,----,--,----\n" + BODY + "\n(12 rows affected)\n",
    "one underline": HEADER + "----+---+----+--+----\n" + BODY,
    "end-of-file mark": CSV + "\x1a",
    "spaces": CLEAN.to_csv(index=False, sep=" ", na_rep="NA"),
    "padded cells": CLEAN.to_csv(index=False, sep=";").replace(";", " ; "),
    "space before quotes": CSV.replace(',"', ', "'),
    "trailing separator": CSV.replace("\n", ",\n"),
    **{f"missing as {mark}": CLEAN.to_csv(index=False, na_rep=mark) for mark in ("NA", "?", "#N/A", ".")},
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_table(read, form):
    pd.testing.assert_frame_equal(read(SAME_TABLE[form]), CLEAN)


@pytest.mark.parametrize("form", ["clean", "decimal commas", "total and remark", "blank rows", "CRLF"])
def test_a_long_file_reads_like_a_short_one(read, form):
    header, *lines = SAME_TABLE[form].splitlines(keepends=True)
    plain = SAME_TABLE["decimal commas" if "commas" in form else "clean"].splitlines(keepends=True)[1:]
    expected = pd.concat([CLEAN] * 301, ignore_index=True)
    pd.testing.assert_frame_equal(read(header + "".join(plain * 300 + lines)), expected)


@given(st.lists(st.floats(-1e12, 1e12), min_size=3, max_size=20), st.sampled_from([",.", ";,", "\t,", ";."]))
def test_numbers_come_back_exactly(tmp_path_factory, numbers, marks):
    frame = pd.DataFrame({"a": [0.5, *numbers], "b": 2.5})
    path = tmp_path_factory.mktemp("numbers") / "table.csv"
    frame.to_csv(path, index=False, sep=marks[0], decimal=marks[1])
    assert read_table(path)["a"].tolist() == frame["a"].tolist()


def test_an_ambiguous_mark_needs_the_option(read):
    text = "a;b\n1,234;5\n2,500;6\n17;7\n"
    with pytest.raises(InputError, match=r"'1,234' in column 'a'.*--decimal"):
        read(text)
    assert read(text, decimal=",")["a"].tolist() == [1.234, 2.5, 17]
    assert read(text, decimal=".")["a"].tolist() == [1234, 2500, 17]


def test_another_column_settles_the_mark(read):
    assert read("a;b\n1.234;5,5\n2.500;6\n17;7\n")["a"].tolist() == [1234, 2500, 17]


def test_one_mistyped_comma_does_not_rescale_its_column(read):
    values = read("a,b\n" + "1.234,0.5\n" * 30 + '"1,5",0.5\n')["a"]
    assert values.tolist() == [1.234] * 30 + [1.5]


def test_one_column_with_decimal_commas(read):
    assert read("dose\n1,5\n2,25\n3\n").to_dict("list") == {"dose": [1.5, 2.25, 3]}


def test_a_file_without_names_keeps_its_first_row(read):
    assert read("5,1.5\n3,2.5\n4,3.5\n").to_dict("list") == {"x0": [5, 3, 4], "x1": [1.5, 2.5, 3.5]}
    assert list(read("5,1.5\n3,2.5\n4,3.5\n", header=1)) == ["5", "1.5"]
    assert list(read("0,1,2\n3.5,2.5,1\n4.5,3.5,9\n")) == ["0", "1", "2"]


def test_two_headers_need_the_option(read):
    text = "who,when,money,lab,place\n" + CSV
    with pytest.raises(InputError, match=r"lines 1 and 2.*--header"):
        read(text)
    pd.testing.assert_frame_equal(read(text, header=2), CLEAN)


def test_other_encodings_and_separators_by_option(read):
    frame = read("вес рост\n70 180\n80 175\n".encode("cp1251"), encoding="cp1251", separator="space")
    assert frame.to_dict("list") == {"вес": [70, 80], "рост": [180, 175]}


def test_codes_keep_their_zeros(read):
    assert read("mrn,a\n00123,1\n04567,2\n")["mrn"].tolist() == ["00123", "04567"]


def test_a_record_with_only_its_id_is_kept(read):
    assert len(read(CSV + "P13,,,,\n")) == 13


def test_a_category_called_average_is_no_total(read):
    assert len(read("health,a,b\n" + "Good,1,2\nAverage,3,5\n" * 5)) == 10


def test_what_is_skipped_is_noted(read):
    assert read("Report\n" + HEADER + BODY * 20 + "\n,,,,\n" + BODY * 20 + "Total,1,2,,\n").attrs[
        "notes"
    ] == [
        "Skipped the text above line 2.",
        "Skipped 1 row of totals or statistics below the records.",
        "Skipped 2 blank rows; row numbers do not count them.",
    ]


def test_a_line_break_in_a_cell(read):
    assert read('a,note,b\n1,"two\nlines",2\n3,x,4\n')["note"].tolist() == ["two\nlines", "x"]


def test_a_stray_among_decimal_commas(read):
    table = type_table(read("a;b\n1,234;1\n<0,5;2\n2,5;3\n" + "3,5;4\n" * 20))
    np.testing.assert_array_equal(table.columns[0].values[:3], [1.234, np.nan, 2.5])
    assert (table.columns[0].misfits, table.columns[0].parts(1)) == ({1: "<0,5"}, ("<", (0.5,), ""))


@pytest.mark.parametrize("index_label", [None, False])
def test_a_saved_index_is_no_feature(read, index_label):
    table = features(read(CLEAN.sample(frac=1, random_state=0).to_csv(index_label=index_label)))
    assert list(table) == ["age", "cost", "µg", "ward"]


def test_a_row_counter_under_any_name_is_no_feature(read):
    assert "lfd" in identifiers(read(CLEAN.assign(lfd=range(1, 13)).to_csv(index=False)))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "\n \n", "empty"),
        ("a.csv", HEADER, "no rows"),
        ("a.csv", "a,b\nNA,NA\n?,?\n", "every value"),
        ("a.csv", HEADER + LINES[0] + "x,1,2\n" + BODY, "line 3 has 3 cells where 5"),
        ("a.csv", CSV + "x,1,2,3,4,5\n", "line 14 has 6 cells"),
        ("a.csv", "a,b\n" + "1,2\n" * 3000 + "1,2,3\n" + "1,2\n" * 3000, "line 3002 has 3 cells"),
        ("a.csv", "a,b,c\n" + "x,1,2\n" * 9 + '"y,3,4\n' + "x,1,2\n" * 3, "not closed"),
        ("a.csv", "a,b,c\n" + "x,1,2\n" * 9 + '"y,3,4\nx,1,2\n"z,5,6\nx,1,2\n', "not closed"),
        (
            "a.csv",
            ",".join(f"c{place}" for place in range(5001)) + "\n" + "1," * 5000 + "1\n",
            "limit is 5,000",
        ),
        ("a.csv", bytes(range(256)), "not"),
        *[(f"a.{kind}", "a,b\n1,2\n", "not") for kind in ("xlsx", "parquet", "mat", "arff")],
        ("a.pkl", pickle.dumps(CLEAN), "never opened"),
        ("a.npz", pickle.dumps(CLEAN), "never unpickled"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_gets_one_line(read, name, content, message):
    with pytest.raises(InputError, match=message) as caught:
        read(content, name)
    assert name in str(caught.value)
    assert "\n" not in str(caught.value)


def test_excel_with_a_title_and_a_sheet_of_notes(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"About": ["Invented"]}).to_excel(book, sheet_name="Notes", index=False)
        CLEAN.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        book.sheets["Data"]["B1"] = "Ward report"
    pd.testing.assert_frame_equal(read_table(tmp_path / "a.xlsx"), CLEAN)
    assert read_table(tmp_path / "a.xlsx", decimal=",")["cost"][5] == 1.125


def test_two_sheets_of_data_need_the_option(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="openpyxl") as book:
        CLEAN.to_excel(book, sheet_name="2024", index=False)
        CLEAN[["age", "cost"]].to_excel(book, sheet_name="2025", index=False)
    with pytest.raises(InputError, match=r"'2024', '2025'.*--sheet"):
        read_table(tmp_path / "a.xlsx")
    assert list(read_table(tmp_path / "a.xlsx", sheet="2025")) == ["age", "cost"]


def test_a_parquet_index_identifies(tmp_path):
    CLEAN.set_index("age").to_parquet(tmp_path / "a.parquet")
    frame = read_table(tmp_path / "a.parquet")
    assert (identifiers(frame), list(features(frame))) == (["age", "name"], ["cost", "µg", "ward"])


def test_arff(read):
    frame = read(
        "% about\n@RELATION r\n@attribute 'body mass' real\n@attribute who string\n"
        "@attribute class {'très bien', 2}\n@DATA\n% a remark\n1.5, 'Lee, A', 'très bien'\n?, B, 2\n",
        "a.arff",
    )
    np.testing.assert_array_equal(frame["body mass"], [1.5, np.nan])
    assert frame["who"].tolist() == ["Lee, A", "B"]
    assert label(frame) == ["très bien", "2"]


@pytest.mark.parametrize("suffix", [".mat", ".npz"])
def test_y_is_the_label_and_never_a_feature(tmp_path, suffix):
    arrays = {"X": np.array([[1, 200], [2, 100], [3, 0]], np.uint8), "y": np.array([[0], [1], [0]])}
    path = tmp_path / f"a{suffix}"
    savemat(path, arrays) if suffix == ".mat" else np.savez(path, **arrays)
    table = features(read_table(path))
    assert table.to_dict("list") == {"x0": [1.0, 2.0, 3.0], "x1": [200.0, 100.0, 0.0]}
    assert label(read_table(path)) == [0, 1, 0]
    assert list(features(read_table(path), label="x0")) == ["x1"]


def test_an_object_array_is_not_unpickled(tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    np.savez(tmp_path / "a.npz", X=np.array([[Marker()]], dtype=object))
    with pytest.raises(InputError, match="never unpickled"):
        read_table(tmp_path / "a.npz")
    assert not (tmp_path / "ran").exists()


def test_the_broken_ecoli_file(mirror):
    with pytest.raises(InputError, match="every value of X is missing"):
        read_table(mirror / "broken" / "ecoli.mat")


RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("xq", RANDOM.permutation(300)[:200] + 5000, True),
        ("xq", RANDOM.integers(10**9, 2 * 10**9, 200), True),
        ("xq", [f"{number:03}" for number in range(1, 600, 3)], True),
        ("age", np.arange(200), False),
        ("study_day", np.arange(200) + 1, False),
        ("Year", np.arange(200) + 1820, False),
        ("charges", RANDOM.integers(10**6, 10**7, 200), False),
        ("xq", np.sort(RANDOM.choice(30_000, 200, replace=False)), False),
        ("xq", RANDOM.choice(300_000, 200, replace=False) + 10**9, False),
        ("xq", RANDOM.choice(np.arange(3000, 6000), 200, replace=False) * 1000, False),
    ],
)
def test_serial_numbers_identify_and_measurements_do_not(read, name, values, is_id):
    frame = pd.DataFrame({name: values, "other": np.arange(200) % 7})
    frame = read(frame.to_csv(index=False))
    assert (name in identifiers(frame), name in features(frame)) == (is_id, not is_id)


@pytest.mark.parametrize("last", ["Max,30,5,1,None", "Ann,99999,99999,1,None", "Ann,608,5,1,None"])
def test_a_last_record_that_resembles_a_total_is_kept(read, last):
    assert len(read(CSV + last)) == 13


def test_a_category_called_subtotal_is_kept(read):
    assert len(read("resection,a,b\n" + "Total,1,2\nSubtotal,3,5\nNone,2,2\n" * 5)) == 15


def test_valid_utf8_is_never_read_as_another_encoding(read):
    frame = read("$\\x{ <b>\x1b[31mµ,b\n1,2\n3,4\n")
    assert (frame.columns[0][-1], frame.attrs["notes"]) == ("µ", [])


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "arff", "mat", "npz"])
def test_every_format_has_the_limit_on_cells(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(source, "MAX_CELLS", 50)
    frame, path = pd.DataFrame({"a": np.arange(30.0), "b": 1.5}), tmp_path / f"a.{suffix}"
    {
        "csv": lambda: frame.to_csv(path, lineterminator="\r"),
        "xlsx": lambda: frame.to_excel(path),
        "parquet": lambda: frame.to_parquet(path),
        "arff": lambda: path.write_text("@attribute a real\n@attribute b real\n@data\n" + "1,2\n" * 30),
        "mat": lambda: savemat(path, {"X": frame.to_numpy()}),
        "npz": lambda: np.savez(path, X=frame.to_numpy()),
    }[suffix]()
    with pytest.raises(InputError, match="the limit is 50"):
        read_table(path)


def test_a_huge_array_is_refused_by_its_header(tmp_path):
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**10, 100)}
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("X.npy", "w") as member:
        np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(InputError, match="the limit is 100,000,000"):
        read_table(tmp_path / "a.npz")


LABS = "".join(f"P{100 + row},{'FM'[row % 2]},4.{row},1.{row}\n" for row in range(8))


@pytest.mark.parametrize("header", [None, 1])
@pytest.mark.parametrize("start", ["P99,F", "P99,", "Lee,F", "\nP99,F"])
def test_a_first_record_with_words_for_results_is_kept(read, start, header):
    frame = read(f"mrn,sex,k,crea\n{start},HEMOLYZED,QNS\n{LABS}", header=header)
    assert (list(frame), len(frame)) == (["mrn", "sex", "k", "crea"], 9)


@pytest.mark.parametrize("start", [",", "text,F/M", "-,-", "none,none"])
def test_units_below_the_names_are_no_record(read, start):
    frame = read(f"mrn,sex,k,crea\n{start},mmol/L,mg/dL\n{LABS}P1,-,4,1\nP2,none,4,1\n", header=1)
    assert len(frame) == 10


@pytest.mark.parametrize("label", ["Averages", "Overall", "Overall mean:", "AVG", "Means"])
def test_a_last_row_of_averages_is_skipped(read, label):
    pd.testing.assert_frame_equal(read(f"{CSV}{label},50.7,2652.3,,\n"), CLEAN)


def test_a_category_called_overall_is_kept(read):
    assert len(read("scale,a,b\n" + "Physical,1,2\nOverall,3,5\n" * 5)) == 10


WARDS = pd.DataFrame(
    {"id": [f"E{row}" for row in range(9)], "ward": np.repeat(["A", "B 2", "ICU"], 3), "cost": range(11, 20)}
)


@pytest.mark.parametrize("word", ["Total", "Average", "Count"])
@pytest.mark.parametrize(
    ("names", "grand", "step"),
    [
        (["ward", "id", "cost"], True, 1),
        (["id", "ward", "cost"], False, 1),
        (["id", "ward", "cost"], True, -1),
        (["ward", "cost"], True, 1),
    ],
    ids=["plain", "no grand total", "above their groups", "no cell empty"],
)
def test_excels_subtotals_are_skipped(read, word, names, grand, step):
    rows = []
    for ward, group in WARDS.groupby("ward"):
        rows += [*group.to_dict("records"), {"ward": f"{ward} {word}", "cost": 3}]
    rows += [{"ward": f"Grand {word}", "cost": 9}] * grand
    frame = read(pd.DataFrame(rows[::step])[names].to_csv(index=False))
    assert frame.to_dict("list") == WARDS[names][::step].to_dict("list")
    assert frame.attrs["notes"] == ["Skipped subtotals; row numbers do not count them."]


def test_nested_subtotals_are_skipped(read):
    ward = "{0},F,E1,1\n{0},F,E2,2\n,F Total,,3\n{0},M,E3,4\n{0},M,E4,1\n,M Total,,5\n{0} Total,,,8\n".format
    assert len(read("ward,sex,id,cost\n" + ward("A") + ward("B") + "Grand Total,,,16\n")) == 8


@pytest.mark.parametrize(
    "body",
    [
        "1,Bilirubin,0.2\n1,Bilirubin Total,0.9\n1,Protein,3\n1,Protein Total,7\n",
        "1,Bilirubin,0.2\n1,Bilirubin Total,0.9\n1,Protein,3\n1,Protein Total,7\n" * 3,
        "1,Albumin,4\n2,Albumin,5\n1,Bilirubin Total,\n1,Calcium,9\n1,Protein Total,\n",
        "1,Albumin,4\n2,Albumin,5\n1,Protein,3\n1,Protein Total,\n",
    ],
)
def test_lab_tests_called_total_are_kept(read, body):
    assert len(read("id,test,result\n" + body)) == body.count("\n")


@pytest.mark.parametrize(
    ("amount", "zero"),
    [("$ 12.50 ", " $ -   "), ("$12.50", "$-"), ("12,50 €", "-   €"), ("£12.50", "£\xa0–")],
)
def test_an_accounting_dash_is_zero(read, amount, zero):
    assert read("paid;b\n" + f"{amount};1\n{amount};2\n{zero};3\n")["paid"].tolist() == [12.5, 12.5, 0]


def test_a_dash_without_a_currency_is_no_zero(read):
    table = features(read("paid;b\n$12.50;1\n$3.50;2\n-;3\n"))
    np.testing.assert_array_equal(table["paid"], [12.5, 3.5, np.nan])


def column_of(read, entries, name="a"):
    """The entries as a feature, after a trip through a file."""
    frame = pd.DataFrame({name: entries, "b": np.arange(len(entries)) % 7})
    return features(read(frame.to_csv(index=False))).get(name)


RESULTS = [3.5 + step / 8 for step in range(12)]


@pytest.mark.parametrize("flag", [" H", " L", " HH", " LL", " (H)", "(L)", "*", " *", " H*", "H"])
@pytest.mark.parametrize("unit", ["", " mmol/L"])
def test_a_flagged_result_is_its_number(read, unit, flag):
    flag = " H" if unit and flag == "H" else flag
    entries = [f"{result}{unit}" for result in RESULTS] + [f"42.0{unit}{flag}"]
    assert column_of(read, entries).tolist() == [*RESULTS, 42]


def test_most_results_may_be_flagged(read):
    entries = [f"{value} H" for value in range(146, 166)] + ["140", "120 L"]
    assert column_of(read, entries, "sodium level").tolist() == [*range(146, 166), 140, 120]


def test_litres_among_millilitres_are_no_flag(read):
    assert np.isnan(column_of(read, [f"{50 * step} mL" for step in range(1, 15)] + ["2 L"]).iloc[-1])


@pytest.mark.parametrize(
    "codes",
    [
        ["3H", "2L", "4", "5"],
        ["3 H", "2 L", "4"],
        ["1", "2", "2*"],
        [f"{floor}{wing}" for floor in range(1, 13) for wing in "HL"],
    ],
)
def test_codes_that_end_like_a_flag_stay_categories(read, codes):
    assert set(column_of(read, codes * 10).cat.categories) == set(codes)


@pytest.mark.parametrize("unit", ["kg", "KG", "g", "mmHg", "mg/dL", "°C"])
def test_a_shared_unit_needs_no_space(read, unit):
    assert column_of(read, [f"{result}{unit}" for result in RESULTS]).tolist() == RESULTS


@pytest.mark.parametrize(
    "codes",
    [
        [f"{room}A" for room in range(1, 15)] + ["12B"],
        [f"{grade}th" for grade in range(4, 20)],
        [f"{gauge}G" for gauge in range(14, 28)],
        ["Placebo", "10mg", "20mg"],
    ],
)
def test_codes_that_end_like_a_unit_stay_categories(read, codes):
    assert set(column_of(read, codes * 10).cat.categories) == set(codes)


def test_na_among_lab_tests_is_sodium(read):
    assert column_of(read, ["NA", "K", "CL", "GLU"] * 5).tolist() == ["NA", "K", "CL", "GLU"] * 5


@pytest.mark.parametrize(
    ("others", "noted"),
    [
        (["EU", "AS"], True),
        (["SOD", "K", "CL"], True),
        (["F", "M"], False),
        (["yes", "no"], False),
        (["1"], False),
    ],
)
def test_na_is_missing_elsewhere_and_noted_among_codes(read, others, noted):
    frame = read("a,b\n" + "".join(f"{level},1\n" for level in [*others, "NA"] * 5))
    assert frame["a"].isna().sum() == 5
    assert (
        frame.attrs["notes"] == ["a: 'NA' counts as missing. If it is a code, give it another name."] * noted
    )


def test_a_cell_merged_down_holds_for_each_row(tmp_path):
    WARDS.set_index(["ward", "id"]).to_excel(tmp_path / "a.xlsx", startrow=2, startcol=1)
    assert read_table(tmp_path / "a.xlsx").to_dict("list") == WARDS.to_dict("list")


def test_merged_titles_names_and_totals_are_not_repeated(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="openpyxl") as book:
        WARDS.to_excel(book, sheet_name="Data", index=False, startrow=3)
        sheet = book.sheets["Data"]
        sheet.insert_rows(5)
        sheet["A1"], sheet["A15"], sheet["C15"] = "Ward report", "Total", 1
        for area in ("A1:C2", "A4:A5", "B4:B5", "C4:C5", "A15:B16"):
            sheet.merge_cells(area)
    assert read_table(tmp_path / "a.xlsx").to_dict("list") == WARDS.to_dict("list")


def test_an_opendocument_sheet(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in ["ab", "12", "53"])
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert read_table(tmp_path / "a.ods").to_dict("list") == {"a": [1, 5], "b": [2, 3]}


@pytest.mark.parametrize("name", ["Sum", "Mean", "Max", "All"])
@pytest.mark.parametrize("rest", ["44,310.5,1.5,None", "44,,1.5,"])
def test_a_last_record_may_be_named_like_a_statistic(read, name, rest):
    people = CLEAN.assign(name=[f"Zy{letter}" for letter in "abcdefghijkl"])
    assert len(read(people.to_csv(index=False) + f"{name},{rest}\n")) == 13


@pytest.mark.parametrize(
    "head",
    [
        ",Visit 1,,Visit 2,\nid,sbp,dbp,sbp,dbp",
        "id,Visit 1,,Visit 2,\n,sbp,dbp,sbp,dbp",
        "id,Visit 1,Visit 1,Visit 2,Visit 2\n,sbp,dbp,sbp,dbp",
    ],
)
def test_two_header_rows_are_joined(read, head):
    frame = read(head + "\n" + "".join(f"P{row},12{row},8{row},13{row},7{row}\n" for row in range(8)))
    assert (list(frame), len(frame)) == (
        ["id", "Visit 1 sbp", "Visit 1 dbp", "Visit 2 sbp", "Visit 2 dbp"],
        8,
    )


def test_repeated_names_are_told_apart(read):
    assert list(read("a,a,a (2)\n1,2,3\n4,6,5\n")) == ["a", "a (3)", "a (2)"]


@pytest.mark.parametrize("note", ["readings:\n1,2,3\n4,5,6\n", "x" * 200_000, "x" * 5_000_000], ids=len)
def test_any_quoted_note_is_one_cell(read, note):
    assert read(f'a,note,b\n1,"{note}",2\n3,x,4\n5,y,7\n')["note"].tolist() == [note.strip(), "x", "y"]


def test_a_late_misfit_or_accent_is_read_as_an_early_one(read):
    frame = read(("a,b\n" + "1.50,0.123456789012345\n" * 150_000 + ">9 µg,2\n1,3\n").encode("cp1252"))
    assert frame["a"].iloc[[0, -2]].tolist() == ["1.50", ">9 µg"]
