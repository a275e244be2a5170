package syntax

import "slices"

// repairParams rewrites the declarators that cc cannot parse as parameters:
// those with one pointer in parentheses inside another, as in
// int (*(*)(int))(void). It can once the inner one has a name and the outer one
// a second pair of parentheses. It reports whether it changed anything.
func (p *Parser) repairParams() bool {
	var repaired []item
	var doubled []bool // for each open parenthesis
	for i, it := range p.items {
		extra := item{text: it.text, source: it.source}
		switch it.text {
		case "(":
			end := p.afterPointers(i + 1)
			double := len(doubled) > 0 && end > i+1 && p.items[end].text == "("
			if doubled = append(doubled, double); double {
				repaired = append(repaired, extra)
			}
		case ")":
			last := len(doubled) - 1
			if before := p.items[i-1]; last > 0 && doubled[last-1] && (before.text == "*" || before.class == qualifier) && p.opensPointers(i) {
				repaired = append(repaired, item{text: noName, source: it.source})
			}
			if doubled[last] {
				repaired = append(repaired, extra)
			}
			doubled = doubled[:last]
		}
		repaired = append(repaired, it)
	}
	changed := len(repaired) > len(p.items)
	p.items = slices.Clip(repaired)
	return changed
}

// noName is the name that repairParams gives to a declarator that has none.
const noName = "_"

// afterPointers returns the first item from i on that is no * or qualifier.
func (p *Parser) afterPointers(i int) int {
	for p.items[i].text == "*" || p.items[i].class == qualifier {
		i++
	}
	return i
}

// opensPointers reports whether the parenthesis at end closes nothing but pointers.
func (p *Parser) opensPointers(end int) bool {
	i := end - 1
	for p.items[i].text == "*" || p.items[i].class == qualifier {
		i--
	}
	return p.items[i].text == "("
}
