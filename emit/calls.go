package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// calls prints the cgo file: the stubs, and the methods of function pointers.
// A package with neither still has it, so that the C assertions are compiled.
func (f *goFile) calls() {
	f.empty = false
	f.file.CgoPreamble(preamble(f.pkg))
	for _, fn := range f.pkg.Funcs {
		if fn.Shim != nil {
			f.declare(fn.Doc...).Func().Id(fn.Name).Add(f.signature(fn)).Block(f.stub(fn, fn.Name)...)
		}
	}
	for _, t := range f.pkg.Types {
		if t.Callback != nil {
			f.callback(t)
		}
	}
	if len(f.pkg.Load) > 0 {
		f.loader()
	}
}

// signature returns the parameters and results of fn. Results have names only
// if there are several to tell apart.
func (f *goFile) signature(fn *gobind.Func) *jen.Statement {
	var params, results []jen.Code
	for _, p := range fn.Params() {
		params = append(params, jen.Id(p.Name).Add(f.typ(p.Type)))
	}
	values := fn.Results()
	named := len(values) > 1 || len(values) == 1 && len(values[0].Counts) > 0
	result := func(name string, t jen.Code) {
		if named {
			t = jen.Id(name).Add(t)
		}
		results = append(results, t)
	}
	for _, r := range values {
		result(r.Name, f.typ(r.Type))
	}
	if fn.ReturnsError() {
		result("err", jen.Error())
	}
	if len(results) > 1 || named {
		return jen.Params(params...).Params(results...)
	}
	return jen.Params(params...).Add(results...)
}

// stub returns the body of a function that calls its shim. Messages call it name.
func (f *goFile) stub(fn *gobind.Func, name string) []jen.Code {
	s := stub{goFile: f, fn: fn, name: name}
	s.checkPointers()
	var args []jen.Code
	if callee := s.callee(); callee != nil {
		args = append(args, cName("ulong").Call(callee))
	}
	for i, arg := range fn.Args {
		if !arg.Out || len(arg.Counts) > 0 {
			args = append(args, s.argument(i, arg))
		}
	}
	invoke := cName(f.pkg.C.Prefix + fn.Shim.Name).Call(args...)
	if fn.Result == nil && !returnsStruct(fn.Shim) {
		s.add(invoke)
	} else {
		s.add(jen.Id("ret").Op(":=").Add(invoke))
	}
	for _, p := range fn.Params() {
		if p.Slot.Kind == gobind.SlotWords && p.Type.HasPointers() {
			s.add(jen.Qual("runtime", "KeepAlive").Call(jen.Id(p.Name)))
		}
	}
	s.finish()
	return s.body
}

// stub is the body of one function, as it grows.
type stub struct {
	*goFile
	fn   *gobind.Func
	name string
	body []jen.Code
}

func (s *stub) add(statement jen.Code) { s.body = append(s.body, statement) }

func (s *stub) describe(v *gobind.Value) jen.Code {
	return jen.Lit(s.pkg.Name + "." + s.name + ": " + v.Name)
}

// fail returns zeros and err.
func (s *stub) fail(err jen.Code) jen.Code {
	var zeros []jen.Code
	for _, r := range s.fn.Results() {
		zeros = append(zeros, s.zero(r.Type))
	}
	return jen.Return(append(zeros, err)...)
}

func (s *stub) checkPointers() {
	var checks []jen.Code
	for _, p := range s.fn.Params() {
		t := p.Type.Underlying()
		switch {
		case t.Kind == gobind.KindUnsafePointer && !p.Kept:
			checks = append(checks, call("ucxgenCheckPointer", s.describe(p), unsafePointer(jen.Id(p.Name))))
		case t.Kind == gobind.KindPointer && t.Elem.HasPointers():
			checks = append(checks, call("ucxgenCheckPointee", s.describe(p), jen.Id(p.Name)))
		case t.Kind == gobind.KindSlice && t.Elem.HasPointers():
			checks = append(checks, call("ucxgenCheckElements", s.describe(p), jen.Id(p.Name)))
		}
		if p.Kept {
			checks = append(checks, call("ucxgenCheckKept", s.describe(p), pointerOf(p.Type, jen.Id(p.Name))))
		}
	}
	if len(checks) > 0 {
		s.add(jen.If(jen.Id("ucxgenChecked")).Block(checks...))
	}
}

// callee returns the address to call, or nil if the shim knows it.
func (s *stub) callee() jen.Code {
	switch s.fn.Callee {
	case gobind.CalleeLinked:
		return jen.Uintptr().Call(cName(s.fn.Symbol))
	case gobind.CalleeReceiver:
		s.add(jen.If(jen.Id("callee").Op("==").Lit(0)).Block(jen.Panic(jen.Lit(s.pkg.Name + "." + s.name + ": the function pointer is NULL"))))
		return jen.Id("callee")
	case gobind.CalleeLoaded:
		symbol := jen.Id(symbolVariable(s.fn))
		s.add(jen.Id("callee").Op(":=").Add(symbol).Dot("address").Dot("Load").Call())
		s.add(jen.If(jen.Id("callee").Op("==").Lit(0)).Block(
			jen.If(jen.Id("callee").Op("=").Add(symbol).Dot("find").Call(), jen.Id("callee").Op("==").Lit(0)).Block(s.fail(jen.Add(symbol).Dot("err").Call()))))
		return jen.Id("callee")
	default:
		return nil
	}
}

// argument returns what the shim gets for a C parameter, and adds the statements that it needs.
func (s *stub) argument(i int, arg *gobind.Value) jen.Code {
	switch arg.Role {
	case gobind.RoleCount:
		return s.count(arg)
	case gobind.RoleBufferSize:
		return number(arg.Size)
	case gobind.RoleBuffer:
		s.add(jen.Var().Id(bufferVariable(i)).Index(number(arg.Size)).Byte())
		return charPointer(unsafePointer(addressOf(jen.Id(bufferVariable(i)))))
	case gobind.RoleString:
		if s.fn.ReturnsError() {
			check := call("ucxgenCheckString", s.describe(arg), jen.Id(arg.Name))
			s.add(jen.If(jen.Err().Op(":=").Add(check), jen.Err().Op("!=").Nil()).Block(s.fail(jen.Err())))
		}
		convert := "ucxgenCString"
		if arg.Nullable {
			convert = "ucxgenNullableString"
		}
		return charPointer(unsafePointer(call(convert, s.describe(arg), jen.Id(arg.Name))))
	default:
		return toC(arg, jen.Id(arg.Name))
	}
}

func (s *stub) count(arg *gobind.Value) jen.Code {
	length := longest(arg.Counts)
	if len(arg.Counts) > 1 {
		for _, slice := range arg.Counts {
			check := call("ucxgenCheckSameLength", s.describe(slice), jen.Len(jen.Id(slice.Name)), length)
			if slice.Nullable {
				check = jen.If(jen.Id(slice.Name).Op("!=").Nil()).Block(check)
			}
			s.add(check)
		}
	}
	if bits := 8 * arg.Slot.Size; bits < 64 {
		if arg.Slot.Kind == gobind.SlotSigned {
			bits--
		}
		s.add(call("ucxgenCheckLength", s.describe(arg.Counts[0]), length, number(int64(1)<<bits-1)))
	}
	return slotType(arg.Slot).Call(length)
}

// longest returns the length of the longest of some slices.
func longest(slices []*gobind.Value) *jen.Statement {
	lengths := make([]jen.Code, len(slices))
	for i, slice := range slices {
		lengths[i] = jen.Len(jen.Id(slice.Name))
	}
	if len(lengths) == 1 {
		return jen.Add(lengths[0])
	}
	return call("max", lengths...)
}

func bufferVariable(param int) string { return "ucxgenText" + strconv.Itoa(param) }

// raw returns the C value that the shim gave for v, or that Go gave it.
func (s *stub) raw(v *gobind.Value) *jen.Statement {
	for i, arg := range s.fn.Args {
		switch {
		case arg != v:
		case v.Out:
			return jen.Id("ret").Dot(outField(i))
		case v.Role == gobind.RoleBuffer:
			return jen.Id(bufferVariable(i))
		case v.Role == gobind.RoleCount:
			return longest(v.Counts)
		default:
			return jen.Id(v.Name)
		}
	}
	if returnsStruct(s.fn.Shim) {
		return jen.Id("ret").Dot(valueField)
	}
	return jen.Id("ret")
}

// finish returns the results. What C stored through pointers is returned even
// with an error, since it may say more about that error.
func (s *stub) finish() {
	fn := s.fn
	results := func(err jen.Code, failed bool) jen.Code {
		var list []jen.Code
		for _, r := range fn.Results() {
			if failed && r == fn.Result {
				list = append(list, s.zero(r.Type))
			} else {
				list = append(list, s.toGo(r, s.raw))
			}
		}
		if fn.ReturnsError() {
			list = append(list, err)
		}
		return jen.Return(list...)
	}
	if fn.Failure == gobind.FailStatus {
		s.add(results(s.convert(fn.Status.Type(), s.raw(fn.Result)).Dot("Err").Call(), false))
		return
	}
	if fn.Failure != gobind.FailNever {
		failed, err := s.failure()
		s.add(jen.If(failed).Block(results(err, true)))
	}
	if fn.ReturnsError() || len(fn.Results()) > 0 {
		s.add(results(jen.Nil(), false))
	}
}

// failure returns the condition under which the call failed, and the error then.
func (s *stub) failure() (failed, err jen.Code) {
	fn := s.fn
	value := func() *jen.Statement { return s.raw(fn.Result) }
	errno := jen.Int().Call(jen.Id("ret").Dot(errnoField))
	switch {
	case fn.Status != nil:
		err = s.convert(fn.Status.Type(), value()).Dot("Err").Call()
	case fn.Failure == gobind.FailCode || fn.Failure == gobind.FailValueCode:
		code := value()
		if slot := fn.Result.Slot; slot.Kind == gobind.SlotUnsigned {
			code = s.convert(gobind.Integer(slot.Size, true), code)
		}
		err = call("ucxgenCode", jen.Int().Call(code), errno)
	default:
		err = call("ucxgenErrno", errno)
	}
	switch slot := fn.Result.Slot; {
	case fn.Failure == gobind.FailPointer:
		return value().Op(">").Op("^").Add(cName("ulong").Call(number(-fn.Lowest))), err
	case fn.Failure == gobind.FailValueCode:
		return value().Op("<").Lit(0), err
	case fn.Failure != gobind.FailValueErrno:
		return value().Op("!=").Lit(0), err
	case slot.Kind == gobind.SlotPointer:
		return value().Op("==").Nil().Op("||").Op("^").Uintptr().Call(unsafePointer(value())).Op("==").Lit(0), err
	case slot.Kind == gobind.SlotHandle:
		return value().Op("==").Lit(0).Op("||").Op("^").Add(value()).Op("==").Lit(0), err
	default:
		return value().Op("==").Op("^").Add(slotType(slot).Call(jen.Lit(0))), err
	}
}

func symbolVariable(fn *gobind.Func) string { return "ucxgenSymbolOf" + fn.Name }

// loader prints the table of what the package looks up at run time.
func (f *goFile) loader() {
	var symbols, all []jen.Code
	for _, fn := range f.pkg.Funcs {
		if fn.Callee == gobind.CalleeLoaded {
			symbols = append(symbols, jen.Id(symbolVariable(fn)).Op("=").Id("ucxgenSymbol").Values(
				jen.Id("goName:").Lit(fn.Name), jen.Id("cName:").Lit(fn.CName), jen.Id("symbol:").Lit(fn.Symbol)))
			all = append(all, addressOf(jen.Id(symbolVariable(fn))))
		}
	}
	f.declare("Available returns nil if the library can be loaded and has all the named",
		"functions, each by its Go or C name. Otherwise it returns the error, wrapping",
		"[ErrUnavailable], that a call would.").
		Func().Id("Available").Params(jen.Id("names").Op("...").String()).Error().
		Block(jen.Return(call("ucxgenAvailable", jen.Id("ucxgenSymbols"), jen.Id("names"))))
	f.declare().Var().Id("ucxgenSymbols").Op("=").Index().Op("*").Id("ucxgenSymbol").Add(eachOnALine(all))
	f.declare().Var().Defs(symbols...)
}
