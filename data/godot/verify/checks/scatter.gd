extends RefCounted
# Every chunk of a scatter's scene, at every level, draws what its JSON lists.

const TOLERANCE := 0.002

var verifier


func check(given_verifier, _model_name: String, entry: Dictionary) -> void:
	verifier = given_verifier
	if not entry.has("scatter") or not entry.has("godot_scene"):
		return
	var model: Node3D = verifier.instantiate(entry.godot_scene)
	if not model:
		return
	var groups: Array = verifier.read_json(entry.scatter).groups
	verifier.expect(model.get_child_count() == groups.size(), "it does not have its %d groups" % groups.size())
	for group: Dictionary in groups:
		var holder := model.get_node_or_null(group.node)
		if verifier.expect(holder != null, "group %s is missing" % group.node):
			_check_group(holder, group)


func _mesh_in(res_path: String) -> MeshInstance3D:
	return verifier.descendants(verifier.instantiate(res_path), "MeshInstance3D")[0]


func _check_group(holder: Node, group: Dictionary) -> void:
	var dressed := _mesh_in(group.godot_scene)
	var farthest: float = group.visible if group.visible > 0 else INF
	var distances: Array = [0.0] + group.lod_distances.filter(func(each: float): return each < farthest) + [farthest]
	var drawn := 0
	for level in distances.size() - 1:
		var source := dressed if level == 0 else _mesh_in(verifier.res(group.lods[level - 1]))
		for chunk: Dictionary in group.chunks:
			var node := holder.get_node_or_null(chunk.node + ("_lod%d" % level if level else "")) as MultiMeshInstance3D
			var fault := "is missing" if node == null else _fault_in_range(node, distances[level], distances[level + 1])
			if not fault:
				fault = _fault_in_mesh(node.multimesh.mesh, source, level == 0, group.has("colors"))
			if not fault:
				fault = _fault_in_instances(node.multimesh, group, chunk, source.global_transform)
			if not verifier.expect(fault.is_empty(), "%s/%s at level %d %s" % [group.node, chunk.node, level, fault]):
				return
			drawn += 1
	verifier.expect(holder.get_child_count() == drawn, "group %s has nodes that are not listed" % group.node)


func _fault_in_range(node: MultiMeshInstance3D, near: float, far: float) -> String:
	var begin := node.visibility_range_begin
	var end := node.visibility_range_end if node.visibility_range_end > 0 else INF
	var fits := begin <= near + TOLERANCE and begin >= near - 2 and end >= far - TOLERANCE and end <= far + 2
	return "" if fits else "shows from %.1f to %.1f m" % [begin, end]


func _fault_in_mesh(mesh: Mesh, source: MeshInstance3D, is_full: bool, is_tinted: bool) -> String:
	if mesh == null or mesh.get_surface_count() != source.mesh.get_surface_count():
		return "lacks its model's mesh"
	for surface in mesh.get_surface_count():
		var material := mesh.surface_get_material(surface)
		if mesh.surface_get_array_index_len(surface) != source.mesh.surface_get_array_index_len(surface):
			return "has another mesh"
		if material == null or material == source.mesh.surface_get_material(surface):
			return "lacks the style's material"
		if is_full and material.resource_name != source.get_active_material(surface).resource_name:
			return "has the material " + material.resource_name
		if is_tinted and not (material is ShaderMaterial and material.get_shader_parameter("vertex_color_use_as_albedo")):
			return "does not let its tints through"
	return ""


# Without a renderer a MultiMesh gives only its whole buffer: for each instance three rows of four, then the colour.
func _fault_in_instances(multimesh: MultiMesh, group: Dictionary, chunk: Dictionary, seat: Transform3D) -> String:
	var buffer := multimesh.buffer
	var stride := 16 if group.has("colors") else 12
	if multimesh.instance_count != chunk.count or buffer.size() != stride * chunk.count:
		return "has %d instances" % multimesh.instance_count
	for index in int(chunk.count):
		var listed: Array = group.instances[chunk.first + index]
		var columns := [3, 6, 9, 0].map(func(at: int) -> Vector3: return verifier.vec3(listed.slice(at, at + 3)))
		columns[3] = Transform3D(columns[0], columns[1], columns[2], columns[3]) * seat.origin
		var allowed := TOLERANCE + 1e-4 * seat.origin.length()  # the JSON's axes are rounded
		for place in 12:
			if absf(buffer[stride * index + place] - columns[place % 4][place >> 2]) > allowed:
				return "has instance %d out of place" % index
		for channel in 3 if group.has("colors") else 0:
			if absf(buffer[stride * index + 12 + channel] - group.colors[chunk.first + index][channel]) > TOLERANCE:
				return "has another colour on instance %d" % index
	return ""
