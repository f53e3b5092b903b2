// Package movement_test plays the movement demos in real Godot against a real stack.
package movement_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

const visitor = "res://tests/movement/visitor.gd"

var pictures = flag.String("pictures", "", "the folder in which to save a picture of each demo")

func TestEachDemoPlaysAndTheServerAgreesWhereThePlayerIs(t *testing.T) {
	routes := map[string]string{
		"dungeon":   "ui_right:1.4,ui_right+ui_down:0.6",
		"cliffs":    "ui_accept:0.3,ui_left:0.2",
		"rooftops":  "ui_accept:0.3,ui_right:0.2",
		"courtyard": "ui_left:0.6,ui_down+ui_accept:0.2",
	}
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			var spawn, seen atomic.Pointer[gameserver.Vec]
			s := stack.Serve(t, stack.Options{
				Levels: testkit.Root("godot-client", "demo", "levels"), Link: "wifi",
				Game: func(room *gameserver.Room) {
					spawn.Store(&room.Level().Spawns[0].Position)
					room.OnTick(func() {
						if players := room.Players(); len(players) > 0 {
							seen.Store(new(players[0].Position()))
						}
					})
				},
			})
			player := testkit.Godot{Script: visitor, Args: []string{s.URL, name, route}}.Start(t)
			var drawn gameserver.Vec
			testkit.Eventually(t, "the client and the server to agree on a place away from the spawn point", func() bool {
				player.Await("standing", &drawn)
				return seen.Load() != nil && drawn.DistanceTo(*seen.Load()) < 0.01 && drawn.DistanceTo(*spawn.Load()) >= 1
			})
			if *pictures != "" {
				args := []string{s.URL, name, ":1,ui_right:0.6,ui_right+ui_accept:0.2", filepath.Join(*pictures, "movement-"+name+".png")}
				testkit.Godot{Script: visitor, Args: args, Window: true}.Start(t).Await("standing", nil)
			}
		})
	}
}

// No script of the demos asks to respawn: in a reported level, TickhallWorld does.
func TestAPlayerWhoFallsOffADemoIsDrawnAtTheSpawnPointAgain(t *testing.T) {
	for name, overTheVoid := range map[string]gameserver.Vec{"rooftops": {X: 300, Y: 520}, "courtyard": {Y: -3}} {
		t.Run(name, func(t *testing.T) {
			var restart atomic.Pointer[gameserver.Vec]
			s := stack.Serve(t, stack.Options{
				Levels: testkit.Root("godot-client", "demo", "levels"),
				Game: func(room *gameserver.Room) {
					room.OnJoin(func(p *gameserver.Player) { p.Teleport(overTheVoid) })
					room.OnFall(func(*gameserver.Player) { restart.Store(&room.Level().Spawns[0].Position) })
				},
			})
			player := testkit.Godot{Script: visitor, Args: []string{s.URL, name, ":0.1"}}.Start(t)
			testkit.Eventually(t, "the player to fall and start again", func() bool {
				var drawn gameserver.Vec
				player.Await("standing", &drawn)
				return restart.Load() != nil && drawn.DistanceTo(*restart.Load()) < 1
			})
		})
	}
}

// BenchmarkJoinMaze times join() in a client with an empty cache, in 500 × 500 tiles of which 40% are solid.
func BenchmarkJoinMaze(b *testing.B) {
	random, rows := rand.New(rand.NewPCG(1, 2)), []any{}
	for y := range 500 {
		cells := make([]byte, 500)
		for x := range cells {
			cells[x] = "##..."[random.IntN(5)]
		}
		rows = append(rows, map[string]any{"x": 0, "y": y, "cells": string(cells)})
	}
	content, err := json.Marshal(map[string]any{
		"tickhall_level": 1, "dimensions": 2, "mode": "top_down",
		"tiles": []any{map[string]any{
			"block": [][]int{{0, 0}, {16e6, 0}, {0, 16e6}, {16e6, 16e6}}, "across": []int{32e6, 0}, "down": []int{0, 32e6},
			"table": map[string]any{"#": []any{map[string]any{"points": []int{0, 0, 16e3, 0, 16e3, 16e3, 0, 16e3}}}}, "rows": rows,
		}},
	})
	if err != nil {
		b.Fatal(err)
	}
	folder := b.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "maze.level.json"), content, 0o600); err != nil {
		b.Fatal(err)
	}
	s := stack.Serve(b, stack.Options{Levels: folder})
	for b.Loop() {
		var joined struct{ Seconds float64 }
		testkit.Godot{Script: visitor, Args: []string{s.URL, "maze"}}.Start(b).Await("joined", &joined)
		b.ReportMetric(joined.Seconds, "s/join")
	}
}
