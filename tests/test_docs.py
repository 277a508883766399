"""The manual stays true."""

import re
import runpy
from pathlib import Path

import pytest

from mndviz import Settings
from mndviz.formats.lessons import read_lesson
from mndviz.formats.links import read_link
from mndviz.formats.settings_file import read_settings
from tests.support import tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables.write(tmp_path / "my-day", events=tables.crowd(a=12, f=12))
    namespace = {"__name__": "__main__"}
    exec("\n".join(blocks(page, "python")), namespace)
    assert "mndviz" in namespace


def test_the_toml_examples_load(tmp_path):
    path = tmp_path / "example.toml"
    path.write_text("\n".join(blocks(ROOT / "docs/app.md", "toml")), encoding="utf-8")
    settings = read_settings(path, Settings())
    assert len(settings.network.edits) == len(settings.regions.edits) == 2
    path.write_text(blocks(ROOT / "docs/teaching.md", "toml")[0], encoding="utf-8")
    assert read_lesson(path).steps[0].after.grid.tile_size == 1000


def test_the_example_of_a_link_is_understood():
    link = read_link(blocks(ROOT / "docs/app.md", "text")[0].strip().partition("?")[2])
    assert link.place and link.settings.network.edits and not link.ignored


def test_the_benchmarks_that_pages_name_exist():
    names = {name for page in PAGES for name in re.findall(r"benchmarks\.([a-z_]+)", page.read_text("utf-8"))}
    assert names and names <= {path.stem for path in (ROOT / "benchmarks").glob("*.py")}


def test_the_settings_page_is_current():
    writer = runpy.run_path(str(ROOT / "docs/write_settings.py"))
    assert writer["PAGE"].read_text(encoding="utf-8") == writer["page_text"](), "run python docs/write_settings.py"


def test_links_between_pages_lead_somewhere():
    def leads_somewhere(page, link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        return target.exists() and (not anchor or anchor in slugs)

    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))]
    assert links and [link for page, link in links if not leads_somewhere(page, link)] == []
