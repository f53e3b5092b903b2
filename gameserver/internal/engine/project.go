package engine

import (
	"bytes"
	"crypto/md5" //nolint:gosec // Godot names and checks its imports by it.
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	// ignoredFile matches what Godot and editors keep beside a project's files, and what level.Set watches.
	ignoredFile = regexp.MustCompile(`^\.|(\.uid|\.import|\.tmp|\.level\.json|~)$|\n`)
	asset       = regexp.MustCompile(`(?i)\.(png|jpe?g|webp|svg|bmp|tga|exr|hdr|wav|ogg|mp3|ttf|otf|woff2?|glb|gltf|obj|fbx|dae|blend)$`)
	className   = regexp.MustCompile(`(?m)^\x{feff}?(?:@\w+(?:\(.*?\))?\s+|extends\s+\S+\s+)*class_name\s+([\pL\pN_]+)`)
)

// projectFiles holds the files that Godot can see in a project, by their res:// paths.
type projectFiles map[string]fileStamp

type fileStamp struct{ modified, size int64 }

func stampOf(info fs.FileInfo) fileStamp { return fileStamp{info.ModTime().UnixNano(), info.Size()} }

func scanProject(folder string) projectFiles {
	files := projectFiles{}
	files.add(folder, "res://", nil)
	return files
}

// add follows links, as Godot does, but not to a folder above.
func (f projectFiles) add(folder, prefix string, above []fs.FileInfo) {
	entries, _ := os.ReadDir(folder) // What cannot be read has not changed for Godot either.
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gdignore" }) {
		return
	}
	for _, entry := range entries {
		name := entry.Name()
		if ignoredFile.MatchString(name) {
			continue
		}
		switch info, err := os.Stat(filepath.Join(folder, name)); {
		case err != nil:
		case !info.IsDir():
			f[prefix+name] = stampOf(info)
		case !slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			f.add(filepath.Join(folder, name), prefix+name+"/", append(above, info))
		}
	}
}

// changedSince returns the files that are new, changed or gone.
func (f projectFiles) changedSince(before projectFiles) (changed []string) {
	for resource, stamp := range f {
		if before[resource] != stamp {
			changed = append(changed, resource)
		}
	}
	for resource := range before {
		if _, kept := f[resource]; !kept {
			changed = append(changed, resource)
		}
	}
	slices.Sort(changed)
	return changed
}

// unimported returns one of the resources that Godot cannot use before an import, or "". An import takes
// seconds, and an open editor has mostly done it, so this reads what Godot keeps in the folder .godot.
func (g game) unimported(resources []string) string {
	classes, err := os.ReadFile(g.file(".godot/global_script_class_cache.cfg"))
	if err != nil {
		return "res://" + projectFile
	}
	uids, _ := os.ReadFile(g.file(".godot/uid_cache.bin")) // With none, no uid is known.
	for _, resource := range resources {
		if asset.MatchString(resource) && !g.isImported(resource) ||
			path.Ext(resource) == ".gd" && !g.isRegistered(resource, classes, uids) {
			return resource
		}
	}
	return ""
}

// isRegistered reports whether others can find a script by its class_name and its uid.
func (g game) isRegistered(script string, classes, uids []byte) bool {
	source, err := os.ReadFile(g.file(script))
	if err != nil {
		return true // It was deleted.
	}
	if _, err := os.Stat(g.file(script + ".uid")); err == nil && !bytes.Contains(uids, []byte(script)) {
		return false
	}
	name := className.FindSubmatch(source)
	if name == nil {
		return true
	}
	_, entry, _ := bytes.Cut(classes, fmt.Appendf(nil, `"class": &"%s"`, name[1]))
	entry, _, _ = bytes.Cut(entry, []byte("}"))
	return bytes.Contains(entry, []byte(`"`+script+`"`))
}

func (g game) isImported(resource string) bool {
	source, err := os.Stat(g.file(resource))
	if err != nil {
		return true // It was deleted.
	}
	settings, err := os.ReadFile(g.file(resource + ".import"))
	if err != nil || !bytes.Contains(settings, []byte("dest_files")) {
		return err == nil // Godot keeps it as it is, or has given up on it.
	}
	sums := g.file(fmt.Sprintf(".godot/imported/%s-%x.md5", path.Base(resource), md5.Sum([]byte(resource))))
	if info, err := os.Stat(sums); err != nil || info.ModTime().After(source.ModTime()) {
		return err == nil
	}
	recorded, _ := os.ReadFile(sums) // A file that cannot be read matches nothing.
	content, _ := os.ReadFile(g.file(resource))
	return bytes.Contains(recorded, fmt.Appendf(nil, "%x", md5.Sum(content)))
}
