"""What was read from a scenario, in words."""

from mndviz.scenario.scenario import Scenario


def account_of(scenario: Scenario) -> tuple[dict[str, object], list[str]]:
    """Return facts about the inputs, and notes on what was set aside or filled in."""
    grid, clock, truth = scenario.grid, scenario.clock, scenario.truth
    facts: dict[str, object] = {
        **scenario.counts(),
        "grid": f"{grid.nx} x {grid.ny} tiles of {grid.dx:g} x {grid.dy:g} m",
        "period": f"{clock.start} to {clock.last} s, every {clock.step} s",
        "register": scenario.register.source if scenario.register else "none",
        "truth": f"{len(truth.person_ids)} {'persons' if truth.has_everyone else 'phone owners'}" if truth else "none",
    }
    others = len(scenario.events) - len(scenario.events.serving())
    return facts, [f"{others:,} events are detachments or refusals, which name no serving antenna.", *scenario.notes]
