package specdoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Fault keeps a document from being approved. Line is 0 for the whole file.
type Fault struct {
	Line    int
	Message string
}

var (
	todoWord   = text.Pattern(`\bTODO\b|(?i:\btbd\b|\btodo:)`) // A "todo list" is no placeholder.
	angleWords = text.Pattern(`<([a-z][a-z0-9]*(?:[ _-][a-z0-9]+)*)>`)
)

// DraftFaults finds the signs of an unfinished document: no text, or a placeholder.
func DraftFaults(data []byte) []Fault {
	content := decode(data)
	if strings.Trim(content, "\ufeff \t\r\n") == "" {
		return []Fault{{0, "the file is empty; write it first"}}
	}
	var faults []Fault
	for _, l := range unfenced(content) {
		if found := placeholder(l.text); found != "" {
			faults = append(faults, Fault{l.number, found + " is a placeholder; fill it in"})
		}
	}
	return faults
}

func placeholder(s string) string {
	for _, match := range angleWords().FindAllStringSubmatch(s, -1) {
		if !isHTMLTag(match[1]) {
			return match[0]
		}
	}
	return todoWord().FindString(s)
}

// RequirementFaults finds missing requirements, repeated ids and missing criteria in requirements.md.
func RequirementFaults(data []byte) []Fault {
	catalogue := ParseCatalogue(data)
	if len(catalogue.Requirements) == 0 {
		return []Fault{{0, `there is no requirement; add a heading such as "### Requirement 1: Title"`}}
	}
	var faults []Fault
	lines := map[ID]int{}
	for _, r := range catalogue.Requirements {
		if earlier, repeated := lines[r.ID]; repeated {
			faults = append(faults, Fault{r.Line, fmt.Sprintf(
				"the id %s is already used on line %d; renumber one", r.Written, earlier)})
		}
		lines[r.ID] = r.Line
		if len(r.Criteria) == 0 {
			faults = append(faults, Fault{r.Line, fmt.Sprintf(
				`requirement %s has no criteria; list them under an "Acceptance Criteria" heading`, r.Written)})
		}
	}
	return faults
}

// PlanFaults finds a tasks.md without a task.
func PlanFaults(data []byte) []Fault {
	if len(ParsePlan(data).Tasks) == 0 {
		return []Fault{{0, `there is no task; add a line such as "- [ ] 1. Title"`}}
	}
	return nil
}

// BugfixFaults finds the sections that bugfix.md lacks.
func BugfixFaults(data []byte) []Fault {
	var faults []Fault
	all := headings(unfenced(decode(data)))
	for _, names := range [][2]string{{"Current", "Actual"}, {"Expected", "Desired"}} {
		wanted := text.Pattern(`(?i)\b(` + names[0] + `|` + names[1] + `)\s+behaviou?r`)()
		if !slices.ContainsFunc(all, func(h heading) bool { return wanted.MatchString(h.title) }) {
			message := fmt.Sprintf(`there is no "%s Behavior" heading; add that section`, names[0])
			faults = append(faults, Fault{0, message})
		}
	}
	return faults
}

func isHTMLTag(inside string) bool {
	const tags = `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption
		center cite code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img input ins kbd label legend li link main
		map mark menu meta meter nav noscript object ol optgroup option output p picture pre progress q s samp script
		section select slot small source span strong style sub summary sup svg table tbody td template textarea tfoot
		th thead time title tr track u ul var video wbr`
	return inside == "details open" || slices.Contains(strings.Fields(tags), inside)
}
