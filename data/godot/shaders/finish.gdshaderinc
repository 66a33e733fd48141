uniform float roughness : hint_range(0.0, 1.0) = 0.5;
uniform sampler2D material_texture : hint_default_white, filter_nearest, repeat_disable;
uniform vec4 emission : source_color = vec4(0.0, 0.0, 0.0, 1.0);
uniform float emission_energy = 0.0;
uniform sampler2D emission_texture : source_color, hint_default_white, filter_nearest, repeat_disable;

vec3 glow(vec2 uv) {
	return emission.rgb * texture(emission_texture, uv).rgb * emission_energy;
}

uniform bool normal_enabled = false;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap, repeat_disable;

vec3 mapped_normal(vec2 uv, vec3 tangent, vec3 binormal, vec3 normal) {
	vec2 tilt = texture(normal_texture, uv).rg * 2.0 - 1.0;
	return normalize(tangent * tilt.x + binormal * tilt.y + normal * sqrt(max(0.0, 1.0 - dot(tilt, tilt))));
}
