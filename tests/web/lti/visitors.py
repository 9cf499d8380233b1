"""Someone with a browser that keeps cookies and posts forms, but runs no script."""

import re
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

import jwt
import orjson

from patchwork_doodle import Game, list_placements
from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.rules.game import Turn
from tests.web.lti.lms import unverified
from tests.web.lti.loopback import fetch

ABSENT = object()
PASSES = {"turns": [{}] * 18}


class Page(HTMLParser):
    """What the tests need of a response: its form, its links and the play page's set-up."""

    def __init__(self, response):
        super().__init__()
        self.response, self.text = response, response.get_data(as_text=True)
        self.status, self.headers = response.status_code, response.headers
        self.action, self.fields, self.links, self.assets, self.language = None, {}, [], [], None
        self.forms, self.embedded = {}, ""
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "html":
            self.language = attrs["lang"]
        elif tag == "form":
            self.action = attrs.get("action")
        elif tag == "iframe":
            self.embedded = attrs["srcdoc"]
        elif tag == "input" and attrs.get("type") == "hidden":
            self.fields[attrs["name"]] = attrs.get("value", "")
            self.forms.setdefault(self.action, {})[attrs["name"]] = attrs.get("value", "")
        elif tag == "a":
            self.links.append(attrs)
        elif tag in ("script", "link") and (url := attrs.get("src") or attrs.get("href")):
            self.assets.append(url)

    @property
    def refusal(self):
        """The code on a 4xx page."""
        assert 400 <= self.status < 500, self.text
        assert self.response.mimetype == "text/html"
        return re.search(r"<code>(\w+)</code>", self.text)[1]

    @property
    def setup(self):
        assert self.status == 200, self.text
        return orjson.loads(re.search(r'id="setup">(.*?)</script>', self.text, re.S)[1])

    @property
    def games(self):
        """The cells of each turn, for each game that the page can step through."""
        assert self.status == 200, self.text
        games = orjson.loads(re.search(r'id="work">(.*?)</script>', self.text, re.S)[1])["games"]
        return [[step["cells"] for step in steps[1:]] for steps in games if steps]

    @property
    def assignment(self):
        return decode_assignment(self.setup["assignment"])

    @property
    def lot(self):
        return self.assignment.lot_of(self.setup["player"])

    def policy(self, directive):
        policy = self.headers["Content-Security-Policy"]
        return re.search(rf"{directive} ([^;]*)", policy)[1].split()


class Visitor:
    def __init__(self, school, headers=None):
        self.school, self.lms = school, school.lms
        self.headers = headers or {}
        self.cookies = {}

    def request(self, method, url, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = self.headers | {"Cookie": cookies} | (headers or {})
        response = fetch(method, urljoin(self.school.tool_url, url), headers, body)
        for line in response.headers.getlist("Set-Cookie"):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies.pop(name, None)
            if "Max-Age=0" not in line:
                self.cookies[name] = value
        return Page(response)

    def get(self, url):
        return self.request("GET", url)

    def follow(self, url):
        page = self.get(url)
        return self.follow(page.headers["Location"]) if page.status == 302 else page

    def post(self, url, fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", url, urlencode(fields), headers)

    def submit(self, page, **fields):
        return self.post(page.action, page.fields | fields)

    def log_in(self, **launch):
        """The platform's page that is about to post the launch."""
        return self.follow(self.lms.login_url(**launch))

    def launch(self, claims=None, **launch):
        """`claims` are put in Open edX's own, or with `ABSENT` taken out, and signed again."""
        form = self.log_in(**launch)
        if not claims:
            return self.submit(form)
        return self.submit(form, id_token=self.signed(form, claims))

    def try_out(self, page):
        """The game, which a teacher reaches by a button."""
        return self.post("/lti/play", page.forms["/lti/play"]) if page.forms else page

    def best_game(self, page):
        body = orjson.dumps({"ticket": page.setup["delivery"]["ticket"]})
        answer = self.request("POST", "/lti/best-game", body, {"Content-Type": "application/json"})
        return answer.response.json["game"]

    def signed(self, form, changes=None, key=None, headers=None, algorithm="RS256"):
        claims = unverified(form.fields["id_token"]) | (changes or {})
        payload = orjson.dumps({name: v for name, v in claims.items() if v is not ABSENT})
        headers = {"kid": self.lms.key.key.key_id} if headers is None else headers
        key = self.lms.key.key.key if key is None else key
        return jwt.PyJWS().encode(payload, key, algorithm, headers)

    def send(self, page, game, **extra):
        delivery = page.setup["delivery"]
        body = orjson.dumps({"ticket": delivery["ticket"], "game": game} | extra)
        return self.request("POST", delivery["url"], body, {"Content-Type": "application/json"})

    def finish(self, page, game):
        """What the pupil is told about the grade."""
        answer = self.send(page, game)
        assert answer.status == 200, answer.text
        return answer.response.json


def tidy_game(assignment, lot):
    """A legal game that puts each card at its first free place, as the play page would send it."""
    game, sent = Game.begin(assignment.deal(lot), assignment.rules), {"turns": []}
    if patch := assignment.start_patch(lot):
        sent["start"] = _first_place(game, patch)
        game = game.with_start(patch, sent["start"])
    while not game.finished:
        cells = _first_place(game, game.offer.patches[0])
        game = game.play(Turn(cells))
        sent["turns"].append({"cells": cells})
    return sent


def tidy(page, turns=18):
    """With fewer turns the rest are passed, which earns less."""
    game = tidy_game(page.assignment, page.lot)
    return game | {"turns": game["turns"][:turns] + [{}] * (18 - turns)}


def cells_of(game):
    return [sorted(map(list, turn.get("cells", []))) for turn in game["turns"]]


def _first_place(game, patch):
    places = [sorted(map(tuple, place.cells)) for place in list_placements(game.grid, patch)]
    return min(places, key=lambda cells: sum(9 * row + column for row, column in cells), default=[])
