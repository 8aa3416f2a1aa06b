"""The queue in front of Django, with requests that end when the test lets them."""

import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from heroes_lib import turns
from heroes_lib.hashers import OneAtATimeHasher
from heroes_lib.turns import Client, FairQueue, Request, current_client


class Counter:
    """Each request is named by its session, and stays until it is let go."""

    def __init__(self):
        self.started, self._may_go = queue.SimpleQueue(), threading.Semaphore(0)
        self.queue = FairQueue()

    def _answer(self):
        self.started.put(current_client().session)
        self._may_go.acquire()

    def send(self, address, *sessions, kind="form"):
        for session in sessions:
            self.queue.add(Request(Client(address, session), kind, self._answer))

    def next_started(self, count=1):
        return [self.started.get(timeout=30) for _ in range(count)]

    def assert_others_wait(self):
        time.sleep(0.1)
        assert self.started.empty()

    def let_go(self, count):
        self._may_go.release(count)


@pytest.fixture
def counter(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    counter = Counter()
    yield counter
    counter.let_go(100)
    counter.queue.stop(30)


def test_a_session_with_many_requests_has_one_turn_like_its_neighbour(counter):
    counter.send("school", *["greedy"] * 20)
    counter.send("school", "greedy", kind="page")
    assert counter.next_started() == ["greedy"]
    counter.send("school", "neighbour")
    counter.assert_others_wait()
    counter.let_go(22)
    started = counter.next_started(21)
    assert "neighbour" in started[:3]
    assert started.count("greedy") == 20


def test_made_up_cookies_win_no_more_turns_and_those_who_wait_hold_no_thread(counter):
    threads = threading.active_count()
    counter.send("greedy", *range(500))
    counter.next_started()
    counter.assert_others_wait()
    counter.send("elsewhere", "stranger")
    assert counter.next_started() == ["stranger"]
    assert threading.active_count() <= threads + turns.TURNS + 1


def test_addresses_take_turns_and_so_do_their_sessions(counter, monkeypatch):
    monkeypatch.setattr(turns, "TURNS", 1)
    counter.send("first", "opener")
    counter.next_started()
    counter.send("school", "a", "a", "a", "b")
    counter.send("home", "c", "c")
    counter.let_go(7)
    assert "".join(counter.next_started(6)) == "acbcaa"


def test_slow_requests_let_others_start_but_never_hold_every_thread(counter, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.001)
    counter.send("school", *["slow"] * 5)
    assert counter.next_started(2) == ["slow"] * 2
    counter.assert_others_wait()
    counter.send("school", *range(20))
    counter.next_started(turns.THREADS_OF_AN_ADDRESS["form"] - 2)
    counter.assert_others_wait()
    counter.send("elsewhere", "one", "two", "three")
    assert set(counter.next_started(2)) == {"one", "two"}
    counter.assert_others_wait()
    counter.send("school", "reader", kind="page")
    assert counter.next_started() == ["reader"]


def test_a_line_of_sign_ups_holds_up_no_move_from_their_address(counter, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.001)
    counter.send("school", *range(35), kind="password")
    counter.next_started()
    counter.send("school", "player")
    assert counter.next_started() == ["player"]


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
