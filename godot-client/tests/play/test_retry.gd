extends "res://tests/harness/test_case.gd"

const Retry := preload("res://addons/tickhall/play/retry.gd")


func test_no_failure_to_dial_ends_reconnecting() -> void:
	for code: String in ["unreachable", "timeout", "not_tickhall", "tls_failed"]:
		check(Retry.is_temporary(TickhallResult.failure(code, "")), code)
	check(not Retry.is_temporary(TickhallResult.failure("banned", "")))
