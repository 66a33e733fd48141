// Banded light. The shader that includes this sets `gloss_roughness` in fragment(), with ROUGHNESS 1 and SPECULAR 0.
uniform int bands : hint_range(2, 64) = 3;
uniform float softness : hint_range(0.0, 1.0) = 0.0;
uniform vec3 shadow_color = vec3(0.0); // linear
uniform float highlight : hint_range(0.0, 1.0) = 0.0;
uniform bool banded_shadows = false;

varying float gloss_roughness;

float banded(float facing) {
	float x = float(bands) * clamp((facing + 0.15) / 1.15, 0.0, 0.999);
	float level = floor(x);
	if (softness > 0.0) {
		float edge = clamp(round(x), 1.0, float(bands - 1));
		level = edge - 1.0 + smoothstep(edge - softness / 2.0, edge + softness / 2.0, x);
	}
	return level / float(bands - 1);
}

void light() {
	// LIGHT_COLOR holds a factor of pi, for Lambert's law to divide out.
	vec3 light_color = LIGHT_COLOR / PI;
	float reach = banded_shadows && LIGHT_IS_DIRECTIONAL ? step(0.5, ATTENUATION) : ATTENUATION;
	float lit = banded(dot(NORMAL, LIGHT)) * reach;
	vec3 fill = LIGHT_IS_DIRECTIONAL ? shadow_color * (1.0 - lit) : vec3(0.0);
	DIFFUSE_LIGHT += 0.9 * (vec3(lit) + fill) * light_color;

	float spot = step(1.0 - 0.08 * gloss_roughness * gloss_roughness, dot(NORMAL, normalize(LIGHT + VIEW)));
	SPECULAR_LIGHT += spot * highlight * (1.0 - gloss_roughness) * reach * light_color;
}
