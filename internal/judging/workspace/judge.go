package workspace

import (
	"cmp"
	"context"
	"os"
	"os/user"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/config"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// Judge returns the judge's name: the one given, or else the user's name from their
// settings, from git or from their login. The subject may be nil.
func Judge(named string, s *subject.Subject) (string, error) {
	named = strings.TrimSpace(named)
	if named != "" {
		return named, nil
	}
	settings, err := config.Load()
	if name := strings.TrimSpace(settings.Judge); err != nil || name != "" {
		return name, err
	}
	if s != nil {
		named = s.UserName()
	}
	return cmp.Or(named, strings.TrimSpace(os.Getenv("GIT_AUTHOR_NAME")), loginName(), "judge"), nil
}

// JudgeNear is [Judge] for the repository that a request or a file belongs to.
// It also works where there is no repository, or no commit yet.
func JudgeNear(ctx context.Context, path string, r Request) (string, error) {
	settled, err := ResolveRequest(ctx, path, Request{Repo: r.Repo, Judge: r.Judge, Worktree: true})
	if err != nil {
		return Judge(r.Judge, nil)
	}
	return settled.Judge, nil
}

// SameName reports whether two names differ only in letter case and spacing.
func SameName(a, b string) bool { return strings.EqualFold(text.Line(a), text.Line(b)) }

func loginName() string {
	account, err := user.Current()
	if err != nil {
		return ""
	}
	// Windows puts the domain in front.
	return account.Username[strings.LastIndexByte(account.Username, '\\')+1:]
}
