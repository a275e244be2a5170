package emit

import "github.com/dave/jennifer/jen"

// refuse stops a call with a value that a Go program cannot use.
func (s *stub) refuse() {
	for _, r := range s.fn.Refusals {
		err := call("ucxgenRefusal", s.describe(r.Param), jen.Lit(r.Reason))
		var stop jen.Code = jen.Panic(err)
		if s.fn.ReturnsError() {
			stop = s.fail(err)
		}
		s.add(jen.If(jen.Id(r.Param.Name).Op("==").Add(integer(r.Value, false))).Block(stop))
	}
}
