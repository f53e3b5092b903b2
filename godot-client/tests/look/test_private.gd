extends "res://tests/harness/test_case.gd"

const Capture := preload("res://addons/tickhall/look/capture.gd")


func test_a_look_leaves_out_the_private_properties_of_a_sync() -> void:
	var root := Node2D.new()
	var bars: Array[ProgressBar] = []
	for bar_name: String in ["Health", "Mana"]:
		bars.append(ProgressBar.new())
		bars[-1].name = bar_name
		root.add_child(bars[-1])
	var sync := TickhallSync.new()
	sync.private_properties = ["Mana:value", "modulate"]
	root.add_child(sync)
	var capture := Capture.new(root)
	bars[0].value = 40
	bars[1].value = 70
	root.modulate = Color.RED
	capture.poll()
	check_eq(capture.take().values(), [40.0])
	root.free()
