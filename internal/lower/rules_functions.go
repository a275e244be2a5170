package lower

import (
	"slices"
	"strconv"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
)

// shape is what rules say about a signature.
type shape struct {
	signature *cdecl.Signature
	params    []valueShape
	result    valueShape
	failure   config.ErrorKind
	failureAt ruleKey
}

// valueShape is what rules say about one parameter, or the result.
type valueShape struct {
	at         ruleKey // the last rule that gave it a role
	out        bool
	text       bool
	maybeText  bool // if it is a const char pointer with no other role
	nullable   bool
	nullableAt ruleKey
	slice      bool
	count      *valueShape
	buffer     config.Buffer
	bufferSize *valueShape
	retype     retype
	keeps      string
	keepsAt    ruleKey
	name       string
}

func newShape(s *cdecl.Signature) *shape {
	return &shape{signature: s, params: make([]valueShape, len(s.Params))}
}

// find returns the parameter that a rule calls name, or nil.
func (s *shape) find(name string) *valueShape {
	if name == "return" {
		return &s.result
	}
	for i, p := range s.signature.Params {
		if p.Name == name || strconv.Itoa(i+1) == name {
			return &s.params[i]
		}
	}
	return nil
}

// inputCountedBy returns a slice that Go passes to C with the given count, or nil.
func (s *shape) inputCountedBy(count *valueShape) *valueShape {
	for i, p := range s.params {
		if p.slice && !p.out && p.count == count {
			return &s.params[i]
		}
	}
	return nil
}

// applyFunctionRules gives each function and callback its shape.
func (l *lowering) applyFunctionRules() {
	l.readVariables()
	functions := newIndex("function or macro", l.functions, func(f *function) bool { return f.variable == nil })
	rules := map[*function][]*config.Function{}
	for _, rule := range l.Config.Functions {
		matched := functions.match(l, &rule.Origin, "match", rule.Match)
		if len(matched) > 0 {
			l.expectParams(&rule.Origin, rule)
		}
		for _, f := range matched {
			if rule.Name == "" {
				rules[f] = append(rules[f], rule)
				continue
			}
			if rule.Signature != "" && !f.takesSignature() {
				l.giveSignature(f, rule) // to report it
				continue
			}
			variant := *f
			variant.Variant, variant.given, variant.givenAt = true, rule.Name, ruleKey{&rule.Origin, "name"}
			rules[&variant] = append(slices.Clip(rules[f]), rule)
			l.functions = slices.Insert(l.functions, slices.Index(l.functions, f)+1, &variant)
		}
	}
	for _, f := range l.functions {
		if f.variable == nil {
			l.shapeFunction(f, rules[f])
		}
	}

	callbacks := l.typeIndex("function pointer type", classCallback)
	for _, d := range callbacks.all {
		d.shape = newShape(d.signature())
	}
	for _, rule := range l.Config.Callbacks {
		asFunction := &config.Function{Types: rule.Types, Strings: rule.Strings, Slices: rule.Slices, Params: rule.Params, Doc: rule.Doc}
		for i, d := range callbacks.match(l, &rule.Origin, "match", rule.Match) {
			if i == 0 {
				l.expectParams(&rule.Origin, asFunction)
			}
			l.applyToShape(&d.entry, d.shape, &rule.Origin, asFunction)
		}
	}
}

// readVariables treats a variable that a rule gives a signature as a macro for its value.
func (l *lowering) readVariables() {
	for _, f := range l.functions {
		givesSignature := func(rule *config.Function) bool {
			return rule.Signature != "" && rule.Name == "" && slices.Contains(rule.Match, f.C)
		}
		if f.variable != nil && slices.ContainsFunc(l.Config.Functions, givesSignature) {
			f.variable, f.macro = nil, &cdecl.Macro{Decl: f.variable.Decl, Reason: "has a signature that cannot be used"}
		}
	}
}

func (l *lowering) expectParams(origin *config.Origin, rule *config.Function) {
	expect := func(key string, names []string) {
		for _, name := range names {
			if name != "*" {
				l.expect(ruleKey{origin, key + "." + name}, "%s: nothing that the rule matches has a parameter %q", key, name)
			}
		}
	}
	expect("out", rule.Out)
	expect("strings", rule.Strings)
	expect("nullable", rule.Nullable)
	expect("slices", sortedKeys(rule.Slices))
	expect("buffers", sortedKeys(rule.Buffers))
	expect("types", sortedKeys(rule.Types))
	expect("keeps", sortedKeys(rule.Keeps))
	expect("params", sortedKeys(rule.Params))
}

func (l *lowering) shapeFunction(f *function, rules []*config.Function) {
	for _, rule := range rules {
		if rule.Signature != "" {
			l.giveSignature(f, rule)
		}
	}
	if f.signature == nil {
		for _, rule := range rules {
			if rule.Signature == "" && slices.Contains(rule.Match, f.C) {
				l.missing(ruleKey{&rule.Origin, "match." + f.C}, "%s needs a signature: it %s", f.C, f.macro.Reason)
			}
		}
		return
	}
	f.shape = newShape(f.signature)
	for _, rule := range rules {
		if rule.Raw {
			f.shape, f.Rules, f.notes = newShape(f.signature), []string{"raw"}, nil
			f.shape.failure = config.ErrorNone
		}
		l.applyToShape(&f.entry, f.shape, &rule.Origin, rule)
	}
}

func (f *function) takesSignature() bool {
	return f.macro != nil || f.callee != nil && f.callee.Signature.Variadic
}

func (l *lowering) giveSignature(f *function, rule *config.Function) {
	at, given := ruleKey{&rule.Origin, "signature"}, l.Signatures[rule]
	switch {
	case given.Type == nil:
		l.missing(at, "cannot read the signature %q: %v", rule.Signature, given.Err)
	case given.Type.Variadic:
		l.complain(at, "a signature must list every parameter")
	case f.macro != nil && len(given.Type.Params) != len(f.macro.Params) && !f.macro.Variadic:
		l.complain(at, "the macro %s takes %d arguments, not %d", f.C, len(f.macro.Params), len(given.Type.Params))
	case !f.takesSignature():
		l.missing(at, "%s is neither a macro nor variadic, so it has its signature; use types to change a type", f.C)
	case f.macro == nil && !startsWith(given.Type, f.callee.Signature):
		l.complain(at, "the signature must start as that of %s does", f.callee.Signature.Declare(f.C))
	default:
		// The parser worked out the body for the macro's own signature.
		if f.signature = given.Type; f.Variant {
			f.body = nil
		}
		f.Rules = append(f.Rules, "signature "+rule.Signature)
		l.visitSignature(f.signature, site{parent: &f.entry, source: f.source})
	}
}

// startsWith reports whether a call of s passes the result and the fixed
// parameters of variadic in the same way.
func startsWith(s, variadic *cdecl.Signature) bool {
	alike := func(a, b *cdecl.Type) bool {
		return a.Sizeof() == b.Sizeof() && (a.Underlying().Kind == b.Underlying().Kind || a.Integer() != nil && b.Integer() != nil)
	}
	if len(s.Params) < len(variadic.Params) {
		return false
	}
	for i, p := range variadic.Params {
		if !alike(s.Params[i].Type, p.Type) {
			return false
		}
	}
	return alike(s.Result, variadic.Result)
}

func (l *lowering) applyToShape(e *entry, s *shape, origin *config.Origin, rule *config.Function) {
	each := func(key string, names []string, apply func(v *valueShape, name string, at ruleKey)) {
		for _, name := range names {
			if v, at := s.find(name), (ruleKey{origin, key + "." + name}); v != nil {
				l.used[at] = true
				e.Rules = append(e.Rules, key+" "+name)
				apply(v, name, at)
			}
		}
	}
	counter := func(name string, at ruleKey) (*valueShape, bool) {
		count := s.find(name)
		if name != "" && count == nil {
			l.complain(at, "%s has no parameter %q", e.C, name)
		}
		return count, name == "" || count != nil
	}
	if rule.Error != config.ErrorDefault {
		s.failure, s.failureAt = rule.Error, ruleKey{origin, "error"}
		e.Rules = append(e.Rules, "error "+string(rule.Error))
	}
	if slices.Contains(rule.Strings, "*") {
		s.result.maybeText = true
		for i := range s.params {
			s.params[i].maybeText = true
		}
	}
	each("out", rule.Out, func(v *valueShape, _ string, at ruleKey) { v.out, v.at = true, at })
	each("strings", rule.Strings, func(v *valueShape, _ string, at ruleKey) {
		v.text, v.slice, v.buffer, v.at = true, false, config.Buffer{}, at
	})
	each("nullable", rule.Nullable, func(v *valueShape, _ string, at ruleKey) { v.nullable, v.nullableAt = true, at })
	each("slices", sortedKeys(rule.Slices), func(v *valueShape, name string, at ruleKey) {
		v.count, v.slice = counter(rule.Slices[name], at)
		v.text, v.buffer, v.at = false, config.Buffer{}, at
	})
	each("buffers", sortedKeys(rule.Buffers), func(v *valueShape, name string, at ruleKey) {
		if size, ok := counter(rule.Buffers[name].Count, at); ok {
			v.buffer, v.bufferSize, v.text, v.slice, v.at = rule.Buffers[name], size, false, false, at
		}
	})
	each("types", sortedKeys(rule.Types), func(v *valueShape, name string, at ruleKey) { v.retype = l.ruleType(at, rule.Types[name]) })
	each("keeps", sortedKeys(rule.Keeps), func(v *valueShape, name string, at ruleKey) { v.keeps, v.keepsAt = rule.Keeps[name], at })
	each("params", sortedKeys(rule.Params), func(v *valueShape, name string, _ ruleKey) { v.name = rule.Params[name] })
	e.note(rule.Doc)
}
