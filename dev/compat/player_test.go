package compat_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// ofTheMoment matches what changes with the date, or with who is connected.
var ofTheMoment = regexp.MustCompile(`(_at|\.(online|can_join)|friends\.\d+\.(character_name|level|status)): `)

// readAsPlayer gives a line for each thing that the gateway shows to a player outside a room.
func readAsPlayer(t *testing.T, s *stack.Stack, session service.Session) (lines []string) {
	for operation, arguments := range map[string]args{
		"characters": {}, "friends": {}, "blocks": {}, "party": {}, "guild": {}, "chat_history": {}, "records": {},
		"leaderboard": {"board": "kills", "count": 10}, "rating": {"name": "skill"},
	} {
		var result json.RawMessage
		testkit.Must(t, s.Call(operation, session.AccessToken, arguments, &result))
		lines = append(lines, jsonLines(t, operation, result)...)
	}
	return slices.DeleteFunc(lines, ofTheMoment.MatchString)
}
