"""What Python can do while the engine works."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import causeway

pytestmark = pytest.mark.filterwarnings("ignore::causeway.CausewayWarning")


def test_progress_rises_to_one_and_threads_change_nothing(plant, result):
    shares = []
    alone = causeway.discover(plant, threads=1, progress=shares.append)
    assert shares[-1] == 1 and any(0 < share < 1 for share in shares)
    assert alone.findings.equals(result.findings)


def test_a_bar_is_shown_only_when_asked_for_or_watched(plant, capsys):
    causeway.discover(plant, "granger")
    assert capsys.readouterr().err == ""
    causeway.discover(plant, "granger", progress=True)
    assert "%|" in capsys.readouterr().err


@pytest.fixture
def ctrl_c():
    """Python's usual handler, which it leaves out when a shell starts it in the background."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_work():
    job = causeway.Job(causeway.simulate("lorenz96"), "cadyt-paper")  # Minutes of work.
    ticks = []

    def interrupt():
        while len(ticks) < 200:
            ticks.append(time.sleep(0.001))
        signal.raise_signal(signal.SIGINT)

    thread, start = threading.Thread(target=interrupt), time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        job.run(threads=1)
    # A wait that held the GIL would let the thread tick once in 50 ms.
    assert time.monotonic() - start < 8
    thread.join()

    def is_idle():
        before = time.process_time()
        time.sleep(0.3)
        return time.process_time() - before < 0.01

    assert any(is_idle() for _ in range(100))


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_the_jobs_of_a_thread_pool():
    job = causeway.Job(causeway.simulate("lorenz96"), "cadyt-paper")  # Minutes of work.
    start = time.monotonic()
    threading.Timer(0.5, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(2) as pool:
        causeway.discover_many([job] * 3, executor=pool)
    assert time.monotonic() - start < 20
