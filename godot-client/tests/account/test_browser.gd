extends "res://tests/harness/test_case.gd"
## What a web export is told. No browser runs: the page's origin is set by hand.

const Browser := preload("res://addons/tickhall/browser.gd")
const Diagnosis := preload("res://addons/tickhall/account/diagnosis.gd")
const Dialer := preload("res://addons/tickhall/account/dialer.gd")
const Url := preload("res://addons/tickhall/account/url.gd")


func after_each() -> void:
	Browser.origin = ""


func test_a_page_on_https_is_refused_a_plain_socket_at_once() -> void:
	Browser.origin = "https://game.example"
	var dialer := Dialer.new()
	dialer.cancel()
	var frame := Engine.get_process_frames()
	var result := await dialer.dial("ws://play.invalid:1910")
	check_eq([result.code, Engine.get_process_frames()], ["bad_url", frame])
	check("wss://" in result.message, result.message)


func test_what_a_browser_allows_is_tried() -> void:
	for pair: Array in [
		["https://game.example", "wss://play.invalid"], ["https://game.example", "ws://127.0.0.1:1910"],
		["http://game.example:8060", "ws://play.invalid"], ["null", "ws://play.invalid"], ["", "ws://play.invalid"],
	]:
		Browser.origin = pair[0]
		check(Diagnosis.of_page(Url.new(str(pair[1]))).ok, str(pair))


# In a browser the probe always counts as connected, and a failure leaves it with no response.
func test_a_failed_connection_gets_advice_that_fits_the_page() -> void:
	for case: Array in [
		["https://game.example", "wss://play.invalid", "must trust its certificate"],
		["http://game.example", "ws://play.invalid:1910", "Check that the server runs"],
		["https://game.example", "ws://127.0.0.1:1910", "tickhall/url.template"],
		["http://localhost:8060", "ws://127.0.0.1:1910", "Press Start Server"],
	]:
		Browser.origin = case[0]
		var result := Diagnosis.of(Url.new(str(case[1])), HTTPClient.new(), true)
		check(result.message.begins_with("No server answers") and str(case[2]) in result.message, result.message)
