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

// explain turns cc's messages, one a line, into an error of ours. It returns nil
// if they only mean that some probes failed.
func (p *preprocessor) explain(messages string) error {
	for message := range strings.SplitSeq(messages, "\n") {
		pos, name, line := p.pos(), "", 0
		if match := ccMessage.FindStringSubmatch(message); match != nil {
			name, message = match[1], match[3]
			line, _ = strconv.Atoi(match[2]) // it is all digits
		}
		text := reword(message)
		switch h := p.headerByName(name); {
		case h != nil:
			pos = h.LinePos(cmp.Or(h.renumbered[line], line))
		case name == probeSource && line <= len(p.probes) && text != tooMuchWork:
			p.probes[line-1].result.Problem = "cannot be expanded: " + text
			continue
		}
		return diag.Errorf(pos, "%s", text)
	}
	return nil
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
