extends DirectionalLight3D
# The Compatibility renderer draws a light that casts shadows in a pass of its own, which washes colours out.


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		shadow_enabled = false
