// What StandardMaterial3D does, but with linear vertex colours right on every renderer.
shader_type spatial;

#include "paint.gdshaderinc"
#include "finish.gdshaderinc"
#include "detail.gdshaderinc"

uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float rim : hint_range(0.0, 1.0) = 0.0;
uniform float rim_tint : hint_range(0.0, 1.0) = 0.6;
uniform sampler2D rim_texture : hint_default_white, filter_nearest, repeat_disable;

void fragment() {
	vec3 finish = texture(material_texture, UV).rgb;
	ALBEDO = projected_paint(mesh_place, mesh_normal, UV, COLOR.rgb, OUTPUT_IS_SRGB);
#ifdef CLEAR
	ALPHA = alpha;
#endif
#ifdef CUT_OUT
	ALPHA = texture(albedo_texture, UV).a * texture(smooth_texture, UV).a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
	EMISSION = glow(UV);
	if (normal_enabled) {
		NORMAL = mapped_normal(UV, TANGENT, BINORMAL, NORMAL);
	}
	if (grain > 0.0) {
		NORMAL = normalize(NORMAL + mat3(VIEW_MATRIX) * grain_tilt(mesh_place, fwidth(mesh_place)));
	}
	ROUGHNESS = roughness * finish.g;
	METALLIC = metallic * finish.b;
	RIM = rim * texture(rim_texture, UV).r;
	RIM_TINT = rim_tint;
}
