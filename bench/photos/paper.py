"""A printed sheet, and what a child does to it with pencils and pens."""

from dataclasses import dataclass

import cv2
import numpy as np

from bench.photos.textures import grain, strokes, swell
from patchwork_doodle.photos.layout import PRINTED, Box
from patchwork_doodle.reports.qr import qr_modules

# fmt: off
COLOURS = np.array([
    (225, 45, 45), (245, 135, 30), (252, 222, 45), (250, 235, 100), (130, 200, 70), (30, 135, 70),
    (90, 185, 235), (35, 80, 190), (135, 70, 170), (245, 140, 180), (215, 50, 140), (140, 85, 45),
    (40, 180, 170), (245, 190, 150), (120, 120, 125),
], np.float32) / 255
PENS = np.array([
    (70, 70, 76), (85, 85, 90), (55, 55, 60), (25, 25, 30), (30, 45, 150), (45, 75, 185),
    (25, 25, 30), (70, 70, 76), (190, 35, 45), (25, 115, 70),
], np.float32) / 255
# fmt: on


@dataclass(frozen=True)
class Habits:
    """How one child colours and writes. Lengths are in millimetres."""

    tool: str
    pressure: float
    gap: float
    overrun: float
    outlines: bool
    pen: np.ndarray | None  # None writes in the patch's own colour
    pen_width: float
    pen_pressure: float
    height: float
    slant: float
    scatter: float
    reversed_digits: str
    rubbings: int

    @classmethod
    def random(cls, rng, untidy):
        """`untidy` runs from 0 to 1."""
        tool = rng.choice(["pencil", "wax", "felt"], p=[0.66, 0.12, 0.22])
        is_own_colour = tool == "pencil" and rng.random() < 0.1
        return cls(
            tool=tool,
            pressure=rng.uniform(0.4 - 0.18 * untidy, 0.55 if is_own_colour else 0.9),
            gap=rng.uniform(0.6, 1.2 + 1.3 * untidy),
            overrun=rng.uniform(0.2, 0.5) + 0.8 * untidy,
            outlines=rng.random() < 0.35,
            pen=None if is_own_colour else PENS[rng.integers(len(PENS))],
            pen_width=rng.uniform(0.35, 0.95 if tool == "felt" else 0.7),
            pen_pressure=rng.uniform(0.8 - 0.25 * untidy, 1),
            height=rng.uniform(4.6 - 0.8 * untidy, 7.2 + untidy),
            slant=rng.normal(0.02, 0.08 + 0.06 * untidy),
            scatter=0.6 + 0.8 * untidy,
            reversed_digits=rng.choice([*"134579"]) if rng.random() < 0.2 * untidy else "",
            rubbings=rng.poisson(0.5 + 3 * untidy),
        )


def cell_box(row, column):
    grid, side = PRINTED.grid, PRINTED.cell
    return Box(grid.x + column * side, grid.y + row * side, side, side)


class Paper:
    """The part of a sheet within `window`, at `scale` pixels a millimetre."""

    def __init__(self, rng, scale, window=PRINTED.paper):
        self.rng, self.scale, self.window = rng, scale, window
        self.shape = round(window.height * scale), round(window.width * scale)
        self.printed = np.full((*self.shape, 3), 255, np.uint8)
        self._drawn = np.ones((*self.shape, 3), np.float32)
        self._path = np.zeros(self.shape, np.float32)
        self._pens = np.zeros((*self.shape, 3), np.uint8)

    def print_sheet(self, code=None):
        """A likeness of the page that the service prints."""
        self._print_border()
        self.print_grid()
        for marker in PRINTED.markers:
            self._print_modules(marker.box, marker.modules)
        if code:
            self._print_modules(PRINTED.qr, qr_modules(code))
        for box in PRINTED.sums:
            for square in PRINTED.squares(box):
                self._outline(square.corners, (150, 153, 175), 0.2)
            self._outline(box.corners, (35, 38, 60), 0.4)
            self._print_words("+", box.x - 5, box.y + 7)
        for line, words in enumerate(["Write the number of the turn", "in every cell."]):
            self._print_words(words, 125, 22 + 5 * line)
        self._print_words("Name ____________________________", 13, 12)

    def print_grid(self, colour=(107, 111, 133), width=0.3, bold_width=0.6, bold_every=9):
        left, top, side, _ = PRINTED.grid
        for line in range(10):
            at, is_bold = line * PRINTED.cell, line % bold_every == 0
            pen = ((35, 38, 60), bold_width) if is_bold else (colour, width)
            self._outline([(left + at, top), (left + at, top + side)], *pen)
            self._outline([(left, top + at), (left + side, top + at)], *pen)

    def colour_in(self, cells, colour, habits):
        rng, scale = self.rng, self.scale
        corners = self._pixels([cell_box(*cell).corners for cell in cells])
        low = np.maximum(corners.min(axis=(0, 1)) - 4 * scale, 0).astype(int)
        high = (corners.max(axis=(0, 1)) + 4 * scale).astype(int)
        area = self._drawn[low[1] : high[1], low[0] : high[0]]
        shape = area.shape[:2]
        inside = np.zeros(shape, np.float32)
        for (left, top), _, (right, bottom), _ in (corners - low).round().astype(int):
            inside[top:bottom, left:right] = 1
        # Near an edge, this is the depth inside the patch, in millimetres.
        depth = (cv2.blur(inside, (int(6 * scale) | 1,) * 2) - 0.5) * 6
        is_felt = habits.tool == "felt"
        width = round(scale * (0.6 if habits.tool == "pencil" else 1.2))
        hatch = strokes(rng, shape, width, max(2, round(habits.gap * scale / 2) * 2))
        stray = 0.6 * swell(rng, shape, 4 * scale) + 1.2 * (hatch - 0.7) + rng.normal(-0.1, 0.4)
        reach = np.clip((depth + np.minimum(habits.overrun * stray, 2.4)) * 3 + 0.5, 0, 1)
        amount = np.minimum(hatch * 1.5, 0.85) + 0.15 * hatch if is_felt else 0.1 + 0.85 * hatch
        if not is_felt:
            tooth = 0.4 if habits.tool == "wax" else 0.22
            amount *= 1 + tooth * grain(rng, shape) + 0.16 * swell(rng, shape, 7 * scale)
        amount *= reach * (0.9 if is_felt else habits.pressure) * rng.uniform(0.8, 1.15)
        if habits.outlines:
            edge = np.abs(depth - 0.2 + 0.3 * swell(rng, shape, 6 * scale))
            amount += np.clip(1.3 - edge * 3.5, 0, 0.8)
        area *= 1 - np.clip(amount, 0, 1)[..., None] * (1 - colour)

    def write(self, text, box, hand, habits, colour=None, faint=1.0):
        """A number, perhaps with a star, somewhere about the middle of the box."""
        rng = self.rng
        height = habits.height * rng.uniform(0.85, 1.15)
        parts, right = [], 0.0
        for character in text:
            glyph = self._glyph(character, hand, habits) * height * rng.uniform(0.9, 1.1)
            if character == "*":
                glyph = glyph * rng.uniform(0.42, 0.7) - (0, height * rng.uniform(-0.05, 0.4))
            glyph = glyph + np.array([right - glyph[:, 0].min(), rng.normal(0, 0.05 * height)])
            right = glyph[:, 0].max() + height * rng.uniform(0.06, 0.3)
            parts.append(glyph)
        points = np.concatenate(parts)
        low, high = points.min(axis=0), points.max(axis=0)
        squeeze = min(1, box.width * rng.uniform(0.74, 0.92) / (high[0] - low[0] + 0.1))
        points = (points - (low + high) / 2) * (squeeze, squeeze**0.4)
        room = np.maximum((box.width, box.height) - np.ptp(points, axis=0), 0) / 2 + 0.4
        shift = np.clip(rng.normal(0, habits.scatter, 2), -room, room)
        pixels = self._pixels(points + shift + (box.x + box.width / 2, box.y + box.height / 2))
        x, y = np.clip(pixels.round().astype(int), 0, (self.shape[1] - 1, self.shape[0] - 1)).T
        self._path[y, x] = faint * rng.uniform(0.8, 1.1)
        pen = habits.pen if habits.pen is not None else PENS[0] if colour is None else colour * 0.62
        area = np.s_[max(y.min() - 4, 0) : y.max() + 5, max(x.min() - 4, 0) : x.max() + 5]
        self._pens[area] = 255 * (1 - pen)

    def rub_out(self, box, hand, habits):
        """The ghost of a number, and a smudge."""
        self.write(str(self.rng.integers(1, 19)), box, hand, habits, faint=self.rng.uniform(0, 0.1))
        (left, top), _, (right, bottom), _ = self._pixels(box.corners).astype(int)
        area = self._drawn[top:bottom, left:right]
        shape = area.shape[:2]
        blot = np.outer(np.hanning(shape[0]), np.hanning(shape[1])) ** 0.5
        blot *= self.rng.uniform(0.02, 0.13) * (1 + 0.4 * swell(self.rng, shape, 2 * self.scale))
        area *= 1 - blot[..., None] * (1 - COLOURS[self.rng.choice([-1, self.rng.integers(15)])])

    def picture(self, habits):
        spread = max(habits.pen_width * self.scale / 2.6, 0.55)
        ink = cv2.GaussianBlur(self._path, (0, 0), spread) * (3.6 * spread)
        ink *= 1 + 0.16 * grain(self.rng, self.shape)
        ink = cv2.merge([np.clip(ink, 0, 1) * (habits.pen_pressure / 255)] * 3)
        return (self._drawn * (1 - ink * self._pens) * self.printed).astype(np.uint8)

    def _glyph(self, character, hand, habits):
        rng = self.rng
        glyph = hand[character][rng.integers(len(hand[character]))]
        glyph = np.concatenate([glyph, glyph + 0.01])  # so that a tall one has no gaps
        draws = rng.standard_normal(8)
        turn, width = 0.08 * habits.scatter * draws[0], 0.95 + 0.11 * draws[1]
        if character in habits.reversed_digits and rng.random() < 0.7:
            width = -width
        glyph = glyph + 0.028 * habits.scatter * np.sin(
            glyph[:, ::-1] * (5 + 2 * draws[2:4]) + 9 * draws[4:6]
        )
        return glyph @ np.array([[width, turn], [-turn - habits.slant, 1]])

    def _pixels(self, points):
        return (np.asarray(points) - self.window[:2]) * self.scale

    def _outline(self, points, colour, width):
        """Level and upright lines, with the part-covered pixels at their edges."""
        pixels, half = self._pixels(points), width * self.scale / 2
        for ends in zip(pixels, np.roll(pixels, 1, axis=0)[: len(points) // 2 * 2], strict=True):
            low, high = np.minimum(*ends) - half, np.maximum(*ends) + half
            (left, top), (right, bottom) = np.maximum(low, 0).astype(int), high.astype(int) + 1
            area = self.printed[top:bottom, left:right]
            xs, ys = left + np.arange(area.shape[1]), top + np.arange(area.shape[0])
            across = np.minimum(xs + 1, high[0]) - np.maximum(xs, low[0])
            down = np.minimum(ys + 1, high[1]) - np.maximum(ys, low[1])
            cover = np.outer(down.clip(0), across.clip(0))[..., None]
            area[:] = np.minimum(area, 255 - cover * (255 - np.array(colour)))

    def _print_border(self):
        left, top, side, _ = PRINTED.grid
        middle = np.array([left, top]) + side / 2
        triangle = np.array([(0, -3.9), (5.5, -3.9), (2.75, -0.7)]) - side / 2
        for index in range(72):
            points = triangle + np.array([index % 18 * 5.5, 0])
            for _ in range(index // 18):
                points = points[:, ::-1] * (-1, 1)
            colour = (COLOURS[index % 8] * 200 + 40).tolist()
            cv2.fillPoly(self.printed, [self._pixels(points + middle).astype(np.int32)], colour)
        self._outline(PRINTED.grid.grown(4.5).corners, (35, 38, 60), 0.3)

    def _print_modules(self, box, modules):
        (left, top), _, (right, bottom), _ = self._pixels(box.corners).round().astype(int)
        area = self.printed[max(top, 0) : bottom, max(left, 0) : right]
        if area.shape[:2] == (bottom - top, right - left):
            large = np.kron(np.where(modules, 20, 255), np.ones((8, 8))).astype(np.uint8)
            area[:] = cv2.resize(large, area.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None]

    def _print_words(self, words, x, y):
        place = self._pixels((x, y)).astype(int).tolist()
        font, size = cv2.FONT_HERSHEY_SIMPLEX, self.scale / 9
        cv2.putText(self.printed, words, place, font, size, (35, 38, 60), 1, cv2.LINE_AA)
