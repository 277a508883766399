"""What was read from a scenario, in words."""

from mndviz.scenario.ledger import Ledger
from mndviz.scenario.scenario import Scenario


def account_of(scenario: Scenario) -> tuple[dict[str, object], list[str]]:
    """Return facts about the inputs with the account of each file's rows, and notes on what was filled in."""
    rows = {
        f"{ledger.file} ": "".join(f"\n  {line}" for line in _lines(ledger)).lstrip() for ledger in scenario.ledgers
    }
    return facts_of(scenario) | rows, notes_of(scenario)


def facts_of(scenario: Scenario) -> dict[str, object]:
    """Return the sizes of the inputs, and where and when they are."""
    grid, clock = scenario.grid, scenario.clock
    first, last = (f"{time}{'' if clock.calendar else ' s'}" for time in clock.labels(clock.times[[0, -1]]))
    facts: dict[str, object] = {
        **scenario.counts(),
        "grid": f"{grid.nx} x {grid.ny} tiles of {grid.dx:g} x {grid.dy:g} m",
        "projection": scenario.crs,
        "from": first,
        "to": last,
        "step": f"{clock.step:,} s",
        "register": scenario.register.source if scenario.register else "none",
        "truth": _truth_in_words(scenario),
        "data": "simulated" if scenario.is_simulated else "real, so exports are under disclosure control",
    }
    absent = {"projection"} if scenario.crs is None else set()
    absent |= set() if len(scenario.events) else {"from", "to", "step", "times"}
    return {name: value for name, value in facts.items() if name not in absent}


def notes_of(scenario: Scenario) -> list[str]:
    """Return sentences on what was filled in or mended."""
    others = len(scenario.events) - len(scenario.events.serving())
    return [
        *([f"{others:,} events are detachments or refusals, which name no serving antenna."] if others else []),
        *([] if len(scenario.events) else ["There are no events, so this scenario can be checked but not run."]),
        *scenario.notes,
    ]


def _lines(ledger: Ledger) -> list[str]:
    reasons = [f"{rows:>10,} {reason}{f' (see {first})' if first else ''}" for reason, rows, first in ledger.set_aside]
    return [f"{ledger.rows:,} rows read, {ledger.used:,} used" + ("; set aside:" if reasons else ""), *reasons]


def _truth_in_words(scenario: Scenario) -> str:
    if scenario.fixes:
        return f"{len(scenario.fixes.time):,} positions"
    truth = scenario.truth
    return f"{len(truth.person_ids)} {'persons' if truth.has_everyone else 'phone owners'}" if truth else "none"
