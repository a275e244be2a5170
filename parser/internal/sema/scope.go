package sema

import (
	"slices"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/layout"
)

// entity is what an ordinary identifier means. One of its pointers is set.
type entity struct {
	typeName   *cdecl.Type
	enumerator *cdecl.Enumerator
	function   *cdecl.Function
	variable   *cdecl.Variable
	value      *namedValue
	param      *cdecl.Param
	index      int // of param

	unread     *obstacle
	unreadType bool // it is a typedef that is unread
}

// scope is the file's, or a passing one: of a parameter list, a function's body
// or a macro's expansion.
type scope struct {
	parent *scope
	names  map[string]entity
	tags   map[string]*cdecl.Type

	signature *cdecl.Signature // whose parameters are in scope

	// scratch is set while an expression is only being examined. The types that
	// it mentions stay out of the unit, unless keep is called.
	scratch bool
	records []*cdecl.Record
	enums   []*cdecl.Enum
}

func (s *scope) declare(name string, e entity) {
	if s.names == nil {
		s.names = map[string]entity{}
	}
	s.names[name] = e
}

func (s *scope) declareTag(tag string, t *cdecl.Type) {
	if s.tags == nil {
		s.tags = map[string]*cdecl.Type{}
	}
	s.tags[tag] = t
}

func (c *Checker) lookup(name string) entity {
	for s := c.scope; s != nil; s = s.parent {
		if e, found := s.names[name]; found {
			return e
		}
		if s.signature != nil {
			if i := slices.IndexFunc(s.signature.Params, func(p *cdecl.Param) bool { return p.Name == name }); i >= 0 {
				return entity{param: s.signature.Params[i], index: i}
			}
		}
	}
	return entity{}
}

func (c *Checker) lookupTag(tag string) *cdecl.Type {
	for s := c.scope; s != nil; s = s.parent {
		if t := s.tags[tag]; t != nil {
			return t
		}
	}
	return nil
}

func (c *Checker) isTypedef(name string) bool {
	e := c.lookup(name)
	return e.typeName != nil || e.unreadType
}

func (c *Checker) openScratch() { c.scope = &scope{parent: c.scope, scratch: true} }

// owner returns the scope that a newly mentioned type belongs to. In C a tag
// first seen among parameters names a type of that list alone, but headers that
// do so always mean the one at file scope.
func (c *Checker) owner() *scope {
	s := c.scope
	for s.parent != nil && !s.scratch {
		s = s.parent
	}
	return s
}

func (c *Checker) amongParameters() bool { return c.scope != c.owner() }

// addType lists a new record or enum.
func (c *Checker) addType(t *cdecl.Type) {
	records, enums := &c.Unit.Records, &c.Unit.Enums
	if s := c.owner(); s.scratch {
		records, enums = &s.records, &s.enums
	}
	if t.Kind == cdecl.KindRecord {
		*records = append(*records, t.Record)
	} else {
		*enums = append(*enums, t.Enum)
	}
}

// keep adds the types of the current scratch scope to the unit.
func (c *Checker) keep() {
	c.Unit.Records = append(c.Unit.Records, c.scope.records...)
	c.Unit.Enums = append(c.Unit.Enums, c.scope.enums...)
	for tag, t := range c.scope.tags {
		if c.file.tags[tag] == nil {
			c.file.declareTag(tag, t)
		}
	}
}

// declareBuiltinTypes declares the type names that gcc knows without a header.
func (c *Checker) declareBuiltinTypes() {
	m := c.model
	types := map[string]*cdecl.Type{
		"__builtin_va_list": m.Type("__builtin_va_list"),
		"__int128_t":        m.Type("__int128"),
		"__uint128_t":       m.Type("unsigned __int128"),
	}
	if m.Target == cdecl.LinuxAMD64 {
		types["__float128"], types["__float80"] = m.Type("_Float128"), m.Type("long double")
		types["__builtin_sysv_va_list"], types["__builtin_ms_va_list"] = m.Type("__builtin_va_list"), layout.Pointer(m.Type("char"))
	} else {
		types["__fp16"], types["__bf16"] = m.Type("__fp16"), m.Type("__bf16")
		// Newer C libraries declare vector forms of math.h with these.
		types["__Float32x4_t"], types["__Float64x2_t"] = m.Vector(m.Type("float"), 16), m.Vector(m.Type("double"), 16)
		builtin := &cdecl.File{Path: "<built-in>", Name: "<built-in>"}
		for _, name := range []string{"__SVFloat32_t", "__SVFloat64_t", "__SVBool_t"} {
			types[name] = &cdecl.Type{Kind: cdecl.KindRecord, Record: &cdecl.Record{Decl: cdecl.Decl{Name: name, File: builtin}}}
		}
	}
	for name, t := range types {
		c.file.declare(name, entity{typeName: t})
	}
}
