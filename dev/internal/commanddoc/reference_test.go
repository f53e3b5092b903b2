package commanddoc_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/testkit"
)

var updateCommands = flag.Bool("update-commands", false, "write the reference in docs/reference/commands.md again")

const referenceStart = "\n## Every command\n\n`make commands` writes the rest of this page from the program.\n"

// reference writes the commands, and after them each set of flags that several share.
type reference struct {
	strings.Builder
	limits map[string]limitRow
	shared map[string][]*kong.Flag
}

func sharedSetOf(flag *kong.Flag) string {
	switch {
	case flag.Group != nil:
		return flag.Group.Title
	case flag.Name == "database-url", flag.Name == "data" && strings.Contains(flag.Help, "SQLite"):
		return "Database"
	}
	return ""
}

func (r *reference) command(node *kong.Node) {
	usage := []string{"tickhall", node.Path()}
	for _, argument := range node.Positional {
		usage = append(usage, strings.ToUpper(strings.NewReplacer("<", "", ">", "", " ...", "...").Replace(argument.Summary())))
	}
	fmt.Fprintf(r, "\n### %s\n\n`%s`: %s", node.Path(), strings.Join(usage, " "), strings.ToLower(node.Help[:1])+node.Help[1:])
	var own []*kong.Flag
	var sets []string
	for _, flag := range node.Flags {
		set := sharedSetOf(flag)
		if set == "" {
			own = append(own, flag)
			continue
		}
		if link := fmt.Sprintf("[%s](#%s-flags)", set, strings.ReplaceAll(strings.ToLower(set), " ", "-")); !slices.Contains(sets, link) {
			sets = append(sets, link)
		}
		if !slices.ContainsFunc(r.shared[set], func(other *kong.Flag) bool { return other.Name == flag.Name }) {
			r.shared[set] = append(r.shared[set], flag)
		}
	}
	if len(sets) > 0 {
		fmt.Fprintf(r, "\nShared flags: %s.", strings.Join(sets, ", "))
	}
	r.WriteString("\n")
	r.table(node.Positional, own)
}

func (r *reference) table(arguments []*kong.Positional, flags []*kong.Flag) {
	var rows [][3]string
	var limits []string
	for _, argument := range arguments {
		rows = append(rows, [3]string{strings.ToUpper(argument.Name), argument.Default, argument.Help})
	}
	for _, flag := range flags {
		if row, listed := r.limits[flag.Name]; listed {
			limits = append(limits, fmt.Sprintf("[`--%s`](limits.md#%s)", flag.Name, row.anchor))
		} else if !flag.Hidden {
			rows = append(rows, flagRow(flag))
		}
	}
	if len(rows) > 0 {
		r.WriteString("\n| | default | meaning |\n|---|---|---|\n")
	}
	cell := strings.NewReplacer("|", `\|`)
	for _, row := range rows {
		if row[1] != "" {
			row[1] = "`" + row[1] + "`"
		}
		meaning := strings.NewReplacer("<", `\<`, "*", `\*`).Replace(row[2])
		fmt.Fprintf(r, "| `%s` | %s | %s |\n", cell.Replace(row[0]), row[1], cell.Replace(meaning))
	}
	if len(limits) > 0 {
		fmt.Fprintf(r, "\nLimits: %s.\n", strings.Join(limits, ",\n"))
	}
}

func flagRow(flag *kong.Flag) [3]string {
	name, meaning := "--"+flag.Name, flag.Help
	if flag.PlaceHolder != "" {
		name += " " + flag.PlaceHolder
	}
	if flag.Required {
		meaning += " Required."
	}
	if flag.Tag.Has("secret") {
		meaning += " A secret."
	}
	if usual := "TICKHALL_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); !slices.Equal(flag.Envs, []string{usual}) {
		meaning += " Its variable is `" + strings.Join(flag.Envs, "`, or else `") + "`."
	}
	return [3]string{name, flag.Default, meaning}
}

func TestTheReferenceListsEveryCommandAndFlag(t *testing.T) {
	path := testkit.Root("docs", "reference", "commands.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	guide, _, _ := strings.Cut(string(page), referenceStart)
	r := &reference{limits: limitsByFlag(t), shared: map[string][]*kong.Flag{}}
	r.WriteString(guide + referenceStart)
	for _, node := range leafCommands(t) {
		r.command(node)
		if top, _, _ := strings.Cut(node.Path(), " "); !strings.Contains(guide, "| [`"+top+"`](#") {
			t.Errorf("the first table of docs/reference/commands.md has no row for %s", top)
		}
	}
	r.WriteString("\n## Shared flags\n")
	for _, set := range slices.Sorted(maps.Keys(r.shared)) {
		fmt.Fprintf(r, "\n### %s flags\n", set)
		r.table(nil, r.shared[set])
	}
	if *updateCommands {
		page = []byte(r.String())
		err = os.WriteFile(path, page, 0o600)
	}
	if diff := cmp.Diff(r.String(), string(page)); diff != "" || err != nil {
		t.Errorf("run make commands: %v\n%s", err, diff)
	}
}
