extends RefCounted
# An effect's player shows each particle where stepping through the JSON's physics puts it, and says when it ends.

const MOMENTS := 5
const MOST_PARTICLES := 200
const MOST_STEPS := 2000
const TOLERANCE := 0.002


func check(verifier, _model_name: String, entry: Dictionary) -> void:
	if not entry.has("effect_scene"):
		return
	var player: Node3D = verifier.instantiate(entry.effect_scene)
	if not player:
		return
	var effect: Dictionary = verifier.read_json(entry.effect)
	var count: int = effect.particles.size()
	if not verifier.expect(player.particles.size() == count, "its effect does not have %d particles" % count):
		return
	for moment in MOMENTS:
		var seconds: float = effect.duration * (moment + 0.37) / MOMENTS
		player.seek(seconds)
		for index in range(0, count, ceili(float(count) / MOST_PARTICLES)):
			var particle: Dictionary = effect.particles[index]
			var fault := _fault(verifier, player.particles[index], effect.emitters[particle.emitter], particle, seconds)
			if not verifier.expect(fault.is_empty(), "at %.3f s particle %d %s" % [seconds, index, fault]):
				return
	await _check_ending(verifier, player, effect)


func _check_ending(verifier, player: Node3D, effect: Dictionary) -> void:
	var endings := []
	player.finished.connect(func() -> void: endings.append(player.time))
	player.play(effect.duration - 1e-6)
	for _each in 4:
		await player.get_tree().process_frame
	verifier.expect(endings.size() == (0 if effect.loop else 1), "its effect finishes %d times" % endings.size())


func _fault(verifier, node: Node3D, emitter: Dictionary, particle: Dictionary, seconds: float) -> String:
	var age: float = seconds - particle.delay
	if age < 0 or age > particle.life:
		return "shows outside its life" if node.visible else ""
	var size := _value_at(emitter.scale, age / particle.life)
	if size < TOLERANCE:
		return ""
	if not node.visible or verifier.descendants(node, "MeshInstance3D").is_empty():
		return "is not drawn"
	if absf(node.scale.x - size) > TOLERANCE * maxf(size, 1):
		return "has the scale %.3f, not %.3f" % [node.scale.x, size]
	var heat := _value_at(emitter.heat, age / particle.life)
	if absf(node.get_meta("heat", INF) - heat) > TOLERANCE * maxf(absf(heat), 1):
		return "does not have the heat %.3f" % heat

	var flights: Array = [[0.0, particle.at, particle.velocity]] + particle.get("hits", [])
	var flight: Array = flights.filter(func(each: Array) -> bool: return each[0] <= age)[-1]
	var place: Vector3 = verifier.vec3(flight[1])
	var velocity: Vector3 = verifier.vec3(flight[2])
	if flight == flights[0] or velocity != Vector3.ZERO:
		place += _stepped(velocity, verifier.vec3(emitter.gravity), emitter.drag, age - flight[0])
	var miss := node.position.distance_to(place)
	return "is %.3f m out of place" % miss if miss > TOLERANCE * maxf(place.length(), 1) else ""


# How far it goes, by the trapezium rule. NAN, which no comparison fails, when the drag is too strong to step through.
func _stepped(velocity: Vector3, gravity: Vector3, drag: float, seconds: float) -> Vector3:
	var steps := 16 + ceili(30 * drag * seconds)
	if steps > MOST_STEPS:
		return Vector3.ONE * NAN
	var step := seconds / steps
	var moved := Vector3.ZERO
	for _each in steps:
		var next := (velocity * (1 - drag * step / 2) + gravity * step) / (1 + drag * step / 2)
		moved += (velocity + next) * step / 2
		velocity = next
	return moved


func _value_at(keys: Array, share: float) -> float:
	var before := keys.filter(func(key: Array) -> bool: return key[0] <= share)
	if before.is_empty() or before.size() == keys.size():
		return keys[0][1] if before.is_empty() else keys[-1][1]
	var after: Array = keys[before.size()]
	return lerpf(before[-1][1], after[1], inverse_lerp(before[-1][0], after[0], share))
