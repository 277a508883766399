"""The Lessons page."""

from collections.abc import Iterator
from functools import partial

import panel as pn

from mndviz.errors import InputError
from mndviz.formats.lessons import Lesson, lesson_files, read_lesson
from mndviz.pipeline.result import Result
from mndviz.plots.chart import Changes
from mndviz.settings import Settings
from mndviz.ui.catalogue import Source
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.session import Session
from mndviz.ui.view import View
from mndviz.ui.widgets import button

_CARD = {"border": "1px solid rgb(128 128 128 / 30%)", "border-radius": "8px", "padding": "6px 10px"}


class Lessons(View):
    """A card for each lesson."""

    title = "Lessons"
    about = "Each step sets up the app, shows the formula, and asks you to predict what one change will do."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        cards = []
        for path in lesson_files():
            try:
                cards.append(self._card(read_lesson(path)))
            except InputError as error:
                cards.append(html_pane(paragraphs([str(error)], "problem"), width=330, sizing_mode="fixed", margin=6))
        self.body = pn.FlexBox(*cards, sizing_mode="stretch_both", styles={"overflow-y": "auto"})

    def changes(self, result: Result) -> Changes:
        """Leave the cards as they are."""
        return [(self.body, {})]

    def without_events(self, source: Source, settings: Settings) -> Iterator[Changes]:
        """Do the same: lessons bring their own scenarios."""
        yield [(self.body, {})]

    def _card(self, lesson: Lesson) -> pn.Column:
        text = html_pane(
            paragraphs([lesson.summary, f"{lesson.source} · {len(lesson.steps)} steps".strip(" ·")]), margin=(0, 5)
        )
        start = button(
            lesson.title,
            partial(self.session.start_lesson, lesson),
            variant="text",
            size="large",
            icon="play_circle",
            margin=0,
        )
        return pn.Column(start, text, width=334, height=136, margin=6, styles=_CARD)
