package cpp

import (
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

const includeSlot = `#include "` + slotName + "\"\n"

// tokenRange is the tokens of a file in [from, to).
type tokenRange struct{ from, to int }

// normalizer writes the text that cc reads in place of a header.
type normalizer struct {
	*header

	out       strings.Builder
	lineShift int    // what #line adds to the number of a line
	ccLine    int    // the number that cc gives to the line being written
	pending   []step // for the next marker
	inText    bool   // the last thing written was a line of text
	open      []conditional
}

// conditional is an #if that awaits its #endif.
type conditional struct {
	start    int
	branches []int // where its #if and each #elif start
	sawElse  bool
}

// normalize sets the header's normalized text, lines and markers.
func normalize(h *header) error {
	n := &normalizer{header: h, ccLine: 1}
	n.out.Grow(8 * h.Len())
	for from := 0; from < h.Len(); {
		if !h.InDirective(from) {
			from = n.text(from)
			continue
		}
		to := h.LineEnd(from)
		if err := n.directive(from, to); err != nil {
			return err
		}
		from, n.inText = to, false
	}
	if len(n.open) > 0 {
		start := n.open[len(n.open)-1].start
		return diag.Errorf(h.Pos(start), "unterminated #%s", h.Text(start+1))
	}
	n.flush()
	h.normalized = n.out.String()
	return nil
}

// text writes the line of text that starts at from, and returns its end. cc
// swallows the line breaks in a macro call, so to keep count of lines we write
// anything that might be a call as one.
func (n *normalizer) text(from int) int {
	if !n.inText {
		n.pending = append(n.pending, step{action: resume, index: len(n.lines)})
		n.flush()
		n.inText = true
	}
	n.seek(from)
	to, depth := from, 0
	for ; to < n.Len() && !n.InDirective(to); to++ {
		text := n.Text(to)
		if to > from && n.StartsLine(to) {
			if depth == 0 && text != "(" {
				break
			}
			n.skipTo(n.Line(to) + n.lineShift)
		}
		if text == "(" {
			depth++
		} else if text == ")" && depth > 0 {
			depth--
		}
		n.token(to)
	}
	if depth == 0 && (to == n.Len() || n.InDirective(to)) && n.Text(to-1) != ";" && n.Text(to-1) != "," {
		// In search of a parenthesis, cc would run the next marker too early.
		n.out.WriteString(" " + nothing)
	}
	n.endLine()
	n.lines = append(n.lines, tokenRange{from, to})
	return to
}

func (n *normalizer) directive(from, to int) error {
	if to == from+1 {
		return nil
	}
	operands := tokenRange{from + 2, to}
	switch name := n.Text(from + 1); name {
	case "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif":
		if err := n.nest(name, from); err != nil {
			return err
		}
		n.conditional(name, operands)
	case "define":
		n.define(operands)
	case "undef":
		n.undef(operands)
	case "include", "include_next", "import":
		n.include(operands)
	case "pragma":
		n.pragma(operands)
	case "error":
		n.failAt(from, "#error "+n.Join(operands.from, to))
	case "line":
		n.renumber(operands)
	case "warning", "ident", "sccs", "assert", "unassert":
	default:
		if n.Kind(from+1) == scan.Number { // a line marker left by a preprocessor
			n.renumber(tokenRange{from + 1, to})
		} else {
			n.failAt(from, "invalid preprocessing directive #"+n.Join(from+1, from+2))
		}
	}
	return nil
}

// renumber obeys #line, for __LINE__ alone: positions stay those in the file.
func (n *normalizer) renumber(operands tokenRange) {
	if operands.from == operands.to {
		return
	}
	if line, err := strconv.ParseUint(n.Text(operands.from), 10, 30); err == nil {
		n.lineShift = int(line) - (n.Line(operands.to-1) + 1)
	}
}

// nest checks that the conditional directive at start fits those before it.
func (n *normalizer) nest(name string, start int) error {
	last := len(n.open) - 1
	switch {
	case strings.HasPrefix(name, "if") && len(n.open) == maxNesting:
		return diag.Errorf(n.Pos(start), "conditionals are nested more than %d deep", maxNesting)
	case strings.HasPrefix(name, "if"):
		n.open = append(n.open, conditional{start: start, branches: []int{start}})
	case last < 0:
		return diag.Errorf(n.Pos(start), "#%s without #if", name)
	case name == "endif":
		for _, branch := range n.open[last].branches {
			n.endifs[branch] = start
		}
		n.open = n.open[:last]
	case n.open[last].sawElse:
		return diag.Errorf(n.Pos(start), "#%s after #else", name)
	default:
		n.open[last].sawElse = name == "else"
		n.open[last].branches = append(n.open[last].branches, start)
	}
	return nil
}

func (n *normalizer) conditional(name string, operands tokenRange) {
	start := operands.from - 2
	if name == "ifdef" || name == "ifndef" {
		n.pending = append(n.pending, step{action: testName, index: start})
	}
	n.flush()
	switch name {
	case "else", "endif":
		n.out.WriteString("#" + name)
	case "ifdef", "ifndef":
		n.seek(start)
		n.out.WriteString("#" + name + " ")
		n.tokens(tokenRange{operands.from, min(operands.to, operands.from+1)})
	default:
		n.seek(start)
		directive, test, _ := strings.Cut(conditionForms[name], " ")
		n.out.WriteString(directive + " __has_builtin($" + strconv.Itoa(start) + ")+__if$(" + test)
		n.tokens(operands)
		n.out.WriteByte(')')
	}
	n.endLine()
}

// conditionForms gives the directive that cc sees, and what precedes the operands.
var conditionForms = map[string]string{"if": "#if", "elif": "#elif", "elifdef": "#elif defined ", "elifndef": "#elif !defined "}

func (n *normalizer) undef(operands tokenRange) {
	if operands.from == operands.to || n.Kind(operands.from) != scan.Ident {
		n.failAt(operands.from-2, "#undef expects a macro name")
		return
	}
	name := n.Text(operands.from)
	n.pending = append(n.pending, step{action: undefine, text: name, index: operands.from})
	n.writeLine("#undef " + rename(name))
}

func (n *normalizer) include(operands tokenRange) {
	s := step{action: includeHeader, index: operands.from - 2}
	if operands.from < operands.to && n.Kind(operands.from) == scan.HeaderName {
		s.text = n.Text(operands.from)
	} else {
		// Have cc expand the operand as if it were text, and take it back.
		n.pending = append(n.pending, step{action: startOperand, index: s.index})
		n.flush()
		n.seek(s.index)
		n.out.WriteString(nothing + " ")
		n.tokens(operands)
		n.writeLine(" " + nothing)
	}
	n.pending = append(n.pending, s)
	n.flush()
	n.out.WriteString(includeSlot)
	n.ccLine++
}

func (n *normalizer) pragma(operands tokenRange) {
	if operands.from == operands.to {
		return
	}
	s := step{action: reach, index: operands.from - 2}
	if operands.to-operands.from >= 4 {
		s.text = strings.Trim(n.Text(operands.from+2), `"`)
		switch n.Text(operands.from) {
		case "push_macro":
			s.action = saveMacro
		case "pop_macro":
			s.action = restoreMacro
		}
	}
	n.pending = append(n.pending, s)
	n.flush()
	n.out.WriteString("#pragma ")
	n.tokens(operands)
	n.endLine()
}

// failAt arranges an error at token i, should cc come this way.
func (n *normalizer) failAt(i int, message string) {
	n.pending = append(n.pending, step{action: fail, index: i, text: message})
}

// flush writes a marker for the pending steps.
func (n *normalizer) flush() {
	if len(n.pending) > 0 {
		n.out.WriteString(n.addMarker(n.pending))
		n.ccLine++
		n.pending = nil
	}
}

// seek makes cc's line number that of token i, for __LINE__ and for errors.
func (n *normalizer) seek(i int) {
	const farAhead = 40 // lines, beyond which cc reads a directive sooner
	line := n.Line(i) + n.lineShift
	if n.lineShift != 0 {
		n.renumbered[line] = n.Line(i)
	}
	if line < n.ccLine || line > n.ccLine+farAhead {
		n.out.WriteString("#line " + strconv.Itoa(line) + "\n")
		n.ccLine = line
	}
	n.skipTo(line)
}

// skipTo advances to line inside a comment, where line breaks are not tokens.
func (n *normalizer) skipTo(line int) {
	if n.ccLine < line {
		n.out.WriteString("/*")
		for n.ccLine < line {
			n.endLine()
		}
		n.out.WriteString("*/")
	}
}

func (n *normalizer) writeLine(s string) {
	n.out.WriteString(s)
	n.endLine()
}

func (n *normalizer) endLine() {
	if strings.HasSuffix(n.out.String(), `\`) {
		n.out.WriteByte(' ') // or it would continue the line
	}
	n.out.WriteByte('\n')
	n.ccLine++
}

func (n *normalizer) tokens(r tokenRange) {
	for i := r.from; i < r.to; i++ {
		n.token(i)
	}
}

func (n *normalizer) token(i int) {
	if n.Spaced(i) {
		n.out.WriteByte(' ')
	}
	kind, text := n.Kind(i), n.Text(i)
	if isC23Literal(kind, text) {
		n.pending = append(n.pending, step{action: needC23})
	}
	n.out.WriteString(safeSpelling(kind, text))
}
