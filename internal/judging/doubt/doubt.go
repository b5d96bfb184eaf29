// Package doubt reads a check's citations, with nothing run, for signs that they do not show what the
// check asks: a README cited as code, a test that asserts nothing, a mock of the code under test.
//
// The rules lean towards silence. A check is doubted only when none of its citations is sound, and a
// rule that cannot tell says nothing.
package doubt

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// The kinds of doubt.
const (
	NoCode       scoring.DoubtCode = "evidence-no-code"
	Document     scoring.DoubtCode = "evidence-document"
	Generated    scoring.DoubtCode = "evidence-generated"
	TestCode     scoring.DoubtCode = "evidence-test-code"
	Unused       scoring.DoubtCode = "evidence-unused"
	NotATest     scoring.DoubtCode = "evidence-not-a-test"
	Skipped      scoring.DoubtCode = "evidence-skipped"
	NoAssertion  scoring.DoubtCode = "evidence-no-assertion"
	NoProduction scoring.DoubtCode = "evidence-no-production-code"
	Mocked       scoring.DoubtCode = "evidence-mocked"
	MockOnly     scoring.DoubtCode = "evidence-mock-only"
)

func doubtf(code scoring.DoubtCode, format string, args ...any) *scoring.Doubt {
	return &scoring.Doubt{Code: code, Why: fmt.Sprintf(format, args...)}
}

// An Examiner looks for doubts. It keeps the files that it has read, and is for one goroutine.
type Examiner struct {
	subject *subject.Subject
	files   map[string]*file
	// used remembers whether production code refers to a function.
	used map[function]bool
	// library is nil until it is asked for.
	library *bool
}

// NewExaminer reads the subject. With a nil one it has only the text that the citations store, and
// raises only the doubts that this text proves.
func NewExaminer(s *subject.Subject) *Examiner {
	return &Examiner{subject: s, files: map[string]*file{}, used: map[function]bool{}}
}

// A question is a check with what its AC's I-checks cite, if it is a T-check.
type question struct {
	scoring.CheckEntry
	implementation []scoring.Citation
}

// questions lists the evaluation's checks. An AC's checks stand together.
func questions(e *scoring.Evaluation) []question {
	var all []question
	cited := map[scoring.Requirement][]scoring.Citation{}
	for entry := range e.AllChecks() {
		all = append(all, question{CheckEntry: entry})
		if !entry.ID.IsTest() && len(entry.Judgement.Citations) > 0 && entry.Judgement.Verdict != scoring.Unmet {
			requirement := entry.Ref.Requirement()
			cited[requirement] = append(cited[requirement], entry.Judgement.Citations...)
		}
	}
	for i, q := range all {
		if q.ID.IsTest() {
			all[i].implementation = cited[q.Ref.Requirement()]
		}
	}
	return all
}

// keys gives an examination that holds only what identifies its evidence.
func (q question) keys() scoring.Examination {
	keys := scoring.Examination{Of: q.Judgement.EvidenceKey()}
	if keys.Of != "" && q.ID.IsTest() {
		implementation := scoring.Judgement{Citations: q.implementation}.EvidenceKey()
		sum := sha256.Sum256([]byte(implementation + string(q.Level)))
		keys.Against = hex.EncodeToString(sum[:6])
	}
	return keys
}

// pending lists the checks whose citations have changed since they were examined.
func pending(e *scoring.Evaluation) []question {
	return slices.DeleteFunc(questions(e), func(q question) bool {
		stored, now := e.Examinations[q.Ref], q.keys()
		return stored.Of == now.Of && stored.Against == now.Against
	})
}

// Pending reports whether any citations are yet to be examined.
func Pending(e *scoring.Evaluation) bool { return len(pending(e)) > 0 }

// storedTextOnly matches no key, so the citations are examined again once there is a repository.
const storedTextOnly = "stored text"

// Actions examines each check whose citations have changed, and gives the actions that store the outcome.
func (x *Examiner) Actions(ctx context.Context, e *scoring.Evaluation) ([]scoring.Action, error) {
	var actions []scoring.Action
	for _, q := range pending(e) {
		examination := q.keys()
		if examination.Of != "" {
			examination.Doubts = x.examine(ctx, q, q.Judgement.Citations)
		}
		if x.subject == nil {
			// What an earlier reading found in the same citations is the better answer.
			if e.Examinations[q.Ref].Of == examination.Of {
				continue
			}
			examination.Against = storedTextOnly
		}
		actions = append(actions, scoring.SetExamination{Ref: q.Ref, Examination: examination})
	}
	return actions, ctx.Err()
}

// Update brings the evaluation's doubts up to date, in memory.
func (x *Examiner) Update(ctx context.Context, e *scoring.Evaluation) error {
	actions, err := x.Actions(ctx, e)
	if err == nil {
		_, err = e.Apply(actions...)
	}
	return err
}

// IfCited gives the doubts that a check would have if it cited only the span.
func (x *Examiner) IfCited(
	ctx context.Context, e *scoring.Evaluation, ref scoring.CheckRef, span scoring.Span,
) []scoring.Doubt {
	all := questions(e)
	at := slices.IndexFunc(all, func(q question) bool { return q.Ref == ref })
	citation, found := x.citation(ctx, span)
	if at < 0 || !found {
		return nil
	}
	return x.examine(ctx, all[at], []scoring.Citation{citation})
}

// examine gives one doubt of each kind, or none if any citation is sound.
func (x *Examiner) examine(ctx context.Context, q question, citations []scoring.Citation) []scoring.Doubt {
	var doubts []scoring.Doubt
	for _, citation := range citations {
		doubt := x.examineCitation(ctx, q, x.locate(ctx, citation))
		if doubt == nil {
			return nil
		}
		if !slices.ContainsFunc(doubts, func(d scoring.Doubt) bool { return d.Code == doubt.Code }) {
			doubts = append(doubts, *doubt)
		}
	}
	return doubts
}

func (x *Examiner) examineCitation(ctx context.Context, q question, cited passage) *scoring.Doubt {
	if isProse, doubt := doubtKindOfFile(q, cited); isProse {
		return doubt
	}
	switch {
	case cited.span.Base && q.ID.IsTest():
		return doubtf(NotATest, "%s was removed, so it tests nothing now", cited.span)
	case cited.span.Base:
		// Whatever the lines were, an import or a test, they show that it is gone.
		return nil
	case !cited.holdsCode():
		return doubtNoCode(q, cited)
	case q.ID.IsTest():
		return x.doubtTest(ctx, q, cited)
	default:
		return x.doubtImplementation(ctx, q, cited)
	}
}
