extends TickhallRoom
## Lets a test read and change a player's body on the server.

var entered: Array[String] = []


func _ready() -> void:
	for gate in get_parent().find_children("Gate*", "", false):
		gate.connect(&"body_entered", _on_entered.bind(str(gate.name)))
	for spike in get_parent().find_children("Spike*", "", false):
		spike.connect(&"area_entered", func(_hurtbox: Node) -> void: entered.append(str(spike.name)))


func _on_join(player: TickhallPlayer) -> void:
	if player.body.has_node("Hurtbox"):
		player.body.get_node("Hurtbox").connect(&"area_entered", func(coin: Node) -> void: entered.append(str(coin.name)))


func _on_entered(body: Node, gate: String) -> void:
	if body is CharacterBody2D:
		entered.append(gate)


func _request_get(player: TickhallPlayer, property: String) -> Variant:
	return player.body.get_indexed(property)


func _request_set(player: TickhallPlayer, values: Dictionary) -> void:
	for property: String in values:
		player.body.set(property, values[property])


func _request_entered(_player: TickhallPlayer) -> Variant:
	entered.sort()
	return entered


func _request_grow_hurtbox(player: TickhallPlayer) -> float:
	var circle: CircleShape2D = player.body.get_node("Hurtbox/Shape").get(&"shape")
	circle.radius += 1.0
	return circle.radius


func _request_time_scale(_player: TickhallPlayer) -> float:
	return Engine.time_scale
