extends RefCounted
# A model's scene holds the collision shapes that the manifest lists, and rays meet them where they should be.


func check(verifier, _model_name: String, entry: Dictionary) -> void:
	if not entry.has("collision") or not entry.has("godot_scene"):
		return
	var model: Node3D = verifier.instantiate(entry.godot_scene)
	if not model:
		return
	var shapes: Array = entry.collision.shapes
	var nodes: Array[Node] = verifier.descendants(model, "CollisionShape3D")
	if not verifier.expect(nodes.size() == shapes.size(), "it has %d of its %d shapes" % [nodes.size(), shapes.size()]):
		return
	await verifier.settle()
	var to_model: Transform3D = _model_space(verifier, model, entry)
	for index in shapes.size():
		var node := model.find_child("Shape%d" % index, true, false) as CollisionShape3D
		if not verifier.expect(node != null and node.shape != null, "collision shape %d is missing" % index):
			continue
		var landed := to_model * (node.global_transform * _centre(node.shape))
		var miss := landed.distance_to(verifier.vec3(shapes[index].center))
		var allowed: float = 0.002 * (1 + verifier.vec3(entry.size).length())
		verifier.expect(miss <= allowed, "collision shape %d is %.3f m out of place" % [index, miss])
		if not node.disabled:
			verifier.expect(_is_hit(verifier, node), "no ray hits collision shape %d" % index)


func _model_space(verifier, model: Node3D, entry: Dictionary) -> Transform3D:
	var moved := Transform3D(Basis(), verifier.vec3(entry.get("origin", [0, 0, 0])))
	return moved * model.get_child(0).transform.affine_inverse() if entry.has("attach") else moved


func _centre(shape: Shape3D) -> Vector3:
	return shape.get_debug_mesh().get_aabb().get_center()


func _is_hit(verifier, node: CollisionShape3D) -> bool:
	var target := _centre(node.shape)
	var way := Vector3(0.3, 1, 0.2)
	if node.shape is ConcavePolygonShape3D:
		var faces: PackedVector3Array = node.shape.get_faces()
		target = (faces[0] + faces[1] + faces[2]) / 3
		way = Plane(faces[0], faces[1], faces[2]).normal
	elif node.shape is ConvexPolygonShape3D:
		target = Array(node.shape.points).reduce(func(a, b): return a + b) / node.shape.points.size()
	var reach := way * (node.shape.get_debug_mesh().get_aabb().size.length() + 0.1)
	return not verifier.ray(node.to_global(target + reach), node.to_global(target - reach)).is_empty()
