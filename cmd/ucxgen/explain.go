package main

import (
	"flag"
	"fmt"

	"github.com/ucxgen/ucxgen/internal/explain"
	"github.com/ucxgen/ucxgen/manifest"
)

var explainCommand = &command{
	name:    "explain",
	args:    "[-dir DIR] NAME",
	summary: "say what a C or Go name became, or why it was skipped",
	details: `
Explain gives a name's counterpart in the other language, its type or signature,
its header and the rules applied to it. It shows a record as a table of offsets
with its padding, and for a skipped declaration the reason and the rule that would
bind it.

NAME is a C name in any of its spellings, a Go name with or without its package,
or record.member. The exit code is 1 if no generated package has it.`,
	examples: []string{
		"ucxgen explain ucp_worker_create",
		"ucxgen explain verbs.PortAttr",
		"ucxgen explain ibv_wc.imm_data",
		"ucxgen explain -dir bindings cuMemAlloc_v2",
	},
	setup: func(flags *flag.FlagSet) func([]string) error {
		dir := flags.String("dir", ".", "look for generated packages in and under `DIR`")
		return func(args []string) error { return runExplain(args, *dir) }
	},
}

func runExplain(args []string, dir string) error {
	// "struct ibv_wc" needs no quotes.
	if len(args) == 2 && (args[0] == "struct" || args[0] == "union" || args[0] == "enum") {
		args = []string{args[0] + " " + args[1]}
	}
	if len(args) != 1 || args[0] == "" {
		return usageErrorf("want one name")
	}
	packages, err := manifest.Find(dir)
	if err != nil {
		return err
	}
	text, err := explain.Name(packages, args[0])
	if err != nil {
		return err
	}
	_, err = fmt.Print(text)
	return err
}
