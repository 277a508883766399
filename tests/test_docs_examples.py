"""The manual's commands and scenario files work. `test_docs` has its Python and its settings."""

import re
import shlex
import shutil

import pytest
import typer
from lxml import etree

import mndviz
from mndviz import cli
from mndviz.runtime.bundled import SCENARIOS
from tests.support import tables
from tests.test_docs import PAGES, ROOT, blocks

COMMANDS = [
    shlex.split(line.replace("SCENARIO", "town"), comments=True)[1:]
    for page in PAGES
    for block in re.findall(r"^```\w*\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    for line in block.replace("MNDVIZ_PASSWORD=... ", "").splitlines()
    if line.startswith("mndviz ") and "[" not in line
]
# Studies make hundreds of runs.
QUICK = [
    f"--set={change}"
    for change in (
        "geolocation.model=static",
        "duplicity.method=none",
        "aggregation.draws=10",
        "grid.tile_size=2000",
        "radio.emission=strength",
    )
]


def needs_a_server(words):
    return words[0] == "serve" or "--scheduler" in words


@pytest.mark.parametrize("words", [words for words in COMMANDS if not needs_a_server(words)], ids=" ".join)
def test_a_command_runs(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in "my-events", "my-day":
        tables.write(tmp_path / name, events=tables.crowd(a=12, f=12))
    monkeypatch.setattr("sys.argv", ["mndviz", *words, *(QUICK if words[0] == "sweep" else [])])
    with pytest.raises(SystemExit) as exit_:
        cli.main()
    printed = capsys.readouterr()
    assert exit_.value.code == 0, printed.err
    assert any((tmp_path / words[words.index("--out") + 1]).iterdir()) if "--out" in words else printed.out


@pytest.mark.parametrize("words", list(filter(needs_a_server, COMMANDS)), ids=" ".join)
def test_a_command_that_needs_a_server_is_understood(words):
    name, *arguments = words
    assert typer.main.get_command(cli.app).commands[name].make_context(name, arguments).params


def test_the_options_of_a_table_scenario_load(tmp_path):
    events = tables.EVENTS.replace("device", "msisdn_hash")
    cells = tables.CELLS.replace(",11.", ",-3.").replace(",48.", ",40.")
    options = blocks(ROOT / "docs/real-data.md", "toml")[0]
    scenario = mndviz.load_scenario(tables.write(tmp_path, events=events, cells=cells, scenario__toml=options))
    assert (scenario.crs, len(scenario.events)) == ("EPSG:25830", 6)


@pytest.mark.parametrize("example", blocks(ROOT / "docs/simulator.md", "xml"), ids=lambda text: text.split(">")[0][1:])
def test_an_element_of_a_configuration_takes_effect(example, tmp_path):
    folder, element = shutil.copytree(SCENARIOS / "rural", tmp_path / "rural"), etree.fromstring(example)
    path = folder / ("persons.xml" if element.tag == "land_use_density" else "simulation.xml")
    tree = etree.parse(path)
    etree.strip_elements(tree, element.tag)
    tree.getroot().append(element)
    tree.write(path)
    assert len(mndviz.load_scenario(folder).events) != len(mndviz.load_scenario("rural").events)


def test_the_functions_that_the_methods_page_names_exist():
    names = re.findall(r"`((?:\w+\.)+\w+)`", (ROOT / "docs/methods.md").read_text(encoding="utf-8"))
    modules = {".".join(path.with_suffix("").parts): path for path in (ROOT / "mndviz").rglob("*.py")}

    def exists(name):
        owner, _, last = name.rpartition(".")
        sources = (
            path.read_text(encoding="utf-8")
            for module, path in modules.items()
            if owner[0].isupper() or module.endswith(f".{owner}")
        )
        is_package = any(f".{name}." in f"{module}." for module in modules)
        return is_package or any(re.search(rf"(def|class) {last}\b", source) for source in sources)

    assert names and [name for name in names if not exists(name)] == []
