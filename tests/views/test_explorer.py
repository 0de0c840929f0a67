"""What an explorer gives to a reader who cannot see it."""

from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.style import subplots


def test_what_draw_returns_is_read_out():
    figure, ax = subplots("Squares")

    def draw(x):
        ax.plot(x, x * x, "o")
        return f"{x} squared is {x * x}"

    explorer = Explorer(figure, "A number and its square", draw, x=Slider("x", [2, 3], 2))
    slider, spoken, _ = explorer.widget.children
    slider.value = 3
    assert spoken.children[0].value == "3 squared is 9"
