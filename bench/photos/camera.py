"""What a phone, a scanner or a grey copier makes of a sheet."""

import cv2
import numpy as np

from bench.photos.textures import grain, swell

KINDS = ("phone", "harsh", "scan", "grey")


def photograph(rng, sheet, kind, turns=None):
    """The picture of a whole sheet, and a function from the sheet's pixels to the picture's."""
    height, width = sheet.shape[:2]
    is_flat = kind in ("scan", "grey")
    long_side = int(rng.uniform(1500, 1750) if is_flat else rng.uniform(1400, 2000))
    size = np.array([long_side, long_side * 3 // 4])
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    homography = cv2.getPerspectiveTransform(corners, _place(rng, corners, size, kind))
    curl = {"phone": 0.004, "harsh": 0.007}.get(kind, 0.0004) * width * rng.uniform(0.2, 1)
    bend = cv2.merge([curl * swell(rng, (height, width), width * 0.7) for _ in "xy"])
    margin = width // 24
    paper = age_paper(rng, sheet, width / 190, kind)
    mesh = np.dstack(np.meshgrid(*(np.arange(n, dtype=np.float32) for n in (width, height))))
    paper = cv2.remap(paper, mesh + bend, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    white = np.percentile(paper[::16, ::16], 80, axis=(0, 1)).tolist()
    paper = cv2.copyMakeBorder(paper, 8, 8, margin, margin, cv2.BORDER_CONSTANT, value=white)
    table = (245,) * 3 if is_flat else (rng.uniform(40, 220) * rng.uniform(0.7, 1.1, 3)).tolist()
    shifted = homography @ np.array([[1, 0, -margin], [0, 1, -8], [0, 0, 1]])
    picture = cv2.warpPerspective(paper, shifted, size.tolist(), borderValue=table)
    picture = expose(rng, picture, long_side / 240, kind)
    turns = int(rng.integers(4)) if turns is None else turns

    def locate(points):
        points = np.array([(x, y) - bend[int(y), int(x)] for x, y in points])
        points, (across, down) = cv2.perspectiveTransform(points[None], homography)[0], size
        for _ in range(turns):
            points, across, down = np.c_[points[:, 1], across - points[:, 0]], down, across
        return points

    return np.ascontiguousarray(np.rot90(picture, turns)), locate


def age_paper(rng, sheet, scale, kind):
    """Fibres, blotches, creases, specks, and print that shows through from the back."""
    shape = sheet.shape[:2]
    tone = 1 + rng.uniform(0.003, 0.03) * grain(rng, shape, rng.choice([0.6, 1.0, 1.8]))
    tone += rng.uniform(0, 0.015) * swell(rng, shape, scale * rng.uniform(1.5, 8))
    marks = np.zeros(shape, np.uint8)
    for _ in range(rng.poisson(1.5 if kind == "harsh" else 0.5)):
        ends = (rng.uniform(-0.3, 1.3, (2, 2)) * shape[::-1]).astype(int).tolist()
        cv2.line(marks, *ends, int(rng.uniform(10, 55)), int(rng.integers(1, 4)))
    for _ in range(rng.poisson(6)):
        place = (rng.random(2) * shape[::-1]).astype(int).tolist()
        cv2.circle(marks, place, int(rng.integers(0, 3)), int(rng.uniform(30, 160)), -1)
    if rng.random() < 0.25:
        strength, size = int(rng.uniform(4, 24)), scale * rng.uniform(0.09, 0.3)
        for y in range(0, shape[0], int(size * 36)):
            words = "".join(rng.choice([*"aeilmnorst 0235 ABE"], 70))
            cv2.putText(marks, words, (0, y), cv2.FONT_HERSHEY_SIMPLEX, size, strength, 2)
    tone -= cv2.GaussianBlur(marks[:, ::-1], (0, 0), scale * 0.2) / np.float32(255)
    return cv2.multiply(sheet, cv2.merge([tone * 0.96] * 3), dtype=cv2.CV_8U)


def expose(rng, picture, scale, kind):
    """Light, lens, sensor and JPEG, on a picture with `scale` pixels a millimetre."""
    is_harsh, shape = kind == "harsh", picture.shape[:2]
    if kind in ("phone", "harsh"):
        picture = cv2.multiply(picture, _light(rng, shape, scale, is_harsh), scale=1 / 240)
    blur = scale * rng.uniform(
        *{"phone": (0.05, 0.2), "harsh": (0.12, 0.3)}.get(kind, (0.04, 0.12))
    )
    picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.8, 1.3), sigmaY=blur)
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    saturation = 0 if kind == "grey" else rng.uniform(0.6 if is_harsh else 0.8, 1.25)
    picture = cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0)
    noise = [grain(rng, shape, 0.6) for _ in range(3)]
    noise = cv2.merge([noise[0]] * 3 if kind == "grey" else [n + noise[0] for n in noise])
    level = rng.uniform(0.5, 4 if is_harsh else 2.2)
    picture = cv2.addWeighted(picture, 1, noise, level, 0, dtype=cv2.CV_8U)
    if rng.random() < 0.6:
        amount, soft = rng.uniform(0.2, 1.1), cv2.GaussianBlur(picture, (0, 0), scale * 0.25)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    white = rng.uniform(215, 255) if kind in ("scan", "grey") else 255
    curve = 255 * np.minimum(np.arange(256) / white, 1) ** rng.uniform(0.8, 1.4)
    picture = cv2.LUT(picture, curve.astype(np.uint8))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45 if is_harsh else 65, 92))]
    return cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)


def _place(rng, corners, size, kind):
    """Where the sheet's corners fall: askew and in perspective, but all in the picture."""
    tilt, angle = {"phone": (0.022, 0.06), "harsh": (0.04, 0.12)}.get(kind, (0, 0.012))
    angle = rng.normal(0, angle)
    points = corners + rng.normal(0, tilt * corners.max(), (4, 2))
    points = points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points -= points.min(axis=0)
    points *= (size / points.max(axis=0)).min() * rng.uniform(0.62 if tilt else 0.8, 0.95)
    return (points + (size - points.max(axis=0)) * rng.uniform(0.3, 0.7, 2)).astype(np.float32)


def _light(rng, shape, scale, is_harsh):
    """Uneven and tinted, and often with the shadow of a hand, whose light is another colour."""
    small, scale = (shape[0] // 6, shape[1] // 6), scale / 6
    level = rng.uniform(0.45, 0.85) if is_harsh else rng.uniform(0.7, 1)
    light = level * (1 + (0.1 if is_harsh else 0.05) * swell(rng, small, 90 * scale))
    warmth = rng.normal(0.03, 0.11 if is_harsh else 0.055)
    light = light[..., None] * np.array([1 + warmth, 1 + rng.normal(0, 0.02), 1 - 1.3 * warmth])
    if rng.random() < (0.85 if is_harsh else 0.35):
        shadow, middle = np.zeros(small, np.float32), rng.random(2) * small[::-1]
        for reach in (1, 0.4, 0.4):
            axes = (rng.uniform((30, 18), (110, 50)) * scale * (1, reach**1.5)).astype(int).tolist()
            place = (middle + rng.normal(0, 18 * scale, 2)).astype(int).tolist()
            cv2.ellipse(shadow, place, axes, rng.uniform(0, 180), 0, 360, 1, -1)
        shadow = cv2.GaussianBlur(shadow, (0, 0), scale * rng.uniform(1.2, 8))
        depth = rng.uniform(0.25, 0.55) if is_harsh else rng.uniform(0.1, 0.35)
        light *= 1 - shadow[..., None] * depth * (1 + rng.normal(0, 0.08) * np.array([1, 0, -1]))
    return cv2.resize(np.clip(light * 240, 0, 255).astype(np.uint8), shape[::-1])
