shader_type spatial;

#include "splat.gdshaderinc"
#include "toon_light.gdshaderinc"

void fragment() {
	ALBEDO = ground_color(UV, OUTPUT_IS_SRGB);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	gloss_roughness = 1.0;
}
