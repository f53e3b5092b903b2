package surface

import (
	"fmt"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

var majorVersion = regexp.MustCompile(`/v\d+(/|$)`)

// nameOf also queues a type of the module for listType.
func (a *goAPI) nameOf(named *types.Named) string {
	object := named.Obj()
	switch {
	case object.Pkg() == nil:
		return object.Name()
	case !a.owns(object.Pkg().Path()) && majorVersion.MatchString(object.Pkg().Path()):
		return object.Pkg().Path() + "." + object.Name()
	case !a.owns(object.Pkg().Path()):
		return qualified(object)
	case a.names[object] == "":
		a.names[object] = onlyIf(a.isHidden(object), "(unnamed) ") + qualified(object)
		a.reached = append(a.reached, named.Origin())
	}
	return a.names[object]
}

// spell writes a type with no names of parameters, which no caller depends on.
func (a *goAPI) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		var arguments []string
		for argument := range t.TypeArgs().Types() {
			arguments = append(arguments, a.spell(argument))
		}
		return a.nameOf(t) + onlyIf(len(arguments) > 0, "["+strings.Join(arguments, ", ")+"]")
	case *types.TypeParam:
		return "T" + strconv.Itoa(t.Index()+1)
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.spell(t.Elem()))
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Chan:
		return [...]string{"chan ", "chan<- ", "<-chan "}[t.Dir()] + a.spell(t.Elem())
	case *types.Signature:
		return "func" + a.spellTypeParams(t.TypeParams()) + a.spellSignature(t)
	case *types.Struct:
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, field.Name()+" "+a.spell(field.Type()))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	case *types.Interface:
		return a.spellInterface(t)
	default:
		return t.String()
	}
}

func (a *goAPI) spellInterface(shape *types.Interface) string {
	if shape.Empty() {
		return "any"
	}
	if !shape.IsMethodSet() {
		return shape.String()
	}
	var methods []string
	for method := range shape.Methods() {
		methods = append(methods, method.Name()+a.spellSignature(method.Signature()))
	}
	return "interface{" + strings.Join(methods, "; ") + "}"
}

func (a *goAPI) spellTypeParams(list *types.TypeParamList) string {
	var params []string
	for param := range list.TypeParams() {
		params = append(params, a.spell(param)+" "+a.spell(param.Constraint()))
	}
	return onlyIf(len(params) > 0, "["+strings.Join(params, ", ")+"]")
}

func (a *goAPI) spellSignature(signature *types.Signature) string {
	spellAll := func(tuple *types.Tuple) (spelled []string) {
		for variable := range tuple.Variables() {
			spelled = append(spelled, a.spell(variable.Type()))
		}
		return spelled
	}
	params, results := spellAll(signature.Params()), spellAll(signature.Results())
	if signature.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.TrimSpace(text + " " + strings.Join(results, ""))
}
