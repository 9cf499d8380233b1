"""How each platform takes a score.

Open edX's checks are its own. Moodle's imitate a running 4.5, and Canvas's its source.
"""

import math
from datetime import datetime

from tests.web.lti.open_edx import LtiAgsScore, LtiAgsScoreSerializer, ValidationError

LONG_AGO = "2020-01-01T00:00:00+00:00"


class Gradebook:
    """`refusal` answers a status and a body, or None to take the score."""

    family = "openedx"
    page_size = None
    line_item_query = ""
    filters_results = True
    spends_hints = True

    def __init__(self):
        self.scores = {}
        self.outsiders = set()
        self.groups = {}

    def custom(self, user):
        """The custom parameters that the platform adds to a launch."""
        return {}

    def grade(self, link, user):
        return self.scores.get((link, user), {}).get("scoreGiven")

    def enter(self, link, user, given, maximum=100, timestamp=LONG_AGO, comment=None):
        """A grade from earlier, or from the teacher's own hand."""
        self.scores[link, user] = {
            "userId": user,
            "scoreGiven": given,
            "scoreMaximum": maximum,
            "timestamp": timestamp,
            "comment": comment,
        }

    def comment(self, link, user):
        return self.scores[link, user]["comment"]

    def edit_comment(self, link, user, comment):
        self.scores[link, user]["comment"] = comment

    def let_time_pass(self):
        for score in self.scores.values():
            score["timestamp"] = LONG_AGO

    def post(self, link, score):
        refusal = self.refusal(score, self.scores.get((link, score["userId"])))
        if not refusal:
            self.take(link, score)
        return refusal or (200, {})

    def take(self, link, score):
        self.scores[link, score["userId"]] = dict(score)  # even a lower one

    def results(self, link, user):
        return [
            {"userId": who} | self.result(link, score)
            for (where, who), score in list(self.scores.items())
            if where == link and (user in (who, None) or not self.filters_results)
        ]

    def result(self, link, score):
        return {
            "resultScore": score["scoreGiven"],
            "resultMaximum": score["scoreMaximum"],
            "comment": score["comment"],
        }


class OpenEdx(Gradebook):
    filters_results = False
    spends_hints = False

    def refusal(self, score, last):
        earlier = last and LtiAgsScore(timestamp=_time(last))
        serializer = LtiAgsScoreSerializer(instance=earlier, data=score)
        if not serializer.is_valid():
            return 400, serializer.errors
        try:
            LtiAgsScore(**serializer.validated_data).full_clean(exclude=["line_item"])
        except ValidationError as error:
            return 400, error.message_dict
        return None


class Moodle(Gradebook):
    """`grade` is the tool's last. A result is the final grade, whether it is hidden or not."""

    family = "moodle"
    line_item_query = "?type_id=7"

    def __init__(self, steps=None):
        super().__init__()
        self.steps = steps
        self.overrides = {}
        self.is_locked = False

    def custom(self, user):
        return {"groups": self.groups.get(user, "")}

    def hide(self, link, user):
        """Saving "Edit grade" without an override empties the comment."""
        self.edit_comment(link, user, None)

    def restore(self, link, as_link):
        """A restored course has new ids for its links and groups."""
        for (where, user), score in list(self.scores.items()):
            if where == link:
                self.scores[as_link, user] = score | {"timestamp": LONG_AGO}
        self.groups = {user: f"{ids}0" for user, ids in self.groups.items()}

    def override(self, link, user, given):
        """What the teacher types. None is a cell that she has emptied."""
        if (link, user) not in self.scores:
            self.enter(link, user, None)
        self.overrides[link, user] = given

    def refusal(self, score, last):
        if score["userId"] in self.outsiders:
            return "400 Incorrect score received", []
        if last and int(_time(last).timestamp()) >= int(_time(score).timestamp()):
            return "409 Refusing score with an earlier timestamp", []
        return (500, []) if self.is_locked else None

    def take(self, link, score):
        cell = link, score["userId"]
        if cell in self.overrides:
            self.scores[cell]["scoreGiven"] = score["scoreGiven"]  # and not the comment
        else:
            super().take(link, score)

    def result(self, link, score):
        result = super().result(link, score)
        if self.steps:
            step = max(1, math.floor(score["scoreGiven"] * self.steps / 100 + 0.5))
            result |= {"resultScore": step, "resultMaximum": self.steps}
        result["resultScore"] = self.overrides.get((link, score["userId"]), result["resultScore"])
        return {} if result["resultScore"] is None else result


class Canvas(Gradebook):
    family = "canvas"
    page_size = 2

    def custom(self, user):
        return {"groups": self.groups.get(user, "1"), "confined": user in self.groups}

    def refusal(self, score, last):
        if score["userId"] in self.outsiders:
            return 422, canvas_error("User not found in course or is not a student")
        if score["scoreGiven"] < 0:
            return 422, canvas_error("ScoreGiven must be greater than or equal to 0")
        if last and _time(last) > _time(score):
            new, old = score["timestamp"], last["timestamp"]
            return 400, canvas_error(
                f"Provided timestamp of {new} before last updated timestamp of {old}"
            )
        return None


def canvas_error(message):
    return {"errors": {"message": message}}


def _time(score):
    return datetime.fromisoformat(score["timestamp"])
