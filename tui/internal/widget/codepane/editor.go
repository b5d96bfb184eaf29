package codepane

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/editor"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// openEditor gives the editor a read-only copy: the work tree may hold another
// version, and the judge never changes the subject.
func (p *Pane) openEditor() {
	span, ok := p.view.Span()
	if !ok {
		return
	}
	if p.editorDir == "" {
		dir, err := os.MkdirTemp("", "specjudge-view-")
		if err != nil {
			p.host.ShowError(err)
			return
		}
		p.editorDir = dir
	}
	editorDir, lines, line := p.editorDir, p.view.Document().Lines, p.view.Cursor()
	ui.Await(p.host, "copying", func(context.Context) (*exec.Cmd, error) {
		dir, err := os.MkdirTemp(editorDir, "")
		if err != nil {
			return nil, err
		}
		name := filepath.Join(dir, filepath.Base(path.Base(span.Path)))
		if err := os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o444); err != nil {
			return nil, err
		}
		return editor.Command(name, line)
	}, func(command *exec.Cmd) {
		p.host.Exec(command, func(err error) {
			if err != nil {
				p.host.ShowError(fmt.Errorf("the editor failed: %w; check $VISUAL or $EDITOR", err))
			}
		})
	})
}

// Close removes the editor's copies. They outlive the editor's command, since
// a windowed editor returns before it has read them.
func (p *Pane) Close() {
	if p.editorDir != "" {
		_ = os.RemoveAll(p.editorDir)
	}
}
