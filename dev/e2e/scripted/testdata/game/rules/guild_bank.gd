extends TickhallRoom

# Answers: await Tickhall.request("bank", 10) to put gold in, and -10 to take it out.
func _request_bank(player: TickhallPlayer, amount: int) -> Variant:
	var guild := player.guild
	if guild == 0:
		return fail("no_guild", "Join a guild first.")
	return await records.update("guilds/%d" % guild, func(bank: Dictionary) -> Variant:
		# The player may have left the room or the guild during the wait.
		if not player.is_present or player.guild != guild:
			return fail("no_guild", "Join a guild first.")
		if amount < 0 and player.guild_role == "member":
			return fail("not_allowed", "Only officers can take gold out.")
		if bank.get("gold", 0) + amount < 0 or not player.add_stat("gold", -amount):
			return fail("no_gold", "There is not that much gold.")
		bank["gold"] = bank.get("gold", 0) + amount
		return null)
