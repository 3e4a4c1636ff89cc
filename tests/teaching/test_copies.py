"""A reader's folder gets each correction, and loses no work."""

import json
import os

import pytest

from ml_exercises.files import write_whole
from ml_exercises.teaching.copies import RECORD, Delivery, deliver
from ml_exercises.teaching.notebooks import code, markdown, notebook, to_bytes

NAME = "worksheets/one.ipynb"


def version(number):
    return {NAME: to_bytes(notebook([markdown(f"# Version {number}\n\nText"), code("1 + 1")]))}


def edit(path, change):
    saved = json.loads(path.read_bytes())
    change(saved)
    path.write_text(json.dumps(saved))


def run_and_save(saved):
    title, sum_ = saved["cells"]
    title |= {"source": title["source"].splitlines(keepends=True), "metadata": {"jp-MarkdownHeadingCollapsed": True}}
    sum_ |= {"execution_count": 1, "outputs": [{"output_type": "stream"}], "metadata": {"scrolled": True, "tags": []}}
    saved["cells"].append(code(""))
    saved["metadata"]["language_info"]["version"] = "3.13.1"


@pytest.mark.parametrize("change", [lambda saved: None, run_and_save])
def test_a_copy_that_was_at_most_run_keeps_its_outputs_until_there_is_a_correction(tmp_path, change):
    assert deliver(tmp_path, version(1)) == Delivery(written=[NAME])
    edit(tmp_path / NAME, change)
    saved = (tmp_path / NAME).read_bytes()
    assert deliver(tmp_path, version(1)) == Delivery() and (tmp_path / NAME).read_bytes() == saved
    assert deliver(tmp_path, version(2)) == Delivery(refreshed=[NAME])
    assert (tmp_path / NAME).read_bytes() == version(2)[NAME]


@pytest.mark.parametrize(
    "change",
    [
        lambda saved: saved["cells"][1].update(source="1 + 2"),
        lambda saved: saved["cells"][1].update(cell_type="raw"),
        lambda saved: saved["cells"][0].update(attachments={"proof.png": {"image/png": "AAAA"}}),
        lambda saved: saved["cells"][0].update(metadata={"slideshow": {"slide_type": "slide"}}),
        lambda saved: saved["cells"].append(markdown("My proof")),
        lambda saved: saved["cells"].pop(),
        lambda saved: saved["cells"].reverse(),
        lambda saved: saved["metadata"].update(authors=["Me"]),
        lambda saved: saved.update(cells=None),
    ],
)
def test_a_changed_copy_is_never_touched_and_each_correction_is_mentioned_once(tmp_path, change):
    deliver(tmp_path, version(1))
    edit(tmp_path / NAME, change)
    mine = (tmp_path / NAME).read_bytes()
    deliveries = [deliver(tmp_path, version(number)) for number in (1, 2, 2)]
    assert deliveries == [Delivery(), Delivery(held_back=[NAME]), Delivery()] and (tmp_path / NAME).read_bytes() == mine


@pytest.mark.parametrize("record", ["", "[]", '{"format": 2, "files": {}}'])
def test_without_a_readable_record_a_copy_that_differs_is_the_readers(tmp_path, record):
    deliver(tmp_path, version(1))
    (tmp_path / RECORD).write_text(record)
    assert deliver(tmp_path, version(2)) == Delivery(held_back=[NAME])


def test_an_empty_file_is_replaced_and_a_link_is_not(tmp_path):
    (tmp_path / "empty.md").touch()
    (tmp_path / "link.md").symlink_to(tmp_path / "elsewhere.md")
    delivery = deliver(tmp_path, {"empty.md": b"new", "link.md": b"new"})
    assert delivery == Delivery(refreshed=["empty.md"], held_back=["link.md"]) and (tmp_path / "link.md").is_symlink()


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_folder_as_it_was(tmp_path, monkeypatch, error):
    def fail(_):
        raise error

    write_whole(tmp_path / "old", b"whole")
    monkeypatch.setattr(os, "fsync", fail)
    for name in "old", "new":
        with pytest.raises(type(error)):
            write_whole(tmp_path / name, b"other")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("old", b"whole")]
