package gates

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

func FuzzProposals(f *testing.F) {
	for _, seed := range []string{"a b:: c\n", `{"scripts": {"test": 1}}`, "//go:build e2e\npackage a", "[project]\n[project.optional-dependencies]\ntest="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		const smuggled = "smuggled"
		files := map[string]string{"e2e/a_test.go": content}
		for _, tool := range tools() {
			files[tool.files[0]] = strings.ReplaceAll(content, "X", smuggled)
		}
		for _, commands := range projectOf(files).proposeFor(nil) {
			command := commands[0]
			if strings.Contains(command.Line, smuggled) || strings.Contains(command.Line, "\n") {
				t.Errorf("a file's text reached %q", command.Line)
			}
		}
	})
}

func TestPinsAsPeopleSaveThem(t *testing.T) {
	const written = "# ours\n\nLint: ! grep -r TODO . # none\nunit = A=1 go test\ne2e =\nTimeout = 90\n"
	wide := []byte{0xff, 0xfe}
	for _, b := range []byte(written) {
		wide = append(wide, b, 0)
	}
	for _, content := range []string{written, "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n"), string(wide)} {
		path := filepath.Join(t.TempDir(), PinsFileName)
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := readPins(path)
		if want := (map[Name]string{lint: "! grep -r TODO . # none", unit: "A=1 go test"}); err != nil || !maps.Equal(got.lines, want) || got.timeout != 90*time.Second {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestPinFaultsComeAtOnce(t *testing.T) {
	_, err := parsePins("p", "lint = a\nlint = b\napproved = yes\ntimeout = soon\ngo test\nunit = go\u00a0test\n")
	for _, want := range []string{"p:2: lint is set on line 1 too", `p:3: "approved = yes" is no entry`, `p:4: "soon" is no time limit`, "p:5:", "p:6: the command has a no-break space"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %s", err, want)
		}
	}
}

func FuzzPins(f *testing.F) {
	f.Add("# ours\nlint: a=b\ntimeout = 1m\n")
	f.Add("UNIT=\n=\n")
	f.Fuzz(func(t *testing.T, content string) {
		first, err := parsePins("p", content)
		if err != nil || strings.Contains(content, "\r") {
			return
		}
		rewritten, err := first.rewrite(pinsHeader)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parsePins("p", rewritten); err != nil || !maps.Equal(again.lines, first.lines) {
			t.Errorf("%q reads back as %+v, %v", rewritten, again, err)
		}
	})
}

func inPieces(output string, size int) string {
	var shown strings.Builder
	live := liveOutput{show: func(text string) { shown.WriteString(text) }}
	for piece := range slices.Chunk([]byte(output), size) {
		live.write(piece)
	}
	live.flush()
	return shown.String()
}

func TestLiveOutput(t *testing.T) {
	const output, want = "\x1b[1;31m€rr\x1b[0m\r\n10%\r20%\x1b]0;title\a\x1b[2J\u009b\xff\x1b[", "€rr\n10%\n20%␛]0;title␇␛[2J��␛["
	for size := 1; size <= len(output); size++ {
		if got := inPieces(output, size); got != want {
			t.Fatalf("in pieces of %d: got %q", size, got)
		}
	}
	if got := inPieces(strings.Repeat("y", maxLive+1<<20), 1<<15); len(got) > maxLive+1<<16 || !strings.Contains(got, "too much output") {
		t.Errorf("a flood showed %d bytes", len(got))
	}
}

func FuzzLiveOutput(f *testing.F) {
	f.Add("\x1b\x1b[0m[2J\xc2\x1b[m\x9b", uint8(2))
	f.Fuzz(func(t *testing.T, output string, size uint8) {
		got := inPieces(output, int(size)+1)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("%q shows as %q", output, got)
		}
	})
}
