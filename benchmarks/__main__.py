import sys
from importlib import import_module

GROUPS = [
    "player",
    "live",
    "start",
    "engine",
    "growth",
    "matrices",
    "diana",
    "films",
    "motion",
    "release",
    "pictures",
    "measures",
    "two_phase",
    "reading",
    "others",
]

for group in sys.argv[1:] or GROUPS:
    print(f"\n## {group}\n\n| What | Ours | Peer | Times faster |\n|:--|--:|--:|--:|")
    for what, ours, peer in import_module(f"benchmarks.{group}").rows():
        cells = [ours if isinstance(ours, str) else f"{ours * 1000:,.1f} ms", "", ""]
        if peer:
            cells[1:] = f"{peer * 1000:,.1f} ms", f"{peer / ours:.2f}"
        print(f"| {what} | {' | '.join(cells)} |", flush=True)
