shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "post.gdshaderinc"

const float DAB_WANDER = 0.7;
const float DAB_RADIUS = 0.6;
const float PASTEL_SATURATION = 1.15;
const float PASTEL_WHITE = 0.12;
const float CANVAS_WHITE = 0.25;

vec2 dab_centre(vec2 cell) {
	return floor(cell) + 0.5 + DAB_WANDER * (tile_at(cell).gb - 0.5);
}

void fragment() {
	vec2 size = 1.0 / SCREEN_PIXEL_SIZE;
	vec2 block = block_size(size);
	vec2 shift = turn * size.y;
	vec2 at = (FRAGCOORD.xy + shift) / block;
	vec2 centre = vec2(1e9);
	for (int i = 0; i < 9; i++) {
		vec2 other = dab_centre(at + vec2(ivec2(i % 3, i / 3) - 1));
		centre = distance(other, at) < distance(centre, at) ? other : centre;
	}
	vec4 seen = textureLod(screen, (centre * block - shift) / size, 0.0);
	vec3 vivid = mix(vec3((seen.r + seen.g + seen.b) / 3.0), seen.rgb, PASTEL_SATURATION);
	vec3 pastel = mix(clamp(vivid, 0.0, 1.0), vec3(1.0), PASTEL_WHITE);
	bool is_bare = distance(centre, at) > DAB_RADIUS;
	vec3 color = is_bare ? mix(pastel, vec3(1.0), CANVAS_WHITE) : choose_color(pastel, tile_at(centre).r);
	COLOR = vec4(color, 1.0);
}
