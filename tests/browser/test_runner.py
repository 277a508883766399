"""What the runner leaves behind in a live document."""

from playwright.sync_api import expect

from tests.support.browser import served

PAGE = """
import panel as pn
from mndviz.ui.runner import Runner

document, button, verdict = pn.state.curdoc, pn.widgets.Button(label="Press", disabled=True), pn.pane.HTML()
runner = Runner(document, None, list, None)

def react(event):
    runner.show([(button, {"label": "Pressed"})])
    verdict.object = f"Held: {document.callbacks.hold_value}"

button.on_click(react)
pn.state.onload(lambda: button.param.update(disabled=False))
pn.Column(button, verdict).servable()
"""


def test_showing_changes_from_a_click_does_not_leave_the_document_held(browser, tmp_path):
    """A held document would keep the user's next change from its widget."""
    (script := tmp_path / "page.py").write_text(PAGE)
    command = ("panel", "serve", "--port", "{port}", "--address", "127.0.0.1")
    with served(script, command=command) as (url, _), browser.new_context() as context:
        tab = context.new_page()
        tab.goto(f"{url}/page")
        tab.get_by_role("button", name="Press").click()
        expect(tab.get_by_role("button", name="Pressed")).to_be_visible()
        assert tab.get_by_text("Held:").inner_text() == "Held: None"
