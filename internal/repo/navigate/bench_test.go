package navigate_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/repo/navigate"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// BenchmarkBesideSearch asks about names from all over the clone that SPECJUDGE_REPO names. It
// logs the median and the 90th percentile of answers, and of searches for the same names, for a
// session's first question and for later ones.
func BenchmarkBesideSearch(b *testing.B) {
	dir := os.Getenv("SPECJUDGE_REPO")
	if dir == "" {
		b.Skip("set SPECJUDGE_REPO")
	}
	warm := open(b, dir)
	names := sampleNames(b, warm)
	var first, later timings
	for _, name := range names[:3] {
		first.add(b, name, func() *subject.Subject { return open(b, dir) })
	}
	_, _ = warm.Search(b.Context(), subject.Query{Term: "warm"}, nil)
	later.navigator = navigate.New(warm)
	for _, name := range names {
		later.add(b, name, func() *subject.Subject { return warm })
	}
	b.Log("first:", first.summary())
	b.Log("later:", later.summary())
}

func sampleNames(b testing.TB, s *subject.Subject) []navigate.Name {
	paths, err := s.Files(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !outline.IsProgram(path) })
	random, navigator := rand.New(rand.NewPCG(1, 2)), navigate.New(s)
	var names []navigate.Name
	for len(names) < 40 {
		found, _ := navigator.Names(b.Context(), paths[random.IntN(len(paths))], 1+random.IntN(200))
		if len(found) > 0 && found[0].Column >= 0 {
			names = append(names, found[random.IntN(len(found))])
		}
	}
	return names
}

type timings struct {
	// navigator is nil if each question gets a new one.
	navigator            *navigate.Navigator
	search, define, uses []time.Duration
}

func (t *timings) add(b *testing.B, name navigate.Name, source func() *subject.Subject) {
	timed := func(into *[]time.Duration, work func(*subject.Subject, *navigate.Navigator) error) {
		s, navigator := source(), t.navigator
		if navigator == nil {
			navigator = navigate.New(s)
		}
		start := time.Now()
		if err := work(s, navigator); err != nil {
			b.Fatal(err)
		}
		*into = append(*into, time.Since(start))
	}
	timed(&t.search, func(s *subject.Subject, _ *navigate.Navigator) error {
		_, err := s.Search(b.Context(), subject.Query{Term: name.Text}, func([]subject.Hit) {})
		return err
	})
	timed(&t.define, func(_ *subject.Subject, n *navigate.Navigator) error {
		_, err := n.Define(b.Context(), name)
		return err
	})
	timed(&t.uses, func(_ *subject.Subject, n *navigate.Navigator) error {
		_, err := n.Uses(b.Context(), name)
		return err
	})
}

func (t *timings) summary() map[string][]time.Duration {
	quantiles := func(all []time.Duration) []time.Duration {
		slices.Sort(all)
		return []time.Duration{all[len(all)/2], all[len(all)*9/10]}
	}
	return map[string][]time.Duration{
		"search": quantiles(t.search), "definition": quantiles(t.define), "uses": quantiles(t.uses),
	}
}
