"""A game from disk, a reload and the print layout, in Firefox and WebKit where installed.

Debian's packages are firefox-esr, and webkit2gtk-driver with xvfb. Neither comes with a client,
so each is spoken to in its own protocol, on loopback.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import NamedTuple

import naive
import pytest
from outside import program
from test_page_search import random_words

import mmfast.page
from mmfast import Game

PATIENCE = 120  # seconds
FIREFOX_SETTINGS = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}
# Enters a move, if one is given, and returns the advised guess and the rest of its card.
TURN = """
const [guess, feedback, done] = arguments;
const find = (selector) => document.querySelector(selector);
if (guess) {
  for (const [id, value] of Object.entries({ guess, feedback })) {
    find(`#${id}`).value = value;
    find(`#${id}`).dispatchEvent(new Event("input"));
  }
  find("#submit").click();
}
(function look() {
  if (!find('main[aria-busy="false"]')) setTimeout(look, 50);
  else done([find("#advice .code")?.dataset.code, find("#advice").textContent]);
})();
"""
SHEET_LINES = 'arguments[0]([...document.querySelectorAll(".entry")].map((p) => p.textContent))'


class Driver(NamedTuple):
    go: Callable
    reload: Callable
    run: Callable
    pdf: Callable | None  # WebKit's driver cannot print


@contextmanager
def running(*command, home):
    if not all(shutil.which(word) for word in command if word[0].isalpha()):
        pytest.skip(f"needs {' '.join(word for word in command if word[0].isalpha())}")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def once_ready(attempt):
    for _ in range(PATIENCE * 5):
        with suppress(OSError, ValueError):
            return attempt()
        time.sleep(0.2)
    return attempt()


@contextmanager
def firefox(home):
    settings = (f"user_pref({json.dumps(each)[1:-1]});\n" for each in FIREFOX_SETTINGS.items())
    (home / "user.js").write_text("".join(settings))
    with running("firefox-esr", "--headless", "--marionette", "--profile", str(home), home=home):
        port = once_ready(lambda: int((home / "MarionetteActivePort").read_text()))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE) as link,
            link.makefile("rb") as replies,
        ):

            def receive():
                return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

            def send(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
                link.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                assert error is None
                return result.get("value")

            receive()
            send("NewSession")
            yield Driver(
                go=lambda url: send("Navigate", url=url),
                reload=lambda: send("Refresh"),
                run=lambda script, *args: send("ExecuteAsyncScript", script=script, args=args),
                pdf=lambda: b64decode(send("Print")),
            )


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def send(route, **body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as link:
            link.request("POST", route, json.dumps(body))
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    driver = "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"
    with running("xvfb-run", "-a", *driver, home=home):
        session = "/session/" + once_ready(lambda: send("/session", capabilities={}))["sessionId"]
        yield Driver(
            go=lambda url: send(f"{session}/url", url=url),
            reload=lambda: send(f"{session}/refresh"),
            run=lambda script, *args: send(f"{session}/execute/async", script=script, args=args),
            pdf=None,
        )


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as driver:
        yield driver


@pytest.fixture
def visit(driver, tmp_path):
    mmfast.page.save(tmp_path / "solver.html")

    def visit(fragment=""):
        driver.go(f"{(tmp_path / 'solver.html').as_uri()}#{fragment}")
        return driver.run(TURN, "", "")

    return visit


def test_a_game_on_the_table_and_off_it(driver, visit):
    position, own_guesses = Game().start(), ["1234", "1111"]
    advised, card = visit()
    while not position.won:
        best = position.best()
        source = "from the table" if len(position.moves) < 2 else "by exact search"
        assert best.remaining == 1 or f"Proven optimal {source}" in card
        assert best.remaining == 1 or f"{best.mean:.2f} more guesses on average" in card
        guess = own_guesses.pop(0) if own_guesses else advised
        position = position.after(guess, naive.score(guess, "3632"))
        advised, card = driver.run(TURN, guess, naive.score(guess, "3632"))
    assert (advised, "Solved" in card) == ("3632", True)


def test_an_address_with_lists_of_wordles_size_survives_a_reload(driver, visit):
    words = random_words(13_000)
    answers, (first, second) = words[:2300], words[-2:]
    lists = f"words={','.join(answers)}&guess_words={','.join(words[2300:])}"
    visit(f"feedback=per-peg&max_guesses=6&{lists}&move={first}={naive.marks(first, words[0])}")
    before = driver.run(TURN, second, naive.marks(second, words[0]))
    assert "4 tries left" in before[1]
    driver.reload()
    assert driver.run(TURN, "", "") == before


def test_the_printed_sheet_keeps_each_guess_on_one_line(driver, visit):
    if not driver.pdf:
        pytest.skip("WebKit's driver cannot print")
    visit("pegs=5&symbols=alpha,gamma,delta&view=tree")
    lines = driver.run(SHEET_LINES)
    command = [program("pdftotext"), "-layout", "-", "-"]
    text = subprocess.run(command, input=driver.pdf(), capture_output=True, check=True).stdout
    printed = text.decode().replace(" ", "")
    assert len(lines) > 100
    assert [line for line in lines if line.replace(" ", "") not in printed] == []
