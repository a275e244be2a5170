package parser_test

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/cdecl"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/parser"
)

// judge is gcc for one target. It only compiles: facts are checked by static
// assertions, or read from the bytes of initialised objects.
type judge struct {
	target cdecl.Target
	gcc    string
	flags  []string
	dir    string
}

// forEachTarget runs test for each target that there is a gcc for.
func forEachTarget(t *testing.T, test func(*testing.T, judge)) {
	for _, target := range []cdecl.Target{cdecl.LinuxAMD64, cdecl.LinuxARM64} {
		t.Run(target.Arch(), func(t *testing.T) {
			t.Parallel()
			j := judge{target: target, dir: t.TempDir()}
			switch {
			case target.Arch() == runtime.GOARCH:
				j.gcc = testenv.Program(t, "gcc")
			case target == cdecl.LinuxARM64:
				j.gcc = testenv.ARM64(t).CC
			default:
				testenv.Missing(t, "a compiler for "+string(target), testenv.Debian12)
			}
			test(t, j)
		})
	}
}

func (j judge) options(t tester, source string) parser.Options {
	options := optionsFor(t, j.dir, source)
	options.Target = j.target
	return options
}

// compile compiles the headers followed by source, and returns the object's path.
func (j judge) compile(options parser.Options, source string) (string, error) {
	object := filepath.Join(j.dir, "probe.o")
	args := []string{"-O2", "-pthread", "-fPIC", "-fwrapv", "-fno-zero-initialized-in-bss", "-w", "-fmax-errors=5", "-c", "-o", object, "-xc", "-"}
	for _, dir := range options.IncludeDirs {
		args = append(args, "-I", dir)
	}
	includes := ""
	for _, h := range options.Headers {
		includes += "#include <" + cmp.Or(h.Path, h.Name) + ">\n"
	}
	command := exec.Command(j.gcc, append(args, j.flags...)...)
	command.Stdin = strings.NewReader(includes + source)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return object, nil
}

// agree fails unless gcc confirms everything in the unit that C code can name.
func (j judge) agree(t tester, options parser.Options, unit *cdecl.Unit) {
	t.Helper()
	p := &probe{seen: map[*cdecl.Record]bool{}}
	p.unit(unit)
	j.confirm(t, options, p)
}

// confirm fails unless gcc finds all that p claims to be true.
func (j judge) confirm(t tester, options parser.Options, p *probe) {
	t.Helper()
	path, err := j.compile(options, p.out.String())
	if err != nil {
		t.Fatalf("gcc disagrees: %v", err)
	}
	file, err := elf.Open(path)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer func() { _ = file.Close() }()
	symbols, _ := file.Symbols() // there may be none
	found := map[string][]byte{}
	for _, s := range symbols {
		if strings.HasPrefix(s.Name, "probe_") {
			found[s.Name] = make([]byte, s.Size)
			_, _ = file.Sections[s.Section].ReadAt(found[s.Name], int64(s.Value)) // a failure leaves zeros, which differ
		}
	}
	for i, o := range p.objects {
		if got := found[fmt.Sprint("probe_", i)]; !bytes.Equal(got, o.want) {
			t.Fatalf("gcc disagrees on %s:\n gcc %x\nours %x", o.what, got, o.want)
		}
	}
}

// probe is C source that states what a unit claims.
type probe struct {
	out     strings.Builder
	objects []object
	seen    map[*cdecl.Record]bool
}

type object struct {
	what string
	want []byte
}

func (p *probe) assert(format string, args ...any) {
	claim := fmt.Sprintf(format, args...)
	fmt.Fprintf(&p.out, "_Static_assert(%s, %q);\n", claim, claim)
}

// object claims the bytes of a definition, in which @ stands for the name.
func (p *probe) object(definition string, want []byte) {
	fmt.Fprintf(&p.out, "%s;\n", strings.Replace(definition, "@", fmt.Sprint("probe_", len(p.objects)), 1))
	p.objects = append(p.objects, object{definition, want})
}

// plain returns name, having made sure that it is no macro from here on.
func (p *probe) plain(name string) string {
	if name != "defined" {
		fmt.Fprintf(&p.out, "#undef %s\n", name)
	}
	return name
}

func (p *probe) unit(u *cdecl.Unit) {
	for _, m := range u.Macros {
		if m.Value != nil {
			p.value(m.Name, m.Value)
			p.hasType(m.Name, m.Value.Type)
		}
		if m.Operand != nil {
			p.operand(m.Name, m.Operand)
		}
	}
	for name, d := range declsOf(u) {
		if d.Name != "" && !strings.HasPrefix(name, "#") {
			p.plain(d.Name)
		}
	}
	for _, e := range u.Enums {
		if e.InPrototype {
			continue
		}
		if e.Name != "" && e.Int != nil {
			p.hasType(e.Spelling(), e.Int)
			p.measure(e.Spelling(), e.Int)
		}
		for _, enumerator := range e.Enumerators {
			p.value(enumerator.Name, &enumerator.Value)
			p.hasType(enumerator.Name, enumerator.Value.Type.Integer())
		}
	}
	for _, r := range u.Records {
		if r.Name != "" && !r.InPrototype {
			p.measure(r.Spelling(), &cdecl.Type{Kind: cdecl.KindRecord, Record: r})
		}
	}
	for _, d := range u.Typedefs {
		if d.File.Name != "arm_neon.h" { // gcc's are types of their own, with the same layout
			p.hasType(d.Name, d.Type)
		}
		p.measure(d.Name, &cdecl.Type{Kind: cdecl.KindTypedef, Typedef: d})
	}
	for _, f := range u.Functions {
		if f.Unavailable == "" && f.Signature.Convention == "" {
			p.hasType(f.Name, &cdecl.Type{Kind: cdecl.KindFunc, Signature: f.Signature})
			p.body(f)
		}
	}
	for _, v := range u.Variables {
		p.hasType(v.Name, v.Type)
		if v.Value != nil {
			p.value(v.Name, v.Value)
		}
	}
}

// hasType claims the type of an expression or type name, if that can be spelled.
func (p *probe) hasType(subject string, t *cdecl.Type) {
	if spelling := t.String(); !strings.Contains(spelling, cdecl.Unnamed) && !isLocal(t) {
		p.assert("__builtin_types_compatible_p(__typeof__(%s), %s)", subject, spelling)
	}
}

// isLocal reports whether t is made from a type that a parameter list defines.
func isLocal(t *cdecl.Type) bool {
	if t.Signature != nil {
		return isLocal(t.Signature.Result) || slices.ContainsFunc(t.Signature.Params, func(p *cdecl.Param) bool { return isLocal(p.Type) })
	}
	return t.Record != nil && t.Record.InPrototype || t.Enum != nil && t.Enum.InPrototype || t.Elem != nil && isLocal(t.Elem)
}

func (p *probe) measure(subject string, t *cdecl.Type) {
	if !t.IsComplete() {
		return
	}
	p.assert("sizeof(%s) == %d && __alignof__(%[1]s) == %[3]d", subject, t.Sizeof(), t.Alignof())
	if integer := t.Integer(); integer != nil && integer.Signed {
		p.assert("(%s)-1 < 0", subject)
	} else if integer != nil {
		p.assert("(%s)-1 > 0", subject)
	}
	if r := t.Underlying().Record; r != nil && !p.seen[r] && r.Unsupported == "" {
		p.seen[r] = true
		p.members(subject, r.Size, r, 0)
	}
}

func (p *probe) members(outer string, size int64, r *cdecl.Record, base int64) {
	for _, m := range r.Members {
		switch {
		case m.Name == "" && !m.BitField:
			p.members(outer, size, m.Type.Record, base+m.Offset)
		case m.Name == "":
		case m.BitField:
			want := make([]byte, size)
			for bit := m.Bit; bit < m.Bit+m.Width; bit++ {
				want[base+m.Offset+int64(bit/8)] |= 1 << (bit % 8)
			}
			p.object(fmt.Sprintf("%s @ = {.%s = -1}", outer, m.Name), want)
		default:
			p.assert("__builtin_offsetof(%s, %s) == %d", outer, m.Name, base+m.Offset)
			access, t := fmt.Sprintf("((%s *)0)->%s", outer, m.Name), m.Type
			p.hasType(access, t)
			for t.Kind == cdecl.KindArray {
				access, t = access+"[0]", t.Elem
			}
			if t.Kind == cdecl.KindRecord && t.Record.Name == "" {
				p.measure("__typeof__("+access+")", t)
			}
		}
	}
}

func (p *probe) value(name string, v *cdecl.Value) {
	switch elem := v.Type.Underlying().Elem; {
	case v.Kind == cdecl.ValueInt:
		want := binary.LittleEndian.AppendUint64(nil, low64(v.Int))
		p.object("unsigned long @ = (unsigned long)("+name+")", want)
	case v.Kind == cdecl.ValueFloat && math.IsNaN(v.Float):
		p.object("char @ = __builtin_isnan("+name+") != 0", []byte{1})
	case v.Kind == cdecl.ValueFloat:
		p.object("double @ = "+name, binary.LittleEndian.AppendUint64(nil, math.Float64bits(v.Float)))
	case elem.Sizeof() == 1:
		var octal strings.Builder
		for _, b := range []byte(v.String) {
			fmt.Fprintf(&octal, `\%03o`, b)
		}
		p.holds(fmt.Sprintf(`__builtin_memcmp(%s, "%s", %d) == 0`, name, &octal, len(v.String)))
	}
}

// holds claims a condition that only the optimiser can decide.
func (p *probe) holds(condition string) {
	id := p.out.Len()
	fmt.Fprintf(&p.out, "void wrong_%d(void) __attribute__((error(%q)));\n", id, condition)
	fmt.Fprintf(&p.out, "__attribute__((flatten)) void check_%d(void) { if (!(%s)) wrong_%[1]d(); }\n", id, condition)
}

// body claims what a function returns for a few arguments.
func (p *probe) body(f *cdecl.Function) {
	if f.Body == nil || !f.Static || isLocal(&cdecl.Type{Signature: f.Signature}) {
		return
	}
	for _, seed := range []uint64{0, 1, 0x9e3779b97f4a7c15, math.MaxUint64} {
		var args []*big.Int
		var spelled []string
		for i, param := range f.Signature.Params {
			if param.Type.Integer() == nil && param.Type.Underlying().Kind != cdecl.KindPointer {
				return
			}
			args = append(args, wrap(new(big.Int).SetUint64(seed*uint64(1+i*i*77)), param.Type))
			spelled = append(spelled, fmt.Sprintf("(%s)%#xul", param.Type, low64(args[i])))
		}
		if result := interpret(f.Body, args); result != nil {
			p.holds(fmt.Sprintf("(unsigned long)%s(%s) == %#xul", f.Name, strings.Join(spelled, ", "), low64(result)))
		}
	}
}

func low64(n *big.Int) uint64 {
	return new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}
