//go:build long

package tools_test

import (
	"archive/zip"
	"debug/buildinfo"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

const addonName = "tickhall-addon_" + version.Number

// archives holds, for the end of each archive's name, the format and processor of its program.
var archives = map[string]any{
	"linux_amd64.tar.gz": elf.EM_X86_64, "linux_arm64.tar.gz": elf.EM_AARCH64,
	"darwin_amd64.tar.gz": macho.CpuAmd64, "darwin_arm64.tar.gz": macho.CpuArm64,
	"windows_amd64.zip": uint16(pe.IMAGE_FILE_MACHINE_AMD64), "windows_arm64.zip": uint16(pe.IMAGE_FILE_MACHINE_ARM64),
}

func archiveName(end string) string { return "tickhall_" + version.Number + "_" + end }

func TestArchivesMatchTheirChecksums(t *testing.T) {
	want := []string{addonName + ".zip: OK"}
	for end := range archives {
		want = append(want, archiveName(end)+": OK")
	}
	got := strings.Split(run(t, nil, "env", "-C", "dist", "LC_ALL=C", "sha256sum", "--check", "checksums.txt"), "\n")
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Error(diff)
	}
}

func TestArchivesHoldAProgramForTheirSystem(t *testing.T) {
	for end, want := range archives {
		t.Run(end, func(t *testing.T) {
			dir, archive := t.TempDir(), testkit.Root("dist", archiveName(end))
			program := filepath.Join(dir, "tickhall")
			if strings.HasSuffix(end, ".zip") {
				run(t, nil, "unzip", "-q", archive, "-d", dir)
				program += ".exe"
			} else {
				run(t, nil, "tar", "-xzf", archive, "-C", dir)
				run(t, nil, "test", "-x", program)
			}
			if got := processorOf(program); got != want {
				t.Errorf("the program is for %v, want %v", got, want)
			}
			built, err := buildinfo.ReadFile(program)
			testkit.Must(t, err)
			if !slices.Contains(built.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
				t.Errorf("the program may need a C library: %v", built.Settings)
			}
			run(t, nil, "cmp", "LICENSE", filepath.Join(dir, "LICENSE"))
			notices, err := os.ReadFile(filepath.Join(dir, "NOTICES.txt"))
			testkit.Must(t, err)
			for _, library := range built.Deps {
				if !strings.Contains(string(notices), "== "+library.Path+": ") {
					t.Errorf("NOTICES.txt lacks the licence of %s", library.Path)
				}
			}
		})
	}
}

func processorOf(program string) any {
	if file, err := elf.Open(program); err == nil {
		defer file.Close()
		return file.Machine
	}
	if file, err := macho.Open(program); err == nil {
		defer file.Close()
		return file.Cpu
	}
	if file, err := pe.Open(program); err == nil {
		defer file.Close()
		return file.Machine
	}
	return nil
}

// Godot drops an asset's top folder as it installs it, so addons/ must be one level down.
func TestArchivedAddonIsTheProgramsOwnInsideOneFolder(t *testing.T) {
	archive, err := zip.OpenReader(testkit.Root("dist", addonName+".zip"))
	testkit.Must(t, err)
	defer archive.Close()
	if diff := cmp.Diff(filesOf(t, godotclient.Files, addonName+"/"), filesOf(t, archive, "")); diff != "" {
		t.Error(diff)
	}
}

func filesOf(t *testing.T, tree fs.FS, prefix string) map[string]string {
	t.Helper()
	files := map[string]string{}
	testkit.Must(t, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, path)
		files[prefix+path] = string(content)
		return err
	}))
	return files
}
