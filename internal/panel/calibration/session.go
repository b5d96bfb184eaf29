// Package calibration compares several judges of one baseline and subject,
// keeps what they settle in a file of its own, and builds their consensus.
package calibration

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Session is the judges side by side, with what has been settled so far. It
// is immutable: each decision is saved, and then gives a new session.
type Session struct {
	// The members of the alignment are the judges.
	*align.Alignment
	// Rows are the I-checks and T-checks, in the baseline's order.
	Rows []Row
	// Rubric is empty when no judge graded a derived spec.
	Rubric []CategoryRow
	// Reference, if any, holds the verdicts that are taken as true.
	Reference *align.Member
	Decisions Decisions

	file align.RecordFile[Decisions]
	// subjectJudge is the member whose file says which commits were judged.
	subjectJudge *align.Member
	rowOf        map[scoring.CheckRef]int
	notes        []string
	// fileNotes name the files nearby whose decisions are not used.
	fileNotes []string
	// paths and reference are as they were given, and inputs has the state of those files when read.
	paths     []string
	reference string
	inputs    openfile.Inputs
	// inTransaction is set on the private copy that a transaction or [Session.Try] changes in place.
	inTransaction bool
}

// Open reads the judges' evaluations or reports, and resumes their calibration
// if they have one. The reference may be empty. It writes nothing.
func Open(ctx context.Context, paths []string, reference string) (*Session, error) {
	s, err := readJudges(ctx, paths, reference)
	if err != nil {
		return nil, err
	}
	return s.Reload()
}

// Inputs are the judges' files and the reference, as they were when they were read.
func (s *Session) Inputs() openfile.Inputs { return s.inputs }

// UnusedFiles has a note for each calibration file nearby that the user may expect to be resumed.
func (s *Session) UnusedFiles() []string { return s.fileNotes }

// Reread returns the session with the judges' verdicts as their files have them now. That is the
// session itself if no file has changed.
func (s *Session) Reread(ctx context.Context) (*Session, error) {
	if changed, _ := s.inputs.Changed(); len(changed) == 0 {
		return s, nil
	}
	next, err := readJudges(ctx, s.paths, s.reference)
	if err == nil && !reflect.DeepEqual(next.panel(), s.panel()) {
		err = errors.New("they now have other judges, commits or checks")
	}
	if err != nil {
		return nil, fmt.Errorf("the judges' files have changed, so what is shown is out of date: %w; "+
			"put them back, or quit and calibrate again", err)
	}
	next.file = s.file
	return next.WithDecisions(s.Decisions), nil
}

// readJudges makes a session that has no decisions yet.
func readJudges(ctx context.Context, paths []string, reference string) (*Session, error) {
	inputs := openfile.NoteInputs(append(slices.Clone(paths), reference)...)
	s, err := alignJudges(ctx, paths, reference)
	if err != nil {
		return nil, err
	}
	s.paths, s.reference, s.inputs = paths, reference, inputs
	return s, nil
}

func alignJudges(ctx context.Context, paths []string, reference string) (*Session, error) {
	if len(paths) == 1 && reference != "" {
		return openAgainstReference(ctx, paths[0], reference)
	}
	if len(paths) < 2 {
		return nil, errors.New("calibration needs two or more evaluations or reports, or one and --reference; " +
			"one judge can make several with `specjudge new --pass N`")
	}
	judges, err := align.Read(ctx, paths)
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
	return s, nil
}

// openAgainstReference lets the reference stand as the second judge, so that the figures of
// agreement are those between the two.
func openAgainstReference(ctx context.Context, path, reference string) (*Session, error) {
	pair, err := align.Read(ctx, []string{path, reference})
	if err != nil {
		return nil, err
	}
	s, err := newSession(pair)
	if err != nil {
		return nil, err
	}
	s.Reference = pair[1]
	return s, nil
}

func newSession(judges []*align.Member) (*Session, error) {
	s := &Session{}
	judges = s.withoutConsensusFiles(judges)
	align.AssignNames(judges, (*align.Member).Judge, passOf)
	var err error
	s.Alignment, err = align.Align(judges)
	if err != nil {
		return nil, err
	}
	s.subjectJudge = s.Primary
	if i := slices.IndexFunc(judges, namesSubject); !namesSubject(s.Primary) && i >= 0 {
		s.subjectJudge = judges[i]
	}
	for _, judge := range judges {
		if err := s.requireSameSubject(judge); err != nil {
			return nil, err
		}
	}
	s.addRows()
	s.addRubric()
	s.noteCopies()
	s.findFile()
	return s, nil
}

// noteCopies warns if a judge's file is given together with a copy or a report of it.
func (s *Session) noteCopies() {
	for b, second := range s.Members {
		for a, first := range s.Members[:b] {
			if s.looksLikeCopy(a, b) {
				s.notes = append(s.notes, fmt.Sprintf("%s and %s have the same judge, pass and verdicts; "+
					"if one is a copy or a report of the other, leave it out, or it votes twice",
					first.Path, second.Path))
				break
			}
		}
	}
}

// looksLikeCopy reports whether two members have the same judge, pass and verdicts.
func (s *Session) looksLikeCopy(a, b int) bool {
	first, second := s.Members[a], s.Members[b]
	if first.Judge() == "" || first.Judge() != second.Judge() || first.Evaluation.Pass != second.Evaluation.Pass {
		return false
	}
	return !slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Verdicts[a] != row.Verdicts[b] })
}

func passOf(m *align.Member) string {
	if m.Evaluation.Pass == 0 {
		return ""
	}
	return fmt.Sprint("pass ", m.Evaluation.Pass)
}

// withoutConsensusFiles drops any consensus from the members, which would give its judges
// a second vote. This lets *.eval.json be given again after a consensus was written to the
// same folder.
func (s *Session) withoutConsensusFiles(all []*align.Member) []*align.Member {
	isConsensus := func(m *align.Member) bool { return m.Evaluation.Origin.Consensus != nil }
	judges := slices.DeleteFunc(slices.Clone(all), isConsensus)
	if len(judges) < 2 {
		return all
	}
	for _, m := range all {
		if isConsensus(m) {
			s.notes = append(s.notes, m.Path+" is a consensus and no judge, so it is left out; "+
				"give it as --reference to measure the judges against it")
		}
	}
	return judges
}

// Path is the calibration's own file, which exists once something is decided.
func (s *Session) Path() string { return s.file.Path }

// Subject is the code that was judged, and the judge whose file says where it is.
func (s *Session) Subject() (scoring.Subject, *align.Member) {
	return s.subjectJudge.Evaluation.Subject, s.subjectJudge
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
	read, err := align.Read(ctx, []string{path})
	if err != nil {
		return err
	}
	s.Reference = read[0]
	return errors.Join(s.Pair(s.Reference), s.requireSameSubject(s.Reference))
}
