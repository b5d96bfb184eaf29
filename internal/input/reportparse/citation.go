package reportparse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A Citation is a file and lines as a report names them. The path may be a
// bare name, or shortened with an ellipsis; the lines may be impossible.
type Citation struct {
	scoring.Span
	// Whole is all that its code span holds before the lines, where that has
	// spaces: it may be a path with spaces, or words and then a path.
	Whole string
	// Leaning is set on lines with no file in their cell. Their path is the
	// last one named before, if any.
	Leaning bool
	// Exact is set on one of specjudge's own, whose path is from the root.
	Exact bool
}

// Shorthand reports whether the citation does not claim to spell out a file.
func (c Citation) Shorthand() bool {
	return !c.Exact && (c.Leaning || !hasExtension(c.Path) || strings.Contains(c.Path, "…") || strings.Contains(c.Path, ".../"))
}

// maxCitations bounds one cell, so that comparing them stays cheap.
const maxCitations = 1000

var (
	extension   = lazy(`\.[a-z][a-z0-9]{0,9}$`)
	lineRun     = lazy(`^L?(\d{1,9})(?::\d+)?(?: ?[-–‑] ?[:L]?(\d{1,9})|\.\.(\d{1,9}))?`)
	moreLines   = lazy(`^(?:,|, )L?\d{1,9}(?:[-–]L?\d{1,9})?(?:$|[,;.)]| [—–(·"“→]|\x00)|^,\d`)
	lineWord    = lazy(`^(?:L|(?:lines?|linhas?) )(\d)`)
	host        = lazy(`^(localhost|\d+(\.\d+){3}|.*\.(com|org|net|io)|.*\dT\d\d)$|^//`)
	link        = lazy(`\[([^\[\]]*)\]\(([^()\s]*)\)`)
	saysNothing = lazy(`^(n/?a|none|tbd|todo)\.?$`)
	searching   = lazy(`search|grep|\brg\b|\blook(ed|ing) |\b(0|no|zero) (hits?|match|result|oc+or+|occur)|busca|procur|pesquis`)
)

func hasExtension(path string) bool { return extension.in(path) }

// tolerantCells reads the cells of any writer's report.
type tolerantCells struct {
	// lastFile is the file named most recently, which a citation with no file may mean.
	lastFile string
}

func (*tolerantCells) text(row *tableRow, column int) string { return row.at(column) }

func (c *tolerantCells) evidence(cell string) Evidence { return readEvidence(cell, &c.lastFile) }

// readEvidence reads a cell of any writer's report. last is the file named
// most recently, and is kept up to date.
func readEvidence(cell string, last *string) Evidence {
	scanner := citationScanner{earlier: *last}
	prose := scanner.scan(citable(cell))
	if scanner.file != "" {
		*last = scanner.file
	}
	evidence := Evidence{Written: markdown.PlainWithCode(cell), Citations: scanner.found}
	if prose && !saysNothing.in(evidence.Written) {
		evidence.Account, evidence.Searched = evidence.Written, searching.in(evidence.Written)
	}
	return evidence
}

// codeMark stands for a backtick in scanned text.
const codeMark = '\x00'

// citable strips markup but for code marks. Underscores stay, as in __tests__.
func citable(cell string) string {
	if strings.Contains(cell, "](") {
		cell = link().ReplaceAllStringFunc(cell, func(whole string) string {
			groups := link.find(whole)
			if strings.Contains(groups[2], "#L") && !strings.Contains(groups[2], "//") {
				return groups[2]
			}
			return groups[1]
		})
	}
	return citableReplacer().Replace(cell)
}

var citableReplacer = lazyReplacer("`", string(codeMark), "**", "", `\_`, "_", `\[`, "[", `\]`, "]", "<br>", " ", "<br/>", " ", "<br />", " ", "\u00a0", " ")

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

// scan reports whether s has words besides its citations.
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
	if opening := strings.TrimLeft(s[start:], "(["); c.file != "" && lineWord.in(opening) {
		return c.lines(Citation{Span: scoring.Span{Path: c.file}}, s, strings.TrimLeftFunc(opening, func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	if !strings.HasPrefix(rest, ":") && !strings.HasPrefix(strings.ToUpper(rest[:min(2, len(rest))]), "#L") {
		return 0, false
	}
	citation := Citation{Span: scoring.Span{Path: strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "./")}}
	switch before, _ := utf8.DecodeLastRuneInString(s[:start]); {
	case path == "" && (start == end && (isWordRune(before) || strings.ContainsRune(`"'}:`, before))):
		return 0, false
	case path == "" && c.file == "":
		citation.Path, citation.Leaning = c.earlier, true
	case path == "":
		citation.Path = c.file
	case host.in(path), before == '{', !strings.ContainsFunc(path, unicode.IsLetter) && (!c.inCode || len(path) < 3):
		return 0, false
	case c.inCode && start > c.codeStart && before == ' ':
		if !hasExtension(path) {
			return 0, false
		}
		citation.Whole = s[c.codeStart:end]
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
		citation.First, citation.Last = number(groups[1]), number(groups[1])
		if last := groups[2] + groups[3]; last != "" {
			citation.Last = number(last)
		} else if groups, tail := splitRange.cut(after); groups != nil {
			citation.Last, after = number(groups[1]), tail
		}
		c.found, rest, ok = append(c.found, citation), after, true
		next = len(s) - len(rest)
		if !moreLines.in(rest) {
			break
		}
		rest = strings.TrimLeft(rest, ", ")
	}
	if ok && !citation.Leaning {
		c.file = citation.Path
	}
	return next, ok
}

// splitRange is the second half of `a.go:3`–`:9`.
var splitRange = lazy(`^\x00[-–]\x00:(\d{1,9})`)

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

var sourceExtension = lazy(`\.([cm]?[jt]sx?|go|py|rb|rs|java|kts?|swift|dart|php|cs|[ch](pp)?|cc|exs?|scala|sh|sql|mdx?|txt|json|ya?ml|toml|xml|html?|s?css|vue|svelte|proto|prisma|tf|lua|feature)$`)

// looksLikeFile tells a file named without lines from a method, as in cart.add.
func looksLikeFile(token string) bool {
	return sourceExtension.in(token) && token[0] != '.' || strings.Contains(token, "/")
}
