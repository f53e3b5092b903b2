class_name Spot
extends Marker2D
## A place where a hero can do something, such as a shop. It opens a window, or else sends a request to the rules.

const GROUP := &"spots"
const REACH := 70.0

@export var prompt := ""
## The name of one of the HUD's windows.
@export var window := ""
## The rules get this request with no value, and answer with a line for the player.
@export var request := ""


## For the rules: whether [param player] stands at the spot of that name. They may have walked on a little.
static func is_near(player: TickhallPlayer, spot_name: String) -> bool:
	var body := player.body as Node2D
	for spot: Spot in body.get_tree().get_nodes_in_group(GROUP):
		if spot.name == spot_name:
			return spot.global_position.distance_to(body.global_position) < REACH * 2.0
	return false


## Returns the nearest spot that [param hero] can reach, or null.
static func nearest_to(hero: Node2D) -> Spot:
	var nearest: Spot = null
	var least := REACH
	for spot: Spot in hero.get_tree().get_nodes_in_group(GROUP):
		var distance := spot.global_position.distance_to(hero.global_position)
		if distance < least:
			nearest = spot
			least = distance
	return nearest


func _enter_tree() -> void:
	add_to_group(GROUP)


func use() -> TickhallResult:
	return await Tickhall.request(request)
