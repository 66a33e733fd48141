#include "color_space.gdshaderinc"

// Red, green and blue are the weights of layers 1 to 3, and layer 0 has the rest.
uniform sampler2D splat : hint_default_black, filter_linear, repeat_disable;
uniform vec4 color_0 : source_color = vec4(1.0);
uniform vec4 color_1 : source_color = vec4(1.0);
uniform vec4 color_2 : source_color = vec4(1.0);
uniform vec4 color_3 : source_color = vec4(1.0);

vec3 ground_color(vec2 uv, bool output_is_srgb) {
	vec3 weights = texture(splat, uv).rgb;
	vec3 color = to_linear(color_0.rgb, output_is_srgb) * max(1.0 - weights.r - weights.g - weights.b, 0.0);
	color += to_linear(color_1.rgb, output_is_srgb) * weights.r;
	color += to_linear(color_2.rgb, output_is_srgb) * weights.g;
	color += to_linear(color_3.rgb, output_is_srgb) * weights.b;
	return from_linear(color, output_is_srgb);
}
