package parser

import (
	"cmp"
	"errors"
	"path"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/bug"
	"github.com/ucxgen/ucxgen/parser/internal/cpp"
	"github.com/ucxgen/ucxgen/parser/internal/sema"
)

// Parse reads the headers as one translation unit. It is safe to call
// concurrently. A fault in a header is a *diag.Error or a *NotFoundError. A
// fault of the parser's own is an error that says so, and has its stack.
func Parse(options Options) (unit *cdecl.Unit, err error) {
	defer bug.Catch(&err)
	return parse(options)
}

func parse(options Options) (*cdecl.Unit, error) {
	if _, err := cdecl.ParseTarget(string(options.Target)); err != nil {
		return nil, err
	}
	// C23 reserves words that older headers use as names, and few compilers have
	// all of it. So it is only for headers that show that they need it.
	source, checker, err := declare(options, cdecl.GNU17)
	if _, refused := errors.AsType[*cpp.VersionError](err); refused || source != nil && (source.NeedsC23 || checker.NeedsC23()) {
		older := checker
		if source, checker, err = declare(options, cdecl.GNU23); err == nil && older != nil {
			checker.Unit.Keyword = older.Unit.Keyword
		}
	}
	if err != nil {
		return nil, err
	}
	for _, request := range options.Signatures {
		request.Signature, request.Err = checker.Signature(request.Text, request.Pos)
	}
	for _, macro := range source.Macros {
		checker.AddMacro(macro, signatureFor(macro.Name.Text, options.Signatures))
	}
	return checker.Unit, nil
}

// declare reads the declarations. It returns a source and a checker even with an
// error, if it got past preprocessing.
func declare(options Options, standard cdecl.Standard) (*cpp.Result, *sema.Checker, error) {
	source, err := preprocess(options, standard)
	if err != nil {
		return nil, nil, err
	}
	checker := sema.NewChecker(options.Target, standard, source)
	return source, checker, checker.Declare()
}

func preprocess(options Options, standard cdecl.Standard) (*cpp.Result, error) {
	config := &cpp.Config{
		Target: options.Target, Standard: standard,
		IncludeDirs: options.IncludeDirs, Defines: options.Defines, Scope: options.Scope, Ignore: options.Ignore,
	}
	for _, header := range options.Headers {
		config.Roots = append(config.Roots, cpp.Root(header))
	}
	result, err := cpp.Run(config)
	if notFound, ok := errors.AsType[*cpp.NotFoundError](err); ok {
		return nil, (*NotFoundError)(notFound)
	}
	return result, err
}

// signatureFor returns the signature of the last request that names the macro
// exactly, or else of the last whose pattern matches it.
func signatureFor(macro string, requests []*SignatureRequest) *cdecl.Signature {
	var exact, matched *cdecl.Signature
	for _, request := range requests {
		if request.Name == macro {
			exact = request.Signature
		} else if ok, _ := path.Match(request.Name, macro); ok { // a bad pattern matches nothing
			matched = request.Signature
		}
	}
	return cmp.Or(exact, matched)
}
