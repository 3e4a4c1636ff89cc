import pytest


@pytest.fixture
def prover_alone(monkeypatch):
    """The judge raises no objection, so that it cannot hide a fault of the prover."""
    monkeypatch.setattr("ml_exercises.derivations.chain.objection", lambda *_, **__: "")
