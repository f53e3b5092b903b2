package gameserver

import "slices"

// Provide leaves a value with the room, for other rules to [Find]. The stock
// rules provide themselves, which is how a level's script reaches them.
// It is for those rules, and is not part of the compatibility promise.
func Provide(room *Room, value any) { room.provided = append(room.provided, value) }

// Find returns the stock rule that is a T, or implements it, wherever in the room it was added.
func Find[T any](room *Room) (value T, found bool) {
	for _, provided := range slices.Backward(room.provided) {
		if value, found = provided.(T); found {
			break
		}
	}
	return value, found
}
