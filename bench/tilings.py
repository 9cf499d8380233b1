"""The CPU time and peak memory of counting tilings, each case in a fresh process with the app.

python -m bench.tilings
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

from patchwork_doodle.web.app import create_app
from tests.tilings import CARDS, LARGE_COUNTS, block

CASES = {name: (region, patches) for name, (region, patches, _) in LARGE_COUNTS.items()} | {
    "6×6, the 24 cards": (block(6, 6), CARDS),
    "9×9, 81 cards": (block(9, 9), (CARDS * 4)[:81]),
    "9×9, 40 single cells and 40 dominoes": (block(9, 9), ["P1", "P11"] * 40),
}


def measure(name):
    client = create_app({"PATCHWORK_LOG_LEVEL": "warning"}).test_client()
    region, patches = CASES[name]
    began = time.process_time()
    answer = client.post("/v1/tilings", json={"region": region, "patches": patches}).json
    seconds = time.process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"| {name} | {answer['count']:,} | {answer['complete']} | {seconds:.2f} | {peak:.0f} |"


if __name__ == "__main__":
    print("| | count | complete | CPU s | peak MB |\n|---|--:|---|--:|--:|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row in pool.map(measure, CASES):
            print(row, flush=True)
