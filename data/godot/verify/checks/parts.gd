extends RefCounted
# A model's scenes hold its parts, sockets, materials, levels of detail and clips.

var verifier
var entry: Dictionary
var path: String
var model: Node3D


func check(given_verifier, _model_name: String, given_entry: Dictionary) -> void:
	verifier = given_verifier
	entry = given_entry
	if not entry.has("parts") or entry.has("terrain") or entry.has("scatter") or not entry.has("glb"):
		return
	if entry.get("animations_only", false):
		path = entry.glb
		_check_clips(load(verifier.res(path)) as AnimationLibrary)
		return
	for holder: Dictionary in [entry] + entry.get("variants", {}).values():
		if holder.has("godot_scene"):
			_check_scene(holder.godot_scene, true)
	if not entry.has("godot_scene"):
		_check_scene(verifier.res(entry.glb), false)


func _expect(holds: bool, fault: String) -> bool:
	return verifier.expect(holds, "%s: %s" % [path.get_file(), fault])


func _check_scene(scene_path: String, is_dressed: bool) -> void:
	path = scene_path
	model = verifier.instantiate(path)
	if not model:
		return
	for id: String in entry.parts:
		_check_part(id, entry.parts[id], is_dressed)
	if is_dressed:
		_check_surfaces()
		_check_levels()
	if not entry.animations.is_empty() and (is_dressed or not entry.has("animation_library")):
		_check_player()


func _has_bone(id: String) -> bool:
	var bone := id
	if entry.has("godot_bonemap"):
		bone = "Root" if id == "root" else entry.humanoid.get(id, {}).get("godot", id)
	for skeleton: Skeleton3D in verifier.descendants(model, "Skeleton3D"):
		if skeleton.find_bone(bone) >= 0:
			return true
	return false


func _check_part(id: String, part: Dictionary, is_dressed: bool) -> void:
	_expect(_has_bone(id) or model.find_child(id, true, false) != null, "'%s' is neither a node nor a bone" % id)
	for socket: Dictionary in part.get("sockets", {}).values():
		_expect(model.find_child(socket.node, true, false) != null, "the socket '%s' is missing" % socket.node)
	if is_dressed and part.has("revealed_by"):
		for mesh in model.find_children(entry.get("node_prefix", "") + id, "MeshInstance3D", true, false):
			_expect(not mesh.is_visible_in_tree(), "'%s' does not start hidden" % id)


func _check_surfaces() -> void:
	var surfaces := 0
	var textured := 0
	for mesh: MeshInstance3D in verifier.descendants(model, "MeshInstance3D"):
		for surface in mesh.mesh.get_surface_count():
			surfaces += 1
			var material := mesh.get_surface_override_material(surface)
			if not _expect(material != null, "surface %d of '%s' has no material" % [surface, mesh.name]):
				continue
			var is_shader := material is ShaderMaterial
			textured += int(material.get("shader_parameter/albedo_texture" if is_shader else "albedo_texture") != null)
			# A variant's name differs only in its colour.
			var imported := mesh.mesh.surface_get_material(surface).resource_name.get_slice("#", 0)
			var given := material.resource_name.get_slice("#", 0)
			_expect(given == imported, "'%s' has the material '%s' in place of '%s'" % [mesh.name, given, imported])
			_check_shaders(material)
	_expect(surfaces > 0, "there is no surface")
	_expect(textured > 0 or not entry.has("atlas"), "no surface uses the atlas")


func _check_shaders(material: Material) -> void:
	while material:
		if material is ShaderMaterial:
			var compiles: bool = material.shader != null and not material.shader.get_shader_uniform_list().is_empty()
			_expect(compiles, "a shader does not compile")
		material = material.next_pass


func _check_levels() -> void:
	for lod: Dictionary in entry.get("lods", []):
		var meshes := model.find_children(lod.glb.get_basename().get_extension().to_upper(), "", true, false)
		var is_shown := func(mesh: Node) -> bool: return mesh.visible and mesh.visibility_range_begin > 0
		_expect(meshes.any(is_shown), "%s is never shown" % lod.glb)


func _check_player() -> void:
	var player := model.get_node_or_null("AnimationPlayer") as AnimationPlayer
	if not _expect(player != null and player.has_animation_library(""), "there is no AnimationPlayer with clips"):
		return
	_check_clips(player.get_animation_library(""))
	for clip in player.get_animation_list():
		var animation := player.get_animation(clip)
		for track in animation.get_track_count():
			var target := NodePath(animation.track_get_path(track).get_concatenated_names())
			_expect(model.has_node(target), "'%s' moves '%s', which is missing" % [clip, target])


func _check_clips(library: AnimationLibrary) -> void:
	for clip: String in entry.animations if library else {}:
		if not _expect(library.has_animation(clip), "the clip '%s' is missing" % clip):
			continue
		var animation := library.get_animation(clip)
		var wanted: Dictionary = entry.animations[clip]
		var loops := animation.loop_mode != Animation.LOOP_NONE
		_expect(loops == wanted.loop, "'%s' should %s" % [clip, "loop" if wanted.loop else "not loop"])
		var events := 0
		for track in animation.get_track_count():
			if animation.track_get_type(track) == Animation.TYPE_METHOD:
				events += animation.track_get_key_count(track)
		_expect(events == wanted.get("events", []).size(), "'%s' has lost events" % clip)
