package sema

import (
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/parser/internal/scan"
	"github.com/ucxgen/ucxgen/parser/internal/syntax"
)

// useFinder finds the functions and variables that statements name. It does not
// parse them, and knows just enough of declarations to see what a local name hides.
type useFinder struct {
	*Checker
	tokens []scan.Token
	open   []level
	uses   cdecl.Uses
	seen   map[entity]bool
}

// level is the inside of a pair of brackets.
type level struct {
	scope     *scope // to go back to at its end; nil if it shares the one around it
	declaring bool   // the statement so far is a declaration
	wantsName bool   // the next new word is what that declares
}

// usesOf returns what a body, an initializer or an expansion uses, or nil. The
// signature, which may be nil, gives the parameters in scope.
func (c *Checker) usesOf(tokens []scan.Token, s *cdecl.Signature) *cdecl.Uses {
	outer := c.scope
	c.scope = &scope{parent: outer, signature: s, scratch: true}
	f := useFinder{Checker: c, tokens: tokens, open: make([]level, 1, 8)}
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Kind == scan.Ident {
			i = f.word(i)
		} else {
			f.punctuator(i)
		}
	}
	if c.scope = outer; f.seen == nil {
		return nil
	}
	return new(f.uses)
}

func (f *useFinder) textAt(i int) string {
	if i < 0 || i >= len(f.tokens) {
		return ""
	}
	return f.tokens[i].Text
}

func (f *useFinder) punctuator(i int) {
	switch top, text := &f.open[len(f.open)-1], f.textAt(i); text {
	case "{":
		f.open = append(f.open, level{scope: f.scope})
		f.openScratch()
	case "(", "[":
		// In int (*name)(void), the name is yet to come.
		inner := level{wantsName: top.wantsName && text == "("}
		top.wantsName = false
		f.open = append(f.open, inner)
	case "}", ")", "]":
		if top.scope != nil {
			f.scope = top.scope
		}
		f.open = f.open[:max(len(f.open)-1, 1)]
	case ";":
		top.declaring, top.wantsName = false, false
	case ",":
		top.wantsName = top.declaring
	case "*":
	default:
		top.wantsName = false
	}
}

// word deals with the word at i, and returns the last token that it took.
func (f *useFinder) word(i int) int {
	top, text, before := &f.open[len(f.open)-1], f.textAt(i), f.textAt(i-1)
	switch keyword := syntax.Spelling(text); {
	case keyword == "extern":
		return f.externDeclaration(i)
	case keyword == "__attribute__":
		end := f.operandEnd(i)
		for ; i+2 < end; i++ {
			if strings.Trim(f.textAt(i), "_") == "cleanup" {
				f.use(f.lookup(f.textAt(i + 2)))
			}
		}
		return end
	case keyword == "sizeof", keyword == "_Alignof":
		return f.operandEnd(i)
	case before == ".", before == "->", before == "goto", before == "struct", before == "union", before == "enum":
	case f.textAt(i+1) == ":" && (before == ";" || before == "{" || before == "}"): // a label
	case keyword == "__auto_type", f.startsType(text):
		top.declaring, top.wantsName = top.declaring || f.startsStatement(i), true
		if keyword == "typeof" {
			return f.operandEnd(i)
		}
	case keyword != "":
	case top.wantsName:
		top.wantsName = false
		if f.textAt(i+1) == "(" {
			break // a function, which is the one at file scope
		}
		f.scope.declare(text, entity{param: &cdecl.Param{Name: text, Type: f.int()}})
	default:
		f.noteUndeclared(&f.tokens[i])
		e := f.lookup(text)
		if e.function != nil && f.textAt(i+1) != "(" && !slices.Contains(f.uses.Addressed, e.function) {
			f.uses.Addressed = append(f.uses.Addressed, e.function)
		}
		if f.use(e); e.unread != nil && !e.unreadType {
			f.found.unread = &obstacle{at: &f.tokens[i], message: e.unread.message, through: text}
		}
	}
	return i
}

// startsStatement tells the type of a declaration from one among a call's arguments.
func (f *useFinder) startsStatement(i int) bool {
	top := f.open[len(f.open)-1]
	return top.scope != nil || len(f.open) == 1 || f.textAt(i-2) == "for"
}

// operandEnd returns the last token of the parentheses or the name that follows i.
func (f *useFinder) operandEnd(i int) int {
	if i+1 == len(f.tokens) {
		return i
	}
	return max(syntax.Closing(f.tokens, i+1), i)
}

// externDeclaration declares what the declaration at i does, within its block.
func (f *useFinder) externDeclaration(i int) int {
	d, n, err := f.parser.Declaration(f.tokens[i:])
	if err == nil {
		err = f.try(func() {
			base := f.specifiedType(d)
			for _, declarator := range d.Declarators {
				f.scope.declare(declarator.Name.Text, f.external(d, declarator, base))
			}
		})
	}
	if err != nil {
		return i // the C compiler is the judge of a body
	}
	return i + n - 1
}

func (c *Checker) external(d *syntax.Declaration, declarator *syntax.Declarator, base *cdecl.Type) entity {
	name := declarator.Name
	if e := c.file.names[name.Text]; e.function != nil || e.variable != nil {
		return e
	}
	t, a := c.declaredType(d, declarator, base)
	if a.symbol == "" {
		a.symbol = name.Text
	}
	if s := t.Underlying().Signature; s != nil {
		return entity{function: &cdecl.Function{Decl: c.newDecl(name, nil), Signature: s, Symbol: a.symbol, Spelled: name.Text, Weak: a.weak}}
	}
	return entity{variable: &cdecl.Variable{Decl: c.newDecl(name, nil), Type: t, Symbol: a.symbol, ThreadLocal: d.ThreadLocal, Weak: a.weak}}
}

func (f *useFinder) use(e entity) {
	if e.value != nil && e.value.uses != nil {
		for _, function := range e.value.uses.Functions {
			f.use(entity{function: function})
		}
		for _, variable := range e.value.uses.Variables {
			f.use(entity{variable: variable})
		}
	}
	switch {
	case e.function == nil && e.variable == nil, f.seen[e]:
		return
	case e.function != nil:
		f.uses.Functions = append(f.uses.Functions, e.function)
	default:
		f.uses.Variables = append(f.uses.Variables, e.variable)
	}
	if f.seen == nil {
		f.seen = map[entity]bool{}
	}
	f.seen[e] = true
}
