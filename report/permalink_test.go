package report

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func linkOn(remote string, span scoring.Span) string {
	return forgeOf(scoring.Subject{Remote: remote, Head: "c0ffee"}, Options{}).link(span)
}

func TestPermalinkByRemote(t *testing.T) {
	const gitHub, gitLab = "https://github.com/o/r/blob/c0ffee/a.go#L3-L9", "https://gitlab.com/g/sub/r/-/blob/c0ffee/a.go#L3-9"
	for remote, want := range map[string]string{
		"https://github.com/o/r":                      gitHub,
		"https://me:secret@GitHub.com/o/r.git/":       gitHub,
		"https://github.com/o/r.git?token=secret":     gitHub,
		"git@github.com:o/r.git":                      gitHub,
		"github.com-work:o/r":                         gitHub,
		"ssh://git@ssh.github.com:443/o/r.git":        gitHub,
		"git://github.com/o/r.git":                    gitHub,
		"git@gitlab.com:g/sub/r.git":                  gitLab,
		"https://oauth2:secret@gitlab.com/g/sub/r":    gitLab,
		"https://gitlab.example.org:8443/g/r.git":     "https://gitlab.example.org:8443/g/r/-/blob/c0ffee/a.go#L3-9",
		"ssh://git@gitlab.example.org:2222/g/r.git":   "https://gitlab.example.org/g/r/-/blob/c0ffee/a.go#L3-9",
		"https://github.com.example.org/o/r":          "",
		"https://example.org/github.com/o/r":          "",
		"https://github.com:1/secret@example.org/o/r": "",
		"/srv/git/github.com/o/r":                     "",
		"https://github.com/o":                        "",
		"":                                            "",
	} {
		if got := linkOn(remote, scoring.Span{Path: "a.go", First: 3, Last: 9}); got != want {
			t.Errorf("%s gives %q, want %q", remote, got, want)
		}
	}
}

func TestPermalinkToAnOddFile(t *testing.T) {
	got := linkOn("git@github.com:o/r", scoring.Span{Path: "my docs/(a)|#?.md", First: 3, Last: 3})
	if want := "https://github.com/o/r/blob/c0ffee/my%20docs/%28a%29%7C%23%3F.md?plain=1#L3"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNoPermalinkToAWorkTree(t *testing.T) {
	subject := scoring.Subject{Remote: "git@github.com:o/r", Head: "c0ffee"}
	turnedOff := forgeOf(subject, Options{NoLinks: true})
	subject.Worktree = true
	if workTree := forgeOf(subject, Options{}); workTree != (forge{}) || turnedOff != (forge{}) {
		t.Errorf("got %v and %v", workTree, turnedOff)
	}
}

func FuzzRemote(f *testing.F) {
	f.Add("git@github.com:o/r.git")
	f.Add("httpx://gitlab.example.org/g/r")
	f.Add("https://me:secret@gitlab.example.org:8443/g/r")
	f.Fuzz(func(t *testing.T, remote string) {
		link := linkOn(remote, scoring.Span{Path: "a.go", First: 1, Last: 1})
		if link != "" && (!strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") || strings.ContainsAny(link, "@ \n()<>|`\"\\")) {
			t.Errorf("%q gives %q", remote, link)
		}
	})
}
