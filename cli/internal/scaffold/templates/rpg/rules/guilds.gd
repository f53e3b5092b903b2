extends TickhallRoom
## Guilds' names over their members, and their banks. A bank is a record, which every room of every server shares.


func _on_join(player: TickhallPlayer) -> void:
	_on_groups_changed(player)


func _on_groups_changed(player: TickhallPlayer) -> void:
	player.set_property("guild", player.guild_name)


func _request_balance(player: TickhallPlayer) -> Variant:
	return await records.read("banks/%d" % player.guild)


# A negative amount takes gold out.
func _request_deposit(player: TickhallPlayer, amount: int) -> Variant:
	var guild := player.guild
	if guild == 0 or not Spot.is_near(player, "GuildHall"):
		return fail("no_bank", "The bank is for a guild's members, at the hall.")
	return await records.update("banks/%d" % guild, func(bank: Dictionary) -> Variant:
		# The player may have left the room or the guild during the wait.
		if not player.is_present or player.guild != guild:
			return fail("no_bank", "You are not in that guild.")
		if amount < 0 and player.guild_role == "member":
			return fail("not_allowed", "Only officers can take gold out.")
		if bank.get("gold", 0) + amount < 0 or not player.add_stat("gold", -amount):
			return fail("no_gold", "There is not that much gold.")
		bank.gold = bank.get("gold", 0) + amount
		return null
	)
