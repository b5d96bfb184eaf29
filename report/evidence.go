package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// evidence is what stands behind a verdict.
type evidence struct {
	Citations []phrase
	// Remarks are searches, reasons, fixes and notes.
	Remarks []phrase
}

func (d *document) evidence(citations []scoring.Citation, remarks ...phrase) evidence {
	var all evidence
	for _, citation := range citations {
		all.Citations = append(all.Citations, d.cite(citation))
	}
	for _, remark := range remarks {
		if len(remark) > 0 {
			all.Remarks = append(all.Remarks, remark)
		}
	}
	return all
}

// inSpec drops the note that lines are outside the diff: a spec's often are.
func inSpec(citations []scoring.Citation) []scoring.Citation {
	citations = slices.Clone(citations)
	for i := range citations {
		citations[i].Outside = false
	}
	return citations
}

func (d *document) cite(citation scoring.Citation) phrase {
	shown := citation.Span
	// A path that opens with a quote is quoted too, or it would read as one that was.
	shown.Path = layout.QuoteHidden(shown.Path)
	if strings.HasPrefix(citation.Path, `"`) {
		shown.Path = strconv.Quote(citation.Path)
	}
	return phrase{{kind: citationPiece, text: shown.String(), url: d.forge.link(citation.Span), citation: citation}}
}

var likeCitation = text.Pattern("\\S[:#]L?\\d|`")

// String keeps the rule that lets a report be read back: citations come first,
// and whatever might be taken for one stands after " — ".
func (e evidence) String() string {
	citations, remarks := join("; ", e.Citations...), join(" · ", e.Remarks...)
	if len(citations) == 0 && likeCitation().MatchString(remarks.Plain()) {
		citations = literal("no citation")
	}
	return join(" — ", citations, remarks).or(nothing).String()
}

func searched(searches []scoring.Search, account string) phrase {
	return searchesText(searches, account).between("searched: ", "")
}

func searchesText(searches []scoring.Search, account string) phrase {
	recorded := list(searches, func(search scoring.Search) phrase {
		term := user(search.Term).between(`"`, `"`)
		if search.Regexp {
			term = user(search.Term).between("/", "/")
		}
		return concat(term, literal(" (%s: %s)", search.Scope, hitsText(search.Hits)))
	})
	return join("; ", recorded, user(account))
}

func hitsText(hits scoring.Hits) string {
	var kinds []string
	for _, kind := range []struct {
		count int
		name  string
	}{{hits.Code, "code"}, {hits.Test, "tests"}, {hits.Spec, "specs"}, {hits.Generated, "generated files"}} {
		switch {
		case kind.count == 0:
		case len(kinds) == 0:
			kinds = append(kinds, text.Count(kind.count, "hit")+" in "+kind.name)
		default:
			kinds = append(kinds, fmt.Sprint(kind.count, " in ", kind.name))
		}
	}
	if len(kinds) == 0 {
		return "0 hits"
	}
	return strings.Join(kinds, ", ")
}
