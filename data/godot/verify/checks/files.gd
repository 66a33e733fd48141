extends RefCounted
# Every .glb and texture that an entry names is imported as what it should be.


func check(verifier, _model_name: String, entry: Dictionary) -> void:
	var holders: Array = [entry] + entry.get("lods", []) + entry.get("variants", {}).values()
	if entry.get("animations_only", false):
		var library := load(verifier.res(entry.glb)) as AnimationLibrary
		verifier.expect(library != null, "%s does not load as an AnimationLibrary" % entry.glb)
		holders.erase(entry)
	for holder: Dictionary in holders + entry.get("gibs", {}).values():
		if holder.has("glb"):
			_check_glb(verifier, holder.glb, entry.get("triangles", 1) > 0)
	if entry.has("atlas"):
		for holder: Dictionary in [entry.atlas] + entry.get("variants", {}).values():
			for key: String in ["palette", "material", "glow", "rim"]:
				if holder.has(key):
					_check_texture(verifier, holder[key])


func _check_glb(verifier, path: String, has_mesh: bool) -> void:
	var model: Node3D = verifier.instantiate(verifier.res(path))
	if model and has_mesh:  # a scene of references has none
		verifier.expect(not verifier.descendants(model, "MeshInstance3D").is_empty(), "%s has no mesh" % path)


func _check_texture(verifier, path: String) -> void:
	var texture := load(verifier.res(path)) as Texture2D
	if not verifier.expect(texture != null, "%s does not load as a texture" % path):
		return
	var written := Image.new()
	written.load_png_from_buffer(FileAccess.get_file_as_bytes(verifier.res(path)))
	verifier.expect(texture.get_image().get_data() == written.get_data(), "importing changed the pixels of " + path)
