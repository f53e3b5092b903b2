package godotclient_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/config/version"
)

func embedded(t *testing.T, name string) string {
	t.Helper()
	content, err := godotclient.Files.ReadFile(godotclient.AddonDir + "/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheAddonHasTheProgramsVersion(t *testing.T) {
	for name, pattern := range map[string]string{"plugin.cfg": `(?m)^version="(.*)"`, "tickhall.gd": `(?m)^const VERSION\b[^"]*"(.*)"`} {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(embedded(t, name)); found == nil || found[1] != version.Number {
			t.Errorf("%s has %q, but internal/config/version has %s", name, found, version.Number)
		}
	}
}

func TestTheManualNamesTheFilesOfThisVersion(t *testing.T) {
	page, err := os.ReadFile("../docs/guide/installing.md")
	versions := slices.Compact(regexp.MustCompile(`\d+\.\d+\.\d+`).FindAllString(string(page), -1))
	if !slices.Equal(versions, []string{version.Number}) {
		t.Errorf("docs/guide/installing.md names %v, want only %s (error: %v)", versions, version.Number, err)
	}
}

func TestTheAddonCarriesTheProjectsLicence(t *testing.T) {
	licence, err := os.ReadFile("../LICENSE")
	if err != nil || string(licence) != embedded(t, "LICENSE") {
		t.Errorf("copy LICENSE into %s again (error: %v)", godotclient.AddonDir, err)
	}
}
