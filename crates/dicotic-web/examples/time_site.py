"""Measures the static site in Chromium: `time_site.py SITE DICOTIC CHROMIUM`, with a release build."""

import gzip
import subprocess
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

RUNS = 5
WORK = ["domineering(5,6)", "sylver_moves({16,19})"]
WATCH = """window.firstAnswer = new Promise((resolve) => {
  const look = () => document.querySelector(".cell .answer") && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
})"""
TIME = """async (input) => {
  const [{ send }, start] = [await import("./host.js"), performance.now()];
  return [(await send("eval", { input })).text, (performance.now() - start) / 1000];
}"""


class QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def compare(browser: Browser, address: str, binary: str, work: str) -> tuple[float, float, float]:
    """The seconds to the first answer of a first visit, for the work in the browser, and for it natively."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(address)
        first = page.evaluate("firstAnswer")
        page.wait_for_timeout(1000)
        text, in_browser = page.evaluate(TIME, work)
    start = time.perf_counter()
    native = subprocess.check_output([binary, "--threads", "1", "eval", work], text=True)
    assert native.strip() == text
    return first, in_browser, time.perf_counter() - start


def main(site: str, binary: str, chromium: str) -> None:
    size = sum(len(gzip.compress(path.read_bytes())) for path in Path(site).rglob("*") if path.is_file())
    print(f"Download, gzipped: {size / 1e6:.2f} MB")
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHost, directory=site))
    Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        for work in WORK:
            runs = [
                compare(browser, f"http://127.0.0.1:{host.server_port}/", binary, work) for _ in range(RUNS)
            ]
            first, in_browser, native = map(median, zip(*runs, strict=True))
            print(f"First answer: {first:.2f} s. {work}: {in_browser:.2f} s, against {native:.2f} s natively")


if __name__ == "__main__":
    main(*sys.argv[1:])
