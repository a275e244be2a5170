package doxygen

import "strings"

// codeIndent is how much deeper than the prose a paragraph must be to be code.
const codeIndent = 4

func (s *scanner) endLine() {
	if s.open.kind == heading && !s.html.inHeading {
		s.begin(paragraph, "")
	}
	s.space()
}

// startLine handles the markup that depends on where in a line it stands.
func (s *scanner) startLine() {
	line := firstLine(s.rest())
	indent := indentOf(line)
	text := line[indent:]
	afterBlank := s.afterBlank
	s.afterBlank = text == "" || isRule(text) || isAlias(text)

	switch {
	case s.afterBlank:
		s.skipLine()
		// HTML's blocks end at a tag, not at a blank line.
		if !s.html.inTable && (s.open.kind != item || len(s.buf) > 0) {
			s.begin(paragraph, "")
		}
	case strings.HasPrefix(text, "```") && !strings.Contains(text[3:], "```"):
		s.skipLine()
		s.addCode(s.takeUntil("```"))
	case isDiagram(text) && (len(s.buf) == 0 || s.lastWritten() == ':' || text[0] == '+'):
		s.addCode(s.takeLines(func(line string) bool { return isDiagram(line[indentOf(line):]) }))
	case afterBlank && s.startsIndentedCode(indent, text):
		s.addCode(s.takeLines(s.inIndentedCode))
	default:
		s.pos += indent
		if afterBlank || s.open.kind == paragraph {
			s.proseIndent = indent
		}
		s.startProse(text)
	}
}

func (s *scanner) startProse(text string) {
	if number, width := listMarker(text); width > 0 && s.expectsItem(text[0]) {
		s.pos += width
		s.beginItem(number)
		return
	}
	if title := strings.TrimLeft(text, "#"); len(text)-len(title) >= 2 && strings.HasPrefix(title, " ") {
		// One # is left alone: in C comments it means "number".
		s.pos += len(text) - len(title)
		s.begin(heading, "")
		return
	}
	if text[0] == '@' {
		s.kernelDocParam()
		return
	}
	word := leadingWord(text)
	if !strings.HasPrefix(text[len(word):], ":") || strings.HasPrefix(text[len(word):], "::") {
		return
	}
	switch word {
	case "Deprecated", "DEPRECATED":
		// Further into a paragraph, or in a list, it is about something else.
		if s.open == (block{}) && len(s.buf) == 0 {
			s.pos += len(word) + len(":")
			s.begin(deprecation, "")
		}
	case "Return", "Returns":
		s.pos += len(word) + len(":")
		s.begin(result, "")
	case "Note", "NOTE", "Warning", "WARNING", "Context":
		if s.open.kind == paragraph || s.kernelDoc {
			s.begin(paragraph, "")
		}
	}
}

// listMarker returns the width of the bullet or number that starts text, or 0.
func listMarker(text string) (number string, width int) {
	for _, bullet := range [...]string{"- ", "* ", "+ ", "• ", "-# "} {
		if strings.HasPrefix(text, bullet) {
			return "", len(bullet)
		}
	}
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	if n > 0 && (strings.HasPrefix(text[n:], ". ") || strings.HasPrefix(text[n:], ") ")) {
		return text[:n], n + len(". ")
	}
	return "", 0
}

// expectsItem tells a list from a sentence that was wrapped before "+ 1" or "0. Then".
func (s *scanner) expectsItem(marker byte) bool {
	return marker == '-' || s.open.kind == item || isOneOf(s.lastWritten(), "\x00.:")
}

// isRule reports whether text is a line drawn across the comment.
func isRule(text string) bool {
	return len(text) >= 3 && isOneOf(text[0], "-=*_~#/") && strings.Trim(text, text[:1]) == ""
}

// isAlias reports whether text is a lone command that the library defines in its
// Doxyfile. What it stands for is not in the header.
func isAlias(text string) bool {
	name := text[1:]
	if text[0] != '\\' || len(name) < 3 || leadingWord(name) != name {
		return false
	}
	_, known := commands[name]
	return !known
}

// isDiagram reports whether text is a line of a drawn box or a Markdown table.
func isDiagram(text string) bool {
	return strings.HasPrefix(text, "+--") || strings.HasPrefix(text, "+==") ||
		strings.HasPrefix(text, "|") && strings.Contains(text[1:], "|")
}

// startsIndentedCode reports whether the paragraph at the position is set off as
// code. Under an item or a note, an indented paragraph only continues it.
func (s *scanner) startsIndentedCode(indent int, text string) bool {
	if indent < s.proseIndent+codeIndent || len(s.blocks) == 0 || s.html.inTable || len(s.html.lists) > 0 {
		return false
	}
	if last := s.blocks[len(s.blocks)-1]; last.kind != paragraph || last.label != "" {
		return false
	}
	if _, width := listMarker(text); width > 0 || isOneOf(text[0], `@\<`) {
		return false
	}
	// Some styles indent the first line of each paragraph of prose.
	_, after, _ := strings.Cut(s.rest(), "\n")
	return s.inIndentedCode(firstLine(after))
}

func (s *scanner) inIndentedCode(line string) bool {
	return line == "" || indentOf(line) >= s.proseIndent+codeIndent
}

// takeLines consumes this line and those after it that satisfy ok, but not the
// last line break.
func (s *scanner) takeLines(ok func(line string) bool) string {
	start := s.pos
	s.skipLine()
	for s.pos < len(s.src) && ok(firstLine(s.src[s.pos+1:])) {
		s.pos++
		s.skipLine()
	}
	return s.src[start:s.pos]
}

// caretMark drops the marks that some headers put on their testable statements:
// a caret before a sentence, or ^( and )^ round a passage.
func (s *scanner) caretMark() bool {
	switch {
	case s.at(0) == ')':
		if !s.caretGroup || !s.accept(")^") {
			return false
		}
		s.caretGroup = false
	case !isBlank(s.at(-1)) && !isOneOf(s.at(-1), ">(") || !isOneOf(s.lastWritten(), "\x00.:;)"):
		return false
	case s.at(1) == '(' && (isUpper(s.at(2)) || isOneOf(s.at(2), "<[")):
		s.pos += len("^(")
		s.caretGroup = true
	case isUpper(s.at(1)) && (isWordByte(s.at(2)) || s.at(1) == 'A'):
		s.pos++
	default:
		return false
	}
	return true
}
