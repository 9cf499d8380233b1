"""How each platform takes a score. Open edX's checks are its own; the other two are imitations."""

from datetime import datetime

from tests.lti.open_edx import LtiAgsScore, LtiAgsScoreSerializer, ValidationError


class Gradebook:
    """`refusal` answers a status and a body, or None to take the score."""

    line_item_query = ""
    filters_results = True
    spends_hints = True

    def __init__(self):
        self.scores = {}
        self.outsiders = set()

    def grade(self, link, user):
        return self.scores.get((link, user), {}).get("scoreGiven")

    def enter(self, link, user, given, maximum=100, timestamp="2020-01-01T00:00:00+00:00"):
        """A grade from earlier, or from the teacher's own hand."""
        self.scores[link, user] = {
            "userId": user,
            "scoreGiven": given,
            "scoreMaximum": maximum,
            "timestamp": timestamp,
        }

    def post(self, link, score):
        refusal = self.refusal(score, self.scores.get((link, score["userId"])))
        if not refusal:
            self.scores[link, score["userId"]] = score  # even a lower one
        return refusal or (200, {})

    def results(self, link, user):
        return [
            {"userId": who, "resultScore": s["scoreGiven"], "resultMaximum": s["scoreMaximum"]}
            for (where, who), s in list(self.scores.items())
            if where == link and (who == user or not self.filters_results)
        ]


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
    line_item_query = "?type_id=7"

    def refusal(self, score, last):
        if score["userId"] in self.outsiders:
            return 400, {"status": 400, "reason": "Incorrect score received"}
        if last and int(_time(last).timestamp()) >= int(_time(score).timestamp()):
            return 409, {"status": 409}
        return None


class Canvas(Gradebook):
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
