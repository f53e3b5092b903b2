package surface

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A codec says how a Go value looks to whoever reads it at the other end.
type codec struct {
	// keyOf names a field that has no json tag.
	keyOf func(field string) string
	// input marks what a client sends, where the rules of validation count too.
	input bool
}

var (
	jsonOutput    = codec{keyOf: func(field string) string { return field }}
	jsonInput     = codec{keyOf: jsonOutput.keyOf, input: true}
	variantOutput = codec{keyOf: snakeCase}
	variantInput  = codec{keyOf: snakeCase, input: true}
)

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "$1${3}_$2$4"))
}

// describeValue is describe, except that a map literal gives its keys.
func (c codec) describeValue(into *facts, subject string, pkg *packages.Package, value ast.Expr) {
	t := pkg.TypesInfo.TypeOf(value)
	literal, isLiteral := value.(*ast.CompositeLit)
	if _, isMap := t.Underlying().(*types.Map); !isMap || !isLiteral || len(literal.Elts) == 0 {
		c.describe(into, subject, t)
		return
	}
	for _, element := range literal.Elts {
		pair := element.(*ast.KeyValueExpr)
		for _, key := range textsOf(pkg, pair.Key) {
			c.walk(into, subject, "."+key, pkg.TypesInfo.TypeOf(pair.Value), nil)
		}
	}
}

// textsOf returns a constant string, or else every constant that a variable is given.
func textsOf(pkg *packages.Package, expression ast.Expr) (texts []string) {
	if text, ok := textOf(pkg, expression); ok {
		return []string{text}
	}
	variable, _ := expression.(*ast.Ident)
	for assignment := range within[*ast.AssignStmt](filesOf(pkg)...) {
		for i, target := range assignment.Lhs[:min(len(assignment.Lhs), len(assignment.Rhs))] {
			name, _ := target.(*ast.Ident)
			if text, ok := textOf(pkg, assignment.Rhs[i]); ok && name != nil && pkg.TypesInfo.ObjectOf(name) == pkg.TypesInfo.ObjectOf(variable) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// describe adds a line for each part of a value, such as "SUBJECT .rooms[].level string".
// A ? follows a key that may be left out.
func (c codec) describe(into *facts, subject string, t types.Type) { c.walk(into, subject, "", t, nil) }

func (c codec) walk(into *facts, subject, path string, t types.Type, parents []types.Type) {
	t = pointee(t)
	if leaf := leafName(t); leaf != "" || slices.Contains(parents, t) {
		into.add("%s %s", strings.TrimSpace(subject+" "+path), cmp.Or(leaf, "recursive"))
		return
	}
	parents = append(parents, t)
	switch shape := t.Underlying().(type) {
	case *types.Struct:
		c.walkFields(into, subject, path, shape, parents)
	case *types.Map:
		c.walk(into, subject, path+".*", shape.Elem(), parents)
	case interface{ Elem() types.Type }:
		c.walk(into, subject, path+"[]", shape.Elem(), parents)
	}
}

func (c codec) walkFields(into *facts, subject, path string, shape *types.Struct, parents []types.Type) {
	var required []string
	for _, f := range c.fieldsOf(shape) {
		place := path + "." + f.key
		c.walk(into, subject, place+onlyIf(!c.input && strings.Contains(f.tag.Get("json"), ",omit"), "?"), f.t, parents)
		for rule := range strings.SplitSeq(onlyIf(c.input, f.tag.Get("validate")), ",") {
			switch name, value, _ := strings.Cut(rule, "="); name {
			case "required":
				required = append(required, f.key)
			case "max", "lte":
				into.add("%s %s takes up to %s", subject, place, value)
			case "oneof":
				for choice := range strings.FieldsSeq(value) {
					into.add("%s %s takes %q", subject, place, choice)
				}
			case "", "omitempty":
			default:
				into.add("%s %s keeps to %s", subject, place, rule)
			}
		}
	}
	if c.input {
		// One line names them all, since a new one breaks every client.
		into.add("%s requires exactly {%s}", strings.TrimSpace(subject+" "+path), strings.Join(slices.Sorted(slices.Values(required)), ", "))
	}
}

type field struct {
	key string
	t   types.Type
	tag reflect.StructTag
}

func (c codec) fieldsOf(shape *types.Struct) (fields []field) {
	for i := range shape.NumFields() {
		declared, tag := shape.Field(i), reflect.StructTag(shape.Tag(i))
		key, _, _ := strings.Cut(tag.Get("json"), ",")
		inner, isStruct := pointee(declared.Type()).Underlying().(*types.Struct)
		switch {
		case declared.Embedded() && isStruct && key == "":
			fields = append(fields, c.fieldsOf(inner)...)
		case declared.Exported() && key != "-":
			fields = append(fields, field{cmp.Or(key, c.keyOf(declared.Name())), declared.Type(), tag})
		}
	}
	return fields
}

// leafName returns "" for a type that has parts.
func leafName(t types.Type) string {
	basic, _ := t.Underlying().(*types.Basic)
	switch {
	case isNamed(t, "time", "Time"):
		return "time"
	case isNamed(t, "geom", "Vec"):
		return "vector"
	case types.IsInterface(t), isNamed(t, "json", "RawMessage"), isNamed(t, "jsontext", "Value"), isNamed(t, "variant", "Raw"):
		return "any"
	case types.NewMethodSet(t).Lookup(nil, "MarshalText") != nil:
		return "string"
	case types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte])):
		return "bytes"
	case basic == nil:
		return ""
	case basic.Info()&types.IsInteger != 0:
		return "integer"
	case basic.Info()&types.IsFloat != 0:
		return "number"
	default:
		return strings.TrimPrefix(basic.Name(), "untyped ")
	}
}
