package doxygen

import "strings"

// This file keeps a header's text from meaning anything to gofmt, the go
// command, cgo or a linter. Wrapping avoids most cases by breaking elsewhere;
// only what starts a paragraph or a line of code has to be altered.

// canStartLine reports whether a wrapped line may start with text.
func canStartLine(text string) bool {
	_, marker := listMarker(text)
	return marker == 0 && !isDirective(text) && !isDirectiveWord(text)
}

// isDirective reports whether some tool acts on text, however it is indented.
func isDirective(text string) bool {
	for _, prefix := range [...]string{"+build", "go:", "#cgo", "Deprecated:"} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// isDirectiveWord reports whether text starts with a directive that is also
// English, and only one space away from being acted on.
func isDirectiveWord(text string) bool {
	return strings.HasPrefix(text, "export ") || strings.HasPrefix(text, "line ")
}

// defuseStart makes text safe to start a paragraph.
func defuseStart(text string) string {
	switch {
	case isDirectiveWord(text):
		return capitalize(text)
	case strings.HasPrefix(text, "# "):
		return glueFirstWord(text) // not a heading
	}
	return quoteDirective(text)
}

// quoteDirective puts the first word of text in quotes if it is a directive.
func quoteDirective(text string) string {
	if !isDirective(text) {
		return text
	}
	word, _, _ := strings.Cut(text, " ")
	return `"` + word + `"` + text[len(word):]
}

// glueFirstWord puts a no-break space after the first word, which looks the same
// but is no longer a marker to Go.
func glueFirstWord(text string) string {
	indent := indentOf(text)
	return text[:indent] + strings.Replace(text[indent:], " ", "\u00a0", 1)
}

// defuseLinkDefinition alters "[text]: URL", which gofmt would move to the end.
func defuseLinkDefinition(text string) string {
	if strings.HasPrefix(text, "[") && strings.Contains(text, "://") {
		return strings.ReplaceAll(text, "]: ", "] - ")
	}
	return text
}

// defuseGeneratedMarker alters the sentence that marks a file as generated.
func defuseGeneratedMarker(line string) string {
	return strings.ReplaceAll(line, "DO NOT EDIT", "do not edit")
}

// curlQuotes replaces doubled quotes as gofmt does.
func curlQuotes(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "``", "“"), "''", "”")
}
