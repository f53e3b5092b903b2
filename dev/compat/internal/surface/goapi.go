package surface

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/internal/config/version"
)

// GoAPI lists the exported names of each public package, and the members of every type that they lead to.
func (s *Source) GoAPI() listing.Listing {
	api := &goAPI{Source: s, names: map[*types.TypeName]string{}}
	var exported []types.Object
	for _, pkg := range s.public {
		api.add("%s package %s", pkg.Name, pkg.PkgPath)
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() && !s.isDisclaimedFunction(object) {
				exported = append(exported, object)
			}
		}
	}
	slices.SortFunc(exported, func(a, b types.Object) int { return strings.Compare(qualified(a), qualified(b)) })
	for _, object := range exported {
		api.adoptAlias(object)
	}
	for _, object := range exported {
		api.list(object)
	}
	for len(api.reached) > 0 { // Listing a type may reach more.
		next := api.reached[0]
		api.reached = api.reached[1:]
		api.listType(next)
	}
	return listing.Of(api.facts...)
}

type goAPI struct {
	*Source
	facts
	// names holds what each reached type is called in the listing.
	names   map[*types.TypeName]string
	reached []*types.Named
}

func qualified(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

// adoptAlias lists a hidden type under its public name, so that it can move without a change of any line.
func (a *goAPI) adoptAlias(object types.Object) {
	alias, isType := object.(*types.TypeName)
	named, isNamed := types.Unalias(object.Type()).(*types.Named)
	if isType && alias.IsAlias() && isNamed && named.TypeArgs() == nil && a.isHidden(named.Obj()) && a.names[named.Obj()] == "" {
		a.names[named.Obj()] = qualified(alias)
		a.reached = append(a.reached, named)
	}
}

func (a *goAPI) isHidden(object types.Object) bool {
	isListed := slices.ContainsFunc(a.public, func(pkg *packages.Package) bool { return pkg.Types == object.Pkg() })
	return object.Pkg() != nil && a.owns(object.Pkg().Path()) && (!object.Exported() || !isListed)
}

func (a *goAPI) list(object types.Object) {
	name := qualified(object)
	switch object := object.(type) {
	case *types.Const:
		a.add("%s const %s = %s", name, a.spell(object.Type()), spellValue(object.Val()))
	case *types.Var:
		a.add("%s var %s", name, a.spell(object.Type()))
	case *types.Func:
		a.add("%s %s", name, a.spell(object.Type()))
	case *types.TypeName:
		if target := a.spell(object.Type()); object.IsAlias() && target != name {
			a.add("%s type = %s", name, target)
		}
	}
}

func spellValue(value constant.Value) string {
	if value.Kind() == constant.String && constant.StringVal(value) == version.Number {
		return "the release's version"
	}
	return value.ExactString()
}

func (a *goAPI) listType(named *types.Named) {
	name := a.names[named.Obj()]
	head := name + " type" + a.spellTypeParams(named.TypeParams())
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		a.add("%s struct", head)
		isHandle := slices.ContainsFunc(slices.Collect(underlying.Fields()), func(field *types.Var) bool { return !field.Exported() })
		if types.Comparable(named) && !isHandle {
			a.add("%s is comparable", name)
		}
		a.listFields(name, named)
	case *types.Interface:
		// One line names every method, since a new one breaks whoever implements the interface.
		a.add("%s %s", head, spellMethodNames(underlying))
	default:
		a.add("%s %s", head, a.spell(underlying))
	}
	for receiver, label := range map[types.Type]string{named: "method", types.NewPointer(named): "pointer method"} {
		for method := range types.NewMethodSet(receiver).Methods() {
			onValue := types.NewMethodSet(named).Lookup(nil, method.Obj().Name()) != nil
			if method.Obj().Exported() && onValue == (receiver == named) {
				a.add("%s.%s %s%s", name, method.Obj().Name(), label, a.spellSignature(method.Type().(*types.Signature)))
			}
		}
	}
}

func spellMethodNames(shape *types.Interface) string {
	if !shape.IsMethodSet() {
		return shape.String()
	}
	var names []string
	for method := range shape.Methods() {
		if !method.Exported() {
			return "interface that only its package implements"
		}
		names = append(names, method.Name())
	}
	return "interface of exactly { " + strings.Join(names, ", ") + " }"
}

// listFields includes promoted fields, which can be read but not named in a literal.
func (a *goAPI) listFields(name string, owner *types.Named) {
	structs := []*types.Struct{owner.Underlying().(*types.Struct)}
	for i := 0; i < len(structs); i++ {
		for field := range structs[i].Fields() {
			if inner, ok := pointee(field.Type()).Underlying().(*types.Struct); ok && field.Embedded() && !slices.Contains(structs, inner) {
				structs = append(structs, inner)
			}
			if chosen, depth, _ := types.LookupFieldOrMethod(owner, true, nil, field.Name()); field.Exported() && chosen == field {
				a.add("%s.%s %sfield %s", name, field.Name(), onlyIf(len(depth) > 1, "promoted "), a.spell(field.Type()))
			}
		}
	}
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
