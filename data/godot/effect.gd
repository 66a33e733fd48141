extends Node3D
# Plays an effect's JSON. Motion is in closed form, so it is the same at any frame rate, and any moment can be shown.

## An effect that does not loop has reached its end.
signal finished

const LEAST_SCALE := 1e-5
# Goes in place of the line that opens a shader's fragment().
const DITHERED_FRAGMENT := """uniform float kiln_fade = 1.0;

void fragment() {
	if (kiln_fade <= fract(52.9829189 * fract(dot(floor(FRAGCOORD.xy), vec2(0.06711056, 0.00583715))))) {
		discard;
	}"""

## The effect's .effect.json.
@export var effect: JSON
## The scene that each emitter throws.
@export var models: Array[PackedScene] = []
## Starts as it enters the tree.
@export var autoplay := true
## Frees this node at the end.
@export var free_when_finished := false
## 2 plays it twice as fast.
@export var speed_scale := 1.0

## Seconds since it began.
var time := 0.0
## A node for each particle of the JSON, in order. Its metadata `heat` and `fade` hold their values at this moment.
var particles: Array[Node3D] = []
var _meshes: Array[Array] = []  # of each particle
var _fading: Array[Array] = []  # each particle's own materials, if it ever fades


func _ready() -> void:
	for particle: Dictionary in effect.data.particles:
		_add_particle(particle)
	if autoplay:
		play()
	else:
		stop()


func _process(delta: float) -> void:
	seek(time + delta * speed_scale)
	if time >= effect.data.duration and not effect.data.loop:
		stop()
		finished.emit()
		if free_when_finished:
			queue_free()


func play(from := 0.0) -> void:
	set_process(true)
	seek(from)


## Hides every particle.
func stop() -> void:
	set_process(false)
	for node in particles:
		node.visible = false


## Shows the moment `seconds` after the start.
func seek(seconds: float) -> void:
	time = seconds
	var moment: float = fmod(seconds, effect.data.duration) if effect.data.loop else seconds
	for index in particles.size():
		_pose(index, moment)


func _add_particle(particle: Dictionary) -> void:
	var node: Node3D = models[int(particle.emitter)].instantiate()
	for body in node.find_children("*", "CollisionObject3D", true, false):
		body.free()
	var meshes := node.find_children("*", "MeshInstance3D", true, false)
	var fading := []
	if effect.data.emitters[int(particle.emitter)].fade.any(func(key: Array) -> bool: return key[1] < 1):
		for mesh: MeshInstance3D in meshes:
			for surface in mesh.get_surface_override_material_count():
				mesh.set_surface_override_material(surface, _fading_copy(mesh.get_active_material(surface), fading))
	add_child(node)
	particles.append(node)
	_meshes.append(meshes)
	_fading.append(fading)


# GeometryInstance3D.transparency works in one renderer only, so a particle that fades gets materials of its own.
static func _fading_copy(material: Material, copies: Array) -> Material:
	if material == null:
		return null
	var copy: Material = material.duplicate()
	if copy is ShaderMaterial:
		copy.shader = _dithered(copy.shader)
	elif copy is BaseMaterial3D:
		copy.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	copy.next_pass = _fading_copy(material.next_pass, copies)
	copies.append(copy)
	return copy


# Dithering leaves the same holes in every pass, so an outline does not show through its own model.
static func _dithered(shader: Shader) -> Shader:
	if not shader.has_meta("kiln_dithered"):
		var dithered := Shader.new()
		dithered.code = shader.code.replace("void fragment() {", DITHERED_FRAGMENT)
		shader.set_meta("kiln_dithered", dithered)
	return shader.get_meta("kiln_dithered")


func _pose(index: int, moment: float) -> void:
	var particle: Dictionary = effect.data.particles[index]
	var emitter: Dictionary = effect.data.emitters[int(particle.emitter)]
	var age: float = moment - particle.delay
	var share: float = age / particle.life
	var size := _envelope_at(emitter.scale, share)
	var node := particles[index]
	node.visible = age >= 0 and age <= particle.life and size > LEAST_SCALE
	if not node.visible:
		return

	var flight: Array = [0.0, particle.at, particle.velocity]
	for hit: Array in particle.get("hits", []):
		if hit[0] <= age:
			flight = hit
			if _vector(hit[2]) == Vector3.ZERO:
				age = hit[0]
	var turn := Basis(_vector(particle.axis).normalized(), deg_to_rad(fmod(particle.spin * age, 360)))
	node.transform = Transform3D(turn.scaled(Vector3.ONE * size), _position_at(emitter, flight, age))
	_shade(index, _envelope_at(emitter.heat, share), clampf(_envelope_at(emitter.fade, share), 0, 1))


func _shade(index: int, heat: float, fade: float) -> void:
	particles[index].set_meta(&"heat", heat)
	particles[index].set_meta(&"fade", fade)
	for mesh: MeshInstance3D in _meshes[index]:
		mesh.set_instance_shader_parameter(&"heat", heat)
	for material: Material in _fading[index]:
		if material is ShaderMaterial:
			material.set_shader_parameter(&"kiln_fade", fade)
		elif material is BaseMaterial3D:
			material.albedo_color.a = fade


static func _position_at(emitter: Dictionary, flight: Array, age: float) -> Vector3:
	var seconds: float = age - flight[0]
	var by_speed := seconds
	var by_gravity := seconds * seconds / 2
	if emitter.drag * seconds > 1e-6:
		by_speed = (1 - exp(-emitter.drag * seconds)) / emitter.drag
		by_gravity = (seconds - by_speed) / emitter.drag
	return _vector(flight[1]) + _vector(flight[2]) * by_speed + _vector(emitter.gravity) * by_gravity


static func _envelope_at(keys: Array, share: float) -> float:
	if share <= keys[0][0]:
		return keys[0][1]
	for index in range(1, keys.size()):
		if share <= keys[index][0]:
			return remap(share, keys[index - 1][0], keys[index][0], keys[index - 1][1], keys[index][1])
	return keys[-1][1]


static func _vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])
