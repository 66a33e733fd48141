// The model's back faces, pushed out along their normals.
shader_type spatial;
render_mode unshaded, cull_front, shadows_disabled;

#include "paint.gdshaderinc"

uniform float width = 0.01;
uniform bool width_in_pixels = false;
uniform float brightness = 1.0;

void vertex() {
	float push = width;
	if (width_in_pixels) {
		float depth = (PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).w;
		float pixel = 2.0 * depth / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
		push *= pixel / length(mat3(MODELVIEW_MATRIX) * NORMAL);
	}
	VERTEX += NORMAL * push;
}

void fragment() {
	ALBEDO = paint(UV, COLOR.rgb, brightness, OUTPUT_IS_SRGB);
}
