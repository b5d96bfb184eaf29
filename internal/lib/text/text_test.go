package text

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	wide "golang.org/x/text/encoding/unicode"
)

const clean = "# Größe\n\n- I1: “quoted”\n"

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order wide.Endianness, mark wide.BOMPolicy) string {
		encoded, err := wide.UTF16(order, mark).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for name, saved := range map[string]string{
		"plain":           clean,
		"BOM and CRLF":    "\ufeff" + crlf,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"converted twice": strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"UTF-16LE":        utf16(wide.LittleEndian, wide.UseBOM),
		"UTF-16BE":        utf16(wide.BigEndian, wide.UseBOM),
		"Windows-1252":    "# Gr\xf6\xdfe\n\n- I1: \x93quoted\x94\n",
	} {
		if got, err := Decode([]byte(saved)); got != clean || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOlderEncodingsAreNamedRightly(t *testing.T) {
	for charset, sentence := range map[string]string{
		"shift_jis":    "利用者がログインすると、システムは予約の一覧を表示します。",
		"euc-jp":       "利用者がログインすると、システムは予約の一覧を表示します。",
		"gb18030":      "当用户登录时，系统应该显示他的所有预订，并且不能显示其他人的预订。",
		"euc-kr":       "사용자가 로그인하면 시스템은 그 사용자의 예약 목록을 보여 주어야 한다.",
		"windows-1251": "Когда пользователь входит, система показывает список его заказов.",
		"windows-1252": "Quando o usuário entra, o sistema mostra a lista de reservas da sessão.",
	} {
		want := "# AC1\n\n" + strings.Repeat("- "+sentence+"\n", 3)
		encoding, _ := htmlindex.Get(charset)
		saved, err := encoding.NewEncoder().Bytes([]byte(want))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(saved); got != want {
			t.Errorf("%s: got %q, %v", charset, got, err)
		}
	}
}

func TestReadFileNamesTheFileAndTheCure(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"large": strings.Repeat("x", MiB+1), "fits": strings.Repeat("x", MiB), "binary": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"large": "limit of 1 MiB", "binary": "binary file", "missing": "check the path", ".": "this is a folder"} {
		path := filepath.Join(dir, name)
		_, err := ReadFile(path, MiB)
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != (name == "missing") {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if content, err := ReadFile(filepath.Join(dir, "fits"), MiB); len(content) != MiB {
		t.Errorf("a file at the limit: %v", err)
	}
	if _, err := ReadAll("stdin", strings.NewReader(strings.Repeat("x", MiB+1)), MiB); err == nil {
		t.Error("a stream over the limit was read")
	}
}

func TestRefuseConflict(t *testing.T) {
	err := RefuseConflict("a.md", "title\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> branch\n")
	if err == nil || !strings.HasPrefix(err.Error(), "a.md:2: ") {
		t.Errorf("got %v", err)
	}
	if err := RefuseConflict("a.md", "Title\n=======\n>>>>>>> a deep quote\n"); err != nil {
		t.Error(err)
	}
}

func TestTextForATerminal(t *testing.T) {
	const raw = " a\x1b[2J\tb\r\n\u009b\u202eç\x7f"
	for got, want := range map[string]string{
		Visible(raw): " a␛[2J\tb␍\n\ufffd\ufffdç␡",
		Line(raw):    "a␛[2J b \ufffd\ufffdç␡",
		Name(raw):    " a␛[2J␉b␍␊\ufffd\ufffdç␡",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for noun, want := range map[string]string{
		"check": "checks", "story": "stories", "key": "keys", "day": "days", "search": "searches", "pass": "passes", "fix": "fixes", "hash": "hashes",
	} {
		if got := Count(0, noun) + ", " + Count(1, noun); got != "0 "+want+", 1 "+noun {
			t.Error(got)
		}
	}
}

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"Start a trial, no card!":     "start-a-trial-no-card",
		"../../etc/passwd":            "etc-passwd",
		"Größe 試用":                    "größe-試用",
		"🙂 …":                         "fallback",
		"a" + strings.Repeat("試", 30): "a" + strings.Repeat("試", 19),
	} {
		if got := Slug(title, "fallback"); got != want {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{clean, "\xff\xfea\x00\r\x00\n\x00", "\x00a\x00b", "caf\xe9\x81", "\x1b]52;c;\x07"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content, err := Decode(data)
		if err == nil && (!utf8.ValidString(content) || strings.Contains(content, "\x00")) {
			t.Errorf("%q is not clean text", content)
		}
		if line := Line(string(data)); strings.ContainsFunc(line, unicode.IsControl) || !utf8.ValidString(line) {
			t.Errorf("%q is not safe to print", line)
		}
	})
}

func TestAStreamIsReadWholeUpToTheLimit(t *testing.T) {
	for _, size := range []int{0, 511, 512, 513, 3 * MiB} {
		want := strings.Repeat("0123456", size/7+1)[:size]
		if got, err := ReadAll("stdin", strings.NewReader(want), 3*MiB); err != nil || string(got) != want {
			t.Errorf("of %d bytes, got %d and %v", size, len(got), err)
		}
	}
}
