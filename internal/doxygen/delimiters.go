package doxygen

import "strings"

// stripDelimiters returns the lines of a comment without its markers, its margin
// of stars, its common indentation or spaces at their ends.
func stripDelimiters(comment string) string {
	lines := make([]string, 0, strings.Count(comment, "\n")+1)
	for {
		comment = strings.TrimLeft(comment, " \n")
		switch {
		case comment == "":
			return strings.Join(lines, "\n")
		case strings.HasPrefix(comment, "//"):
			lines, comment = appendLineComments(lines, comment)
		default:
			var body string
			body, comment, _ = strings.Cut(strings.TrimPrefix(comment, "/*"), "*/")
			lines = appendBlockComment(lines, body)
		}
	}
}

// appendLineComments takes the // lines at the start of text and returns the rest.
func appendLineComments(lines []string, text string) (_ []string, rest string) {
	start := len(lines)
	for strings.HasPrefix(text, "//") {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		lines = append(lines, strings.TrimRight(trimOpener(line[len("//"):], "/"), " "))
		text = strings.TrimLeft(text, " ")
	}
	dedent(lines[start:])
	return lines, text
}

func appendBlockComment(lines []string, body string) []string {
	if bare := strings.TrimRight(body, "*"); strings.HasSuffix(bare, " ") || strings.HasSuffix(bare, "\n") {
		body = bare // it closed with **/
	}
	first, rest, multiline := strings.Cut(body, "\n")
	lines = append(lines, strings.Trim(trimOpener(first, "*"), " "))
	if !multiline {
		return lines
	}
	start := len(lines)
	margin := -1 // the column of the stars
	if text := strings.TrimLeft(rest, "\n"); strings.HasPrefix(text[indentOf(text):], "*") {
		margin = indentOf(text)
	}
	for line := range strings.SplitSeq(rest, "\n") {
		if margin >= 0 {
			line = trimMargin(line, margin)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	dedent(lines[start:])
	return lines
}

// trimOpener removes what makes /* or // a Doxygen opener: /**, /*!, ///< and so on.
func trimOpener(text, repeated string) string {
	rest := strings.TrimPrefix(strings.TrimLeft(text, repeated), "!")
	if rest == text {
		return text
	}
	return strings.TrimPrefix(rest, "<")
}

// trimMargin removes the stars that start a line. A line may lack them, as code
// samples often do, and then a star out of line is a dereference.
func trimMargin(line string, margin int) string {
	indent := indentOf(line)
	text := strings.TrimLeft(line[indent:], "*")
	starred := len(text) < len(line)-indent
	if starred && (indent == margin || text == "" || text[0] == ' ') {
		return text
	}
	return line[min(indent, margin+1):]
}

// dedent removes the indentation that all lines with any text share.
func dedent(lines []string) {
	common := -1
	for _, line := range lines {
		if n := indentOf(line); line != "" && (common < 0 || n < common) {
			common = n
		}
	}
	for i, line := range lines {
		if line != "" {
			lines[i] = line[common:]
		}
	}
}

func indentOf(line string) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}
