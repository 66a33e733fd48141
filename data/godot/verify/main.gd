extends SceneTree
# Runs every script in checks/ on every entry of each manifest that job.json names. A check is a RefCounted with
#     func check(verifier, model_name: String, entry: Dictionary) -> void
# which may await, and passes over the entries that are not its kind. Kiln reads the KILN_ lines that this prints.

var output := {}  # the job's entry for the folder being checked
var manifest := {}
var _instances: Array[Node] = []
var _scenes: Array[PackedScene] = []  # Godot prints an error if a material goes before the mesh that wears it


func _initialize() -> void:
	await process_frame
	var here: String = get_script().resource_path.get_base_dir()
	var checks := []
	for file in DirAccess.get_files_at(here + "/checks"):
		if file.ends_with(".gd"):
			checks.append(load(here + "/checks/" + file))
	for each: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(here + "/job.json")):
		output = each
		await _check_output(checks)
	print("KILN_DONE")
	quit()


## A file of the output folder, as a res:// path.
func res(path: String) -> String:
	return output.res + path


func read_json(path: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(res(path)))


func expect(holds: bool, fault: String) -> bool:
	if not holds:
		print("KILN_FAULT ", fault.replace("\n", " "))
	return holds


## Adds a scene to the tree until the current check ends. Reports a fault and gives null when it does not load.
func instantiate(res_path: String) -> Node3D:
	var scene := load(res_path) as PackedScene
	_scenes.append(scene)
	var node := scene.instantiate() as Node3D if scene else null
	return adopt(node) if expect(node != null, "%s does not load as a scene" % res_path) else null


func adopt(node: Node3D) -> Node3D:
	root.add_child(node)
	_instances.append(node)
	return node


func clear() -> void:
	for node in _instances:
		node.free()
	_instances.clear()
	_scenes.clear()


func descendants(node: Node, type: String) -> Array[Node]:
	return node.find_children("*", type, true, false)


## Await this before casting rays at bodies that were just added.
func settle() -> void:
	await physics_frame
	await physics_frame


func ray(from: Vector3, to: Vector3) -> Dictionary:
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func vec3(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func box(corners: Dictionary) -> AABB:
	return AABB(vec3(corners.min), vec3(corners.max) - vec3(corners.min))


func _check_output(checks: Array) -> void:
	manifest = read_json("manifest.json")
	print("KILN_SUBJECT ", res("looks"))
	for style: String in manifest.get("looks", {}):
		_check_look(manifest.looks[style])
	for model_name: String in manifest.models:
		print("KILN_SUBJECT ", res("models/" + model_name))
		for script: GDScript in checks:
			await _run(script, model_name)
			clear()


# A script error ends only the function that it is in, so the run goes on.
func _run(script: GDScript, model_name: String) -> void:
	await script.new().check(self, model_name, manifest.models[model_name])


func _check_look(path: String) -> void:
	var look := instantiate(path)
	if look:
		var world := look.get_node_or_null("WorldEnvironment") as WorldEnvironment
		expect(world != null and world.environment != null, "%s has no WorldEnvironment" % path)
		expect(look.get_node_or_null("Sun") is DirectionalLight3D, "%s has no Sun" % path)
	clear()
