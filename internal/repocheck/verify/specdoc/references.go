package specdoc

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Method is the form in which a reference or a path was written.
type Method string

// The methods. KeywordRef is a guess from prose.
const (
	UnderscoreRefs Method = "underscore-refs"
	RefsLine       Method = "refs-line"
	BracketRef     Method = "bracket-ref"
	KeywordRef     Method = "keyword-ref"
	BacktickPath   Method = "backtick-path"
	MarkdownLink   Method = "markdown-link"
)

// A Reference ties a task to a requirement or a criterion.
type Reference struct {
	Task    TaskID
	Written string
	// ID is empty for an underscore item that is no id.
	ID     ID
	Line   int
	Method Method
}

type referenceKey struct {
	task   TaskID
	target string
}

var (
	underscoreForm = text.Pattern(`(?i)_[ \t]*requirements?[ \t]*:([^_]*)_`)
	refsLineForm   = text.Pattern(`(?i)^[ \t]*(?:[-*+][ \t]+)?requirements?[ \t]*:(.*)$`)
	bracketForm    = text.Pattern(`(?i)\[[ \t]*((?:req|r|ac)[-_. ]?` + dottedNumber + `)[ \t]*\](\(?)`)
	keywordForm    = text.Pattern(`(?i)\b(?:supports|implements|covers|satisfies|fulfill?s|addresses)[ \t]+` +
		`((?:requirements?|req|r|ac)[-_. ]?` + dottedNumber + `|\d+(?:\.\d+)+)`)
)

// readDetail reads the references on a line below a task.
func (p *Plan) readDetail(task *Task, l line) {
	task.MentionsTests = task.MentionsTests || mentionsTests(l.text)
	if containsAny(l.text, "requirement") {
		if match := underscoreForm().FindStringSubmatch(l.text); match != nil {
			task.underscored = append(task.underscored, items(match[1], ",")...)
			p.addReferences(task, l, UnderscoreRefs, items(match[1], ",;")...)
		} else if match := refsLineForm().FindStringSubmatch(l.text); match != nil {
			p.addReferences(task, l, RefsLine, items(match[1], ",;")...)
		}
	}
	p.readInline(task, l)
}

// readInline takes the forms that count on a task's own line too.
func (p *Plan) readInline(task *Task, l line) {
	if containsAny(l.text, "[r", "[ac", "[ r", "[ ac") {
		for _, match := range bracketForm().FindAllStringSubmatch(l.text, -1) {
			isLink := match[2] != ""
			if !isLink {
				p.addReferences(task, l, BracketRef, match[1])
			}
		}
	}
	if containsAny(l.text, "supports", "implements", "covers", "satisfies", "fulfil", "addresses") {
		for _, match := range keywordForm().FindAllStringSubmatch(l.text, -1) {
			p.addReferences(task, l, KeywordRef, match[1])
		}
	}
}

func items(list, separators string) []string {
	var found []string
	isSeparator := func(r rune) bool { return strings.ContainsRune(separators, r) }
	for item := range strings.FieldsFuncSeq(list, isSeparator) {
		item = strings.TrimSpace(item)
		if item != "" {
			found = append(found, item)
		}
	}
	return found
}

func (p *Plan) addReferences(task *Task, l line, method Method, targets ...string) {
	for _, written := range targets {
		id := canonical(written)
		key := referenceKey{task.ID, cmp.Or(string(id), strings.ToLower(written))}
		if p.seen[key] || id == "" && method != UnderscoreRefs {
			continue
		}
		p.seen[key] = true
		reference := Reference{task.ID, written, id, l.number, method}
		p.References = append(p.References, reference)
		p.linked[task.ID] = append(p.linked[task.ID], reference)
	}
}
