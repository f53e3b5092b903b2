extends "res://tests/harness/test_case.gd"

const Mailbox := preload("res://addons/tickhall/play/mailbox.gd")
const Retry := preload("res://addons/tickhall/play/retry.gd")
const Wire := preload("res://addons/tickhall/play/wire.gd")

var _mailbox := Mailbox.new()
var _posted := []
var _notes := []
var _results: Array[TickhallResult] = []


func before_each() -> void:
	_mailbox.posted.connect(_posted.append)
	_mailbox.note_arrived.connect(func(_name: String, value: Variant) -> void: _notes.append(value))


func test_only_what_the_server_has_not_counted_is_sent_again() -> void:
	for number: int in 3:
		_mailbox.post(Wire.Kind.NOTE, "n", var_to_bytes(number))
	_mailbox.acknowledge(2)
	_mailbox.resend()
	check_eq(_posted.slice(3), [_posted[2]])


func test_notes_that_never_arrived_or_were_refused_fail_once() -> void:
	var codes: Array[String] = []
	_mailbox.note_failed.connect(func(code: String, _why: String) -> void: codes.append(code))
	for number: int in 3:
		_mailbox.post(Wire.Kind.NOTE, "n", var_to_bytes(number))
	_mailbox.post(Wire.Kind.REQUEST, "r", var_to_bytes(null))
	_mailbox.acknowledge(2)
	_mailbox.receive(1, Wire.Kind.FAILURE, 0, "refused", PackedByteArray())
	for _time: int in 2:
		_mailbox.fail_notes(TickhallResult.failure("moved", ""))
	check_eq(codes, ["refused", "moved"])


func test_a_repeat_is_dropped_and_a_gap_is_noticed() -> void:
	check(_note(1) and _note(1) and _note(2))
	check(not _note(4), "a gap")
	_mailbox.deliver(false)
	check_eq(_notes, [1, 2])


func test_notes_wait_for_a_scene_but_replies_do_not() -> void:
	_ask.call(5.0)
	_note(1)
	_mailbox.receive(2, Wire.Kind.REPLY, 1, "", var_to_bytes("yes"))
	_mailbox.deliver(true)
	check_eq([_notes, _results[0].value], [[], "yes"])
	_mailbox.deliver(false)
	check_eq(_notes, [1])


func test_every_request_ends() -> void:
	_ask.call(5.0)
	_ask.call(50.0)
	_mailbox.age(4.0)
	check_eq(_results.size(), 0)
	_mailbox.age(2.0)
	_mailbox.close(TickhallResult.failure("kicked", ""))
	check_eq([_results[0].code, _results[1].code], ["timeout", "kicked"])


func test_limits_fail_at_the_sender_and_use_up_no_number() -> void:
	var body := PackedByteArray()
	body.resize(65537)
	var refused := _mailbox.post(Wire.Kind.NOTE, "big", body)
	check(refused.code == "too_large" and refused.message.contains("65536"), str(refused))
	check_eq(_mailbox.post(Wire.Kind.NOTE, "é".repeat(33), body.slice(0, 4)).code, "bad_request")
	body.resize(60_000)
	for _each: int in 4:
		check(_mailbox.post(Wire.Kind.NOTE, "big", body).ok)
	check_eq(_mailbox.post(Wire.Kind.NOTE, "big", body).code, "send_queue_full")
	check_eq(_posted[0], Wire.message(1, Wire.Kind.NOTE, 0, "big", body))


func test_retries_back_off_with_jitter_and_honour_the_server() -> void:
	var lost := TickhallResult.failure("connection_lost", "")
	var retry := Retry.new()
	for ceiling: float in [0.25, 0.5, 1.0, 2.0, 3.0, 3.0]:
		check_near(retry.next_wait(lost), ceiling * 0.75, ceiling * 0.25, "the wait")
	check(Retry.new().next_wait(lost) != Retry.new().next_wait(lost), "two players wait alike")
	check(Retry.new().next_wait(TickhallResult.failure("rate_limited", "", 9.0)) > 9.0)


func _note(number: int) -> bool:
	return _mailbox.receive(number, Wire.Kind.NOTE, 0, "n", var_to_bytes(number))


func _ask(timeout: float) -> void:
	_results.append(await _mailbox.request("ask", null, timeout))
