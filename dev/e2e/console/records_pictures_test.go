//go:build long

package console_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
)

func TestATourOfRecordsAndDeliveries(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	ada := s.join(s.Register("ada"), theKeep)
	for _, name := range []string{"owls", "<b>wolves</b>", "ravens"} {
		ada.ask("found", name)
	}
	b := s.browse()
	b.enter()
	b.click("nav a", "Records")
	b.sees("td", "guilds_founded")
	b.picture("records")
	b.click("td a", "guilds/<b>wolves</b>")
	b.sees("pre", "9007199254740993")
	b.find("ada", "ada")
	b.click("button", "Deliver")
	b.fill("value", `{"gold": 100, "note": "<i>Sorry!</i>"}`)
	b.click("dialog [type=submit]", "")
	b.sees("td code", "<i>Sorry!</i>")
	b.picture("deliveries")
}
