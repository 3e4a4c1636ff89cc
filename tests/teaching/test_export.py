"""The ml-exercises command."""

import json
import re
import shutil

import nbformat
import pytest
import yaml

from execute import execute
from loader import ROOT, chapters, read
from ml_exercises.commands.export import main
from ml_exercises.publishing.cells import question_name, role
from ml_exercises.publishing.questions import compiled
from ml_exercises.teaching.notebooks import relink

SAMPLES = ROOT / "tests" / "samples"
[THREE], [FOURTEEN] = chapters("03"), chapters("14")


def markdown_of(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    main([str(folder)])
    return folder


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_worksheet_has_every_task_and_nothing_else_of_its_chapter(everything, path):
    original, sheet, data = read(path).cells, read(everything / "worksheets" / path.name), compiled(path)
    nbformat.validate(sheet)
    tasks = [cell.id for cell in original if role(cell) in ("opening", "statement", "hint", "question")]
    assert [cell.id for cell in sheet.cells if cell.id in {cell.id for cell in original}] == tasks
    first, *others = (cell.source for cell in sheet.cells if cell.cell_type == "code")
    names = [question_name(cell) for cell in original if role(cell) == "question"]
    expected = [f"%%your_turn {name}\n" for name in [*names, *(f"{name} 1" for name in data["practice"])]]
    assert sorted(source for source in others if not source.startswith("# Scratch")) == sorted(expected)
    assert first.startswith("# Run this cell first") and first.endswith(f'open_worksheet("{path.stem}")')
    text = markdown_of(everything / "worksheets" / path.name)
    assert all(option in text for question in data["questions"].values() for option in question.get("choices") or ())
    assert "<summary>Answer" not in text and "<summary>Solution" not in text
    places = re.findall(r"#cell-id=([\w-]+)", text)
    assert places and set(places) <= {cell.id for cell in original if role(cell) in ("answer", "fold")}


def test_the_notation_page_can_be_tried_and_holds_no_answer(tmp_path):
    main([str(tmp_path), "--no-solutions", "--chapters", "3"])
    path = tmp_path / "worksheets" / "notation.ipynb"
    sheet = read(path)
    sheet.cells[-1].source += "(x + 1)^2 - (x - 1)^2\n= 4x"
    assert "Answer(" not in path.read_text("utf-8")
    assert "Right." in json.dumps(execute(path, sheet).notebook.cells[-1].outputs)


def test_a_diagram_comes_as_a_picture(everything):
    [cell] = [cell for cell in read(everything / "worksheets" / FOURTEEN.name).cells if "attachments" in cell]
    assert all(f"(attachment:{name})" in cell.source and "image/png" in data for name, data in cell.attachments.items())


def test_a_worked_notebook_is_its_source_with_plots_and_references_folded(everything):
    copy, original = read(everything / "book" / THREE.name).cells, read(THREE).cells
    assert [cell.source for cell in copy] == [cell.source for cell in original]
    assert {role(cell) for cell in copy if "jupyter" in cell.metadata} == {"plot", "references"}


@pytest.mark.parametrize("options", [[], ["--no-solutions"]])
@pytest.mark.parametrize("numbers", [["3", "14"], ["6"], []])
def test_every_link_leads_to_a_file_that_was_written(tmp_path, options, numbers):
    main([str(tmp_path), *options, *(["--chapters", *numbers] if numbers else [])])
    written = [int(path.name[:2]) for path in sorted(tmp_path.glob("worksheets/[0-9]*"))]
    assert written == (list(map(int, numbers)) or list(range(1, len(chapters()) + 1)))
    assert (tmp_path / "book").exists() == (not options)
    for page in [*tmp_path.rglob("*.ipynb"), *tmp_path.rglob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md))[#)]", markdown_of(page)):
            assert (page.parent / target).exists(), f"{page} links to {target}"
    if not options:
        toc = yaml.safe_load((tmp_path / "_toc.yml").read_text("utf-8"))
        listed = {toc["root"], *(entry["file"] for part in toc["parts"] for entry in part["chapters"])}
        assert listed == {f"book/{path.stem}" for path in tmp_path.glob("book/*")}


def test_relinking_leaves_other_brackets_and_outside_links_alone():
    text = "$[0, 1)$, $f[i](x)$, [on $[a]$](a.ipynb#b), [gone](c.md#d), [here](#e), [web](https://example.org/a.md)"
    expected = "$[0, 1)$, $f[i](x)$, [on $[a]$](../a.ipynb#b), gone, here, [web](https://example.org/a.md)"
    assert relink(text, {"a.ipynb": "../a.ipynb"}) == expected


def test_a_later_chapter_joins_the_start_page(tmp_path):
    for number in "3", "14":
        main([str(tmp_path), "--chapters", number])
    assert all(f"worksheets/{path.name}" in markdown_of(tmp_path / "start.ipynb") for path in (THREE, FOURTEEN))


def test_a_second_run_says_nothing_of_the_readers_work_and_brings_back_a_missing_file(tmp_path, capsys):
    folder = tmp_path / "my work; echo"
    main([str(folder), "--chapters", "3"])
    assert f"-m jupyterlab '{folder}/start.ipynb'" in capsys.readouterr().out
    edited, deleted = folder / "worksheets" / THREE.name, folder / "book" / THREE.name
    edited.write_text("my own work")
    deleted.unlink()
    main([str(folder), "--chapters", "3"])
    assert edited.read_text() == "my own work" and deleted.exists()
    assert THREE.name not in capsys.readouterr().out


def test_the_first_releases_copies_are_refreshed_unless_changed(tmp_path, capsys):
    shutil.copytree(SAMPLES / "first-release", tmp_path / "book")
    run, edited = tmp_path / "book" / THREE.name, tmp_path / "book" / FOURTEEN.name
    notebook = read(run)
    notebook.cells[1].execution_count = 1
    nbformat.write(notebook, run)
    edited.write_text(edited.read_text("utf-8").replace("check(...)", "check(1)", 1), "utf-8")
    mine = edited.read_bytes()
    main([str(tmp_path), "--chapters", "3", "14"])
    assert markdown_of(run) != markdown_of(SAMPLES / "first-release" / THREE.name) and edited.read_bytes() == mine
    report = capsys.readouterr().out
    assert FOURTEEN.name in report and THREE.name not in report


@pytest.mark.parametrize("changed", [False, True])
def test_a_first_release_handout_gives_way_to_its_worksheet_unless_changed(tmp_path, changed):
    shutil.copytree(SAMPLES / "reader-folders" / "first-release-handout", tmp_path, dirs_exist_ok=True)
    handout = tmp_path / "book" / THREE.name
    notebook = json.loads(handout.read_bytes())
    if changed:
        notebook["cells"][0]["source"].append("My note.")
    handout.write_text(json.dumps(notebook))
    main([str(tmp_path), "--no-solutions", "--chapters", "3"])
    assert handout.exists() == changed and (tmp_path / "worksheets" / THREE.name).exists()


def test_a_stored_folder_is_still_understood_and_its_worksheet_still_runs(tmp_path):
    shutil.copytree(SAMPLES / "reader-folders" / "record-format-1", tmp_path, dirs_exist_ok=True)
    sheet = tmp_path / "worksheets" / THREE.name
    answered = sheet.read_bytes()
    main([str(tmp_path), "--chapters", "3"])
    assert sheet.read_bytes() == answered and "Worked notebook" in markdown_of(tmp_path / "start.ipynb")
    run = execute(sheet, read(sheet))
    shown = [json.dumps(cell.outputs) for cell in run.notebook.cells if cell.source.startswith("%%your_turn")]
    assert not run.failure and [text for text in shown if "No answer yet" not in text and "Right" not in text] == []
    assert sum("Right." in text for text in shown) == 1


def test_worksheets_alone_in_a_folder_that_has_solutions_say_so(tmp_path, capsys):
    for options in [], ["--no-solutions"]:
        main([str(tmp_path), "--chapters", "3", *options])
    assert "may hold solutions" in capsys.readouterr().out and (tmp_path / "book" / THREE.name).exists()


def test_wrong_arguments_get_a_message(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Cannot write to"):
        main([str(tmp_path / "taken"), "--chapters", "3"])
    for arguments, cause in ([str(tmp_path), "--chapters", "3", "99"], "no chapter 99"), ([str(ROOT)], "own sources"):
        with pytest.raises(SystemExit):
            main(arguments)
        assert cause in capsys.readouterr().err
