package baseline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func saved(t *testing.T, content string) string {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return write(t, filepath.Join(t.TempDir(), "b.md"), content)
}

func contentOf(path string) string { return string(must(os.ReadFile(path))) }

func TestFreezeKeepsWhatTheUserWrote(t *testing.T) {
	body := strings.ReplaceAll(replaced("- I2", "*   i2"), "\n", "\r\n")
	path := saved(t, "\ufeff---\r\nowner: ana\r\n---\r\n"+body)
	must(Freeze(path))
	once := contentOf(path)
	if !strings.HasPrefix(once, "\ufeff---\r\nspecjudge: 1\r\nstatus: frozen\r\n") || !strings.HasSuffix(once, "owner: ana\r\n---\r\n"+body) {
		t.Errorf("frozen as %q", once)
	}
	if must(Freeze(path)); contentOf(path) != once {
		t.Error("a second freeze changed the file")
	}
}

func TestRefreezeRetiresIDs(t *testing.T) {
	path := saved(t, sample)
	first := must(Freeze(path)).Baseline.Digest()
	write(t, path, strings.Replace(contentOf(path), "- I2: The reply names the court\n", "", 1))
	if _, err := ReadFrozen(path); err == nil || !strings.Contains(err.Error(), "edited after its freeze") {
		t.Fatalf("got %v", err)
	}
	if _, ref, _ := must(Read(path)).AddImplementationCheck("S1.AC1", "x"); ref != "S1.AC1.I3" {
		t.Errorf("before the freeze, the next id is %s", ref)
	}
	file := must(Freeze(path))
	if b := must(ReadFrozen(path)); !slices.Equal(b.Retired, []string{"S1.AC1.I2"}) || !slices.Equal(b.EarlierDigests, []scoring.Digest{first}) {
		t.Errorf("retired %v, earlier %v", b.Retired, b.EarlierDigests)
	}
	if _, ref, _ := file.AddImplementationCheck("S1.AC1", "x"); ref != "S1.AC1.I3" {
		t.Errorf("after the freeze, the next id is %s", ref)
	}
	write(t, path, strings.Replace(contentOf(path), "- T1 (e2e)", "- I2: new\n- T1 (e2e)", 1))
	if _, err := Freeze(path); err == nil || !strings.Contains(err.Error(), "S1.AC1.I2: this id was retired") {
		t.Errorf("got %v", err)
	}
}

func TestSourceChange(t *testing.T) {
	path := saved(t, sample)
	prd := write(t, filepath.Join(filepath.Dir(path), "prd.md"), "a\nb\n")
	file := must(FreezeWith(path, FreezeOptions{Source: prd}))
	for content, want := range map[string]SourceState{"\ufeffa\r\nb": SourceSame, "\xff\xfea\x00\n\x00b\x00": SourceSame, "a\nc\n": SourceChanged} {
		write(t, prd, content)
		if got, _ := file.CheckSource(); got != want {
			t.Errorf("%q: %s", content, got)
		}
	}
}

func TestAnIncompleteDraftSurvives(t *testing.T) {
	file := must(Read(saved(t, sample)))
	content, story := must(file.Drop("S1.AC1.T1")).AddStory("Later", "US-3", scoring.P2, true)
	content, _, _ = content.AddAC("S2", scoring.AC{Text: "More", Checks: []scoring.Check{{ID: "I1", Text: "x"}}}, 40)
	content.AsWritten[story] = "low"
	if after := must(file.Save(content)); after.Backup != "" {
		t.Errorf("a needless backup, %s", after.Backup)
	}
	again := must(ReadLenient(file.Path))
	if len(again.Faults) != 3 || !again.Proposed["S2.AC2.I1"] || again.SpecLines["S2.AC2"] != 40 || again.AsWritten["S3"] != "low" {
		t.Errorf("%v\n%s", again.Err(), contentOf(file.Path))
	}
	if _, err := file.Save(content); !errors.Is(err, ErrChanged) {
		t.Errorf("a stale save gave %v", err)
	}
}

func TestSaveLosesNothing(t *testing.T) {
	noted := replaced("### AC2", "Ask the club.\n\n### AC2")
	file := must(Read(saved(t, noted)))
	if backup := must(file.Save(file.Content)).Backup; backup == "" || contentOf(backup) != noted {
		t.Errorf("backup %q", backup)
	}
	file = must(ReadLenient(saved(t, replaced("I2: ", ""))))
	if _, err := file.Save(file.Content); err == nil {
		t.Error("a save dropped a line that could not be read")
	}
}

func TestEdits(t *testing.T) {
	start := parse(t, sample).Content
	c, refs, err := start.Split("S1.AC1.I1", []string{"a", "b"})
	if err != nil || refs[1] != "S1.AC1.I3" {
		t.Fatal(refs, err)
	}
	c = must(c.Merge("S1.AC1.I3", "S1.AC1.I2", ""))
	c = must(c.Move("S1.AC1.I3", -5))
	c = must(c.SetText("S1.AC1.T1", "c"))
	c = must(c.SetLevel("S1.AC1.T1", scoring.Unit))
	c, _, _ = c.AddTestCheck("S1.AC2", "d", scoring.E2E)
	c = must(c.Waive("S2.AC1", "manual"))
	c = must(must(c.Move("S2", -1)).AddCategory("Privacy"))
	const want = "S2/P1/true AC1() I1=The court is freed waived S1/P0/false AC1() I3=b; The reply names the court I1=a T1unit=c AC2() I1=The page lists the rules T1e2e=d"
	if got := shape(c.Baseline); got != want || len(c.Faults()) > 0 || len(c.Baseline.Rubric()) != 11 {
		t.Errorf("got %s", got)
	}
	if start.Baseline.Digest() != parse(t, sample).Baseline.Digest() {
		t.Error("an edit changed its receiver")
	}
	for name, edit := range map[string]func() (Content, error){
		"unknown name":   func() (Content, error) { return c.Drop("S1.AC9") },
		"empty text":     func() (Content, error) { return c.SetText("S1.AC1.I1", " ") },
		"mixed merge":    func() (Content, error) { return c.Merge("S1.AC1.I1", "S1.AC1.T1", "") },
		"level of an I":  func() (Content, error) { return c.SetLevel("S1.AC1.I1", scoring.Unit) },
		"no reason":      func() (Content, error) { return c.Waive("S1.AC1", "") },
		"known category": func() (Content, error) { return c.AddCategory("observability") },
	} {
		if after, err := edit(); err == nil || shape(after.Baseline) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
