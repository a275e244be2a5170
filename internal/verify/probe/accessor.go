package probe

import (
	"bytes"
	"reflect"
	"slices"
	"sort"
)

// accessor is a getter or a setter, bound to a record.
type accessor struct {
	reporter
	*record
	name    string
	method  reflect.Value
	member  Member
	goType  reflect.Type // of the value that it returns or takes
	padding []int        // of goType
}

func findAccessor(r reporter, name string, m Member, rec *record) (*accessor, bool) {
	method := rec.pointer.MethodByName(name)
	if !method.IsValid() {
		r.reportf("Go has no method %s", name)
		return nil, false
	}
	a := &accessor{reporter: r, record: rec, name: name, method: method, member: m}
	if name == m.Get {
		a.goType = method.Type().Out(0)
	} else {
		a.goType = method.Type().In(0)
	}
	a.padding = padding(a.goType)
	return a, true
}

// holdsMember reports whether the accessor's type can stand for the member's.
func (a *accessor) holdsMember() bool {
	m, inGo := a.member, BytePlace(0, sizeOf(a.goType))
	if a.goType.Kind() == reflect.Bool && m.BitField {
		inGo.Width = 1
	}
	converts := m.BitField && inGo.Width > m.Place.Width || !m.BitField && mayBeRetyped(m, a.goType)
	return (converts || expect(a.reporter, "size", m.Place.Size(), inGo.Size())) &&
		compareMemberClass(a.reporter, m, a.goType)
}

func compareGetter(r reporter, m Member, rec *record) {
	defer r.reportPanic(m.Get)
	a, ok := findAccessor(r, m.Get, m, rec)
	if !ok {
		return
	}
	clear(rec.memory)
	if m.Flexible {
		const length = 3
		view := a.method.Call([]reflect.Value{reflect.ValueOf(length)})[0]
		if expect(r, "length", length, view.Len()) {
			comparePlace(r, m.Place, rec.placeOf(view))
		}
		return
	}
	// In a record of zeros a pointer member is nil, so any other is a view into it.
	if view := a.method.Call(nil)[0]; view.Kind() == reflect.Pointer && !view.IsNil() {
		comparePlace(r, m.Place, rec.placeOf(view))
		return
	}
	if a.holdsMember() {
		a.tryGetter()
	}
}

// read returns the bytes of the getter's result.
func (a *accessor) read() []byte {
	return a.withoutPadding(bytesOf(a.method.Call(nil)[0]))
}

func (a *accessor) withoutPadding(value []byte) []byte {
	value = slices.Clone(value)
	for _, offset := range a.padding {
		value[offset] = 0
	}
	return value
}

// tryGetter stores values where C keeps the member, and has the getter read them.
func (a *accessor) tryGetter() {
	samples := a.samples(a.member, a.goType)
	for _, background := range a.backgrounds() {
		for _, s := range samples {
			copy(a.memory, background)
			deposit(a.memory, inMemory(a.member.Place), s.inC)
			if want, got := a.withoutPadding(s.inGo), a.read(); !bytes.Equal(want, got) {
				if place := a.placeRead(); place != a.member.Place && place.Width > 0 {
					a.reportf("it is at %v in C, but %s reads %v", a.member.Place, a.name, place)
				} else {
					a.reportf("where C reads %s, %s returns %s", spell(a.goType, want), a.name, spell(a.goType, got))
				}
				return
			}
		}
	}
}

// placeRead finds the bits that the getter depends on, to explain a mismatch.
func (a *accessor) placeRead() Place {
	total := a.everything().Width
	notices := func(ones Place) bool {
		clear(a.memory)
		fill(a.memory, ones, true)
		return slices.ContainsFunc(a.read(), func(b byte) bool { return b != 0 })
	}
	first := int64(sort.Search(int(total), func(i int) bool { return notices(Place{0, int64(i) + 1}) }))
	end := int64(sort.Search(int(total), func(i int) bool { return !notices(Place{int64(i), total - int64(i)}) }))
	return inRecord(Place{first, end - first})
}

func compareSetter(r reporter, m Member, rec *record, siblings []Member) {
	defer r.reportPanic(m.Set)
	a, ok := findAccessor(r, m.Set, m, rec)
	if !ok || !a.holdsMember() {
		return
	}
	mask := make([]byte, len(rec.memory))
	if m.Mask != 0 {
		if mask, ok = a.maskWritten(siblings); !ok {
			return
		}
	}
	a.trySetter(mask)
}

// write sets the member of a record that starts as background.
func (a *accessor) write(background, value []byte) {
	copy(a.memory, background)
	a.method.Call([]reflect.Value{fromBytes(a.goType, value)})
}

// maskWritten returns what the setter makes of a record of zeros, if that is only
// bits of one other member, among them the one that C has for this member.
func (a *accessor) maskWritten(siblings []Member) ([]byte, bool) {
	zeros := make([]byte, len(a.memory))
	a.write(zeros, nil)
	changed := inRecord(difference(zeros, a.memory))
	for _, holder := range siblings {
		if holder.C != a.member.C && holder.Place.contains(changed) &&
			lowWord(a.memory, inMemory(holder.Place))&a.member.Mask != 0 {
			return slices.Clone(a.memory), true
		}
	}
	if changed.Width > 0 {
		a.reportf("its mask bit is %#x in C, but %s sets %v", a.member.Mask, a.name, changed)
	} else {
		a.reportf("its mask bit is %#x in C, but %s sets none", a.member.Mask, a.name)
	}
	return nil, false
}

// trySetter has the setter write values, which must land where C keeps the member
// and leave every other bit alone, but for those of mask.
func (a *accessor) trySetter(mask []byte) {
	place := inMemory(a.member.Place)
	samples := a.samples(a.member, a.goType)
	for _, background := range a.backgrounds() {
		for _, s := range samples {
			a.write(background, s.inGo)
			want := slices.Clone(background)
			deposit(want, place, s.inC)
			for i := range want {
				want[i] |= mask[i]
			}
			for _, offset := range a.padding {
				i := int(place.First/8) + offset
				want[i] = a.memory[i]
			}
			if wrong := difference(want, a.memory); wrong.Width > 0 {
				a.explainWrite(s, wrong, mask)
				return
			}
		}
	}
}

func (a *accessor) explainWrite(s sample, wrong Place, mask []byte) {
	place := a.member.Place
	a.write(mask, slices.Repeat([]byte{0xff}, len(s.inGo)))
	switch written := inRecord(difference(mask, a.memory)); {
	case written != place && written.Width > 0:
		a.reportf("it is at %v in C, but %s writes %v", place, a.name, written)
	case !place.contains(inRecord(wrong)):
		a.reportf("it is at %v in C, but %s also changes %v", place, a.name, inRecord(wrong))
	default:
		a.reportf("%s(%s) does not store what C does at %v", a.name, spell(a.goType, s.inGo), inRecord(wrong))
	}
}
