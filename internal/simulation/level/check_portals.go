package level

// CheckPortals looks for portals that lead nowhere. Find returns another level, which may be nil if it exists but cannot be read.
func (l *Level) CheckPortals(find func(name string) (target *Level, exists bool)) []Finding {
	var found findings
	for _, portal := range l.Nodes {
		if !portal.Is("TickhallPortal") {
			continue
		}
		name, _ := portal.Values["level"].(string)
		spawn, _ := portal.Values["spawn"].(string)
		target, exists := l, true
		if name != "" && name != l.Name {
			target, exists = find(name)
		}
		if !exists {
			found.fault(portal.Path, "the portal leads to %q, and no such level is beside this one; correct its level, or export that one", name)
		} else if target != nil && spawn != "" && target.Node(spawn) == nil {
			found.warn(portal.Path, "the level %q has no spawn point %q; correct the portal's spawn", target.Name, spawn)
		}
	}
	return found
}
