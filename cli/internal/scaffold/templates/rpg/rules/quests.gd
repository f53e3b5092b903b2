extends TickhallRoom
## The elder's quests, one after the other. The server picks each line, so no player can skip to the reward.

@export var quests: Array[Quest]


func _on_join(player: TickhallPlayer) -> void:
	player.save.get_or_add("quests_done", 0)
	_show_goal(player)


# Answers with the elder's line, and what the player may say to it.
func _request_talk(player: TickhallPlayer, said: String) -> Variant:
	if not Spot.is_near(player, "Elder"):
		return fail("too_far", "The elder cannot hear you.")
	var quest := _quest_of(player)
	if quest == null:
		return _line("The town is safe, thanks to you. Go and grow some pumpkins.")
	if not player.save.has("kills"):
		if said == "ask":
			return _line(quest.story, {"accept": "Leave it to me."})
		if said != "accept":
			return _line(quest.offer, {"accept": "Leave it to me.", "ask": "Tell me more."})
		player.save.kills = 0
		_show_goal(player)
	if player.save.kills < quest.count:
		return _line(quest.directions)
	if said != "claim" or not player.add_stat("gold", quest.gold):
		return _line("You are back, and in one piece! Is it done?", {"claim": "It is done."})
	player.save.erase("kills")
	player.save.quests_done += 1
	_show_goal(player)
	return _line(quest.thanks, {"more": "Is there anything else?"})


func _on_death(victim: Node, _killer: Node) -> void:
	var monster := victim as Monster
	if monster == null:
		return
	for player in monster.hunters():
		if player.save.has("kills") and _quest_of(player).monster == monster.kind:
			player.save.kills += 1
			_show_goal(player)


func _show_goal(player: TickhallPlayer) -> void:
	var quest := _quest_of(player)
	var goal := ""
	if quest != null and not player.save.has("kills"):
		goal = "Talk to the elder"
	elif quest != null and player.save.kills < quest.count:
		goal = "%s: %d of %d" % [quest.goal, player.save.kills, quest.count]
	elif quest != null:
		goal = "Return to the elder"
	player.set_private_property("goal", goal)


func _quest_of(player: TickhallPlayer) -> Quest:
	var done: int = player.save.quests_done
	return quests[done] if done < quests.size() else null


func _line(text: String, answers: Dictionary = {}) -> Dictionary:
	return {"text": text, "answers": answers}
