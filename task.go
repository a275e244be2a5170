package ucxgen

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/diag"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/internal/locate"
	"github.com/ucxgen/ucxgen/internal/output"
	"github.com/ucxgen/ucxgen/internal/rules"
	"github.com/ucxgen/ucxgen/internal/stages"
	"github.com/ucxgen/ucxgen/manifest"
	"github.com/ucxgen/ucxgen/parser"
)

// task takes one package through the stages, for one target.
type task struct {
	job    *job
	target cdecl.Target

	lowered chan struct{} // closed once output is set, or never will be
	output  *stages.Output

	// For a range of versions. folders holds the headers of the one being read.
	folders, optionalIncludes []string
	newestHeaders             []manifest.Header

	includes []string
	headers  []manifest.Header
	warnings []*diag.Error
	err      error
}

// runJobs runs every task at once, but for the wait for its imports.
func runJobs(jobs []*job) error {
	// More parses at once than there are processors would only take more memory.
	parsers := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for _, j := range jobs {
		for _, t := range j.tasks {
			parsers <- struct{}{}
			group.Go(func() { t.err = t.run(func() { <-parsers }) })
		}
	}
	group.Wait()

	// A package's first error is enough: its other targets mostly repeat it.
	var errs []error
	for _, j := range jobs {
		failed := slices.IndexFunc(j.tasks, func(t *task) bool { return t.err != nil })
		if failed < 0 {
			continue
		}
		err := j.tasks[failed].err
		if slices.ContainsFunc(j.tasks, func(t *task) bool { return t.err == nil && t.output != nil }) {
			err = fmt.Errorf("%w\n\tonly for %s", err, j.tasks[failed].target)
		}
		if !slices.ContainsFunc(errs, func(e error) bool { return e.Error() == err.Error() }) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// run calls parsed once the headers have been read.
func (t *task) run(parsed func()) (err error) {
	// Even after a panic, no other task may be left waiting.
	defer close(t.lowered)
	defer bug.Catch(&err)
	parsed = sync.OnceFunc(parsed)
	defer parsed()

	input, err := t.read()
	if parsed(); err != nil {
		return err
	}
	return t.lower(input)
}

func (t *task) parse() (stages.Input, error) {
	p := t.job.config
	search, err := t.search()
	if err != nil {
		return stages.Input{}, err
	}
	options := parser.Options{
		Target:      t.target,
		IncludeDirs: slices.Concat(t.folders, search.IncludeDirs),
		Defines:     search.Defines,
		Scope:       p.Scope,
		Ignore:      p.IgnoreHeaders,
	}
	for _, name := range search.Forced {
		options.Headers = append(options.Headers, parser.Header{Name: name, Forced: true})
	}
	for _, h := range t.job.headers {
		if t.hasHeader(h.Name) {
			options.Headers = append(options.Headers, h.Header)
		}
	}
	requests, callbackRequests := requestSignatures(&options, p.Functions), requestCallbackSignatures(&options, p.Callbacks)

	unit, err := parser.Parse(options)
	if err != nil {
		return stages.Input{}, t.job.explainParseError(err)
	}
	t.noteHeaders(unit)
	t.warnings = append(t.warnings, t.job.checkScope(unit)...)

	input := stages.Input{
		Config:     p,
		Unit:       unit,
		ImportPath: t.job.importPath,
		Build:      t.job.build(t.includes),
		Signatures: signaturesRead(requests),

		CallbackSignatures: signaturesRead(callbackRequests),
	}
	input.HandWritten, err = output.HandWritten(t.job.dir, p.Name)
	return input, err
}

func (t *task) search() (*locate.Search, error) {
	p := t.job.config
	request := locate.Request{Target: t.target, Defines: p.Defines, PkgConfig: p.PkgConfig, SearchDirs: p.SearchDirs, Dir: t.job.base}
	for _, dir := range p.IncludeDirs {
		request.IncludeDirs = append(request.IncludeDirs, locate.Join(t.job.base, dir))
	}
	search, err := locate.Headers(request)
	if err != nil {
		return nil, err
	}
	// The user's own package may hold flags that the headers need. A profile is
	// known to do without, if its headers turn up elsewhere.
	for _, name := range search.MissingPkgConfig {
		if key := "pkg_config." + name; t.job.userWrote(key) {
			return nil, diag.Errorf(p.Origin.At(key), "pkg-config package %s not found in %s%s",
				name, strings.Join(locate.PkgConfigDirs(), ", "), t.job.installHint())
		}
		if t.job.links() {
			t.warnings = append(t.warnings, diag.Errorf(p.Origin.Pos,
				"pkg-config package %s not found: to build package %s, add the folder of %[1]s.pc to PKG_CONFIG_PATH", name, p.Name))
		}
	}
	return search, nil
}

// requestSignatures asks for each rule's signature, and returns one request for
// each rule: they all read the same type.
func requestSignatures(options *parser.Options, functions []*config.Function) map[*config.Function]*parser.SignatureRequest {
	requests := map[*config.Function]*parser.SignatureRequest{}
	for i, rule := range functions {
		if rule.Signature == "" {
			continue
		}
		for _, pattern := range rule.Match {
			request := &parser.SignatureRequest{Text: rule.Signature, Pos: rule.Origin.At("signature")}
			if rule.Name == "" && !rules.SignatureIsReplaced(pattern, functions[i+1:]) {
				request.Name = pattern
			}
			options.Signatures = append(options.Signatures, request)
			requests[rule] = request
		}
	}
	return requests
}

func requestCallbackSignatures(options *parser.Options, callbacks []*config.Callback) map[*config.Callback]*parser.SignatureRequest {
	requests := map[*config.Callback]*parser.SignatureRequest{}
	for _, rule := range callbacks {
		if rule.Signature != "" {
			requests[rule] = &parser.SignatureRequest{Text: rule.Signature, Pos: rule.Origin.At("signature")}
			options.Signatures = append(options.Signatures, requests[rule])
		}
	}
	return requests
}

// signaturesRead returns what the parser made of each rule's signature.
func signaturesRead[Rule comparable](requests map[Rule]*parser.SignatureRequest) map[Rule]rules.Signature {
	signatures := map[Rule]rules.Signature{}
	for rule, request := range requests {
		signatures[rule] = rules.Signature{Type: request.Signature, Err: request.Err}
	}
	return signatures
}

// noteHeaders keeps what the output needs to know of the files that were read.
func (t *task) noteHeaders(unit *cdecl.Unit) {
	for _, h := range t.job.headers {
		wasRead := func(f *cdecl.File) bool { return f.Name == h.Name }
		if (!h.Optional || slices.ContainsFunc(unit.Files, wasRead)) && !slices.Contains(t.includes, h.include) {
			t.includes = append(t.includes, h.include)
		}
	}
	for _, file := range unit.Files {
		if file.Own {
			t.headers = append(t.headers, manifest.Header{Name: file.Name, SHA256: file.Digest})
		}
	}
}

// lower leaves no output and no error if an import failed, which reports its own.
func (t *task) lower(input stages.Input) error {
	for _, imported := range t.job.imports {
		other := imported.tasks[slices.Index(t.job.tasks, t)]
		<-other.lowered
		if other.output == nil {
			return nil
		}
		input.Imports = append(input.Imports, other.output)
	}
	output, err := stages.Run(input)
	if err != nil {
		return err
	}
	t.output, t.warnings = output, append(t.warnings, output.Warnings...)
	return nil
}
