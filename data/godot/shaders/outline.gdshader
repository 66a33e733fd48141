// The model's back faces, pushed out. Normals would part at a sharp edge, so Kiln puts a shared direction in the
// tangents of every mesh that does not need them for a normal map.
shader_type spatial;
render_mode unshaded, cull_front, shadows_disabled;

#include "paint.gdshaderinc"

uniform float width = 0.01;
uniform bool width_in_pixels = false;
uniform bool along_tangents = false;
uniform float brightness = 1.0;

void vertex() {
	vec3 direction = along_tangents ? TANGENT : NORMAL;
	float push = width;
	if (width_in_pixels) {
		float depth = (PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).w;
		float pixel = 2.0 * depth / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
		push *= pixel / length(mat3(MODELVIEW_MATRIX) * direction);
	}
	VERTEX += direction * push;
}

void fragment() {
	ALBEDO = paint(UV, COLOR.rgb, brightness, OUTPUT_IS_SRGB);
}
