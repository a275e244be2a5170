package cpp

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
)

const tooMuchWork = "macro expansion exceeds the limit: a macro here may grow exponentially"

var ccMessage = regexp.MustCompile(`^([^:]+):(\d+)(?::\d+)?: (.*)$`)

// explain turns the first of cc's messages, which come one a line, into an error of ours.
func (p *preprocessor) explain(messages string) error {
	pos := p.pos()
	message, _, _ := strings.Cut(messages, "\n")
	if match := ccMessage.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[2]) // it is all digits
		if h := p.headerByName(match[1]); h != nil {
			pos = h.LinePos(cmp.Or(h.renumbered[line], line))
		}
		message = match[3]
	}
	return diag.Errorf(pos, "%s", reword(message))
}

func reword(message string) string {
	switch {
	case strings.Contains(message, "expansion limit"):
		return tooMuchWork
	case strings.HasPrefix(message, "unterminated argument list") && !strings.Contains(message, "$"), message == "too many macro arguments":
		return message
	case message == "expected string-literal":
		return "_Pragma expects a string"
	default:
		return "invalid condition or pragma"
	}
}

// explainPanic stands in for the messages that are lost when cc panics.
func (p *preprocessor) explainPanic() error {
	if p.err != nil {
		return p.err
	}
	return diag.Errorf(p.pos(), "cannot preprocess this line")
}
