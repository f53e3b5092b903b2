package scaffold_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
	godotclient "github.com/tickhall/tickhall/godot-client"
)

const (
	autoload = `Tickhall="*res://addons/tickhall/tickhall.gd"`
	plugin   = `"res://addons/tickhall/plugin.cfg"`
)

func write(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func shipped(t *testing.T, name string) string {
	t.Helper()
	content, err := godotclient.Files.ReadFile(godotclient.AddonDir + "/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestInstallOnlyAddsItsTwoSettings(t *testing.T) {
	// Each pair of « » holds what the install must add, and nothing else may change.
	for name, marked := range map[string]string{
		"no sections":     "; mine\nconfig_version=5«\n\n[autoload]\n\n" + autoload + "\n\n[editor_plugins]\n\nenabled=PackedStringArray(" + plugin + ")\n»",
		"written by hand": "[application]\n«\n[autoload]\n\n" + autoload + "\n\n[editor_plugins]\n\nenabled=PackedStringArray(" + plugin + ")\n»",
		"others' entries": "config_version=5\n\n[autoload]\n\n«" + autoload + "\n»Sound=\"*res://sound.gd\"\n\n[editor_plugins]\n\n" +
			"enabled=PackedStringArray(\"res://addons/a (old)/plugin.cfg\"«, " + plugin + "»)\n\n[input]\n\njump={\n\"events\": []\n}\n",
		"an empty list, in another order": "config_version=5\n[x]\nenabled=PackedStringArray()\n[editor_plugins]\nenabled = PackedStringArray(«" + plugin + "»)\n[autoload]«\n" + autoload + "»\n",
		"installed, by uid":               "config_version=5\n[autoload]\nTickhall=\"*" + strings.TrimSpace(shipped(t, "tickhall.gd.uid")) + "\"\n[editor_plugins]\nenabled=PackedStringArray(" + plugin + ")\n",
		"comments": "config_version=5 ; \"4.4\n[autoload] ; mine«\n" + autoload + "»\n;" + autoload + "\n[editor_plugins]\n" +
			"enabled=PackedStringArray(\n\t\"a\"«, " + plugin + "», ; (old)\n\t; " + plugin + "\n)\n",
		"settings inside a string": "config_version=5\n[application]\nconfig/description=\"Say \\\"hi; \n[autoload]\nTickhall=1\n[editor_plugins]\n\\\\\"\n" +
			"«\n[autoload]\n\n" + autoload + "\n\n[editor_plugins]\n\nenabled=PackedStringArray(" + plugin + ")\n»",
		"sections twice, after a merge": "config_version=5\n[autoload]\nA=\"*res://a.gd\"\n[editor_plugins]\nenabled=PackedStringArray(" + plugin + ")\n" +
			"[autoload]\n" + autoload + "\n[editor_plugins]\nenabled=[\"b\"«, " + plugin + "»]\n",
	} {
		for form, saved := range map[string]string{"plain": marked, "BOM and CRLF": "\uFEFF" + strings.ReplaceAll(marked, "\n", "\r\n")} {
			var before string
			for i, part := range strings.FieldsFunc(saved, func(r rune) bool { return r == '«' || r == '»' }) {
				if i%2 == 0 {
					before += part
				}
			}
			project := write(t, t.TempDir(), map[string]string{"project.godot": before})
			for range 2 {
				if _, err := scaffold.InstallAddon(project); err != nil {
					t.Fatal(err)
				}
				want := strings.NewReplacer("«", "", "»", "").Replace(saved)
				if diff := cmp.Diff(want, contents(t, project)["project.godot"]); diff != "" {
					t.Errorf("%s, %s (-want +got):\n%s", name, form, diff)
				}
			}
		}
	}
}

func TestAnUpgradeKeepsIDsAndTheOldCopy(t *testing.T) {
	project := write(t, t.TempDir(), map[string]string{
		"project.godot":                   "config_version=5\n[application]\nconfig/features=PackedStringArray(\"4.2\", \"Mobile\")\n[autoload]\nTickhall=\"*uid://mine\"\n",
		"addons/tickhall/tickhall.gd":     "edited",
		"addons/tickhall/tickhall.gd.uid": "uid://mine", "addons/tickhall/gone.gd": "old",
	})
	// The second time there is nothing to replace, so the edited copy must stay.
	for _, replaced := range []bool{true, false} {
		done, err := scaffold.InstallAddon(filepath.Join(project, "project.godot"))
		if want := (scaffold.Installation{Replaced: replaced, OutdatedGodot: "4.2"}); err != nil || !cmp.Equal(done, want) {
			t.Fatalf("got %+v and the error %v, want %+v", done, err, want)
		}
	}
	files := contents(t, project)
	got := []string{files["addons/tickhall/tickhall.gd.uid"], files["addons/tickhall/gone.gd"], files[scaffold.PreviousAddon+"/tickhall.gd"]}
	if diff := cmp.Diff([]string{"uid://mine", "", "edited"}, got); diff != "" {
		t.Error(diff)
	}
	if files["addons/tickhall/tickhall.gd"] != shipped(t, "tickhall.gd") {
		t.Error("the edited script was not replaced")
	}
}

func TestARefusalNamesItsCauseAndChangesNothing(t *testing.T) {
	install := func(dir string) error { _, err := scaffold.InstallAddon(dir); return err }
	create := func(dir string) error { return scaffold.New(scaffold.Project{Dir: dir, Template: "top_down"}) }
	for says, c := range map[string]struct {
		files map[string]string
		do    func(string) error
	}{
		"has no project.godot":                {map[string]string{"notes.txt": "x"}, install},
		"Godot 4 project":                     {map[string]string{"project.godot": "config_version=4\n"}, install},
		"autoload of its own":                 {map[string]string{"project.godot": "config_version=5\n[autoload]\nTickhall=\"*res://mine.gd\"\n"}, install},
		"line 3: the project has an autoload": {map[string]string{"project.godot": "config_version=5\n[autoload]\nTickhall=\"*uid://mine\"\n"}, install},
		"line 2 starts a merge conflict":      {map[string]string{"project.godot": "config_version=5\n<<<<<<< HEAD\n"}, install},
		"line 3 is not a list":                {map[string]string{"project.godot": "config_version=5\n[editor_plugins]\nenabled=PackedStringArray(\"a\"\n"}, install},
		"with LF or CRLF":                     {map[string]string{"project.godot": "; mine\rconfig_version=5\r"}, install},
		"no closing quote":                    {map[string]string{"project.godot": "config_version=5\nname=\"cut off"}, install},
		"save it as UTF-8":                    {map[string]string{"project.godot": "\xff\xfec\x00"}, install},
		"addon install":                       {map[string]string{"project.godot": "mine", "README.md": "mine"}, create},
		"README.md exist,":                    {map[string]string{".gitignore": "mine", "README.md": "mine"}, create},
		"addons exists":                       {map[string]string{"addons": "a file"}, create},
		"go.sum exists": {map[string]string{"server/go.sum": "mine"}, func(dir string) error {
			return scaffold.NewWithGo(t.Context(), scaffold.Project{Dir: dir, Template: "3d"}, "../../..")
		}},
		"world.tscn exists": {map[string]string{"world.tscn": "mine"}, create},
		"or its git URL": {map[string]string{}, func(dir string) error {
			return scaffold.NewWithGo(t.Context(), scaffold.Project{Dir: dir, Template: "3d"}, filepath.Join(dir, "nowhere"))
		}},
	} {
		dir := write(t, t.TempDir(), c.files)
		if err := c.do(dir); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error with %q", err, says)
		}
		if diff := cmp.Diff(c.files, contents(t, dir)); diff != "" {
			t.Errorf("%s: files changed:\n%s", says, diff)
		}
	}
}

func TestAFoldersNameStaysTextInTheProject(t *testing.T) {
	dir := filepath.Join(t.TempDir(), `Zoë's "big" game`)
	if err := scaffold.New(scaffold.Project{Dir: dir, Template: "rpc"}); err != nil {
		t.Fatal(err)
	}
	if settings := contents(t, dir)["project.godot"]; !strings.Contains(settings, `config/name="Zoë's \"big\" game"`) {
		t.Errorf("the name is not quoted:\n%s", settings)
	}
}
