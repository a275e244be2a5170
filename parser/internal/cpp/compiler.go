package cpp

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

// nothing is a macro that expands to nothing.
const nothing = "$$"

// supportMacros go to cc as they are, to back what the normaliser writes. cc's
// __has_builtin is the one way for a condition to ask us a question.
const supportMacros = `#define ` + nothing + `
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 201710L
#define __FILE__$ __FILE__$
#define __DATE__$ __DATE__$
#define __TIME__$ __TIME__$
#define _Pragma$(text) _Pragma(text)
#define __has_builtin$(name) __has_builtin(builtin$##name)
#define __has_attribute(name) (__has_builtin(standard$##name) ? __has_c_attribute(name) : __has_builtin(attribute$##name))
#define __has_cpp_attribute(name) __has_attribute(name)
#define __has_c_attribute(name) (__has_builtin(nodiscard$##name) ? 202003 : __has_builtin(standard$##name) ? 201904 : __has_builtin(scoped$##name))
#define __va_opt$(body, first, ...) __va_test$(body, first)
#define __va_test$(body, ...) __va_pick$(body , ##__VA_ARGS__, __va_keep$, __va_drop$)
#define __va_pick$(body, skipped, macro, ...) macro body
#define __va_keep$(...) __VA_ARGS__
#define __va_drop$(...)
`

//go:embed gcc
var gccFacts embed.FS

// facts returns a file of the gcc folder, followed by its part for the target.
func facts(name string, target cdecl.Target) string {
	stem, extension, _ := strings.Cut(name, ".")
	common, _ := gccFacts.ReadFile("gcc/" + name)
	specific, _ := gccFacts.ReadFile("gcc/" + stem + "_" + target.Arch() + "." + extension) // there need be none
	return string(common) + string(specific)
}

// predefinedMacros returns the #define lines that come before any header.
func predefinedMacros(target cdecl.Target, defines []string) (string, error) {
	source := facts("macros.h", target)
	for _, define := range defines {
		name, value, found := strings.Cut(define, "=")
		if !found {
			value = "1"
		}
		if name == "" || strings.ContainsAny(define, "\r\n") || strings.HasSuffix(strings.TrimSpace(define), `\`) {
			return "", fmt.Errorf("invalid macro definition %q: use NAME or NAME=VALUE", define)
		}
		source += "#define " + name + " " + value + "\n"
	}
	return source, nil
}

// compilerHas answers a query that supportMacros makes.
func compilerHas(target cdecl.Target, query string) bool {
	question, name, _ := strings.Cut(query, "$")
	if question == "builtin" {
		return listed(facts("builtins.txt", target), strings.TrimPrefix(name, "__builtin_"))
	}
	scope, attribute, scoped := strings.Cut(name, "$")
	if scoped {
		asked := question == "attribute" || question == "scoped"
		return asked && strings.Trim(scope, "_") == "gnu" && listed(facts("attributes.txt", target), strings.Trim(attribute, "_"))
	}
	switch name = strings.Trim(name, "_"); question {
	case "attribute":
		return listed(facts("attributes.txt", target), name)
	case "standard":
		return slices.Contains([]string{"deprecated", "fallthrough", "maybe_unused", "nodiscard"}, name)
	default:
		return question == "nodiscard" && name == question
	}
}

func listed(words, word string) bool { return slices.Contains(strings.Fields(words), word) }
