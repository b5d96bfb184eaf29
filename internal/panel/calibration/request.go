package calibration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Request is decisions as a command line gives them.
type Request struct {
	// Settle holds ITEM=VERDICT, Take PART=JUDGE, and Sharpen CHECK=TEXT.
	Settle, Take, Sharpen []string
	// Reason and By go with each of Settle.
	Reason, By string
	// Anchor names settled checks.
	Anchor []string
	Revise bool
}

// Do saves the request's decisions, all of them or none, and then its anchors
// and its revision. It also says what it wrote.
func (s *Session) Do(r Request) (next *Session, done []string, err error) {
	if len(r.Settle)+len(r.Take)+len(r.Sharpen) > 0 {
		if s, err = s.together(r.decide); err != nil {
			return nil, nil, err
		}
		done = append(done, "saved the decisions in "+s.Path())
	}
	for _, name := range r.Anchor {
		ref, err := s.FindCheck(name)
		if err == nil {
			err = s.SaveAnchor(ref, "")
		}
		if err != nil {
			return nil, done, err
		}
		done = append(done, fmt.Sprintf("saved %s as an anchor in %s", ref, fsutil.Nearby(s.AnchorsPath())))
	}
	if !r.Revise {
		return s, done, nil
	}
	s, file, err := s.Revise()
	if err != nil {
		return nil, done, err
	}
	done = append(done, fmt.Sprintf("%s is frozen as %s, with %s sharpened; `specjudge score` offers each judge the revision",
		fsutil.Nearby(file.Path), file.Baseline.Digest().Short(), text.Count(len(s.Decisions.Wordings), "check")))
	if file.Backup != "" {
		done = append(done, "the earlier file, with its remarks, is kept as "+fsutil.Nearby(file.Backup))
	}
	return s, done, nil
}

func (r Request) decide(s *Session) (*Session, error) {
	var err error
	each := func(form string, written []string, decide func(name, value string) (*Session, error)) {
		for _, pair := range written {
			if name, value, found := strings.Cut(pair, "="); !found {
				err = cmp.Or(err, fmt.Errorf("%q has no \"=\"; write %s", pair, form))
			} else if err == nil {
				s, err = decide(name, value)
			}
		}
	}
	each("ITEM=VERDICT, such as AC4.T2=unmet", r.Settle, func(item, verdict string) (*Session, error) { return s.Settle(item, verdict, r.Reason, r.By) })
	each("PART=JUDGE, such as ledger=ana", r.Take, func(part, judge string) (*Session, error) { return s.takeNamed(part, judge) })
	each("CHECK=TEXT", r.Sharpen, func(check, wording string) (*Session, error) {
		ref, err := s.FindCheck(check)
		if err != nil {
			return nil, err
		}
		return s.Sharpen(ref, wording)
	})
	return s, err
}

func (s *Session) takeNamed(name, judge string) (*Session, error) {
	parts := Parts()
	if part := Part(strings.ToLower(strings.TrimSpace(name))); slices.Contains(parts, part) {
		parts = []Part{part}
	} else if part != "all" {
		return nil, unknownPart(name)
	}
	return s.Take(judge, parts...)
}
