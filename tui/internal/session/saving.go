package session

import (
	"fmt"

	"github.com/specjudge/specjudge/scoring"
)

func (s *Session) save() { s.Saver.Save() }

// WhenSaved makes the keys wait until every step is saved or a save fails, then
// calls then. If a conflict comes up, the judge is asked about that instead.
func (s *Session) WhenSaved(then func()) {
	s.CodePane.AfterSearch(func() { s.Saver.WhenSaved(then) })
}

// Undo takes back the last step, and goes to its item.
func (s *Session) Undo() { s.CodePane.AfterSearch(func() { s.Saver.Undo(s.revealStep) }) }

// Redo takes the last undone step again.
func (s *Session) Redo() { s.CodePane.AfterSearch(func() { s.Saver.Redo(s.revealStep) }) }

func (s *Session) revealStep(item scoring.Item) {
	// What was selected was meant for the item that the judge is leaving.
	s.CodePane.Deselect()
	s.GoToItem(item)
}

// describeTheirs says what another writer did to an item.
func (s *Session) describeTheirs(item scoring.Item) string {
	verdict := s.Evaluation().Checks[scoring.CheckRef(item)].Verdict
	if verdict == scoring.Open {
		return fmt.Sprintf("Another writer changed %s first.", item)
	}
	return fmt.Sprintf("Another writer marked %s %s first.", item, verdict)
}
