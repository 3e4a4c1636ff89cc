"""A chapter in plain JupyterLab, worked as a new reader would work it."""

import json
import os
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from ml_exercises.teaching.export import export


@pytest.fixture
def lab(tmp_path):
    export(tmp_path, solutions=True)
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME", "DATA")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.news_url=None"]
    command = [sys.executable, "-m", "jupyterlab", tmp_path / "book", *options, "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(command, env=os.environ | folders, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                if list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):
                    break
                time.sleep(0.2)
            [record] = tmp_path.glob("RUNTIME/jpserver-*.json")
            info = json.loads(record.read_text())
            yield f"{info['url']}lab/tree/12-l1-vs-l2.ipynb?token={info['token']}"
        finally:
            server.terminate()


def test_working_an_exercise(page, lab):
    expect.set_options(timeout=60_000)
    page.set_viewport_size({"width": 1280, "height": 12_000})  # JupyterLab draws only the cells in view
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible()
    turn = page.locator(".jp-CodeCell", has_text="%%your_turn").nth(2)  # in part (b), below a folded solution
    name = re.search(r"\w+_answer", turn.inner_text())[0]
    solution = page.get_by_text("Step 1").locator("visible=true")
    expect(solution).to_have_count(0)

    def command(action):
        page.evaluate("action => window.jupyterapp.commands.execute(action)", action)

    turn.locator(".cm-content").click()
    command("notebook:run-all-above")
    for code, verdict in [
        (f"{name}.check([0, 0, 0, 3])", "Right"),
        (f"{name}.check([0.5, 0.5])", "Expected a vector of 4 entries"),
        (f"{name}.check(np.array([[0, 0, 0, 6]]) / 2)", "Right"),
        (f"{name}.check([7, 1, 1, 4])", "Wrong"),
        (f"{name}.check([7, 1, 1, 4])", "Wrong"),
        ("sp = np = q = w = γ = derive = None; undefined", "NameError"),
    ]:
        turn.locator(".cm-content").fill(f"%%your_turn\n{code}")
        command("notebook:run-cell")
        expect(turn.locator(".jp-OutputArea")).to_contain_text(verdict)

    expect(solution).to_have_count(0)
    command("notebook:run-all-cells")
    slider = page.locator(".book-figure:has(input)").first
    slider.locator("input").press("Home")
    expect(slider.locator("img").first).to_be_visible()
    slider.locator("input").press("End")
    expect(slider.locator("img").last).to_be_visible()
    expect(page.locator(".jp-OutputArea", has_text="Traceback")).to_have_count(1)  # only the reader's own
