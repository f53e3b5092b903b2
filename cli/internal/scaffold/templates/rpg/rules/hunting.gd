extends TickhallRoom
## What a monster leaves. Everyone who fought near it gets all of it, so friends need not race for loot.


func _on_death(victim: Node, _killer: Node) -> void:
	var monster := victim as Monster
	if monster == null:
		return
	for player in monster.hunters():
		# The stats of a hero who is down cannot change, so their gold waits in the mail.
		if not player.add_stat("gold", monster.gold):
			records.deliver(player.character, {"gold": monster.gold})
		player.submit_score("slayers", monster.points)
		Bag.give(player, monster.loot)
		player.send("toast", "%s and %d gold are yours." % [Catalog.ITEMS[monster.loot].title, monster.gold])
