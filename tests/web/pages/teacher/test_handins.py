from base64 import b64encode
from io import BytesIO

import pytest
import segno
from PIL import Image


def frame(picture, kind="JPEG"):
    saved = BytesIO()
    picture.save(saved, kind)
    return {"frame": b64encode(saved.getvalue()).decode()}


def test_every_qr_code_in_a_frame_is_read(ask):
    scene = Image.new("L", (640, 640), 255)
    assert ask("/pages/frame", frame(scene)) == {"texts": []}
    for place, text in enumerate(["one", "two"]):
        drawn = BytesIO()
        segno.make_qr(text).save(drawn, "png", scale=6)
        scene.paste(Image.open(drawn), (300 * place, 100))
    assert sorted(ask("/pages/frame", frame(scene))["texts"]) == ["one", "two"]


@pytest.mark.parametrize(
    "body",
    [
        frame(Image.new("L", (721, 8))),
        frame(Image.new("L", (8, 8)), "PNG"),
        {"frame": frame(Image.effect_noise((64, 64), 50))["frame"][:800]},
        {"frame": ""},
    ],
    ids=["large", "not a JPEG", "cut short", "empty"],
)
def test_a_bad_frame_is_refused(client, body):
    response = client.post("/pages/frame", json=body)
    assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, "/frame")
