// Package lineup reads several evaluations or reports of one baseline, and pairs
// their checks so that they can stand side by side.
package lineup

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/reportread"
	"github.com/specjudge/specjudge/internal/store"
	"github.com/specjudge/specjudge/internal/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Member is one file of a lineup.
type Member struct {
	Path string
	// Name is unlike every other member's, once [Name] has been called.
	Name string
	// Evaluation counts a report's rows as written. Nothing may change it.
	Evaluation *scoring.Evaluation
	// Detail is less than Verdicts only from [ReadScores].
	Detail Detail

	result func() scoring.Result
	// recorded is the digest that a report says its baseline has.
	recorded scoring.Digest
	// unsigned is set on a report that names no judge.
	unsigned bool
	// own maps the lineup's checks to this file's. It is nil when they are the same.
	own map[scoring.CheckRef]scoring.CheckRef
	// stories maps the lineup's stories that this file covers to its own.
	stories map[scoring.StoryID]scoring.StoryID
}

// NewMember takes an evaluation that is in memory already.
func NewMember(path string, e *scoring.Evaluation) *Member {
	e = e.AsWritten()
	return &Member{Path: path, Evaluation: e, result: sync.OnceValue(e.Result)}
}

// Judge is empty for a report that names none.
func (m *Member) Judge() string {
	if m.unsigned {
		return ""
	}
	return m.Evaluation.Judge
}

// Result is the member's own scores.
func (m *Member) Result() scoring.Result { return m.result() }

// Standing is a Final with its band, or the range of one that is still open.
func Standing(final scoring.Score, bounds scoring.Range) string {
	switch {
	case final.Known():
		return final.String() + " " + string(final.Band())
	case bounds.Low.Known():
		return bounds.Low.String() + "–" + bounds.High.String() + " DRAFT"
	default:
		return "n/a"
	}
}

// Read reads evaluations and markdown reports, and refuses the same file twice.
func Read(ctx context.Context, paths []string) ([]*Member, error) { return readAll(ctx, paths, false) }

// ReadScores is [Read] that also takes reports with only I and T for each AC.
func ReadScores(ctx context.Context, paths []string) ([]*Member, error) {
	return readAll(ctx, paths, true)
}

func readAll(ctx context.Context, paths []string, scoresSuffice bool) ([]*Member, error) {
	members := make([]*Member, len(paths))
	var faults []error
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, earlier := range paths[:i] {
			if SameFile(earlier, path) {
				return nil, text.Errorf(path, 0, "this is the same file as %s; name each file once", earlier)
			}
		}
		var err error
		if members[i], err = read(path, scoresSuffice); err != nil {
			faults = append(faults, err)
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return members, nil
}

// SameFile also sees through links and other spellings of a path.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func read(path string, scoresSuffice bool) (*Member, error) {
	if isEvaluation(path) {
		e, err := store.Load(path)
		if err != nil {
			return nil, err
		}
		return NewMember(path, e), nil
	}
	report, err := reportread.Read(path)
	if err != nil {
		return nil, err
	}
	detail := Verdicts
	if scoresSuffice && report.Kind == reportread.PerAC {
		if detail, err = standInRows(report); err != nil {
			return nil, err
		}
	}
	e, err := report.Evaluation()
	if err != nil {
		return nil, err
	}
	m := NewMember(path, e)
	m.Detail, m.recorded, m.unsigned = detail, report.Digest, strings.TrimSpace(report.Judge) == ""
	return m, nil
}

// isEvaluation looks inside a file whose name does not tell.
func isEvaluation(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return true
	case ".md":
		return false
	}
	// A pipe can be read only once.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, _ := text.ReadFile(path, text.MaxDocument)
	return strings.HasPrefix(strings.TrimSpace(content), "{")
}

// digest is that of the frozen baseline, and empty for a report that records none.
func (m *Member) digest() scoring.Digest {
	if m.FromReport() {
		return m.recorded
	}
	return m.Evaluation.Baseline.Digest()
}

// FromReport reports whether the member's checklist was read from a report.
func (m *Member) FromReport() bool { return m.Evaluation.Origin.Import != nil }

// Covers reports whether the member judges one of the lineup's stories.
func (m *Member) Covers(story scoring.StoryID) bool { return m.stories[story] != "" }

// Story is the member's own version of one of the lineup's stories.
func (m *Member) Story(shared scoring.StoryID) (own scoring.Story, judged bool) {
	return m.Evaluation.Baseline.Story(m.stories[shared])
}

// Own is the member's name for one of the lineup's checks, or empty.
func (m *Member) Own(ref scoring.CheckRef) scoring.CheckRef {
	switch {
	case m.own != nil:
		return m.own[ref]
	case m.Covers(ref.Requirement().Story()):
		return ref
	default:
		return ""
	}
}

// Shared is the lineup's name for one of the member's stories.
func (m *Member) Shared(own scoring.StoryID) scoring.StoryID {
	for shared, id := range m.stories {
		if id == own {
			return shared
		}
	}
	return own
}

// Judgement is what the member says of one of the lineup's checks.
func (m *Member) Judgement(ref scoring.CheckRef) scoring.Judgement { return m.OwnJudgement(m.Own(ref)) }

// OwnJudgement goes by the member's own name for a check. A report's citations
// stand in it as written, resolved or not.
func (m *Member) OwnJudgement(own scoring.CheckRef) scoring.Judgement {
	judgement := m.Evaluation.Checks[own]
	if m.FromReport() && len(judgement.Citations) == 0 && judgement.Claim != nil && judgement.Claim.Verdict == judgement.Verdict {
		judgement.Citations = judgement.Claim.Citations
	}
	return judgement
}

// A Lineup is members with the baseline that they share.
type Lineup struct {
	Members []*Member
	// Lead is the member whose baseline gives the ids and the wording.
	Lead *Member
	// Stories are those that any member judges, in the baseline's order.
	Stories []scoring.Story
	// Differences say where a report was paired with other wording.
	Differences []string
}

// Baseline is the shared baseline.
func (l *Lineup) Baseline() scoring.Baseline { return l.Lead.Evaluation.Baseline }

// Digest identifies the shared baseline. It is empty when only reports stand
// for it, and the leading one records none.
func (l *Lineup) Digest() scoring.Digest { return l.Lead.digest() }

// Describe names the shared baseline in a sentence.
func (l *Lineup) Describe() string {
	if digest := l.Digest(); digest != "" {
		return "baseline " + digest.Short()
	}
	return "the checklist in " + l.Lead.Path
}

// Title is the baseline's, or else its first story's.
func (l *Lineup) Title() string { return cmp.Or(l.Baseline().Title, l.Stories[0].Title, "untitled") }

// Notes say what the reader of each report could not make out, or had to assume.
func (l *Lineup) Notes() []string {
	var notes []string
	for _, m := range l.Members {
		if origin := m.Evaluation.Origin.Import; origin != nil && !origin.Reviewed {
			for _, note := range origin.Notes {
				notes = append(notes, m.Path+": "+note)
			}
		}
	}
	return notes
}

// Align pairs the members' checks. Evaluations must carry the same baseline. A
// report must have the same checks by AC id and position, in any wording.
func Align(members []*Member) (*Lineup, error) {
	l := &Lineup{Members: members, Lead: members[0]}
	for _, m := range members[1:] {
		fuller := cmp.Or(cmp.Compare(l.Lead.Detail, m.Detail), cmp.Compare(len(m.Evaluation.Baseline.Stories), len(l.Baseline().Stories))) > 0
		if l.Lead.FromReport() && (!m.FromReport() || fuller) {
			l.Lead = m
		}
	}
	for _, m := range members {
		if err := l.Pair(m); err != nil {
			return nil, err
		}
	}
	for _, story := range l.Baseline().Stories {
		for _, m := range members {
			if m.Covers(story.ID) {
				l.Stories = append(l.Stories, story)
				break
			}
		}
	}
	return l, nil
}
