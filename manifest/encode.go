package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Encode returns m as JSON with one header or declaration a line, so that a
// version control diff shows just what changed. Equal manifests give equal bytes.
func Encode(m *Manifest) ([]byte, error) {
	e := newEncoder()
	e.WriteString("{")
	writeKey(e, "format", m.Format)
	writeKey(e, "package", m.Package)
	if m.Profile != "" {
		writeKey(e, "profile", m.Profile)
	}
	writeKey(e, "targets", orEmpty(m.Targets))
	writeKey(e, "files", orEmpty(m.Files))
	writeKey(e, "includes", orEmpty(m.Includes))
	writeOptionalKey(e, "optional_includes", m.OptionalIncludes)
	writeOptionalKey(e, "cflags", m.CFlags)
	writeOptionalKey(e, "pkg_config", m.PkgConfig)
	writeOptionalKey(e, "search_dirs", m.SearchDirs)
	writeOptionalKey(e, "helpers", m.Helpers)
	writeLines(e, "headers", m.Headers)
	e.WriteString(",\n")
	if len(m.NewestHeaders) > 0 {
		writeLines(e, "newest_headers", m.NewestHeaders)
		e.WriteString(",\n")
	}
	writeLines(e, "decls", m.Decls)
	writeVariants(e, m.Variants)
	e.WriteString("}\n")
	if e.err != nil {
		return nil, fmt.Errorf("encoding the manifest of %s: %w", m.Package, e.err)
	}
	return e.Bytes(), nil
}

// encoder is a buffer that also takes JSON values, and keeps the first error.
type encoder struct {
	bytes.Buffer
	json *json.Encoder
	err  error
}

func newEncoder() *encoder {
	e := &encoder{}
	e.json = json.NewEncoder(&e.Buffer)
	e.json.SetEscapeHTML(false) // <stdio.h> and 1 << 3 should read as they do in C
	return e
}

func writeValue[T any](e *encoder, value T) {
	if e.err != nil {
		return
	}
	if e.err = e.json.Encode(value); e.err == nil {
		e.Truncate(e.Len() - len("\n"))
	}
}

func writeKey[T any](e *encoder, key string, value T) {
	e.WriteString(`"` + key + `": `)
	writeValue(e, value)
	e.WriteString(",\n")
}

func writeOptionalKey[T any](e *encoder, key string, list []T) {
	if len(list) > 0 {
		writeKey(e, key, list)
	}
}

// writeLines writes key and a list with one item a line.
func writeLines[T any](e *encoder, key string, items []T) {
	e.WriteString(`"` + key + `": [`)
	for i := range items {
		if i > 0 {
			e.WriteString(",")
		}
		e.WriteString("\n")
		writeValue(e, &items[i])
	}
	if len(items) > 0 {
		e.WriteString("\n")
	}
	e.WriteString("]")
}

func writeVariants(e *encoder, variants map[string]Variant) {
	if len(variants) == 0 {
		return
	}
	e.WriteString(",\n" + `"variants": {`)
	for i, target := range slices.Sorted(maps.Keys(variants)) {
		if i > 0 {
			e.WriteString(",")
		}
		e.WriteString("\n")
		writeValue(e, target)
		e.WriteString(": {")
		writeLines(e, "decls", variants[target].Decls)
		if absent := variants[target].Absent; len(absent) > 0 {
			e.WriteString(",\n")
			writeLines(e, "absent", absent)
		}
		e.WriteString("}")
	}
	e.WriteString("}")
}

// orEmpty keeps null out of the file.
func orEmpty(list []string) []string {
	if list == nil {
		return []string{}
	}
	return list
}
