extends RefCounted
## A level's walls, tracks and tuning, as the server packed them. Unpacking has no loop per wall.

const _Track := preload("track.gd")

const _SECTIONS := 5

## Empty if the bytes were not a geometry.
var tuning: Dictionary = {}
var doors: Array = []
var tracks: Array[_Track] = []
## For each wall: its low corner, its high corner, its index in [member shapes], and its part.
var walls := PackedInt32Array()
## For each shape: a count of planes, the one-way direction, then a normal and a distance for each plane.
var shapes := PackedInt32Array()
## The grid's origin, its cell size, its columns and its rows.
var grid := PackedInt64Array()
## The walls of cell i are those in [member entries] from [code]starts[i][/code] up to [code]starts[i + 1][/code].
var starts := PackedInt32Array()
var entries := PackedInt32Array()


func _init(packed: PackedByteArray) -> void:
	if packed.size() <= 4:
		return
	var raw := packed.slice(4).decompress(packed.decode_u32(0), FileAccess.COMPRESSION_DEFLATE)
	var sections: Array[PackedByteArray] = []
	var at := 0
	while at + 4 <= raw.size():
		var end := at + 4 + raw.decode_u32(at)
		sections.append(raw.slice(at + 4, end))
		at = end
	if sections.size() != _SECTIONS:
		return
	var header: Dictionary = JSON.parse_string(sections[0].get_string_from_utf8())
	tuning = header["tuning"]
	doors = header["doors"]
	for track: Dictionary in header["tracks"]:
		tracks.append(_Track.new(track))
	var numbers: Array = header["grid"]
	grid = PackedInt64Array(numbers)
	walls = sections[1].to_int32_array()
	shapes = sections[2].to_int32_array()
	starts = sections[3].to_int32_array()
	entries = sections[4].to_int32_array()
