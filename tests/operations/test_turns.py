"""The queue in front of Django, with an application that answers when the test lets it."""

import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from heroes_lib import turns
from heroes_lib.hashers import OneAtATimeHasher
from heroes_lib.turns import FairQueue, Turns


class Counter:
    """Each request is named by its session cookie, and stays until it is let go."""

    def __init__(self, threads, shared=None):
        self.started, self._may_go = queue.SimpleQueue(), threading.Semaphore(0)
        self._queue = FairQueue(self._answer, threads, shared or Turns())
        self.clients = ThreadPoolExecutor(50)

    def _answer(self, environ, start_response):
        self.started.put(environ["HTTP_COOKIE"].removeprefix("sessionid="))
        self._may_go.acquire()
        yield b"done"

    def send(self, address, *sessions):
        for session in sessions:
            environ = {"REMOTE_ADDR": address, "HTTP_COOKIE": f"sessionid={session}"}
            self.clients.submit(self._queue, environ, None)

    def next_started(self, count=1):
        return [self.started.get(timeout=30) for _ in range(count)]

    def assert_others_wait(self):
        time.sleep(0.1)
        assert self.started.empty()

    def let_go(self, count):
        self._may_go.release(count)


@pytest.fixture
def counter():
    counter = Counter(threads=6)
    with counter.clients:
        yield counter
        counter.let_go(100)


@pytest.fixture
def _endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", None)


@pytest.mark.usefixtures("_endless_turns")
def test_a_session_with_many_requests_has_one_turn_like_its_neighbour(counter):
    counter.send("192.0.2.1", *["greedy"] * 20)
    assert counter.next_started() == ["greedy"]
    counter.assert_others_wait()
    counter.send("192.0.2.1", "neighbour")
    assert counter.next_started() == ["neighbour"]
    counter.let_go(21)
    assert counter.next_started(19) == ["greedy"] * 19


@pytest.mark.usefixtures("_endless_turns")
def test_made_up_cookies_and_ipv6_addresses_win_no_more_turns(counter):
    for number in range(20):
        counter.send(f"2001:db8::{number}", number)
    counter.next_started(2)
    counter.assert_others_wait()
    counter.send("192.0.2.2", "stranger")
    assert counter.next_started() == ["stranger"]


def test_slow_requests_let_others_start_but_never_hold_every_thread(counter, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.001)
    counter.send("192.0.2.1", *["slow"] * 5)
    assert counter.next_started(2) == ["slow"] * 2
    counter.assert_others_wait()
    counter.send("192.0.2.1", *range(10))
    counter.next_started(2)
    counter.assert_others_wait()
    counter.send("192.0.2.2", "stranger")
    assert counter.next_started() == ["stranger"]


@pytest.mark.usefixtures("_endless_turns")
def test_queues_share_a_clients_turns_but_a_stuck_one_holds_up_no_stranger():
    shared = Turns()
    forms, pages = Counter(6, shared), Counter(6, shared)
    with forms.clients, pages.clients:
        try:
            for number in range(5):
                forms.send(f"192.0.2.{number}", number)
            waiting, *_ = forms.next_started(3)
            pages.send(f"192.0.2.{waiting}", waiting)
            pages.assert_others_wait()
            pages.send("192.0.2.9", "stranger")
            assert pages.next_started() == ["stranger"]
        finally:
            forms.let_go(100)
            pages.let_go(100)


def test_passwords_are_hashed_as_by_django_but_never_two_at_once(monkeypatch):
    stock = PBKDF2PasswordHasher().encode("secret", "salt", 1)
    assert OneAtATimeHasher().verify("secret", stock)
    running = []

    def slow_hash(*args, **kwargs):
        running.append(None)
        time.sleep(0.02)
        most = len(running)
        running.pop()
        return str(most)

    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", slow_hash)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(OneAtATimeHasher().encode, "abcd", "salt")) == {"1"}
