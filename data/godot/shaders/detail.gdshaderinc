// What follows a point's place on its mesh, and not its UV: triplanar tiles and grain. It comes after paint.gdshaderinc.
uniform vec3 triplanar_centre = vec3(0.0);
uniform vec2 triplanar_size = vec2(0.0);
uniform float grain : hint_range(0.0, 1.0) = 0.0;
uniform float grain_size = 0.01;
#ifdef CLEAR
uniform float alpha : hint_range(0.0, 1.0) = 1.0;
#endif

varying vec3 mesh_place;
varying vec3 mesh_normal;

void vertex() {
	mesh_place = VERTEX;
	mesh_normal = NORMAL;
}

vec3 projected_paint(vec3 place, vec3 normal, vec2 uv, vec3 vertex_color, bool output_is_srgb) {
	if (triplanar_size.x == 0.0) {
		return paint(uv, vertex_color, 1.0, output_is_srgb);
	}
	vec3 offset = place - triplanar_centre;
	vec3 side = step(0.0, normal) * 2.0 - 1.0;
	vec3 shares = normal * normal * normal * normal;
	vec3 along_x = paint(0.5 + vec2(-side.x * offset.z, -offset.y) / triplanar_size, vertex_color, 1.0, output_is_srgb);
	vec3 along_y = paint(0.5 + vec2(offset.x, side.y * offset.z) / triplanar_size, vertex_color, 1.0, output_is_srgb);
	vec3 along_z = paint(0.5 + vec2(side.z * offset.x, -offset.y) / triplanar_size, vertex_color, 1.0, output_is_srgb);
	return mat3(along_x, along_y, along_z) * shares / (shares.x + shares.y + shares.z);
}

vec3 random_tilt(ivec3 cell) {
	uint bits = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(cell.z) * 0xc2b2ae3du;
	bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
	bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
	return vec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & uvec3(255u)) / 255.0 - 0.5;
}

// In the mesh's space. It fades out as the bumps get smaller than pixels.
vec3 grain_tilt(vec3 place, vec3 per_pixel) {
	vec3 at = place / grain_size;
	vec3 far = smoothstep(0.0, 1.0, fract(at));
	vec3 tilt = vec3(0.0);
	for (int i = 0; i < 8; i++) {
		ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
		vec3 shares = mix(1.0 - far, far, vec3(corner));
		tilt += random_tilt(ivec3(floor(at)) + corner) * shares.x * shares.y * shares.z;
	}
	return tilt * grain * min(1.0, 2.0 * grain_size / max(length(per_pixel), 1e-9));
}
