package reportparse

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A Citation is a file and lines as a report names them. The path may be a
// bare name, or shortened with an ellipsis; the lines may be impossible.
type Citation struct {
	scoring.Span
	// SpacedPath is the text of the code span before the line numbers, if it has
	// spaces. It may be a path with spaces, or words and then a path.
	SpacedPath string
	// InheritsPath is set on line numbers with no file in their cell, such as ":55".
	// The path is then the last one that an earlier row named, if any.
	InheritsPath bool
	// FromRoot is set when specjudge wrote the citation, so its path is from the repository's root.
	FromRoot bool
}

// Shorthand reports whether the path is inherited or abbreviated rather than spelled out.
func (c Citation) Shorthand() bool {
	elided := strings.Contains(c.Path, "…") || strings.Contains(c.Path, ".../")
	return !c.FromRoot && (c.InheritsPath || elided || !hasExtension(c.Path))
}

// maxCitations bounds one cell, so that comparing them stays cheap.
const maxCitations = 1000

var (
	extension   = newPattern(`\.[a-z][a-z0-9]{0,9}$`)
	lineRun     = newPattern(`^L?(\d{1,9})(?::\d+)?(?: ?[-–‑] ?[:L]?(\d{1,9})|\.\.(\d{1,9}))?`)
	moreLines   = newPattern(`^(?:,|, )L?\d{1,9}(?:[-–]L?\d{1,9})?(?:$|[,;.)]| [—–(·"“→]|\x00)|^,\d`)
	lineWord    = newPattern(`^(?:L|(?:lines?|linhas?) )(\d)`)
	host        = newPattern(`^(localhost|\d+(\.\d+){3}|.*\.(com|org|net|io)|.*\dT\d\d)$|^//`)
	link        = newPattern(`\[([^\[\]]*)\]\(([^()\s]*)\)`)
	placeholder = newPattern(`^(n/?a|none|tbd|todo)\.?$`)
	searchWord  = newPattern(`search|grep|\brg\b|\blook(ed|ing) |\b(0|no|zero) (hits?|match|result|oc+or+|occur)|busca|procur|pesquis`)
)

func hasExtension(path string) bool { return extension.matches(path) }

// tolerantCells reads the cells of any writer's report.
type tolerantCells struct {
	// lastFile is the file named most recently, which a citation with no file may mean.
	lastFile string
}

func (*tolerantCells) text(row *tableRow, column int) string { return row.plainCell(column) }

func (c *tolerantCells) evidence(cell string) Evidence { return readEvidence(cell, &c.lastFile) }

// CitationsIn finds the citations in a line of prose or markdown, in every form that a report may use.
func CitationsIn(line string) []Citation { return readEvidence(line, new(string)).Citations }

// readEvidence reads a cell of any writer's report. last is the file named
// most recently, and is kept up to date.
func readEvidence(cell string, last *string) Evidence {
	scanner := citationScanner{earlier: *last}
	prose := scanner.scan(stripMarkup(cell))
	if scanner.file != "" {
		*last = scanner.file
	}
	evidence := Evidence{Raw: markdown.PlainWithCode(cell), Citations: scanner.found}
	if prose && !placeholder.matches(evidence.Raw) {
		evidence.Prose, evidence.Searched = evidence.Raw, searchWord.matches(evidence.Raw)
	}
	return evidence
}

// codeMark stands for a backtick in scanned text.
const codeMark = '\x00'

// stripMarkup strips markup but for code marks. Underscores stay, as in __tests__.
func stripMarkup(cell string) string {
	if strings.Contains(cell, "](") {
		cell = link().ReplaceAllStringFunc(cell, func(whole string) string {
			groups := link.find(whole)
			if strings.Contains(groups[2], "#L") && !strings.Contains(groups[2], "//") {
				return groups[2]
			}
			return groups[1]
		})
	}
	return markupReplacer().Replace(cell)
}

var markupReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"`", string(codeMark), "**", "", `\_`, "_", `\[`, "[", `\]`, "]",
		"<br>", " ", "<br/>", " ", "<br />", " ", "\u00a0", " ",
	)
})

// A citationScanner finds the citations in one cell of prose.
type citationScanner struct {
	found []Citation
	// file is the last one named in this cell, and earlier the one before it.
	file, earlier string
	inCode        bool
	// codeStart is where the open code span's content starts.
	codeStart int
}

func isPathRune(r rune) bool {
	return isWordRune(r) || unicode.IsMark(r) || strings.ContainsRune(`_./\-@+~…$()[]`, r)
}

// scan collects the citations of s, and reports whether it has other words too.
func (c *citationScanner) scan(s string) (prose bool) {
	for at := 0; at < len(s) && len(c.found) < maxCitations; {
		r, size := utf8.DecodeRuneInString(s[at:])
		if r == codeMark {
			c.inCode, c.codeStart = !c.inCode, at+1
		}
		if !isPathRune(r) && r != ':' {
			at += size
			continue
		}
		end := len(s)
		if n := strings.IndexFunc(s[at:], func(r rune) bool { return !isPathRune(r) }); n >= 0 {
			end = at + n
		}
		if next, ok := c.citation(s, at, end); ok {
			at = next
			continue
		}
		token := strings.TrimRight(trimBrackets(s[at:end]), ".)")
		if hasExtension(token) && looksLikeFile(token) {
			c.file = token
		}
		prose = prose || strings.ContainsFunc(token, isWordRune)
		at = max(end, at+1)
	}
	return prose
}

// citation reads the lines that follow the token from start to end, if any.
func (c *citationScanner) citation(s string, start, end int) (next int, ok bool) {
	path, rest := trimBrackets(s[start:end]), s[end:]
	if opening := strings.TrimLeft(s[start:], "(["); c.file != "" && lineWord.matches(opening) {
		numbers := strings.TrimLeftFunc(opening, func(r rune) bool { return !unicode.IsDigit(r) })
		return c.lines(Citation{Span: scoring.Span{Path: c.file}}, s, numbers)
	}
	if !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "#L") && !strings.HasPrefix(rest, "#l") {
		return 0, false
	}
	citation := Citation{Span: scoring.Span{Path: strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "./")}}
	before, _ := utf8.DecodeLastRuneInString(s[:start])
	// A colon right after a word or a quote is that of a key and its value.
	afterKey := isWordRune(before) || strings.ContainsRune(`"'}:`, before)
	// Digits alone are a time or a ratio, unless they are a longer name in a code span.
	isNumeric := !strings.ContainsFunc(path, unicode.IsLetter) && (!c.inCode || len(path) < 3)
	switch {
	case path == "" && start == end && afterKey:
		return 0, false
	case path == "" && c.file == "":
		citation.Path, citation.InheritsPath = c.earlier, true
	case path == "":
		citation.Path = c.file
	case host.matches(path), before == '{', isNumeric:
		return 0, false
	case c.inCode && start > c.codeStart && before == ' ':
		if !hasExtension(path) {
			return 0, false
		}
		citation.SpacedPath = s[c.codeStart:end]
	}
	return c.lines(citation, s, rest[1:])
}

// lines reads "12", "12-30" or "12,40-44" from rest, which is a tail of s.
func (c *citationScanner) lines(citation Citation, s, rest string) (next int, ok bool) {
	for len(c.found) < maxCitations {
		groups, after := lineRun.cut(rest)
		if r, _ := utf8.DecodeRuneInString(after); groups == nil || unicode.IsLetter(r) || unicode.IsDigit(r) {
			break
		}
		citation.First, citation.Last = atoi(groups[1]), atoi(groups[1])
		if last := groups[2] + groups[3]; last != "" {
			citation.Last = atoi(last)
		} else if groups, tail := splitRange.cut(after); groups != nil {
			citation.Last, after = atoi(groups[1]), tail
		}
		after, citation.Base = strings.CutPrefix(after, "@base")
		c.found = append(c.found, citation)
		rest, ok = after, true
		next = len(s) - len(rest)
		if !moreLines.matches(rest) {
			break
		}
		rest = strings.TrimLeft(rest, ", ")
	}
	if ok && !citation.InheritsPath {
		c.file = citation.Path
	}
	return next, ok
}

// splitRange is the second half of `a.go:3`–`:9`.
var splitRange = newPattern(`^\x00[-–]\x00:(\d{1,9})`)

// trimBrackets drops the brackets that enclose a path and keeps those that
// belong to it, as in app/(shop)/[id]/page.tsx.
func trimBrackets(token string) string {
	var open []int
	for at := range len(token) {
		switch token[at] {
		case '(', '[':
			open = append(open, at)
		case ')', ']':
			open = open[:max(0, len(open)-1)]
		}
	}
	if len(open) > 0 {
		token = token[open[len(open)-1]+1:]
	}
	if strings.Trim(token, ".-+…/") == "" {
		return ""
	}
	return token
}

var sourceExtension = newPattern(`\.([cm]?[jt]sx?|go|py|rb|rs|java|kts?|swift|dart|php|cs|[ch](pp)?|cc|exs?|scala|sh|sql|mdx?|txt|json|ya?ml|toml|xml|html?|s?css|vue|svelte|proto|prisma|tf|lua|feature)$`)

// looksLikeFile tells a file named without lines from a method, as in cart.add.
func looksLikeFile(token string) bool {
	return sourceExtension.matches(token) && token[0] != '.' || strings.Contains(token, "/")
}
