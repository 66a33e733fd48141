shader_type spatial;

#include "splat.gdshaderinc"

void fragment() {
	ALBEDO = ground_color(UV, OUTPUT_IS_SRGB);
	ROUGHNESS = 1.0;
}
