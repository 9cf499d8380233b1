"""The platform of the tests: Open edX's LTI code behind a few routes."""

import itertools
from collections import defaultdict, deque
from functools import cache
from html import escape
from typing import NamedTuple

import jwt
import orjson
from werkzeug import Request, Response

from patchwork_doodle.web.lti.keys import generate_pem
from tests.web.lti import open_edx
from tests.web.lti.gradebooks import OpenEdx

CLIENT_ID = "patchwork-client"
DEPLOYMENT_ID = "deployment-1"
LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
SERVICES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULTS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
REGISTRATION_TOKEN = "a-registration-token"
PUPIL_NAME = "Pinco Pallino"
PUPIL_EMAIL = "pinco@school.example"


@cache
def pem(name):
    """Keys are slow to make, so each name has one for the whole run."""
    return generate_pem()


@cache
def platform_key(name):
    return open_edx.PlatformKeyHandler(pem(name), name)


def json_response(document, status=200, headers=None):
    return Response(orjson.dumps(document), status, headers, content_type="application/json")


class Call(NamedTuple):
    route: str
    request: Request


class Lms:
    """Answers queued in `mishaps[route]` replace the real ones. `gates[route]` holds them up."""

    def __init__(self, tool_url):
        self.url = None  # known once it is served
        self.tool_url = tool_url
        self.key = platform_key("platform-1")
        self._spent_hints = set()
        self._further_claims = {}
        self._visits = itertools.count()
        self.begin_afresh()

    def begin_afresh(self):
        self.gradebook = OpenEdx()
        self.links = {}
        self.members = None  # a list, once the administrator grants it
        self.calls = []
        self.mishaps = defaultdict(deque)
        self.gates = {}

    @property
    def registration(self):
        return {
            "issuer": self.url,
            "client_id": CLIENT_ID,
            "deployment_ids": [DEPLOYMENT_ID, "deployment-2"],
            "auth_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "jwks_url": f"{self.url}/jwks",
        }

    def requests_to(self, route):
        return [call.request for call in self.calls if call.route == route]

    def login_url(self, user="pupil-1", role="student", link="link-1", deep_linking=False, **asked):
        """`review` is the user whom Moodle's Grade analysis names. `target` is a URL to launch."""
        launch = open_edx.Lti1p3LaunchData(
            user_id=f"{user}#{next(self._visits)}",  # so that each visit has a hint of its own
            external_user_id=user,
            user_role=role,
            config_id=self.url,
            resource_link_id=link,
            message_type="LtiDeepLinkingRequest" if deep_linking else "LtiResourceLinkRequest",
        )
        self._further_claims[launch.user_id] = self._claims(**asked)
        consumer = self._consumer(link)
        consumer.launch_url = asked.get("target", consumer.launch_url)
        return consumer.prepare_preflight_url(launch)

    def _claims(self, review=None, target=None, choosing=None):
        claims = {LTI + "tool_platform": {"product_family_code": self.gradebook.family}}
        if review is not None:
            claims[LTI + "message_type"] = "LtiSubmissionReviewRequest"
        if review:
            claims[LTI + "for_user"] = {"user_id": review}
        if target:
            claims[LTI + "target_link_uri"] = target
        if choosing:
            claims[DEEP_LINKING + "deep_linking_settings"] = choosing | {
                "deep_link_return_url": f"{self.url}/link-1/link",
                "accept_types": ["ltiResourceLink"],
            }
        return claims

    def course_url(self, **launch):
        """A page that shows the tool in a frame."""
        return f"{self.url}/course?{orjson.dumps(launch).hex()}"

    def __call__(self, environ, start_response):
        request = Request(environ)
        request.get_data()
        route = request.path.rpartition("/")[2]
        self.calls.append(Call(route, request))
        if gate := self.gates.get(route):
            assert gate.wait(60)
        if self.mishaps[route]:
            response = self.mishaps[route].popleft()
        else:
            response = getattr(self, f"_{route}", lambda _: Response(status=404))(request)
        return response(environ, start_response)

    def _consumer(self, link=""):
        launch_url = f"{self.tool_url}/lti/launch"
        consumer = open_edx.LtiAdvantageConsumer(
            iss=self.url,
            lti_oidc_url=f"{self.tool_url}/lti/login",
            lti_launch_url=launch_url,
            client_id=CLIENT_ID,
            deployment_id=DEPLOYMENT_ID,
            rsa_key=None,
            rsa_key_id=None,
            redirect_uris=[launch_url],
            tool_keyset_url=f"{self.tool_url}/lti/jwks",
        )
        consumer.key_handler = self.key
        line_item = f"{self.url}/lineitems/{link}{self.gradebook.line_item_query}"
        consumer.enable_ags(f"{self.url}/lineitems", line_item)
        consumer.enable_deep_linking(launch_url, f"{self.url}/{link}/link")
        if self.members is not None:
            consumer.enable_nrps(f"{self.url}/members")
        return consumer

    def _course(self, request):
        url = self.login_url(**orjson.loads(bytes.fromhex(request.query_string.decode())))
        frame = f'<iframe name="tool" title="Tool" src="{escape(url)}" width="1100" height="800">'
        return Response(f"<!doctype html><h1>Course</h1>{frame}</iframe>", mimetype="text/html")

    def _auth(self, request):
        hint = request.args["lti_message_hint"]
        if self.gradebook.spends_hints and hint in self._spent_hints:
            return Response("This hint is spent.", 400)
        self._spent_hints.add(hint)
        launch = open_edx.get_data_from_cache(hint)
        assert request.args["login_hint"] == launch.external_user_id
        consumer = self._consumer(launch.resource_link_id)
        consumer.set_user_data(launch.external_user_id, launch.user_role, PUPIL_NAME, PUPIL_EMAIL)
        consumer.set_resource_link_claim(launch.resource_link_id)
        consumer.set_launch_presentation_claim("iframe")
        consumer.set_context_claim("class-2b")
        link = self.links.get(launch.resource_link_id)
        if link and launch.message_type != "LtiDeepLinkingRequest":
            consumer.set_dl_content_launch_parameters(link.get("url"), link["custom"])
        fields = consumer.generate_launch_request(request.args)
        claims = unverified(fields["id_token"]) | self._further_claims[launch.user_id]
        if custom := self.gradebook.custom(launch.external_user_id):
            claims[LTI + "custom"] = custom | claims.get(LTI + "custom", {})
        fields["id_token"] = self.key.encode_and_sign(claims)
        inputs = "".join(
            f'<input type="hidden" name="{name}" value="{escape(value)}">'
            for name, value in fields.items()
        )
        form = (
            f'<form method="post" action="{escape(request.args["redirect_uri"])}">{inputs}</form>'
        )
        return Response(f"{form}<script>document.forms[0].submit()</script>", mimetype="text/html")

    def _jwks(self, _):
        return json_response(self._consumer().get_public_keyset())

    def _link(self, request):
        (item,) = self._consumer().check_and_decode_deep_linking_token(request.form["JWT"])
        claims = unverified(request.form["JWT"])
        assert (claims["iss"], claims["aud"]) == (CLIENT_ID, self.url)  # Open edX checks neither
        serializer = open_edx.LtiDlLtiResourceLinkSerializer(data=item)
        serializer.is_valid(raise_exception=True)
        self.links[request.path.split("/")[1]] = item | serializer.validated_data
        return Response("<h1>Saved</h1>", mimetype="text/html")

    def _token(self, request):
        try:
            return json_response(self._consumer().access_token(request.form))
        except jwt.PyJWTError:
            return json_response({"error": "invalid_grant"}, 400)

    def _results(self, request):
        if not self._allows(request, RESULTS_SCOPE):
            return Response(status=401)
        assert request.headers["Accept"] == "application/vnd.ims.lis.v2.resultcontainer+json"
        results = self.gradebook.results(_link_of(request), request.args.get("user_id"))
        page, headers = self._page(request, results)
        return json_response(page, headers=headers)

    def _members(self, request):
        if not self._allows(request, MEMBERS_SCOPE):
            return Response(status=401)
        assert request.headers["Accept"].endswith("nrps.v2.membershipcontainer+json")
        page, headers = self._page(request, self.members)
        return json_response({"members": page}, headers=headers)

    def _page(self, request, items):
        first = int(request.args.get("from", 0))
        end = first + (self.gradebook.page_size or len(items))
        links = f'<{request.url}>; rel="current", <{request.base_url}?from={end}>; rel="next"'
        return items[first:end], {"Link": links} if end < len(items) else {}

    @property
    def configuration(self):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/jwks",
            "registration_endpoint": f"{self.url}/register",
        }

    def _configuration(self, _):
        return json_response(self.configuration)

    def _register(self, request):
        if request.authorization.token != REGISTRATION_TOKEN:
            return Response(status=401)
        granted = request.json[TOOL_CONFIGURATION] | {"deployment_id": DEPLOYMENT_ID}
        return json_response(request.json | {"client_id": CLIENT_ID, TOOL_CONFIGURATION: granted})

    def _scores(self, request):
        if not self._allows(request, SCORE_SCOPE):
            return Response(status=401)
        assert request.content_type == "application/vnd.ims.lis.v1.score+json"
        status, body = self.gradebook.post(_link_of(request), request.json)
        return json_response(body, status)

    def _allows(self, request, scope):
        try:
            return self._consumer().check_token(request.authorization.token, [scope])
        except jwt.PyJWTError:
            return False


def unverified(token):
    return jwt.decode(token, options={"verify_signature": False})


def _link_of(request):
    return request.path.split("/")[2]
