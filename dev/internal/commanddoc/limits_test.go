package commanddoc_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

const limitsPage = "docs/reference/limits.md"

type limitRow struct{ anchor, value string }

func limitsByFlag(t *testing.T) map[string]limitRow {
	rows := map[string]limitRow{}
	for _, row := range manual.Read(t, limitsPage).Rows {
		if len(row.Cells) < 3 {
			continue // A table of fixed limits has no column of flags.
		}
		if name, isFlag := strings.CutPrefix(strings.Trim(row.Cells[2], " `"), "--"); isFlag {
			if _, twice := rows[name]; twice {
				t.Errorf("%s: --%s stands twice", row.Place, name)
			}
			rows[name] = limitRow{strings.ReplaceAll(strings.ToLower(row.Heading), " ", "-"), strings.Trim(row.Cells[1], " `")}
		}
	}
	return rows
}

func TestTheLimitsPageHasEachFlagWithItsDefault(t *testing.T) {
	rows, seen := limitsByFlag(t), map[string]bool{}
	for _, node := range leafCommands(t) {
		serves := slices.Contains([]string{"serve", "gateway", "authserver", "gameserver"}, node.Path())
		for _, flag := range node.Flags {
			row, listed := rows[flag.Name]
			numeric := !slices.Contains([]reflect.Kind{reflect.String, reflect.Bool, reflect.Slice}, flag.Target.Kind())
			switch seen[flag.Name] = true; {
			case !listed && (serves && numeric || strings.HasPrefix(flag.Name, "max-")):
				t.Errorf("%s lacks --%s of %s", limitsPage, flag.Name, node.Path())
			case listed && flag.HasDefault && row.value != flag.Default:
				t.Errorf("%s gives --%s as %s, and %s has %s", limitsPage, flag.Name, row.value, node.Path(), flag.Default)
			}
		}
	}
	for name := range rows {
		if !seen[name] {
			t.Errorf("%s has --%s, which no command takes", limitsPage, name)
		}
	}
}

func TestTheLimitsPageNamesOnlyRealCodes(t *testing.T) {
	known := map[string]bool{}
	for _, span := range manual.Read(t, "docs/reference/errors.md").Inline {
		known[span.Text] = true
	}
	for _, row := range manual.Read(t, limitsPage).Rows {
		for _, code := range regexp.MustCompile("`([a-z_]+)`").FindAllStringSubmatch(row.Cells[len(row.Cells)-1], -1) {
			if !known[code[1]] {
				t.Errorf("%s: there is no code %s", row.Place, code[1])
			}
		}
	}
}

// A limit with no flag is an unexported constant, so it is read from the source.
func TestTheLimitsPageHasTheFixedLimitsOfTheSource(t *testing.T) {
	rows := manual.Read(t, limitsPage).Rows
	for _, fixed := range [][3]string{
		{"Requests of one socket", "gateway/socket.go", "maxInFlight"},
		{"Refused requests", "gateway/socket.go", "maxRefusals"},
		{"Passwords hashed at once", "internal/store/account/password/password.go", "maxDefaultWorkers"},
		{"Passwords that wait", "internal/store/account/password/password.go", "waitingPerWorker"},
		{"Reset mails", "internal/store/account/store.go", "waitingResets"},
		{"A new name", "internal/store/account/names/names.go", "minLength"},
		{"A new name", "internal/store/account/names/names.go", "maxLength"},
		{"A new password", "internal/store/account/password/password.go", "minLength"},
		{"A new password", "internal/store/account/password/password.go", "MaxLength"},
		{"A mailed code", "internal/store/account/codes.go", "maxWrongTries"},
		{"A ban's reason", "internal/store/account/manage.go", "maxReasonLength"},
		{"An announcement", "internal/store/notices/notices.go", "maxText"},
		{"The name of a level", "authserver/internal/directory/checks.go", "maxName"},
		{"Empty rooms", "authserver/internal/directory/placement.go", "maxEmptyRooms"},
		{"Friends, with", "internal/store/friends/friends.go", "MaxFriends"},
		{"Friend requests", "internal/store/friends/friends.go", "MaxRequests"},
		{"Blocked players", "internal/store/friends/friends.go", "MaxBlocks"},
		{"Invitations to a party", "internal/store/parties/invitations.go", "MaxInvitations"},
		{"Changes to friends", "authserver/internal/social/social.go", "ChangesPerMinute"},
		{"Games that listen", "internal/store/presence/listeners.go", "MaxListeners"},
		{"Missed pushes", "internal/store/pushes/read.go", "MaxMissed"},
		{"Pushes that wait", "gateway/internal/listeners/listener.go", "maxQueued"},
		{"A guild's invitations", "internal/store/guilds/store.go", "maxInvitations"},
		{"A character's requests to guilds", "internal/store/guilds/store.go", "maxRequests"},
		{"Invitations, applicants", "internal/store/guilds/store.go", "maxListed"},
		{"An account's changes to guilds", "internal/store/guilds/store.go", "callsPerMinute"},
		{"A line of a channel", "internal/store/chat/store.go", "maxLength"},
		{"An account's lines", "internal/store/chat/store.go", "burst"},
		{"The history of a channel", "internal/store/chat/store.go", "historyLength"},
		{"Named channels", "internal/store/chat/store.go", "maxChannels"},
		{"Members of a named channel", "internal/store/chat/store.go", "maxMembers"},
		{"An account's open reports", "internal/store/moderation/reports.go", "maxOpenReports"},
		{"The reason of a report", "internal/store/moderation/mutes.go", "maxReasonLength"},
		{"A room's newest lines", "gameserver/rules/chat_reports.go", "reportableLines"},
		{"One entry of an account file", "internal/store/account/tutorial/entries.go", "maxEntrySize"},
		{"Entities in a room", "gameserver/internal/replica/world.go", "MaxBodies"},
		{"An entity's properties", "gameserver/internal/replica/properties.go", "MaxBodyBytes"},
		{"The name of a message", "internal/protocol/wire/wire.go", "MaxName"},
		{"The walls of one level", "internal/simulation/level/cost.go", "MaxCost"},
		{"Graphs of servers", "authserver/internal/console/rooms.go", "maxGraphs"},
		{"Rooms, the fullest", "authserver/internal/console/rooms.go", "maxListedRooms"},
		{"Accounts found", "authserver/internal/console/accounts.go", "maxFound"},
		{"Reports", "authserver/internal/console/reports.go", "reportPageSize"},
		{"Shapes on a map", "gameserver/internal/inspect/inspect.go", "maxShapes"},
		{"Entities that are no players", "gameserver/internal/inspect/inspect.go", "maxOthers"},
	} {
		at := slices.IndexFunc(rows, func(row manual.Row) bool { return strings.HasPrefix(strings.TrimSpace(row.Cells[0]), fixed[0]) })
		if at < 0 {
			t.Fatalf("%s has no row for %q", limitsPage, fixed[0])
		}
		stated, value := rows[at].Cells[1], constantIn(t, fixed[1], fixed[2])
		if strings.Contains(stated, "KiB") {
			value /= 1024
		}
		want := message.NewPrinter(language.English).Sprint(value)
		if !slices.Contains(regexp.MustCompile(`\d+(,\d{3})*`).FindAllString(stated, -1), want) {
			t.Errorf("%s gives %q, and %s in %s is %s", rows[at].Place, stated, fixed[2], fixed[1], want)
		}
	}
}

func constantIn(t *testing.T, path, name string) int64 {
	source, err := os.ReadFile(testkit.Root(path))
	declared := regexp.MustCompile(`(?m)^\s*(?:const )?` + name + `\s+= (.+)$`).FindSubmatch(source)
	if declared == nil {
		t.Fatalf("%s has no constant %s: %v", path, name, err)
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, string(declared[1]))
	if err != nil {
		t.Fatal(err)
	}
	value, _ := constant.Int64Val(result.Value)
	return value
}
