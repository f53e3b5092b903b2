class_name TickhallHit3D
extends RefCounted
## What a shot met. See [method TickhallHitbox3D.intersect_ray].

const _Scan := preload("scan.gd")

## The hitbox, or null if a wall stopped the shot.
var hitbox: TickhallHitbox3D
## The player's body or the synced node that has the hitbox, or else the hitbox's parent. For a wall, it is the wall's node.
var target: Node
## The global point that was hit, as the shooter saw it. For a shape, it is the centre of the hitbox.
var position: Vector3
## The direction in which the surface faces there. It is zero for a ray that began inside.
var normal: Vector3

var _shooter: Node


## On the server, takes health from [member target] in the shooter's name. In a player's game it does nothing.
func hurt(amount: int) -> void:
	_Scan.hurt(target, amount, _shooter)
