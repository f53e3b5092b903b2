package surface

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

// Commands lists each command with its arguments, flags, variables, defaults and the keys of --json.
func (s *Source) Commands() listing.Listing {
	// A parser's error leads to its whole model, so cli needs no hook.
	err := cli.Run(context.Background(), nil, []string{"no-such-command"}, nil, nil, nil)
	misuse, ok := errors.AsType[*kong.ParseError](err)
	if !ok {
		panic(fmt.Sprintf("dev/compat/internal/surface needs cli.Run to wrap kong's error, and got %v", err))
	}
	var lines facts
	for _, command := range misuse.Context.Model.Leaves(false) {
		s.listCommand(&lines, command)
	}
	listSecrets(&lines)
	return listing.Of(lines...)
}

// listSecrets lists the files that deployments name.
func listSecrets(lines *facts) {
	dir, err := os.MkdirTemp("", "keys")
	if err == nil {
		defer os.RemoveAll(dir)
		err = cli.Run(context.Background(), nil, []string{"keys", dir, "--database-host", "db:5432"}, nil, nil, nil)
	}
	if err != nil {
		panic(err)
	}
	files, _ := os.ReadDir(dir) // A failure shows as missing lines.
	for _, file := range files {
		lines.add("keys: writes %s", file.Name())
	}
}

func (s *Source) listCommand(lines *facts, command *kong.Node) {
	name := command.Path()
	var required []string
	for i, argument := range command.Positional {
		listValue(lines, fmt.Sprintf("%s: argument %d", name, i+1), argument)
		if argument.Required {
			required = append(required, fmt.Sprint("argument ", i+1))
		}
	}
	for _, flag := range slices.Concat(command.AllFlags(false)...) {
		if flag.Name == "help" {
			continue
		}
		listFlag(lines, name+": --"+flag.Name, flag)
		if flag.Required {
			required = append(required, "--"+flag.Name)
		}
		if flag.Name == "json" {
			s.listJSON(lines, name+": --json prints", command.Target.Type())
		}
	}
	lines.add("%s: requires exactly {%s}", name, strings.Join(slices.Sorted(slices.Values(required)), ", "))
}

// A flag with no default of kong's may state its default, or its choices, as its placeholder.
var (
	defaultAsPlaceholder = regexp.MustCompile(`^[0-9a-z][0-9a-z./]*$`)
	choicesAsPlaceholder = regexp.MustCompile(`^[a-z]+(\|[a-z]+)+$`)
)

func listFlag(lines *facts, subject string, flag *kong.Flag) {
	listValue(lines, subject, flag.Value)
	for _, variable := range flag.Envs {
		lines.add("%s is $%s", subject, variable)
		if flag.Tag.Has("secret") {
			lines.add("%s is the file in $%s_FILE", subject, variable)
		}
	}
	for _, alias := range flag.Aliases {
		lines.add("%s is --%s", subject, alias)
	}
	if flag.Short != 0 {
		lines.add("%s is -%c", subject, flag.Short)
	}
	switch {
	case flag.HasDefault:
	case defaultAsPlaceholder.MatchString(flag.PlaceHolder):
		lines.add("%s defaults to %s", subject, flag.PlaceHolder)
	case choicesAsPlaceholder.MatchString(flag.PlaceHolder):
		for choice := range strings.SplitSeq(flag.PlaceHolder, "|") {
			lines.add("%s takes %q", subject, choice)
		}
	}
}

func listValue(lines *facts, subject string, value *kong.Value) {
	lines.add("%s takes %s", subject, kindOfValue(value.Target.Type()))
	switch {
	case value.HasDefault && strings.HasPrefix(value.Name, "max-"): // A higher limit breaks nobody.
		lines.add("%s by default allows up to %s", subject, value.Default)
	case value.HasDefault:
		lines.add("%s defaults to %s", subject, value.Default)
	}
	for choice := range strings.SplitSeq(value.Enum, ",") {
		if choice != "" {
			lines.add("%s takes %q", subject, choice)
		}
	}
}

func kindOfValue(t reflect.Type) string {
	_, parsesItself := reflect.PointerTo(t).MethodByName("UnmarshalText")
	switch {
	case t.Kind() == reflect.Pointer:
		return kindOfValue(t.Elem())
	case t == reflect.TypeFor[time.Duration]():
		return "a duration"
	case parsesItself, t.Kind() == reflect.String, t.Kind() == reflect.Struct:
		return "text"
	case t.Kind() == reflect.Slice:
		return "a list of " + kindOfValue(t.Elem())
	case t.Kind() == reflect.Bool:
		return "no value"
	case reflect.Zero(t).CanFloat():
		return "a number"
	default:
		return "an integer"
	}
}

// listJSON describes whatever the command's Run hands to a JSON encoder.
func (s *Source) listJSON(lines *facts, subject string, command reflect.Type) {
	declared := s.object(strings.TrimPrefix(command.PkgPath(), s.module+"/"), command.Name())
	run, _, _ := types.LookupFieldOrMethod(declared.Type(), true, nil, "Run")
	before := len(*lines)
	start := s.bodies[run.(*types.Func)]
	for _, body := range s.reachedFrom(start) {
		for _, value := range s.encodedIn(body) {
			t := body.TypesInfo.TypeOf(value)
			if list := genericListIn(start, t); list != nil {
				jsonOutput.describe(lines, subject, list)
			} else if !types.IsInterface(t) {
				jsonOutput.describeValue(lines, subject, body.Package, value)
			}
		}
	}
	if len(*lines) == before {
		panic("dev/compat/internal/surface cannot tell what " + subject + "; pass a value of a concrete type to the encoder")
	}
}

// genericListIn returns what a []T is when the caller calls T's function, or nil for any other type.
func genericListIn(caller code, t types.Type) types.Type {
	list, isList := t.(*types.Slice)
	if !isList {
		return nil
	}
	for name := range within[*ast.Ident](caller.node) {
		if callee, isFunction := caller.TypesInfo.Uses[name].(*types.Func); isFunction {
			for parameter := range callee.Signature().TypeParams().TypeParams() {
				if parameter == list.Elem() {
					return types.NewSlice(caller.TypesInfo.Instances[name].TypeArgs.At(parameter.Index()))
				}
			}
		}
	}
	return nil
}

// encodedIn returns the arguments that reach an encoder, as they are or through other functions of the package.
func (s *Source) encodedIn(body code, callers ...code) (values []ast.Expr) {
	for callee, call := range callsIn(body.Package, body.node) {
		if callee.FullName() == "(*encoding/json.Encoder).Encode" {
			values = append(values, call.Args[0])
		}
		inner := s.bodies[callee]
		if inner.Package != body.Package || slices.Contains(callers, inner) {
			continue
		}
		params := slices.Collect(callee.Signature().Params().Variables())
		for _, value := range s.encodedIn(inner, append(callers, inner)...) {
			name, _ := value.(*ast.Ident)
			if at := slices.IndexFunc(params, func(param *types.Var) bool { return param == body.TypesInfo.Uses[name] }); at >= 0 {
				values = append(values, call.Args[at])
			}
		}
	}
	return values
}
