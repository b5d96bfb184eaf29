package specdoc

import (
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A TaskID is a task's number, or "line:N" if it has none.
type TaskID string

// A Task is a checkbox line of tasks.md, with its details.
type Task struct {
	ID    TaskID
	Title string
	Line  int
	// Text is the whole line, and Box the character between its brackets.
	Text, Box     string
	Children      []*Task
	MentionsTests bool

	indent int
	// underscored are the items of its _Requirements: ..._ lines, which count in the fingerprint.
	underscored []string
}

// A Plan is a parsed tasks.md.
type Plan struct {
	// Tasks holds parents and children alike, in order.
	Tasks      []*Task
	References []Reference
	// Lookalikes are the lines that only a no-break space keeps from being tasks.
	Lookalikes []int

	byID   map[TaskID][]*Task
	linked map[TaskID][]Reference
	seen   map[referenceKey]bool
}

var (
	taskStart  = text.Pattern(`^([ \t]*)[-*+][ \t]+\[([^\]])\]\*?`)
	taskNumber = text.Pattern(`^(\d+(?:\.\d+)*)[.)]?[ \t]+`)
	choreWord  = text.Pattern(`(?i)\b(document|documentation|docs|readme|changelog|release|` +
		`publish|version bump|cleanup|clean up|chore|lint|format|typo)\b`)
)

// ParsePlan reads tasks.md.
func ParsePlan(data []byte) *Plan {
	p := &Plan{byID: map[TaskID][]*Task{}, linked: map[TaskID][]Reference{}, seen: map[referenceKey]bool{}}
	lines := unfenced(decode(data))
	p.Lookalikes = lookalikes(lines, func(s string) bool { return taskStart().MatchString(s) })
	var ancestors []*Task
	for _, l := range lines {
		task := taskOf(l)
		if task == nil {
			if len(p.Tasks) > 0 {
				p.readDetail(p.Tasks[len(p.Tasks)-1], l)
			}
			continue
		}
		for len(ancestors) > 0 && ancestors[len(ancestors)-1].indent >= task.indent {
			ancestors = ancestors[:len(ancestors)-1]
		}
		if len(ancestors) > 0 {
			parent := ancestors[len(ancestors)-1]
			parent.Children = append(parent.Children, task)
		}
		ancestors = append(ancestors, task)
		p.Tasks = append(p.Tasks, task)
		p.byID[task.ID] = append(p.byID[task.ID], task)
		p.readInline(task, l)
	}
	return p
}

// boxOf finds the character between a task line's brackets, and where its text starts.
func boxOf(s string) (first, end, rest int, ok bool) {
	if !strings.Contains(s, "[") {
		return 0, 0, 0, false
	}
	at := taskStart().FindStringSubmatchIndex(s)
	if at == nil {
		return 0, 0, 0, false
	}
	return at[4], at[5], at[1], true
}

func taskOf(l line) *Task {
	first, end, rest, ok := boxOf(l.text)
	if !ok {
		return nil
	}
	indentation := l.text[:len(l.text)-len(strings.TrimLeft(l.text, " \t"))]
	task := &Task{
		ID: TaskID("line:" + strconv.Itoa(l.number)), Title: strings.TrimSpace(l.text[rest:]),
		Line: l.number, Text: l.text, Box: l.text[first:end],
		indent: len(indentation) + 3*strings.Count(indentation, "\t"),
	}
	if number := taskNumber().FindStringSubmatch(task.Title); number != nil {
		task.ID, task.Title = TaskID(number[1]), strings.TrimSpace(task.Title[len(number[0]):])
	}
	task.MentionsTests = mentionsTests(task.Title)
	return task
}

// Task is the first with this id, or nil.
func (p *Plan) Task(id TaskID) *Task {
	if tasks := p.byID[id]; len(tasks) > 0 {
		return tasks[0]
	}
	return nil
}

// LastTask is the last task with this id, or nil. Records are checked against that one.
func (p *Plan) LastTask(id TaskID) *Task {
	if tasks := p.byID[id]; len(tasks) > 0 {
		return tasks[len(tasks)-1]
	}
	return nil
}

// LinkedIDs counts the task ids that have a reference.
func (p *Plan) LinkedIDs() int { return len(p.linked) }

// ReferencesOf are a task's own, not its parent's.
func (p *Plan) ReferencesOf(task *Task) []Reference { return p.linked[task.ID] }

// Done reports whether the box is ticked.
func (t *Task) Done() bool { return t.Box == "x" || t.Box == "X" }

// Leaf reports whether the task has no children.
func (t *Task) Leaf() bool { return len(t.Children) == 0 }

// Chore reports whether the title names work that needs no requirement.
func (t *Task) Chore() bool { return choreWord().MatchString(t.Title) }

// Unfinished lists the descendants that are not done.
func (t *Task) Unfinished() []TaskID { return t.appendUnfinished(nil) }

func (t *Task) appendUnfinished(ids []TaskID) []TaskID {
	for _, child := range t.Children {
		if !child.Done() {
			ids = append(ids, child.ID)
		}
		ids = child.appendUnfinished(ids)
	}
	return ids
}

// SameLine reports whether s is this task's line, the box's state aside.
func (t *Task) SameLine(s string) bool {
	first, end, _, ok := boxOf(s)
	return ok && s[:first]+t.Box+s[end:] == t.Text
}

// Tick returns tasks.md with the task's box ticked and every other byte kept.
// It fails for a file in UTF-16, whose plan hash a tick would change.
func Tick(data []byte, task *Task) (ticked []byte, ok bool) {
	content := string(data)
	for _, l := range unfenced(content) {
		if l.number == task.Line {
			first, end, _, ok := boxOf(l.text)
			return []byte(content[:l.offset+first] + "x" + content[l.offset+end:]), ok
		}
	}
	return nil, false
}
