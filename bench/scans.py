"""JPEGs, PNGs and PDFs written by hand: as a copier makes them, and as none should."""

import struct
import zlib

import cv2

A4 = (595, 842)


def jpeg_of(picture, *options):
    bgr = picture[..., ::-1] if picture.ndim == 3 else picture
    return cv2.imencode(".jpg", bgr, options)[1].tobytes()


def with_orientation(jpeg, orientation):
    """As a phone marks a photo that it took on its side."""
    tiff = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(tiff) + 8) + b"Exif\0\0" + tiff + jpeg[2:]


def with_size(jpeg, width, height):
    """Only its header changes."""
    frame = max(jpeg.find(b"\xff\xc0"), jpeg.find(b"\xff\xc2")) + 5
    return jpeg[:frame] + struct.pack(">HH", height, width) + jpeg[frame + 4 :]


def png_of(width, height, packed, depth=8, colours=2, more=()):
    header = struct.pack(">IIBBBBB", width, height, depth, colours, 0, 0, 0)
    chunks = [(b"IHDR", header), *more, (b"IDAT", packed), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks
    )


def packed(piece, count):
    """The piece, repeated and compressed, without ever being whole in memory."""
    packer = zlib.compressobj(1)
    return b"".join([*(packer.compress(piece) for _ in range(count)), packer.flush()])


def stream(content, facts=""):
    return f"<<{facts}/Length {len(content)}>>\nstream\n".encode() + content + b"\nendstream"


def image(content, width, height, coding="DCTDecode", colours="RGB"):
    facts = f"/Width {width}/Height {height}/BitsPerComponent 8/ColorSpace/Device{colours}"
    return stream(content, f"/Subtype/Image{facts}/Filter/{coding}")


def pdf_of(pages, things=(), size=A4, page_facts="", trailer=""):
    """Each page is a stream, and may draw `/X0`, `/X1`… of the things: objects 3, 4 and so on."""
    first = 3 + len(things)
    names = "".join(f"/X{place} {3 + place} 0 R" for place in range(len(things)))
    kids = " ".join(f"{first + 2 * place} 0 R" for place in range(len(pages)))
    shared = f"/MediaBox[0 0 {size[0]} {size[1]}]/Resources<</XObject<<{names}>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}{shared}>>".encode(),
        *things,
    ]
    for content in pages:
        page = f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{page_facts}>>"
        objects += [page.encode(), content]
    file, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n".encode() + body + b"\nendobj\n"
    count = len(objects) + 1
    end = f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + f"xref\n0 {count}\n{table}{end}".encode()


def filled_by(place, size=A4):
    return stream(f"{size[0]} 0 0 {size[1]} 0 0 cm /X{place} Do".encode())


def scan_of(pages, **options):
    """Each page is a list of one or two pictures, which share an A4 sheet from the top down."""
    things, contents = [], []
    for pictures in pages:
        drawing = ""
        for place, picture in enumerate(pictures):
            height, width = picture.shape[:2]
            scale = min(A4[0] / width, A4[1] / len(pictures) / height)
            bottom = A4[1] - place * A4[1] / 2 - height * scale
            drawing += f"q {width * scale} 0 0 {height * scale} 0 {bottom} cm /X{len(things)} Do Q "
            things.append(image(jpeg_of(picture, cv2.IMWRITE_JPEG_QUALITY, 85), width, height))
        contents.append(stream(drawing.encode()))
    return pdf_of(contents, things, **options)


def locked_pdf():
    lock = f"/Filter/Standard/V 1/R 2/P -1/O<{'ab' * 32}>/U<{'cd' * 32}>"
    return pdf_of([stream(b"")], trailer=f"/Encrypt<<{lock}>>/ID[<01><01>]")


def nested_pdf(depth=12, times=10):
    """Each form draws the next many times over: a few kilobytes that would draw for years."""
    forms = [
        stream(
            b"/X Do " * times,
            f"/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X {4 + level} 0 R>>>>",
        )
        for level in range(depth)
    ]
    last = stream(b"0 0 1 1 re f", "/Subtype/Form/BBox[0 0 9 9]")
    return pdf_of([stream(b"/X0 Do")] * 2, [*forms, last])
