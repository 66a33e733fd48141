"""Throwaway projects, built by the real program. Models are written as JSON, which YAML includes."""

import json
import os
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("KILN_PROGRAM", Path(__file__).parents[2] / "build" / "kiln")).parent
os.environ.setdefault("KILN_LIBRARY", str(BUILD / "libkiln.so"))


class Project:
    def __init__(self, root):
        self.root = root
        (root / "models").mkdir(parents=True)
        (root / "kiln.toml").write_text('export = ["glb"]\noutput_dir = "out"\n')

    def put(self, name, **fields):
        (self.root / "models" / f"{name}.kiln.yaml").write_text(json.dumps(fields, indent=1))

    def put_cube(self, name, **fields):
        self.put(name, parts=[{"box": {"at": [0, 0.5, 0], "size": [1, 1, 1]}, "color": "#808080"}], **fields)

    def build(self, *names):
        run = subprocess.run([BUILD / "kiln", "build", *names], cwd=self.root, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout

    def output(self, path):
        return json.loads((self.root / "out" / path).read_text())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "île")
