package cpp

import (
	"slices"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// Macro is one #define.
type Macro struct {
	Name         scan.Token
	FunctionLike bool
	Params       []string // without the variable arguments, named or not
	Variadic     bool

	rest   string // what the body calls the variable arguments
	body   tokenRange
	listed bool // in Result.Macros

	// For the Expander.
	pieces     []piece // the body
	active     bool    // it is being replaced
	remembered *remembered

	growth      growth
	estimatedAt int // the generation that growth is of
}

// text returns the replacement list as written.
func (m *Macro) text() string { return m.Name.File.Join(m.body.from, m.body.to) }

// Doc returns the comment that documents the macro.
func (m *Macro) Doc() string { return m.Name.File.Doc(int(m.Name.Index)-2, m.body.to-1) }

func (n *normalizer) define(operands tokenRange) {
	if operands.from == operands.to || n.Kind(operands.from) != scan.Ident {
		n.failAt(operands.from-2, "#define expects a macro name")
		return
	}
	m := &Macro{Name: n.Token(operands.from), body: tokenRange{operands.from + 1, operands.to}}
	m.FunctionLike = m.body.from < m.body.to && n.Text(m.body.from) == "(" && !n.Spaced(m.body.from)
	if m.FunctionLike && !m.readParams() {
		n.failAt(operands.from, "invalid parameter list of macro "+m.Name.Text)
		return
	}
	if m.body.from < m.body.to && (n.Text(m.body.from) == "##" || n.Text(m.body.to-1) == "##") {
		n.failAt(operands.from, "## cannot be at either end of macro "+m.Name.Text)
		return
	}
	n.pending = append(n.pending, step{action: define, macro: m})
	n.out.WriteString("#define ")
	n.out.WriteString(rename(m.Name.Text))
	if m.FunctionLike {
		n.params(m)
	}
	n.out.WriteByte(' ')
	n.replacement(m, m.body)
	n.endLine()
}

// readParams moves the parameter list from the body into Params, and reports
// whether it is well formed.
func (m *Macro) readParams() bool {
	file, i := m.Name.File, m.body.from+1
	accept := func(text string) bool {
		found := i < m.body.to && file.Text(i) == text
		if found {
			i++
		}
		return found
	}
	for more := !accept(")"); more; more = !accept(")") {
		if m.Variadic || len(m.Params) > 0 && !accept(",") || len(m.Params) == maxNesting {
			return false
		}
		name := ""
		if i < m.body.to && file.Kind(i) == scan.Ident {
			name = file.Text(i)
			i++
		}
		switch {
		case accept("..."):
			m.Variadic, m.rest = true, name
		case name == "" || slices.Contains(m.Params, name):
			return false
		default:
			m.Params = append(m.Params, name)
		}
	}
	m.body.from = i
	return true
}

func (n *normalizer) params(m *Macro) {
	n.out.WriteByte('(')
	for i, param := range m.Params {
		n.out.WriteString(rename(param))
		if m.Variadic || i < len(m.Params)-1 {
			n.out.WriteByte(',')
		}
	}
	if m.Variadic {
		n.out.WriteString("...")
	}
	n.out.WriteByte(')')
}

// replacement writes part of the macro's body. cc drops the comma of
// ", ## args" only when that is spelled ", ##__VA_ARGS__", space included.
func (n *normalizer) replacement(m *Macro, r tokenRange) {
	for i := r.from; i < r.to; i++ {
		switch text := n.Text(i); {
		case text == "##":
			n.out.WriteString(" ##")
		case text == m.rest:
			if n.Spaced(i) {
				n.out.WriteByte(' ')
			}
			n.out.WriteString("__VA_ARGS__")
		case text == "__VA_OPT__" && m.Variadic && r == m.body:
			i = n.optional(m, i)
		default:
			n.token(i)
		}
	}
}

// optional writes the __VA_OPT__ at start, which cc lacks, and returns the last
// token that it used.
func (n *normalizer) optional(m *Macro, start int) int {
	end := start + 1
	for depth := 0; end < m.body.to; end++ {
		if n.Text(end) == "(" {
			depth++
		} else if n.Text(end) == ")" {
			depth--
		}
		if depth <= 0 {
			break
		}
	}
	after := ""
	if end+1 < m.body.to {
		after = n.Text(end + 1)
	}
	switch before := n.Text(start - 1); {
	case end == m.body.to, end == start+1, before == "#", before == "##", after == "##":
		n.out.WriteString(" " + stray) // no macro can do that
		return min(end, m.body.to-1)
	case end == start+3 && n.Text(start+2) == "," && after == "__VA_ARGS__":
		// Only a comma written in place separates the arguments of another macro.
		n.out.WriteString(" , ##")
	default:
		n.out.WriteString(" __va_opt$((")
		n.replacement(m, tokenRange{start + 2, end})
		n.out.WriteString("),__VA_ARGS__)")
	}
	return end
}
