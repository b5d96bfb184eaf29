package document

import (
	"strings"
	"testing"
)

func sample(format Format) string {
	s := New(format, "Title")
	s.Table([]string{"Name", "Note"}, [][]string{{"判定", "a|b\n<i>\x1b"}, {"x", ""}})
	s.List(nil)
	s.List([]string{"# one"})
	return s.String()
}

func TestUsersTextStaysText(t *testing.T) {
	if got, want := sample(Terminal), "Title\n=====\n\nName  Note\n判定  a|b <i>␛\nx\n\n- # one\n"; got != want {
		t.Errorf("got %q", got)
	}
	if got, want := sample(Markdown), "# Title\n\n| Name | Note |\n| --- | --- |\n| 判定 | a\\|b \\<i\\>␛ |\n| x |  |\n\n- \\# one\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTheLastColumnWrapsUnderItself(t *testing.T) {
	s := New(Terminal, "T")
	s.Table([]string{"Id", "Text"}, [][]string{{"I1", strings.Repeat("well-kept ", 11)}})
	if got := s.String(); !strings.HasSuffix(got, "well-kept\n    well-kept well-kept\n") {
		t.Errorf("got %q", got)
	}
}
