package ucxgen

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/emit"
	"github.com/ucxgen/ucxgen/internal/output"
	"github.com/ucxgen/ucxgen/internal/reach"
	"github.com/ucxgen/ucxgen/manifest"
)

// assemble makes one package of what the tasks made for their targets.
func (j *job) assemble() (*Package, error) {
	byArch := map[string][]emit.File{}
	for _, t := range j.tasks {
		byArch[t.target.Arch()] = t.files
	}
	files, err := mergeTargets(byArch)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, j.bundle.Files)
	m := j.manifest(slices.Sorted(maps.Keys(files)))
	if files[manifest.FileName], err = manifest.Encode(m); err != nil {
		return nil, err
	}
	return &Package{Name: j.config.Name, Dir: j.dir, ImportPath: j.importPath, Files: files, Manifest: m}, nil
}

func (j *job) manifest(files []string) *manifest.Manifest {
	m := &manifest.Manifest{
		Format:     manifest.Format,
		Package:    j.config.Name,
		Profile:    j.config.Profile,
		Files:      files,
		Includes:   j.tasks[0].includes,
		CFlags:     j.cflags,
		PkgConfig:  j.config.PkgConfig,
		SearchDirs: j.config.SearchDirs,
	}
	for _, t := range j.tasks {
		m.AddTarget(string(t.target), t.output.Decls)
		m.Headers = append(m.Headers, t.headers...)
		for _, helper := range reach.Helpers(t.output.Package) {
			if !slices.Contains(m.Helpers, helper) {
				m.Helpers = append(m.Helpers, helper)
			}
		}
	}
	slices.SortStableFunc(m.Headers, func(a, b manifest.Header) int { return cmp.Compare(a.Name, b.Name) })
	m.Headers = slices.Compact(m.Headers)
	return m
}

func (j *job) warnings() []*diag.Error {
	var warnings []*diag.Error
	for _, t := range j.tasks {
		warnings = append(warnings, t.warnings...)
	}
	return warnings
}

// mergeTargets shares the files that are equal on every architecture, and names
// each of the others for its own.
func mergeTargets(byArch map[string][]emit.File) (map[string][]byte, error) {
	arches := slices.Sorted(maps.Keys(byArch))
	merged := map[string][]byte{}
	for _, arch := range arches {
		for _, file := range byArch[arch] {
			name, users := file.Name, arches
			if !isShared(file, byArch) {
				ext := path.Ext(name)
				name, users = strings.TrimSuffix(name, ext)+"_linux_"+arch+ext, []string{arch}
			}
			content, err := constrain(file, users)
			if err != nil {
				return nil, err
			}
			merged[name] = content
		}
	}
	return merged, nil
}

func isShared(file emit.File, byArch map[string][]emit.File) bool {
	isSame := func(other emit.File) bool { return other.Name == file.Name && bytes.Equal(other.Content, file.Content) }
	for _, files := range byArch {
		if !slices.ContainsFunc(files, isSame) {
			return false
		}
	}
	return true
}

// constrain adds a build line, as layouts hold only where they were worked out.
func constrain(file emit.File, arches []string) ([]byte, error) {
	const head = output.Marker + "\n\n"
	body, ok := bytes.CutPrefix(file.Content, []byte(head))
	if !ok {
		return nil, fmt.Errorf("internal error: %s does not start with %q", file.Name, output.Marker)
	}
	anyArch := strings.Join(arches, " || ")
	if len(arches) > 1 {
		anyArch = "(" + anyArch + ")"
	}
	return slices.Concat([]byte(head+"//go:build linux && "+anyArch+"\n\n"), body), nil
}
