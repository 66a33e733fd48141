shader_type spatial;

#include "paint.gdshaderinc"
#include "finish.gdshaderinc"
#include "detail.gdshaderinc"
#include "toon_light.gdshaderinc"

void fragment() {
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
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	gloss_roughness = roughness * texture(material_texture, UV).g;
}
