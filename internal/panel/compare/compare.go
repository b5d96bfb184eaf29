// Package compare ranks implementations of one baseline, and pools what their
// derived specs added to the PRD.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// A Comparison is the implementations side by side. Its JSON is that of
// `compare --json`. It is immutable: a decision is saved, and gives a new one.
type Comparison struct {
	Baseline scoring.Digest `json:"baseline_digest,omitempty"`
	// Implementations go best first, then those with no Final. Each list of
	// scores or verdicts below is in this order.
	Implementations []Implementation `json:"implementations"`
	Matrix          []ACRow          `json:"matrix"`
	// NobodyMet are the checks that every implementation has UNMET.
	NobodyMet []scoring.CheckRef `json:"nobody_met"`
	// NobodyMetYet have an UNMET and no MET, and are open somewhere.
	NobodyMetYet []scoring.CheckRef `json:"nobody_met_yet"`
	Pool         Pool               `json:"pool"`
	Warnings     []string           `json:"warnings"`
	// Campaign is nil unless the files are grouped by author. Each implementation is then a run.
	*Campaign

	alignment *align.Alignment
	file      align.RecordFile[[]decision]
}

// An Implementation is one evaluation's figures, named as in `result --json`.
type Implementation struct {
	// Rank is shared by equal Finals, and nil with no Final.
	Rank  *int           `json:"rank"`
	Name  string         `json:"name"`
	File  string         `json:"file"`
	Judge string         `json:"judge"`
	Head  scoring.Commit `json:"head"`
	Final scoring.Score  `json:"final"`
	Band  *scoring.Band  `json:"band"`
	Range scoring.Range  `json:"range"`
	Open  int            `json:"open"`
	// Adjusted stands beside Final, and does not move the rank.
	Adjusted    scoring.Score                          `json:"adjusted"`
	Elicitation Elicitation                            `json:"elicitation"`
	Scope       scoring.ScopeState                     `json:"scope"`
	Harness     scoring.Score                          `json:"harness"`
	Gates       map[scoring.GateName]scoring.GateState `json:"gates"`
	// PooledRecall is unknown with no derived spec, or an empty pool.
	PooledRecall scoring.Score `json:"pooled_recall"`

	member *align.Member
	// pooledCount counts the pool's additions that it has.
	pooledCount int
}

// Elicitation holds the three figures of the elicitation score, E.
type Elicitation struct {
	Recall    scoring.Score `json:"recall"`
	Precision scoring.Score `json:"precision"`
	Justified scoring.Score `json:"justified"`
}

// An ACRow is one criterion's score in each implementation.
type ACRow struct {
	AC       scoring.Requirement `json:"ac"`
	Text     string              `json:"text"`
	Priority scoring.Priority    `json:"priority"`
	Scores   []scoring.Score     `json:"scores"`
}

// Open reads an evaluation or a report of each implementation. It writes nothing.
func Open(ctx context.Context, paths []string) (*Comparison, error) {
	if len(paths) < 2 {
		return nil, errors.New("a comparison needs two or more evaluations or reports")
	}
	members, err := align.ReadScores(ctx, paths)
	if err != nil {
		return nil, err
	}
	assignNames(members)
	return newComparison(members)
}

func newComparison(members []*align.Member) (*Comparison, error) {
	l, err := align.Align(members)
	if err != nil {
		return nil, err
	}
	if err := requireSameWeights(l); err != nil {
		return nil, err
	}
	c := &Comparison{
		Baseline: l.Digest(), alignment: l, file: align.FindRecordFile[[]decision](members, "_additions.json"),
	}
	c.rank()
	c.addChecks()
	c.addWarnings()
	decisions, err := c.file.Load()
	if err != nil {
		return nil, err
	}
	return c.withPool(decisions), nil
}

// assignNames names each implementation after its author or, if several have the same
// author, after its file.
func assignNames(members []*align.Member) {
	perAuthor := map[string]int{}
	for _, m := range members {
		perAuthor[align.NormalizeWording(m.Evaluation.Author)]++
	}
	align.AssignNames(members, func(m *align.Member) string {
		if perAuthor[align.NormalizeWording(m.Evaluation.Author)] > 1 {
			return ""
		}
		return m.Evaluation.Author
	})
}

// requireSameWeights refuses Finals that are averages over different stories or weights.
func requireSameWeights(l *align.Alignment) error {
	for _, story := range l.Stories {
		for _, m := range l.Members {
			own, judged := m.Story(story.ID)
			switch {
			case !judged && story.Priority.Weight() > 0:
				return text.Errorf(m.Path, 0, "it does not judge %s, which another file does, "+
					"so their Finals cannot be ranked; judge the same stories in each", story.ID)
			case judged && len(l.Stories) > 1 && own.Priority.Weight() != story.Priority.Weight():
				return text.Errorf(m.Path, 0,
					"%s is %s here and %s in %s, so these are different baselines; judge one frozen baseline in both",
					story.ID, own.Priority, story.Priority, l.Primary.Path)
			}
		}
	}
	return nil
}

func (c *Comparison) rank() {
	for _, m := range c.alignment.Members {
		r := m.Result()
		impl := Implementation{
			Name: m.Name, File: m.Path, Judge: m.Evaluation.Judge, Head: m.Evaluation.Subject.Head,
			Final: r.Final, Range: r.Range, Open: r.Checks.Open, Adjusted: r.Adjusted,
			Elicitation: Elicitation{r.Elicitation.Recall, r.Elicitation.Precision, r.Elicitation.Justified},
			Scope:       r.Scope, Harness: r.Harness.Score(), Gates: r.Gates, member: m,
		}
		if m.Detail == align.Shares {
			impl.Harness = scoring.Score{}
		}
		if r.Final.Known() {
			impl.Band = new(r.Final.Band())
		}
		c.Implementations = append(c.Implementations, impl)
	}
	all := c.Implementations
	slices.SortFunc(all, func(a, b Implementation) int {
		return cmp.Or(b.Final.Compare(a.Final), b.Range.Low.Compare(a.Range.Low), cmp.Compare(a.Name, b.Name))
	})
	for i := range all {
		switch {
		case !all[i].Final.Known():
		case i > 0 && all[i].Final.Compare(all[i-1].Final) == 0:
			all[i].Rank = all[i-1].Rank
		default:
			all[i].Rank = new(i + 1)
		}
	}
}

func (c *Comparison) addChecks() {
	scores := make([]map[scoring.Requirement]scoring.Score, len(c.Implementations))
	for i, impl := range c.Implementations {
		scores[i] = map[scoring.Requirement]scoring.Score{}
		for _, story := range impl.member.Result().Stories {
			for _, ac := range story.ACs {
				scores[i][story.ID.Requirement(ac.ID)] = ac.Score
			}
		}
	}
	c.NobodyMet, c.NobodyMetYet = []scoring.CheckRef{}, []scoring.CheckRef{}
	for _, story := range c.alignment.Stories {
		for _, ac := range story.ACs {
			row := ACRow{AC: story.ID.Requirement(ac.ID), Text: ac.Text, Priority: story.Priority}
			for i, impl := range c.Implementations {
				localAC := impl.member.LocalRef(row.AC.Check(ac.Checks[0].ID)).Requirement()
				row.Scores = append(row.Scores, scores[i][localAC])
			}
			c.Matrix = append(c.Matrix, row)
			for _, check := range ac.Checks {
				c.addIfNobodyMet(row.AC.Check(check.ID))
			}
		}
	}
}

func (c *Comparison) addIfNobodyMet(ref scoring.CheckRef) {
	if c.alignment.Primary.Detail != align.Verdicts {
		return
	}
	unmet := 0
	for _, m := range c.alignment.Members {
		switch m.Verdict(ref) {
		case scoring.Met:
			return
		case scoring.Unmet:
			unmet++
		default:
		}
	}
	if unmet == len(c.alignment.Members) {
		c.NobodyMet = append(c.NobodyMet, ref)
	} else if unmet > 0 {
		c.NobodyMetYet = append(c.NobodyMetYet, ref)
	}
}

func (c *Comparison) addWarnings() {
	c.Warnings = []string{}
	firstByRange := map[string]string{}
	for _, impl := range c.Implementations {
		if impl.Open > 0 {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s has %s open, so it has no Final and no rank",
				impl.Name, text.Count(impl.Open, "weighted check")))
		}
		if impl.member.Detail != align.Verdicts {
			c.Warnings = append(c.Warnings, impl.File+" gives only I and T for each AC; "+
				"they are taken as written, and do not say which checks were met")
		}
		subject := impl.member.Evaluation.Subject
		if subject.Head == "" || subject.Worktree {
			continue
		}
		if first, seen := firstByRange[subject.Range()]; seen {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s and %s judge the same commits; "+
				"to compare judges, use `specjudge calibrate`", first, impl.Name))
		} else {
			firstByRange[subject.Range()] = impl.Name
		}
	}
	c.Warnings = append(c.Warnings, slices.Concat(c.alignment.Notes(), c.alignment.Differences)...)
}
