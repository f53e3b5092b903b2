extends RefCounted
## Decides when a run of quick samples has seen enough. Packets arrive in order, so one spike can
## spoil ten samples in a row: a burst goes on until several agree.

const _LEAST_SAMPLES := 10
const _MOST_SAMPLES := 40
const _AGREEING_SAMPLES := 6
const _AGREEMENT_USEC := 25_000

## False once the burst has seen enough.
var is_running := true

var _sorted: Array[int] = []


## Adds a sample's one-way latency.
func add(usec: int) -> void:
	if not is_running:
		return
	_sorted.insert(_sorted.bsearch(usec), usec)
	if _sorted.size() >= _LEAST_SAMPLES:
		var agree := _sorted[_AGREEING_SAMPLES - 1] - _sorted[0] <= _AGREEMENT_USEC
		is_running = not agree and _sorted.size() < _MOST_SAMPLES
