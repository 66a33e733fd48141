"""The entity runtime beside Koota and EnTT, and a crowd of animated characters."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

from harness import BUILD, KILN, SOURCE, environment, project

COUNTS = (1000, 100_000, 1_000_000)
WORKLOADS = {
    "iterate": "a two-trait query",
    "scattered": "the same, half matching",
    "spawn": "spawn and despawn",
    "add": "add and remove",
    "change": "set a tenth, find them",
    "hierarchy": "world matrices",
}


def entt_program() -> Path | None:
    """None when conda-forge's package is not there and cannot be had."""
    prefix = BUILD / "entt"
    header = prefix / "include/entt/entt.hpp"
    if not header.exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "entt=3.16"], check=False)
    if not header.exists():
        return None
    subprocess.run(["cmake", "--build", BUILD, "--target", "world_peer"], check=True, stdout=subprocess.DEVNULL)
    return BUILD / "bench/world_peer"


def measured(command: list[str], workload: str, count: int) -> tuple[float, float]:
    """The seconds of one round, and the sum of its results."""
    words = subprocess.run([*command, workload, str(count)], check=True, stdout=subprocess.PIPE).stdout.split()
    return float(words[0]), float(words[1])


def compare_peers() -> None:
    print("\nEntities, in ns for each (targets: 10 x Koota; 2 x EnTT on the query, and never under 0.5 x)")
    peers = {"Koota": ["node", str(SOURCE / "bench/world_peer.mjs")]}
    if entt := entt_program():
        peers["EnTT"] = [str(entt)]
    else:
        print("EnTT is skipped: micromamba could not install it")
    print(f"{'':<35}{'kiln':>8}" + "".join(f"{name:>10}{'':>10}" for name in peers))
    for workload, title in WORKLOADS.items():
        for count in COUNTS:
            ours, expected = measured([str(BUILD / "bench/world_times")], workload, count)
            line = f"{title:<25}{count:>10,}{ours / count * 1e9:>8.2f}"
            for name, command in peers.items():
                theirs, total = measured(command, workload, count)
                if total != expected:
                    raise SystemExit(f"{name} gives {total} for '{title}', and Kiln {expected}")
                line += f"{theirs / count * 1e9:>10.2f}{theirs / ours:>8.1f} x"
            print(line, flush=True)


def time_crowd() -> None:
    print("\nA thousand animated characters, on one thread (target: a step in 2 ms)", flush=True)
    with project(SOURCE / "examples/explosion") as root:
        subprocess.run([KILN, "build"], cwd=root, env=environment(root, 2), check=True, stdout=subprocess.DEVNULL)
        subprocess.run([BUILD / "bench/crowd_times", root / "build/content.vault"], check=True)


if __name__ == "__main__":
    compare_peers()
    time_crowd()
