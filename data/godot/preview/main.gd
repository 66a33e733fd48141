extends SceneTree
# Draws the scenes that job.json names from each of its cameras, into PNG files with a clear background.

const SETTLING_FRAMES := 10  # the sky's light is worked out over several


func _initialize() -> void:
	await process_frame
	await _draw(JSON.parse_string(FileAccess.get_file_as_string(get_script().resource_path.get_base_dir() + "/job.json")))
	print("KILN_DONE")
	quit()


func _draw(job: Dictionary) -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.transparent_bg = true
	viewport.msaa_3d = Viewport.MSAA_4X
	viewport.mesh_lod_threshold = 0
	viewport.size = Vector2i(job.size, job.size)
	root.add_child(viewport)
	var look: Node = load(job.look).instantiate()
	if job.skips_post and look.has_node("Retro"):
		look.get_node("Retro").free()
	elif look.has_node("Retro"):  # the pass paints every pixel, so it needs a backdrop
		viewport.transparent_bg = false
		var world: Environment = look.get_node("WorldEnvironment").environment
		world.reflected_light_source = Environment.REFLECTION_SOURCE_SKY
		world.background_mode = Environment.BG_COLOR
		world.background_color = Color.WHITE
	look.get_node("Sun").directional_shadow_fade_start = 1  # the model fills only the far end of the view
	viewport.add_child(look)
	var environment := viewport.find_world_3d().environment
	if environment.sky:  # a gradient needs no more, and software renderers filter it slowly
		environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
	var fog := environment.fog_density
	for scene: Dictionary in job.scenes:
		var model: Node3D = load(scene.path).instantiate()
		model.transform = str_to_var(scene.transform)
		if job.is_attachment:
			model.get_child(0).transform = Transform3D.IDENTITY  # back from its bone's space
		viewport.add_child(model)
		_show_full_detail(model)
	var camera := Camera3D.new()
	viewport.add_child(camera)
	for index in job.cameras.size():
		var view: Dictionary = job.cameras[index]
		camera.transform = str_to_var(view.transform)
		camera.set_orthogonal(view.height, view.near, view.far)
		environment.fog_density = fog * view.fog
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		for frame in SETTLING_FRAMES if index == 0 else 1:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png("res://%d.png" % index)


func _show_full_detail(model: Node3D) -> void:
	for mesh: GeometryInstance3D in model.find_children("*", "GeometryInstance3D", true, false):
		mesh.visible = mesh.visible and mesh.visibility_range_begin == 0
		mesh.visibility_range_end = 0
