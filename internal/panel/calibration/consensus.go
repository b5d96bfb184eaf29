package calibration

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/reports/export"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// blankConsensus is the consensus before any verdict.
func (s *Session) blankConsensus() *scoring.Evaluation {
	e := &scoring.Evaluation{
		Details: scoring.Details{Judge: "consensus"}, Subject: s.subjectJudge.Evaluation.Subject,
		Baseline: s.Baseline(),
	}
	for _, judge := range s.Members {
		if e.Author == "" {
			e.Author = judge.Evaluation.Author
		}
		for _, path := range judge.Evaluation.Derived {
			if !slices.Contains(e.Derived, path) {
				e.Derived = append(e.Derived, path)
			}
		}
	}
	if len(s.Stories) < len(e.Baseline.Stories) {
		for _, story := range s.Stories {
			e.Only = append(e.Only, story.ID)
		}
	}
	return e
}

// result scores the consensus on the checks, counting reports as written.
func (s *Session) result() scoring.Result {
	e := s.blankConsensus()
	e.Checks = make(map[scoring.CheckRef]scoring.Judgement, len(s.Rows))
	for _, row := range s.Rows {
		e.Checks[row.Ref] = scoring.Judgement{Verdict: s.Verdict(row)}
	}
	return e.Result()
}

// Consensus builds the evaluation that a file at path would hold. The notes say
// what it still lacks.
func (s *Session) Consensus(path string) (e *scoring.Evaluation, notes []string, err error) {
	e = s.blankConsensus()
	// rebased makes a path stored in a judge's file relative to the consensus file.
	rebased := func(from *align.Member, stored string) string {
		if stored == "" {
			return ""
		}
		return fsutil.Relative(filepath.Dir(path), fsutil.Resolve(filepath.Dir(from.Path), stored))
	}
	e.Subject.Repository = rebased(s.subjectJudge, e.Subject.Repository)
	e.BaselineFile = rebased(s.Primary, s.Primary.Evaluation.BaselineFile)
	e.Origin.Consensus = &scoring.ConsensusOrigin{Judges: s.Names(), Splits: s.splits()}

	b := builder{Session: s, e: e}
	for _, row := range s.Rubric {
		b.apply(scoring.SetCategory{ID: row.ID, Judgement: s.categoryConsensus(row)})
	}
	// The inventory goes before the checks. If another judge cited a test that the
	// inventory counts towards robustness, applying the check then reopens the
	// test's tier, whereas in the other order scoring would refuse the test.
	b.takeInventory()
	b.addChecks()
	b.takeLedger()
	b.takeScope()
	b.takeGates()
	if d := e.Result().Distribution; e.Inventory.Taken && !d.Known {
		b.note("%s of the taken inventory still to be tiered, so R and D are open; "+
			"open the consensus with `specjudge score`", text.Count(d.Open, "test"))
	}
	return e, b.notes, b.err
}

// WriteConsensus saves the consensus as a new evaluation. It never overwrites.
func (s *Session) WriteConsensus(path string) (notes []string, err error) {
	e, notes, err := s.Consensus(path)
	if err != nil {
		return nil, err
	}
	return notes, evalfile.Create(path, e)
}

// An Export is a consensus that was written together with its report.
type Export struct {
	Evaluation, Report string
	// Notes say what the consensus still lacks.
	Notes []string
}

// ExportConsensus writes the consensus and its markdown report beside the
// calibration, under new names.
func (s *Session) ExportConsensus(now time.Time) (Export, error) {
	path := s.ConsensusPath()
	e, notes, err := s.Consensus(path)
	if err != nil {
		return Export{}, err
	}
	if err := evalfile.Create(path, e); err != nil {
		return Export{}, err
	}
	report, err := export.Write(e, path, export.Markdown, now)
	if err != nil {
		return Export{}, fmt.Errorf("the consensus is in %s, but its report is not written: %w", path, err)
	}
	if ties := len(s.Outcome().Ties); ties > 0 {
		note := text.Count(ties, "check") + " tied, so it is a draft; adjudicate each, and write it again"
		notes = slices.Insert(notes, 0, note)
	}
	return Export{Evaluation: path, Report: report, Notes: notes}, nil
}

// ConsensusPath is a name for the consensus, beside the calibration, that no file has yet.
func (s *Session) ConsensusPath() string {
	e := s.blankConsensus()
	for n := 2; ; n++ {
		path := filepath.Join(filepath.Dir(s.Path()), evalfile.EvaluationName(e.Details, e.Subject))
		if _, err := os.Stat(path); err != nil {
			return path
		}
		e.Judge = fmt.Sprint("consensus ", n)
	}
}

func (s *Session) splits() []scoring.CheckRef {
	splits := []scoring.CheckRef{}
	for _, row := range s.Rows {
		if row.Split {
			splits = append(splits, row.Ref)
		}
	}
	return splits
}

// A builder fills in the consensus evaluation, and keeps the first error of the actions
// that it applies.
type builder struct {
	*Session
	e     *scoring.Evaluation
	notes []string
	err   error
}

func (b *builder) apply(action scoring.Action) {
	if _, err := b.e.Apply(action); err != nil && b.err == nil {
		b.err = fmt.Errorf("cannot build the consensus: %w", err)
	}
}

func (b *builder) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

func (b *builder) addChecks() {
	var unevidenced, unresolved []scoring.CheckRef
	for _, row := range b.Rows {
		j := b.checkConsensus(row)
		switch {
		case j.Verdict == scoring.Open:
		case !hasEvidence(j):
			j.Claim = &scoring.Claim{Verdict: j.Verdict, Doubt: "the reports that say so give no evidence"}
			j.Verdict = scoring.Open
			unevidenced = append(unevidenced, row.Ref)
		case j.Verdict == scoring.Met && !b.citationsVerified(row, j):
			j.Note = joinSentences(j.Note, "Cited as a report wrote it, not checked against the subject.")
			unresolved = append(unresolved, row.Ref)
		}
		b.apply(scoring.SetCheck{Ref: row.Ref, Judgement: j})
	}
	if len(unevidenced) > 0 {
		b.note("the consensus file leaves %s open, since the reports give no evidence: %s",
			text.Count(len(unevidenced), "check"), align.ListRefs(unevidenced))
	}
	if len(unresolved) > 0 {
		b.note("the consensus file has %s cited only by reports, unchecked against the subject; "+
			"check the reports with `specjudge audit --repo`", text.Count(len(unresolved), "MET"))
	}
}

// citationsVerified reports whether a judgement's citations were checked against the code,
// rather than only copied from a report.
func (s *Session) citationsVerified(row Row, j scoring.Judgement) bool {
	for i, judge := range s.Members {
		if row.Verdicts[i] == j.Verdict && !judge.FromReport() {
			return true
		}
	}
	return slices.ContainsFunc(j.Citations, func(c scoring.Citation) bool { return c.Text != "" })
}

func (s *Session) checkConsensus(row Row) scoring.Judgement {
	var j scoring.Judgement
	ruling, ruled := s.Decisions.Checks[row.Ref]
	switch {
	case ruled:
		j = ruling.Judgement
		j.Note = ruling.note()
	case row.Majority != scoring.Open:
		j = s.combinedEvidence(row, row.Majority)
	}
	if row.Split {
		j.Note = joinSentences(j.Note, "Split: "+describeSplit(s.Names(), row.Verdicts)+".")
	}
	return j
}

func (s *Session) categoryConsensus(row CategoryRow) scoring.CategoryJudgement {
	var j scoring.CategoryJudgement
	ruling, ruled := s.Decisions.Categories[row.ID]
	switch {
	case ruled:
		j = ruling.Judgement
		j.Note = ruling.note()
	case row.Majority != "":
		j = s.combinedCategoryEvidence(row, row.Majority)
	}
	if row.Split {
		j.Note = joinSentences(j.Note, "Split: "+describeSplit(s.Names(), row.Verdicts)+".")
	}
	return j
}

func joinSentences(first, second string) string {
	first = strings.TrimSpace(first)
	if first == "" {
		return second
	}
	return strings.TrimSuffix(first, ".") + ". " + second
}

// describeSplit says who gave which verdict: "MET by ana, bo; UNMET by cy".
func describeSplit[Verdict ~string](names []string, verdicts []Verdict) string {
	var all []string
	for _, verdict := range slices.Compact(slices.Sorted(slices.Values(verdicts))) {
		var who []string
		for i, given := range verdicts {
			if given == verdict {
				who = append(who, names[i])
			}
		}
		if verdict != "" {
			all = append(all, string(verdict)+" by "+strings.Join(who, ", "))
		}
	}
	return strings.Join(all, "; ")
}
