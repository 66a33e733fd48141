"""Runs inside Blender: exports the .fbx, .obj or .blend named after `--` to the .glb named after that.

Kiln reads two kinds of line from the output: each other file that the result depends on, and the first that is missing.
"""

import os
import sys
from collections.abc import Iterator
from typing import Any

import bpy


def depend_on(path: str) -> None:
    if not os.path.isfile(path):
        print(f"\nKILN-MISSING {os.path.basename(path)}", flush=True)
        raise FileNotFoundError(path)
    print(f"\nKILN-INPUT {os.path.abspath(path)}", flush=True)


def material_libraries(source: str) -> Iterator[str]:
    folder = os.path.dirname(source)
    with open(source, "rb") as lines:
        for line in lines:
            if line.startswith(b"mtllib "):
                yield os.path.join(folder, os.fsdecode(line[7:].strip().strip(b'"')).replace("\\", "/"))


def load(source: str) -> None:
    kind = os.path.splitext(source)[1].lower()
    if kind == ".blend":
        bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
        for library in bpy.data.libraries:
            depend_on(bpy.path.abspath(library.filepath))
        return
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if kind == ".fbx":
        bpy.ops.import_scene.fbx(filepath=source, use_image_search=False)
        return
    for library in material_libraries(source):
        depend_on(library)
    bpy.ops.wm.obj_import(filepath=source)


def images_feeding(socket: Any) -> Iterator[Any]:
    for link in socket.links:
        if link.from_node.type == "TEX_IMAGE" and link.from_node.image:
            yield link.from_node.image
        for earlier in link.from_node.inputs:
            yield from images_feeding(earlier)


def colour_images() -> set[Any]:
    materials = {slot.material for item in bpy.context.scene.objects for slot in item.material_slots}
    return {image
            for material in materials if material and material.node_tree
            for node in material.node_tree.nodes if "Base Color" in node.inputs
            for image in images_feeding(node.inputs["Base Color"])}


def find_image(image: Any, folder: str) -> None:
    """Files often name a texture by its path on the author's machine, and ship it beside the model."""
    path = bpy.path.abspath(image.filepath, library=image.library)
    name = os.path.basename(path.replace("\\", "/"))
    places = [path] + [os.path.join(folder, near, name) for near in ("", "textures", "Textures")]
    found = next((place for place in places if os.path.isfile(place)), places[1])
    depend_on(found)
    if found != path:
        image.filepath = found
        image.reload()


def export(target: str) -> None:
    # Blender 4.2 replaced export_colors with export_vertex_color.
    wanted = {"export_format": "GLB", "export_yup": True, "export_apply": True, "export_skins": True,
              "export_animations": True, "export_colors": True, "export_vertex_color": "ACTIVE",
              "export_anim_slide_to_zero": True}  # or a clip that starts at frame 1 would begin with a pause
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=target, **{key: value for key, value in wanted.items() if key in known})


def main() -> None:
    source, target = sys.argv[sys.argv.index("--") + 1:]
    load(source)
    for image in colour_images():
        if image.source == "FILE" and not image.packed_file:
            find_image(image, os.path.dirname(source))
    export(target)


main()
