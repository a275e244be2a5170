package layout

import (
	"errors"

	"github.com/ucxgen/ucxgen/cdecl"
)

// Field is a member, with the attributes that bear on its place.
type Field struct {
	*cdecl.Member
	Align  int64 // what aligned or _Alignas asks for; 0 if neither does
	Packed bool  // it, or its record, is packed
}

// Alignment returns that of a field which is no bit-field, under #pragma pack(pack).
func (f Field) Alignment(pack int64) int64 {
	align := max(f.Type.Alignof(), f.Align)
	if f.Packed {
		align = max(f.Align, 1)
	}
	if pack != 0 {
		align = min(align, pack)
	}
	return align
}

// Rules are the attributes and pragmas that bear on a whole record.
type Rules struct {
	Align     int64 // what aligned asks for; 0 if absent
	Pack      int64 // the limit of #pragma pack; 0 if there is none
	Microsoft bool  // it has the ms_struct attribute
}

// placer lays out one record. It counts in bits.
type placer struct {
	Rules
	target cdecl.Target
	end    int64 // of the members so far
	align  int64

	// In a Microsoft record, the unit that the last bit-field is in.
	unitSize, unitEnd int64
}

// Record sets the size and alignment of r, and the place of each field.
func (m *Model) Record(r *cdecl.Record, fields []Field, rules Rules) error {
	p := placer{Rules: rules, target: m.Target, align: 8 * max(rules.Align, 1)}
	size := int64(0)
	for _, f := range fields {
		if r.Union {
			p.end, p.unitSize, p.unitEnd = 0, 0, 0
		}
		var at int64
		switch {
		case p.Microsoft && (f.Packed || f.Align != 0 || p.Pack != 0 || r.Union && f.BitField):
			return errors.New("ms_struct is not supported together with packing, alignment or a union's bit-fields")
		case p.Microsoft:
			at = p.placeMicrosoft(f)
		case f.BitField:
			at = p.placeBitField(f)
		default:
			at = p.placePlain(f)
		}
		f.Offset, f.Bit = at/8, int(at%8)
		if p.end = at + int64(f.Width); !f.BitField {
			p.end = at + 8*f.Type.Sizeof()
		}
		if size = max(size, p.end, p.unitEnd); size/8 > MaxSize {
			return errors.New("the record is too large")
		}
	}
	r.Size, r.Align = RoundUp(size, p.align)/8, p.align/8
	return nil
}

func (p *placer) placePlain(f Field) int64 {
	align := 8 * f.Alignment(p.Pack)
	p.align = max(p.align, align)
	return RoundUp(p.end, align)
}

func (p *placer) placeBitField(f Field) int64 {
	width, typeAlign := int64(f.Width), 8*f.Type.Alignof()
	// Only on arm64 does a bit-field with no name align its record.
	alignsRecord := f.Name != "" || p.target == cdecl.LinuxARM64
	if width == 0 {
		// No packing applies to it.
		align := max(typeAlign, 8*f.Align)
		if alignsRecord {
			p.align = max(p.align, align)
		}
		return RoundUp(p.end, align)
	}

	// gcc treats a bit-field that is a whole, aligned integer as an ordinary member.
	whole := width >= 8 && width&(width-1) == 0 && p.end%width == 0 && (!f.Packed || width == 8)
	align := max(8*f.Align, 1)
	if whole {
		align = max(align, width)
	}
	align = p.limit(align)
	if alignsRecord {
		p.align = max(p.align, align)
		if p.Pack != 0 || !f.Packed {
			p.align = max(p.align, p.limit(typeAlign))
		}
	}

	at := RoundUp(p.end, align)
	units := RoundUp(at%typeAlign+width, typeAlign) / typeAlign
	if !whole && !f.Packed && p.Pack == 0 && units > 8*f.Type.Sizeof()/typeAlign {
		// gcc keeps a position as a coarse offset and a remainder, and rounds only
		// the remainder. That shows if the type is aligned above the offset.
		coarse := 8 * max(p.Align, BiggestAlign)
		offset := p.end - p.end%coarse
		if align >= coarse {
			offset = at
		}
		at = offset + RoundUp(at-offset, typeAlign)
	}
	return at
}

// placeMicrosoft lets only bit-fields whose types have one size share a unit.
func (p *placer) placeMicrosoft(f Field) int64 {
	size, align := 8*f.Type.Sizeof(), 8*f.Type.Alignof()
	switch {
	case f.BitField && f.Width == 0 && p.unitSize == 0:
		return p.end
	case f.Width > 0 && size == p.unitSize && p.end+int64(f.Width) <= p.unitEnd:
		return p.end
	}
	at := RoundUp(max(p.end, p.unitEnd), align)
	p.align, p.unitSize = max(p.align, align), 0
	if f.Width > 0 {
		p.unitSize, p.unitEnd = size, at+size
	}
	return at
}

// limit caps an alignment as #pragma pack does.
func (p *placer) limit(align int64) int64 {
	if p.Pack == 0 {
		return align
	}
	return min(align, 8*p.Pack)
}

// RoundUp returns the least multiple that is not below n.
func RoundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
