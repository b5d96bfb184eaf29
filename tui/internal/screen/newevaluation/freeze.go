package newevaluation

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/tab/setup"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A confirmMenu is a menu on which y also chooses the first option, q quits the app, and
// any other key that it does not list cancels.
type confirmMenu struct{ *dialog.Menu }

func (o confirmMenu) Key(key tea.KeyMsg) {
	switch name := dialog.KeyName(key); {
	case name == "y", name == "Y":
		key = tea.KeyMsg{Type: tea.KeyEnter}
	case name == "q":
		o.Host.Quit()
	case !slices.ContainsFunc(o.Options, func(option dialog.Option) bool { return option.Key == name }):
		key = tea.KeyMsg{Type: tea.KeyEsc}
	}
	o.Menu.Key(key)
}

func (o confirmMenu) KeyHints() []ui.KeyHint {
	return []ui.KeyHint{
		{Key: "enter", Label: "or y: yes"}, {Key: "esc", Label: "or any other key: not now"}, {Key: "q", Label: "quit"},
	}
}

func (s *screen) confirm(title, text string, options ...dialog.Option) {
	menu := &dialog.Menu{Host: s.host, Title: title, Text: text, Options: options}
	menu.OnCancel = func() {
		s.host.Notify("Not confirmed, so judging has not started. %s asks again.", s.host.KeyFor(keys.Proceed))
	}
	s.host.OpenDialog(confirmMenu{menu})
}

// confirmFreeze asks before the file is converted or frozen.
func (s *screen) confirmFreeze() {
	if s.editor.ReadOnly {
		s.freeze()
		return
	}
	s.editor.Review(func(remarks []string) {
		content := s.editor.Content()
		if uncounted := setup.UncountedStories(content.Baseline); uncounted != "" {
			remarks = append(remarks, uncounted+".")
		}
		about := strings.Join(append([]string{s.editor.CountSummary() + "."}, remarks...), "\n")
		name := fsutil.Nearby(s.draft.Path)
		freeze := dialog.Option{Key: "enter", Label: "freeze it and start judging", Do: s.freeze}
		edit := dialog.Option{Key: "e", Label: "look at it and edit it first"}
		switch {
		case s.editor.NeedsConversion():
			convertAndFreeze := func() { s.editor.Convert(s.freeze) }
			convert := func() { s.editor.Convert(func() {}) }
			s.confirm("Convert the baseline?", baseline.ConversionText(s.draft)+"\n"+about,
				dialog.Option{Key: "enter", Label: "convert it, freeze it and start judging", Do: convertAndFreeze},
				dialog.Option{Key: "c", Label: "convert it, and edit it first", Do: convert})
		case content.FrozenDigest() != "" && !s.editor.Frozen():
			text := "This baseline was edited after its freeze: " + name +
				". Evaluations stay on the baseline that they carry until their judges accept this one.\n"
			s.confirm("Freeze the revision?", text+about, freeze, edit)
		default:
			text := "This baseline is not frozen yet: " + name +
				". Every judge of the spec will share it, and it can be revised later.\n"
			s.confirm("Freeze the baseline?", text+about, freeze, edit)
		}
	})
}

func (s *screen) freeze() {
	if s.editor.Ready() {
		s.editor.Freeze(s.startEvaluation)
	}
}

// startEvaluation opens the judge's evaluation of a frozen baseline.
func (s *screen) startEvaluation(frozen scoring.Baseline) {
	path, request, skipSetup := s.draft.Path, s.form.Request(), s.skipSetup
	ui.Await(s.host, "starting the evaluation", func(ctx context.Context) (*launch.Plan, error) {
		plan, err := launch.Locate(ctx, frozen, path, request)
		if err == nil && skipSetup {
			err = plan.Adopt()
		}
		return plan, err
	}, func(plan *launch.Plan) { s.openPlan(plan, request) })
}

// openPlan opens the planned evaluation, after asking whether to re-judge or to
// resume where the user has that choice.
func (s *screen) openPlan(plan *launch.Plan, request workspace.Request) {
	follow := func(label string, open func(context.Context) (launch.Opened, error)) {
		s.started = true
		s.router.Follow(label, func(context.Context) (launch.Target, error) {
			return launch.Target{Open: open, Request: request}, nil
		})
	}
	open := func() { follow("starting the evaluation", plan.Open) }
	rejudge := func() { follow("carrying the verdicts over", plan.Rejudge) }
	switch {
	case plan.Earlier != nil:
		s.confirm("Re-judge?", rejudgeText(plan),
			dialog.Option{Key: "enter", Label: "re-judge: keep each MET whose cited lines are intact", Do: rejudge},
			dialog.Option{Key: "n", Label: "start afresh, with every check open", Do: open})
	case plan.Resumes && !s.skipSetup:
		text := fmt.Sprintf("%s has an evaluation of %s already, with its own author and derived spec. "+
			"For a second one, name another judge, base or choice of stories.", plan.Judge, plan.Subject.Range())
		s.confirm("Resume?", text, dialog.Option{Key: "enter", Label: "resume it", Do: open})
	default:
		open()
	}
}

func rejudgeText(plan *launch.Plan) string {
	checks := plan.Earlier.Result().Checks
	return fmt.Sprintf("You have an evaluation of an earlier commit, %s, with %d of %d checks judged, "+
		"and none of %s. The earlier one stays as it is.",
		plan.Earlier.Subject.Range(), checks.Judged(), checks.Total, plan.Subject.Range())
}
