package judge

import (
	"github.com/specjudge/specjudge/tui/internal/screen/newevaluation"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// NewRouter returns the router that opens evaluations and the screens that lead to one. An empty repo
// means the repository of the current folder.
func NewRouter(host ui.Host, repo string) newevaluation.Router {
	return newevaluation.Router{Host: host, Repo: repo, Judge: func(path, repo string) (ui.Screen, error) {
		screen, err := Open(host, path, repo)
		if err != nil {
			return nil, err
		}
		return screen, nil
	}}
}
