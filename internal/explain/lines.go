package explain

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/manifest"
)

// configsOf returns the tables that may hold a package's rules: the user's, if
// its config is to be found, and its profile's. cfg is nil unless the user named one.
func configsOf(pkg manifest.Package, cfg *config.Config) []*config.Package {
	var found []*config.Package
	if cfg == nil {
		cfg = nearestConfig(pkg.Dir)
	}
	for _, p := range cfg.Packages {
		if p.Name == pkg.Package || p.Name == "" && p.Profile == pkg.Package {
			found = append(found, p)
		}
	}
	if profile, err := config.LoadProfile(pkg.Profile); err == nil {
		found = append(found, profile)
	}
	return found
}

// nearestConfig returns the config in dir or the closest folder above it. Explaining
// goes on without one, so it is empty if there is none that can be read.
func nearestConfig(dir string) *config.Config {
	for {
		if cfg, err := config.Load(filepath.Join(dir, config.FileName)); err == nil {
			return cfg
		}
		parent := filepath.Join(dir, "..")
		here, err := os.Stat(dir)
		if above, aboveErr := os.Stat(parent); err != nil || aboveErr != nil || os.SameFile(here, above) {
			return &config.Config{}
		}
		dir = parent
	}
}

// lineOf says where the rule behind e.Rules[i] is written, or "" if there is no such rule.
func (e *entry) lineOf(i int) string {
	if i >= len(e.RuleKeys) || e.RuleKeys[i] == "" {
		return ""
	}
	for _, p := range e.configs() {
		if pos, ok := rules.Locate(p, e.RuleKeys[i]); ok {
			pos.Col = 0
			return pos.String()
		}
	}
	return "not found in the config: " + strings.Join(strings.Fields(strings.ReplaceAll(e.RuleKeys[i], "/", " ")), " ")
}
