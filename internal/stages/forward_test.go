package stages_test

import "testing"

func TestEnumThatIsNeverCompleted(t *testing.T) {
	const header = `
		enum state;
		typedef enum state first_t;
		typedef enum state second_t;
		void by_pointer(second_t *s);
		first_t by_value(void);`
	if d := declOf(t, header, "", "by_pointer"); d.GoType != "func(s unsafe.Pointer)" {
		t.Errorf("got %+v", d)
	}
	if d := declOf(t, header, "", "by_value"); d.Skipped != "passes the incomplete type first_t by value" {
		t.Errorf("got %+v", d)
	}
	for _, rule := range []string{"[[package.status]]\ntype = 'first_t'", "[[package.enum]]\nmatch = 'second_t'"} {
		if _, err := generate(t, header, rule); err == nil {
			t.Errorf("accepted:\n%s", rule)
		}
	}
}
