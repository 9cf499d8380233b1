"""Reads the QR codes in one frame from a camera."""

from io import BytesIO

MAX_FRAME_SIDE = 720


def read_qr_codes(jpeg: bytes) -> list[str]:
    """Raises `ValueError` unless the frame is a small JPEG. It needs the `photos` extra."""
    import zxingcpp
    from PIL import Image

    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as frame:
            if max(frame.size) > MAX_FRAME_SIDE:
                raise ValueError(f"A frame has at most {MAX_FRAME_SIDE} pixels a side.")
            grey = frame.convert("L")
    except (OSError, Image.DecompressionBombError):
        raise ValueError("A frame must be a JPEG.") from None
    only_qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    return [str(found.text) for found in zxingcpp.read_barcodes(grey, only_qr)]
