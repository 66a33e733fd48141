"""Every command and interface on a usual input and on ten times as much. Words on the command line pick the inputs."""

from __future__ import annotations

import ctypes
import json
import os
import re
import resource
import subprocess
import sys
import textwrap
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

import numpy as np

import harness
import scale_inputs as inputs

sys.path.insert(0, str(harness.SOURCE / "python"))
os.environ["KILN_LIBRARY"] = str(harness.BUILD / "libkiln.so")
import kiln  # noqa: E402

Writer = Callable[[Path, int], None]
Step = str | Callable[[Path], float]  # a command line, or a function that gives its seconds

GREETING = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
FRAMES = 5


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def process_seconds(pid: int) -> float:
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def cpu_seconds(root: Path, command: str, stdin: str = "", fails: bool = False) -> tuple[float, str]:
    """Of one process on one thread, with what it printed."""
    started = children_seconds()
    run = subprocess.run([harness.KILN, *command.split()], cwd=root, env=harness.environment(root, 1), input=stdin,
                         text=True, capture_output=True)
    if run.returncode != fails:
        raise RuntimeError(f"kiln {command}: {run.stdout[:500]}{run.stderr[:500]}")
    return children_seconds() - started, run.stdout


def refusal(root: Path) -> float:
    return cpu_seconds(root, "lint", fails=True)[0]


def recolor(root: Path) -> float:
    model = root / "models/m.kiln.yaml"
    model.write_text(model.read_text().replace("color: red", "color: navy"))
    return cpu_seconds(root, "build")[0]


def mcp_call(root: Path, tool: str, **arguments: str) -> float:
    requests = [("initialize", GREETING), ("tools/call", {"name": tool, "arguments": arguments})]
    seconds, answers = cpu_seconds(root, "mcp", "".join(
        json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}) + "\n"
        for number, (method, params) in enumerate(requests)))
    assert not json.loads(answers.splitlines()[-1])["result"].get("isError")
    return seconds


def mcp_write(root: Path) -> float:
    return mcp_call(root, "write_model", name="m", text=(root / "models/m.kiln.yaml").read_text())


def mcp_status(root: Path) -> float:
    return mcp_call(root, "status")


def viewer_requests(root: Path, first: str, timed: list[str]) -> float:
    """The mean CPU time of the server for each of `timed`."""
    with subprocess.Popen([harness.KILN, "serve", "--port", "0"], cwd=root, env=harness.environment(root, 1),
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            [address] = re.findall(r"http:\S+", server.stdout.readline())
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            browser.open(address + first).read()
            started = process_seconds(server.pid)
            for path in timed:
                browser.open(address + path).read()
            return (process_seconds(server.pid) - started) / len(timed)
        finally:
            server.terminate()


def viewer_frame(root: Path) -> float:
    frames = [f"frame?model=m&width=960&height=640&span=2.4&y=0.7&pitch=15&clip=c0&seconds={i / 10}&yaw={10 * i}"
              for i in range(FRAMES + 1)]
    return viewer_requests(root, frames[0], frames[1:])


def viewer_list(root: Path) -> float:
    return viewer_requests(root, "", ["models"])


def c_compile(root: Path) -> float:
    library = ctypes.CDLL(os.environ["KILN_LIBRARY"])
    library.kiln_project_open.restype = library.kiln_model_compile.restype = ctypes.c_void_p
    started = time.process_time()
    project = ctypes.c_void_p(library.kiln_project_open(bytes(root)))
    model = ctypes.c_void_p(library.kiln_model_compile(project, b"m", 1))
    assert library.kiln_model_level_count(model) > 0
    library.kiln_model_release(model)
    library.kiln_project_release(project)
    return time.process_time() - started


def python_heights(root: Path) -> float:
    x, z = np.random.default_rng(1).uniform(-128, 128, (2, 1_000_000))
    started = time.process_time()
    kiln.terrain.load(root, "m").height(x, z)
    return time.process_time() - started


# The first step of each is cold, and the rest find what it left in the cache. "build" after "build" changes nothing.
SWEEP: list[tuple[Writer, int, list[Step]]] = [
    (inputs.blended_parts, 300, ["build", recolor, "preview m --parts", mcp_write, viewer_frame, c_compile]),
    (inputs.kept_parts, 300, ["build"]),
    (inputs.placed_parts, 300, ["build"]),
    (inputs.cuts, 300, ["build"]),
    (inputs.colors, 300, ["build"]),
    (inputs.patterns, 300, ["build"]),
    (inputs.rigid_ids, 300, ["build", "lint", "validate build/models/m.glb", "run m --steps 600"]),
    (inputs.separate_ids, 300, ["build"]),
    (inputs.mistakes, 300, [refusal]),
    (inputs.path_points, 400, ["build"]),
    (inputs.outline_points, 400, ["build"]),
    (inputs.hard_wall, 2000, ["build"]),
    (inputs.hard_rubble, 2000, ["build"]),
    (inputs.hard_comb, 400, ["build"]),
    (inputs.glyphs, 20, ["build"]),
    (inputs.triangles, 20_000, ["build", "preview m", "preview m --vs build/models/m.glb", "fit m m --at 0.5,0,0",
                                "fit m m --at 3,1,0", "inspect build/models/m.glb", viewer_frame, c_compile]),
    (inputs.texels, 400_000, ["build", "preview m", "tex-compress build/models/m.color.png"]),
    (inputs.bones, 10, ["build", "preview m --weights b5", "preview m --pose c0", viewer_frame]),
    (inputs.gibs, 10, ["build"]),
    (inputs.clips, 10, ["build", recolor, "validate build/models/m.glb", "run m --play c1 --steps 600"]),
    (inputs.variants, 10, ["build", "preview m --variants --size 64"]),
    (inputs.models, 200, ["build", "build", recolor, "lint", "status", "credits", "vault verify build/content.vault",
                          "vault pack build -o all.vault", mcp_status, viewer_list, "clean"]),
    (inputs.models, 10, ["gallery", "lineup"]),
    (inputs.instances, 400, ["build", "preview m", "run m --steps 600"]),
    (inputs.placed_models, 100, ["build m"]),
    (inputs.particles, 10_000, ["build"]),
    (inputs.terrain_cells, 260_000, ["build", "preview m", python_heights]),
    (inputs.landforms, 300, ["build"]),
    (inputs.scattered, 19_000, ["build", "preview m"]),
    (inputs.scatters, 2, ["build"]),
    (inputs.imported_triangles, 100_000, ["build", "validate scan.glb", "import scan.glb --licence CC0-1.0"]),
    (inputs.imported_nodes, 300, ["build"]),
]

SMALL: list[tuple[Writer, list[Step]]] = [
    (inputs.bean, ["--version", "docs --search blend", "schema", "library", "examples", "style list", "config show",
                   "status", "build", "build", "lint", "preview m", "preview m --animate", "style check", mcp_write,
                   viewer_frame, c_compile, "mark m --approved", "new model other", "skill install"]),
    (inputs.knight, ["build", "preview m --detach"]),
    (inputs.aircraft, ["build", "preview m"]),
]


def measure(writer: Writer, count: int, steps: list[Step]) -> list[float]:
    with harness.project() as root:
        os.environ["KILN_CACHE"] = str(root / ".kiln-cache")  # for the library, which runs in this process
        writer(root, count)
        return [cpu_seconds(root, step)[0] if isinstance(step, str) else step(root) for step in steps]


def name_of(step: Step) -> str:
    return step.replace("build/models/", "") if isinstance(step, str) else step.__name__.replace("_", " ")


def is_chosen(writer: Writer) -> bool:
    return len(sys.argv) == 1 or any(word in writer.__name__ for word in sys.argv[1:])


def main() -> None:
    print(f"\n{'CPU time on one thread, in ms':<62}{'usual':>7}{'x 10':>7}{'growth':>8}")
    for writer, count, steps in SWEEP:
        title = f"{count:,} {writer.__name__.replace('_', ' ')}"
        times = zip(measure(writer, count, steps), measure(writer, 10 * count, steps)) if is_chosen(writer) else ()
        for step, (usual, large) in zip(steps, times):
            figures = f"{usual * 1e3:>7.0f}{large * 1e3:>7.0f}{large / usual:>8.1f}"
            print(f"{title:<28}{name_of(step):<34}{figures}", flush=True)
            title = ""
    for writer, steps in SMALL:
        if is_chosen(writer):
            listed = (f"{name_of(step)} {seconds * 1e3:.1f}" for step, seconds in zip(steps, measure(writer, 1, steps)))
            print(textwrap.fill(f"{writer.__name__}: {'; '.join(listed)}", 84, subsequent_indent="  "))


if __name__ == "__main__":
    main()
