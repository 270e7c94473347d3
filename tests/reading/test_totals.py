import numpy as np
import pandas as pd
import pytest

from whyodd import read_table

RANDOM = np.random.default_rng(0)
NUMBERS = pd.DataFrame(RANDOM.normal([50, 70, 130], 12, (80, 3)).round(1), columns=["a", "b", "c"])
CSV = NUMBERS.set_axis([f"Zyx{'w' * row}" for row in range(80)]).to_csv(index_label="who")


def line(label, cells):
    return ",".join([label, *(f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells)]) + "\n"


def read(tmp_path, text):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    return read_table(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "ending",
    [
        line("Moyenne", NUMBERS.mean()),
        line("", NUMBERS.mean()) + line("", NUMBERS.std()),
        line("Mean (SD)", [f"{column.mean():.1f} ({column.std():.1f})" for _, column in NUMBERS.items()]),
        "\nKey:\nHbA1c,glycated haemoglobin\nSpO2,oxygen saturation\n",
    ],
)
def test_what_follows_the_records_is_skipped_in_any_words(tmp_path, ending):
    frame = read(tmp_path, CSV + ending)
    pd.testing.assert_frame_equal(frame[list(NUMBERS)], NUMBERS)
    assert "below" in frame.attrs["notes"][0]


def test_a_last_record_with_the_largest_values_stays(tmp_path):
    assert len(read(tmp_path, CSV + line("", NUMBERS.max()))) == 81


def test_one_unit_for_all_below_two_header_rows(tmp_path):
    head = ",Baseline,,Week 4\nwho,sbp,dbp,sbp\n,mmHg,mmHg,mmHg\n"
    frame = read(tmp_path, head + CSV.partition("\n")[2])
    assert (list(frame), len(frame)) == (["who", "Baseline sbp", "Baseline dbp", "Week 4 sbp"], 80)


@pytest.mark.parametrize("answer", ["3", "1"])
def test_a_last_respondent_whose_answers_equal_their_means_or_deviations_stays(tmp_path, answer):
    answers = pd.DataFrame(RANDOM.binomial(4, 0.5, (200, 12)) + 1).add_prefix("q").rename("P{}".format)
    assert len(read(tmp_path, answers.to_csv(index_label="who") + line("P200", [answer] * 11 + [""]))) == 201
