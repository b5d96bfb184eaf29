package align

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// Pair matches a file's checks to the alignment's, without adding it to the members.
func (al *Alignment) Pair(m *Member) error {
	m.stories = map[scoring.StoryID]scoring.StoryID{}
	ours, theirs := al.Baseline(), m.Evaluation.Baseline
	if m == al.Primary || sameChecklist(ours, m) {
		for _, story := range m.Evaluation.JudgedStories() {
			m.stories[story.ID] = story.ID
		}
		return nil
	}
	p := pairing{primary: al.Primary, member: m, byID: !m.FromReport()}
	m.localRefs = map[scoring.CheckRef]scoring.CheckRef{}
	p.pairBaselines(ours, theirs)
	if p.byID {
		return p.mismatchError(append(p.missing, p.reworded...))
	}
	if a, b := al.Primary.digest(), m.digest(); a != "" && b != "" && a.Short() != b.Short() {
		digests := fmt.Sprintf("their digests are %s and %s", a.Short(), b.Short())
		p.missing = slices.Concat([]string{digests}, p.missing, p.reworded)
	}
	if len(p.missing) > 0 {
		return p.mismatchError(p.missing)
	}
	al.Differences = append(al.Differences, p.reworded...)
	return nil
}

// sameChecklist reports whether a member's checks need no pairing with a baseline's.
func sameChecklist(ours scoring.Baseline, m *Member) bool {
	theirs := m.Evaluation.Baseline
	// Equal digests are not enough for a report: it names its ACs by their labels,
	// which a digest leaves out.
	return identical(ours, theirs) || !m.FromReport() && ours.Digest() == theirs.Digest()
}

// identical compares two baselines directly, which is quicker than taking their digests.
func identical(a, b scoring.Baseline) bool {
	return slices.EqualFunc(a.Stories, b.Stories, identicalStory) &&
		slices.Equal(a.Categories, b.Categories) &&
		slices.Equal(a.OutOfScope, b.OutOfScope)
}

func identicalStory(a, b scoring.Story) bool {
	return a.ID == b.ID && a.Priority == b.Priority && slices.EqualFunc(a.ACs, b.ACs, identicalAC)
}

func identicalAC(a, b scoring.AC) bool {
	sameName := a.ID == b.ID && a.Label == b.Label
	sameText := a.Text == b.Text && a.Waiver == b.Waiver
	return sameName && sameText && slices.Equal(a.Checks, b.Checks)
}

// A pairing matches a member's baseline to the primary's. A report is matched by label and
// position. An evaluation is paired only when its baseline differs, so it is matched by
// id, just to list the differences.
type pairing struct {
	primary, member *Member
	byID            bool
	// missing are the parts that only one has, and reworded those that differ.
	missing, reworded []string
}

func (p *pairing) mismatchError(differences []string) error {
	const shown = 12
	if more := len(differences) - shown; more > 0 {
		differences = append(differences[:shown], fmt.Sprintf("and %d more", more))
	}
	if len(differences) == 0 {
		differences = []string{"the order of their stories, ACs or checks"}
	}
	return fmt.Errorf("%s and %s judge different baselines:\n  %s\njudge one frozen baseline in both; "+
		"after a revision, `specjudge baseline apply BASELINE` moves the older evaluations to it",
		p.primary.Path, p.member.Path, strings.Join(differences, "\n  "))
}

func (p *pairing) onlyIn(m *Member, name string) {
	p.missing = append(p.missing, fmt.Sprintf("%s is only in %s", name, m.Path))
}

func (p *pairing) compare(name, ours, theirs string) {
	normalize := NormalizeWording
	if p.byID {
		normalize = markdown.Squeeze
	}
	if normalize(ours) != normalize(theirs) {
		p.reworded = append(p.reworded,
			fmt.Sprintf("%s differs: %q in %s, %q in %s", name, ours, p.primary.Path, theirs, p.member.Path))
	}
}

// NormalizeWording removes what a report's layout may change in a text: markup, letter
// case, spaces and a final full stop.
func NormalizeWording(s string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("`*_\\", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s), ".")
}

func (p *pairing) pairBaselines(ours, theirs scoring.Baseline) {
	judged := p.member.Evaluation.JudgedStories()
	if p.byID {
		judged = theirs.Stories
		p.compare("the list of added categories",
			strings.Join(ours.Categories, "; "), strings.Join(theirs.Categories, "; "))
		p.compare("the out-of-scope list", strings.Join(ours.OutOfScope, "; "), strings.Join(theirs.OutOfScope, "; "))
	}
	for _, story := range judged {
		match, found := p.matchStory(ours, story)
		if !found || p.member.covers(match.ID) {
			p.onlyIn(p.member, string(story.ID))
			continue
		}
		p.member.stories[match.ID] = story.ID
		p.pairStories(match, story)
	}
	for _, story := range ours.Stories {
		if p.byID && !p.member.covers(story.ID) {
			p.onlyIn(p.primary, string(story.ID))
		}
	}
}

// matchStory finds our story for one of theirs. It tries the label and the title before
// the id, since a report of one story calls it S1 wherever it stands in the baseline.
func (p *pairing) matchStory(ours scoring.Baseline, story scoring.Story) (scoring.Story, bool) {
	byID, found := ours.Story(story.ID)
	title := NormalizeWording(story.Title)
	if p.byID {
		return byID, found
	}
	sameLabel := func(s scoring.Story) bool {
		return s.Label != "" && reportparse.Key(s.Label) == reportparse.Key(story.Label)
	}
	if i := slices.IndexFunc(ours.Stories, sameLabel); i >= 0 && (!found || !sameLabel(byID)) {
		return ours.Stories[i], true
	}
	if found && NormalizeWording(byID.Title) == title {
		return byID, found
	}
	sameTitle := func(s scoring.Story) bool { return NormalizeWording(s.Title) == title }
	if i := slices.IndexFunc(ours.Stories, sameTitle); i >= 0 && title != "" {
		return ours.Stories[i], true
	}
	judged := p.primary.Evaluation.JudgedStories()
	if len(judged) == 1 && len(p.member.Evaluation.Baseline.Stories) == 1 {
		return judged[0], true
	}
	return byID, found
}

func (p *pairing) pairStories(ours, theirs scoring.Story) {
	p.compare("the priority of "+string(ours.ID), string(ours.Priority), string(theirs.Priority))
	matches, unpaired := p.matchACs(ours.ACs, theirs.ACs)
	for _, ac := range ours.ACs {
		name := ours.ID.Requirement(ac.ID)
		switch match, found := matches[ac.ID]; {
		case !found:
			p.onlyIn(p.primary, labelled(name, ac))
		case p.byID:
			p.checksByID(name, ac, match)
		default:
			if ac.Label != "" && match.Label != "" && !slices.Contains(namesOf(ac), namesOf(match)[0]) {
				p.compare("the name of "+string(name), ac.Label, match.Label)
			}
			p.checksByPosition(name, theirs.ID.Requirement(match.ID), ac, match)
		}
	}
	for _, ac := range unpaired {
		p.onlyIn(p.member, labelled(ours.ID.Requirement(ac.ID), ac))
	}
}

func labelled(name scoring.Requirement, ac scoring.AC) string {
	if ac.Label == "" {
		return string(name)
	}
	return fmt.Sprintf("%s (%s)", name, ac.Label)
}

// namesOf are the ways that a report may call a criterion: "B2/CART-07" has two.
func namesOf(ac scoring.AC) []string {
	names := strings.Split(cmp.Or(ac.Label, string(ac.ID)), "/")
	for i, name := range names {
		names[i] = reportparse.Key(name)
	}
	return names
}

// matchACs pairs criteria by the spec's names before their ids, since the ids derived from
// a report are only positions. It also returns those of theirs that are left over.
func (p *pairing) matchACs(ours, theirs []scoring.AC) (matches map[scoring.ACID]scoring.AC, unpaired []scoring.AC) {
	matches, unpaired = map[scoring.ACID]scoring.AC{}, slices.Clone(theirs)
	idOf := func(ac scoring.AC) []string { return []string{strings.ToUpper(string(ac.ID))} }
	keyFuncs := []func(scoring.AC) []string{namesOf, idOf}
	if p.byID {
		keyFuncs = keyFuncs[1:]
	}
	for _, names := range keyFuncs {
		idByName := map[string]scoring.ACID{}
		for _, ac := range slices.Backward(ours) {
			for _, name := range names(ac) {
				idByName[name] = ac.ID
			}
		}
		unpaired = slices.DeleteFunc(unpaired, func(ac scoring.AC) bool {
			id, found := idByName[names(ac)[0]]
			if _, taken := matches[id]; !found || taken {
				return false
			}
			matches[id] = ac
			return true
		})
	}
	return matches, unpaired
}

func (p *pairing) checksByID(name scoring.Requirement, ours, theirs scoring.AC) {
	p.compare(string(name), ours.Text, theirs.Text)
	p.compare("the waiver of "+string(name), ours.Waiver, theirs.Waiver)
	unpaired := make(map[scoring.CheckID]scoring.Check, len(theirs.Checks))
	for _, check := range theirs.Checks {
		unpaired[check.ID] = check
	}
	for _, check := range ours.Checks {
		match, found := unpaired[check.ID]
		delete(unpaired, check.ID)
		if found {
			p.compareChecks(name.Check(check.ID), check, match)
		} else {
			p.onlyIn(p.primary, string(name.Check(check.ID)))
		}
	}
	for _, check := range theirs.Checks {
		if _, found := unpaired[check.ID]; found {
			p.onlyIn(p.member, string(name.Check(check.ID)))
		}
	}
}

func (p *pairing) checksByPosition(name, ownName scoring.Requirement, ours, theirs scoring.AC) {
	if p.member.Detail != Verdicts && ours.Text != ours.Label && theirs.Text != theirs.Label {
		p.compare("the text of "+string(name), ours.Text, theirs.Text)
	}
	for _, kind := range []string{"I", "T"} {
		mine, matches := ofKind(ours.Checks, kind), ofKind(theirs.Checks, kind)
		// A report that gives only shares does not say how many checks it had.
		anyCount := p.member.Detail == Shares && len(mine) > 0 && len(matches) > 0
		if len(mine) != len(matches) && !anyCount {
			p.missing = append(p.missing, fmt.Sprintf("the %s-checks of %s number %d in %s and %d in %s",
				kind, name, len(mine), p.primary.Path, len(matches), p.member.Path))
			continue
		}
		for i, check := range mine {
			p.member.localRefs[name.Check(check.ID)] = ownName.Check(matches[min(i, len(matches)-1)].ID)
			if p.member.Detail == Verdicts {
				p.compareChecks(name.Check(check.ID), check, matches[i])
			}
		}
	}
}

func (p *pairing) compareChecks(ref scoring.CheckRef, ours, theirs scoring.Check) {
	p.compare("the text of "+string(ref), ours.Text, theirs.Text)
	if p.byID || ours.Level != "" && theirs.Level != "" {
		p.compare("the level of "+string(ref), string(ours.Level), string(theirs.Level))
	}
}

func ofKind(checks []scoring.Check, kind string) []scoring.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c scoring.Check) bool {
		return !strings.HasPrefix(string(c.ID), kind)
	})
}
