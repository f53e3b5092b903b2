extends TickhallRoom

func _on_admit(player: TickhallPlayer) -> Variant:
	return null if _belongs(player) else fail("not_a_member", "This hall is another guild's.")

func _on_groups_changed(player: TickhallPlayer) -> void:
	if not _belongs(player):
		player.go_to("field")

func _belongs(player: TickhallPlayer) -> bool:
	return player.guild != 0 and this_room.key == str(player.guild)
