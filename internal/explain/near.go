package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxNear is how many similar names are offered.
const maxNear = 5

// nearNames returns the names that the given one may be a slip for, or a part of.
func nearNames(entries []*entry, name string) []string {
	record, member := splitMember(name)
	distances := map[string]int{}
	consider := func(prefix, candidate, wanted string) {
		if d, ok := nearness(candidate, wanted); ok {
			distances[prefix+candidate] = d
		}
	}
	for _, e := range entries {
		wanted := e.withoutPackage(name)
		for _, candidate := range e.spellings() {
			// Offer "struct tag" or "tag", whichever is the form that was asked for.
			if strings.Contains(candidate, " ") == strings.Contains(wanted, " ") {
				consider(strings.TrimSuffix(name, wanted), candidate, wanted)
			}
		}
		if record != "" && e.isNamed(record) {
			for i := range e.Members {
				for _, candidate := range memberSpellings(&e.Members[i]) {
					consider(record+".", candidate, member)
				}
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	return names[:min(len(names), maxNear)]
}

// nearness returns how far candidate is from wanted, and whether that is near.
// Case and underscores count for nothing, since C and Go differ in just those.
func nearness(candidate, wanted string) (int, bool) {
	const shortestPart = 4
	candidate, wanted = fold(candidate), fold(wanted)
	extra := len(candidate) - len(wanted)
	if len(wanted) >= shortestPart && strings.Contains(candidate, wanted) {
		return extra, true
	}
	limit := min(3, 1+len(wanted)/8)
	if extra > limit || -extra > limit {
		return 0, false
	}
	d := editDistance(candidate, wanted)
	return d, d <= limit
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1) // d[i][j] is the distance from a[:i] to b[:j]
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
