@tool
extends Node3D
# Gives a terrain's tiles their material, and shows each level of detail between its distances.

## What every tile is drawn with.
@export var material: Material:
	set(value):
		material = value
		_dress()
## The camera distances at which lod1, lod2 and so on take over.
@export var lod_ranges := PackedFloat32Array():
	set(value):
		lod_ranges = value
		_dress()
## Metres over which two levels both show. Godot measures to each tile's middle, which differs a little between levels.
@export var lod_margin := 4.0:
	set(value):
		lod_margin = value
		_dress()


func _ready() -> void:
	_dress()


func _dress() -> void:
	var level := 0
	while has_node("lod%d" % level):
		var holder: Node3D = get_node("lod%d" % level)
		var is_last := level >= lod_ranges.size() or not has_node("lod%d" % (level + 1))
		holder.visible = level <= lod_ranges.size()
		for tile: MeshInstance3D in holder.find_children("*", "MeshInstance3D", true, false):
			tile.set_surface_override_material(0, material)
			if holder.visible:
				tile.visibility_range_begin = maxf(lod_ranges[level - 1] - lod_margin / 2, 0) if level > 0 else 0.0
				tile.visibility_range_end = 0.0 if is_last else lod_ranges[level] + lod_margin / 2
		level += 1
