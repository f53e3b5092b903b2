package compat_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/internal/testkit"
)

// plainStockNames are those of the first release. Any other plain name may be a game's by now.
var plainStockNames = []string{
	"event cast", "event hurt", "event impact", "event look.*", "event trapped", "kind pickup", "message chat",
	"private property pickups_taken", "private property shot",
	"property health", "property look.*", "property max_health", "property node", "property state",
	"request ability.use", "request chat", "request door.open", "request look.emit", "request look.set",
	"saved part cooldowns", "saved part pickups", "saved part place", "saved part stats",
}

func TestANewStockNameTakesNoneOfAGames(t *testing.T) {
	lines, err := listing.Read(testkit.Root("dev", "compat", "listings", "wire.txt"))
	testkit.Must(t, err)
	var plain []string
	for _, named := range regexp.MustCompile(`(?m)^stock ([^:\n]+)`).FindAllStringSubmatch(strings.Join(lines, "\n"), -1) {
		if !strings.Contains(named[1], " tickhall.") {
			plain = append(plain, named[1])
		}
	}
	if got, want := listing.Of(plain...), listing.Of(plainStockNames...); !slices.Equal(got, want) {
		t.Errorf("start each new name of the stock rules with \"tickhall.\":\n%s%s", got.Without(want).Marked("+"), want.Without(got).Marked("-"))
	}
}
