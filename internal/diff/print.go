package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// Summary counts the changes in one line, such as "3 changes, 1 breaking (1
// resized, 2 added)". It is empty if there are none.
func (r *Report) Summary() string {
	if len(r.Changes) == 0 {
		return ""
	}
	counts := map[Action]int{}
	for _, c := range r.Changes {
		counts[c.Action]++
	}
	var parts []string
	for _, action := range actions {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[action], action))
		}
	}
	noun := "changes"
	if len(r.Changes) == 1 {
		noun = "change"
	}
	return fmt.Sprintf("%d %s, %d breaking (%s)", len(r.Changes), noun, r.Breaking(), strings.Join(parts, ", "))
}

// Text lists the changes under a heading for each package's breaking
// and compatible ones, and ends with the summary.
func (r *Report) Text() string {
	var text strings.Builder
	heading := ""
	for _, c := range r.Changes {
		if next := c.heading(); next != heading {
			if heading != "" {
				text.WriteString("\n")
			}
			heading = next
			text.WriteString(heading + "\n")
		}
		fmt.Fprintf(&text, "  %-10s %s\n", c.Action, c.describe())
	}
	if heading != "" {
		text.WriteString("\n")
	}
	text.WriteString(cmp.Or(r.Summary(), "no changes") + "\n")
	return text.String()
}

// WriteJSON writes the changes as one JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Breaking int      `json:"breaking"`
		Changes  []Change `json:"changes"`
	}{r.Breaking(), append([]Change{}, r.Changes...)})
}

func (c Change) heading() string {
	if c.Breaking {
		return "Breaking changes in " + c.Package + ":"
	}
	return "Compatible changes in " + c.Package + ":"
}

// longValues is the length beyond which two values are easier to compare one above the other.
const longValues = 80

// describe returns the names and the detail, as in "struct foo (Foo): size 8 -> 16".
func (c Change) describe() string {
	var text string
	switch {
	case c.C == "":
		text = c.Kind + " " + c.Go
	case c.Go == "":
		text = c.C
	default:
		text = c.C + " (" + c.Go + ")"
	}
	if len(c.Targets) > 0 {
		text += " on " + strings.Join(c.Targets, ", ")
	}
	before, after := cmp.Or(c.Old, "none"), cmp.Or(c.New, "none")
	switch {
	case c.What == "":
		return text
	case c.What == "skipped":
		return text + ": skipped: " + c.New
	case len(before)+len(after) > longValues:
		return fmt.Sprintf("%s: %s\n%18s %s\n%18s %s", text, c.What, "was", before, "now", after)
	}
	return fmt.Sprintf("%s: %s %s -> %s", text, c.What, before, after)
}
