package calibration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Request holds decisions in the form of command-line flags.
type Request struct {
	// Settle holds ITEM=VERDICT, Take PART=JUDGE, and Sharpen CHECK=TEXT.
	Settle, Take, Sharpen []string
	// Reason and By go with each of Settle.
	Reason, By string
	// Anchor names settled checks.
	Anchor []string
	Revise bool
}

// Apply saves all of the request's decisions or none, and then its anchors and its
// revision. done describes each thing that it wrote.
func (s *Session) Apply(r Request) (next *Session, done []string, err error) {
	if len(r.Settle)+len(r.Take)+len(r.Sharpen) > 0 {
		s, err = s.transact(r.decide)
		if err != nil {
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
	done = append(done, fmt.Sprintf("%s is frozen as %s, with %s sharpened; "+
		"`specjudge score` offers each judge the revision",
		fsutil.Nearby(file.Path), file.Baseline.Digest().Short(), text.Count(len(s.Decisions.Wordings), "check")))
	if file.Backup != "" {
		done = append(done, "the earlier file, with its remarks, is kept as "+fsutil.Nearby(file.Backup))
	}
	return s, done, nil
}

func (r Request) decide(s *Session) (*Session, error) {
	settle := func(item, verdict string) (*Session, error) { return s.Settle(item, verdict, r.Reason, r.By) }
	for _, flag := range []struct {
		usage  string
		values []string
		decide func(name, value string) (*Session, error)
	}{
		{"ITEM=VERDICT, such as AC4.T2=unmet", r.Settle, settle},
		{"PART=JUDGE, such as ledger=ana", r.Take, s.takeNamed},
		{"CHECK=TEXT", r.Sharpen, s.sharpenNamed},
	} {
		for _, pair := range flag.values {
			name, value, found := strings.Cut(pair, "=")
			if !found {
				return nil, fmt.Errorf("%q has no \"=\"; write %s", pair, flag.usage)
			}
			// In a transaction, each decision changes s in place.
			if _, err := flag.decide(name, value); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (s *Session) sharpenNamed(name, wording string) (*Session, error) {
	ref, err := s.FindCheck(name)
	if err != nil {
		return nil, err
	}
	return s.Sharpen(ref, wording)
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
