package parser_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const commented = `/* A licence. */

#define API __attribute__((cold))
#define BEGIN
#define GROUP(members) struct { members }

/** The limit. */
#define LIMIT 1
#define OTHER 2 /* another */
#define BARE 3

/** A café. */
typedef struct point {
	/* Heading. */
	int x; /**< across */
	// Down,
	// from the top.
	int y;
	int a, /* first */
	    b; /* second */
	int bare;
	GROUP(
		int inner; /* inside */
	) group;
} point_t; /* the end */

enum color {
	RED = 1 /* warm */,
	GREEN,  // leafy,
	        // mostly
	BLUE
	/**< cold */
};

/** @defgroup io Input */
int plain(void);

/**
 * Opens it.
 */
BEGIN API
int open_it(int a,
            int b);
int one(void), \
    two(void);
`

func TestCommentsAndPositions(t *testing.T) {
	want := map[string]string{
		"#API":       "3:9 ",
		"#LIMIT":     "8:9 /** The limit. */",
		"#OTHER":     "9:9 /* another */",
		"#BARE":      "10:9 ",
		"tag point":  "13:16 /** A café. */",
		"point_t":    "25:3 /** A café. */",
		"point.x":    "15:6 /**< across */",
		"point.y":    "18:6 // Down,\n\t// from the top.",
		"point.a":    "19:6 /* first */",
		"point.b":    "20:6 /* second */",
		"point.bare": "21:6 ",
		".inner":     "23:7 /* inside */",
		"tag color":  "27:6 ",
		"RED":        "28:2 /* warm */",
		"GREEN":      "29:2 // leafy,\n\t        // mostly",
		"BLUE":       "31:2 /**< cold */",
		"plain":      "36:5 ",
		"open_it":    "42:5 /**\n * Opens it.\n */",
		"two":        "45:5 ",
	}
	encodings := map[string]string{
		"plain":        commented,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(commented, "\n", "\r\n"),
		"Latin-1":      strings.ReplaceAll(commented, "é", "\xe9"),
	}
	digests := map[string]string{}
	for encoding, source := range encodings {
		unit := mustParse(t, optionsFor(t, filepath.Join(t.TempDir(), `déjà "vu"`), source))
		digests[encoding] = last(unit.Files).Digest
		decls := declsOf(unit)
		for name, want := range want {
			d := decls[name]
			if got := fmt.Sprintf("%d:%d %s", d.Pos.Line, d.Pos.Col, d.Comment); got != want || d.Pos.File != d.File.Path || d.File.Name != "c.h" {
				t.Errorf("%s, %s: got %q in %s, want %q", encoding, name, got, d.Pos.File, want)
			}
		}
	}
	if len(digests["plain"]) != 64 || digests["BOM and CRLF"] != digests["plain"] || digests["Latin-1"] == digests["plain"] {
		t.Errorf("digests: %v", digests)
	}
}

func TestWideSpacesAreSpaces(t *testing.T) {
	want := declsOf(parseSource(t, commented))
	for _, space := range []string{"\u00a0", "\u2003", "\u3000"} {
		got := declsOf(parseSource(t, strings.NewReplacer(" ", space, "\t", space).Replace(commented)))
		for name, d := range want {
			plain := strings.NewReplacer(space, " ", "\t", " ").Replace
			if name != "plain" && // it is the space after @defgroup that makes its comment a heading
				(got[name] == nil || got[name].Pos.Line != d.Pos.Line || plain(got[name].Comment) != plain(d.Comment)) {
				t.Errorf("with %+q, %s is %+v", space, name, got[name])
			}
		}
	}
}

func TestPositionsSurviveThePreprocessor(t *testing.T) {
	decls := declsOf(parseSource(t, `#define F(x) x
#define ARGS(list) list
int f ARGS((int a,
#if 1
            int b
#endif
));
enum { F
#define UNRELATED
, G };
#line 900 "elsewhere.h"
#include <stddef.h>
struct s;
int after;
struct s { int m; };`))
	for name, want := range map[string]string{"f": "3:5", "F": "8:8", "G": "10:3", "after": "14:5", "tag s": "15:8"} {
		if pos := decls[name].Pos; fmt.Sprintf("%d:%d", pos.Line, pos.Col) != want || filepath.Base(pos.File) != "c.h" {
			t.Errorf("%s is at %s, want %s", name, pos, want)
		}
	}
}
