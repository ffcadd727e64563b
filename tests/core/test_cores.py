import gc
import multiprocessing
import os
import signal
import subprocess
import sys

import pytest
import torch

from ser_transfer.core.cores import cores, in_workers, one_core
from ser_transfer.core.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are for Linux")


def test_results_keep_their_order_and_come_from_processes_of_one_core(three_cores):
    found = list(in_workers(lambda n: (n, os.getpid(), cores(), torch.get_num_threads()), range(7)))
    numbers, processes, *counts = zip(*found, strict=True)
    assert numbers == tuple(range(7))
    assert len(set(processes) - {os.getpid()}) == 3
    assert counts == [(1,) * 7] * 2


def test_a_message_for_the_user_arrives_as_it_is_and_no_worker_stays(three_cores):
    def work(number):
        raise UserError(f"Repair {number}.")

    with pytest.raises(UserError, match=r"^Repair 0\.$"):
        list(in_workers(work, range(9)))
    assert not multiprocessing.active_children()


def test_a_fault_of_the_program_keeps_its_traceback(three_cores):
    def broken(number):
        return int("many")

    with pytest.raises(ValueError, match=r"(?s)in broken.*invalid literal"):
        list(in_workers(broken, range(3)))


def test_workers_leave_the_runs_garbage_alone(three_cores):
    """Such as FFmpeg's filter graphs, which wait for their threads when they are freed."""
    freed = []

    class Cycle:
        def __del__(self):
            freed.append(os.getpid())

    def collect(_):
        gc.collect()
        return os.getpid() in freed

    garbage = Cycle()
    garbage.itself = garbage
    gc.collect()  # makes it old, so that only a full collection finds it
    del garbage
    assert not any(in_workers(collect, range(3)))
    assert collect(None)


def test_no_caller_gets_more_than_the_most_workers(three_cores, monkeypatch):
    monkeypatch.setattr("ser_transfer.core.cores.MAX_WORKERS", 2)
    assert len(set(in_workers(lambda _: os.getpid(), range(6), most=64))) == 2


def killing(victim):
    """Returns once the run and all its workers have ended, since they share its pipes."""
    code = (
        "import os; from ser_transfer.core import cores; cores.cores = lambda: 2\n"
        "run = os.getpid()\n"
        f"def work(n): n == 3 and os.kill({victim}, {signal.SIGKILL:d}); return bytes(1 << 20)\n"
        "list(cores.in_workers(work, range(99)))"
    )
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


def test_a_killed_worker_is_explained():
    assert "UserError: A worker was killed" in killing("os.getpid()").stderr


def test_workers_end_with_a_killed_run():
    assert killing("run").returncode == -signal.SIGKILL


def doubled(numbers):
    return list(in_workers(lambda n: 2 * n, numbers))


def test_a_users_own_pool_may_call_it(three_cores):
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    daemon = context.Process(target=lambda: results.put(doubled([1, 2, 3])), daemon=True)
    daemon.start()
    daemon.join()
    assert daemon.exitcode == 0
    assert results.get() == [2, 4, 6]


def test_workers_leave_torchs_threads_and_random_numbers_alone(three_cores):
    threads, state = torch.get_num_threads(), torch.get_rng_state()
    with one_core():
        assert doubled([1, 2]) == [2, 4]
    assert torch.get_num_threads() == threads
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("name", ["OMP_NUM_THREADS", "NUMBA_NUM_THREADS"])
def test_the_environment_limits_the_cores(name, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8))
    for value, expected in {"3": 3, "99": 8, "0": 8, "": 8}.items():
        monkeypatch.setenv(name, value)
        assert cores() == expected
