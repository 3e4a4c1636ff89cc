import pytest


@pytest.fixture
def shown(monkeypatch):
    """Everything that the helpers display: Markdown as text, figures as their bundles."""
    outputs = []
    for module in "helpers.notebook", "helpers.plots":
        monkeypatch.setattr(f"{module}.display", lambda item, **_: outputs.append(getattr(item, "data", item)))
    return outputs
