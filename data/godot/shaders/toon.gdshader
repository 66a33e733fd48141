shader_type spatial;

#include "paint.gdshaderinc"
#include "finish.gdshaderinc"
#include "toon_light.gdshaderinc"

void fragment() {
	ALBEDO = paint(UV, COLOR.rgb, 1.0, OUTPUT_IS_SRGB);
	EMISSION = glow(UV);
	if (normal_enabled) {
		NORMAL = mapped_normal(UV, TANGENT, BINORMAL, NORMAL);
	}
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	gloss_roughness = roughness * texture(material_texture, UV).g;
}
