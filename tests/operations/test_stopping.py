"""A process that dies is replaced, and however the server ends, it leaves none behind."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import timedelta

import psutil
import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Guest
from battleofcards.models import CardGame
from heroes_site.management.commands import serve
from sandbox.harness.client import Client
from tests.actions import deal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Watches processes through pidfd")


def assert_all_end(server, stop):
    with Client(server) as client, ExitStack() as stack:
        before = server.family[1:]
        assert client.post("/cards/new/", {"winnable": "on"}).status == 302
        children = [os.pidfd_open(each.pid) for each in server.family[1:]]
        assert len(children) > len(before), "A worker has started."
        for child in children:
            stack.callback(os.close, child)
        output = server.output

        if stop is signal.SIGINT:
            # Ctrl+C goes to every process of the terminal's.
            for child in children:
                signal.pidfd_send_signal(child, signal.SIGINT)
        server.process.send_signal(stop)
        status = server.process.wait(30)

        for child in children:
            assert select.select([child], [], [], 30)[0], "A process is still running."
        if stop is not signal.SIGKILL:
            assert (status, server.output) == (0, output)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_one_process_clears_when_it_starts_and_stops_on_sigterm(site, client):
    deal(client, "5D 7C")
    long_ago = timezone.now() - timedelta(days=91)
    Session.objects.update(expire_date=long_ago)
    Guest.objects.update(came_at=long_ago)
    with site.serve() as server:
        assert (Session.objects.count(), CardGame.objects.count()) == (0, 0)
        assert_all_end(server, signal.SIGTERM)


def test_several_processes_are_replaced_and_stop_on_ctrl_c(site):
    with site.serve("--processes", "2") as server:
        parent = psutil.Process(server.process.pid)
        # The third clears expired data.
        wait_until(lambda: len(parent.children()) == 3)
        first = parent.children()
        for child in first:
            child.kill()
        wait_until(lambda: len(set(parent.children()) - set(first)) == 3)
        assert_all_end(server, signal.SIGINT)


def test_several_processes_back_up_on_schedule_and_die_with_their_parent(started_site):
    with started_site.serve("--processes", "2", "--backup-every", "24") as server:
        wait_until(lambda: list(started_site.data_dir.glob("backups/scheduled-*.sqlite3")))
        assert_all_end(server, signal.SIGKILL)


def test_a_process_that_keeps_dying_stops_the_site_and_says_so():
    script = (
        "import os, signal; from heroes_lib.processes import supervise; "
        "supervise([signal.pause, lambda: os._exit(7)])"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr.count(b"Replacing")) == (1, 4)
    assert b"died 5 times in a minute, last with status 7" in ended.stderr


def test_a_system_that_cannot_fork_says_so_and_runs_one(monkeypatch, capsys):
    started = []
    monkeypatch.setattr(serve, "CAN_FORK", False)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)
    monkeypatch.setattr(serve.Command, "_serve", lambda _, *options: started.append(options[2]))
    call_command("serve", "--processes", "4")
    assert (started, "one will serve" in capsys.readouterr().out) == ([1], True)
