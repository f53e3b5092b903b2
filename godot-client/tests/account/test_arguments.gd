extends "res://tests/harness/test_case.gd"

const Arguments := preload("res://addons/tickhall/account/arguments.gd")


func test_what_json_holds_passes() -> void:
	var settings := {
		"map": "dunes", &"mode": &"tag", "rounds": 3, "seed": 1 << 53, "least": -(1 << 53), "share": 0.5,
		"none": null, "teams": [{"open": true}], "maps": PackedStringArray(["a"]),
	}
	check_eq(Arguments.fault_in({"settings": settings}), "")


func test_settings_that_json_would_change_are_refused_by_name() -> void:
	var loop := []
	loop.append(loop)
	var faults := {
		"settings.at is of the type Vector2": {"at": Vector2(1, 2)},
		"settings.teams.1.color is of the type Color": {"teams": [{}, {"color": Color.RED}]},
		"settings.bytes is of the type PackedByteArray": {"bytes": PackedByteArray([1])},
		"settings.seed is past 2^53": {"seed": (1 << 53) + 1},
		"settings.seeds.0 is past 2^53": {"seeds": PackedInt64Array([-(1 << 53) - 1])},
		"settings.limit is inf": {"limit": INF},
		"The key of settings.scores.1 is not text": {"scores": {1: 10}},
		"settings is nested over 32 deep": {"loop": loop},
	}
	var account := TickhallAccount.new()
	for fault: String in faults:
		var result := await account._request_anonymously("host", {"settings": faults[fault]})
		check_eq(result.code, "bad_request", fault)
		check(result.message.begins_with(fault), result.message)
	loop.clear()
