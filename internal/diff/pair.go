package diff

// pair is one thing before and after. One side is nil if it came or went.
type pair[T any] struct {
	before, after *T
}

// pairUp matches the items of two lists. Each of identities gives the names by
// which an item is known, and is tried on the items that earlier ones left
// unmatched. The pairs are in the order of before, and then of after.
func pairUp[T any](before, after []*T, identities ...func(*T) []string) []pair[T] {
	pairs := make([]pair[T], len(before))
	for i, item := range before {
		pairs[i].before = item
	}
	taken := make(map[*T]bool, len(after))
	for _, identity := range identities {
		candidates := map[string][]*T{}
		for _, item := range after {
			if !taken[item] {
				for _, name := range identity(item) {
					candidates[name] = append(candidates[name], item)
				}
			}
		}
		for i, p := range pairs {
			if p.after == nil {
				pairs[i].after = take(candidates, identity(p.before), taken)
			}
		}
	}
	for _, item := range after {
		if !taken[item] {
			pairs = append(pairs, pair[T]{after: item})
		}
	}
	return pairs
}

// take claims the first free candidate that has one of names.
func take[T any](candidates map[string][]*T, names []string, taken map[*T]bool) *T {
	for _, name := range names {
		for _, item := range candidates[name] {
			if !taken[item] {
				taken[item] = true
				return item
			}
		}
	}
	return nil
}

func pointers[T any](items []T) []*T {
	list := make([]*T, len(items))
	for i := range items {
		list[i] = &items[i]
	}
	return list
}
