package subject_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func TestSearchOrderAndRecord(t *testing.T) {
	r := newRepo(t)
	base := r.Commit("1", files{"a.go": "Trial\n", "a.lock": "trial\n", "brief.md": "trial\n", "é.go": "ÉTÉ\n"})
	r.Commit("2", files{"z.go": "x\ntrial trial\n", "z_test.go": "TRIAL\n", "z.lock": "trial\n", "specs/z.md": "trial\n"})
	bothWays(t, func(t *testing.T, _ bool) {
		s := open(t, subject.Options{Repo: r.Dir, Base: base, Specs: []string{"brief.md"}})
		for query, want := range map[subject.Query]string{
			{Term: "trial"}:                    "z.go:2 z_test.go:1 a.go:1 specs/z.md:1 brief.md:1 z.lock:1 a.lock:1",
			{Term: "trial", SurfaceOnly: true}: "z.go:2 z_test.go:1 specs/z.md:1 z.lock:1",
			{Term: "Trial"}:                    "a.go:1",
			{Term: "tr.al"}:                    "",
			{Term: `l\s\S`, Regexp: true}:      "z.go:2",
			{Term: "été"}:                      "é.go:1",
		} {
			equal(t, query.Term, strings.Join(hits(t, s, query), " "), want)
		}
		record, err := s.Search(t.Context(), subject.Query{Term: "trial"}, nil)
		check(t, err)
		equal(t, "record", record, scoring.Search{Term: "trial", Scope: scoring.WholeTree, Hits: scoring.Hits{Code: 2, Test: 1, Spec: 2, Generated: 2}})
		for query, words := range map[subject.Query]string{{Term: " "}: "needs a term", {Term: "(", Regexp: true}: "plain text", {Term: "a\nb"}: "spans lines"} {
			_, err := s.Search(t.Context(), query, nil)
			says(t, err, words)
		}
	})
}

func TestSearchSeesEditsToTheWorktree(t *testing.T) {
	r := newRepo(t)
	r.Commit("1", files{"a.go": "needle\n"})
	s := open(t, subject.Options{Repo: r.Dir, Worktree: true})
	equal(t, "before", hits(t, s, subject.Query{Term: "needle"}), []string{"a.go:1"})
	r.Write(files{"a.go": "x\nneedle\n"})
	equal(t, "after", hits(t, s, subject.Query{Term: "needle"}), []string{"a.go:2"})
}

func TestManyGoroutinesAndCancelling(t *testing.T) {
	r := newRepo(t)
	var want []string
	for i := range 600 {
		name := fmt.Sprintf("f%03d.go", i)
		r.Write(files{name: "x\nneedle " + fmt.Sprint(i%7) + "\n"})
		want = append(want, name+":2")
	}
	r.Commit("1", nil)
	bothWays(t, func(t *testing.T, _ bool) {
		s := open(t, subject.Options{Repo: r.Dir})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := s.Search(ctx, subject.Query{Term: "needle"}, func([]subject.Hit) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled search gave %v, and could be recorded with too few hits", err)
		}
		var all sync.WaitGroup
		for i := range 4 {
			all.Go(func() {
				equal(t, "lines", read(t, s, fmt.Sprintf("f%03d.go", i)).Lines[1], fmt.Sprint("needle ", i))
				equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), want)
			})
		}
		all.Wait()
	})
}
