package level_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAMatchNodeIsCheckedWhenItsLevelLoads(t *testing.T) {
	load := func(values string) (*level.Level, error) {
		return level.Load(testkit.WriteFile(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported", "settings": {"capacity": 8},
			"nodes": [{"id": "Match", "classes": ["TickhallMatch"], "position": [0, 0], "values": {`+values+`}}]}`, t.TempDir(), "arena.level.json"), 0)
	}
	for values, want := range map[string]string{
		`"teams": 0`:                        "teams is 0; set it from 1 to 100",
		`"team_size": 5`:                    "raise the TickhallLevel's capacity",
		`"teams": 50, "team_size": 3`:       "over the limit of 100",
		`"arrival_time": {"$float": "nan"}`: "arrival_time is NaN",
		`"rating_name": "a\u0000"`:          "rating_name must be plain text",
	} {
		if _, err := load(values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", values, err, want)
		}
	}
	coop, err := load(`"teams": 1, "team_size": 4, "min_team_size": 9`)
	testkit.Must(t, err)
	if rules := coop.Match; rules.MinTeams != 1 || rules.MinTeamSize != 4 || rules.RatingName != "arena" {
		t.Errorf("the rules are %+v", rules)
	}
}
