package setup

import "github.com/specjudge/specjudge/internal/app/launch"

// Choices are what the form says now, without the derived spec if that is only a suggestion.
func (f *Form) Choices() launch.Choices {
	r := f.Request()
	choices := launch.Choices{
		Base: r.Base, Head: r.Head, Worktree: r.Worktree, Judge: r.Judge, Author: r.Author, Stories: r.Stories,
	}
	if !f.derivedIsSuggested {
		choices.Derived = append([]string{}, r.Derived...)
	}
	return choices
}
