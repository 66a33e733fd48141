extends SceneTree
# Uses Kiln's output as a game would, and prints what it finds as one line of JSON for engine_godot_test.c.

var found := {}


func _initialize() -> void:
	await process_frame
	_count_surfaces_and_materials()
	await _play_walk()
	await _cast_rays()
	_read_names_and_keys()
	_read_levels()
	await _use_inherited_scene()
	await _play_shared_clips()
	print("FOUND ", JSON.stringify(found))
	quit()


func _add(model: String, at := Vector3.ZERO) -> Node3D:
	var node: Node3D = load("res://assets/kiln/models/%s.tscn" % model).instantiate()
	node.position = at
	root.add_child(node)
	return node


func _frames(count: int) -> void:
	for frame in count:
		await physics_frame


# How far a ray goes before it hits, or -1.
func _reach(from: Vector3, way: Vector3) -> float:
	var hit := root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, from + 4 * way))
	return from.distance_to(hit.position) if hit else -1.0


func _count_surfaces_and_materials() -> void:
	var materials := {}
	for index in 100:
		var walker := _add("walker", Vector3(index, 0, 100))
		var mesh: MeshInstance3D = walker.get_node("Skeleton3D/walker_mesh")
		found.surfaces = mesh.mesh.get_surface_count()
		found.has_script = walker.get_script() != null
		for surface in mesh.mesh.get_surface_count():
			materials[mesh.get_active_material(surface)] = true
	found.materials = materials.size()


func _play_walk() -> void:
	var pilot := _add("walker", Vector3(0, 0, 200))
	pilot.get_node("AnimationPlayer").play("walk")
	root.add_child(load("res://assets/kiln/looks/soft_toy.tscn").instantiate())
	await _frames(15)
	var skeleton: Skeleton3D = pilot.get_node("Skeleton3D")
	var leg := skeleton.find_bone("leg_l")
	found.leg_degrees = rad_to_deg(skeleton.get_bone_pose_rotation(leg).get_angle())
	pilot.get_node("AnimationPlayer").pause()
	await _frames(3)
	var foot := skeleton.global_transform * skeleton.get_bone_global_pose(leg) * Vector3(0, -0.33, 0)
	found.moved_foot = _reach(foot + Vector3(1, 0, 0), Vector3.LEFT)


func _cast_rays() -> void:
	var places := {"arch_box": Vector3(10, 0, 0), "arch_convex": Vector3(20, 0, 0), "arch_mesh": Vector3(30, 0, 0)}
	for model: String in places:
		_add(model, places[model])
	_add("shapes")
	await _frames(2)
	for model: String in places:
		found[model] = {
			"post": _reach(places[model] + Vector3(0.5, 0.5, 1), Vector3.FORWARD),
			"gap": _reach(places[model] + Vector3(0, 0.5, 1), Vector3.FORWARD),
			"corner": _reach(places[model] + Vector3(0.59, 1.09, 1), Vector3.FORWARD),
		}
	found.shapes = []
	for spot: Vector2 in [Vector2(0, 0), Vector2(0, 1), Vector2(1, 0.15), Vector2(-1, 0.26), Vector2(0.1, -1), Vector2(1.15, 1), Vector2(0.5, 0)]:
		found.shapes.append(_reach(Vector3(spot.x, 1, spot.y), Vector3.DOWN))


func _read_names_and_keys() -> void:
	var cart := _add("cart", Vector3(0, 0, 300))
	found.cart_nodes = {}
	for child in cart.get_node("root").get_children():
		found.cart_nodes[child.name] = child.get_class()
	var player: AnimationPlayer = cart.get_node("AnimationPlayer")
	found.cart_clips = {}
	for clip in player.get_animation_list():
		found.cart_clips[clip] = player.get_animation(clip).loop_mode
	player.play("bicycle")
	player.seek(1.0 / 7, true)
	found.wheel_degrees = rad_to_deg(cart.get_node("root/front_wheel").quaternion.get_angle())

	var jumper := _add("root", Vector3(0, 0, 400))
	player = jumper.get_node("AnimationPlayer")
	player.play("jump")
	found.step_heights = []
	for time: float in [0.123, 0.127]:
		player.seek(time, true)
		found.step_heights.append(jumper.get_node("root/rear_wheel").position.y)


func _read_levels() -> void:
	var full: MeshInstance3D = _add("walker", Vector3(0, 0, 500)).get_node("Skeleton3D/walker_mesh")
	found.levels = []
	for mesh: MeshInstance3D in [full] + full.get_children():
		found.levels.append({
			"triangles": mesh.mesh.get_faces().size() / 3.0,
			"begin": mesh.visibility_range_begin,
			"end": mesh.visibility_range_end,
			"follows": mesh.visible and mesh.skin == full.skin and mesh.get_node(mesh.skeleton) is Skeleton3D,
		})


func _use_inherited_scene() -> void:
	var mine: Node3D = load("res://my_walker.tscn").instantiate()
	mine.position.z = 600
	root.add_child(mine)
	mine.get_node("AnimationPlayer").play("walk")
	await _frames(55)
	mine.heard.sort()
	found.mine = {
		"heard": mine.heard,
		"casts_shadow": mine.get_node("Skeleton3D/walker_mesh").cast_shadow,
		"has_spur": mine.has_node("Skeleton3D/leg_l/leg_l_heel/Spur"),
		"layer": mine.get_node("Skeleton3D/Bone_leg_l/Collision").collision_layer,
		"ran_my_import_script": mine.has_meta("mine"),
	}


func _play_shared_clips() -> void:
	var guard := _add("guard", Vector3(0, 0, 700))
	guard.get_node("AnimationPlayer").play("walk")
	var skeleton: Skeleton3D = guard.get_node("%GeneralSkeleton")
	await _frames(15)
	var leg := skeleton.find_bone("LeftUpperLeg")
	var rest := skeleton.get_bone_rest(leg).basis.get_rotation_quaternion()
	found.guard_leg_degrees = rad_to_deg(rest.angle_to(skeleton.get_bone_pose_rotation(leg)))
