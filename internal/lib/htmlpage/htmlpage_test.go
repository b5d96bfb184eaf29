package htmlpage

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestRenderEscapesTitleAndData(t *testing.T) {
	page, err := Render("</title>%s", "<p>{{.}}</p>", nil, "<b>")
	if err != nil || !strings.Contains(string(page), "<title>&lt;/title&gt;%s</title>") || !strings.Contains(string(page), "<p>&lt;b&gt;</p>") {
		t.Errorf("got %s, %v", page, err)
	}
}

func TestBar(t *testing.T) {
	if got := string(bar(scoring.Fraction(2, 3))); !strings.Contains(got, `"bar warn"`) || !strings.Contains(got, "width:66.7%") {
		t.Errorf("got %s", got)
	}
	if got := bar(scoring.Score{}); got != "" {
		t.Errorf("an unknown score is drawn: %s", got)
	}
}
