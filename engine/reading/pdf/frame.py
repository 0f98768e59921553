"""From a PDF's own coordinates to an upright page."""

from typing import NamedTuple


class Matrix(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d = outer[:4]
        return Matrix(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            *outer.apply(self.e, self.f),
        )


def upright(box: tuple[float, float, float, float], turns: int) -> Matrix:
    """For a page whose text runs `turns` quarter turns anticlockwise from the x axis. The new y runs downwards."""
    left, bottom, right, top = box
    return (
        Matrix(1, 0, 0, -1, -left, top),
        Matrix(0, 1, 1, 0, -bottom, -left),
        Matrix(-1, 0, 0, 1, right, -bottom),
        Matrix(0, -1, -1, 0, top, right),
    )[turns]
