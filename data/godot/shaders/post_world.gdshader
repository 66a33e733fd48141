// Dithers solid surfaces with a pattern that sticks to them. Only a 3D pass can read depths, so this covers the screen
// before the retro pass, which then has only to take the nearest colour.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, depth_draw_never, fog_disabled, shadows_disabled;

#include "color_space.gdshaderinc"
#include "post.gdshaderinc"

uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;

vec3 seen_at(vec2 uv, mat4 to_view) {
	vec3 clip = vec3(uv * 2.0 - 1.0, textureLod(depths, uv, 0.0).r);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	clip.z = clip.z * 2.0 - 1.0;
#endif
	vec4 view = to_view * vec4(clip, 1.0);
	return view.xyz / view.w;
}

void vertex() {
	POSITION = vec4(VERTEX.xy, 1.0, 1.0);
}

void fragment() {
	if (textureLod(depths, SCREEN_UV, 0.0).r == 0.0) {
		discard;
	}
	vec3 view = seen_at(SCREEN_UV, INV_PROJECTION_MATRIX);
	vec3 right = seen_at(SCREEN_UV + vec2(1.0 / VIEWPORT_SIZE.x, 0.0), INV_PROJECTION_MATRIX) - view;
	vec3 down = seen_at(SCREEN_UV + vec2(0.0, 1.0 / VIEWPORT_SIZE.y), INV_PROJECTION_MATRIX) - view;
	vec3 facing = abs(mat3(INV_VIEW_MATRIX) * cross(right, down));
	vec3 world = (INV_VIEW_MATRIX * vec4(view, 1.0)).xyz;
	vec2 place = facing.x > max(facing.y, facing.z) ? world.zy : facing.y > facing.z ? world.xz : world.xy;

	// Cells double in size with distance, so that each stays about a block wide.
	float pixel = 2.0 * (PROJECTION_MATRIX * vec4(view, 1.0)).w / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	float cell = exp2(ceil(log2(pixel * block_size(VIEWPORT_SIZE).y)));
	vec3 seen = from_linear(textureLod(screen, SCREEN_UV, 0.0).rgb, !OUTPUT_IS_SRGB);
	ALBEDO = to_linear(choose_color(seen, tile_at(place / cell).r), !OUTPUT_IS_SRGB);
}
