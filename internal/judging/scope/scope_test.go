package scope

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func piecesAfter(t *testing.T, before, after map[string]string, removed ...string) []Piece {
	t.Helper()
	repo := gittest.New(t)
	repo.Commit("before", before)
	for _, path := range removed {
		repo.Git("rm", "-q", path)
	}
	repo.Commit("after", after)
	s, err := subject.Open(t.Context(), subject.Options{Repo: repo.Dir, Base: "HEAD~1"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	pieces, err := Pieces(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return pieces
}

func expect(t *testing.T, pieces []Piece, want ...string) {
	t.Helper()
	var got []string
	for _, piece := range pieces {
		got = append(got, fmt.Sprint(piece.Behaviour(), " ", piece.Spans))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAChangeIsCutByFunctionAndLeavesOutWhatSaysNothing(t *testing.T) {
	expect(t, piecesAfter(t, map[string]string{"a.go": "package a\n\nfunc Old() {\n\tone()\n}\n"}, map[string]string{
		"a.go":      "package a\n\nimport \"os\"\n\n// Limit is new.\nvar Limit = 3\n\nfunc Old() {\n\tone()\n}\n\nfunc New() {\n\tos.Exit(1)\n}\n",
		"a_test.go": "package a\n\nfunc TestNew(t *testing.T) {}\n",
		"b.ts":      "import {\n  one,\n} from \"./one\"\nconst two = one + 1\n",
		"app.yaml":  "port: 80\n",
	}), "declarations in a.go [a.go:6]", "func New in a.go [a.go:12-14]", "changed lines in app.yaml [app.yaml:1]", "declarations in b.ts [b.ts:4]")
}

func TestWhatHasNoNewLineIsStillAPiece(t *testing.T) {
	expect(t, piecesAfter(t, map[string]string{
		"guard.go": "package a\n\nfunc Pay() {\n\tcheck()\n\tsend()\n}\n", "gone.go": "package a\n\nvar Gone = 1\n",
		"tail.py": "a = 1\nb = 2\n", "emptied.py": "c = 3\n", "moved.py": "stays = 'the same'\n",
	}, map[string]string{
		"guard.go": "package a\n\nfunc Pay() {\n\tsend()\n}\n", "tail.py": "a = 1\n", "emptied.py": "", "blob.c": "\x7fELF\x00\x00\x00\x01\x02", "there.py": "stays = 'the same'\n",
	}, "gone.go", "moved.py"),
		"binary data in blob.c []", "the change in emptied.py []", "all that was in gone.go []", "func Pay in guard.go [guard.go:4]", "declarations in tail.py [tail.py:1]")
}

func TestLeftIsWhatNothingAccountsFor(t *testing.T) {
	at := func(first, last int) scoring.Span { return scoring.Span{Path: "a.go", First: first, Last: last} }
	citing := func(spans ...scoring.Span) (citations []scoring.Citation) {
		for _, span := range spans {
			citations = append(citations, scoring.Citation{Span: span})
		}
		return citations
	}
	pieces := []Piece{
		{Path: "a.go", Name: "declarations", OutsideFunctions: true, Spans: []scoring.Span{at(1, 2), at(8, 8)}},
		{Path: "a.go", Name: "Short", Spans: []scoring.Span{at(10, 24)}},
		{Path: "a.go", Name: "Long", Spans: []scoring.Span{at(30, 45)}},
		{Path: "a.go", Name: "Traced", Spans: []scoring.Span{at(50, 52)}},
		{Path: "b.go", Name: "Elsewhere", Spans: []scoring.Span{{Path: "b.go", First: 10, Last: 10}}},
		{Path: "c.go", Name: "all that was"},
		{Path: "d.go", Name: "all that was"},
	}
	e := &scoring.Evaluation{
		Checks: map[scoring.CheckRef]scoring.Judgement{"S1.AC1.I1": {Verdict: scoring.Met, Citations: citing(at(1, 1), at(10, 10), at(30, 30))}},
		Scope:  scoring.ScopeList{Entries: []scoring.Trace{{Citations: citing(at(51, 51))}, {Behaviour: "all that was in c.go"}}},
	}
	expect(t, Uncited(pieces, e), "declarations in a.go [a.go:8]", "the rest of Long in a.go [a.go:31-45]", "Elsewhere in b.go [b.go:10]", "all that was in d.go []")
}

func TestAPieceIsCitedWithItsText(t *testing.T) {
	pieces := piecesAfter(t, map[string]string{"a.py": "x = 1\n"}, map[string]string{"a.py": "x = 1\ndef f():\n    return 2\n"})
	if cited := pieces[0].Citations(); len(cited) != 1 || cited[0].Text != "def f():\n    return 2" {
		t.Errorf("it cites %+v", cited)
	}
}
