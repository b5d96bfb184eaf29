package subject_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// benchRepo is the repository in SPECJUDGE_BENCH_REPO, or else a generated one.
func benchRepo(b *testing.B) string {
	if dir := os.Getenv("SPECJUDGE_BENCH_REPO"); dir != "" {
		return dir
	}
	r := gittest.New(b)
	for _, count := range []int{25_000, 250} {
		for i := range count {
			line := fmt.Sprintf("export const value%d = compute(%d);\n", i, count)
			r.Write(files{fmt.Sprintf("pkg%d/file%d.js", i%200, i): strings.Repeat(line, 40)})
		}
		r.Commit("sample", nil)
	}
	r.Git("gc", "-q")
	return r.Dir
}

// against times work and a git command in turn, and reports how many times
// git's time the work took.
func against(b *testing.B, dir, command string, work func()) {
	var ours, gits time.Duration
	for b.Loop() {
		start := time.Now()
		work()
		ours += time.Since(start)
		start = time.Now()
		_, _ = exec.CommandContext(b.Context(), "git", append([]string{"-C", dir}, strings.Fields(command)...)...).Output()
		gits += time.Since(start)
	}
	b.ReportMetric(float64(ours)/float64(gits), "x-git")
}

func BenchmarkAgainstGit(b *testing.B) {
	dir := benchRepo(b)
	warm := open(b, subject.Options{Repo: dir})
	changes, err := warm.Changes(b.Context())
	check(b, err)
	path := changes[len(changes)/2].Path
	fresh := func(use func(*subject.Subject)) func() {
		return func() {
			s, err := subject.Reopen(b.Context(), dir, scoring.Subject{Base: warm.Base(), Head: warm.Head()}, nil, nil)
			check(b, err)
			use(s)
			check(b, s.Close())
		}
	}
	b.Run("first file", func(b *testing.B) {
		against(b, dir, "show", fresh(func(s *subject.Subject) {
			read(b, s, path)
			_, err := s.Hunks(b.Context(), path)
			check(b, err)
		}))
	})
	literal := subject.Query{Term: "deprecated"}
	b.Run("first search", func(b *testing.B) {
		against(b, dir, "grep -IinF deprecated HEAD", fresh(func(s *subject.Subject) { hits(b, s, literal) }))
	})
	hits(b, warm, literal)
	b.Run("later search", func(b *testing.B) {
		against(b, dir, "grep -IinF deprecated HEAD", func() { hits(b, warm, literal) })
	})
	b.Run("later regexp", func(b *testing.B) {
		against(b, dir, "grep -IinE deprecat(ed|ion) HEAD", func() { hits(b, warm, subject.Query{Term: "deprecat(ed|ion)", Regexp: true}) })
	})
}
