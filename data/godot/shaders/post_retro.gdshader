shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "post.gdshaderinc"

void fragment() {
	vec2 size = 1.0 / SCREEN_PIXEL_SIZE;
	vec2 block = block_size(size);
	vec2 cell = floor(FRAGCOORD.xy / block);
	vec4 seen = textureLod(screen, (floor((cell + 0.5) * block) + 0.5) / size, 0.0);
	COLOR = vec4(choose_color(seen.rgb, tile_at(cell + round(turn * size.y / block)).r), 1.0);
}
