extends RefCounted
## The mean of the last nine one-way latencies, without their outliers.

const _KEPT := 9
# Below this, twice the median is ordinary jitter.
const _LEAST_OUTLIER_USEC := 20_000

var _recent: Array[int] = []


## Adds a sample's one-way latency.
func add(usec: int) -> void:
	_recent.append(usec)
	if _recent.size() > _KEPT:
		_recent.pop_front()


## Returns the mean. It needs at least one sample.
func mean_usec() -> float:
	var sorted: Array[int] = _recent.duplicate()
	sorted.sort()
	var limit := maxi(2 * sorted[sorted.size() >> 1], _LEAST_OUTLIER_USEC)
	var kept := sorted.bsearch(limit, false)
	var sum := 0.0
	for index: int in kept:
		sum += sorted[index]
	return sum / kept
