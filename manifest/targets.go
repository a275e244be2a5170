package manifest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// AddTarget records the declarations of one target. Those of the first become
// Decls, and of each later one only the difference is kept, in Variants.
func (m *Manifest) AddTarget(target string, decls []Decl) {
	if !slices.Contains(m.Targets, target) {
		m.Targets = append(m.Targets, target)
	}
	if target == m.Targets[0] {
		m.Decls = decls
		return
	}

	var variant Variant
	first, other := byKey(m.Decls), byKey(decls)
	for _, d := range decls {
		if key := d.Key(); !reflect.DeepEqual(first[key], other[key]) {
			variant.Decls = append(variant.Decls, d)
		}
	}
	for _, d := range m.Decls {
		if key := d.Key(); other[key] == nil {
			variant.Absent = append(variant.Absent, key)
		}
	}

	delete(m.Variants, target)
	if variant.Decls == nil && variant.Absent == nil {
		return
	}
	if m.Variants == nil {
		m.Variants = map[string]Variant{}
	}
	m.Variants[target] = variant
}

// For returns the declarations of one of m's targets, in the order of the first
// target and then those that it lacks. The empty target means the first.
func (m *Manifest) For(target string) ([]Decl, error) {
	if target != "" && !slices.Contains(m.Targets, target) {
		return nil, fmt.Errorf("package %s was not generated for %s, but for %s",
			m.Package, target, strings.Join(m.Targets, " and "))
	}
	variant, ok := m.Variants[target]
	if !ok {
		return m.Decls, nil
	}

	// A key stays in replacements once used, with nothing more to put in.
	replacements := byKey(variant.Decls)
	for _, key := range variant.Absent {
		replacements[key] = nil
	}
	decls := make([]Decl, 0, len(m.Decls))
	for _, d := range slices.Concat(m.Decls, variant.Decls) {
		key := d.Key()
		if replacement, ok := replacements[key]; ok {
			decls = append(decls, replacement...)
			replacements[key] = nil
		} else {
			decls = append(decls, d)
		}
	}
	return decls, nil
}

// byKey groups decls, so that none is lost should two share a key.
func byKey(decls []Decl) map[string][]Decl {
	groups := make(map[string][]Decl, len(decls))
	for _, d := range decls {
		key := d.Key()
		groups[key] = append(groups[key], d)
	}
	return groups
}
