// Light added where the surface turns away from the camera.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, shadows_disabled, fog_disabled;

uniform vec4 color : source_color = vec4(1.0);
uniform float strength = 1.0;
uniform float power = 3.0;

void fragment() {
	ALBEDO = color.rgb * strength * pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), power);
}
