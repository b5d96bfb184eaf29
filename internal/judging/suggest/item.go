package suggest

import (
	"context"
	"errors"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// ForItem answers one question, about a check or a category ("E.5") as a user
// names it. To ask several, [Build] an index once.
func ForItem(ctx context.Context, s *subject.Subject, e *scoring.Evaluation, name string, limit int) ([]Hint, error) {
	ask, err := questionAbout(e, name, limit)
	if err != nil {
		return nil, err
	}
	x, err := Build(ctx, s, e.Derived)
	if err != nil {
		return nil, err
	}
	return ask(x), nil
}

func questionAbout(e *scoring.Evaluation, name string, limit int) (func(*Index) []Hint, error) {
	for _, category := range e.Baseline.Rubric() {
		if !strings.EqualFold(string(category.ID.Item()), strings.TrimSpace(name)) {
			continue
		}
		if len(e.Derived) == 0 {
			return nil, errors.New("a category is judged on the derived spec, and this evaluation has none; " +
				"name it with --derived when you start one")
		}
		return func(x *Index) []Hint { return x.ForCategory(category, limit) }, nil
	}
	ref, err := e.FindCheck(name)
	return func(x *Index) []Hint { return x.ForCheck(e, ref, limit) }, err
}
