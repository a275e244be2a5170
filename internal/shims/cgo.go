package shims

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// cgoHeaders are those that cgo's own C code includes, directly or not. A second,
// untyped declaration of one of their functions would not compile.
var cgoHeaders = []string{"stdlib.h", "string.h", "strings.h", "alloca.h", "errno.h", "sys/select.h"}

// cgoNames matches the names that mean something else after "C.", and those that
// old headers declare for themselves instead of including one of cgoHeaders.
var cgoNames = regexp.MustCompile(`^(?:(?:struct_|union_|enum_|sizeof_|_C|_cgo|_Go|Go[A-Z]).*|CString|CBytes|intgo|errno|main|` +
	`complex(?:float|double)|[su]char|ushort|uint|u?long(?:long)?|` +
	`str(?:n?(?:cat|cmp|cpy|len|dup|casecmp)|l(?:cat|cpy)|r?chr|chrnul|coll|xfrm|c?spn|pbrk|(?:case)?str|tok|sep|signal|error|` +
	`verscmp|fry|to(?:u?ll?|u?q|l?d|f)|from[dfl])(?:_[rl])?|stpn?cpy|mem(?:(?:cc|pc|c)py|move|set|cmp|r?chr|mem|frob|alignment)|` +
	`mblen|mbs?towcs?|wcs?tombs?|ato[fil]l?|[mc]alloc|realloc|valloc|free|abort|_?[eE]xit|atexit|system|` +
	`(?:get|put|set|unset|clear)env|qsort|bsearch|[a-z]?rand(?:om|48)?|l{0,2}(?:abs|div)|[efg]cvt|ffsl{0,2}|r?index|` +
	`b(?:copy|zero|cmp)|realpath|mk[ds]?temp|p?select)$`)

// cgoCanName reports whether Go code can take the address of a symbol as C.symbol.
func cgoCanName(symbol string, declaredIn *cdecl.File) bool {
	return token.IsIdentifier(symbol) && !strings.ContainsFunc(symbol, func(r rune) bool { return r > 'z' }) &&
		!slices.Contains(cgoHeaders, declaredIn.Name) && !cgoNames.MatchString(symbol)
}

// goCanLinkFunction reports whether a reference from Go, which has not read the
// header, means what one from C would. It cannot be weak, or ask for a version.
func goCanLinkFunction(f *cdecl.Function) bool {
	return !f.Static && !f.Defined && !f.Weak && f.Version == nil && cgoCanName(f.Symbol, f.File)
}

// goCanLinkVariable is the same for a variable.
func goCanLinkVariable(v *cdecl.Variable) bool {
	return !v.Static && !v.Defined && !v.Weak && v.Version == nil && !v.ThreadLocal && cgoCanName(v.Symbol, v.File)
}
