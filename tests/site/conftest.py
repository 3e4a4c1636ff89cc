import pytest
from playwright.sync_api import expect, sync_playwright

from bench_site import chromium

PATIENCE = (
    120_000  # milliseconds. A wait ends as soon as it is met, so only a failure on a busy machine takes this long.
)
expect.set_options(timeout=PATIENCE / 4)


@pytest.fixture(scope="session")
def browser():
    if not chromium():
        pytest.fail("Install Chromium (sudo apt-get install chromium), or set CHROMIUM to its path.", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE)
    yield context.new_page()
    context.close()
