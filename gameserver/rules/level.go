package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// settingsOf returns the values of the level's TickhallRules node. With none, every default holds.
func settingsOf(room *gameserver.Room) gameserver.Values {
	if nodes := nodesOf(room, "TickhallRules"); len(nodes) > 0 {
		return nodes[0].Values
	}
	return nil
}

func nodesOf(room *gameserver.Room, class string) (nodes []*gameserver.Node) {
	for _, node := range room.Level().Nodes {
		if node.Is(class) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func number(values gameserver.Values, key string, otherwise float64) float64 {
	if values[key] == nil {
		return otherwise
	}
	return values.Float(key)
}

func seconds(values gameserver.Values, key string, otherwise float64) time.Duration {
	return time.Duration(number(values, key, otherwise) * float64(time.Second)).Round(time.Microsecond)
}

func text(values gameserver.Values, key, otherwise string) string {
	if value, ok := values[key].(string); ok {
		return value
	}
	return otherwise
}

func flag(values gameserver.Values, key string, otherwise bool) bool {
	if value, ok := values[key].(bool); ok {
		return value
	}
	return otherwise
}

// bodyRadius is the size of a player, for the rules that take bodies as round.
func bodyRadius(room *gameserver.Room) float64 {
	return min(room.Level().BodyWidth, room.Level().BodyHeight) / 2
}
