extends "res://tests/harness/driven.gd"
## Draws a server's snapshots of one who only ever walks to the right, and tells by how much they are ever seen to go back.
## Its arguments are a file with a snapshot a line, in hex, and the name of the watcher's link.

const Screen := preload("screen.gd")
const SimulatedLink := preload("res://tests/harness/simulated_link.gd")

const TICK_USEC := 50_000
const FRAME_USEC := 16_667
const WALKER := 2
const VISIBLE_PIXELS := 0.5


func run(args: PackedStringArray) -> void:
	var snapshots := FileAccess.get_file_as_string(args[0]).split("\n")
	var link := SimulatedLink.new(args[1], 1)
	var screen := Screen.new()
	var sent := 0
	var furthest := 0.0
	# By where each began.
	var springs: Dictionary[float, float] = {}
	while screen.now_usec < (snapshots.size() + 20) * TICK_USEC:
		screen.now_usec += FRAME_USEC
		while sent < snapshots.size() and (sent + 1) * TICK_USEC <= screen.now_usec:
			link.send((sent + 1) * TICK_USEC, snapshots[sent].hex_decode())
			sent += 1
		for packet: PackedByteArray in link.receive(screen.now_usec):
			screen.read(packet)
		screen.draw_at(screen.now_usec)
		var x := 0.0 if screen.entity(WALKER) == null else screen.place(WALKER).x
		furthest = maxf(furthest, x)
		if furthest - x > VISIBLE_PIXELS:
			springs[furthest] = max(furthest - x, springs.get(furthest, 0.0))
	emit("drawn", {"springs": springs.values(), "end": screen.place(WALKER).x})
