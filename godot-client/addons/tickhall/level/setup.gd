@tool
## The configuration warnings that the level's nodes share.

const _Body := preload("../export/body.gd")
const _Nodes := preload("../export/nodes.gd")


static func root_of(node: Node) -> Node:
	return node.owner if node.owner != null else node


## Returns what is wrong with the path of a lift or a trap.
static func path_warnings(path: Node, speed: float) -> PackedStringArray:
	var curve: Resource = path.get(&"curve")
	if curve == null or curve.get(&"point_count") < 2:
		return ["%s has under two points. Select it and draw the way." % path.name]
	if speed <= 0.0:
		return ["It never moves along its path. Set Speed to over 0."]
	return []


## Warns of a lift or a wall that players pass through.
static func layer_warnings(body: CollisionObject2D) -> PackedStringArray:
	var level := _Nodes.settings_node(root_of(body))
	if level != null and body.collision_layer & _Body.new(root_of(body)).mask == 0:
		return ["It stops no player. Put it on a layer that is in the Collision Mask of the player, or of %s if that is set." % level.name]
	return []


## Warns of a node whose dimensions are not the scene's.
static func dimension_warnings(node: Node) -> PackedStringArray:
	var dimensions := _Nodes.dimensions_of(root_of(node))
	if dimensions == (2 if node is Node2D else 3):
		return []
	return ["This scene is %dD. Use a %s%dD instead." % [dimensions, _Nodes.classes_of(node)[0].left(-2), dimensions]]
