extends RefCounted
# A terrain's scene has every tile at every level, dressed and with no distance left out, and the ground where the
# manifest says that it is.

const HEIGHT_TOLERANCE := 0.02


func check(verifier, _model_name: String, entry: Dictionary) -> void:
	if not entry.has("terrain") or not entry.has("godot_scene"):
		return
	var model: Node3D = verifier.instantiate(entry.godot_scene)
	if not model:
		return
	var terrain: Dictionary = entry.terrain
	_check_material(verifier, model.material, terrain)
	for level in terrain.lod_distances.size() + 1:
		var holder := model.get_node_or_null("lod%d" % level)
		if verifier.expect(holder != null, "lod%d is missing" % level):
			_check_level(verifier, verifier.descendants(holder, "MeshInstance3D"), model.material, terrain, level)
	var shape := model.get_node_or_null("Collision/Shape") as CollisionShape3D
	if verifier.expect((shape != null) == (terrain.collision != null), "its collision is not as listed") and shape:
		await _check_collision(verifier, shape.shape, terrain)


func _check_material(verifier, material: ShaderMaterial, terrain: Dictionary) -> void:
	var uniforms := material.shader.get_shader_uniform_list().map(func(each: Dictionary): return each.name)
	verifier.expect("splat" in uniforms, "the splat shader does not compile")
	var written := Image.new()
	written.load_png_from_buffer(FileAccess.get_file_as_bytes(verifier.res(terrain.splat)))
	var splat := material.get_shader_parameter("splat") as Texture2D
	verifier.expect(splat != null and splat.get_image().get_data() == written.get_data(), "the splat map has changed")
	for index in terrain.layers.size():
		var color: Color = material.get_shader_parameter("color_%d" % index)
		verifier.expect("#" + color.to_html(false) == terrain.layers[index].hex, "layer %d has another colour" % index)


func _check_level(verifier, tiles: Array[Node], material: Material, terrain: Dictionary, level: int) -> void:
	verifier.expect(tiles.size() == int(terrain.chunks[0] * terrain.chunks[1]), "lod%d lacks tiles" % level)
	var distances: Array = [0.0] + terrain.lod_distances + [INF]
	for tile: MeshInstance3D in tiles:
		var end := tile.visibility_range_end if tile.visibility_range_end > 0 else INF
		var is_shown: bool = tile.visibility_range_begin <= distances[level] and end >= distances[level + 1]
		var is_hidden: bool = tile.visibility_range_begin >= distances[level] - 4 and end <= distances[level + 1] + 4
		var is_dressed := tile.get_active_material(0) == material and tile.is_visible_in_tree()
		if not verifier.expect(is_shown and is_hidden and is_dressed, "%s of lod%d is set up wrongly" % [tile.name, level]):
			return
	if level == 0:
		for probe: Array in terrain.probes:
			var place := Vector3(probe[0], probe[2], probe[1])
			verifier.expect(tiles.any(_has_vertex.bind(place)), "no tile has a vertex at %s" % place)


func _has_vertex(tile: MeshInstance3D, place: Vector3) -> bool:
	var local := tile.to_local(place)
	if not tile.get_aabb().grow(HEIGHT_TOLERANCE).has_point(local):
		return false
	var vertices := Array(tile.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX])
	return vertices.any(func(vertex: Vector3) -> bool: return vertex.distance_to(local) <= HEIGHT_TOLERANCE)


func _check_collision(verifier, shape: HeightMapShape3D, terrain: Dictionary) -> void:
	var samples: Array = terrain.collision.samples
	verifier.expect(shape.map_width == samples[0] and shape.map_depth == samples[1], "the height map has another size")
	await verifier.settle()
	var aside: float = terrain.collision.spacing * 1e-3  # a ray exactly through a vertex can slip between triangles
	for probe: Array in terrain.probes:
		var place := Vector3(probe[0] + aside, probe[2], probe[1] + aside / 2)
		var hit: Dictionary = verifier.ray(place + Vector3.UP * 10, place + Vector3.DOWN * 10)
		var is_right: bool = not hit.is_empty() and absf(hit.position.y - place.y) <= HEIGHT_TOLERANCE
		verifier.expect(is_right, "a ray does not meet the ground at %s" % place)
