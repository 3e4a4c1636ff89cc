"""A Sphinx extension that puts each chapter's worksheet and worked notebook in the site's downloads/ folder."""

from pathlib import Path

from sphinx.application import Sphinx

from ..files import chapter_paths, write_whole
from ..publishing.questions import compile_all
from .notebooks import to_bytes
from .worksheets import with_install_hint, worked, worksheet


def write_notebooks(app: Sphinx) -> None:
    """Each is downloaded alone, so it links to no other."""
    if app.builder.format != "html":
        return
    folder = Path(app.outdir, "downloads")
    for path in compile_all(chapter_paths(Path(app.srcdir)).values()):
        write_whole(folder / "worksheets" / path.name, to_bytes(worksheet(path)))
        write_whole(folder / "worked" / path.name, to_bytes(with_install_hint(worked(path))))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_notebooks, priority=100)  # before the pages look for what they can link to
    return {"parallel_read_safe": True}
