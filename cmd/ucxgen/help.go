package main

import (
	"flag"
	"fmt"
	"strings"
)

// overview returns the help for ucxgen as a whole.
func overview() string {
	var b strings.Builder
	b.WriteString("Ucxgen generates Go bindings from C headers.\n\nUsage: ucxgen COMMAND [arguments]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(&b, "  %-10s%s\n", c.name, c.summary)
	}
	b.WriteString("\nRun 'ucxgen help COMMAND' for a command's flags and examples.\n")
	b.WriteString("The exit code is 0 on success, 1 on a failure or finding, and 2 on bad usage.\n")
	return b.String()
}

// help returns the help for one command, whose flags have been declared.
func (c *command) help(flags *flag.FlagSet) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%s\n", strings.TrimSpace("Usage: ucxgen "+c.name+" "+c.args), strings.TrimSpace(c.details))

	var defaults strings.Builder
	flags.SetOutput(&defaults)
	flags.PrintDefaults()
	if defaults.Len() > 0 {
		fmt.Fprintf(&b, "\nFlags:\n%s", &defaults)
	}

	b.WriteString("\nExamples:\n")
	for _, example := range c.examples {
		fmt.Fprintf(&b, "  %s\n", example)
	}
	return b.String()
}
