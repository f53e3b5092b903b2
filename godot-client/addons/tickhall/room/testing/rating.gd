## What a result does to ratings, in a TickhallTestRoom. The server's gameserver/internal/teams/rating.go explains the sums.

## A rating is a value and a deviation.
const FIRST: PackedFloat64Array = [1500.0, 500.0]

const _LUCK := 250.0
const _DRIFT := 5.0
const _LEAST_SHARE := 0.0001


static func rate(sides: Array, team_size: int) -> void:
	var spread := 0.0
	for side: _Side in sides:
		var share := minf(float(team_size) / side.ratings.size(), 1.0)
		for rating: PackedFloat64Array in side.ratings.values():
			side.skill += rating[0] * share
			side.variance += _variance_of(rating) * share
		spread += side.variance + _LUCK * _LUCK
	spread = sqrt(spread)
	for own: _Side in sides:
		var surprise := 0.0
		var certainty := 0.0
		for above: _Side in sides.filter(func(side: _Side) -> bool: return side.score >= own.score):
			var odds := 0.0
			var ties := 0.0
			for other: _Side in sides:
				odds += exp((other.skill - own.skill) / spread) if other.score <= above.score else 0.0
				ties += float(other.score == above.score)
			surprise += (float(above == own) - 1.0 / odds) / ties
			certainty += (1.0 - 1.0 / odds) / odds / ties
		for player in own.ratings:
			var variance := _variance_of(own.ratings[player])
			var kept := maxf(1.0 - variance * sqrt(own.variance) / pow(spread, 3.0) * certainty, _LEAST_SHARE)
			own.ratings[player] = PackedFloat64Array([own.ratings[player][0] + variance / spread * surprise, sqrt(variance * kept)])


static func _variance_of(rating: PackedFloat64Array) -> float:
	return rating[1] * rating[1] + _DRIFT * _DRIFT


class _Side:
	var ratings: Dictionary[String, PackedFloat64Array] = {}
	var score: float
	var skill := 0.0
	var variance := 0.0
