"""The messages that reading gives: a refused file, an unreadable pupil, or a notice."""

from patchwork_doodle.grading.classes import OverBudgetError
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.submissions import Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import PatchworkError


def phrase(key: str, /, **facts: object) -> Phrase:
    return Phrase(f"class_files.{key}", facts)


def notice(key: str, pupils: tuple[int, ...] = (), /, **facts: object) -> Notice:
    """The key is the notice's code, a dot, and the variant of its sentence."""
    return Notice(key.partition(".")[0], phrase(f"notice.{key}", **facts), pupils)


class ClassFileError(PatchworkError):
    """The file as a whole cannot be graded. `reason` says why, for a teacher."""

    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(reason.say("en"))
        self.code, self.reason = code, reason


def refusal(key: str, /, **facts: object) -> ClassFileError:
    """The key is the refusal's code, a dot, and the variant of its sentence."""
    return ClassFileError(key.partition(".")[0], phrase(f"refusal.{key}", **facts))


class ClassTooLargeError(OverBudgetError):
    """A limit is passed by the class as a whole, which may come from several files."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.reason = phrase(f"refusal.too_large.{key}", **facts)


class UnreadableWorkError(PatchworkError):
    """One pupil cannot be read. The others still can."""

    def __init__(self, place: Phrase, cause: str, /, **facts: object) -> None:
        super().__init__(cause)
        self.work = unreadable(place, phrase(f"cause.{cause}", **facts))


def unreadable(place: Phrase, cause: Phrase) -> Unreadable:
    return Unreadable(phrase("place.and_cause", place=place, cause=cause))
