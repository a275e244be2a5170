package config

import (
	"path"
	"strings"
)

// Match reports whether any pattern matches name, by the rules of [path.Match].
func (p Patterns) Match(name string) bool {
	for _, pattern := range p {
		if match(pattern, name) {
			return true
		}
	}
	return false
}

// match runs for every rule and declaration, so it settles most cases by the
// pattern's literal start.
func match(pattern, name string) bool {
	for i := range len(pattern) {
		if c := pattern[i]; c == '*' || c == '?' || c == '[' || c == '\\' {
			matched, _ := path.Match(pattern[i:], name[i:]) // validation refuses bad patterns
			return matched
		}
		if i == len(name) || pattern[i] != name[i] {
			return false
		}
	}
	return len(pattern) == len(name)
}

func isLiteral(pattern string) bool { return !strings.ContainsAny(pattern, `*?[\`) }

func isValidPattern(pattern string) bool {
	_, err := path.Match(pattern, "")
	return err == nil && pattern != ""
}
