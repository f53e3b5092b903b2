class_name Item
extends Resource
## Something that goes into a bag. List each in [Catalog].

@export var title := ""
@export var icon: Texture2D
## A shop asks this, and pays half of it.
@export var price := 0
@export_enum("goods", "food", "weapon", "armour") var kind := "goods"
## The health that food gives, the damage that a weapon adds, or the damage that armour stops.
@export var power := 0


func selling_price() -> int:
	return floori(price / 2.0)


func describe() -> String:
	match kind:
		"food":
			return "Heals %d" % power
		"weapon":
			return "+%d damage" % power
		"armour":
			return "Stops %d damage" % power
	return "Worth %d gold" % selling_price()
