import io
import zipfile

import pytest

import mndviz
from mndviz.formats import archive
from mndviz.formats.loading import load_scenario_bytes
from tests.simulation.configuration import rows


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return packed.getvalue()


def files_of(folder, prefix=""):
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("prefix", ["", "top/", "top\\"])
def test_a_zip_loads_like_its_folder(written, tmp_path, prefix):
    data = zipped(files_of(written, prefix) | {"__MACOSX/simulation.xml": "junk", "empty/": ""})
    (tmp_path / "mine.zip").write_bytes(data)
    for scenario in (load_scenario_bytes(data, "mine.zip"), mndviz.load_scenario(tmp_path / "mine.zip")):
        assert scenario.name == "mine"
        assert rows(scenario.events) == rows(mndviz.load_scenario(written).events)


def test_messages_name_the_file_inside_the_zip(written):
    data = zipped(files_of(written, "top/") | {"top/pop_reg.csv": "region,N0\n1,many\n"})
    with pytest.raises(mndviz.InputError, match=r"^mine\.zip/top/pop_reg\.csv: region 2 is missing"):
        load_scenario_bytes(data, "mine.zip")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"../up.txt": ""}, "leads outside"),
        ({"a/../../up.txt": ""}, "leads outside"),
        ({"..\\up.txt": ""}, "leads outside"),
        ({"/absolute.txt": ""}, "leads outside"),
        ({"C:/absolute.txt": ""}, "leads outside"),
        ({"simulation.xml": "", "inner.ZIP": ""}, "nested"),
        ({"a/b/simulation.xml": ""}, "found 0"),
        ({"a/simulation.xml": "", "b/simulation.xml": ""}, "found 2"),
        ({}, "found 0"),
    ],
)
def test_unsafe_or_unclear_layouts_are_refused(files, reason):
    with pytest.raises(mndviz.InputError, match=f"^mine.zip: .*{reason}"):
        load_scenario_bytes(zipped(files), "mine.zip")


def test_a_zip_that_expands_too_far_is_refused():
    with pytest.raises(mndviz.InputError, match="too large, at 70 MB unpacked"):
        load_scenario_bytes(zipped({"simulation.xml": bytes(70 * 2**20)}), "mine.zip")


@pytest.mark.parametrize(("limit", "reason"), [("MOST_BYTES", "too large"), ("MOST_FILES", "files; the limit")])
def test_limits_on_size_and_count(written, monkeypatch, limit, reason):
    monkeypatch.setattr(archive, limit, 5)
    with pytest.raises(mndviz.InputError, match=reason):
        load_scenario_bytes(zipped(files_of(written)), "mine.zip")


def test_other_packing_methods_are_refused():
    with pytest.raises(mndviz.InputError, match="deflate"):
        load_scenario_bytes(zipped({"simulation.xml": ""}, zipfile.ZIP_BZIP2), "mine.zip")


def test_any_damaged_byte_or_cut_gives_an_input_error():
    data = zipped({"simulation.xml": "<simulation/>" * 5})
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]):
            with pytest.raises(mndviz.InputError, match=r"^mine\.zip"):
                load_scenario_bytes(damaged, "mine.zip")
