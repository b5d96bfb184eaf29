package judge

import (
	"github.com/specjudge/specjudge/tui/internal/screen/newevaluation"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Door leads to evaluations, and to the screens that come before one. An empty
// repo is the current folder's.
func Door(host ui.Host, repo string) newevaluation.Door {
	return newevaluation.Door{Host: host, Repo: repo, Judge: func(path, repo string) (ui.Screen, error) {
		screen, err := Open(host, path, repo)
		if err != nil {
			return nil, err
		}
		return screen, nil
	}}
}
