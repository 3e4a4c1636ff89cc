import matplotlib.pyplot as plt
import pytest

from helpers import slider


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("γ = 1e-07", "γ = 10⁻⁷"),
        ("from -2.5e+03 to 1e−10", "from -2.5 × 10³ to 10⁻¹⁰"),
        ("11e-02", "11 × 10⁻²"),
        ("step 1 of 8: e-1, 0.001", "step 1 of 8: e-1, 0.001"),
    ],
)
def test_a_label_writes_a_power_of_ten_as_mathematics(shown, label, written):
    slider(plt.figure(figsize=(1, 1)), str, [label], start=0, caption="c", alt="a")
    assert f"<output>{written}</output>" in shown[0]["text/html"]
