extends "res://tests/harness/test_case.gd"

const Budget := preload("res://addons/tickhall/multiplayer/budget.gd")
const Inbox := preload("res://addons/tickhall/multiplayer/inbox.gd")

const RATE := 65536.0
const BURST := 6.0 * RATE
const PEERS := 15


func test_a_synchronizer_in_a_room_of_16_stays_under_the_rate_and_reaches_all_alike() -> void:
	for fps: int in [60, 144, 1000]:
		var budget := Budget.new(RATE, BURST, 0)
		var state := PackedByteArray([7, 3, 0, 0, 0, 0, 6])
		state.resize(100)
		var updates := PackedInt32Array()
		updates.resize(PEERS)
		var allowance := BURST
		var least := BURST
		var lost_rpcs := 0
		for frame: int in 30 * fps:
			budget.start_frame(roundi(frame * 1e6 / fps))
			allowance = minf(allowance + RATE / fps, BURST)
			for peer: int in PEERS:
				if budget.allows_unreliable(state):
					budget.spend(state)
					allowance -= state.size()
					updates[peer] += 1
			lost_rpcs += int(not budget.allows_unreliable([0, 1]))
			least = minf(least, allowance)
		check(least > BURST / 2.0, "at %d fps the server's allowance fell to %d" % [fps, least])
		check(updates[0] > 30 * 30 and updates.count(updates[0]) == PEERS, "at %d fps the peers got %s" % [fps, updates])
		check_eq(lost_rpcs, 0, "unreliable RPCs lost")


func test_a_game_that_does_not_read_keeps_only_the_reliable_packets() -> void:
	var inbox := Inbox.new()
	var packet := PackedByteArray()
	packet.resize(10 + (1 << 20))
	packet.encode_u32(6, 1 << 20)
	for _each: int in 20:
		inbox.add_packets(packet)
	var kept := inbox.packet_count()
	packet[4] = MultiplayerPeer.TRANSFER_MODE_RELIABLE
	inbox.add_packets(packet)
	check_eq([kept, inbox.packet_count()], [5, 6])
