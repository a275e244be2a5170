package syntax

import (
	"slices"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// fail abandons the parse. The Parser's methods recover the error.
func fail(err *diag.Error) { panic(err) }

// syntaxError describes what is wrong at token i, which may be the end.
func (r *rewriter) syntaxError(i int) *diag.Error {
	seen := r.tokens[:min(i+2, len(r.tokens))]
	for j := range seen {
		if r.isCPlusPlus(j, i) {
			return seen[j].Errorf("this looks like C++ (%q), and only C is supported", seen[j].Text)
		}
	}
	for j := max(i-3, 0); j < min(i+1, len(seen)); j++ {
		if r.isUnknownType(j) {
			return seen[j].Errorf("unknown type name %q", seen[j].Text)
		}
	}
	if i >= len(r.tokens) {
		last := &r.tokens[len(r.tokens)-1]
		return last.Errorf("syntax error: the input ends after %q", last.Text)
	}
	r.mayBeValid = true
	return r.tokens[i].Errorf("syntax error: unexpected %q", r.tokens[i].Text)
}

var cPlusPlusWords = []string{
	"class", "namespace", "template", "typename", "using", "public", "private", "protected",
	"virtual", "operator", "friend", "explicit", "noexcept",
}

// isCPlusPlus reports whether token i shows that the error at culprit is due to C++.
func (r *rewriter) isCPlusPlus(i, culprit int) bool {
	text, next := r.tokens[i].Text, scan.Token{}
	if i+1 < len(r.tokens) {
		next = r.tokens[i+1]
	}
	near := culprit-2 <= i
	return text == "extern" && next.Kind == scan.String ||
		near && text == ":" && next.Text == ":" ||
		i == culprit && text == "&" && next.Kind == scan.Ident ||
		(near || i == 0) && slices.Contains(cPlusPlusWords, text) && next.Text != ";" && next.Text != ","
}

// isUnknownType reports whether token i is a plain identifier where a type belongs.
func (r *rewriter) isUnknownType(i int) bool {
	t := r.tokens[i]
	if t.Kind != scan.Ident || IsKeyword(t.Text) || r.names.isTypedef(t.Text) || i+1 == len(r.tokens) {
		return false
	}
	if next := r.tokens[i+1]; next.Kind != scan.Ident && next.Text != "*" || IsAttributeKeyword(next.Text) {
		return false
	}
	if i == 0 {
		return true
	}
	before := r.tokens[i-1].Text
	class := keywords[before].class
	return class == qualifier || class == ignored || slices.Contains([]string{"(", ",", ";", "{", "typedef", "extern", "static"}, before)
}
