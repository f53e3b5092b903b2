package script

import "testing"

func TestASightsViewAndSnapshotStayInsideTheRewindLimit(t *testing.T) {
	t.Parallel()
	const limit = 12
	honest := sight{View: 5.5, Known: 6, Wrong: 11, WrongKnown: 13, Share: 0.5}
	for claimed, want := range map[sight]sight{
		honest: honest,
		{View: 11, Known: 16, Wrong: 99, WrongKnown: 99, Share: 1}: {View: 11, Known: limit, Wrong: 21, WrongKnown: 31, Share: 1},
		{View: 13, Known: 16, Wrong: 21, WrongKnown: 31, Share: 1}: {View: limit},
	} {
		if got := claimed.within(limit); got != want {
			t.Errorf("%+v is believed as %+v, want %+v", claimed, got, want)
		}
	}
}
