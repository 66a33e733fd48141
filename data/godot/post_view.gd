extends ColorRect
# Slides the pass's pattern against the camera's turning, so that it stays on whatever is in the middle of the view.


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera:
		var heights_per_radian := camera.get_camera_projection().y.y / 2.0
		if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
			heights_per_radian = 0.0
		var turned := camera.global_rotation
		material.set_shader_parameter("turn", -Vector2(turned.y, turned.x) * heights_per_radian)
