"""Results posted to a receiver on loopback."""

import base64
import hmac
import time
from datetime import datetime

import pytest

from support.duel import result_of, start_duel
from support.programs import run
from support.tournament import Tournament, win_by_walkout

KEY = bytes(range(32))


def test_only_public_results_are_sent_and_they_are_signed(start_server, receiver):
    server = start_server("--webhook", receiver.url, "--webhook-secret", "whsec_" + base64.b64encode(KEY).decode())
    win_by_walkout(server.create_room(password="sesame"), "Cy", "Di", password="sesame")
    win_by_walkout(server.create_room(unlisted=True), "Cy", "Di")
    cup = Tournament(server, ["Ann", "Bo"])
    cup.order("start")
    cup.play("Bo", "Ann")

    match, tournament = receiver.wait_for(2)
    assert [match.json["type"], tournament.json["type"]] == ["match.finished", "tournament.finished"]
    assert [match.json["data"]] == server.get("/v1/matches").json["matches"]
    assert tournament.json["data"] == cup.get() and cup.get()["winner"] == "Bo"
    for delivery in (match, tournament):
        headers = delivery.headers
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + delivery.body
        assert headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(KEY, signed, "sha256")).decode()
        assert abs(datetime.fromisoformat(delivery.json["timestamp"]).timestamp() - time.time()) < 300


def test_an_event_keeps_its_id_through_refusals_and_a_crash(start_server, receiver):
    receiver.answers = [(429, {"Retry-After": "2"}), (302, {"Location": receiver.url + "/moved"}), (500, {})]
    server = start_server("--webhook", receiver.url + "/secret-token")
    win_by_walkout(server.create_room(), "Ann", "Bo")
    first, second = receiver.wait_for(2)[:2]
    assert second.at - first.at >= 2
    server.kill()
    server.start_again()

    tries = receiver.wait_for(4)
    assert len({(each.path, each.headers["webhook-id"], each.body) for each in tries}) == 1
    assert "The webhook failed" in server.log and "secret-token" not in server.log


def test_a_receiver_that_hangs_delays_no_result_and_no_stop(start_server, receiver):
    receiver.open.clear()
    server = start_server("--webhook", receiver.url)
    win_by_walkout(server.create_room(), "Cy", "Di")
    receiver.wait_for(1)
    room = server.create_room()
    start_duel(room)[1].leave()
    assert result_of(server, room)["winner"] == "Ann"
    assert server.stop() == 0


def test_a_name_pings_nobody_in_slack(start_server, receiver):
    server = start_server("--webhook", receiver.url, "--webhook-format", "slack")
    win_by_walkout(server.create_room(), "<!channel>", "@everyone & co")
    (delivery,) = receiver.wait_for(1)
    assert delivery.headers["Content-Type"] == "application/json"
    assert delivery.json == {
        "text": "&lt;!channel&gt; won at duel: &lt;!channel&gt; 0, @\u2060everyone &amp; co 0 (left)",
        "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def test_a_name_pings_nobody_and_links_nowhere_in_discord(start_server, receiver):
    server = start_server("--webhook", receiver.url, "--webhook-format", "discord")
    win_by_walkout(server.create_room(), "@everyone", "[x](http://a.test)")
    (delivery,) = receiver.wait_for(1)
    assert delivery.path == "/hook?wait=true"
    assert delivery.json["allowed_mentions"] == {"parse": []}
    assert "@everyone" not in delivery.json["content"] and r"\[x\](http\://a.test)" in delivery.json["content"]


@pytest.mark.parametrize("flag, value", [
    ("--webhook", "hooks.test/hunter2"), ("--webhook-secret", "hunter2"), ("--webhook-format", "hunter2")])
def test_a_wrong_flag_is_refused_without_being_shown(flag, value, tmp_path):
    result = run("carom-server", "--data", tmp_path, "--listen", "127.0.0.1:0", flag, value)
    assert result.returncode == 2 and flag in result.stderr and "hunter2" not in result.stderr
