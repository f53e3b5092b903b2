package manual_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	classMember    = regexp.MustCompile(`(?m)^(extends|class_name|class|func|static|signal|enum|@export\w*|@onready)\b`)
	preloadedScene = regexp.MustCompile(`preload\("res://([^"]+\.tscn)"\)`)
	// Godot only warns of a member that a class lacks, since a subclass might have it.
	// That is an error here, unless the type is that of a $Path or is not known at all.
	missingMember = regexp.MustCompile(`is not present on the inferred type "(\w+)"`)
)

func TestGDScriptBlocksCompile(t *testing.T) {
	t.Parallel()
	folder, all := t.TempDir(), blocks(t, "gdscript")
	emptyScene := testkit.WriteFile(t, "[gd_scene format=3]\n[node name=\"Scene\" type=\"Node\"]\n", folder, "scene.tscn")
	var files []string
	for i, block := range all {
		files = append(files, testkit.WriteFile(t, scriptAround(block, emptyScene), folder, fmt.Sprint(i, ".gd")))
	}
	type outcome struct{ Errors []string }
	var outcomes []outcome
	// In a subtest, so that a failure below does not bring all of Godot's output with it.
	t.Run("godot", func(t *testing.T) {
		godot := testkit.Godot{Script: testkit.Root("dev", "e2e", "manual", "testdata", "compile.gd"), Args: files, AllowErrors: []string{""}}
		outcomes = testkit.Events[outcome](godot.Run(t), "compiled")
	})
	if len(outcomes) != len(all) {
		t.Fatalf("Godot got through %d of %d blocks", len(outcomes), len(all))
	}
	for i, block := range all {
		for _, message := range outcomes[i].Errors {
			missing := missingMember.FindStringSubmatch(message)
			isMissing := missing != nil && missing[1] != "Node" && missing[1] != "Variant"
			if isMissing || !strings.Contains(message, "Warning treated as error") && !strings.Contains(message, "Failed to load script") {
				_, cause, _ := strings.Cut(message, ": ")
				t.Errorf("%s: %s", block.Place, cause)
			}
		}
	}
}

// scriptAround makes a whole script of members or of statements. An empty scene stands in for the reader's own.
func scriptAround(block manual.Block, emptyScene string) string {
	code := preloadedScene.ReplaceAllStringFunc(block.Code, func(call string) string {
		file := preloadedScene.FindStringSubmatch(call)[1]
		if _, err := os.Stat(testkit.Root("godot-client", file)); err == nil || strings.HasPrefix(file, "addons/") {
			return call
		}
		return fmt.Sprintf("preload(%q)", emptyScene)
	})
	if !classMember.MatchString(code) {
		code = "func _fragment() -> void:\n\t" + strings.ReplaceAll(code, "\n", "\n\t")
	}
	given := block.Notes["given"]
	switch {
	case strings.HasPrefix(given, "extends "):
		return given + "\n" + code
	case regexp.MustCompile(`(?m)^extends `).MatchString(code):
		return code + "\n" + given
	}
	return "extends Node\n" + code + "\n" + given
}
