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
	if got, want := sample(Markdown), "# Title\n\n| Name | Note |\n| --- | --- |\n| 判定 | a\\|b &lt;i>␛ |\n| x |  |\n\n- \\# one\n"; got != want {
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

func TestHTMLKeepsTextAsText(t *testing.T) {
	if got := sample(HTML); !strings.Contains(got, "<td>a|b &lt;i&gt;␛</td>") || !strings.Contains(got, "<li># one</li>") {
		t.Errorf("got %s", got)
	}
}

func TestStatusAndDetails(t *testing.T) {
	for format, wants := range map[Format][]string{
		Terminal: {"Run: OK\n=======", "Fixes:\n- run `a <b>` for <i> $1"},
		Markdown: {"# Run: OK", "<summary>Fixes</summary>\n\n- run `a <b>` for &lt;i> \\$1\n"},
		HTML:     {`<h1>Run <span class="badge good">OK</span></h1>`, "<li>run <code>a &lt;b&gt;</code> for &lt;i&gt; $1</li>"},
	} {
		s := NewWithStatus(format, "Run", "OK", map[string]Tone{"OK": Good})
		s.Details("Fixes", []string{"run `a <b>` for <i> $1"})
		for _, want := range wants {
			if got := s.String(); !strings.Contains(got, want) {
				t.Errorf("no %q in %s", want, got)
			}
		}
	}
}

func TestRenderHTMLEscapesTitleAndData(t *testing.T) {
	page, err := RenderHTML("</title>%s", "<p>{{.}}</p>", nil, "<b>")
	got := string(page)
	if err != nil || !strings.Contains(got, "<title>&lt;/title&gt;%s</title>") || !strings.Contains(got, "<p>&lt;b&gt;</p>") {
		t.Errorf("got %s, %v", page, err)
	}
}
