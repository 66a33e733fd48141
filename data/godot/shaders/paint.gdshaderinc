#include "color_space.gdshaderinc"

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_nearest, repeat_disable;
uniform sampler2D smooth_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_disable;
uniform sampler2D tile : source_color, hint_default_white, filter_nearest, repeat_enable;
uniform sampler2D smooth_tile : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform bool vertex_color_use_as_albedo = false;

// The surface's colour times a linear factor, as ALBEDO wants it.
vec3 paint(vec2 uv, vec3 vertex_color, float factor, bool output_is_srgb) {
	vec3 color = albedo.rgb * texture(albedo_texture, uv).rgb * texture(smooth_texture, uv).rgb;
	color *= texture(tile, uv).rgb * texture(smooth_tile, uv).rgb;
	vec3 tint = vertex_color_use_as_albedo ? vertex_color : vec3(1.0);
	return from_linear(to_linear(color, output_is_srgb) * tint * factor, output_is_srgb);
}
