extends "res://tests/harness/test_case.gd"

const ExportCheck := preload("res://addons/tickhall/editor/export_check.gd")

const SANDBOX := "codesign/entitlements/app_sandbox/"


func test_a_preset_that_forbids_the_network_names_the_box_to_tick() -> void:
	var closed := {
		"permissions/internet": false, "permissions/custom_permissions": PackedStringArray(),
		SANDBOX + "enabled": true, SANDBOX + "network_client": false,
	}
	for case: Array in [
		["android", {}, "Permissions > Internet"],
		["android", {"permissions/internet": true}, ""],
		["android", {"permissions/custom_permissions": PackedStringArray(["android.permission.INTERNET"])}, ""],
		["macos", {}, "Network Client"],
		["macos", {SANDBOX + "network_client": true}, ""],
		["macos", {SANDBOX + "enabled": false}, ""],
		["linux", {}, ""],
	]:
		var changed: Dictionary = case[1]
		var options := closed.merged(changed, true)
		var warning := ExportCheck.missing_permission([str(case[0])], func(key: String) -> Variant: return options[key])
		check(warning == "" if case[2] == "" else str(case[2]) in warning, "%s: %s" % [case, warning])
