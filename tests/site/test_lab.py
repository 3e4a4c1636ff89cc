"""Worksheets and worked notebooks in plain JupyterLab, used with ordinary habits."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from loader import chapters, read
from ml_exercises.teaching.export import export

OPTIONS = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]
NUMBERS = [3, 5, 13]
PANEL = "window.jupyterapp.shell.currentWidget"


class Lab:
    """One reader's JupyterLab, opened as `make lab` opens it."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.notebook = page.locator(".jp-NotebookPanel:visible")

    def wait_for(self, path):
        ready = f"{PANEL}?.context?.path === path && {PANEL}.sessionContext.kernelDisplayStatus === 'idle'"
        self.page.wait_for_function(f"path => {ready}", arg=path)

    def open(self, number, link):
        [chapter] = chapters(f"{number:02}")
        row = self.notebook.get_by_role("row").filter(has=self.page.get_by_role("cell", name=f"{number}. "))
        row.first.get_by_role("link", name=link).click()
        path = f"{'worksheets' if link == 'Worksheet' else 'book'}/{chapter.name}"
        self.wait_for(path)
        return self.folder / path

    def command(self, name):
        self.page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)

    def restart_and_run_all(self):
        self.command("notebook:clear-all-cell-outputs")
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.command("notebook:run-all-cells")

    def cell(self, text):
        return self.notebook.locator(".jp-CodeCell", has=self.page.locator(".cm-content", has_text=text)).first

    def type_at_end(self, cell, text):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Shift+Enter")

    def saved(self, path):
        self.command("docmanager:save")
        return read(path)


@pytest.fixture
def lab(page, tmp_path):
    folder = tmp_path / "my work"
    settings = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME", "DATA")}
    command = [Path(sys.executable).with_name("ml-exercises"), folder, "--chapters", *map(str, NUMBERS)]
    with subprocess.Popen(
        [*command, "--lab", *OPTIONS], env=os.environ | settings, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None and not list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):
                time.sleep(0.2)
            [record] = tmp_path.glob("RUNTIME/jpserver-*.json")
            info = json.loads(record.read_text())
            expect.set_options(timeout=60_000)
            page.set_viewport_size({"width": 1280, "height": 12_000})  # JupyterLab draws only the cells in view
            page.goto(f"{info['url']}?token={info['token']}")
            opened = Lab(page, folder)
            opened.wait_for("start.ipynb")
            yield opened
        finally:
            server.terminate()


def errors(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", []) if output.output_type == "error"]


def test_shift_enter_from_top_to_bottom_reveals_nothing_and_changes_nothing(lab):
    path = lab.open(3, "Worksheet")
    cells = read(path).cells
    lab.notebook.get_by_role("heading").first.click()
    for _ in cells:
        lab.page.keyboard.press("Shift+Enter")
    expect(lab.notebook.get_by_text("No answer yet")).to_have_count(sum("%%your_turn " in c.source[:12] for c in cells))
    expect(lab.notebook.get_by_text("Problem 1.").first).to_be_visible()
    expect(lab.notebook.locator("details[open]")).to_have_count(0)
    saved = lab.saved(path)
    assert len(saved.cells) == len(cells) + 1 and not errors(saved) and "**Solution" not in json.dumps(saved)
    # A correction would still reach this copy: the export finds nothing of the reader's in it.
    (lab.folder / ".ml-exercises.json").unlink()
    assert not export(lab.folder, solutions=True, chapters=NUMBERS).held_back

    lab.page.set_viewport_size({"width": 1280, "height": 900})
    lab.notebook.get_by_role("link", name="the solution of this part").last.click()
    lab.wait_for(f"book/{path.name}")
    expect(lab.notebook.locator(".jp-Cell.jp-mod-active summary", has_text="Answer")).to_be_in_viewport()


def test_scratch_cells_change_no_verdict_and_survive_a_restart(lab):
    path = lab.open(5, "Worksheet")
    scratch, turn = lab.notebook.locator(".jp-CodeCell", has_text="# Scratch work"), lab.cell("%%your_turn vc")
    lab.type_at_end(turn, "n")
    expect(turn.locator(".jp-OutputArea")).to_contain_text("Run the first code cell")
    lab.command("notebook:run-all-cells")
    lab.type_at_end(scratch.nth(0), "x, w, n, y = 1, [2], 2, None; twice = lambda v: 2 * v")
    lab.type_at_end(scratch.nth(1), "twice(21 * n)")
    lab.type_at_end(turn, " + 1")
    for _ in range(2):
        expect(scratch.nth(1).locator(".jp-OutputArea")).to_contain_text("84")
        expect(turn.locator(".jp-OutputArea")).to_contain_text("Right")
        lab.restart_and_run_all()
    lab.type_at_end(turn, " + n")
    expect(turn.locator(".jp-OutputArea")).to_contain_text("Wrong")
    assert not errors(lab.saved(path))


def test_an_edited_experiment_shows_its_result_before_any_claim_fails(lab):
    path = lab.open(13, "Worked notebook")
    lab.page.set_viewport_size({"width": 1280, "height": 30_000})
    lab.command("notebook:run-all-cells")
    assert not errors(lab.saved(path))
    slider = lab.notebook.locator(".book-figure:has(input)").first
    slider.locator("input").press("Home")
    expect(slider.locator("img").first).to_be_visible()

    [original] = [cell.source for cell in read(path).cells if "mu=0.7, steps=2000" in cell.source]
    experiment = lab.cell("rank_one_descent(wine, start")
    for edit, failures in ("mu=0.7, steps=3", 1), ("mu=0.5, steps=2000", 0):
        experiment.locator(".cm-content").fill(original.replace("mu=0.7, steps=2000", edit))
        lab.page.keyboard.press("Control+Enter")
        expect(experiment.locator(".jp-OutputArea").get_by_text("This no longer holds: this")).to_have_count(failures)
        expect(experiment.locator(".jp-OutputArea table")).to_be_visible()
