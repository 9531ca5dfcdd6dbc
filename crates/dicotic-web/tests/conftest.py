"""`cargo xtask test` names the binary, the browser and the static site in DICOTIC, CHROMIUM and SITE."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("steps")
expect.set_options(timeout=30_000)


class PlainHost(SimpleHTTPRequestHandler):
    """It does not even know what WebAssembly is."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=folder)) as host:
        Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/course/site/"
        host.shutdown()


@pytest.fixture(scope="session")
def server():
    # With so few workers, work that outlived its cancellation would soon leave none.
    command = [os.environ["DICOTIC"], "serve", "--port", "0", "--workers", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
        process.kill()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if "SITE" not in os.environ:
        pytest.skip("the static site is not built")
    folder = tmp_path_factory.mktemp("host")
    shutil.copytree(os.environ["SITE"], folder / "course/site")
    shutil.copy(Path(__file__).parents[2] / "dicotic-wasm/examples/lecture.html", folder / "course")
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosting(site_folder) as address:
        yield address


@pytest.fixture(params=["server", "site"])
def address(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture
def page(browser, address, request):
    context = browser.new_context(
        base_url=address,
        permissions=["clipboard-read", "clipboard-write"],
        service_workers="allow" if "offline" in request.node.name else "block",
    )
    context.set_default_timeout(30_000)
    page, faults = context.new_page(), []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield page
    context.close()
    assert [fault for fault in faults if "net::ERR_" not in str(fault)] == []


@pytest.fixture
def calculator(page):
    page.goto("./")
    expect(page.locator(".cell .answer")).to_have_count(4)
    return page


@pytest.fixture
def blank(calculator):
    calculator.get_by_role("button", name="New", exact=True).click()
    expect(calculator.locator(".cell")).to_have_count(1)
    return calculator
