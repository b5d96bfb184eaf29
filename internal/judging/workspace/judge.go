package workspace

import (
	"cmp"
	"os"
	"os/user"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/config"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// Judge is who judges: the one named, else the user by their settings, by git
// or by their login. The subject may be nil.
func Judge(named string, s *subject.Subject) (string, error) {
	if named = strings.TrimSpace(named); named != "" {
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

func loginName() string {
	account, err := user.Current()
	if err != nil {
		return ""
	}
	// Windows puts the domain in front.
	return account.Username[strings.LastIndexByte(account.Username, '\\')+1:]
}
