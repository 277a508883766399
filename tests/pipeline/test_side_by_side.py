"""Stages that are worked out on two threads at once."""

import threading
from contextvars import ContextVar

import pytest

import mndviz
from mndviz.pipeline.stages import Stages
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime import threads
from mndviz.runtime.cache import bypassed
from mndviz.runtime.stopwatch import Stopwatch
from mndviz.runtime.threads import Plan, following, side_by_side

PATIENCE_S = 30


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 2)


def test_both_run_at_once_in_the_callers_context():
    meeting, colour = threading.Barrier(2, timeout=PATIENCE_S), ContextVar("colour")
    colour.set("red")
    first, second = side_by_side(meeting.wait, lambda: (meeting.wait(), colour.get()))
    assert {first, second[0]} == {0, 1} and second[1] == "red"


def test_under_a_plan_they_take_turns():
    with following(Plan()):
        assert side_by_side(threading.get_ident, threading.get_ident) == (threading.get_ident(),) * 2


def test_an_error_of_either_is_raised():
    with pytest.raises(ZeroDivisionError):
        side_by_side(int, lambda: 1 / 0)
    with pytest.raises(KeyError):
        side_by_side(lambda: {}[0], lambda: 1 / 0)


def test_a_stage_that_both_need_is_worked_out_once():
    second_entry = threading.Barrier(2, timeout=0.2)

    class SlowStages(Group):
        @stage
        def value(self):
            with pytest.raises(threading.BrokenBarrierError):
                second_entry.wait()
            return object()

    slow = SlowStages(Stages(mndviz.load_scenario("town"), mndviz.Settings()))
    first, second = side_by_side(lambda: slow.value, lambda: slow.value)
    assert first is second


def test_results_are_those_of_one_thread(monkeypatch):
    scenario = mndviz.load_scenario("town")
    with bypassed():
        together = mndviz.run(scenario)
        monkeypatch.setattr(threads, "THREADS", 1)
        in_turn = mndviz.run(scenario)
    assert together.scores == in_turn.scores and together.population_flows.equals(in_turn.population_flows)


def test_the_stopwatch_gives_own_times_and_shares_those_of_two_threads():
    now = [0]
    watch = Stopwatch(lambda: now[0])

    def spend(name, seconds):
        with watch.timing(name):
            now[0] += seconds

    with watch.timing("outer"):
        now[0] += 1
        spend("inner", 10)
        side_by_side(int, lambda: spend("aside", 100))
    now[0] += 1000
    assert watch.seconds == {"outer": 51, "inner": 10, "aside": 50}
