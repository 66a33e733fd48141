@tool
extends EditorScenePostImport
# Finishes what Godot's importer cannot: clip names, animation events and levels of detail. It runs in the editor
# only, and reads what to do from the model's .import file.


func _post_import(scene: Node) -> Object:
	var sidecar := ConfigFile.new()
	sidecar.load(get_source_file() + ".import")
	var settings: Dictionary = sidecar.get_value("params", "_subresources", {})
	var plan: Dictionary = JSON.parse_string(settings.get("kiln", "{}"))
	var player := scene.get_node_or_null("AnimationPlayer") as AnimationPlayer
	if player:
		_finish_clips(player.get_animation_library(""), plan.get("clips", []))
	for lod: Dictionary in plan.get("lods", []):
		_add_level(scene, lod, get_source_file().get_base_dir())
	return load(settings.kiln_then).new()._post_import(scene) if settings.has("kiln_then") else scene


static func _finish_clips(library: AnimationLibrary, clips: Array) -> void:
	var animations := clips.map(func(clip: Dictionary) -> Animation: return library.get_animation(clip.imported))
	for clip: Dictionary in clips:
		library.remove_animation(clip.imported)
	for index in clips.size():
		var animation: Animation = animations[index]
		animation.resource_name = clips[index].name
		animation.loop_mode = Animation.LOOP_LINEAR if clips[index].loop else Animation.LOOP_NONE
		for event: Dictionary in clips[index].events:
			_add_event(animation, event)
		library.add_animation(clips[index].name, animation)


# A track holds one key at a time, and events may coincide. propagate_call asks nothing of nodes without the method.
static func _add_event(animation: Animation, event: Dictionary) -> void:
	var track := animation.add_track(Animation.TYPE_METHOD)
	animation.track_set_path(track, ".")
	var call := {"method": &"propagate_call", "args": [&"_on_animation_event", [StringName(event.name)], true]}
	animation.track_insert_key(track, minf(event.time, animation.length), call)


# Each coarser mesh hangs under the full one, so that it moves and hides with it. The model's scene shows it.
static func _add_level(scene: Node, lod: Dictionary, folder: String) -> void:
	var state := GLTFState.new()
	GLTFDocument.new().append_from_file(folder.path_join(lod.file), state)
	var meshes := state.get_meshes()
	for index in meshes.size():
		for path: String in lod.nodes[index]:
			var full: MeshInstance3D = scene.get_node(path)
			var coarse := MeshInstance3D.new()
			coarse.name = lod.name
			coarse.mesh = meshes[index].mesh.get_mesh()
			coarse.visible = false
			full.add_child(coarse)
			coarse.owner = scene
			if full.skin:
				coarse.skin = full.skin
				coarse.skeleton = "../.."
