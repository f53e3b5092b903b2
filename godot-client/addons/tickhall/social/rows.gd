## Lists of dictionaries from the gateway, whose JSON has made floats of their ids.

const _Arguments := preload("../account/arguments.gd")


## Returns the list that [param reply] has under [param key], which may be missing.
static func of(reply: Variant, key: String) -> Array[Dictionary]:
	var holder: Dictionary = reply
	var rows: Array[Dictionary] = []
	for row: Dictionary in holder.get(key, []):
		rows.append(_Arguments.with_integers(row))
	return rows


static func by(rows: Array[Dictionary], key: String) -> Dictionary[int, Dictionary]:
	var found: Dictionary[int, Dictionary] = {}
	for row: Dictionary in rows:
		found[row[key]] = row
	return found
