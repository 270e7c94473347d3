from whyodd.study.report import stamps


def test_results_are_current_only_with_all_files_and_the_same_fingerprint(tmp_path):
    stamp, table = tmp_path / "stamp.txt", tmp_path / "summary.csv"

    def state(fingerprint):
        return stamps.state_of(stamp, [table], lambda: fingerprint)

    assert state("abc") == "absent"
    table.touch()
    assert state("abc") == "stale"
    stamp.write_text("abc\n")
    assert (state("abc"), state("abd")) == ("current", "stale")
    table.unlink()
    assert state("abc") == "stale"


def test_code_config_and_plugins_change_the_fingerprint(tmp_path, monkeypatch):
    monkeypatch.setattr(stamps, "PACKAGE", tmp_path / "whyodd")
    (tmp_path / "whyodd").mkdir()
    code, plugin = tmp_path / "whyodd/scorer.py", tmp_path / "mine.py"
    found = []
    for in_code, in_plugin, seed in ["aa0", "ba0", "ab0", "aa1", "aa0"]:
        code.write_text(in_code)
        plugin.write_text(in_plugin)
        found.append(stamps.fingerprint({"seed": seed}, [plugin]))
    assert len(set(found)) == 4
    assert found[0] == found[-1]
