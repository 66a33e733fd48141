// What the retro and paint passes share. Colours are sRGB, and places are in blocks.
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D tile : filter_nearest; // red: the threshold; green and blue: where a dab lies
uniform vec3 colors[16]; // from dark to light
uniform int color_count = 1;
uniform float lines = 200.0;
uniform float pixel_aspect = 1.0;
uniform float dither_strength = 1.0;
uniform vec2 turn = vec2(0.0); // how far the camera has turned, in heights of the screen

// Small blocks are whole pixels, or their uneven sizes would beat against the dither.
float block_side(float exact) {
	return exact < 4.0 ? max(floor(exact + 0.5), 1.0) : exact;
}

vec2 block_size(vec2 screen_size) {
	float height = block_side(screen_size.y / lines);
	return vec2(block_side(height * pixel_aspect), height);
}

vec3 tile_at(vec2 cell) {
	return texelFetch(tile, ivec2(floor(cell)) & (textureSize(tile, 0) - 1), 0).rgb;
}

// Of the two nearest colours, the lighter when `color` is further than the threshold of the way to it.
vec3 choose_color(vec3 color, float threshold) {
	ivec2 nearest = ivec2(0);
	vec2 distances = vec2(1e9);
	for (int i = 0; i < color_count; i++) {
		float away = distance(color, colors[i]);
		if (away < distances.x) {
			nearest = ivec2(i, nearest.x);
			distances = vec2(away, distances.x);
		} else if (away < distances.y) {
			nearest.y = i;
			distances.y = away;
		}
	}
	vec3 dark = colors[min(nearest.x, nearest.y)];
	vec3 span = colors[max(nearest.x, nearest.y)] - dark;
	float share = clamp(0.5 + (threshold - 0.5) * dither_strength, 0.004, 0.996);
	return dot(color - dark, span) > share * dot(span, span) ? dark + span : dark;
}
