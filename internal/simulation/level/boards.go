package level

// Boards returns the nodes that declare leaderboards, in the order of the levels.
func Boards(levels ...*Level) (nodes []*Node) {
	for _, level := range levels {
		for _, node := range level.Nodes {
			if node.Is("TickhallBoard") {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}
