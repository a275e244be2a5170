package main

import (
	"flag"
	"fmt"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/explain"
	"github.com/ucxgen/ucxgen/manifest"
)

var explainCommand = &command{
	name:    "explain",
	args:    "[-dir DIR] [-config FILE] NAME",
	summary: "say what a C or Go name became, or why it was skipped",
	details: `
Explain gives a name's counterpart in the other language, its type or signature,
its header and the rules applied to it, each with its line in the config or the
profile. It shows a record as a table of offsets with its padding, and for a
skipped declaration the reason and the rule that would bind it.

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
		file := flags.String("config", "", "look for the rules in `FILE` (default the "+config.FileName+" nearest to each package)")
		return func(args []string) error { return runExplain(args, *dir, *file) }
	},
}

func runExplain(args []string, dir, configFile string) error {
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
	var cfg *config.Config
	if configFile != "" {
		if cfg, err = config.Load(configFile); err != nil {
			return err
		}
	}
	text, err := explain.Name(packages, cfg, args[0])
	if err != nil {
		return err
	}
	_, err = fmt.Print(text)
	return err
}
