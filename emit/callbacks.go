package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ucxgen/ucxgen/gobind"
)

// callback prints the constructor and the methods of a function pointer type.
func (f *goFile) callback(t *gobind.Named) {
	constructor, invoke := t.Callback.New, t.Callback.Call
	dispatcher := cName(f.pkg.C.Prefix + constructor.Shim.Name)
	run := jen.Func().Params(jen.Id("ucxgenArgs").Qual("unsafe", "Pointer")).Block(f.unpack(constructor)...)
	f.declare(constructor.Doc...).Func().Id(constructor.Name).Params(jen.Id("fn").Func().Add(f.signature(constructor))).Id(t.Name).Block(
		jen.If(jen.Id("fn").Op("==").Nil()).Block(jen.Return(jen.Lit(0))),
		jen.Return(jen.Id(t.Name).Call(call("ucxgenNewCallback", dispatcher, run))))

	receiver := func() jen.Code { return jen.Id("callee").Id(t.Name) }
	f.declare("Free releases a function that [" + constructor.Name + "] made. C must not call it again.").
		Func().Params(receiver()).Id("Free").Params().Add(oneLine(call("ucxgenFreeCallback", jen.Uintptr().Call(jen.Id("callee")))))
	f.declare(invoke.Doc...).Func().Params(receiver()).Id(invoke.Name).Add(f.signature(invoke)).Block(f.stub(invoke, t.Name+"."+invoke.Name)...)
}

// unpack returns statements that call fn with the arguments in a dispatcher's frame.
func (f *goFile) unpack(fn *gobind.Func) []jen.Code {
	raw := func(v *gobind.Value) *jen.Statement {
		return jen.Id("ucxgenFrame").Dot(argName(slices.Index(fn.Args, v)))
	}
	var args []jen.Code
	for _, p := range fn.Params() {
		args = append(args, f.toGo(p, raw))
	}
	statement := call("fn", args...)
	if fn.Result != nil {
		statement = jen.Id("ucxgenFrame").Dot(valueField).Op("=").Add(toC(fn.Result, statement))
	} else if len(args) == 0 {
		return []jen.Code{statement}
	}
	statements := []jen.Code{jen.Id("ucxgenFrame").Op(":=").Parens(jen.Op("*").Add(cName(frameType(fn.Shim)))).Call(jen.Id("ucxgenArgs"))}
	if c := fn.OnPanic; c != nil { // it stays in the frame unless fn returns
		place := unsafePointer(addressOf(jen.Id("ucxgenFrame").Dot(valueField)))
		statements = append(statements, f.deref(c.Type, place).Op("=").Add(integer(c.Int, false)))
	}
	return append(statements, statement)
}
