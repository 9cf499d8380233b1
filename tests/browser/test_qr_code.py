"""The QR codes that the play page draws, read back by another program."""

import random

import segno
import zxingcpp

from tests.browser.pupil import qr_picture

DRAW = """async (texts) => {
  const main = document.querySelector("script[type=module]").src;
  const { drawQrCode } = await import(new URL("qr-code.js", main));
  return texts.map((text) => drawQrCode(text).querySelector("path").getAttribute("d"));
}"""
LONGEST = 1273


def test_a_link_of_any_length_reads_back_with_no_correction_from_the_smallest_code(visit):
    chance = random.Random(1)
    lengths = [*range(5, 140, 14), *range(140, LONGEST, 38), LONGEST]
    texts = ["a" + "".join(chance.choices("PD1-%&=#/az", k=length - 1)) for length in lengths]
    versions = set()
    for text, path in zip(texts, visit("/").evaluate(DRAW, texts), strict=True):
        read = zxingcpp.read_barcode(qr_picture(path))
        version = segno.make_qr(text, error="l", boost_error=False, mask=0).version
        assert (read.text, read.extra["Version"], read.extra["UEC"]) == (text, str(version), 1)
        versions.add(version)
    assert versions == set(range(1, 26))
