"""Settings in each form in which users keep them: files, links, Python and lessons."""

import pytest

from mndviz import InputError, Settings
from mndviz.formats.lessons import lesson_files, read_lesson
from mndviz.formats.links import Link, read_link
from mndviz.formats.settings_file import read_settings, settings_text
from mndviz.settings import DECLARED
from mndviz.ui.pages import PAGES
from mndviz.ui.pages.share import python_for

UNUSUAL = Settings.preset("published").replace(
    {
        "radio.height": 12.5,
        "prior.uniform": 0,
        "prior.network": 1 / 3,
        "duplicity.method": "none",
        "filtering.condition": "length > 5 and r < 0.5",
        "network.edits": [{"id": "7", "power": 2.5, "active": False}, {"id": "a&b=c", "x": 1, "y": 2}],
        "regions.edits": [{"name": "Süd", "merge": ["1", "2"]}, {"name": "b", "corners": [(0, 0), (9, 0), (0, 9)]}],
    }
)


def test_settings_survive_a_file(tmp_path):
    (tmp_path / "a.toml").write_text(settings_text(UNUSUAL), encoding="utf-8")
    assert read_settings(tmp_path / "a.toml", Settings()) == UNUSUAL


def test_settings_survive_a_link():
    link = Link({"page": "Counts", "device": "007"}, UNUSUAL)
    assert read_link(link.query) == link


def test_the_python_that_the_app_shows_makes_the_same_settings():
    namespace = {}
    exec(python_for("town", UNUSUAL, "published").partition("result =")[0], namespace)
    assert namespace["settings"] == UNUSUAL


def test_a_link_keeps_its_good_values():
    link = read_link("prior.uniform=0&prior.land_use=0&prior.network=1&seed=many&colour=red&network.edits=[")
    assert link.settings == Settings().replace({"prior.uniform": 0, "prior.land_use": 0, "prior.network": 1})
    assert [reason.partition(":")[0] for reason in link.ignored] == ["seed", "colour", "network.edits"]


@pytest.mark.parametrize("value", ["nan", "inf", "-1", "tall", [1]])
def test_a_bad_value_names_its_key(value):
    with pytest.raises(InputError, match=r"radio\.height"):
        Settings().replace({"radio.height": value})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("format = 2", "format 1, not 2"),
        ("", "holds no settings"),
        ("# seed = 1\n", "holds no settings"),
        ("seed = " + "9" * 5000, "not valid TOML"),
        ("seed = " + "[" * 5000, "not valid TOML"),
    ],
    ids=["later format", "empty", "only a comment", "endless number", "endless brackets"],
)
def test_a_file_that_cannot_be_used_is_refused(tmp_path, text, reason):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match=reason):
        read_settings(tmp_path / "a.toml", Settings())


def test_every_slider_stays_within_its_bounds():
    for declared in DECLARED.values():
        if declared.slider:
            assert declared.bounds[0] <= declared.slider[0] < declared.slider[1] <= declared.bounds[1], declared.key


def test_lessons_point_at_views_that_exist():
    steps = [step for path in lesson_files() for step in read_lesson(path).steps]
    assert len(lesson_files()) >= 8
    assert all(step.view in [view.title for view in PAGES[step.page]] for step in steps)


def test_the_tenth_lesson_follows_the_ninth(tmp_path, monkeypatch):
    monkeypatch.setattr("mndviz.formats.lessons.LESSONS", tmp_path)
    for name in "10-a", "9-b", "mine":
        (tmp_path / f"{name}.toml").touch()
    assert [path.stem for path in lesson_files()] == ["9-b", "10-a", "mine"]


def test_a_faulty_lesson_names_the_step_and_the_cause(tmp_path):
    text = lesson_files()[0].read_text(encoding="utf-8").replace("radio.power_change", "radio.power_chang")
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"mine\.toml: step 1: There is no setting 'radio.power_chang'"):
        read_lesson(tmp_path / "mine.toml")
