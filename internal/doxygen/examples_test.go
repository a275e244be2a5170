package doxygen

// example is a comment and the lines that it becomes, under testOptions.
type example struct {
	name, comment, want string
}

var testOptions = Options{
	Link: func(cName string) string {
		return map[string]string{
			"box_open": "Open", "boxClose": "Close", "box": "Box", "BOX_OK": "status.OK", "BOX_FULL": "status.Full",
			"box_attr": "Attr", "box_attr.lid": "Attr.Lid", "box_attr::lid": "Attr.Lid",
		}[cName]
	},
	Param: func(cName string) string {
		return map[string]string{"max_items": "maxItems", "type": "typ", "name": "name", "out": "the result"}[cName]
	},
}

var plainExamples = []example{
	{"empty", "/**/", ""},
	{"only markers", "/** @{ */", ""},
	{"one line", "/* size in bytes */", "size in bytes."},
	{"trailing", "/**< The lid,\n           if any. */", "The lid, if any."},
	{"slashes", "/// First\n   /// line.\n///\n///< Second.", "First line.\n\nSecond."},
	{"banner", "/*********\n ** Boxes\n ** ------\n ** Text.\n *********/", "Boxes.\n\nText."},
	{"wrapping", "/* Every box holds items until it is closed, and after that it holds nothing at all. */",
		"Every box holds items until it is closed, and after that it holds nothing at\nall."},
	{"first-line indents", "/*\n     Opens a box\n  at once.\n\n      Closes it\n  later.\n*/", "Opens a box at once.\n\nCloses it later."},
	{"indented code", "/*\n * Like so\n *\n *     if (x)\n *       y();\n *\n * Done.\n */", "Like so:\n\n\tif (x)\n\t  y();\n\nDone."},
	{"fence", "// Use:\n// ```c\n// x = 1;\n// ```\n// Done.", "Use:\n\n\tx = 1;\n\nDone."},
	{"diagram", "/*\n * Layout\n * +---+\n * | a |\n * +---+\n */", "Layout:\n\n\t+---+\n\t| a |\n\t+---+"},
	{"bullets", "/*\n * Either:\n *  - one\n *    thing\n *\n *  * another\n */", "Either:\n  - one thing\n  - another"},
	{"numbers", "// Steps:\n// 1. open\n// 2) close", "Steps:\n 1. open\n 2. close"},
	{"mixed list", "// 1. open\n//   - gently", "  - (1) open\n  - gently"},
	{"not a list", "// The size is n\n// + 1, or else\n// 0. That is all.", "The size is n + 1, or else 0. That is all."},
	{"bare names", "/* A box from box_open() or box() gives BOX_OK; see [box], boxClose. */",
		"A box from [Open] or [Box] gives [status.OK]; see [Box], [Close]."},
	{"not names", `/* See lib/box_open, p->box_attr, me@see.org, C:\code, '\n' and <stdio.h>. */`,
		`See lib/box_open, p->box_attr, me@see.org, C:\code, '\n' and <stdio.h>.`},
	{"carets", "/* ^The sum. ^(It is a ^ b.)^ Not 2^N or ^C. */", "The sum. It is a ^ b. Not 2^N or ^C."},
	{"Latin-1, CRLF and BOM", "\ufeff/*\r\n *\tcaf\xe9\r\n *\tna\u00efve.\r\n */", "café naïve."},
}

var doxygenExamples = []example{
	{"at signs", `/**
 * @ingroup BOXES
 * @brief Opens a box
 *
 * Makes room for @a
 * max_items things of @p type, but @b not more.
 *
 * @note Call @ref boxClose "boxClose()" on the @ref box "new
 *       box" after @ref guide "reading up".
 *
 * @param [in]     max_items  The most
 *                            to hold.
 * @param [in,out] attr       A @ref box_attr.
 * @param[out] out Where it goes.
 *
 * @return Zero, or @ref box_attr::lid
 */`, `Opens a box.

Makes room for maxItems things of typ, but not more.

Note: Call [Close] on the new box ([Box]) after reading up.

Parameters:
  - maxItems: The most to hold.
  - attr (in, out): A [Attr].
  - the result (out): Where it goes.

Returns: Zero, or [Attr.Lid].`},
	{"backslashes", `/*!
 * \brief Fills \p *type with ::box_attr::lid, as ::box_open() and ::other do
 *
 * \param type - What to fill:
 *   - lids
 *   - sides
 * \return
 * ::BOX_OK,
 * #BOX_FULL
 * \stockphrase
 * \note_blocking \note_slow
 *
 * \sa ::box_open
 * \see boxClose
 */`, `Fills *typ with [Attr.Lid], as [Open] and other do.

Parameters:
  - typ: What to fill: • lids • sides

Returns: [status.OK], [status.Full].

See also: [Open], [Close].`},
	{"return values", "/** @retval BOX_OK - done\n @retval -1 failed\n @return else a count */",
		"Returns:\n  - [status.OK]: done\n  - -1: failed\n  - else a count"},
	{"commands on one line", `/** @ingroup X @brief Shuts. @warning Loud. @pre Open. */`, "Shuts.\n\nWarning: Loud.\n\nPrecondition: Open."},
	{"code", "/**\n * Try\n * \\code{.c}\n   if (p)\n\n\n     *p = ::x; // @a\n * \\endcode\n * then @code a < b @endcode too.\n */",
		"Try:\n\n\tif (p)\n\n\t  *p = ::x; // @a\n\nthen a < b too."},
	{"unclosed code", "/** @verbatim\n x */", "\tx"},
	{"list beside code", "/** @li one @li two @code\nx\n@endcode @li three */", "  - one\n\n- two:\n\n\tx\n\n- three."},
	{"headings", "/**\n * \\section id Lids\n * Text.\n * \\par\n * More.\n * ## Sides\n */", "# Lids\n\nText.\n\nMore.\n\n# Sides"},
	{"escapes", `/** 5\% of a\@b\n next, \f$x^2\f$ \anchor here @unknown. */`, "5% of a@b.\n\nnext, x^2 @unknown."},
}

var htmlExamples = []example{
	{"styles", `/** <b>Big</b> 2<sup>8</sup><br>a <b and c> d, <name>, <a href="https://example.com">here</a>. */`,
		"Big 2^8.\n\na <b and c> d, <name>, here (https://example.com)."},
	{"entities", "/** &lt;a&gt;&nbsp;&amp;&#91;&tm; &params; &x &#10;&#7;. */", "<a> &[™ &params; &x ."},
	{"lists", "/** <ol><li>one</li>\n\n<li>two</ol> So <dl><dt>BOX_OK</dt>\n<dd>fine</dd></dl> */", " 1. one\n 2. two\n\nSo:\n  - [status.OK]: fine"},
	{"table", "/** <table border=1><tr><th>Name<th>Use\n\n<tr><td>BOX_OK</td><td>all<br>well</td></tr></table> */",
		"  - Name | Use\n  - [status.OK] | all well"},
	{"pre", "/** <h3>Use\nit</h3><pre>\n  a &lt; <i>b</i>\n</pre> */", "# Use it\n\n\ta < b"},
}

var kernelDocExamples = []example{
	{"function", `/**
 * box_open() - Open a box
 * @max_items:the most to hold, at least
 *   one for each @name
 * @a: a &struct box_attr
 * @...: the items
 *
 * Sets @a and gives %BOX_OK, 100%.
 * Return: the box
 */`, `Open a box.

Parameters:
  - maxItems: the most to hold, at least one for each name
  - a: a [Attr]
  - ...: the items

Sets a and gives [status.OK], 100%.

Returns: the box.`},
	{"not a name", "/*\n * zero - no limit\n */", "zero - no limit."},
}

var hostileExamples = []example{
	{"build line", "/* +build ignore */", `"+build" ignore.`},
	{"go directive", "//go:generate rm x", `"go:generate" rm x.`},
	{"cgo", "/* #cgo LDFLAGS: -lx */", `"#cgo" LDFLAGS: -lx.`},
	{"export and line", "//export F\n//\n//line x.go:1", "Export F.\n\nLine x.go:1."},
	{"directives in code", "/** @code\n+build x\n  #cgo y\nDeprecated: z\n@endcode */", "\t\"+build\" x\n\t  \"#cgo\" y\n\t\"Deprecated:\" z"},
	{"generated marker", "// Code generated by x. DO NOT EDIT.", "Code generated by x. do not edit."},
	{"directive at a wrap", "/* This sentence is just long enough that the next word would begin a line here: +build x. */",
		"This sentence is just long enough that the next word would begin a line\nhere: +build x."},
	{"deprecation in disguise", "/** <b>Deprecated</b>: no. */", `"Deprecated:" no.`},
	{"number sign", "/* # of items */", "#\u00a0of items."},
	{"link definition", "/* [a]: https://example.com/ */", "[a] - https://example.com/"},
	{"list as code", "/** @code\n- x\n@endcode */", "\t-\u00a0x"},
	{"doubled quotes", "/* ``a''. */", "“a”."},
	{"controls", "/* a\x00b\x1b\u202e\ufeffc\u2028d\fe. */", "abc d e."},
}
