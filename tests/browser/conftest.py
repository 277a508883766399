import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import App, chromium_path, launch, served


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs Chromium on PATH, or named in MNDVIZ_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def url(browser):
    with served() as (address, _):
        yield address


@pytest.fixture
def visit(browser, url):
    """Opens tabs. The test fails if any of them has a script error or asks for anything from outside."""
    tabs = []

    def open_tab(query="", address=url):
        tabs.append(App(browser, address + query))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def app(visit):
    return visit()
