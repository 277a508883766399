"""The panel that leads through a lesson, beside whichever page its step opens."""

from functools import partial
from html import escape

import panel as pn

from mndviz.experiments.measures import title_of
from mndviz.experiments.predictions import measured
from mndviz.formats.lessons import Direction, Lesson, Step
from mndviz.ui.markup import html_pane, number, paragraphs
from mndviz.ui.session import Session
from mndviz.ui.widgets import button

_ANSWERS: dict[Direction, str] = {"falls": "It falls", "stays": "About the same", "rises": "It rises"}


class LessonPanel:
    """Each step sets the app's state and asks for a prediction, which is checked against a live run."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lesson: Lesson | None = None
        self._number = 0
        self._text, self._verdict = html_pane(margin=(0, 8)), html_pane(margin=(4, 8))
        self._answers = pn.Row(
            *(button(label, partial(self._predict, answer)) for answer, label in _ANSWERS.items()), margin=(0, 5)
        )
        self._back = button("Back", partial(self._step_by, -1))
        self._next = button("Next", partial(self._step_by, 1), variant="contained")
        steps = pn.Row(self._back, self._next, button("Leave", self._leave, variant="text"), margin=(4, 5))
        self._parts = [self._text, self._answers, self._verdict, steps]  # sent when a lesson starts
        self.layout = pn.Column(
            width=300,
            sizing_mode="stretch_height",
            visible=False,
            styles={"overflow": "hidden auto", "border-left": "3px solid #f29d1f"},
        )

    def start(self, lesson: Lesson) -> None:
        """Open a lesson at its first step."""
        self._lesson, self._number = lesson, 0
        self._session.runner.show([(self.layout, {"objects": self._parts})])
        self._step_by(0)

    def _step_by(self, steps: int) -> None:
        lesson, self._number = self._lesson, self._number + steps
        if lesson is None or self._number == len(lesson.steps):
            self._leave()
            return
        step, session = lesson.steps[self._number], self._session
        if step.scenario not in session.scenario_names:
            session.report(f"This step needs the scenario {step.scenario!r}, which this server does not offer.")
            return
        heading = f'<h2 class="group">{escape(lesson.title)} · {self._number + 1} of {len(lesson.steps)}</h2>'
        body = "".join(paragraphs([getattr(step, part)], part) for part in ("look", "formula", "question"))
        text = f'<div class="lesson">{heading}{body}</div>'
        session.runner.show(
            [
                (self.layout, {"visible": True}),
                (self._text, {"object": text}),
                (self._answers, {"visible": True}),
                (self._verdict, {"object": ""}),
                (self._back, {"disabled": self._number == 0}),
                (self._next, {"label": "Finish" if self._number + 1 == len(lesson.steps) else "Next"}),
            ]
        )
        session.history.pinned = None  # the step's own start is pinned next, so the headline shows its change
        session.go_to(step.scenario, step.before, step.page, step.view, step.choices)

    def _predict(self, answer: Direction) -> None:
        assert self._lesson is not None
        step, session = self._lesson.steps[self._number], self._session
        session.runner.show(
            [(self._answers, {"visible": False}), (self._verdict, {"object": paragraphs(["Running…"])})]
        )
        session.go_to(step.scenario, step.after, step.page, step.view, step.choices)
        session.runner.aside(
            lambda: measured(session.load(step.scenario), step), partial(self._judge, step, answer), self._fail
        )

    def _judge(self, step: Step, answer: Direction, values: tuple[float, float]) -> None:
        if self._lesson is None or self._lesson.steps[self._number] is not step:
            return
        direction = step.direction(*values)
        verdict = f"{'Right' if direction == answer else 'Not quite'}. {_ANSWERS[direction]}."
        change = f"{title_of(step.measure)}: {number(values[0])}\u00a0→\u00a0{number(values[1])}"
        is_as_expected = direction == step.expected
        explanation = step.explanation if is_as_expected else f"The lesson expected: {_ANSWERS[step.expected].lower()}."
        text = paragraphs([verdict], "verdict " + ("better" if direction == answer else "worse"))
        text += paragraphs([change], "measured") + paragraphs([explanation], "look")
        self._session.runner.show([(self._verdict, {"object": f'<div class="lesson" role="status">{text}</div>'})])

    def _fail(self, message: str) -> None:
        self._session.runner.show([(self._verdict, {"object": paragraphs([message], "problem")})])

    def _leave(self) -> None:
        self._lesson = None
        self._session.runner.show([(self.layout, {"visible": False})])
        self._session.refresh()
