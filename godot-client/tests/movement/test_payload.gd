extends "res://tests/harness/test_case.gd"

const Payload := preload("res://addons/tickhall/movement/payload.gd")

var _golden: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tests/golden/movement.json"))


func test_what_the_client_writes_matches_the_golden_bytes() -> void:
	var held: Array[Vector3i] = [Vector3i(127, 0, 0), Vector3i(127, 0, 0), Vector3i(-90, 90, 1)]
	check_eq(Payload.inputs(300, held).hex_encode(), _golden["client"]["inputs"])
	var flat := Payload.report(3, 1_000_000, Vector3(100, -2, 0), Vector3(200, 0, 0), Vector3(0, 0, 0.5), 2)
	check_eq(flat.hex_encode(), _golden["client"]["report_2d"])
	var solid := Payload.report(0, 5, Vector3(1, 2, 3), Vector3(0, -1, 0), Vector3(0, 0.5, 0), 3)
	check_eq(solid.hex_encode(), _golden["client"]["report_3d"])


func test_every_item_of_the_server_is_read() -> void:
	var wanted: Array[PackedInt64Array] = [
		[4, 204800, 409600, 2],
		[5, 0, 1, 2, 30, 90],
		[6, 1, -1, 1 << 60],
		[1, 300, 1, 1024, -2048, 3413, 0, 0, -5, 3413, 6827, 7, 0, 1, -1, 5],
		[2, 2, 6, 1024, -2048, 0],
		[3, 0, 0, 512],
	]
	check_eq(Payload.items(str(_golden["server"]["every_item"]).hex_decode()), wanted)


func test_malformed_payloads_give_no_items() -> void:
	for fault: String in _golden["bad_server"]:
		check(Payload.items(str(_golden["bad_server"][fault]).hex_decode()).is_empty(), fault)
