package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// findObsolete finds the files that an earlier run wrote and this one does not.
// The marker alone is no proof, as someone may have copied a file to edit it.
func (p *Plan) findObsolete() error {
	entries, err := os.ReadDir(p.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		_, isWanted := p.files[name]
		isSource := slices.Contains([]string{".go", ".c", ".h"}, filepath.Ext(name)) && entry.Type().IsRegular()
		isStaged := strings.HasPrefix(name, stagedPrefix) // Apply sweeps these up
		if isWanted || isStaged || !isSource || p.Previous != nil && !slices.Contains(p.Previous.Files, name) {
			continue
		}
		text, err := os.ReadFile(p.path(name))
		switch {
		case err != nil:
			return err
		case !isGenerated(text):
		case p.Previous != nil || p.isOurName(name):
			p.Obsolete = append(p.Obsolete, name)
		default:
			p.Unlisted = append(p.Unlisted, name)
		}
	}
	return nil
}

var (
	targetSuffix = regexp.MustCompile(`(_linux)?_(amd64|arm64)\b`)

	// optionalFile matches the files that a package has only while its headers need them.
	optionalFile = regexp.MustCompile(`^ucxgen_((assert|calls|constants|enums|inline|types|symbols|unavailable|purego_(calls|shims)|` +
		`support_(call|callback|check|enum|format|load|memory|scanned|sentinel|` +
		`callback_panic|library|unavailable|purego_(call|callback|format|load|startup)))\.go|shims\.c)$`)
)

// isOurName reports whether ucxgen gives files that name. It stands in for the
// list of a manifest that is missing or damaged.
func (p *Plan) isOurName(name string) bool {
	shared := targetSuffix.ReplaceAllString(name, "")
	for wanted := range p.files {
		if targetSuffix.ReplaceAllString(wanted, "") == shared {
			return true
		}
	}
	return optionalFile.MatchString(shared)
}
