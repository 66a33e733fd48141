@tool
extends Node3D
# Gives a scatter's MultiMeshes their meshes, which a scene cannot name inside a .glb, and adds a copy of each chunk for
# every level of detail. Each group's metadata says what it draws.

## Metres over which two levels both show.
const LOD_MARGIN := 2.0


func _ready() -> void:
	for group in get_children():
		if group.has_meta("kiln_source"):
			_dress(group)


func _dress(group: Node) -> void:
	var chunks := group.get_children().filter(_is_chunk)
	var sources: Array = [group.get_meta("kiln_source")] + group.get_meta("kiln_lod_sources")
	var starts: Array = [0.0] + Array(group.get_meta("kiln_lod_ranges"))
	var farthest: float = group.get_meta("kiln_visible")
	for level in sources.size():
		if level > 0 and farthest > 0 and starts[level] >= farthest:
			break
		var mesh := _dressed_mesh(sources[level], group.get_meta("kiln_materials")[level])
		var end: float = starts[level + 1] + LOD_MARGIN / 2 if level + 1 < sources.size() else farthest
		for chunk: MultiMeshInstance3D in chunks:
			var drawn := chunk if level == 0 else _copy_of(chunk, level)
			if drawn.multimesh.mesh == null:  # every instance of this scene shares the MultiMeshes
				drawn.multimesh.mesh = mesh
			drawn.visibility_range_begin = maxf(starts[level] - LOD_MARGIN / 2, 0)
			drawn.visibility_range_end = minf(end, farthest) if farthest > 0 else end


static func _is_chunk(node: Node) -> bool:
	return node is MultiMeshInstance3D and not node.has_meta("kiln_lod")


# A MultiMeshInstance3D has no overrides for single surfaces, so a copy of the mesh wears the materials.
static func _dressed_mesh(source: PackedScene, materials: Array) -> Mesh:
	var model := source.instantiate()
	var mesh: Mesh = model.find_children("*", "MeshInstance3D", true, false)[0].mesh.duplicate()
	model.free()
	for surface in materials.size():
		mesh.surface_set_material(surface, materials[surface])
	return mesh


static func _copy_of(chunk: MultiMeshInstance3D, level: int) -> MultiMeshInstance3D:
	var copy_name := "%s_lod%d" % [chunk.name, level]
	var copy := chunk.get_parent().get_node_or_null(copy_name) as MultiMeshInstance3D
	if copy == null:
		copy = MultiMeshInstance3D.new()
		copy.name = copy_name
		copy.set_meta("kiln_lod", level)
		copy.multimesh = MultiMesh.new()
		copy.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		copy.multimesh.use_colors = chunk.multimesh.use_colors
		copy.multimesh.instance_count = chunk.multimesh.instance_count
		copy.multimesh.buffer = chunk.multimesh.buffer
		chunk.add_sibling(copy)
	return copy
