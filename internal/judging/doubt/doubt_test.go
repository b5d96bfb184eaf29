package doubt_test

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func open(t *testing.T, files map[string]string) *subject.Subject {
	repo := gittest.New(t)
	repo.Commit("work", files)
	s := must(subject.Open(t.Context(), subject.Options{Repo: repo.Dir}))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func newEvaluation(codeCheck string) *scoring.Evaluation {
	ac := scoring.AC{ID: "AC1", Text: "The cart adds up", Checks: []scoring.Check{
		{ID: "I1", Text: codeCheck},
		{ID: "T1", Text: "The total is asserted", Level: scoring.Unit},
		{ID: "T2", Text: "The stored total is asserted", Level: scoring.Outcome},
	}}
	stories := []scoring.Story{{ID: "S1", Priority: scoring.P0, ACs: []scoring.AC{ac}}}
	return must(scoring.New(scoring.Baseline{Stories: stories}, scoring.Subject{}, scoring.Details{Judge: "ana"}))
}

func met(t *testing.T, e *scoring.Evaluation, s *subject.Subject, ref scoring.CheckRef, spans ...string) {
	judgement := e.Checks[ref]
	judgement.Verdict, judgement.Citations = scoring.Met, nil
	for _, span := range spans {
		judgement = judgement.Citing(must(s.Cite(t.Context(), must(scoring.ParseSpan(span)))))
	}
	must(e.Apply(scoring.SetCheck{Ref: ref, Judgement: judgement}))
}

func codes(t *testing.T, e *scoring.Evaluation, s *subject.Subject, ref scoring.CheckRef) string {
	if err := doubt.NewExaminer(s).Update(t.Context(), e); err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, each := range e.DoubtsOn(ref) {
		found = append(found, strings.TrimPrefix(string(each.Code), "evidence-"))
	}
	return cmp.Or(strings.Join(found, " "), "none")
}

func TestEachLanguage(t *testing.T) {
	archive := must(txtar.ParseFile(filepath.Join("testdata", "languages.txtar")))
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	s := open(t, files)
	marker := regexp.MustCompile(`cite: (\w+) (\S+)$`)
	implementation := map[string]string{}
	for _, file := range archive.Files {
		folder, _, _ := strings.Cut(file.Name, "/")
		for i, line := range strings.Split(string(file.Data), "\n") {
			match := marker.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			span, ref := scoring.Span{Path: file.Name, First: i + 1, Last: i + 1}.String(), scoring.CheckRef("S1.AC1."+match[1])
			if match[0] == "cite: I1 none" {
				implementation[folder] = cmp.Or(implementation[folder], span)
			}
			e := newEvaluation("The total is computed")
			if implementation[folder] != "" {
				met(t, e, s, "S1.AC1.I1", implementation[folder])
			}
			met(t, e, s, ref, span)
			stored := e.Clone()
			if got := codes(t, e, s, ref); got != match[2] {
				t.Errorf("%s: %s: got %s", span, strings.TrimSpace(line), got)
			}
			if got := codes(t, stored, nil, ref); match[2] == "none" && got != "none" {
				t.Errorf("%s: %s: with no repository, got %s", span, strings.TrimSpace(line), got)
			}
		}
	}
}

func TestDoubtsFollowTheCitations(t *testing.T) {
	s := open(t, map[string]string{
		"README.md": "# Cart\nIt adds up.\n", "cart.js": "export const total = 3\n", "tax.js": "export const tax = 1\n",
		"cart.test.js": "vi.mock('./cart')\nit('adds', () => {\n  expect(total).toBe(3)\n})\n",
	})
	const code, test = "S1.AC1.I1", "S1.AC1.T1"
	e := newEvaluation("The total is computed")
	want := func(ref scoring.CheckRef, s *subject.Subject, codesWanted string, stands bool) {
		t.Helper()
		if got := codes(t, e, s, ref); got != codesWanted || e.Doubted(ref) != stands {
			t.Errorf("%s: got %s, standing %v; want %s, %v", ref, got, e.Doubted(ref), codesWanted, stands)
		}
	}
	met(t, e, s, code, "README.md:1")
	want(code, nil, "document", true)
	if !doubt.Pending(e) {
		t.Error("what only the stored text showed should be examined again")
	}
	must(e.Apply(scoring.SetCheck{Ref: code, Judgement: e.Checks[code].Dismissing("it is all there is", doubt.Document)}))
	want(code, s, "document", false)
	met(t, e, s, code, "README.md:2")
	want(code, s, "document", true)
	met(t, e, s, code, "README.md:2", "cart.js:1")
	want(code, s, "none", false)

	met(t, e, s, code, "cart.js:1")
	met(t, e, s, test, "cart.test.js:3")
	want(test, s, "mocked", true)
	want(test, nil, "mocked", true)
	met(t, e, s, code, "cart.js:1", "tax.js:1")
	want(test, s, "none", false)

	e = newEvaluation("The README explains the total")
	met(t, e, s, code, "README.md:2")
	want(code, s, "none", false)
}
