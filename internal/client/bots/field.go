package bots

import (
	"math"
	"sort"
)

// FieldRoam returns the Roam of a square in which each of so many players has inView within view.
// Those near an edge see fewer, so it goes by the chance that two random points of a square are in view.
func FieldRoam(players int, view, inView float64) float64 {
	extra := sort.Search(1_000_000, func(extra int) bool {
		reach := view / (view + float64(extra))
		chance := math.Pi*reach*reach - 8*reach*reach*reach/3 + reach*reach*reach*reach/2
		return 1+float64(players-1)*chance <= inView
	})
	return (view + float64(extra)) / 2
}
