extends "res://tests/harness/test_case.gd"

const Dialer := preload("res://addons/tickhall/account/dialer.gd")


func test_a_wrong_url_gets_the_right_one() -> void:
	var fixes := {
		"http://127.0.0.1:1910": "ws://127.0.0.1:1910",
		"https://play.example.com": "wss://play.example.com",
		"localhost:1910": "ws://localhost:1910",
		"127.0.0.1": "ws://127.0.0.1:1910",
		"http://localhost/": "ws://localhost:1910",
		"192.168.1.7": "ws://192.168.1.7:1910",
		"play.example.com": "wss://play.example.com",
		"WSS://play.example.com": "wss://play.example.com",
		"my server": "ws://127.0.0.1:1910",
		"": "ws://127.0.0.1:1910",
		"ws://": "ws://127.0.0.1:1910",
		"ws://127.0.0.1:99999": "ws://127.0.0.1:1910",
	}
	for url: String in fixes:
		var result := await Dialer.new().dial(url)
		check_eq(result.code, "bad_url", url)
		check(result.message.contains('as in "%s"' % fixes[url]), result.message)


func test_a_silent_server_times_out_and_can_be_cancelled() -> void:
	var silent := TCPServer.new()
	silent.listen(0, "127.0.0.1")
	var url := "ws://127.0.0.1:%d" % silent.get_local_port()
	var hasty := Dialer.new()
	hasty.timeout = 0.05
	check_eq((await hasty.dial(url)).code, "timeout")
	var patient := Dialer.new()
	patient.cancel.call_deferred()
	check_eq((await patient.dial(url)).code, "cancelled")


func test_an_oversized_request_fails_at_the_sender() -> void:
	var account := TickhallAccount.new()
	account._url = _closed_url()
	var result := await account._login("ada", "x".repeat(70_000))
	check_eq(result.code, "too_large")
	check(result.message.contains("65536"), result.message)


func _closed_url() -> String:
	var server := TCPServer.new()
	server.listen(0, "127.0.0.1")
	var port := server.get_local_port()
	server.stop()
	return "ws://127.0.0.1:%d" % port
