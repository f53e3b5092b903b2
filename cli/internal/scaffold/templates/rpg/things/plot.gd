class_name Plot
extends Spot
## A bed of the farm. The rules set its stage, and its TickhallSync shows that to everyone.

enum Stage { EMPTY, GROWING, RIPE }

const PROMPTS: Array[String] = ["Plant seeds", "Water the sprout", "Harvest"]

var stage := Stage.EMPTY:
	set(value):
		stage = value
		prompt = PROMPTS[stage]
		($Sprout as Sprite2D).visible = stage == Stage.GROWING
		($Pumpkin as Sprite2D).visible = stage == Stage.RIPE


func use() -> TickhallResult:
	return await Tickhall.request("tend", str(name))
