import nbformat
import pytest

from loader import ROOT, chapters
from ml_exercises.teaching.export import main


def test_the_sources_arrive_whole_and_the_next_command_is_quoted(tmp_path, capsys):
    folder = tmp_path / "my work; echo"
    main([str(folder)])
    for name in "_config.yml", "_toc.yml", "book/intro.md", "book/_static/book.css", "book/01-naive-bayes.ipynb":
        assert (folder / name).read_bytes() == (ROOT / name).read_bytes()
    assert f"jupyter lab '{folder}/book'" in capsys.readouterr().out


@pytest.mark.parametrize("options", [[], ["--no-solutions"]])
def test_a_changed_file_is_left_alone_and_named_and_a_missing_one_comes_back(tmp_path, capsys, options):
    main([str(tmp_path), *options])
    edited, deleted, untouched = (tmp_path / "book" / path.name for path in chapters()[:3])
    edited.write_text("my own work")
    deleted.unlink()
    capsys.readouterr()
    main([str(tmp_path), *options])
    report = capsys.readouterr().out
    assert edited.read_text() == "my own work" and deleted.exists()
    assert str(edited) in report and untouched.name not in report


def test_a_handout_has_statements_hints_and_turns_only(tmp_path):
    main([str(tmp_path), "--no-solutions"])
    assert {path.suffix for path in tmp_path.rglob("*.*")} == {".ipynb"}
    for path in chapters():
        notebook = nbformat.read(tmp_path / "book" / path.name, as_version=4)
        nbformat.validate(notebook)
        text = "\n".join(cell.source for cell in notebook.cells)
        assert all(wanted in text for wanted in ("## The exercise", "<summary>Hint", "%%your_turn"))
        assert not any(word in text for word in ("#### Solution", "<summary>Answer", "derive(", "## Check it"))


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Cannot write to"):
        main([str(tmp_path / "taken")])
