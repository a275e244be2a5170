package property

import (
	"fmt"
	"slices"
	"strings"
)

// trial is a config and its headers. The last package imports the one before it, if any.
type trial []*binding

// binding is one package of a trial.
type binding struct {
	file      string // the header's name, and the package's folder
	header    []string
	libraries []*library
	rules     []rule
	loads     bool
}

// shape says how a trial is put together.
type shape struct {
	libraries      int // in each header
	loads, imports bool
	selects        bool
}

func randomShape(d *dice) shape {
	return shape{libraries: 1, loads: d.oneIn(4), imports: d.oneIn(3), selects: d.oneIn(6)}
}

func newTrial(d *dice, s shape) trial {
	if !s.imports {
		return trial{newBinding(d, s, "bound", nil)}
	}
	base := newBinding(d, s, "base", nil)
	return trial{base, newBinding(d, s, "bound", base)}
}

func newBinding(d *dice, s shape, file string, base *binding) *binding {
	b := &binding{file: file, loads: s.loads}
	for i := range s.libraries {
		var imported *library
		if base != nil {
			imported = base.libraries[i]
		}
		l := newLibrary(d, fmt.Sprintf("%s%d_", file[:2], i), imported)
		b.libraries, b.header = append(b.libraries, l), append(b.header, l.header...)
		for range d.between(4, 24) {
			b.add(pick(d, ruleKinds...)(l))
		}
		if s.selects {
			b.add(entry("select", l.pattern(pick(d, l.all...))))
			b.add(entry("select", l.pattern(pick(d, l.functions...))))
		}
	}
	if d.oneIn(6) {
		b.add(rule{key: "callback_slots", text: pick(d, "1", "7", "65536", "65537", "-1")})
	}
	if d.oneIn(6) {
		b.add(rule{key: "docs", text: `"names"`})
	}
	if s.libraries == 1 && d.oneIn(4) {
		b.add(rule{key: "name", text: quote(pick(d, awkwardNames...))})
	}
	return b
}

// add adds a rule, unless TOML would take it for a repeated key.
func (b *binding) add(r rule) {
	if r.key != "rename" || !slices.ContainsFunc(b.rules, r.isRelated) {
		b.rules = append(b.rules, r)
	}
}

func (r rule) isRelated(other rule) bool {
	shared := func(s string) bool { return s == "*" || slices.Contains(other.subjects, s) }
	return r.table == other.table && r.key == other.key && (slices.ContainsFunc(r.subjects, shared) || slices.Contains(other.subjects, "*"))
}

// name returns the package's name, in TOML.
func (b *binding) name() string {
	if i := slices.IndexFunc(b.rules, func(r rule) bool { return r.key == "name" }); i >= 0 {
		return b.rules[i].text
	}
	return quote(b.file)
}

// ruleID finds a rule within a trial.
type ruleID struct{ binding, rule int }

// configText is a config being written, which knows the rule behind each line.
type configText struct {
	lines  []string
	ruleAt map[int]ruleID // by line, from 1
}

func (c *configText) String() string { return strings.Join(c.lines, "\n") + "\n" }

func (c *configText) write(text string, id ...ruleID) {
	for line := range strings.SplitSeq(text, "\n") {
		if c.lines = append(c.lines, line); len(id) > 0 {
			c.ruleAt[len(c.lines)] = id[0]
		}
	}
}

func (t trial) config() *configText {
	c := &configText{ruleAt: map[int]ruleID{}}
	for i, b := range t {
		c.write(fmt.Sprintf("[[package]]\ndir = %q\nheaders = [\"./%[1]s.h\"]\nscope = [\"%[1]s.h\"]", b.file))
		if b.name() == quote(b.file) {
			c.write("name = " + b.name())
		}
		if b.loads {
			c.write(`load = ["libnone.so"]`)
		}
		if i > 0 {
			c.write("imports = [" + t[0].name() + "]")
			// That line is as much the imported package's name as its own is.
			if j := slices.IndexFunc(t[0].rules, func(r rule) bool { return r.key == "name" }); j >= 0 {
				c.ruleAt[len(c.lines)] = ruleID{0, j}
			}
		}
		c.writeRules(i, b.rules)
	}
	return c
}

func (c *configText) writeRules(binding int, rules []rule) {
	var keys []string
	for _, r := range rules {
		if r.key != "" && !slices.Contains(keys, r.key) {
			keys = append(keys, r.key)
		}
	}
	for _, key := range keys {
		isList := false
		for i, r := range rules {
			switch id := (ruleID{binding, i}); {
			case r.key != key:
			case key == "rename":
				c.write("rename."+r.text, id)
			case !strings.HasSuffix(r.text, ","):
				c.write(key+" = "+r.text, id)
			case !isList:
				c.write(key+" = ["+r.text, id)
				isList = true
			default:
				c.write(r.text, id)
			}
		}
		if isList {
			c.write("]")
		}
	}
	for i, r := range rules {
		if r.table != "" {
			c.write("[[package."+r.table+"]]\n"+r.text, ruleID{binding, i})
		}
	}
}

// files returns what a user would have on disk, by name.
func (t trial) files() map[string]string {
	files := map[string]string{"go.mod": "module " + module + "\n\ngo 1.26\n", configName: t.config().String()}
	include := ""
	for _, b := range t {
		files[b.file+".h"] = include + strings.Join(b.header, "\n") + "\n"
		include = fmt.Sprintf("#include \"%s.h\"\n", b.file)
	}
	return files
}

func (t trial) String() string {
	files, text := t.files(), ""
	for _, b := range t {
		text += fmt.Sprintf("-- %s.h --\n%s", b.file, files[b.file+".h"])
	}
	return text + "-- " + configName + " --\n" + files[configName]
}

// changed returns a copy of t, in which change has had each binding.
func (t trial) changed(change func(i int, b *binding)) trial {
	var copied trial
	for i, original := range t {
		b := *original
		b.rules, b.header = slices.Clone(b.rules), slices.Clone(b.header)
		change(i, &b)
		copied = append(copied, &b)
	}
	return copied
}

// without drops a line from each of some rules. A rule goes as a whole unless that
// line is one of its later keys.
func (t trial) without(lines map[ruleID]string) trial {
	return t.changed(func(i int, b *binding) {
		for j, r := range slices.Backward(b.rules) {
			line, listed := lines[ruleID{i, j}]
			if before, after, isKey := strings.Cut(r.text, "\n"+line); isKey && line != "" {
				b.rules[j].text = before + after
			} else if listed {
				b.rules = slices.Delete(b.rules, j, j+1)
			}
		}
	})
}

// reordered moves rules past those that they are not related to.
func (t trial) reordered(d *dice) trial {
	return t.changed(func(_ int, b *binding) {
		var rules []rule
		for _, r := range b.rules {
			earliest := len(rules)
			for earliest > 0 && !r.isRelated(rules[earliest-1]) {
				earliest--
			}
			rules = slices.Insert(rules, d.between(earliest, len(rules)), r)
		}
		b.rules = rules
	})
}
