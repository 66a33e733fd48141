extends Node3D
# Stands every model that `kiln build` made on a turntable, all at one size, each playing its first clip.

const SPACING := Vector3(1.4, 0, 2)

var turntables: Array[Node3D] = []


func _ready() -> void:
	var manifest: Dictionary = load("res://build/manifest.json").data
	add_child(load(manifest.looks.soft_toy).instantiate())
	var entries: Array = manifest.models.values().filter(_stands_alone)
	var columns := ceili(sqrt(1.5 * entries.size()))
	var rows := ceili(entries.size() / float(columns))
	for index in entries.size():
		var place := Vector3(index % columns - (columns - 1) / 2.0, 0, floori(index / float(columns)) - (rows - 1) / 2.0)
		_show(entries[index], place * SPACING)
	$Camera3D.look_at_from_position(Vector3(0, 1.2, 1.8) * columns, Vector3(0, 0.3, 0))


func _process(delta: float) -> void:
	for turntable in turntables:
		turntable.rotate_y(0.5 * delta)


func _stands_alone(entry: Dictionary) -> bool:
	return entry.has("godot_scene") and entry.has("parts") and not entry.has("attach")


func _show(entry: Dictionary, place: Vector3) -> void:
	var model: Node3D = load(entry.godot_scene).instantiate()
	model.scale /= entry.size.max()
	model.position = place
	model.position.y = (entry.get("origin", [0, 0, 0])[1] - entry.bounds.min[1]) * model.scale.y
	add_child(model)
	turntables.append(model)
	if not entry.animations.is_empty():
		model.get_node("AnimationPlayer").play(entry.animations.keys()[0])
