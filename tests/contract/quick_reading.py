"""Runs in a server. Schemathesis sends the spec's one picture with dozens of different queries.

What depends on the pixels alone is worked out once. All that a query can change is done each time.
"""

from hashlib import sha256

from patchwork_doodle.photos import reading, views


def _once_for_each_picture(work):
    known = {}

    def remembered(picture, *rest):
        key = picture.shape, sha256(picture.tobytes()).digest(), repr(rest)
        if key not in known:
            known[key] = work(picture, *rest)
        return known[key]

    return remembered


def install():
    view_sheets = views.view_sheets
    views.view_sheets = _once_for_each_picture(lambda *given: tuple(view_sheets(*given)))
    reading.look_at = _once_for_each_picture(reading.look_at)
