"""What the costliest photos and PDFs take to read or refuse, under a cap on memory. Linux only.

    python -m bench.costly_photos [NAME ...]

Each goes through the route, in a new process that may allocate 512 MiB. Time is CPU time, with that
of the processes that decode its pages. Memory is the peak resident size: the service's, and that
of the largest such process.

`crowd` sends a real worker the costliest files all at once, and adds up its processes' memory.
"""

import os
import re
import resource
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

MIB = 2**20
CAP = 512 * MIB
READ = "/v1/sheets/read"
FIFTY = (8160, 6144)


def files():
    import cv2
    import numpy as np

    from bench import scans
    from bench.photos.simulator import simulate

    def sheet(size, kind="phone"):
        picture = simulate(1, kind).picture
        is_turned = (len(picture) > picture.shape[1]) != (size[1] > size[0])
        return cv2.resize(np.rot90(picture) if is_turned else picture, size)

    def progressive(sampling):
        options = (cv2.IMWRITE_JPEG_PROGRESSIVE, 1, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling)
        return scans.jpeg_of(sheet(FIFTY), *options)

    def blank_png(width, height, channels=3, depth=8, more=()):
        rows = scans.packed(bytes(1 + width * channels * depth // 8), height)
        return scans.png_of(width, height, rows, depth, {1: 0, 3: 2, 4: 6}[channels], more)

    def one_image(content, *facts):
        return scans.pdf_of([scans.filled_by(0)], [scans.image(content, *facts)])

    def padded(content):
        return content.ljust(40 * MIB, b" ")

    def bomb(piece, count):
        return scans.pdf_of([scans.stream(scans.packed(piece, count), "/Filter/FlateDecode")] * 2)

    return {
        "no photo": lambda: b"hello",
        "the page's photo": lambda: scans.jpeg_of(sheet((2400, 1800))),
        "12 MP JPEG": lambda: scans.jpeg_of(sheet((4032, 3024))),
        "23 MP, not reduced": lambda: scans.jpeg_of(sheet((4790, 4790))),
        "50 MP JPEG": lambda: padded(scans.jpeg_of(sheet(FIFTY))),
        "50 MP progressive": lambda: padded(progressive(cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420)),
        "the same, 4:4:4": lambda: progressive(cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
        "50 MP PNG": lambda: padded(blank_png(*FIFTY)),
        "50 MP PNG, 16 bits": lambda: blank_png(*FIFTY, 4, 16),
        "12 MP PNG, alpha": lambda: blank_png(4000, 3000, 4),
        "PNG of texts": lambda: blank_png(
            9, 9, more=[(b"zTXt", b"a\0\0" + scans.packed(bytes(MIB), 7))] * 900
        ),
        "a billion pixels": lambda: blank_png(32_000, 32_000, 1),
        "JPEG of padding": lambda: b"\xff\xd8".ljust(40 * MIB, b"\xff"),
        "40 pages, 300 dpi": lambda: scans.scan_of([[sheet((2480, 1754), "scan")] * 2] * 40),
        "a page at 600 dpi": lambda: padded(scans.scan_of([[sheet((4960, 7016), "scan")]])),
        "50 MP in a PDF": lambda: padded(
            one_image(scans.packed(bytes(3 * FIFTY[0]), FIFTY[1]), *FIFTY, "FlateDecode")
        ),
        "a billion in a PDF": lambda: one_image(
            scans.packed(bytes(32_000), 32_000), 32_000, 32_000, "FlateDecode", "Gray"
        ),
        "a lying image": lambda: one_image(
            scans.with_size(scans.jpeg_of(sheet((99, 99))), 32_000, 32_000), 99, 99
        ),
        "a huge page": lambda: scans.pdf_of([scans.stream(b"")], size=(10**6, 10**6)),
        "1,000 pages": lambda: scans.pdf_of([scans.stream(b"")] * 1000),
        "PDF of spaces": lambda: bomb(b" " * MIB, 1024),
        "PDF of strokes": lambda: bomb(b"0 0 m 595 842 l S " * 1000, 200),
        "nested forms": scans.nested_pdf,
        "locked": scans.locked_pdf,
    }


def peak_of(process_id):
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024


def is_decoder(process_id):
    return b"decoder.py" in Path(f"/proc/{process_id}/cmdline").read_bytes()


def watch_children(peaks):
    listing = Path(f"/proc/self/task/{os.getpid()}/children")
    while True:
        with suppress(OSError, TypeError):  # it has just ended
            for child in listing.read_text().split():
                if is_decoder(child):
                    peaks.append(peak_of(child))
        time.sleep(0.005)


def serve_one(length):
    from patchwork_doodle.web.app import create_app

    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    client, peaks = create_app({"PATCHWORK_LOG_LEVEL": "error"}).test_client(), [0]
    threading.Thread(target=watch_children, args=[peaks], daemon=True).start()
    body = {"wsgi.input": sys.stdin.buffer, "CONTENT_LENGTH": length}
    started = time.thread_time()
    answer = client.post(READ, environ_overrides=body).json
    seconds = time.thread_time() - started + sum(os.times()[2:4])
    codes = Counter(problem["code"] for problem in answer.get("problems", ()))
    outcome = answer.get("detail") or ", ".join(codes) or f"{len(answer['sheets'])} read"
    print(f"{seconds:6.2f} s {peak_of('self'):4} + {max(peaks):3} MiB  {outcome}")


def resident_mib(process_id):
    """With that of its children."""
    folder = Path(f"/proc/{process_id}")
    try:
        own = int(re.search(r"VmRSS:\s*(\d+)", (folder / "status").read_text())[1]) // 1024
        children = " ".join(path.read_text() for path in folder.glob("task/*/children")).split()
        decoders = [each for each in children if is_decoder(each)]
    except (OSError, TypeError):  # it has just ended
        return 0
    return own + sum(map(resident_mib, decoders))


def crowd():
    from tests.servers import call, running_service

    makers = files()
    names = ["23 MP, not reduced", "50 MP progressive", "PDF of spaces", "50 MP PNG"]
    scans = [makers[name]().ljust(40 * MIB) for name in names]
    photos = [makers["12 MP JPEG"]().ljust(6 * MIB)] * 5
    with running_service() as service, ThreadPoolExecutor(len(scans + photos)) as senders:
        [worker], peak = service.worker_ids(), 0
        sent = [senders.submit(call, service.port, READ, each) for each in scans + photos]
        while not all(each.done() for each in sent):
            peak = max(peak, resident_mib(worker))
            time.sleep(0.01)
        print(f"crowd: {peak} MiB; statuses {[each.result().status for each in sent]}")


def main():
    if "crowd" in sys.argv[1:] or not sys.argv[1:]:
        crowd()
    for name, make in files().items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            content = make()
            print(f"{name:20}{len(content) / MIB:5.1f} MiB", end="", flush=True)
            program = f"from bench.costly_photos import serve_one; serve_one('{len(content)}')"
            one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
            subprocess.run([sys.executable, "-c", program], input=content, env=one_thread)


if __name__ == "__main__":
    main()
