"""Cold builds of characters, whole process: the library's sergeant with two imported clips, and an attachment."""

from __future__ import annotations

import shutil

import harness

KNIGHT = """extends: [body_big, head_stern, helmet_great, armour_breastplate, armour_pauldrons, armour_gauntlets,
          armour_cape]
animations: { walk: { cycle: { type: walk } } }
"""
POT = """fit_to: { file: imports/Knight.glb, bone: head, meshes: [Knight_Head] }
parts:
  - { sphere: { at: [0, 1.78, 0], radius: 0.8 }, color: grey, shell: { thickness: 0.04, open: -y }, fit: target }
"""


def main() -> None:
    clips = harness.SHARED / "corpus/imports/kaykit-adventurers-2"
    with harness.project() as root:
        (root / "models/knight.kiln.yaml").write_text(KNIGHT)
        goals = {"knight": ""}
        if clips.is_dir():
            for file in clips.glob("*.glb"):
                shutil.copyfile(file, root / "imports" / file.name)
            shutil.copyfile(harness.SOURCE / "tests/data/sergeant.kiln.yaml", root / "models/sergeant.kiln.yaml")
            (root / "models/pot.kiln.yaml").write_text(POT)
            goals |= {"sergeant": " (target 200)", "pot": ""}
        else:
            print("sergeant, pot: skipped, as ../shared is not there")
        for model, goal in goals.items():
            one, two = (harness.seconds(root, "build", model, threads=threads) for threads in (1, 2))
            print(f"{model}: one thread {one * 1e3:.0f} ms{goal}, two threads {two * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
