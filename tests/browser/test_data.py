import shutil

import pytest
from playwright.sync_api import expect

from mndviz.errors import InputError
from mndviz.ui import access, server
from tests.support.browser import App, served
from tests.support.tables import CELLS, EVENTS, REGIONS, crowd, write
from tests.support.views import write_counters


def send(app, *paths):
    app.page.locator("input[type=file]").set_input_files(paths)


def account_row(app, file):
    return app.page.get_by_role("row").filter(has=app.page.get_by_role("cell", name=file, exact=True))


def test_a_zip_of_tables_opens_with_its_account(app, tmp_path):
    folder = write(tmp_path / "mine", events=EVENTS + "ann,2024-03-14T09:00:00+01:00,z\n", regions=REGIONS)
    app.open("Data")
    send(app, shutil.make_archive(folder, "zip", folder))
    expect(account_row(app, "events.csv").get_by_role("cell")).to_have_text(["events.csv", "7", "6", "1"])
    expect(app.page.get_by_text("name an unknown cell (line 8)")).to_be_visible()
    expect(app.page.get_by_text("fewer than 10 devices are withheld")).to_be_visible()
    assert not app.faults


def test_columns_that_are_not_recognised_can_be_mapped(app, tmp_path):
    write(tmp_path, events=EVENTS.replace("device", "<b>who</b>"))
    app.open("Data")
    send(app, tmp_path / "events.csv", tmp_path / "cells.csv")
    expect(app.page.get_by_role("alert")).to_contain_text("events.csv: there is no column 'device' among <b>who</b>")
    app.choose("Events: device", "<b>who</b>")
    app.click("Read again")
    expect(account_row(app, "events.csv").get_by_role("cell")).to_have_text(["events.csv", "6", "6", "0"])
    expect(app.page.get_by_role("alert")).to_have_count(0)
    assert not app.faults


def test_times_can_be_declared_to_be_in_utc(app, tmp_path):
    rows = [f"d,2024-01-10 08:{minute}0:00,{cell}" for minute, cell in enumerate("aabb")]
    write(tmp_path, events="\n".join(["device,time,cell", *rows]), cells="cell,x,y\na,0,0\nb,2000,0\n")
    app.open("Data")
    send(app, tmp_path / "events.csv", tmp_path / "cells.csv")
    expect(account_row(app, "events.csv")).to_be_visible()
    app.page.get_by_label("Time zone").fill("Europe/Madrid")
    app.page.get_by_text("Written in UTC").click()
    app.click("Read again")
    expect(app.page.get_by_role("row", name="From 2024-01-10T09:00:00+01:00")).to_be_visible()


def test_counters_can_be_uploaded(app, tmp_path):
    app.open("Data")
    send(app, *write_counters(tmp_path).iterdir())
    expect(app.page.get_by_role("row", name="Phones by cell 60")).to_be_visible()


def test_25_megabytes_arrive(app, tmp_path):
    header, rows = EVENTS.split("\n", 1)
    copies = 25 * 2**20 // len(rows) + 1
    write(tmp_path, events=f"{header}\n{rows * copies}", cells=CELLS)
    app.open("Data")
    send(app, tmp_path / "events.csv", tmp_path / "cells.csv")
    expect(account_row(app, "events.csv").get_by_role("cell").nth(1)).to_have_text(f"{6 * copies:,}")


def test_real_data_is_not_served_to_others_without_a_password(tmp_path, monkeypatch):
    monkeypatch.delenv(access.PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(server.pn, "serve", lambda *_, **__: pytest.fail("it started to listen"))
    monkeypatch.setattr(server, "start_warming_up", lambda _: None)
    with pytest.raises(InputError, match="only with a password"):
        server.serve_app([str(write(tmp_path))], 5006, "0.0.0.0")


def test_a_browser_behind_a_proxy_gets_no_real_data(browser, tmp_path):
    proxied = {"extra_http_headers": {"X-Forwarded-For": "127.0.0.1"}}
    with served(write(tmp_path)) as (url, _), browser.new_context(**proxied) as context:
        page = context.new_page()
        page.goto(url)
        expect(page.get_by_text(access.NEEDS_PASSWORD)).to_be_visible()
        expect(page.locator(".headline")).to_have_count(0)


def test_nor_can_it_upload_any(browser, tmp_path):
    with served() as (url, _):
        app = App(browser, url, extra_http_headers={"X-Forwarded-For": "127.0.0.1"})
        app.open("Data")
        send(app, write(tmp_path) / "events.csv", tmp_path / "cells.csv")
        expect(app.page.get_by_role("alert")).to_have_text(access.NEEDS_PASSWORD)
        app.context.close()


def test_the_password_opens_the_app(browser, tmp_path, monkeypatch):
    monkeypatch.setenv(access.PASSWORD_VARIABLE, "open sesame")
    proxied = {"extra_http_headers": {"X-Forwarded-For": "127.0.0.1"}}
    with served(write(tmp_path, events=crowd(a=12))) as (url, _), browser.new_context(**proxied) as context:
        page = context.new_page()
        page.goto(url)
        for attempt, outcome in (("wrong", page.get_by_role("alert")), ("open sesame", page.locator(".headline"))):
            page.get_by_label("Password").fill(attempt)
            page.get_by_role("button", name="Log in").click()
            expect(outcome).to_be_visible()
