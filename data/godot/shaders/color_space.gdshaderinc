// Kiln's vertex colours are linear, but the Compatibility renderer takes ALBEDO as sRGB.
vec3 from_linear(vec3 color, bool output_is_srgb) {
	if (!output_is_srgb) {
		return color;
	}
	return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

vec3 to_linear(vec3 color, bool output_is_srgb) {
	if (!output_is_srgb) {
		return color;
	}
	return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}
