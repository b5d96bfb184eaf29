// Package calibration compares several judges of one baseline and subject,
// keeps what they settle in a file of its own, and builds their consensus.
package calibration

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lineup"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

// A Session is the judges side by side, with what has been settled so far. It
// is immutable: each decision is saved, and then gives a new session.
type Session struct {
	// Lineup's members are the judges.
	*lineup.Lineup
	// Rows are the I-checks and T-checks, in the baseline's order.
	Rows []Row
	// Rubric is empty when no judge graded a derived spec.
	Rubric []CategoryRow
	// Reference, if any, holds the verdicts that are taken as true.
	Reference *lineup.Member
	Decisions Decisions

	file lineup.RecordFile[Decisions]
	// subject is the member who says most of what was judged.
	subject *lineup.Member
	rowOf   map[scoring.CheckRef]int
	notes   []string
	// saving is set on the private draft that is changed under the file's lock.
	saving bool
}

// A Row is one check with each judge's verdict, in the order of the judges.
type Row struct {
	Ref      scoring.CheckRef
	Check    scoring.Check
	Verdicts []scoring.Verdict
	// Majority is open on a tie.
	Majority scoring.Verdict
	Split    bool
}

// A CategoryRow is a [Row] of the rubric.
type CategoryRow struct {
	scoring.Category
	Verdicts []scoring.Coverage
	Majority scoring.Coverage
	Split    bool
}

// Open reads the judges' evaluations or reports, and resumes their calibration
// if they have one. The reference may be empty. It writes nothing.
func Open(ctx context.Context, paths []string, reference string) (*Session, error) {
	if len(paths) < 2 {
		return nil, errors.New("calibration needs two or more evaluations or reports; one judge can make several with `specjudge new --pass N`")
	}
	judges, err := lineup.Read(ctx, paths)
	if err != nil {
		return nil, err
	}
	s, err := newSession(judges)
	if err != nil {
		return nil, err
	}
	if reference != "" {
		if err := s.readReference(ctx, reference); err != nil {
			return nil, err
		}
	}
	return s.Reload()
}

func newSession(judges []*lineup.Member) (*Session, error) {
	s := &Session{}
	judges = s.withoutTheirConsensus(judges)
	lineup.Name(judges, (*lineup.Member).Judge, passOf)
	var err error
	if s.Lineup, err = lineup.Align(judges); err != nil {
		return nil, err
	}
	s.subject = s.Lead
	if i := slices.IndexFunc(judges, namesSubject); !namesSubject(s.Lead) && i >= 0 {
		s.subject = judges[i]
	}
	for _, judge := range judges {
		if err := s.sameSubject(judge); err != nil {
			return nil, err
		}
	}
	s.addRows()
	s.addRubric()
	s.noteCopies()
	s.file = lineup.Beside[Decisions](judges, s.fileName())
	return s, nil
}

// noteCopies warns of a judge's file given with its copy or its own report.
func (s *Session) noteCopies() {
	for b, second := range s.Members {
		for a, first := range s.Members[:b] {
			if first.Judge() != "" && first.Judge() == second.Judge() && first.Evaluation.Pass == second.Evaluation.Pass &&
				!slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Verdicts[a] != row.Verdicts[b] }) {
				s.notes = append(s.notes, fmt.Sprintf("%s and %s have the same judge, pass and verdicts; if one is a copy or a report of the other, leave it out, or it votes twice", first.Path, second.Path))
				break
			}
		}
	}
}

func passOf(m *lineup.Member) string {
	if m.Evaluation.Pass == 0 {
		return ""
	}
	return fmt.Sprint("pass ", m.Evaluation.Pass)
}

// withoutTheirConsensus lets *.eval.json be given again after a consensus was
// written among them: it would give its judges a second vote.
func (s *Session) withoutTheirConsensus(all []*lineup.Member) []*lineup.Member {
	isConsensus := func(m *lineup.Member) bool { return m.Evaluation.Origin.Consensus != nil }
	judges := slices.DeleteFunc(slices.Clone(all), isConsensus)
	if len(judges) < 2 {
		return all
	}
	for _, m := range all {
		if isConsensus(m) {
			s.notes = append(s.notes, m.Path+" is a consensus and no judge, so it is left out; give it as --reference to measure the judges against it")
		}
	}
	return judges
}

// fileName is the same for the same judges' files, in any order and any clone.
func (s *Session) fileName() string {
	identities := []string{s.subject.Evaluation.Subject.Head.Short()}
	for _, judge := range s.Members {
		e := judge.Evaluation
		identities = append(identities, fmt.Sprintln(filepath.Base(judge.Path), e.Judge, e.Pass))
	}
	// Reports may word one checklist in several ways, and any of them may lead.
	if !s.Lead.FromReport() {
		identities = append(identities, string(s.Baseline().Digest()))
	}
	return lineup.Fingerprint(identities...) + ".calibration.json"
}

// Path is the calibration's own file, which exists once something is decided.
func (s *Session) Path() string { return s.file.Path }

// Subject is the code that was judged, and the judge whose file says where it is.
func (s *Session) Subject() (scoring.Subject, *lineup.Member) {
	return s.subject.Evaluation.Subject, s.subject
}

// Names lists the judges. No two are alike.
func (s *Session) Names() []string {
	names := make([]string, len(s.Members))
	for i, judge := range s.Members {
		names[i] = judge.Name
	}
	return names
}

func (s *Session) readReference(ctx context.Context, path string) error {
	read, err := lineup.Read(ctx, []string{path})
	if err != nil {
		return err
	}
	s.Reference = read[0]
	return errors.Join(s.Pair(s.Reference), s.sameSubject(s.Reference))
}

func namesSubject(m *lineup.Member) bool {
	return m.Evaluation.Subject.Head != "" || m.Evaluation.Subject.Worktree
}

func (s *Session) sameSubject(m *lineup.Member) error {
	if !namesSubject(m) {
		s.notes = append(s.notes, m.Path+" does not say which commit it judged; it is taken to be the same subject")
		return nil
	}
	ours, theirs := s.subject.Evaluation.Subject, m.Evaluation.Subject
	baseUnknown := m.FromReport() && theirs.Base == "" || s.subject.FromReport() && ours.Base == ""
	var what, a, b string
	switch {
	case ours.Worktree != theirs.Worktree:
		what, a, b = "range", ours.Range(), theirs.Range()
	case !sameCommit(ours.Head, theirs.Head):
		what, a, b = "head", ours.Head.Short(), theirs.Head.Short()
	case !baseUnknown && !sameCommit(ours.Base, theirs.Base):
		what, a, b = "base", ours.Range(), theirs.Range()
	default:
		if ours.Worktree && !m.FromReport() && !slices.Equal(ours.Surface, theirs.Surface) {
			s.notes = append(s.notes, fmt.Sprintf("%s and %s judged work trees whose changes differ; commit the work so that all judge the same code", s.subject.Path, m.Path))
		}
		return nil
	}
	return fmt.Errorf("these judge different subjects; the %s differs:\n  %s: %s\n  %s: %s\njudge the same --base and --head, or rank implementations with `specjudge compare`",
		what, s.subject.Path, a, m.Path, b)
}

// sameCommit allows for a report's short hashes.
func sameCommit(a, b scoring.Commit) bool {
	n := min(len(a), len(b))
	return a == b || n > 0 && strings.EqualFold(string(a[:n]), string(b[:n]))
}

func (s *Session) addRows() {
	s.rowOf = map[scoring.CheckRef]int{}
	for _, story := range s.Stories {
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				row := Row{Ref: story.ID.Requirement(ac.ID).Check(check.ID), Check: check, Verdicts: make([]scoring.Verdict, len(s.Members))}
				for i, judge := range s.Members {
					row.Verdicts[i] = judge.Judgement(row.Ref).Verdict
				}
				row.Majority, row.Split = agreement.Majority(row.Verdicts)
				s.rowOf[row.Ref] = len(s.Rows)
				s.Rows = append(s.Rows, row)
			}
		}
	}
}

func (s *Session) addRubric() {
	if !slices.ContainsFunc(s.Members, func(m *lineup.Member) bool { return len(m.Evaluation.Categories) > 0 }) {
		return
	}
	for _, category := range s.Baseline().Rubric() {
		row := CategoryRow{Category: category, Verdicts: make([]scoring.Coverage, len(s.Members))}
		for i, judge := range s.Members {
			row.Verdicts[i] = CategoryJudgement(judge, category).Verdict
		}
		row.Majority, row.Split = agreement.Majority(row.Verdicts)
		s.Rubric = append(s.Rubric, row)
	}
}

// CategoryJudgement is what a judge says of a category. It goes by name, since
// a report may number the added ones its own way.
func CategoryJudgement(judge *lineup.Member, category scoring.Category) scoring.CategoryJudgement {
	for _, own := range judge.Evaluation.Baseline.Rubric() {
		if strings.EqualFold(own.Name, category.Name) {
			return judge.Evaluation.Categories[own.ID]
		}
	}
	return scoring.CategoryJudgement{}
}

// Row finds a check by its full name.
func (s *Session) Row(ref scoring.CheckRef) (Row, bool) {
	i, found := s.rowOf[ref]
	if !found {
		return Row{}, false
	}
	return s.Rows[i], true
}

// SplitsFirst is the rows with the ties first, then the other splits. Decisions
// do not change the order, so a list does not move under its reader.
func (s *Session) SplitsFirst() []Row {
	rank := func(row Row) int {
		switch {
		case row.Split && row.Majority == scoring.Open:
			return 0
		case row.Split:
			return 1
		default:
			return 2
		}
	}
	return slices.SortedStableFunc(slices.Values(s.Rows), func(a, b Row) int { return rank(a) - rank(b) })
}

// Verdict is the consensus on a check: its ruling, or else the majority's.
func (s *Session) Verdict(row Row) scoring.Verdict {
	if ruling, found := s.Decisions.Checks[row.Ref]; found {
		return ruling.Judgement.Verdict
	}
	return row.Majority
}

// Coverage is [Session.Verdict] for a category.
func (s *Session) Coverage(row CategoryRow) scoring.Coverage {
	if ruling, found := s.Decisions.Categories[row.ID]; found {
		return ruling.Judgement.Verdict
	}
	return row.Majority
}
