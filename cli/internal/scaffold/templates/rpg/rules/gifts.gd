extends TickhallRoom
## What the town gives away: the daily chest, the fountain's water and the week's prizes.

const DAY := 24 * 60 * 60.0
const DAILY_GOLD := 25
const LONGEST_STREAK := 7
const PRIZES: Array[int] = [300, 150, 75]


# The account's record notes the day. In the save, each new character could claim it again.
func _request_open_chest(player: TickhallPlayer) -> Variant:
	if not Spot.is_near(player, "Chest"):
		return fail("too_far", "You cannot reach the chest.")
	var today := floori(this_room.now() / DAY)
	var claimed := await records.update("daily/%d" % player.account, func(daily: Dictionary) -> Variant:
		if daily.get("day") == today:
			return fail("claimed", "The chest is empty. Come back tomorrow.")
		var streak: int = daily.streak + 1 if daily.get("day") == today - 1 else 1
		var gold := DAILY_GOLD * mini(streak, LONGEST_STREAK)
		if not player.is_present or not player.add_stat("gold", gold):
			return fail("cannot_claim", "You cannot open it now.")
		daily.assign({"day": today, "streak": streak, "gold": gold})
		return null
	)
	if not claimed.ok:
		return claimed
	return "Day {streak} in a row: you found {gold} gold.".format(claimed.value)


func _request_drink(player: TickhallPlayer) -> Variant:
	if not Spot.is_near(player, "Fountain"):
		return fail("too_far", "You cannot reach the water.")
	player.hurt(-100)
	return "You feel as good as new."


func _on_period_end(_board: String, rows: Array[Dictionary], _period: Dictionary) -> void:
	for row: Dictionary in rows.slice(0, PRIZES.size()):
		var rank: int = row.rank
		var note := "You were number %d among last week's slayers." % rank
		records.deliver(row.character, {"note": note, "gold": PRIZES[rank - 1]})
