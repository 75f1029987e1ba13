"""The HTTP API of a real `mmfast serve`."""

import json
import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest
from outside import package, program, serving

ENDLESS = {"game": "6x8", "strategy": "optimal"}
WAITING_PER_SEARCH = 16


@contextmanager
def connected(*options):
    httpx = package("httpx")
    with (
        serving(*options) as (server, url),
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        client.server = server
        yield client


@pytest.fixture(scope="module")
def api():
    with connected("--searches", "1", "--time", "600") as client:
        yield client


def test_it_listens_on_loopback_by_default(api):
    assert api.base_url.host == "127.0.0.1"


@pytest.mark.parametrize(
    ("route", "body", "command"),
    [
        ("next", {}, ""),
        ("next", {"moves": ["AABC=1,1"]}, "AABC=1,1"),
        ("next", {"moves": ["1122=1,0", "3456=0,?"]}, "1122=1,0 3456=0,?"),
        ("next", {"moves": [{"guess": "1123", "feedback": "win"}]}, "1123=win"),
        ("next", {"strategy": "random", "seed": 7}, "--strategy random --seed 7"),
        ("next", {"first": "1122"}, "--first 1122"),
        (
            "next",
            {"game": {"pegs": 3, "symbols": "XYZ"}, "objective": "win-within", "max_guesses": 2},
            "-g 3x3 --symbols XYZ --objective win-within --max-guesses 2",
        ),
        ("next", {"moves": ["1123=0,0", "1145=3,0"]}, "1123=0,0 1145=3,0"),
        ("candidates", {"moves": ["1123=1,1"], "limit": 5}, "1123=1,1 --limit 5"),
        ("candidates", {"game": "6x9", "limit": 2}, "-g 6x9 --limit 2"),
        ("profile", {"game": "super", "guess": "11223"}, "-g super 11223"),
        ("rank", {"moves": ["1123=2,1"], "top": 3}, "1123=2,1 --top 3"),
        ("review", {"moves": ["1122=1,0", "1344=0,1"]}, "1122=1,0 1344=0,1"),
        ("review", {"secret": "3632", "guesses": ["1122", "3632"]}, "--secret 3632 1122 3632"),
        (
            "next",
            {"game": {"feedback": "per-peg", "guesses": "hard"}, "moves": ["1123=GBYB"]},
            "--feedback per-peg --guesses hard 1123=GBYB",
        ),
    ],
)
def test_it_gives_what_the_command_gives_as_described(route, body, command, api, cli):
    response, expected = api.post(f"/api/{route}", json=body), cli(f"{route} --json {command}")
    assert response.status_code == {0: 200, 1: 422}[expected.status]
    assert response.json().items() >= expected.json.items()
    description = api.get("/openapi.json").json()
    replies = description["paths"][f"/api/{route}"]["post"]["responses"]
    schema = replies[str(response.status_code)]["content"]["application/json"]["schema"]
    package("jsonschema").validate(response.json(), description | schema)


def test_a_limit_that_cannot_be_kept_still_gives_a_guess(api):
    response = api.post("/api/next", json={"max_guesses": 4})
    error = response.json()["error"]
    assert (response.status_code, error["guess"], error["chance"]) == (422, "1123", 768 / 1296)


@pytest.mark.parametrize("route", ["next", "candidates", "review"])
def test_an_ambiguous_move_is_refused_with_its_remedies(route, api):
    error = api.post(f"/api/{route}", json={"moves": ["1123=.."]}).json()["error"]
    assert [remedy["value"] for remedy in error["remedies"]] == ["X,O", "X,."]
    assert api.post(f"/api/{route}", json={"moves": ["1123=0,0"]}).json()["warnings"] == []


@pytest.mark.parametrize(
    ("game", "move", "feedback"),
    [
        ({"marks": "pico,fermi"}, "1123=pico fermi fermi", "1,2"),
        ({"counts": ["total", "exact"]}, "1123=3,1", "1,2"),
        ({"feedback": "naive"}, "1123=3,1", "3,1"),
        (
            {"feedback": "wordle", "words": ["cat", "cot"], "guess_words": ["oat"]},
            "oat=🟨⬛🟩",
            "YBG",
        ),
    ],
)
def test_rules_and_notations(game, move, feedback, api):
    reply = api.post("/api/candidates", json={"game": game, "moves": [move]}).json()
    assert reply["moves"][0]["feedback"] == feedback


def test_the_pages_tree_keeps_to_a_limit(api):
    plain, limited, impossible = (
        api.post("/page/tree", json=body) for body in ({}, {"max_guesses": 5}, {"max_guesses": 3})
    )
    assert (plain.status_code, limited.status_code) == (200, 200)
    assert plain.json() != limited.json()
    assert impossible.json()["error"]["kind"] == "no-strategy"


def test_a_word_list_travels_in_the_request(api):
    body = {"game": {"words": ["cat", "cot", "dog"], "feedback": "exact"}, "moves": ["cat=2"]}
    assert api.post("/api/next", json=body).json()["guess"] == "cot"


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("next", {"moves": ["1123=1,1", "1123=3,1"]}, 400, "move 2: feedback '3,1' is impossible"),
        ("next", {"moves": ["1129=1,1"]}, 400, "unknown symbol '9'"),
        ("next", {"moves": "1123=1,1"}, 400, "moves: input should be a valid list"),
        ("next", {"moves": [{"guess": "1123"}]}, 400, "moves.0.feedback: field required"),
        ("next", {"moves": ["\ud800=1,1"]}, 400, "moves.0"),
        ("next", {"game": "chess"}, 400, "unknown game 'chess'"),
        ("next", {"game": {"pegs": "4"}}, 400, "game.pegs: input should be a valid integer"),
        ("next", {"game": {"pegs": 10**30}}, 400, "pegs must be at most"),
        ("next", {"strategy": "guesswork"}, 400, "strategy must be one of"),
        ("next", {"time": float("nan")}, 400, "time"),
        ("next", [], 400, "must be a JSON object"),
        ("profile", {}, 400, "guess: field required"),
        ("rank", {"top": 101}, 400, "top: input should be less than or equal to 100"),
        ("candidates", {"limit": 10**6}, 400, "limit"),
        ("next", {"game": "17x6"}, 413, "at most 16 pegs"),
        ("next", {"moves": ["1123=0,0"] * 101}, 413, "at most 100 items"),
        ("next", {"moves": ["1" * 2_000_000]}, 413, "a request is at most 1 MiB"),
        ("next", {"time": 301}, 413, "time is at most 300 s"),
        ("next", {"game": "3x3", "max_guesses": 1}, 422, "1 guess"),
        ("solve", {}, 404, "no such route"),
    ],
)
def test_bad_input_gets_its_cause(route, body, status, cause, api):
    headers = {"Content-Type": "application/json"}
    response = api.post(f"/api/{route}", content=json.dumps(body), headers=headers)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\xfd", b"[" * 100_000, b""], ids=len)
def test_a_body_that_is_not_json(body, api):
    response = api.post("/api/next", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 400
    assert "JSON" in response.json()["error"]["message"]


@pytest.mark.parametrize("name", ["opponent", "matrix", "checkpoint", "from", "file", "threads"])
def test_no_request_names_a_file(name, api, tmp_path):
    error = api.post("/api/next", json={name: str(tmp_path / "file")}).json()["error"]
    cause = f"{name}: extra inputs are not permitted"
    assert error == {"kind": "input", "message": cause, "cause": cause, "remedies": []}


@pytest.mark.parametrize(
    ("body", "words", "option"),
    [
        ({"game": "3x3", "max_guesses": 1}, 'use "objective": "win-within")', "objective"),
        ({"game": "bulls-and-cows", "moves": ["1111=2,0"]}, '"repeats": true in "game"', "repeats"),
    ],
)
def test_a_remedy_is_worded_as_a_field(body, words, option, api):
    error = api.post("/api/next", json=body).json()["error"]
    assert words in error["message"]
    assert option not in error["cause"]
    assert [remedy["option"] for remedy in error["remedies"]] == [option]


def test_pages_that_would_load_from_the_network_are_off(api):
    assert [api.get(path).status_code for path in ("/", "/docs", "/redoc")] == [200, 404, 404]


@contextmanager
def searching_for_ever(api):
    """A request that holds the search process until its connection is closed."""
    body = json.dumps(ENDLESS)
    head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    with socket.create_connection((api.base_url.host, api.base_url.port)) as connection:
        connection.sendall(f"POST /api/next HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        api.post("/api/next", json={})  # by its reply, the server has read the other request
        yield connection


def test_a_search_holds_up_no_look_up_and_ends_when_its_client_leaves(api):
    with ThreadPoolExecutor(WAITING_PER_SEARCH + 1) as clients:
        with searching_for_ever(api):
            assert api.post("/api/next", json={"moves": ["1123=1,1"]}).json()["source"] == "table"
            assert api.post("/api/next", json={"max_guesses": 5}).json()["source"] == "table"
            assert api.post("/api/candidates", json={}).json()["count"] == 1296
            waiting = [
                clients.submit(api.post, "/api/next", json={"game": "2x2", "strategy": "minimax"})
                for _ in range(WAITING_PER_SEARCH + 1)
            ]
            turned_away = next(as_completed(waiting)).result()
            assert (turned_away.status_code, turned_away.headers["Retry-After"]) == (503, "1")
        statuses = [request.result().status_code for request in waiting]
    assert statuses.count(200) == WAITING_PER_SEARCH


def test_a_search_is_stopped_at_the_time_limit():
    with connected("--time", "0.5") as api:
        response = api.post("/api/next", json=ENDLESS)
        assert (response.status_code, response.json()["error"]["kind"]) == (422, "undecided")
        assert api.post("/api/next", json={}).status_code == 200


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_stops_the_server_in_mid_search():
    with connected("--time", "600") as api:
        api.post("/api/next", json={"strategy": "minimax"})
        with searching_for_ever(api) as connection:
            os.killpg(api.server.pid, signal.SIGINT)
            assert b" 503 " in connection.recv(100)
        assert api.server.wait(30) == 130


@pytest.mark.skipif(os.name != "posix", reason="only there can a process see its parent go")
def test_a_search_does_not_outlive_a_killed_server():
    with connected("--time", "60") as api:
        api.post("/api/next", json={"strategy": "minimax"})
        with searching_for_ever(api):
            api.server.kill()
            # The search process shares no pipe with us, so its group is the only sign of it.
            api.server.wait()
            assert any(time.sleep(0.1) or not running_in(api.server.pid) for _ in range(200))


def running_in(group):
    listing = subprocess.check_output([program("ps"), "-A", "-o", "pgid=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return any(int(pgid) == group and not state.startswith("Z") for pgid, state in rows)


def test_a_port_in_use(api, cli):
    result = cli(f"serve --port {api.base_url.port}")
    assert result.status == 2
    assert f"cannot listen on '127.0.0.1', port {api.base_url.port}" in result.err


@pytest.mark.parametrize("option", ["--port 70000", "--searches 0", "--time 0", "--time nan"])
def test_bad_options(option, cli):
    package("fastapi")
    result = cli(f"serve {option}")
    assert (result.status, result.err.split()[1]) == (2, option.split()[0][2:])


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setattr("mmfast.web.find_spec", lambda name: None)
    result = cli("serve --port 0")
    assert result.status == 2
    assert "[web]" in result.err


def test_weights_are_given_in_the_request_and_never_as_a_file(api):
    game = {"pegs": 1, "colors": 3, "weights": {"3": 8, "1": 0.5}, "default_weight": 1.5}
    advice = api.post("/api/next", json={"game": game}).json()
    assert (advice["guess"], advice["total"], advice["weight"]) == ("3", 12.5, 10)
    assert api.post("/api/candidates", json={"game": game}).json()["chances"] == [0.8, 0.15, 0.05]
    for weights in "weights.txt", {"1": -1}, {"1": True}:
        assert api.post("/api/next", json={"game": game | {"weights": weights}}).status_code == 400
