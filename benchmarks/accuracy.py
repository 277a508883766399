"""Both presets' scores on the bundled scenarios, and on any folders given, as the manual's table."""

import sys
from pathlib import Path

import mndviz
from mndviz.runtime.bundled import bundled_scenarios

COLUMNS = {
    "error_mean_m": ("Mean error (m)", "{:,.0f}"),
    "region90_coverage": ("90% regions cover", "{:.2f}"),
    "log_score": ("Log score", "{:.2f}"),
    "duplicity_auc": ("Duplicity AUC", "{:.3f}"),
    "duplicity_brier": ("Brier", "{:.3f}"),
    "moves_ratio": ("Moves ratio", "{:.2f}"),
    "detected_mae": ("Detected MAE", "{:.2f}"),
    "population_coverage": ("Population cover", "{:.2f}"),
    "population_interval_score": ("Population interval score", "{:.1f}"),
}


def row(source: str, preset: str) -> list[str]:
    """Return one run's cells. A score that the scenario's truth does not allow is left blank."""
    try:
        scores = mndviz.run(mndviz.load_scenario(source), mndviz.Settings.preset(preset)).scores
    except mndviz.InputError as error:
        print(f"{source}, {preset}: {error}", file=sys.stderr)
        return ["refused", *[""] * (len(COLUMNS) - 1)]
    return [form.format(scores[key]) if key in scores else "" for key, (_, form) in COLUMNS.items()]


def main(*folders: str) -> None:
    """Print the table in Markdown."""
    print("| Scenario | Preset |", " | ".join(title for title, _ in COLUMNS.values()), "|")
    print("| --- | --- |", " | ".join(["---:"] * len(COLUMNS)), "|")
    for source in (*folders, *bundled_scenarios()):
        for name, preset in (f"`{Path(source).name}`", "published"), ("", "recommended"):
            print(f"| {name} | {preset} |", " | ".join(row(source, preset)), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
