package calibration

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// Decisions are what the discussion settled: the content of a calibration file.
type Decisions struct {
	Panel
	Checks     map[scoring.CheckRef]Ruling[scoring.Judgement]           `json:"checks,omitempty"`
	Categories map[scoring.CategoryID]Ruling[scoring.CategoryJudgement] `json:"categories,omitempty"`
	// Take names the judge whose part the consensus takes.
	Take map[Part]string `json:"take,omitempty"`
	// Wordings are sharper texts for checks, for the baseline's next revision.
	Wordings map[scoring.CheckRef]string `json:"wordings,omitempty"`
	// Revised are the wordings as they were last written to the baseline.
	Revised map[scoring.CheckRef]string `json:"revised,omitempty"`
}

// A Panel says whose calibration a file is, so that it can be found after their files are renamed.
type Panel struct {
	Judges []string `json:"judges"`
	// Files are the names of the judges' files, and Subject is a fingerprint of the commits and the
	// checks that they judged. The first release wrote neither.
	Files   []string `json:"files,omitempty"`
	Subject string   `json:"subject,omitempty"`
}

// A Ruling is an adjudication. It holds its own evidence, so that it stands
// whatever the judges later do to their files.
type Ruling[Judgement any] struct {
	Judgement Judgement `json:"judgement"`
	Reason    string    `json:"reason"`
	// By may be empty.
	By string `json:"by,omitempty"`
}

func (r Ruling[Judgement]) note() string {
	if r.By == "" {
		return "Adjudicated: " + r.Reason
	}
	return "Adjudicated by " + r.By + ": " + r.Reason
}

// ErrNoReason refuses an adjudication that gives no reason.
var ErrNoReason = errors.New("an adjudication needs its reason; say what decided it")

// Reload picks up what others have decided since the session was opened.
func (s *Session) Reload() (*Session, error) {
	decisions, err := s.file.Load()
	if err != nil {
		return nil, err
	}
	if err := s.validateStored(decisions); err != nil {
		return nil, err
	}
	return s.WithDecisions(decisions), nil
}

func (s *Session) validateStored(decisions Decisions) error {
	if err := s.validate(decisions); err != nil {
		return text.Errorf(s.Path(), 0, "%w; mend the file, or remove it to start afresh", err)
	}
	return nil
}

// WithDecisions returns the same judges with other decisions.
func (s *Session) WithDecisions(decisions Decisions) *Session {
	next := *s
	next.Decisions = decisions
	return &next
}

// decide saves one change, or adds it to the transaction that is under way.
func (s *Session) decide(change func(*Decisions)) (*Session, error) {
	if s.inTransaction {
		change(&s.Decisions)
		return s, nil
	}
	return s.transact(func(draft *Session) (*Session, error) { return draft.decide(change) })
}

// transact saves several decisions at once, on top of whatever the file holds by now.
func (s *Session) transact(decide func(draft *Session) (*Session, error)) (*Session, error) {
	decisions, err := s.file.Update(func(d *Decisions) (err error) {
		*d, err = s.WithDecisions(*d).Try(decide)
		d.Panel = s.panel()
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.WithDecisions(decisions), nil
}

// Try returns the decisions that decide leads to, and saves nothing.
func (s *Session) Try(decide func(draft *Session) (*Session, error)) (Decisions, error) {
	copied, err := layout.Join(layout.Split(s.Decisions))
	if err != nil {
		return Decisions{}, err
	}
	draft := s.WithDecisions(copied)
	draft.inTransaction = true
	if _, err := decide(draft); err != nil {
		return Decisions{}, err
	}
	return draft.Decisions, s.validate(draft.Decisions)
}

// validate applies the rules of any other verdict to the rulings.
func (s *Session) validate(d Decisions) error {
	scratch := s.blankConsensus()
	var faults []error
	validate := func(action scoring.Action, reason string, open bool) {
		_, err := scratch.Apply(action)
		switch {
		case err != nil:
			faults = append(faults, err)
		case open:
			faults = append(faults, fmt.Errorf("%s: an adjudication needs a verdict", action.Item()))
		case strings.TrimSpace(reason) == "":
			faults = append(faults, fmt.Errorf("%s: %w", action.Item(), ErrNoReason))
		}
	}
	for ref, ruling := range d.Checks {
		action := scoring.SetCheck{Ref: ref, Judgement: ruling.Judgement}
		validate(action, ruling.Reason, ruling.Judgement.Verdict == scoring.Open)
	}
	for id, ruling := range d.Categories {
		action := scoring.SetCategory{ID: id, Judgement: ruling.Judgement}
		validate(action, ruling.Reason, ruling.Judgement.Verdict == "")
	}
	for part := range d.Take {
		if !slices.Contains(Parts(), part) {
			faults = append(faults, unknownPart(string(part)))
		}
	}
	for ref, wording := range d.Wordings {
		if _, found := s.Row(ref); !found || strings.TrimSpace(wording) == "" {
			faults = append(faults, fmt.Errorf("%s: a new wording needs one of the judged checks, and its text", ref))
		}
	}
	slices.SortFunc(faults, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	return errors.Join(faults...)
}

// put sets a key in a map, and makes the map first if it is nil.
func put[K comparable, V any](items *map[K]V, key K, value V) {
	if *items == nil {
		*items = map[K]V{}
	}
	(*items)[key] = value
}

// Adjudicate settles a check. The evidence is that of the judges who gave the
// verdict, and whatever the ruling brings; one that no judge gave needs its own.
// An open verdict withdraws the ruling.
func (s *Session) Adjudicate(ref scoring.CheckRef, ruling Ruling[scoring.Judgement]) (*Session, error) {
	row, found := s.Row(ref)
	if !found {
		return nil, fmt.Errorf("%s is none of the judged checks", ref)
	}
	own := ruling.Judgement
	if own.Verdict == scoring.Open {
		return s.decide(func(d *Decisions) { delete(d.Checks, ref) })
	}
	ruling.Judgement = mergeEvidence(own, s.combinedEvidence(row, own.Verdict))
	ruling.Judgement.Borderline = own.Borderline
	if !hasEvidence(ruling.Judgement) {
		return nil, fmt.Errorf("%s: no judge has evidence for %s; "+
			"a MET needs a citation and an UNMET a search, so add one or judge it again", ref, own.Verdict)
	}
	return s.decide(func(d *Decisions) { put(&d.Checks, ref, ruling) })
}

// AdjudicateCategory is [Session.Adjudicate] for the rubric.
func (s *Session) AdjudicateCategory(
	id scoring.CategoryID, ruling Ruling[scoring.CategoryJudgement],
) (*Session, error) {
	if id < 1 || int(id) > len(s.Rubric) {
		return nil, fmt.Errorf("%s is none of the judged categories", id.Item())
	}
	own := ruling.Judgement
	if own.Verdict == "" {
		return s.decide(func(d *Decisions) { delete(d.Categories, id) })
	}
	ruling.Judgement = mergeCategoryEvidence(own, s.combinedCategoryEvidence(s.Rubric[id-1], own.Verdict))
	if own.Verdict == scoring.NotApplicable {
		ruling.Judgement.Reason = cmp.Or(ruling.Judgement.Reason, ruling.Reason)
	}
	return s.decide(func(d *Decisions) { put(&d.Categories, id, ruling) })
}

// Settle adjudicates from text: a check as `mark` names it, or a category as
// "E.5", with its verdict in any letter case, or "open".
func (s *Session) Settle(item, verdict, reason, by string) (*Session, error) {
	if number, isCategory := strings.CutPrefix(strings.ToUpper(strings.TrimSpace(item)), "E."); isCategory {
		if id, err := strconv.Atoi(number); err == nil {
			coverage, err := parseCoverage(verdict)
			if err != nil {
				return nil, err
			}
			ruling := Ruling[scoring.CategoryJudgement]{scoring.CategoryJudgement{Verdict: coverage}, reason, by}
			return s.AdjudicateCategory(scoring.CategoryID(id), ruling)
		}
	}
	ref, err := s.FindCheck(item)
	if err != nil {
		return nil, err
	}
	given, err := scoring.ParseVerdict(verdict)
	if err != nil {
		return nil, err
	}
	return s.Adjudicate(ref, Ruling[scoring.Judgement]{scoring.Judgement{Verdict: given}, reason, by})
}

func parseCoverage(verdict string) (scoring.Coverage, error) {
	for _, coverage := range append(coverages(), "") {
		if strings.EqualFold(strings.TrimSpace(verdict), coverageText(coverage)) {
			return coverage, nil
		}
	}
	return "", fmt.Errorf("%q is no verdict on a category; use one of Addressed, Missed, N/A, open", verdict)
}

func coverages() []scoring.Coverage {
	return []scoring.Coverage{scoring.Addressed, scoring.Missed, scoring.NotApplicable}
}

func coverageText(coverage scoring.Coverage) string { return cmp.Or(string(coverage), "open") }

// FindCheck resolves a check's full name, or a tail of it that only one has.
func (s *Session) FindCheck(name string) (scoring.CheckRef, error) {
	return s.blankConsensus().FindCheck(name)
}

// Take picks the judge whose parts the consensus takes. An empty name withdraws the
// choice.
func (s *Session) Take(name string, parts ...Part) (*Session, error) {
	if name == "" {
		return s.decide(func(d *Decisions) {
			maps.DeleteFunc(d.Take, func(part Part, _ string) bool { return slices.Contains(parts, part) })
		})
	}
	judge, err := align.Find(s.Members, name)
	if err != nil {
		return nil, err
	}
	return s.decide(func(d *Decisions) {
		for _, part := range parts {
			put(&d.Take, part, judge.Name)
		}
	})
}

// Sharpen rewords a check for the baseline's next revision. An empty wording,
// or the present one, withdraws it.
func (s *Session) Sharpen(ref scoring.CheckRef, wording string) (*Session, error) {
	row, _ := s.Row(ref)
	wording = markdown.Squeeze(wording)
	if wording == "" || wording == markdown.Squeeze(row.Check.Text) {
		return s.decide(func(d *Decisions) { delete(d.Wordings, ref) })
	}
	return s.decide(func(d *Decisions) { put(&d.Wordings, ref, wording) })
}
