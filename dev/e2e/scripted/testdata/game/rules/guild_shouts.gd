extends TickhallRoom

var last_shout := {}

func _request_shout(player: TickhallPlayer, text: String) -> Variant:
	if player.is_muted:
		return fail("muted", player.mute_message)
	last_shout = {"account": player.account, "name": player.name, "text": text.left(100)}
	for other in players:
		if not other.has_blocked(player):
			other.send("shout", last_shout.text)
	return null

func _request_report_shout(player: TickhallPlayer, reason: String) -> void:
	if not last_shout.is_empty():
		player.report_line(last_shout.account, last_shout.name, "shout", last_shout.text, reason)
