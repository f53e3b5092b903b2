package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

const (
	levelName    = "bench"
	viewDistance = 800
	inView       = 50
	// arenaSide has a diagonal well inside arenaView.
	arenaSide, arenaView = 1200, 2000
)

// workload is a way to fill a server.
type workload struct {
	name string
	// sizes are the counts of players in a whole run.
	sizes []int
	// telling are the servers of a whole run, or nil for all. The others would show nothing new.
	telling []string
	// roomSize is zero where all players share one room.
	roomSize       int
	spread, swerve bool
}

var workloads = []workload{
	{name: "arena", sizes: []int{300}, telling: []string{reported, floor, godot}},
	{name: "field", sizes: []int{100, 1000}, spread: true},
	{name: "swerve", sizes: []int{1000}, telling: []string{reported}, spread: true, swerve: true},
	{name: "rooms", sizes: []int{1000}, telling: []string{reported, stack, floor}, roomSize: 8},
}

// scene is a workload for a count of players.
type scene struct {
	roomSize int
	view     float64
	walk     bots.Walk
}

func (w workload) scene(players int) scene {
	s := scene{roomSize: w.roomSize, view: arenaView, walk: bots.Walk{Roam: arenaSide / 2, AroundOrigin: true, Swerve: w.swerve}}
	if s.roomSize == 0 {
		s.roomSize = players
	}
	if w.spread {
		s.view, s.walk.Roam = viewDistance, bots.FieldRoam(s.roomSize, viewDistance, inView)
	}
	return s
}

// writeLevel writes the scene as a walled square, with a spawn point for each player.
func (s scene) writeLevel(dir string, mode level.Mode) error {
	type object = map[string]any
	const thousandths = 1000
	spawns := make([]object, s.roomSize)
	for i := range spawns {
		place := s.walk.Start(i, 2).Position.Scale(thousandths)
		spawns[i] = object{"id": strconv.Itoa(i), "classes": []string{"TickhallSpawn2D"}, "position": []int{int(place.X), int(place.Y)}}
	}
	edge := int(s.walk.Roam+300) * thousandths
	corners := []int{-edge, -edge, edge, -edge, edge, edge, -edge, edge, -edge, -edge}
	var fence []object
	for i := range 4 {
		fence = append(fence, object{"points": corners[2*i : 2*i+4]})
	}
	file, err := json.Marshal(object{
		"tickhall_level": 1, "scene": "res://bench.tscn", "dimensions": 2, "mode": mode,
		"settings": object{"capacity": s.roomSize, "view_distance": s.view},
		"bounds":   []int{-edge, -edge, edge, edge}, "walls": []object{{"path": "Fence", "shapes": fence}}, "nodes": spawns,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, levelName+".level.json"), file, 0o644)
}
