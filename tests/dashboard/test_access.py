import http.client
import json
import time
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from playwright.sync_api import expect

from core import scouting
from dashboard.access import SignIn
from tests.dashboard.driver import TOUCHLINE, BoardPage, free_port, serving
from tests.publisher import Quiet, running

UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
UPGRADE |= {"Sec-WebSocket-Key": "A" * 22 + "=="}


def status(url, path, address="127.0.0.1", method="GET", **headers):
    connection = http.client.HTTPConnection(address, urlsplit(url).port)
    connection.request(method, path, headers=headers)
    return connection.getresponse().status


def test_by_default_only_this_machines_own_pages_get_in(fresh_url):
    with pytest.raises(ConnectionRefusedError):
        status(fresh_url, "/", "127.0.0.2")
    for path, headers, welcome in (("/", {}, 200), ("/_stcore/stream", UPGRADE, 101)):
        assert status(fresh_url, path, Origin=fresh_url, **headers) == welcome
        assert status(fresh_url, path, Host="club.example", **headers) in (400, 403)
        for origin in ("http://club.example", "http://127.0.0.1:1", "null"):
            assert status(fresh_url, path, Origin=origin, **headers) == 403
    assert status(fresh_url, f"/api/board/{'0' * 32}", method="POST") == 404


def test_the_browser_may_not_ask_any_other_server(page, fresh_url):
    class Counting(Quiet):
        def do_GET(self):  # noqa: N802
            asked.append(self.path)
            self.reply(200)

    asked = []
    BoardPage(page, fresh_url)
    with running(Counting) as other:
        page.evaluate("url => fetch(url, {mode: 'no-cors'}).catch(() => 0)", other.url)
    assert asked == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--share", "club"], "either --sign-in FILE or --read-only"),
        (["--share", "*", "--read-only"], "bare host name"),
        (["--share", "club", "--sign-in", "lost.toml"], "lost.toml: No such file"),
    ],
)
def test_sharing_is_never_open_by_accident(touchline, options, cause):
    code, _, error = touchline(*options)
    assert (code, cause in error) == (2, True)


def test_read_only_shows_results_and_nothing_private(page, home):
    scouting.set_listed(5503, scouting.Listed("Lionel Messi", "Argentina", "our secret"))
    scouting.save_club_file(b"player,age\nOur Secret,20")
    with serving(home, (*TOUCHLINE, "--share", "club.example", "--read-only")) as url:
        assert status(url, "/", "127.0.0.2", Host="club.example") == 200
        assert status(url, "/", "127.0.0.2", Host="other.example") == 400
        BoardPage(page, url).press("Shot")
        expect(page.get_by_role("button", name="JSON")).to_be_visible()
        expect(page.get_by_role("button", name="Save board")).to_have_count(0)
        for path, last in (
            ("/data", "Trained on world-cup-2022"),
            ("/leaderboards", "Rating, with its"),
            ("/player?dataset=world-cup-2022&player=5503", "Would he fit?"),
            ("/shortlist", "Pass map"),
        ):
            page.goto(url + path)
            expect(page.get_by_text(last).first).to_be_attached()
            shown = page.get_by_test_id("stApp").text_content().lower()
            assert not any(word in shown for word in ("secret", "delete", "shortlist", "folder on"))


class Provider(Quiet):
    """An OpenID Connect provider that signs anyone in as `server.account`."""

    key = RSAKey.generate_key(auto_kid=True)

    def do_GET(self):  # noqa: N802
        url, asked = self.server.url, urlsplit(self.path)
        query = {name: value for name, (value,) in parse_qs(asked.query).items()}
        if asked.path == "/authorize":
            back = urlencode({"code": query["nonce"], "state": query["state"]})
            return self.reply(302, headers={"Location": f"{query['redirect_uri']}?{back}"})
        endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
        metadata = {name: f"{url}/{path}" for name, path in endpoints.items()}
        metadata |= {"issuer": url, "jwks_uri": f"{url}/keys"}
        return self.answer(KeySet([self.key]).as_dict(False) if asked.path == "/keys" else metadata)

    def do_POST(self):  # noqa: N802
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        claims = {"iss": self.server.url, "aud": "touchline", "sub": "1", "nonce": form["code"][0]}
        claims |= {"iat": int(time.time()), "exp": 2**32, "email": self.server.account}
        token = jwt.encode({"alg": "RS256", "kid": self.key.kid}, claims, self.key)
        self.answer({"access_token": "a", "token_type": "Bearer", "id_token": token})

    def answer(self, content):
        self.reply(200, json.dumps(content).encode(), {"Content-Type": "application/json"})


def test_sign_in_lets_in_the_club_and_keeps_the_disk_out_of_sight(page, home, tmp_path):
    port, file = free_port(), tmp_path / "sign-in.toml"
    with running(Provider) as provider:
        file.write_text(
            f'allowed = ["@club.example"]\n[auth]\nclient_id = "touchline"\nclient_secret = "s"\n'
            f'redirect_uri = "http://127.0.0.1:{port}/oauth2callback"\n'
            f'cookie_secret = "{"c" * 40}"\nserver_metadata_url = "{provider.url}/metadata"\n'
        )
        command = (*TOUCHLINE, "--share", "127.0.0.1", "--sign-in", str(file))
        with serving(home, command, port=port) as url:
            page.goto(f"{url}/leaderboards")
            provider.account = "spy@rivals.example"
            page.get_by_role("button", name="Sign in").click()
            expect(page.get_by_text("is not on the club's list")).to_be_visible()
            expect(page.get_by_role("link", name="Leaderboards")).to_have_count(0)
            provider.account = "Coach@club.example"
            page.get_by_role("button", name="Sign in").click()
            BoardPage(page)
            page.goto(f"{url}/data")
            expect(page.get_by_role("button", name="Add", exact=True)).to_be_visible()
            expect(page.get_by_text("a folder on this machine")).to_have_count(0)


@pytest.mark.parametrize(
    ("claims", "admitted"),
    [
        ({"email": "a@club.example"}, True),
        ({"email": "Scout@Mail.example", "email_verified": True}, True),
        ({"email": "other@mail.example"}, False),
        ({"email": "a@club.example", "email_verified": False}, False),
        ({"email": "a@club.example.rivals.example"}, False),
        ({"email": "club.example"}, False),
        ({}, False),
    ],
)
def test_who_is_admitted(claims, admitted):
    assert SignIn(["@club.example", "scout@mail.example"], {}).admits(claims) == admitted
