"""Record what matplotlib would paint, as strokes that static/explorer.js paints again on a canvas.

A layer stamps shapes at places in one style: a line is one shape, dots are one shape at many places, and a
text is a shape for each letter. Frames share most of their layers, and each is kept once.
"""

import json
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

_UNIT = 8  # coordinates are whole eighths of a pixel, from the bottom left
_COMMANDS: dict[Any, str] = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}


class Recorder(RendererBase):
    """Draw a frame's artists with this, and then ``take`` the numbers of their layers."""

    def __init__(self, figure: Any) -> None:
        super().__init__()
        self._agg = figure.canvas.get_renderer()
        self._size = figure.bbox.size
        self._tables: dict[str, dict[str, int]] = {"shapes": {}, "styles": {}, "layers": {}}
        self._outlines: dict[str, Any] = {}
        self._letters: dict[tuple[str, float, float], int] = {}
        self._frame: list[int] = []
        # Most paths and texts come back in many frames, and working them out is most of the build.
        self._paths: dict[Any, int] = {}
        self._texts: dict[Any, tuple[list[int], Any]] = {}

    def take(self) -> list[int]:
        frame, self._frame = self._frame, []
        return frame

    def tables(self) -> dict[str, Any]:
        tables = {name: list(map(json.loads, table)) for name, table in self._tables.items()}
        return {"size": (_UNIT * self._size).tolist(), **tables}

    def _number(self, table: str, entry: Any) -> int:
        return self._tables[table].setdefault(json.dumps(entry), len(self._tables[table]))

    def _shape(self, path: Path, transform: Any, **cleaning: Any) -> int:
        arrays = path.vertices, path.codes, transform.get_matrix()
        same = (*(np.asarray(array).tobytes() for array in arrays), *cleaning.values())
        if same not in self._paths:
            self._paths[same] = self._number("shapes", self._commands(path, transform, **cleaning))
        return self._paths[same]

    @staticmethod
    def _commands(path: Path, transform: Any, **cleaning: Any) -> str:
        """A path as SVG's relative commands, which compress well."""
        commands, here, start = [], np.zeros(2, int), np.zeros(2, int)
        for points, code in path.iter_segments(transform, **cleaning):
            if code == Path.CLOSEPOLY:
                commands.append("z")
                here = start
                continue
            points = np.rint(_UNIT * points).astype(int).reshape(-1, 2)
            commands.append(_COMMANDS[code] + " ".join(map(str, (points - here).ravel().tolist())))
            here = points[-1]
            start = here if code == Path.MOVETO else start
        return "".join(commands)

    def _stamp(self, gc: Any, fill: Any, shapes: list[int], places: Any, outlined: bool = True) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            raise NotImplementedError("the site cannot move hatching, or what is clipped to a curved shape")
        style: dict[str, Any] = {}
        if fill is not None:
            alpha = gc.get_alpha() if gc.get_forced_alpha() or len(fill) == 3 else fill[3]
            style["fillStyle"] = to_hex((*fill[:3], alpha), keep_alpha=True)
        if outlined and gc.get_linewidth():
            point = _UNIT * self.points_to_pixels(1)
            style["strokeStyle"] = to_hex(gc.get_rgb(), keep_alpha=True)
            style["lineWidth"] = round(point * gc.get_linewidth(), 1)
            style["lineCap"] = gc.get_capstyle().replace("projecting", "square")
            style["lineJoin"] = gc.get_joinstyle()
            dashes = gc.get_dashes()[1]
            style["dashes"] = [] if dashes is None else [round(point * dash, 1) for dash in dashes]
        if gc.get_clip_rectangle():
            style["clip"] = [round(_UNIT * side) for side in gc.get_clip_rectangle().bounds]
        steps = np.diff(np.rint(_UNIT * np.asarray(places)).astype(int), axis=0, prepend=0).ravel().tolist()
        if steps:
            self._frame.append(self._number("layers", [self._number("styles", style), shapes, steps]))

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        clip = (0, 0, *self._size) if rgbFace is None else None
        shape = self._shape(path, transform, clip=clip, simplify=path.should_simplify and rgbFace is None)
        self._stamp(gc, rgbFace, [shape], [(0, 0)])

    def draw_markers(
        self, gc: Any, marker_path: Any, marker_trans: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        places = trans.transform(path.vertices)
        shape = self._shape(marker_path, marker_trans)
        self._stamp(gc, rgbFace, [shape], places[np.isfinite(places).all(axis=1)])

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        if (same := (s, prop.copy(), angle)) not in self._texts:
            self._texts[same] = self._set(s, prop, angle)
        shapes, places = self._texts[same]
        self._stamp(gc, gc.get_rgb(), shapes, places + (x, y), outlined=False)

    def _set(self, s: str, prop: Any, angle: float) -> tuple[list[int], Any]:
        """The shape of each letter of a line, and its place from the line's start."""
        font = text_to_path._get_font(prop)  # with the fonts that it falls back on
        glyphs, *_ = text_to_path.get_glyphs_with_font(font, s, self._outlines)
        scale = self.points_to_pixels(prop.get_size_in_points()) / text_to_path.FONT_SCALE
        turn = Affine2D().scale(scale).rotate_deg(angle)
        glyphs = [glyph for glyph in glyphs if len(self._outlines[glyph[0]][0])]  # a space has no outline
        for name, *_ in glyphs:
            if (name, scale, angle) not in self._letters:
                self._letters[name, scale, angle] = self._shape(Path(*self._outlines[name]), turn)
        places = turn.transform(np.reshape([glyph[1:3] for glyph in glyphs], (-1, 2)))
        return [self._letters[name, scale, angle] for name, *_ in glyphs], places

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return tuple(self._size)

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        return self._agg.get_text_width_height_descent(s, prop, ismath)

    def points_to_pixels(self, points: Any) -> Any:
        return self._agg.points_to_pixels(points)
