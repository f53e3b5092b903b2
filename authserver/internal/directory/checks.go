package directory

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/maintenance"
)

const maxName = 128

// checkText refuses what no level, room or version is called.
func checkText(what, text string) error {
	if utf8.RuneCountInString(text) > maxName {
		return fault.BadRequest.New("%s is over the limit of %d characters; shorten it", what, maxName)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fault.BadRequest.New("%s holds a control character; use plain text", what)
	}
	return nil
}

// checkOptions returns the options with their settings compacted, or nil if there are none.
func (d *Directory) checkOptions(options service.RoomOptions) (service.RoomOptions, error) {
	if options.Capacity < 0 {
		return options, fault.BadRequest.New("the capacity is %d; make it 1 or more, or leave it out for the level's own", options.Capacity)
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, options.Settings)
	switch text := compact.String(); {
	case len(options.Settings) == 0, text == "null", text == "{}":
		options.Settings = nil
	case err != nil, text[0] != '{', !utf8.ValidString(text):
		return options, fault.BadRequest.New("a room's settings must be a dictionary, such as {\"mode\": \"duel\"}")
	case len(text) > d.config.MaxSettings:
		return options, fault.TooLarge.New("the room's settings take %d bytes, over the limit of %d; list less", len(text), d.config.MaxSettings)
	default:
		options.Settings = compact.Bytes()
	}
	return options, nil
}

// checkVersion refuses a game that is older than the minimum.
func (d *Directory) checkVersion(version string) error {
	if err := checkText("the game's version", version); err != nil {
		return err
	}
	least := d.config.MinGameVersion
	switch numbers := versionNumbers(version); {
	case least == "":
		return nil
	case numbers == nil:
		return fault.VersionTooOld.New("the server needs version %s of the game or later, and this one states no version number; update the game", least)
	case compareVersions(numbers, versionNumbers(least)) < 0:
		return fault.VersionTooOld.New("the server needs version %s of the game or later, and this is %s; update the game", least, version)
	}
	return nil
}

// sharesRoom reports whether a player's version may enter a room of another.
func (d *Directory) sharesRoom(player, room string) bool {
	return d.config.MixGameVersions || player == room
}

var leadingVersion = regexp.MustCompile(`^\s*[vV]?(\d+(?:\.\d+)*)`)

// versionNumbers gives 1, 10, 2 for "v1.10.2-beta", and nil if no number leads.
func versionNumbers(version string) []string {
	match := leadingVersion.FindStringSubmatch(version)
	if match == nil {
		return nil
	}
	return strings.Split(match[1], ".")
}

// compareVersions takes a missing number as zero. Numbers stay text, so none overflows.
func compareVersions(a, b []string) int {
	digits := func(numbers []string, at int) string {
		if at >= len(numbers) {
			return ""
		}
		return strings.TrimLeft(numbers[at], "0")
	}
	for at := range max(len(a), len(b)) {
		x, y := digits(a, at), digits(b, at)
		if order := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return 0
}

func checkMaintenance(ctx context.Context, q database.Querier, player account.Identity) error {
	state, err := maintenance.Read(ctx, q)
	if state != nil && !player.Staff {
		return state.Fault()
	}
	return err
}
