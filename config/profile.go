package config

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed profiles/*.toml
var profileFiles embed.FS

// ProfileNames returns the names of the embedded profiles, sorted.
func ProfileNames() []string {
	names, _ := fs.Glob(profileFiles, "profiles/*.toml") // the pattern is well formed
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".toml")
	}
	return names
}

// checkProfileName returns an error that lists the profiles, unless name is one.
func checkProfileName(name string) error {
	if names := ProfileNames(); !slices.Contains(names, name) {
		return fmt.Errorf("unknown profile %q: use one of %s", name, strings.Join(names, ", "))
	}
	return nil
}

// LoadProfile returns a fresh copy of an embedded profile, as it is written.
func LoadProfile(name string) (*Package, error) {
	if err := checkProfileName(name); err != nil {
		return nil, err
	}
	return loadProfile(name)
}

// loadProfile returns a fresh copy of the one package of an embedded profile.
func loadProfile(name string) (*Package, error) {
	file := "profiles/" + name + ".toml"
	text, err := profileFiles.ReadFile(file)
	if err != nil {
		return nil, err
	}
	c, err := parse(file, text, true)
	if err != nil {
		return nil, err
	}
	if len(c.Packages) != 1 {
		return nil, fmt.Errorf("%s: a profile holds one [[package]], not %d", file, len(c.Packages))
	}
	return c.Packages[0], nil
}
