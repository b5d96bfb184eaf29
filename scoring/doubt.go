package scoring

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A DoubtCode names a kind of doubt. Each begins with "evidence-".
type DoubtCode string

// A Doubt is a reason to think that a check's citations do not show what it asks. It is found by
// reading them, and never changes a verdict or a score.
type Doubt struct {
	Code DoubtCode `json:"code"`
	Why  string    `json:"why"`
}

// An Examination is the outcome of looking for doubts about one check.
type Examination struct {
	// Of is the [Judgement.EvidenceKey] of what was examined. With other evidence the doubts lapse.
	Of string `json:"of"`
	// Against identifies the files that the AC's I-checks cited when a T-check was examined.
	Against string  `json:"against,omitempty"`
	Doubts  []Doubt `json:"doubts,omitempty"`
}

func (x Examination) check() error {
	for _, doubt := range x.Doubts {
		if !strings.HasPrefix(string(doubt.Code), "evidence-") {
			return fmt.Errorf(`%q is no doubt's code; each begins with "evidence-"`, doubt.Code)
		}
	}
	return nil
}

// A Dismissal is the judge's answer to a doubt. It holds while the citations stay the same.
type Dismissal struct {
	Code DoubtCode `json:"code"`
	// Of is the [Judgement.EvidenceKey] of the citations that were doubted.
	Of     string `json:"of"`
	Reason string `json:"reason"`
}

func (d Dismissal) check() error {
	if blank(d.Reason) {
		return errors.New("dismissing a doubt needs a reason; say why the evidence holds")
	}
	return nil
}

// EvidenceKey identifies the cited files and text, wherever in the files the text stands. It is
// empty when the citations are not offered as proof: there are none, or they are near misses.
func (j Judgement) EvidenceKey() string {
	claimedUnmet := j.Verdict == Open && j.Claim != nil && j.Claim.Verdict == Unmet
	if len(j.Citations) == 0 || j.Verdict == Unmet || claimedUnmet {
		return ""
	}
	sum := sha256.New()
	for _, citation := range j.Citations {
		// JSON stores each broken byte as U+FFFD, and the stored citation must keep its key.
		_, _ = fmt.Fprintln(sum, citation.Base, string([]rune(citation.Path+"\x00"+citation.Text)))
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

// Dismissing returns the judgement with the doubts dismissed for the reason. Dismissals of other
// evidence are dropped.
func (j Judgement) Dismissing(reason string, codes ...DoubtCode) Judgement {
	key := j.EvidenceKey()
	j.Dismissals = slices.DeleteFunc(slices.Clone(j.Dismissals), func(d Dismissal) bool {
		return d.Of != key || slices.Contains(codes, d.Code)
	})
	for _, code := range codes {
		j.Dismissals = append(j.Dismissals, Dismissal{Code: code, Of: key, Reason: reason})
	}
	return j
}

// A CheckDoubt is a doubt with its check, and with the judge's answer if there is one.
type CheckDoubt struct {
	Check CheckRef `json:"check"`
	Doubt
	// Dismissed is the judge's reason, and empty while the doubt stands.
	Dismissed string `json:"dismissed,omitempty"`
}

// DoubtsOn lists the stored doubts about a check's present citations, the dismissed ones too.
func (e *Evaluation) DoubtsOn(ref CheckRef) []CheckDoubt {
	examination, judgement := e.Examinations[ref], e.Checks[ref]
	if len(examination.Doubts) == 0 || examination.Of != judgement.EvidenceKey() {
		return nil
	}
	doubts := make([]CheckDoubt, len(examination.Doubts))
	for i, doubt := range examination.Doubts {
		doubts[i] = CheckDoubt{Check: ref, Doubt: doubt}
		for _, dismissal := range judgement.Dismissals {
			if dismissal.Code == doubt.Code && dismissal.Of == examination.Of {
				doubts[i].Dismissed = dismissal.Reason
			}
		}
	}
	return doubts
}

// Doubted reports whether a doubt stands against a check's citations.
func (e *Evaluation) Doubted(ref CheckRef) bool {
	return slices.ContainsFunc(e.DoubtsOn(ref), func(d CheckDoubt) bool { return d.Dismissed == "" })
}

// Doubts lists the stored doubts about the MET checks in their order, the dismissed ones too.
func (e *Evaluation) Doubts() []CheckDoubt {
	var doubts []CheckDoubt
	for entry := range e.AllChecks() {
		if entry.Judgement.Verdict == Met {
			doubts = append(doubts, e.DoubtsOn(entry.Ref)...)
		}
	}
	return doubts
}

// SetExamination replaces what was found by examining a check's citations.
type SetExamination struct {
	Ref         CheckRef
	Examination Examination
}

// Item implements [Action].
func (a SetExamination) Item() Item { return Item("doubts of " + a.Ref) }

func (a SetExamination) allowed(*Evaluation) error { return a.Examination.check() }

func (a SetExamination) current(e *Evaluation) Action {
	return SetExamination{a.Ref, e.Examinations[a.Ref]}
}

func (a SetExamination) put(e *Evaluation) {
	putValue(&e.Examinations, a.Ref, a.Examination, a.Examination.Of == "")
}
