package probe

import (
	"fmt"
	"math/big"
	"reflect"
	"strconv"
)

// Value is a constant, as text that differs whenever its bits do. The exception
// is that all NaNs are one value.
type Value struct {
	Kind string // "integer", "pointer", "float" or "string"
	Text string
}

// IntegerValue returns the Value of n.
func IntegerValue(n *big.Int) Value { return Value{"integer", n.String()} }

// PointerValue returns the Value of a pointer made from an integer.
func PointerValue(address uint64) Value { return Value{"pointer", fmt.Sprintf("%#x", address)} }

// FloatValue returns the Value of f.
func FloatValue(f float64) Value { return Value{"float", strconv.FormatFloat(f, 'g', -1, 64)} }

// StringValue returns the Value of s.
func StringValue(s string) Value { return Value{"string", strconv.Quote(s)} }

// Wide holds an untyped integer constant that may not fit any Go type.
type Wide struct {
	Top       int64 // what is left above 128 bits: the sign
	High, Low uint64
}

func (w Wide) value() Value {
	n := big.NewInt(w.Top)
	for _, word := range []uint64{w.High, w.Low} {
		n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(word))
	}
	return IntegerValue(n)
}

func compareConstant(r reporter, inC Value, symbol any) {
	defer r.reportPanic(r.names.Go)
	inGo := valueOf(reflect.ValueOf(symbol))
	// Go has no pointer constants, so an integer stands for one.
	if inC.Kind == "pointer" && inGo.Kind == "integer" {
		if address, err := strconv.ParseUint(inGo.Text, 10, 64); err == nil {
			inGo = PointerValue(address)
		}
	}
	if inC.Kind == inGo.Kind {
		expect(r, "value", inC.Text, inGo.Text)
	} else {
		expect(r, "value", "the "+inC.Kind+" "+inC.Text, "the "+inGo.Kind+" "+inGo.Text)
	}
}

func valueOf(v reflect.Value) Value {
	if wide, ok := v.Interface().(Wide); ok {
		return wide.value()
	}
	switch {
	case v.Kind() == reflect.Func:
		return valueOf(v.Call(nil)[0])
	case v.Kind() == reflect.Bool && v.Bool():
		return IntegerValue(big.NewInt(1))
	case v.Kind() == reflect.Bool:
		return IntegerValue(big.NewInt(0))
	case v.CanInt():
		return IntegerValue(big.NewInt(v.Int()))
	case v.CanUint():
		return IntegerValue(new(big.Int).SetUint64(v.Uint()))
	case v.CanFloat():
		return FloatValue(v.Float())
	case v.Kind() == reflect.String:
		return StringValue(v.String())
	}
	return Value{v.Kind().String(), fmt.Sprint(v)}
}
