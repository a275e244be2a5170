package lower

import (
	"math/big"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/gobind"
	"github.com/ucxgen/ucxgen/internal/rules"
)

// operands returns the integer that a rule's path leads to, or nil.
type operands func(path []string) *gobind.Operand

// operandsOf finds them among the Go parameters of f, and in the records that those point to.
func (api *API) operandsOf(f *gobind.Func, call *rules.Call) operands {
	return func(path []string) *gobind.Operand {
		i := call.Index(path[0])
		if i < 0 || !slices.Contains(f.Params(), f.Args[i]) {
			return nil
		}
		switch param, t := f.Args[i], f.Args[i].Type.Underlying(); {
		case len(path) == 1 && t.IsInteger():
			return &gobind.Operand{Param: param, Type: param.Type}
		case len(path) > 1 && t.Kind == gobind.KindPointer:
			if found := api.operandIn(t.Elem, path[1:]); found != nil {
				found.Param = param
				return found
			}
		}
		return nil
	}
}

func (p planner) planOperand(path []string, at rules.Line, find operands) *gobind.Operand {
	found := find(path)
	if found == nil {
		p.refuse(at, "%s of %s is not an integer that Go can read", strings.Join(path, "."), p.decl.C)
	}
	return found
}

func (p planner) planConditions(facts []rules.Condition, find operands) (conditions []gobind.Condition, ok bool) {
	for _, c := range facts {
		found := p.planOperand(c.Path, c.Value.At, find)
		if found == nil {
			return nil, false
		}
		if !fits(c.Value.Int, found.Type) {
			p.refuse(c.Value.At, "%s of %s cannot be %s", strings.Join(c.Path, "."), p.decl.C, c.Value.Text)
			return nil, false
		}
		conditions = append(conditions, gobind.Condition{Operand: *found, Value: c.Value.Int, Flags: isFlag(found.Type, c.Value.Int)})
	}
	return conditions, true
}

func isFlag(t *gobind.Type, v *big.Int) bool {
	for t.Named != nil && t.Named.Alias {
		t = t.Named.Underlying
	}
	return t.Named != nil && t.Named.Enum != nil && t.Named.Enum.Flags && v.Sign() != 0
}

// memberAt returns the member that a path leads to within a t, and its offset there.
func (api *API) memberAt(t *gobind.Type, path []string) (m *Member, offset int64) {
	for _, name := range path {
		record := api.records[t.Underlying().Named]
		if record == nil {
			return nil, 0
		}
		if m = memberCalled(record.Members, name); m == nil {
			return nil, 0
		}
		t, offset = m.Place.Type, offset+m.Start
	}
	return m, offset
}

// operandIn returns the integer that a path leads to within a t, or nil.
func (api *API) operandIn(t *gobind.Type, path []string) *gobind.Operand {
	m, offset := api.memberAt(t, path)
	if m == nil || !m.Place.Type.IsInteger() || m.Place.Access == gobind.AccessBits || m.Place.Access == gobind.AccessFlexible {
		return nil
	}
	return &gobind.Operand{Offset: offset, Type: m.Place.Type}
}
