package surface_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/surface"
	"github.com/tickhall/tickhall/dev/internal/gddoc"
)

func TestWhatBreaksAScriptOrAScene(t *testing.T) {
	text := gddoc.Typed{Type: "String"}
	required, optional := gddoc.Param{Typed: text}, gddoc.Param{Typed: text, Default: `""`}
	takes := func(name string, params ...gddoc.Param) gddoc.Method {
		return gddoc.Method{Name: name, Params: params, Returns: text}
	}
	old := gddoc.Class{
		Name: "A", Inherits: "Node", Path: "res://a.gd",
		Methods: []gddoc.Method{takes("grows", required), takes("relaxes", required), takes("needs", required), takes("insists", optional), takes("waits")},
		Members: []gddoc.Member{
			{Name: "speed", Default: "1"}, {Name: "hidden", Exported: true}, {Name: "locked"},
			{Name: "fewer", Choices: []string{"a", "b"}}, {Name: "more", Choices: []string{"a"}},
		},
		Signals:   []gddoc.Signal{{Name: "left"}},
		Constants: []gddoc.Constant{{Enum: "State", Name: "ON", Value: "1"}},
	}
	today := gddoc.Class{
		Name: "A", Inherits: "Node", Path: "res://moved/a.gd",
		Methods: []gddoc.Method{
			takes("grows", required, optional), takes("relaxes", optional), takes("needs", required, required), takes("insists", required),
			{Name: "waits", Returns: text, Awaited: true},
		},
		Members: []gddoc.Member{
			{Name: "speed", Default: "2"}, {Name: "hidden"}, {Name: "locked", Getter: "get"},
			{Name: "fewer", Choices: []string{"a"}}, {Name: "more", Choices: []string{"a", "b"}},
		},
		Signals:   []gddoc.Signal{{Name: "left", Params: []gddoc.Param{required}}},
		Constants: []gddoc.Constant{{Enum: "State", Name: "ON", Value: "2"}},
	}
	wantBroken(t, surface.Classes([]gddoc.Class{old}).BrokenBy(surface.Classes([]gddoc.Class{today})),
		"A is at res://a.gd", "A.needs func(String)", "A.insists func()", "A.waits func()", "A.speed defaults to 1",
		"A.hidden is exported", "A.locked can be set", `A.fewer takes "b"`, "A.left signal()", "A.State.ON const = 1")
}
