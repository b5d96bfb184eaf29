package newevaluation

import (
	"fmt"
	"reflect"

	"github.com/specjudge/specjudge/internal/app/launch"
)

// keepChoices stores what Setup says, if that has changed, so that it is back the next time.
func (s *screen) keepChoices() error {
	choices := s.form.Choices()
	if reflect.DeepEqual(choices, s.keptChoices) {
		return nil
	}
	s.keptChoices = choices
	if err := choices.Keep(s.draft.Path); err != nil {
		return fmt.Errorf("your choices in Setup are not kept: %w", err)
	}
	return nil
}

func (s *screen) keepChoicesOrWarn() {
	if err := s.keepChoices(); err != nil {
		s.host.ShowError(err)
	}
}

// closeChoices keeps the choices, unless an evaluation was started with them.
func (s *screen) closeChoices() error {
	if s.started {
		return launch.ForgetChoices(s.draft.Path)
	}
	return s.keepChoices()
}
