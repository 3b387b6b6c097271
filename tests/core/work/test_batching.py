import subprocess
import sys
import threading

from core.work.batching import Batcher


def test_it_sends_together_what_piled_up_behind_a_slow_delivery():
    batches, began, may_end = [], threading.Event(), threading.Event()

    def deliver(batch):
        began.set()
        assert may_end.wait(30)
        batches.append(batch)

    batcher = Batcher(deliver, name="test")
    batcher.add(0)
    assert began.wait(30)
    for item in (1, 2, 3):
        batcher.add(item)
    may_end.set()
    batcher.finish()
    assert batches == [[0], [1, 2, 3]]


def test_it_delivers_before_a_short_lived_process_ends(settings):
    program = (
        "import time; from core.work.batching import Batcher;"
        "Batcher(lambda batch: (time.sleep(0.1), print(batch)), name='test').add('last')"
    )
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True)
    assert done.stdout == "['last']\n"
