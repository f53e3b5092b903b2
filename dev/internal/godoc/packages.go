// Package godoc writes the Go reference from the doc comments of the module's public packages.
//
//	page, err := godoc.Reference("path/to/the/module")
package godoc

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	module = "github.com/tickhall/tickhall"
	// disclaimer, in the comment of a package or a function, keeps it out of the reference.
	disclaimer = "not part of the compatibility promise"
)

// forGames come first, in this order.
var forGames = []string{"gameserver", "gameserver/rules", "gameserver/gametest", "cli"}

// source is a package as go/doc reads it.
type source struct {
	*doc.Package
	fileSet *token.FileSet
}

// load reads the package in a folder of the module, with its examples.
func load(root, folder string) (*source, error) {
	found, err := build.ImportDir(filepath.Join(root, folder), 0)
	if err != nil {
		return nil, err
	}
	fileSet := token.NewFileSet()
	var files []*ast.File
	for _, name := range slices.Concat(found.GoFiles, found.TestGoFiles, found.XTestGoFiles) {
		file, err := parser.ParseFile(fileSet, filepath.Join(found.Dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	read, err := doc.NewFromFiles(fileSet, files, path.Join(module, folder))
	if err != nil {
		return nil, err
	}
	read.Funcs = slices.DeleteFunc(read.Funcs, func(f *doc.Func) bool { return strings.Contains(oneLine(f.Doc), disclaimer) })
	return &source{read, fileSet}, nil
}

func publicPackages(root string) ([]*source, error) {
	folders := slices.Clone(forGames)
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || name == root {
			return err
		}
		if slices.Contains([]string{"internal", "dev", "testdata", "build"}, entry.Name()) || entry.Name()[0] == '.' {
			return filepath.SkipDir
		}
		folder, err := filepath.Rel(root, name)
		if found, _ := build.ImportDir(name, 0); len(found.GoFiles) > 0 && !found.IsCommand() && !slices.Contains(folders, filepath.ToSlash(folder)) {
			folders = append(folders, filepath.ToSlash(folder))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var public []*source
	for _, folder := range folders {
		loaded, err := load(root, folder)
		if err != nil {
			return nil, err
		}
		if !strings.Contains(oneLine(loaded.Doc), disclaimer) {
			public = append(public, loaded)
		}
	}
	return public, nil
}

// original returns the internal type that an alias stands for, or nil for any other type.
// Its fields and methods are public too, and go doc does not show them.
func (s *source) original(root string, declared *doc.Type) (*source, *doc.Type, error) {
	spec := declared.Decl.Specs[0].(*ast.TypeSpec)
	target, qualified := spec.Type.(*ast.SelectorExpr)
	if !spec.Assign.IsValid() || !qualified {
		return nil, nil, nil
	}
	for _, imported := range s.Imports {
		folder, ours := strings.CutPrefix(imported, module+"/")
		if !ours || path.Base(folder) != target.X.(*ast.Ident).Name {
			continue
		}
		home, err := load(root, folder)
		if err != nil {
			return nil, nil, err
		}
		if index := slices.IndexFunc(home.Types, func(t *doc.Type) bool { return t.Name == target.Sel.Name }); index >= 0 {
			return home, home.Types[index], nil
		}
	}
	return nil, nil, fmt.Errorf("%s.%s is an alias of a type that the module does not declare", s.Name, declared.Name)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
