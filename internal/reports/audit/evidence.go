package audit

import (
	"errors"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// checkEvidence checks that each verdict has what it needs.
func (a *auditor) checkEvidence() {
	// One line of a table may be the row of several checks.
	var lines []int
	byLine := map[int][]*reportparse.Row{}
	for row := range a.Rows() {
		if byLine[row.Line] == nil {
			lines = append(lines, row.Line)
		}
		byLine[row.Line] = append(byLine[row.Line], row)
	}
	for _, line := range lines {
		a.checkLine(line, byLine[line])
	}
	a.checkSideCitations()
	a.checkWaivers()
}

func (a *auditor) checkLine(line int, rows []*reportparse.Row) {
	var uncited, unsearched []string
	for i, row := range rows {
		switch {
		case row.Verdict == scoring.Met && len(row.Citations) == 0:
			uncited = append(uncited, row.Name)
		case row.Verdict == scoring.Unmet && !row.Searched && !row.NotRun:
			unsearched = append(unsearched, row.Name)
		}
		if i == 0 || row.Raw != rows[i-1].Raw {
			a.checkCitations(line, row.Evidence, true)
		}
	}
	if len(uncited) > 0 {
		a.add(Error, MetWithoutCitation, line, "%s: MET with no file:line", text.ListFew(uncited))
	}
	if len(unsearched) > 0 {
		a.add(Warning, UnmetWithoutSearch, line, "%s: UNMET with no search", text.ListFew(unsearched))
	}
}

// checkCitations looks up a cell's citations. Only those of a check are warned
// about for being shorthand or outside the diff surface.
func (a *auditor) checkCitations(line int, evidence reportparse.Evidence, ofCheck bool) {
	if a.resolve == nil {
		return
	}
	for _, citation := range evidence.Citations {
		found, err := a.resolve(citation)
		fault, _ := errors.AsType[*cite.Error](err)
		switch {
		case citation.InheritsPath && ofCheck:
			lines := strings.TrimPrefix(citation.String(), citation.Path)
			a.add(Warning, cite.Shorthand, line, "%s names no file%s", lines, inheritedPathHint(found, err))
		case fault != nil && fault.Code == cite.Shorthand && ofCheck:
			a.add(Warning, fault.Code, line, "%v", fault)
		case fault != nil && fault.Code != cite.Shorthand && !citation.InheritsPath:
			a.add(Error, fault.Code, line, "%v", fault)
		case found.Outside && ofCheck:
			a.add(Warning, CitationOutside, line, "%s is outside the diff surface", found.Path)
		}
	}
}

func inheritedPathHint(found scoring.Citation, err error) string {
	if err != nil {
		return ", so it cannot be looked up"
	}
	return "; it may mean " + found.Path + ", from an earlier row"
}

// checkSideCitations looks up what E, S and R cite. The derived spec need not
// be in the diff surface.
func (a *auditor) checkSideCitations() {
	for _, row := range a.Categories {
		a.checkCitations(row.Line, row.Evidence, false)
	}
	for _, row := range a.Additions {
		a.checkCitations(row.Line, row.Evidence, false)
	}
	for _, row := range a.Traces {
		a.checkCitations(row.Line, row.Evidence, false)
	}
	for _, row := range a.Extras {
		a.checkCitations(row.Line, row.Evidence, false)
	}
}

func (a *auditor) checkWaivers() {
	untested := slices.DeleteFunc(slices.Collect(a.ACs()), func(ac *reportparse.AC) bool { return ac.T.Known() })
	if len(untested) == 0 || !a.canRecompute() {
		return
	}
	names := make([]string, len(untested))
	for i, ac := range untested {
		names[i] = ac.Name
	}
	a.add(Warning, NoTCheck, untested[0].Line, "%s with no T-check, and so scored AC = I: %s",
		text.Count(len(names), "AC"), text.ListFew(names))
}
