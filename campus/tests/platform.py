"""An LTI platform on loopback. lti1p3platform makes its launches and tokens and checks ours.

Only the routing, the course page and the storage are written here.
"""

import json
import threading
import time
from html import escape
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from urllib.parse import parse_qsl
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.response import generate_next_link
from pylti1p3.dynamic_registration import generate_key_pair

from campus.lti.messages import CORE, IN_A_COURSE, MARK_SCOPES, MEMBERS_SCOPE
from campus.lti.registering import TOOL

PAGE_SIZE = 2


class Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **_):
        return self._registration


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint
        return self

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data, **_):
        return launch_data


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True

    def handle_error(self, *_):
        """A caller that has given up on a slow answer."""


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


class Campus:
    def __init__(self):
        self.server = make_server("127.0.0.1", 0, self._serve, Server, Quiet)
        # Another site than Recreo's 127.0.0.1, as far as cookies go.
        self.url = f"http://localhost:{self.server.server_port}"
        self.registration = Registration().set_iss(self.url).set_client_id("recreo")
        self.registration.set_deployment_id("1")
        self.config = Config(registration=self.registration)
        self.change_key()
        self.people, self.columns, self.scores, self.links, self.calls = {}, [], {}, [], []
        self.is_down, self.delay, self.refuses, self.claims = False, 0, set(), {}
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def change_key(self):
        private, public = generate_key_pair(2048)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)

    def enrol(self, subject, name, role="Learner", **more):
        self.people[subject] = {
            "user_id": subject,
            "name": name,
            "roles": [f"{IN_A_COURSE}#{role}"],
        }
        self.people[subject] |= more

    def marks(self, title):
        """By subject."""
        ids = [str(n) for n, column in enumerate(self.columns) if title in column["label"]]
        return {who: s.get("scoreGiven") for (at, who), s in self.scores.items() if at in ids}

    def login_url(self, subject, hint="link"):
        return Login(None, self.config).set_lti_message_hint(hint).initiate_login(subject)

    def launch(self, asked):
        """The form that the platform has the browser post."""
        person, launch = (
            self.people[asked["login_hint"]],
            Launch(SimpleNamespace(get_data=asked), self.config),
        )
        launch.set_user_data(
            person["user_id"], person["roles"], person["name"], person.get("email")
        )
        launch.set_launch_context_claim("redes", context_title="Redes")
        launch.set_resource_link_claim("link")
        launch.set_ags(f"{self.url}/columns").set_nrps(f"{self.url}/members")
        launch.set_extra_claims(
            {f"{CORE}lis": {"person_sourcedid": person.get("lis_person_sourcedid")}}
        )
        if asked["lti_message_hint"] == "choose":
            launch.set_dl(f"{self.url}/chosen", accept_types={"ltiResourceLink"})
        elif self.links:
            launch.set_custom_parameters_claim(self.links[-1]["custom"])
        launch.set_extra_claims(self.claims)
        return launch.lti_launch()

    def _serve(self, environ, respond):
        self.calls.append(path := environ["PATH_INFO"])
        time.sleep(self.delay)
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0)).decode()
        name, *arguments = path.strip("/").split("/")
        request = SimpleNamespace(
            query=dict(parse_qsl(environ["QUERY_STRING"])),
            body=body,
            token=environ.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer "),
            headers=[],
            status=200,
        )
        handle = getattr(self, f"_{name.replace('.', '_')}", None)
        if self.is_down or handle is None:
            request.status, answer = 503 if handle else 404, {}
        else:
            answer = handle(request, *arguments)
        kind = "text/html" if isinstance(answer, str) else "application/json"
        respond(f"{request.status} -", [("Content-Type", kind), *request.headers])
        return [(answer if isinstance(answer, str) else json.dumps(answer)).encode()]

    def _configuration(self, _request):
        named = {"authorization_endpoint": "auth", "token_endpoint": "token", "jwks_uri": "keys"}
        named["registration_endpoint"] = "register"
        return {"issuer": self.url, **{name: f"{self.url}/{at}" for name, at in named.items()}}

    def _register(self, request):
        tool = json.loads(request.body)
        self.registration.set_oidc_login_url(tool["initiate_login_uri"])
        self.registration.set_tool_key_set_url(tool["jwks_uri"])
        self.registration.set_launch_url(launch := tool["redirect_uris"][0])
        self.registration.set_deeplink_launch_url(launch)
        return {"client_id": "recreo", TOOL: {"deployment_id": "1"}}

    def _keys(self, _request):
        return self.config.get_jwks()

    def _course(self, _request, subject, hint):
        return (
            f'<iframe width=340 height=500 src="{escape(self.login_url(subject, hint))}"></iframe>'
        )

    def _auth(self, request):
        form = self.launch(request.query)
        fields = "".join(
            f'<input name={n} value="{escape(form[n])}">' for n in ("state", "id_token")
        )
        target = form["launch_url"]
        return f'<body onload="f.submit()"><form id=f method=post action="{target}">{fields}'

    def _chosen(self, request):
        self.links += self.config.validate_deeplinking_resp(dict(parse_qsl(request.body)))
        return f"Added {escape(self.links[-1]['title'])}"

    def _token(self, request):
        return self.config.get_access_token(dict(parse_qsl(request.body)))

    def _members(self, request):
        assert self.config.validate_token(request.token, [MEMBERS_SCOPE])
        start = int(request.query.get("from", 0))
        if len(self.people) > start + PAGE_SIZE:
            following = generate_next_link(f"{self.url}/members?from={start + PAGE_SIZE}")
            request.headers.append(("Link", following))
        return {"members": list(self.people.values())[start : start + PAGE_SIZE]}

    def _columns(self, request, column=None, _scores=None):
        assert self.config.validate_token(request.token, MARK_SCOPES)
        if not request.body:
            return self.columns
        sent = json.loads(request.body)
        if column is None:
            self.columns.append(sent | {"id": f"{self.url}/columns/{len(self.columns)}"})
            return self.columns[-1]
        if sent["userId"] in self.refuses:
            request.status = 400
        else:
            self.scores[column, sent["userId"]] = sent
        return {}
