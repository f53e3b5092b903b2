class_name TickhallDelivery
extends RefCounted
## A value that was sent to a character, who may have been away. [method TickhallRoom._on_delivery] gets it.

## What was sent. Read only.
var value: Dictionary
## The id of the character that sent it. It is 0 if the rules or an operator did, or the sender was deleted. Read only.
var sender: int
## That character's name, or empty. Read only.
var sender_name: String
## When it was sent, in seconds since the Unix epoch. Read only.
var sent_at: float
## Empty, unless this is the player's own delivery that came back. Then it says why:
## [code]"character_not_found"[/code] or [code]"deliveries_full"[/code]. Read only.
var returned: String
