package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ucxgen/ucxgen/config"
)

// Refusal is a value of a parameter that a Go program cannot use.
type Refusal struct {
	Param   int // its position, from 0
	Value   Number
	Because string
}

// applyRefusals adds to a call's refusals, and replaces those of the same values.
func (a applier) applyRefusals(refusals []*config.Refusal, at Line, general *General, call *Call) {
	for i, rule := range refusals {
		if !call.hasParam(rule.Param) {
			continue
		}
		at := at.With("refuse." + strconv.Itoa(i))
		refusal := Refusal{call.Index(rule.Param), a.readNumber(at, rule.Value), strings.TrimSuffix(strings.Join(strings.Fields(rule.Because), " "), ".")}
		if refusal.Value.Int == nil {
			continue
		}
		call.Refusals = slices.DeleteFunc(call.Refusals, func(r Refusal) bool {
			return r.Param == refusal.Param && r.Value.Int.Cmp(refusal.Value.Int) == 0
		})
		if refusal.Because == "" {
			general.say("allow "+rule.Param+" "+rule.Value, at)
			continue
		}
		call.Refusals = append(call.Refusals, refusal)
		general.say("refuse "+rule.Param+" "+rule.Value, at)
	}
}

// reportUnmatchedRefusals reports those whose parameter none of a rule's calls has.
func (a applier) reportUnmatchedRefusals(refusals []*config.Refusal, at Line, calls []*Call) {
	for i, rule := range refusals {
		if !slices.ContainsFunc(calls, func(c *Call) bool { return c.hasParam(rule.Param) }) {
			a.Problems.Unmatched(at.With("refuse."+strconv.Itoa(i)), "refuse: nothing that the rule matches has a parameter %q", rule.Param)
		}
	}
}
