// Package inspect turns a room into what the admin console draws: walls, entities and tick times.
package inspect

import (
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// These bound what one look costs the database and the browser.
const (
	maxShapes = 50_000
	maxOthers = 2_000
)

// Of returns every player, and as many other entities as fit.
func Of(played *level.Level, entities []seat.EntityInfo) (liveMap service.LiveMap) {
	others := 0
	for _, seen := range entities {
		if seen.Account == 0 {
			if others++; others > maxOthers {
				liveMap.Omitted++
				continue
			}
		}
		if played.Dimensions == 3 {
			seen.Y = seen.Z
		}
		liveMap.Markers = append(liveMap.Markers, service.Marker{
			ID: seen.ID, Account: seen.Account, Kind: seen.Kind, Name: seen.Name,
			X: seen.X, Y: seen.Y, Latency: seen.Latency.Microseconds(),
		})
	}
	return liveMap
}

// Outline returns the shapes that stop a level's players.
func Outline(played *level.Level) *service.Outline {
	outline := &service.Outline{Dimensions: played.Dimensions}
	for shape, at := range played.FixedShapes() {
		if len(outline.Walls) == maxShapes {
			outline.Omitted++
		} else {
			outline.Walls = append(outline.Walls, placed(shape, at))
		}
	}
	for _, gate := range played.NamedWalls {
		for i := range gate.Shapes {
			outline.Gates = append(outline.Gates, placed(&gate.Shapes[i], level.Point{}))
		}
	}
	return outline
}

func placed(shape *level.Shape, at level.Point) service.MapShape {
	drawn := service.MapShape{Radius: shape.Radius.Float()}
	for _, point := range shape.Points {
		place := point.Add(at).Vec()
		drawn.Points = append(drawn.Points, [2]float64{place.X, place.Y})
	}
	return drawn
}
