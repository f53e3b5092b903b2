// Package surface lists what is public, from the code itself. Each line is one
// fact, written so that a compatible change only adds lines.
package surface

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// Source is a module's public packages and all of the module that they import, type-checked.
type Source struct {
	module string
	public []*packages.Package
	all    []*packages.Package
	bodies map[*types.Func]code
}

// code is a piece of syntax, and the package that knows its types.
type code struct {
	*packages.Package
	node ast.Node
}

// Load reads the module in dir.
func Load(dir string) (*Source, error) {
	found, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedImports | packages.NeedModule | packages.NeedFiles}, "./...")
	if err != nil || len(found) == 0 {
		return nil, errors.Join(err, fmt.Errorf("%s holds no Go packages", dir))
	}
	s := &Source{module: found[0].Module.Path, bodies: map[*types.Func]code{}}
	const typed = packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	if s.all, err = packages.Load(&packages.Config{Dir: dir, Mode: typed}, s.neededOf(found)...); err != nil {
		return nil, err
	}
	for _, pkg := range s.all {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		if s.isPublic(pkg.PkgPath) && !isDisclaimed(pkg) {
			s.public = append(s.public, pkg)
		}
		for declared := range within[*ast.FuncDecl](filesOf(pkg)...) {
			s.bodies[pkg.TypesInfo.Defs[declared.Name].(*types.Func)] = code{pkg, declared}
		}
	}
	return s, nil
}

func (s *Source) neededOf(found []*packages.Package) (paths []string) {
	for _, pkg := range found {
		if s.isPublic(pkg.PkgPath) && pkg.Name != "main" && len(pkg.GoFiles) > 0 {
			paths = append(paths, pkg.PkgPath)
		}
	}
	for i := 0; i < len(paths); i++ {
		pkg := found[slices.IndexFunc(found, func(pkg *packages.Package) bool { return pkg.PkgPath == paths[i] })]
		for path := range pkg.Imports {
			if s.owns(path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (s *Source) owns(path string) bool { return strings.HasPrefix(path+"/", s.module+"/") }

func (s *Source) isPublic(path string) bool {
	return !strings.Contains(path+"/", "/internal/")
}

func isDisclaimed(pkg *packages.Package) bool {
	return slices.ContainsFunc(pkg.Syntax, func(file *ast.File) bool { return disclaims(file.Doc) })
}

func (s *Source) isDisclaimedFunction(object types.Object) bool {
	function, _ := object.(*types.Func)
	declared, found := s.bodies[function].node.(*ast.FuncDecl)
	return found && disclaims(declared.Doc)
}

func disclaims(comment *ast.CommentGroup) bool {
	return strings.Contains(strings.Join(strings.Fields(comment.Text()), " "), "not part of the compatibility promise")
}

// pkg panics for a package that has moved, since its listing would silently be empty.
func (s *Source) pkg(path string) *packages.Package {
	for _, pkg := range s.all {
		if pkg.PkgPath == s.module+"/"+path {
			return pkg
		}
	}
	panic("dev/compat/internal/surface reads the package " + path + ", which is gone; point it at the new place")
}

func (s *Source) object(path, name string) types.Object {
	if found := s.pkg(path).Types.Scope().Lookup(name); found != nil {
		return found
	}
	panic("dev/compat/internal/surface reads " + name + " in " + path + ", which is gone; point it at the new name")
}

// reachedFrom returns start, and each function of its package that it names, directly or not.
func (s *Source) reachedFrom(start code) []code {
	reached := []code{start}
	for i := 0; i < len(reached); i++ {
		for name := range within[*ast.Ident](reached[i].node) {
			if function, ok := start.TypesInfo.Uses[name].(*types.Func); ok {
				if body := s.bodies[function.Origin()]; body.Package == start.Package && !slices.Contains(reached, body) {
					reached = append(reached, body)
				}
			}
		}
	}
	return reached
}

func filesOf(pkg *packages.Package) (files []ast.Node) {
	for _, file := range pkg.Syntax {
		files = append(files, file)
	}
	return files
}

// within yields each node of one type.
func within[T ast.Node](roots ...ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, root := range roots {
			for node := range ast.Preorder(root) {
				if wanted, ok := node.(T); ok && !yield(wanted) {
					return
				}
			}
		}
	}
}

// callsIn yields each call of a named function or method.
func callsIn(pkg *packages.Package, roots ...ast.Node) iter.Seq2[*types.Func, *ast.CallExpr] {
	return func(yield func(*types.Func, *ast.CallExpr) bool) {
		for call := range within[*ast.CallExpr](roots...) {
			if callee, ok := typeutil.Callee(pkg.TypesInfo, call).(*types.Func); ok && !yield(callee, call) {
				return
			}
		}
	}
}

// textOf returns a constant string. With a constant start only, the rest is a *.
func textOf(pkg *packages.Package, expression ast.Expr) (string, bool) {
	if value := pkg.TypesInfo.Types[expression].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	if sum, ok := expression.(*ast.BinaryExpr); ok {
		start, known := textOf(pkg, sum.X)
		return start + "*", known
	}
	return "", false
}

func isNamed(t types.Type, pkg, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Name() == pkg && named.Obj().Name() == name
}

type facts []string

func (f *facts) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }
