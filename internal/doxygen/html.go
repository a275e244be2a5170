package doxygen

import (
	"html"
	"strconv"
	"strings"
)

// htmlState is the elements that are open.
type htmlState struct {
	lists     []htmlList
	inTable   bool
	inHeading bool
	href      string // of the open <a>
}

type htmlList struct {
	ordered bool
	items   int
}

type tag struct {
	name       string // in lower case
	attributes string
	closing    bool
	width      int
}

// parseTag reads the tag that starts text. Attributes must have an = among them,
// so that "a <b and c> d" is not one.
func parseTag(text string) (tag, bool) {
	inside, _, closed := strings.Cut(text[1:min(len(text), lookahead)], ">")
	t := tag{width: len(inside) + len("<>")}
	inside, t.closing = strings.CutPrefix(inside, "/")
	name := leadingWord(inside)
	t.name, t.attributes = strings.ToLower(name), strings.TrimRight(inside[len(name):], " /")
	plain := t.attributes == "" || isBlank(t.attributes[0]) && strings.Contains(t.attributes, "=")
	return t, closed && plain
}

// isStyle reports whether a tag only changes how text looks.
func (t tag) isStyle() bool {
	switch t.name {
	case "b", "big", "center", "cite", "code", "em", "font", "i", "kbd", "small", "span",
		"strong", "sub", "tbody", "thead", "tt", "u", "var":
		return true
	}
	return false
}

// tag handles an HTML tag. Any other word in angle brackets is a placeholder or
// a header's name, and stays.
func (s *scanner) tag() bool {
	t, ok := parseTag(s.rest())
	if !ok {
		return false
	}
	s.pos += t.width
	if t.isStyle() || s.textTag(t) || s.listTag(t) || s.tableTag(t) {
		return true
	}
	s.pos -= t.width
	return false
}

func (s *scanner) textTag(t tag) bool {
	switch t.name {
	case "br":
		s.lineBreak()
	case "p", "blockquote", "div", "hr":
		if s.html.inTable || s.open.kind == item && len(s.html.lists) > 0 {
			s.space()
		} else {
			s.begin(paragraph, "")
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.html.inHeading = !t.closing
		s.beginOrEnd(t, heading)
	case "pre":
		if !t.closing {
			s.addCode(plainText(s.takeUntil("</pre>")))
		}
	case "sup":
		if !t.closing {
			s.write("^")
		}
	case "a":
		if t.closing && strings.Contains(s.html.href, "://") {
			s.writeWords(" (" + s.html.href + ")")
		}
		_, value, _ := strings.Cut(t.attributes, "href=")
		s.html.href, _, _ = strings.Cut(strings.TrimPrefix(value, `"`), `"`)
	default:
		return false
	}
	return true
}

func (s *scanner) beginOrEnd(t tag, kind blockKind) {
	if t.closing {
		kind = paragraph
	}
	s.begin(kind, "")
}

func (s *scanner) listTag(t tag) bool {
	lists := s.html.lists
	switch t.name {
	case "ul", "ol", "dl":
		if !t.closing {
			s.html.lists = append(s.html.lists, htmlList{ordered: t.name == "ol"})
		} else if len(lists) > 0 {
			s.html.lists = lists[:len(lists)-1]
			s.begin(paragraph, "")
		}
	case "li", "dt":
		if t.closing {
			break
		}
		number := ""
		if n := len(lists); n > 0 && lists[n-1].ordered {
			lists[n-1].items++
			number = strconv.Itoa(lists[n-1].items)
		}
		s.beginItem(number)
	case "dd":
		if !t.closing && !isOneOf(s.lastWritten(), "\x00:") {
			s.attach(":")
		}
		s.space()
	default:
		return false
	}
	return true
}

// tableTag makes each row a list item, which keeps its links and can wrap.
func (s *scanner) tableTag(t tag) bool {
	switch t.name {
	case "table":
		s.html.inTable = !t.closing
		s.begin(paragraph, "")
	case "caption":
		s.begin(paragraph, "")
	case "tr":
		s.beginOrEnd(t, item)
	case "td", "th":
		if !t.closing && len(s.buf) > 0 {
			s.writeWords(" | ")
		}
	default:
		return false
	}
	return true
}

// plainText returns the content of <pre> without its styles and entities.
func plainText(text string) string {
	var out strings.Builder
	for text != "" {
		piece, width := text[:1], 1
		switch text[0] {
		case '<':
			if t, ok := parseTag(text); ok && t.isStyle() {
				piece, width = "", t.width
			}
		case '&':
			if value, n := parseEntity(text); n > 0 {
				piece, width = value, n
			}
		}
		out.WriteString(piece)
		text = text[width:]
	}
	return out.String()
}

func (s *scanner) entity() bool {
	value, width := parseEntity(s.rest())
	s.pos += width
	s.writeWords(value)
	return width > 0
}

// parseEntity returns the text and width of the entity that starts text, if any.
func parseEntity(text string) (value string, width int) {
	width = len("&")
	if strings.HasPrefix(text, "&#") {
		width++
	}
	width += len(leadingWord(text[width:]))
	if !strings.HasPrefix(text[width:], ";") {
		return "", 0
	}
	width++
	if text[:width] == "&tm;" { // Doxygen's own
		return "™", width
	}
	value = html.UnescapeString(text[:width])
	// HTML would find &para in "&params;".
	if len(value) > 1 && strings.HasSuffix(value, ";") {
		return "", 0
	}
	return clean(value), width
}
