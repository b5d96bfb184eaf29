package baseline

import (
	"errors"
	"fmt"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/keys"
)

// CountSummary counts what the baseline holds.
func (e *Editor) CountSummary() string {
	acs, i, t := baseline.Count(e.content.Baseline)
	stories := len(e.content.Baseline.Stories)
	return text.Count(stories, "story") + ", " + text.Count(acs, "AC") + ", " + text.Count(i+t, "check")
}

// FreezeBlocker says what has to be done before a freeze, and is empty if nothing.
func (e *Editor) FreezeBlocker() string {
	key := e.host.KeyFor
	switch {
	case e.outline.unread > 0:
		return fmt.Sprintf("%s of the file cannot be read; %s opens it in your editor.",
			text.Count(e.outline.unread, "line"), key(keys.EditBaseline))
	case len(e.content.Baseline.Stories) == 0 && e.current().skipped != nil:
		return fmt.Sprintf("There is no AC yet. %s takes this list as a story; "+
			"or select lines of the spec with %s, then press %s.",
			key(keys.Proceed), key(keys.SelectRange), key(keys.AddToBaseline))
	case len(e.content.Baseline.Stories) == 0:
		return fmt.Sprintf(
			"There is no AC yet. Select lines of the spec with %s, then press %s to make a story of them.",
			key(keys.SelectRange), key(keys.AddToBaseline))
	case e.outline.faults[""] != nil:
		return e.outline.faults[""][0]
	case len(e.outline.faults) > 0:
		return fmt.Sprintf("%s to mend before the freeze; %s goes to the first.",
			text.Count(len(e.outline.faults), "item"), key(keys.Proceed))
	default:
		return ""
	}
}

// Ready reports whether the baseline can be frozen, and if not goes to the reason.
// With no story yet, it takes the list under the cursor as one.
func (e *Editor) Ready() bool {
	if e.outline.unread == 0 && len(e.outline.faults) == 0 {
		return true
	}
	if r := e.current(); len(e.content.Baseline.Stories) == 0 && r.skipped != nil && e.EditError() == nil {
		e.accept(r)
		return false
	}
	e.split.Enter()
	if r := e.current(); e.outline.faults[r.name] != nil {
		e.host.ShowError(fmt.Errorf("%s: %s (%s adds, %s drops)",
			r.name, e.outline.faults[r.name][0], e.host.KeyFor(keys.AddToBaseline), e.host.KeyFor(keys.DropItem)))
	} else {
		e.host.ShowError(errors.New(e.FreezeBlocker()))
	}
	return false
}
