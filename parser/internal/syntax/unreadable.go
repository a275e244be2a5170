package syntax

import (
	"regexp"
	"slices"

	"github.com/ucxgen/ucxgen/parser/internal/scan"
)

// What a compiler accepts and we do not is replaced by something that cc can
// parse, with the attribute Unreadable. The rest of the declaration then still
// shows which names it declares.

// foreignType matches the built-in and intrinsic types that we may not know.
var foreignType = regexp.MustCompile(`^(__m(64|128|256|512)\w*|__mmask\d+|__tile\w*|__bf16|__fp16|__ibm128|_Float128x)$`)

// extension rewrites the word at hand if it is a compiler's own, and reports
// whether it did.
func (r *rewriter) extension(word string) bool {
	if word[0] != '_' {
		return false
	}
	switch word {
	case "_Nonnull", "_Nullable", "_Null_unspecified": // clang's, with no effect on a value; in gcc, plain names
		return r.peek() == "*" || r.at+1 < len(r.tokens) && r.tokens[r.at+1].Kind == scan.Ident
	case "__seg_fs", "__seg_gs":
		r.markUnreadable(word + " is not supported")
	case "_BitInt", "_ExtInt":
		r.unreadableType(word + " is not supported")
		r.skipOperand()
	default:
		if !slices.Contains(beforeType, r.last(1)) || !foreignType.MatchString(word) || r.names.isTypedef(word) {
			return false
		}
		r.unreadableType(word + " is not supported")
	}
	return true
}

// beforeType lists the items after which a word can be a type, but hardly a new name.
var beforeType = []string{"", "(", ",", ";", "{", "typedef", "extern", "static", "const", "volatile"}

func (r *rewriter) markUnreadable(why string) {
	at := &r.tokens[r.at]
	r.next.attributes = append(r.next.attributes, Attribute{Name: Unreadable, At: at, Why: why, standard: true})
}

// unreadableType emits int in place of the token at hand.
func (r *rewriter) unreadableType(why string) {
	r.markUnreadable(why)
	r.emit("int")
}

// skipOperand moves to the end of the parentheses, or the one token, that come next.
func (r *rewriter) skipOperand() {
	if r.peek() != "" {
		r.at = r.closing(r.at + 1)
	}
}

// hideOperand replaces typeof, sizeof or alignof and its operand, if that is the
// keyword at hand, and reports whether it did. Those can hold forms that cc
// parses nowhere, such as a bare function type or a statement expression.
func (r *rewriter) hideOperand(keyword string) bool {
	switch why := "this operand of " + r.tokens[r.at].Text + " is not supported"; keyword {
	case "typeof":
		r.unreadableType(why)
	case "sizeof", "_Alignof":
		r.emit("0") // a Constant that is a keyword
	default:
		return false
	}
	r.skipOperand()
	return true
}
