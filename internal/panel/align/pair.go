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

// Pair matches one more file's checks to the lineup's, without making it a member.
func (l *Lineup) Pair(m *Member) error {
	m.stories = map[scoring.StoryID]scoring.StoryID{}
	ours, theirs := l.Baseline(), m.Evaluation.Baseline
	// A digest leaves out the labels, which are what a report names its ACs by.
	if m == l.Lead || identical(ours, theirs) || !m.FromReport() && ours.Digest() == theirs.Digest() {
		for _, story := range m.Evaluation.JudgedStories() {
			m.stories[story.ID] = story.ID
		}
		return nil
	}
	p := pairing{lead: l.Lead, member: m, byID: !m.FromReport()}
	m.own = map[scoring.CheckRef]scoring.CheckRef{}
	p.baselines(ours, theirs)
	if p.byID {
		return p.refusal(append(p.missing, p.reworded...))
	}
	if a, b := l.Lead.digest(), m.digest(); a != "" && b != "" && a.Short() != b.Short() {
		p.missing = slices.Concat([]string{fmt.Sprintf("their digests are %s and %s", a.Short(), b.Short())}, p.missing, p.reworded)
	}
	if len(p.missing) > 0 {
		return p.refusal(p.missing)
	}
	l.Differences = append(l.Differences, p.reworded...)
	return nil
}

// identical spares the digests of large baselines in the usual case.
func identical(a, b scoring.Baseline) bool {
	sameAC := func(a, b scoring.AC) bool {
		return a.ID == b.ID && a.Label == b.Label && a.Text == b.Text && a.Waiver == b.Waiver && slices.Equal(a.Checks, b.Checks)
	}
	sameStory := func(a, b scoring.Story) bool {
		return a.ID == b.ID && a.Priority == b.Priority && slices.EqualFunc(a.ACs, b.ACs, sameAC)
	}
	return slices.EqualFunc(a.Stories, b.Stories, sameStory) && slices.Equal(a.Categories, b.Categories) && slices.Equal(a.OutOfScope, b.OutOfScope)
}

// A pairing walks two baselines. Between evaluations it goes by id, and only
// says what differs.
type pairing struct {
	lead, member *Member
	byID         bool
	// missing are the parts that only one has, and reworded those that differ.
	missing, reworded []string
}

func (p *pairing) refusal(differences []string) error {
	const shown = 12
	if more := len(differences) - shown; more > 0 {
		differences = append(differences[:shown], fmt.Sprintf("and %d more", more))
	}
	if len(differences) == 0 {
		differences = []string{"the order of their stories, ACs or checks"}
	}
	return fmt.Errorf("%s and %s judge different baselines:\n  %s\njudge one frozen baseline in both; `specjudge score` offers a revision to an older evaluation",
		p.lead.Path, p.member.Path, strings.Join(differences, "\n  "))
}

func (p *pairing) onlyIn(m *Member, name string) {
	p.missing = append(p.missing, fmt.Sprintf("%s is only in %s", name, m.Path))
}

func (p *pairing) compare(name, ours, theirs string) {
	if p.byID && markdown.Squeeze(ours) != markdown.Squeeze(theirs) || !p.byID && Wording(ours) != Wording(theirs) {
		p.reworded = append(p.reworded, fmt.Sprintf("%s differs: %q in %s, %q in %s", name, ours, p.lead.Path, theirs, p.member.Path))
	}
}

// Wording drops what a report's layout changes: markup, case, spaces and a full stop.
func Wording(s string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("`*_\\", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s), ".")
}

func (p *pairing) baselines(ours, theirs scoring.Baseline) {
	judged := p.member.Evaluation.JudgedStories()
	if p.byID {
		judged = theirs.Stories
		p.compare("the list of added categories", strings.Join(ours.Categories, "; "), strings.Join(theirs.Categories, "; "))
		p.compare("the out-of-scope list", strings.Join(ours.OutOfScope, "; "), strings.Join(theirs.OutOfScope, "; "))
	}
	for _, story := range judged {
		twin, found := p.twin(ours, story)
		if !found || p.member.covers(twin.ID) {
			p.onlyIn(p.member, string(story.ID))
			continue
		}
		p.member.stories[twin.ID] = story.ID
		p.stories(twin, story)
	}
	for _, story := range ours.Stories {
		if p.byID && !p.member.covers(story.ID) {
			p.onlyIn(p.lead, string(story.ID))
		}
	}
}

// twin goes by label and title first, since a report of one story calls it S1 wherever
// it stands in the baseline.
func (p *pairing) twin(ours scoring.Baseline, story scoring.Story) (scoring.Story, bool) {
	byID, found := ours.Story(story.ID)
	title := Wording(story.Title)
	if p.byID {
		return byID, found
	}
	sameLabel := func(s scoring.Story) bool {
		return s.Label != "" && reportparse.Key(s.Label) == reportparse.Key(story.Label)
	}
	if i := slices.IndexFunc(ours.Stories, sameLabel); i >= 0 && (!found || !sameLabel(byID)) {
		return ours.Stories[i], true
	}
	if found && Wording(byID.Title) == title {
		return byID, found
	}
	if i := slices.IndexFunc(ours.Stories, func(s scoring.Story) bool { return Wording(s.Title) == title }); i >= 0 && title != "" {
		return ours.Stories[i], true
	}
	if judged := p.lead.Evaluation.JudgedStories(); len(judged) == 1 && len(p.member.Evaluation.Baseline.Stories) == 1 {
		return judged[0], true
	}
	return byID, found
}

func (p *pairing) stories(ours, theirs scoring.Story) {
	p.compare("the priority of "+string(ours.ID), string(ours.Priority), string(theirs.Priority))
	twins, left := p.twinACs(ours.ACs, theirs.ACs)
	for _, ac := range ours.ACs {
		name := ours.ID.Requirement(ac.ID)
		switch twin, found := twins[ac.ID]; {
		case !found:
			p.onlyIn(p.lead, labelled(name, ac))
		case p.byID:
			p.checksByID(name, ac, twin)
		default:
			if ac.Label != "" && twin.Label != "" && !slices.Contains(namesOf(ac), namesOf(twin)[0]) {
				p.compare("the name of "+string(name), ac.Label, twin.Label)
			}
			p.checksByPosition(name, theirs.ID.Requirement(twin.ID), ac, twin)
		}
	}
	for _, ac := range left {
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

// twinACs goes by the spec's names first, since the ids derived from a report
// are only positions. It also gives those of theirs that are left over.
func (p *pairing) twinACs(ours, theirs []scoring.AC) (twins map[scoring.ACID]scoring.AC, left []scoring.AC) {
	twins, left = map[scoring.ACID]scoring.AC{}, slices.Clone(theirs)
	idOf := func(ac scoring.AC) []string { return []string{strings.ToUpper(string(ac.ID))} }
	ways := []func(scoring.AC) []string{namesOf, idOf}
	if p.byID {
		ways = ways[1:]
	}
	for _, names := range ways {
		free := map[string]scoring.ACID{}
		for _, ac := range slices.Backward(ours) {
			for _, name := range names(ac) {
				free[name] = ac.ID
			}
		}
		left = slices.DeleteFunc(left, func(ac scoring.AC) bool {
			id, found := free[names(ac)[0]]
			if _, taken := twins[id]; !found || taken {
				return false
			}
			twins[id] = ac
			return true
		})
	}
	return twins, left
}

func (p *pairing) checksByID(name scoring.Requirement, ours, theirs scoring.AC) {
	p.compare(string(name), ours.Text, theirs.Text)
	p.compare("the waiver of "+string(name), ours.Waiver, theirs.Waiver)
	left := make(map[scoring.CheckID]scoring.Check, len(theirs.Checks))
	for _, check := range theirs.Checks {
		left[check.ID] = check
	}
	for _, check := range ours.Checks {
		twin, found := left[check.ID]
		if delete(left, check.ID); found {
			p.checks(name.Check(check.ID), check, twin)
		} else {
			p.onlyIn(p.lead, string(name.Check(check.ID)))
		}
	}
	for _, check := range theirs.Checks {
		if _, unpaired := left[check.ID]; unpaired {
			p.onlyIn(p.member, string(name.Check(check.ID)))
		}
	}
}

func (p *pairing) checksByPosition(name, ownName scoring.Requirement, ours, theirs scoring.AC) {
	if p.member.Detail != Verdicts && ours.Text != ours.Label && theirs.Text != theirs.Label {
		p.compare("the text of "+string(name), ours.Text, theirs.Text)
	}
	for _, kind := range []string{"I", "T"} {
		mine, twins := ofKind(ours.Checks, kind), ofKind(theirs.Checks, kind)
		if len(mine) != len(twins) && (p.member.Detail != Shares || len(mine) == 0 || len(twins) == 0) {
			p.missing = append(p.missing, fmt.Sprintf("the %s-checks of %s number %d in %s and %d in %s", kind, name, len(mine), p.lead.Path, len(twins), p.member.Path))
			continue
		}
		for i, check := range mine {
			p.member.own[name.Check(check.ID)] = ownName.Check(twins[min(i, len(twins)-1)].ID)
			if p.member.Detail == Verdicts {
				p.checks(name.Check(check.ID), check, twins[i])
			}
		}
	}
}

func (p *pairing) checks(ref scoring.CheckRef, ours, theirs scoring.Check) {
	p.compare("the text of "+string(ref), ours.Text, theirs.Text)
	if p.byID || ours.Level != "" && theirs.Level != "" {
		p.compare("the level of "+string(ref), string(ours.Level), string(theirs.Level))
	}
}

func ofKind(checks []scoring.Check, kind string) []scoring.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c scoring.Check) bool { return !strings.HasPrefix(string(c.ID), kind) })
}
