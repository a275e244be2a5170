package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/ucxgen/ucxgen/manifest"
)

const scaleCopies = 10

var scaleBenchmark = benchmark{
	name: "scale/cuda.h",
	method: "`ucxgen generate -header` on ten copies of cuda.h, each with its own names, against one such copy. " +
		"Neither uses the profile, whose rules would not match the new names.",
	repeats: 7,
	measure: measureScale,
}

func measureScale(w *workspace, repeats int) ([]row, error) {
	var trials [2]trial
	var bound [2]int
	for side, copies := range []int{scaleCopies, 1} {
		header, err := w.writeCopies(copies)
		if err != nil {
			return nil, err
		}
		flags := []string{"-header", header, "-package", "cuda"}
		trials[side] = w.generation(nil, flags...)
		if bound[side], err = w.countBound(flags); err != nil {
			return nil, err
		}
	}
	// The copies share a few declarations, such as those of the system's headers.
	if bound[0] < bound[1]*scaleCopies*99/100 {
		return nil, fmt.Errorf("%d copies gave only %d declarations, and one gave %d", scaleCopies, bound[0], bound[1])
	}
	all, err := alternate(repeats, trials[0], trials[1])
	if err != nil {
		return nil, err
	}
	return []row{all.row(wallTime, "one copy", 12), all.row(peakMemory, "one copy", 12)}, nil
}

// cudaName splits each name that cuda.h declares at file scope. A mark goes near
// the start, where it survives the header's pasting of suffixes.
var cudaName = regexp.MustCompile(`\b(?:(_*CU|_*cuda|cuuint|cl_|CIG_|NVCL_|STREAM_CIG_)|(cu)([A-Z]))`)

// writeCopies writes a header of so many renamed copies of cuda.h, comments and all.
func (w *workspace) writeCopies(copies int) (string, error) {
	cuda, err := w.toolkit()
	if err != nil {
		return "", err
	}
	original, err := os.ReadFile(cuda.header)
	if err != nil {
		return "", err
	}
	var text []byte
	for i := range copies {
		text = append(text, cudaName.ReplaceAll(original, fmt.Appendf(nil, "${1}${2}%c${3}", 'A'+i))...)
	}
	path := filepath.Join(w.scratch, fmt.Sprintf("cuda_times_%d.h", copies))
	return path, os.WriteFile(path, text, 0o644)
}

// countBound returns how many declarations ucxgen binds when given these flags.
func (w *workspace) countBound(flags []string) (int, error) {
	dir, _, err := w.generate(nil, flags...)
	if err != nil {
		return 0, err
	}
	m, err := manifest.Load(dir)
	if err != nil {
		return 0, err
	}
	count := 0
	for _, decl := range m.Decls {
		if decl.Skipped == "" {
			count++
		}
	}
	return count, nil
}
