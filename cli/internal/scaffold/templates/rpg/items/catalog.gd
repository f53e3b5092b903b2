class_name Catalog
## Every item, by the id that saves and requests use. Both the rules and the windows read it.

const ITEMS: Dictionary[String, Item] = {
	"stick": preload("stick.tres"),
	"sword": preload("sword.tres"),
	"ember_blade": preload("ember_blade.tres"),
	"tunic": preload("tunic.tres"),
	"mail": preload("mail.tres"),
	"potion": preload("potion.tres"),
	"seeds": preload("seeds.tres"),
	"pumpkin": preload("pumpkin.tres"),
	"jelly": preload("jelly.tres"),
}
const FOR_SALE: Array[String] = ["potion", "seeds", "tunic", "sword", "mail"]
