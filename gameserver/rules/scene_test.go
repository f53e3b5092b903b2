package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

type (
	fields = map[string]any
	vec    = gameserver.Vec
)

// scene builds a top-down level file whose spawn point is the origin.
type scene struct{ walls, nodes []fields }

func newScene(settings fields) *scene {
	s := &scene{}
	s.node("Rules", "TickhallRules", vec{}, settings)
	s.node("Start", "TickhallSpawn2D", vec{}, nil)
	return s
}

func thousandths(numbers ...float64) (fixed []int64) {
	for _, n := range numbers {
		fixed = append(fixed, int64(math.Round(n*1000)))
	}
	return fixed
}

func box(left, top, right, bottom float64) []fields {
	return []fields{{"points": thousandths(left, top, right, top, right, bottom, left, bottom)}}
}

func (s *scene) wall(left, top, right, bottom float64) *scene {
	s.walls = append(s.walls, fields{"path": "Wall", "shapes": box(left, top, right, bottom)})
	return s
}

// node adds a node whose shape is a square of 20 px.
func (s *scene) node(id, class string, at vec, values fields) *scene {
	base := map[string]string{"TickhallPickup2D": "Area2D", "TickhallPortal2D": "Area2D", "TickhallDoor": "TickhallWall"}[class]
	s.nodes = append(s.nodes, fields{
		"id": id, "classes": []string{class, base}, "position": thousandths(at.X, at.Y),
		"values": values, "shapes": box(at.X-10, at.Y-10, at.X+10, at.Y+10),
	})
	return s
}

func resource(values fields) fields { return fields{"$resource": "TickhallAbility", "values": values} }

func (s *scene) open(t testing.TB, options ...gametest.Option) (*gametest.Room, *rules.Stock) {
	t.Helper()
	content, err := json.Marshal(fields{
		"tickhall_level": 1, "scene": "res://field.tscn", "dimensions": 2, "mode": "top_down",
		"settings": fields{"view_distance": 600}, "walls": s.walls, "nodes": s.nodes,
	})
	path := filepath.Join(t.TempDir(), "field.level.json")
	if err = errors.Join(err, os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatal(err)
	}
	var stock *rules.Stock
	room := gametest.New(t, func(room *gameserver.Room) { stock = rules.Standard(room) }, append(options, gametest.WithLevel(path))...)
	stock.NPCs.Random = rand.New(rand.NewPCG(1, 1)).Float64
	stock.Abilities.Random = rand.New(rand.NewPCG(1, 2)).Float64
	return room, stock
}

func ask(client *gametest.Client, name string, value any) (code string) {
	_, err := gametest.Request[any](client, name, value)
	if coded, ok := errors.AsType[*gameserver.Error](err); ok {
		return coded.Code
	}
	return "ok"
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func property(client *gametest.Client, of *gameserver.Entity, name string) string {
	value, _ := gametest.Property[any](client, of, name)
	return fmt.Sprint(value)
}

func ofKind(room *gametest.Room, kind string) (found []*gameserver.Entity) {
	for _, e := range room.Entities() {
		if e.Kind() == kind {
			found = append(found, e)
		}
	}
	return found
}
