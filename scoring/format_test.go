package scoring_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func TestDecodeSaysWhatIsWrongAndWhere(t *testing.T) {
	good := string(encoded(t, evaltest.FromPattern("P0 +/-")))
	for _, c := range []struct {
		file, want string
		line       int
	}{
		{"", "ends too soon", 1},
		{good[:50], "ends too soon", 3},
		{"# AC baseline", "invalid character", 1},
		{"null", "no \"specjudge\" format version", 0},
		{"[]", "no \"specjudge\" format version", 0},
		{good + "{}", "more text after", strings.Count(good, "\n")},
		{strings.Replace(good, `"judge"`, `"judge": "a \"{:\\",`+"\n"+`"judge"`, 1), `"judge" stands twice`, 5},
		{`{"specjudge": 3, "novelty": true}`, "newer specjudge", 0},
		{strings.Replace(good, `"judge"`, `"jugde"`, 1), `"jugde" is no field`, 4},
		{strings.Replace(good, `"sample judge"`, "7", 1), "judge cannot be a JSON number", 4},
		{strings.Replace(good, "Behaviour 1", "Something easier", 1), "does not match its digest", 0},
		{strings.Replace(good, `"UNMET"`, `"MET"`, 1), "S1.AC1.T1: MET needs a citation", 0},
	} {
		_, err := scoring.Decode([]byte(c.file))
		var fault *scoring.FormatError
		if !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) || fault.Line != c.line {
			t.Errorf("got %#v (%v), want %q on line %d", err, err, c.want, c.line)
		}
	}
}

func TestBrokenUTF8InABaselineStillOpens(t *testing.T) {
	e := evaltest.FromPattern("P0 +/-")
	e.Baseline.Stories[0].ACs[0].Text = "caf\xe9\xff"
	if _, err := scoring.Decode(encoded(t, e)); err != nil {
		t.Error(err)
	}
}

func TestDigestCoversWhatIsJudged(t *testing.T) {
	original := evaltest.FromPattern("P0 +/+ +/").Baseline
	for name, c := range map[string]struct {
		edit    func(*scoring.Baseline, *scoring.Story)
		differs bool
	}{
		"titles":       {func(b *scoring.Baseline, s *scoring.Story) { b.Title, s.Title, s.Label = "a", "b", "c" }, false},
		"wrapping":     {func(_ *scoring.Baseline, s *scoring.Story) { s.ACs[0].Text = "Criterion\n  1 " }, false},
		"priority":     {func(_ *scoring.Baseline, s *scoring.Story) { s.Priority = scoring.P1 }, true},
		"criterion":    {func(_ *scoring.Baseline, s *scoring.Story) { s.ACs[0].Text = "criterion 1" }, true},
		"check's id":   {func(_ *scoring.Baseline, s *scoring.Story) { s.ACs[0].Checks[0].ID = "I2" }, true},
		"level":        {func(_ *scoring.Baseline, s *scoring.Story) { s.ACs[0].Checks[1].Level = scoring.E2E }, true},
		"waiver":       {func(_ *scoring.Baseline, s *scoring.Story) { s.ACs[1].Waiver = "no time" }, true},
		"category":     {func(b *scoring.Baseline, _ *scoring.Story) { b.Categories = []string{"x"} }, true},
		"out of scope": {func(b *scoring.Baseline, _ *scoring.Story) { b.OutOfScope = []string{"x"} }, true},
	} {
		edited := original.Clone()
		if c.edit(&edited, &edited.Stories[0]); (edited.Digest() != original.Digest()) != c.differs {
			t.Errorf("%s: the digest should differ: %t", name, c.differs)
		}
	}
}

func TestFaultsAreListedAtOnce(t *testing.T) {
	b := evaltest.FromPattern("P0 +/+ +/+ +/+").Baseline
	acs := b.Stories[0].ACs
	acs[0].Checks, acs[1].Checks, acs[2].Checks[1].ID = acs[0].Checks[:1], acs[1].Checks[1:], "i1"
	var names []string
	for _, fault := range b.Faults() {
		names = append(names, fault.Name)
	}
	expect(t, "[S1.AC1 S1.AC2 S1.AC3.i1 S1.AC3.i1 S1.AC3]", names)
}

func TestParseSpan(t *testing.T) {
	for text, want := range map[string]string{"a.go:3": "a.go:3", "a b.go:3 – 9": "a b.go:3-9", "c:d:1.go:4-4": "c:d:1.go:4"} {
		span, err := scoring.ParseSpan(text)
		expect(t, want+" <nil>", span, err)
	}
	for _, text := range []string{"", "a.go", ":3", "a.go:0", "a.go:9-3", "a.go:3-", "a.go:99999999999999999999"} {
		if span, err := scoring.ParseSpan(text); err == nil {
			t.Errorf("%q was read as %s", text, span)
		}
	}
}

func FuzzParseSpan(f *testing.F) {
	f.Add("a.go:3")
	f.Add("c:d e.go:3 – 9")
	f.Fuzz(func(t *testing.T, text string) {
		if span, err := scoring.ParseSpan(text); err == nil {
			if again, err := scoring.ParseSpan(span.String()); err != nil || again != span {
				t.Errorf("%s reads back as %s, %v", span, again, err)
			}
		}
	})
}

// Whatever opens can be scored, saved and opened again.
func FuzzDecode(f *testing.F) {
	full, err := os.ReadFile("../testdata/formats/1.eval.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(full)
	f.Add(encoded(f, evaltest.FromPattern("P0 +/-")))
	f.Add([]byte(`{"specjudge": 1, "checks": {"": null}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := scoring.Decode(data)
		if err != nil {
			if !errors.As(err, new(*scoring.FormatError)) {
				t.Errorf("%v is no FormatError", err)
			}
			return
		}
		e.Result()
		again, err := scoring.Decode(encoded(t, e))
		if err != nil || !bytes.Equal(encoded(t, again), encoded(t, e)) {
			t.Errorf("the saved file differs, or does not open: %v", err)
		}
	})
}
