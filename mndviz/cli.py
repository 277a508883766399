"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import mndviz
from mndviz.errors import InputError

if TYPE_CHECKING:
    from mndviz.settings import Settings

app = typer.Typer(
    help="Estimate population from mobile network data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled name, a folder or a zip.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
Preset = Annotated[str, typer.Option(metavar="NAME", help="recommended or published.")]
SettingsFile = Annotated[Path | None, typer.Option("--settings", metavar="FILE.toml", help="Applied over the preset.")]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Applied last; repeatable.")]


@app.command()
def serve(
    scenarios: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SCENARIO]...", help="Offered before the bundled ones. Or one folder of results."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 5006,
    address: Annotated[
        str,
        typer.Option(
            metavar="HOST", help="The interface to listen on. Real data beyond loopback needs MNDVIZ_PASSWORD."
        ),
    ] = "127.0.0.1",
) -> None:
    """Serve the app."""
    from mndviz.ui.server import serve_app

    serve_app(scenarios or [], port, address)


@app.command()
def run(
    scenario: ScenarioName,
    out: Out,
    device_level: Annotated[
        bool, typer.Option("--device-level", help="Also write tables about single devices.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, or local to start one on this machine.")
    ] = None,
    resume: Annotated[
        bool, typer.Option(help="Keep a large run's finished parts in the user's cache folder until it succeeds.")
    ] = True,
    preset: Preset = "recommended",
    settings_file: SettingsFile = None,
    changes: Changes = None,
) -> None:
    """Run every stage and write the results."""
    with _importing():
        from mndviz.formats.loading import load_scenario
        from mndviz.pipeline.result import run
        from mndviz.pipeline.supervision import supervised

    settings, loaded = _settings(preset, settings_file, changes), load_scenario(scenario)
    with supervised(loaded, out, scheduler, resume):
        result = run(loaded, settings)
        result.save(out, device_level)
    _show(result.scores or result.diagnostics, result.notes)
    print(f"Wrote {out}")


@app.command()
def simulate(
    config: Annotated[str, typer.Argument(help="A bundled name, or a folder or zip with the simulator's input files.")],
    out: Out,
    seed: Annotated[int | None, typer.Option(min=0, help="In place of the configuration's own.")] = None,
) -> None:
    """Simulate people and their events, and write a version 1.3 scenario folder."""
    with _importing():
        from mndviz.formats.simulator.writer import simulate_to_folder

    simulate_to_folder(config, out, seed)
    print(f"Wrote {out}")


@app.command()
def density(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="Also a folder of counters, or a toy world.")],
    out: Out,
    preset: Preset = "recommended",
    settings_file: SettingsFile = None,
    changes: Changes = None,
) -> None:
    """Estimate a density map from cell and location-area counters."""
    with _importing():
        from mndviz.pipeline.density import run_density

    result = run_density(scenario, _settings(preset, settings_file, changes))
    result.save(out)
    _show(result.scores or result.diagnostics, result.notes)
    print(f"Wrote {out}")


@app.command()
def sweep(
    scenario: ScenarioName,
    out: Out,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="KEY=V1,V2,...", help="Repeatable. FROM:TO:COUNT spaces values evenly.")
    ] = None,
    study: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="sweep, tornado, sobol, replications, or a ready-made study such as figure-7.10."
        ),
    ] = "sweep",
    samples: Annotated[
        int | None, typer.Option(metavar="N", help="Sobol samples (32), or seeds to replicate (20).")
    ] = None,
    score: Annotated[
        str, typer.Option(metavar="NAME", help="seconds times each run in full; density_error adds the density.")
    ] = "",
    resume: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A study.json, or its folder, to go on with.")
    ] = None,
    preset: Preset = "recommended",
    settings_file: SettingsFile = None,
    changes: Changes = None,
) -> None:
    """Run a scenario under many settings, and write each run's scores."""
    with _importing():
        from mndviz.experiments.command import sweep_command

    settings = _settings(preset, settings_file, changes)
    sweep_command(scenario, out, settings, list(map(_assignment, vary or [])), study, samples, score, resume)


@app.command()
def check(scenario: ScenarioName) -> None:
    """Say what was read from a scenario, what was set aside, and why."""
    with _importing():
        from mndviz.formats.loading import load_scenario
        from mndviz.pipeline.account import account_of

    _show(*account_of(load_scenario(scenario)))


def main() -> None:
    """Run a command. Bad input gives one message and exit status 2."""
    atexit.register(gc.freeze)  # Python would spend a fifth of a short run on freeing what the system takes back anyway
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack the letters of a region's name
    try:
        app(prog_name="mndviz")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


@contextmanager
def _importing() -> Iterator[None]:
    """Modules live to the end, so spare the garbage collector from searching them, now and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _settings(preset: str, path: Path | None, changes: list[str] | None) -> Settings:
    from mndviz.formats.settings_file import read_settings

    settings = mndviz.Settings.preset(preset)
    return (read_settings(path, settings) if path else settings).replace(dict(map(_assignment, changes or [])))


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"Expected KEY=VALUE, not {text!r}.")
    return key.strip(), value.strip()


def _show(facts: dict, notes: Sequence[str]) -> None:
    for name, value in facts.items():
        print(f"{name:<27}{round(value, 4) if isinstance(value, float) else value}")
    for note in notes:
        print(f"Note: {note}")
