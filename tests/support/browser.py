"""A real Chromium for tests. An uncaught script error or a CSP violation fails the test."""

import os
import shutil
import threading

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import require

CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
STAY_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
FAKE_MICROPHONE = "--use-fake-device-for-media-stream"  # it beeps; a page still needs permission
REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
});
"""
TIMEOUT_MS = 20_000


def find_chromium():
    chosen = os.environ.get("TEST_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CHROMIUM_NAMES)), None)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an idle event loop in this thread, which Django mistakes for async code.

    The check is lifted only while a module's browser lives, so other tests keep it.
    """
    path = find_chromium()
    require(path, "Chromium was not found: install it, or set TEST_CHROMIUM to its path")
    expect.set_options(timeout=TIMEOUT_MS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(
                executable_path=path, args=[*STAY_OFFLINE, FAKE_MICROPHONE]
            )
            yield chromium
            chromium.close()


@pytest.fixture
def _requests_end(request, settings):
    """Tables and settings are reset only once the pages' last requests are over."""
    if "live_server" in request.fixturenames:
        request.getfixturevalue("db")
    serving = set()

    def note_thread(**_):
        serving.add(threading.current_thread())

    request_started.connect(note_thread)
    yield
    request_started.disconnect(note_thread)
    for thread in serving - {threading.current_thread()}:
        thread.join(TIMEOUT_MS / 1000)


@pytest.fixture
def new_page(browser, _requests_end):
    """Opens a page with cookies of its own. Keywords are those of `Browser.new_context`."""
    contexts, errors = [], []

    def open_page(**options):
        context = browser.new_context(**{"locale": "pt-BR", **options})
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("weberror", lambda event: errors.append(event.error.message))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors, f"The browser reported errors: {errors}"


@pytest.fixture
def page(new_page):
    return new_page()
