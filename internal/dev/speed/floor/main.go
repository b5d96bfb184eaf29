// Command floor is the least that an app on our libraries can cost: two panes,
// a cursor that j moves, and HEAD read through go-git.
package main

import (
	"fmt"
	"log"

	tea "github.com/charmbracelet/bubbletea"
	_ "github.com/charmbracelet/glamour" // Linked for its start-up cost.
	"github.com/charmbracelet/lipgloss"
	"github.com/go-git/go-git/v5"

	"github.com/specjudge/specjudge/internal/lib/terminit"
)

type model struct {
	head                  string
	width, height, cursor int
}

func (model) Init() tea.Cmd { return nil }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		if msg.String() == "q" {
			return m, tea.Quit
		}
		m.cursor++
	}
	return m, nil
}

func (m model) View() string {
	if m.width == 0 {
		return ""
	}
	pane := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(m.width/2 - 2).Height(m.height - 2)
	return lipgloss.JoinHorizontal(lipgloss.Top, pane.Render("floor "+m.head), pane.Render(fmt.Sprint("line ", m.cursor)))
}

func main() {
	terminit.Restore()
	repository, err := git.PlainOpen(".")
	if err != nil {
		log.Fatal(err)
	}
	head, err := repository.Head()
	if err != nil {
		log.Fatal(err)
	}
	if _, err := tea.NewProgram(model{head: head.Hash().String()}, tea.WithAltScreen(),
		tea.WithFPS(120)).Run(); err != nil {
		log.Fatal(err)
	}
}
