package symbols

import "github.com/ucxgen/ucxgen/manifest"

const insidePrototype = "is declared within a prototype, where no program can name it"

// forgetPrototypeTags takes the tag from each type that a parameter list defines.
// After the headers that tag means another type, or none.
func (b builder) forgetPrototypeTags() {
	for _, r := range b.Unit.Records {
		if r.InPrototype {
			r.Name = ""
		}
	}
	for _, e := range b.Unit.Enums {
		if e.InPrototype {
			e.Name = ""
		}
	}
}

// listPrototypeEnumerators lists those as skipped, unless another constant has the name.
func (m *valueMerger) listPrototypeEnumerators() {
	listed := map[string]bool{}
	for _, e := range m.Unit.Enums {
		for _, enumerator := range e.Enumerators {
			if name := enumerator.Name; e.InPrototype && m.constantByName[name] == nil && !listed[name] {
				listed[name] = true
				m.addHidden(manifest.Constant, name, &enumerator.Decl).Unusable = insidePrototype
			}
		}
	}
}
