package report

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A forge is the web site of a repository on GitHub or GitLab. The zero value
// gives no links.
type forge struct {
	// home is built from the host and the path alone, so it holds no credential.
	home       string
	gitLab     bool
	base, head scoring.Commit
}

// forgeOf gives no links for a work tree, whose lines are in no commit.
func forgeOf(subject scoring.Subject, options Options) forge {
	remote, ok := parseRemote(strings.TrimSpace(subject.Remote))
	committed := !subject.Worktree && subject.Head != ""
	if !ok || options.NoLinks || !committed {
		return forge{}
	}
	host := webHost(strings.ToLower(remote.Hostname()))
	project := strings.TrimSuffix(strings.Trim(remote.Path, "/"), ".git")
	if host == "" || !strings.Contains(project, "/") {
		return forge{}
	}
	scheme := "https"
	selfHosted := host != "github.com" && host != "gitlab.com"
	if selfHosted && (remote.Scheme == "http" || remote.Scheme == "https") {
		scheme, host = remote.Scheme, strings.ToLower(remote.Host)
	}
	return forge{
		home:   scheme + "://" + host + "/" + escapePath(project),
		gitLab: strings.HasPrefix(host, "gitlab."),
		base:   subject.Base,
		head:   subject.Head,
	}
}

// parseRemote also reads ssh's short form, user@host:path.
func parseRemote(remote string) (*url.URL, bool) {
	if !strings.Contains(remote, "://") {
		host, project, found := strings.Cut(remote[strings.LastIndexByte(remote, '@')+1:], ":")
		if !found {
			return nil, false
		}
		remote = "ssh://" + host + "/" + project
	}
	parsed, err := url.Parse(remote)
	// An "@" in the path is the end of a password with a slash in it.
	return parsed, err == nil && parsed.Scheme != "file" && !strings.Contains(parsed.Path, "@")
}

// webHost knows the public sites, their ssh hosts and aliases (github.com-work),
// and a company's own server by the usual name (gitlab.example.org).
func webHost(host string) string {
	if strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return ""
	}
	for _, name := range []string{"github", "gitlab"} {
		public := name + ".com"
		alias, isAlias := strings.CutPrefix(host, public+"-")
		publicNames := []string{public, "www." + public, "ssh." + public, "altssh." + public}
		switch {
		case slices.Contains(publicNames, host), isAlias && !strings.Contains(alias, "."):
			return public
		case strings.HasPrefix(host, name+".") && !strings.HasPrefix(host, public+".") && !isAlias:
			return host
		}
	}
	return ""
}

func escapePath(slashed string) string {
	segments := strings.Split(slashed, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

func (f forge) link(span scoring.Span) string {
	commit := f.head
	if span.Base {
		commit = f.base
	}
	if f.home == "" || commit == "" {
		return ""
	}
	blob, through := "/blob/", "-L"
	if f.gitLab {
		blob, through = "/-/blob/", "-"
	}
	link := f.home + blob + url.PathEscape(string(commit)) + "/" + escapePath(span.Path)
	// A rendered page has no line numbers.
	rendered := []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".org", ".csv", ".tsv", ".ipynb"}
	if slices.Contains(rendered, strings.ToLower(path.Ext(span.Path))) {
		link += "?plain=1"
	}
	link += fmt.Sprint("#L", span.First)
	if span.Last > span.First {
		link += fmt.Sprint(through, span.Last)
	}
	return link
}
