package reach

// Helper is an exported name that stands for nothing in C.
type Helper struct {
	Go, GoType string
}

// Helpers returns those that the package declares, once it is filled.
func (s *Set) Helpers() []Helper {
	var helpers []Helper
	pkg := s.API.Package
	if s.API.Loads() {
		helpers = append(helpers, Helper{"Available", "func(names ...string) error"}, Helper{"ErrUnavailable", "error"})
	}
	if pkg.CallbackSlots > 0 {
		helpers = append(helpers, Helper{"OnCallbackPanic", "func(handler func(value any))"})
	}
	if pkg.Failed != "" {
		helpers = append(helpers, Helper{pkg.Failed, "func(err error) bool"})
	}
	return helpers
}
