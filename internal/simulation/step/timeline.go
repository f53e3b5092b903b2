package step

// Timeline is a door's state over the steps that may still be taken.
type Timeline struct {
	// Solid is the state before the first flip.
	Solid bool
	// Flips holds, in order, each first step of the opposite state.
	Flips []int64
}

// SolidAt returns the state in a step.
func (t *Timeline) SolidAt(number int64) bool {
	solid := t.Solid
	for _, flip := range t.Flips {
		solid = solid != (flip <= number)
	}
	return solid
}

// Set decides the state from a step on, in place of what was planned for then.
func (t *Timeline) Set(solid bool, from int64) {
	for len(t.Flips) > 0 && t.Flips[len(t.Flips)-1] >= from {
		t.Flips = t.Flips[:len(t.Flips)-1]
	}
	if t.SolidAt(from) != solid {
		t.Flips = append(t.Flips, from)
	}
}

// Forget drops the flips before a step.
func (t *Timeline) Forget(before int64) {
	for len(t.Flips) > 0 && t.Flips[0] < before {
		t.Solid, t.Flips = !t.Solid, t.Flips[1:]
	}
}

func (t *Timeline) solidThroughout(from, to int64) bool {
	for _, flip := range t.Flips {
		if from < flip && flip <= to {
			return false
		}
	}
	return t.SolidAt(to)
}
