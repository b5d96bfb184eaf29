package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const importedWaiver = "the baseline that this was read from has no T-check here"

// priorityMentioned finds the one priority that a sentence names.
func priorityMentioned(s string) foundPriority {
	words := priorityIn().FindAllString(strings.ReplaceAll(strings.ToUpper(s), "-P", ""), -1)
	words = slices.Compact(slices.DeleteFunc(words, func(word string) bool { return word[0] != 'P' }))
	if len(words) != 1 {
		return foundPriority{}
	}
	if lowPriority().MatchString(words[0]) {
		return foundPriority{scoring.P2, true}
	}
	priority, _ := scoring.ParsePriority(words[0])
	return foundPriority{Priority: priority, assumed: assumedIn().MatchString(s)}
}

var moscowField = text.Pattern(`(?i)(?:^|[·|(\[—–] ?)(must|should|could|won.t)(?:[- ]have)? ?(?:$|[·|)\]—–])`)

var moscow = map[string]scoring.Priority{"must": scoring.P0, "should": scoring.P1, "could": scoring.P2}

// lowPriority is below the method's scale, whose lowest has no weight either.
var lowPriority = text.Pattern(`(?i)^P[3-9]$`)

// statedPriority takes the first priority in a heading or a field.
func (r *foreignReader) statedPriority(line int, s string) foundPriority {
	at := priorityIn().FindStringIndex(s)
	if at == nil {
		if m := moscowField().FindStringSubmatch(s); m != nil {
			return foundPriority{cmp.Or(moscow[strings.ToLower(m[1])], scoring.OutOfScope), true}
		}
		return foundPriority{}
	}
	if lowPriority().MatchString(s[at[0]:at[1]]) {
		return foundPriority{scoring.P2, true}
	}
	priority, _, ok := parsePriority(s[at[0]:at[1]])
	if !ok {
		problem := fmt.Sprintf("%q is no priority; use P0, P1, P2 or out of scope", s[at[0]:at[1]])
		r.badPriorities = append(r.badPriorities, Fault{Line: line, Problem: problem, Unread: true})
	}
	// In a heading, what is assumed after the title is something else.
	about, _, _ := strings.Cut(s[at[1]:], " — ")
	return foundPriority{priority, ok && assumedIn().MatchString(s[:at[1]]+about)}
}

// highestLevel gives the level that a phrase names; of several, the highest. What
// needs an integration test is an effect, which is e2e here.
func highestLevel(s string) scoring.Level {
	named := levelIn().FindAllString(s, -1)
	names := func(term vocab.Term) bool { return slices.ContainsFunc(named, term.Opens) }
	switch {
	case names(vocab.Outcome):
		return scoring.Outcome
	case names(vocab.E2E), names(vocab.Integration):
		return scoring.E2E
	case names(vocab.Unit):
		return scoring.Unit
	default:
		return ""
	}
}

func (s *foundStory) hasChecks() bool {
	return slices.ContainsFunc(s.acs, func(ac *foundAC) bool { return len(ac.checks) > 0 })
}

// isPlainHeading reports a heading such as "OAuth2 notes", whose first word only looks like an id.
func (ac *foundAC) isPlainHeading() bool {
	return len(ac.checks) == 0 && !strings.Contains(strings.ToUpper(ac.label), "AC") && !strings.Contains(ac.label, "-")
}

// assemble turns what was found into stories. ACs of one story that state
// different priorities become a story for each, since only stories have one.
func (r *foreignReader) assemble() {
	if !slices.ContainsFunc(r.stories, (*foundStory).hasChecks) {
		// With no check at all it is some other document, whose priorities are its own affair.
		return
	}
	r.file.Faults = append(r.badPriorities, r.file.Faults...)
	for _, story := range r.stories {
		var order []foundPriority
		groups := map[foundPriority][]*foundAC{}
		for _, ac := range story.acs {
			if ac.isPlainHeading() {
				continue
			}
			priority := firstPriority(ac.priority, story.priority, r.priority)
			if groups[priority] == nil {
				order = append(order, priority)
			}
			groups[priority] = append(groups[priority], ac)
		}
		for _, priority := range order {
			r.addStory(story, priority, groups[priority])
		}
	}
}

// firstPriority takes the first that is stated, and otherwise assumes P0.
func firstPriority(candidates ...foundPriority) foundPriority {
	for _, candidate := range candidates {
		if candidate.Priority != "" {
			return candidate
		}
	}
	return foundPriority{scoring.P0, true}
}

func (r *foreignReader) addStory(found *foundStory, priority foundPriority, acs []*foundAC) {
	b := &r.file.Baseline
	story := scoring.Story{
		ID:       scoring.StoryID("S" + strconv.Itoa(len(b.Stories)+1)),
		Title:    cmp.Or(found.title, found.label, b.Title),
		Label:    found.label,
		Priority: priority.Priority,
		Assumed:  priority.assumed,
	}
	r.file.recordLine(string(story.ID), found.line)
	if !priority.assumed {
		r.file.AsWritten[story.ID] = string(priority.Priority)
	}
	numbers := make([]string, len(acs))
	for i, ac := range acs {
		numbers[i] = strings.TrimLeft(strings.TrimPrefix(strings.ToUpper(ac.label), "AC"), "-_ ")
	}
	for i, number := range keepOrRenumber(numbers) {
		ac := scoring.AC{ID: scoring.ACID("AC" + number), Text: strings.Join(acs[i].text, "\n")}
		if !strings.EqualFold(acs[i].label, string(ac.ID)) {
			ac.Label = acs[i].label
		}
		requirement := story.ID.Requirement(ac.ID)
		r.file.recordLine(string(requirement), acs[i].line)
		implementation := r.checks(requirement, acs[i], implementationKind)
		tests := r.checks(requirement, acs[i], testKind)
		ac.Checks = slices.Concat(implementation, tests)
		if len(tests) == 0 {
			ac.Waiver = cmp.Or(markdown.Squeeze(acs[i].waiver), importedWaiver)
		}
		story.ACs = append(story.ACs, ac)
	}
	b.Stories = append(b.Stories, story)
}

func (r *foreignReader) checks(requirement scoring.Requirement, ac *foundAC, kind checkKind) []scoring.Check {
	found := slices.DeleteFunc(slices.Clone(ac.checks), func(check *foundCheck) bool { return check.kind != kind })
	numbers := make([]string, len(found))
	for i, check := range found {
		numbers[i] = check.number
	}
	var checks []scoring.Check
	for i, number := range keepOrRenumber(numbers) {
		id := scoring.CheckID(string(kind) + number)
		r.file.recordLine(string(requirement.Check(id)), found[i].line)
		checks = append(checks, scoring.Check{ID: id, Text: found[i].text, Level: found[i].level})
	}
	return checks
}

// keepOrRenumber keeps plain numbers, and otherwise counts from 1.
func keepOrRenumber(written []string) []string {
	kept, counted := make([]string, len(written)), make([]string, len(written))
	plain := true
	for i, number := range written {
		n, err := strconv.Atoi(number)
		plain = plain && err == nil && n > 0
		kept[i], counted[i] = strconv.Itoa(n), strconv.Itoa(i+1)
	}
	if plain {
		return kept
	}
	return counted
}
