extends RefCounted
# An attachment, hung on its bone of the character that it was made around, lands where it was made.


func check(verifier, model_name: String, entry: Dictionary) -> void:
	if not entry.has("attach") or not verifier.output.characters.has(model_name):
		return
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_DISCARD_TEXTURES)
	var loaded := document.append_from_file(verifier.output.characters[model_name], state) == OK
	if not verifier.expect(loaded, "%s does not load" % entry.attach.file):
		return
	var holder := _holder(verifier, verifier.adopt(document.generate_scene(state)), entry.attach.bone)
	var attachment: Node3D = verifier.instantiate(entry.get("godot_scene", verifier.res(entry.glb)))
	if not verifier.expect(holder != null, "%s has no bone '%s'" % [entry.attach.file, entry.attach.bone]):
		return
	if not attachment:
		return
	await verifier.process_frame
	attachment.global_transform = holder.global_transform
	var made: AABB = verifier.box(entry.bounds)
	var landed := _bounds(verifier, attachment)
	var miss := maxf(landed.position.distance_to(made.position), landed.end.distance_to(made.end))
	verifier.expect(miss <= 0.01 + 0.01 * made.size.length(), "it lands %.3f m from where it was made" % miss)


func _holder(verifier, character: Node3D, bone: String) -> Node3D:
	for skeleton: Skeleton3D in verifier.descendants(character, "Skeleton3D"):
		var index := skeleton.find_bone(bone.replace(":", "_").replace("/", "_"))
		if index >= 0:
			var holder := BoneAttachment3D.new()
			skeleton.add_child(holder)
			holder.bone_idx = index
			return holder
	return character.find_child(bone.validate_node_name(), true, false)


func _bounds(verifier, model: Node3D) -> AABB:
	var low := Vector3.INF
	var high := -Vector3.INF
	for mesh: MeshInstance3D in verifier.descendants(model, "MeshInstance3D"):
		if mesh.visibility_range_begin == 0 and not mesh.name.begins_with("LOD"):
			for corner in mesh.global_transform * mesh.mesh.get_faces():
				low = low.min(corner)
				high = high.max(corner)
	return AABB(low, high - low)
