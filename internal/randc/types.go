package randc

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) aligned() string {
	return fmt.Sprintf(" __attribute__((aligned(%d)))", 1<<g.between(0, 6))
}

// attributes returns a few for a record or a member, and usually none.
func (g *generator) attributes() string {
	s := ""
	if g.oneIn(6) {
		s += " __attribute__((packed))"
	}
	if g.oneIn(8) {
		s += g.aligned()
	}
	return s
}

func (g *generator) record() {
	packed := g.oneIn(6)
	if packed {
		g.printf("#pragma pack(push, %d)\n", 1<<g.between(0, 4))
	}
	keyword, tag := pick(g, "struct", "struct", "struct", "union"), g.name("rec")
	flexible := keyword == "struct" && g.oneIn(10)
	g.printf("%s%s %s {\n", keyword, g.attributes(), tag)
	g.members(1)
	if flexible {
		g.printf("    char count;\n    %s tail[];\n", pick(g, integers...).spelling)
	} else {
		g.types = append(g.types, ctype{spelling: keyword + " " + tag})
	}
	g.printf("}%s;\n", g.attributes())
	if packed {
		g.printf("#pragma pack(pop)\n")
	}
	g.constants = append(g.constants, fmt.Sprintf("%s(%s %s)", pick(g, "sizeof", "_Alignof", "__alignof__"), keyword, tag))
}

func (g *generator) members(depth int) {
	indent := strings.Repeat("    ", depth)
	for range g.between(1, 7) {
		g.serial++
		name, t := fmt.Sprintf("m%d", g.serial), pick(g, g.types...)
		switch {
		case depth < 3 && g.oneIn(10):
			g.printf("%s%s {\n", indent, pick(g, "struct", "union"))
			g.members(depth + 1)
			g.printf("%s}%s %s;\n", indent, g.attributes(), pick(g, "", name))
		case t.bits > 0 && g.oneIn(8):
			g.printf("%s%s : %d%s;\n", indent, t.spelling, pick(g, 0, g.width(t)), g.attributes())
		case t.bits > 0 && g.oneIn(2):
			g.printf("%s%s %s : %d%s;\n", indent, t.spelling, name, g.width(t), g.attributes())
		case !t.noArray && g.oneIn(5):
			g.printf("%s%s %s[%d]%s;\n", indent, t.spelling, name, g.between(0, 3), g.attributes())
		default:
			g.printf("%s%s %s%s;\n", indent, t.spelling, name, g.attributes())
		}
	}
}

func (g *generator) width(t ctype) int {
	return min(t.bits, pick(g, g.between(1, t.bits), g.between(1, 9), 8<<g.between(0, 3)))
}

func (g *generator) typedef() {
	name, t := g.name("type"), pick(g, g.types...)
	switch g.between(0, 5) {
	case 0, 1:
		g.printf("typedef %s %s%s;\n", t.spelling, name, g.aligned())
		t.noArray = true
	case 2:
		element := pick(g, "char", "short", "int", "float", "double")
		g.printf("typedef %s %s __attribute__((vector_size(%d)));\n", element, name, 8<<g.between(0, 3))
		t = ctype{}
	case 3:
		mode := g.between(0, 3)
		g.printf("typedef %s %s __attribute__((mode(%cI)));\n", pick(g, "int", "unsigned"), name, "QHSD"[mode])
		t = ctype{bits: 8 << mode}
	default:
		g.printf("typedef %s %s;\n", t.spelling, name)
	}
	t.spelling = name
	g.types = append(g.types, t)
}

func (g *generator) enum() {
	tag := g.name("enum")
	// Together these keep to what one 64-bit type can hold.
	casts := pick(g, []string{"unsigned char"}, []string{"signed char", "short"}, []string{"int", "unsigned", "long"}, []string{"unsigned", "unsigned long"})
	g.printf("enum%s %s {\n", pick(g, "", "", " __attribute__((packed))"), tag)
	small := true // the next value cannot overflow
	for range g.between(1, 5) {
		name := g.name("VALUE")
		if small && g.oneIn(2) {
			g.printf("    %s,\n", name)
		} else {
			cast := pick(g, casts...)
			g.printf("    %s = (%s)%s,\n", name, cast, g.integer(2, g.constants))
			small = slices.Contains([]string{"unsigned char", "signed char", "short"}, cast)
		}
		g.constants = append(g.constants, name)
	}
	g.printf("};\n")
	g.types = append(g.types, ctype{spelling: "enum " + tag, bits: 8})
}
