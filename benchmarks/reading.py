"""`hc.read` beside `pandas.read_csv`, each in a process of its own with its memory capped."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

RUN = """
import resource, sys, time
from contextlib import suppress
import pandas as pd, hclust_teach as hc
hc.read("1\\n2")
def megabytes(name):
    return next(int(line.split()[1]) / 1000 for line in open("/proc/self/status") if name in line)
before, start = megabytes("VmRSS"), time.perf_counter()
resource.setrlimit(resource.RLIMIT_DATA, (int(megabytes("VmData") * 1e6 + 1.2e9),) * 2)
with suppress(ValueError):
    {call}
print(time.perf_counter() - start, megabytes("VmHWM") - before)
"""


def measured(call):
    """The shortest of three runs in seconds, and the megabytes that it took."""
    command = [sys.executable, "-W", "ignore", "-c", RUN.format(call=call)]
    return min(tuple(map(float, subprocess.check_output(command).split())) for _ in range(3))


def rows():
    numbers = pd.DataFrame(np.random.default_rng(0).normal(size=(2_700_000, 10)).round(4))
    numbers = numbers.add_prefix("x")
    clean = numbers.to_csv(index=False)
    middle = clean.index("\n", len(clean) // 2) + 1
    named = numbers.iloc[:, 2:].assign(name="né" + numbers.index.astype(str), kind="a")
    european = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "x.csv")
        for what, text, dialect in [
            ("Numbers", numbers[:270_000].to_csv(index=False), {}),
            ("Numbers", clean, {}),
            ("With a footer", clean + "\nSource: us\n", {}),
            ("With one NA", clean[:middle] + "NA" + ",1" * 9 + "\n" + clean[middle:], {}),
            ("Labels, semicolons, Windows-1252", named.to_csv(index=False, **european), european),
        ]:
            size = path.write_bytes(text.encode("cp1252")) / 1e6
            ours, memory = measured(f"hc.read({str(path)!r})")
            peer, _ = measured(f"pd.read_csv({str(path)!r}, **{dialect})")
            yield f"{what}, {size:.0f} MB; {memory / size:.1f} times that in memory", ours, peer
