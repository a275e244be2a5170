package doxygen

import "strings"

// word handles a word of prose, which becomes a link if it is a C name that
// cannot be taken for English.
func (s *scanner) word() {
	name := qualifiedName(s.rest())
	before := s.at(-1)
	s.pos += len(name)
	// After anything else, it is part of a path, a URL or an expression.
	standsAlone := isBlank(before) || isOneOf(before, "([{\"'`,|*>^") && s.at(-len(name)-2) != '-'
	marked := strings.HasPrefix(s.rest(), "()") || before == '[' && s.at(0) == ']'
	if !standsAlone || !marked && !looksLikeSymbol(name) || !s.writeLink(name) {
		s.write(name)
	}
}

// qualifiedName returns the name, such as a, a.b or a::b, that starts text.
func qualifiedName(text string) string {
	n := len(leadingWord(text))
	for n > 0 && n < len(text) {
		next := n + 1
		if strings.HasPrefix(text[n:], "::") {
			next++
		} else if text[n] != '.' {
			break
		}
		member := leadingWord(text[next:])
		if member == "" {
			break
		}
		n = next + len(member)
	}
	return text[:n]
}

// looksLikeSymbol reports whether name has an underscore, a :: or mixed case.
func looksLikeSymbol(name string) bool {
	lower, innerUpper := false, false
	for i := range len(name) {
		c := name[i]
		if c == '_' || c == ':' {
			return true
		}
		lower = lower || isLower(c)
		innerUpper = innerUpper || i > 0 && isUpper(c)
	}
	return lower && innerUpper
}

// sigil handles the names that a mark makes into references: Doxygen's ::name
// and #name, and kernel-doc's %NAME and &struct name.
func (s *scanner) sigil() bool {
	start, mark := s.pos, s.at(0)
	if isWordByte(s.at(-1)) || mark == ':' && s.at(1) != ':' {
		return false
	}
	s.pos++
	certain := mark == ':' && s.accept(":") || mark == '&' && s.acceptTagKeyword()
	name := qualifiedName(s.rest())
	s.pos += len(name)
	switch {
	case name == "" || isDigit(name[0]):
	case (certain || mark == '#' || mark == '%' && isUpper(name[0])) && s.writeLink(name):
		return true
	case certain:
		s.write(strings.TrimLeft(s.src[start:s.pos], ":&"))
		return true
	}
	s.pos = start
	return false
}

// symbolRef handles `name` or `name "text"`, which follows \ref.
func (s *scanner) symbolRef() {
	s.skipToArgument()
	s.accept("::")
	name := qualifiedName(s.rest())
	s.pos += len(name)
	text := s.linkText()
	switch goName := s.goName(name); {
	case text == "" || strings.TrimSuffix(text, "()") == name:
		if !s.writeLink(name) {
			s.write(name)
		}
	case goName == "":
		s.writeWords(text)
	default:
		s.writeWords(text)
		s.space()
		s.write("([" + goName + "])")
	}
}

// linkText consumes the quoted text of a reference, if it has one.
func (s *scanner) linkText() string {
	start := s.pos
	s.accept("()")
	s.skipToArgument()
	if s.pos > start && s.accept(`"`) {
		if text, _, closed := strings.Cut(s.near(), `"`); closed {
			s.pos += len(text) + len(`"`)
			return strings.Trim(text, " \n")
		}
	}
	s.pos = start
	return ""
}

// paramRef handles the word after \p or \a. Authors use them for any C name.
func (s *scanner) paramRef() {
	s.skipToArgument()
	s.write(s.takeWhile(func(c byte) bool { return c == '*' }))
	name := leadingWord(s.rest())
	if goName := s.lookUpParam(name); goName != "" && (goName != name || !looksLikeSymbol(name)) {
		s.pos += len(name)
		s.write(goName)
	}
}

// kernelDocRef handles @name. Unless it names a parameter, the @ is just text.
func (s *scanner) kernelDocRef(name string) bool {
	if !s.kernelDoc && s.lookUpParam(name) == "" {
		return false
	}
	s.pos += len("@") + len(name)
	s.write(s.paramName(name))
	return true
}

// writeLink writes a link for the name just consumed, if it has a Go name.
func (s *scanner) writeLink(name string) bool {
	goName := s.goName(name)
	if goName == "" {
		return false
	}
	s.accept("()")
	if s.lastWritten() == '[' && s.at(0) == ']' {
		s.write(goName)
		return true
	}
	s.buf = append(append(append(s.buf, '['), goName...), ']')
	return true
}

func (s *scanner) linkOrName(name string) string {
	if goName := s.goName(name); goName != "" {
		return "[" + goName + "]"
	}
	return name
}

func (s *scanner) goName(cName string) string {
	if s.opts.Link == nil || cName == "" {
		return ""
	}
	return s.opts.Link(cName)
}

func (s *scanner) paramName(cName string) string {
	if goName := s.lookUpParam(cName); goName != "" {
		return goName
	}
	return cName
}

func (s *scanner) lookUpParam(cName string) string {
	if s.opts.Param == nil || cName == "" {
		return ""
	}
	return s.opts.Param(cName)
}
