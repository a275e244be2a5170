package namer

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/internal/lower"
	"github.com/ucxgen/ucxgen/internal/naming"
)

// macroSuffix tells a macro that is an expression from what has taken its name.
const macroSuffix = "Macro"

// nameSentinelArguments calls each after its constant, as in InPlaceArg.
func (n *namer) nameSentinelArguments(decls []*lower.Decl) {
	constants := map[string]string{}
	for _, c := range n.Constants {
		if c.Sentinel == nil {
			constants[c.C] = c.Go
		}
	}
	for _, d := range decls {
		if d.Sentinel != nil && d.Go == "" {
			d.Go = n.scope.Take(constants[d.C] + "Arg")
		}
	}
}

const onCallbackPanic = "OnCallbackPanic"

// isEstablishedCallback reports whether t has always brought onCallbackPanic into
// its package. If no type has, that name yields too.
func (n *namer) isEstablishedCallback(t *lower.Type) bool {
	return t.Named.Callback != nil && !t.Named.Callback.Formats() && !n.Yields(&t.Decl)
}

// yieldLogHook keeps the constructor and methods of a callback with a va_list clear
// of the hand-written ones, since ucxgen has not always made them.
func (n *namer) yieldLogHook(t *lower.Type) {
	if slices.Contains(n.handWritten, "New"+t.Go) {
		n.scope["New"+t.Go] = true
	}
	methods, callback := naming.NewScope(n.handWrittenMethods(t)...), t.Named.Callback
	callback.Call.Name, callback.Free = methods.Take(callback.Call.Name), methods.Take(callback.Free)
}

func (n *namer) handWrittenMethods(t *lower.Type) []string {
	var methods []string
	for _, name := range n.handWritten {
		if method, ok := strings.CutPrefix(name, t.Go+"."); ok {
			methods = append(methods, method)
		}
	}
	return methods
}
