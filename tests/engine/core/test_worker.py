import threading
import time
from types import SimpleNamespace

import pytest

from lectern.engine.core.worker import Job, Worker
from lectern.engine.progress import checkpoint


@pytest.fixture
def worker():
    made = Worker(lambda: None)
    yield made
    assert made.close()


def finish(worker):
    while not worker.idle:
        worker.deliver()
        time.sleep(0.001)


def endless(started):
    def work():
        while True:
            started.set()
            checkpoint("Working", 0.5)

    return work


def test_of_waiting_jobs_with_one_key_only_the_newest_runs(worker):
    gate, results = threading.Event(), []
    worker.submit(Job(gate.wait, results.append, results.append))
    for number in range(100):
        worker.submit(Job(lambda number=number: number, results.append, results.append, "drag"))
    gate.set()
    finish(worker)
    assert results == [True, 99]


def test_an_error_becomes_a_message_and_the_thread_goes_on(worker):
    results = []
    worker.submit(Job(lambda: 1 / 0, results.append, results.append))
    worker.submit(Job(threading.current_thread, results.append, results.append))
    finish(worker)
    assert "division by zero" in results[0]
    assert results[1].name == "engine"


@pytest.mark.parametrize("how", ["cancel", "oust"])
def test_long_work_reports_progress_and_can_be_stopped(worker, how):
    started, results = threading.Event(), []
    worker.submit(Job(endless(started), results.append, results.append, "seek"))
    while worker.progress != ("Working", 0.5):
        time.sleep(0.001)
    if how == "cancel":
        worker.cancel()
    worker.submit(Job(lambda: "next", results.append, results.append, how == "oust" and "seek"))
    finish(worker)
    assert (results, worker.progress) == (["", "next"], None)


def test_quiet_work_shows_progress_only_once_it_holds_up_other_work(worker, monkeypatch):
    monkeypatch.setattr("lectern.engine.core.worker.PATIENCE", -1)
    seen = []

    def work():
        for _ in range(2):
            checkpoint("Working", 0.5)
            seen.append(worker.progress)
            worker.submit(Job(int, bool, bool))

    worker.submit(Job(work, bool, bool, quiet=True))
    finish(worker)
    assert seen == [None, ("Working", 0.5)]


def test_closing_ends_long_work(worker):
    started = threading.Event()
    worker.submit(Job(endless(started), print, print))
    started.wait()
    assert worker.close()


def test_an_owner_that_falls_behind_is_woken_once():
    wakes, done = [], threading.Event()
    worker = Worker(lambda: wakes.append(1))
    for work in (*[int] * 50, done.set):
        worker.submit(Job(work, print, print))
    done.wait()
    worker.close()
    assert wakes == [1]


def test_a_job_that_repeats_the_last_key_waits_for_the_newest(worker, monkeypatch):
    results, resting, woken = [], threading.Event(), threading.Event()
    clock = SimpleNamespace(perf_counter=time.perf_counter)
    clock.sleep = lambda seconds: resting.set() or woken.wait()
    monkeypatch.setattr("lectern.engine.core.worker.time", clock)

    def drag(number):
        worker.submit(Job(lambda: number, results.append, results.append, "drag"))

    drag(1)
    finish(worker)
    assert not resting.is_set()
    drag(2)
    assert resting.wait(10)
    drag(3)
    woken.set()
    finish(worker)
    assert results == [1, 3]
