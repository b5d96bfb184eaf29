package suggest

import (
	"math"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A Requirement is a statement of the derived spec.
type Requirement struct {
	scoring.Span
	Text string
}

// A Task is a piece of work that the derived spec plans.
type Task struct {
	scoring.Span
	Text string
	// Done is set when its box is ticked.
	Done bool
}

// A statement is a requirement or a task.
type statement struct {
	scoring.Span
	text         string
	isTask, done bool
}

type specPatterns struct{ box, numberedTask, taskHeading, obligation, label, requirementHeading, otherHeading *regexp.Regexp }

var patterns = sync.OnceValue(func() specPatterns {
	return specPatterns{
		box:          regexp.MustCompile(`^[\s>]*(?:[-*+]|\d+[.)]|#+)\s+\[([ xX~/-])\]`),
		numberedTask: regexp.MustCompile(`(?i)^(?:(?:task|tarefa|tarea|タスク)[ -]?\d|T-?\d+\b)`),
		taskHeading:  regexp.MustCompile(`(?i)\b(?:tasks?|subtasks?|tarefas?|tareas?|to-?do|implementation (?:plan|steps|order))\b|タスク一覧|実装計画|実装タスク`),
		obligation:   regexp.MustCompile(`(?i)\b(?:shall|must|should|deve|devem|deverá|debe|deben|doit|muss)\b|\b(?:given|when|dado|quando)\b.*\b(?:then|ent[aã]o)\b|こと。?$|なければならない|ものとする|必须|应当`),
		label:        regexp.MustCompile(`^(?:N?FR|REQ|RN?F|RN|AC|EC|SC)[-_ ]?\d`),
		requirementHeading: regexp.MustCompile(
			`(?i)requirement|acceptance|edge case|error handling|constraint|validation|security|rules|requisito|crit[eé]rio|regras|要件|受け?入れ?|制約|エラー|セキュリティ`),
		otherHeading: regexp.MustCompile(
			`(?i)out of scope|non-?goals?|fora d[eo] escopo|対象外|スコープ外|open questions|references|glossary|traceab|change ?log|checklist|constitution|dependencies|test(?:ing)? strategy`),
	}
})

// readStatements finds the requirements and the tasks of one file.
func readStatements(name string, lines []string) []statement {
	document, err := markdown.Parse(name, strings.ReplaceAll(strings.Join(lines, "\n"), "\r", " "))
	if err != nil {
		return nil
	}
	reader := specReader{name: name, lines: lines, specPatterns: patterns()}
	reader.isTaskFile = reader.taskHeading.MatchString(path.Base(name))
	for _, block := range document.Blocks {
		reader.read(block)
	}
	return reader.statements
}

type specReader struct {
	specPatterns
	name       string
	lines      []string
	isTaskFile bool
	// headings are those around the current block, by level.
	headings [7]string
	// taskLevel is that of the heading that is itself a task, while inside it.
	taskLevel  int
	statements []statement
}

func (r *specReader) under(pattern *regexp.Regexp) bool {
	for _, heading := range r.headings[2:] {
		if heading != "" && pattern.MatchString(heading) {
			return true
		}
	}
	return false
}

func (r *specReader) read(block markdown.Block) {
	s := statement{Span: scoring.Span{Path: r.name, First: block.Line, Last: min(block.Last, block.Line+MaxLines-1)}, text: markdown.Plain(block.Text)}
	box := r.box.FindStringSubmatch(r.lines[block.Line-1])
	s.done = box != nil && strings.EqualFold(box[1], "x")
	switch block.Kind {
	case markdown.Heading:
		clear(r.headings[block.Level:])
		r.headings[block.Level] = s.text
		if block.Level <= r.taskLevel {
			r.taskLevel = 0
		}
		if s.isTask = box != nil || r.numberedTask.MatchString(s.text); s.isTask {
			r.taskLevel = block.Level
			s.done = s.done || strings.ContainsAny(s.text, "✅✓✔")
			r.statements = append(r.statements, s)
		}
	case markdown.TableBlock:
		for _, row := range block.Table.Rows {
			s.First, s.Last, s.text = row.Line, row.Line, markdown.Plain(strings.Join(row.Cells, " · "))
			s.isTask = r.numberedTask.MatchString(s.text) && r.under(r.taskHeading)
			r.keep(s, false)
		}
	case markdown.Item:
		s.isTask = r.isTask(block, s.text, box != nil)
		r.keep(s, true)
	case markdown.Paragraph:
		r.keep(s, false)
	}
}

func (r *specReader) isTask(item markdown.Block, text string, hasBox bool) bool {
	planning := r.isTaskFile || r.under(r.taskHeading)
	switch {
	case r.taskLevel > 0:
		return false // the steps and conditions of a task
	case hasBox:
		return planning || !r.under(r.requirementHeading) && !r.under(r.otherHeading)
	case r.numberedTask.MatchString(text):
		return planning && !r.under(r.otherHeading) && (item.Depth == 0 || r.under(r.taskHeading))
	default:
		// A numbered list in a file of tasks may be a note on their order.
		isNumbered := item.Marker != "" && isDigit(item.Marker[0])
		return isNumbered && item.Depth == 0 && (r.under(r.taskHeading) || planning && r.headings[2] == "")
	}
}

func (r *specReader) keep(s statement, isItem bool) {
	if s.isTask {
		r.statements = append(r.statements, s)
		return
	}
	if r.isTaskFile || r.taskLevel > 0 || r.under(r.otherHeading) || strings.HasSuffix(s.text, ":") || len(termSet(s.text)) < 3 {
		return
	}
	if r.obligation.MatchString(s.text) || r.label.MatchString(s.text) || isItem && r.under(r.requirementHeading) {
		r.statements = append(r.statements, s)
	}
}

// Tasks are the tasks that the derived spec plans, in its order: the
// candidates for plan drift.
func (x *Index) Tasks() []Task {
	var tasks []Task
	for _, s := range x.statements {
		if s.isTask {
			tasks = append(tasks, Task{s.Span, s.text, s.done})
		}
	}
	return tasks
}

// restates is the share of a requirement's words, the rare ones counting
// more, that one criterion must hold for it to be no addition.
const restates = 0.5

// Additions are the requirements of the derived spec that have no likeness in
// the baseline, in the spec's order: the candidates for the ledger. Those that
// the ledger cites already are left out.
func (x *Index) Additions(e *scoring.Evaluation) []Requirement {
	holders := criteriaByTerm(e.Baseline)
	spread := map[term]float64{}
	terms := make([]map[term]bool, len(x.statements))
	for i, s := range x.statements {
		terms[i] = termSet(s.text)
		for t := range terms[i] {
			spread[t]++
		}
	}
	var additions []Requirement
	seen := map[string]bool{}
	for i, s := range x.statements {
		if s.isTask || seen[s.text] || inLedger(e, s.Span) {
			continue
		}
		seen[s.text] = true
		total, best, shared := 0.0, 0.0, map[int]float64{}
		for t := range terms[i] {
			rarity := math.Log(1 + float64(len(x.statements))/spread[t])
			total += rarity
			for _, criterion := range holders[t] {
				shared[criterion] += rarity
				best = max(best, shared[criterion])
			}
		}
		if best < restates*total {
			additions = append(additions, Requirement{s.Span, s.text})
		}
	}
	return additions
}

// criteriaByTerm numbers the criteria, and lists those that hold each term or a synonym of it.
func criteriaByTerm(b scoring.Baseline) map[term][]int {
	holders := map[term][]int{}
	number := 0
	hold := func(t term) {
		if have := holders[t]; len(have) == 0 || have[len(have)-1] != number {
			holders[t] = append(have, number)
		}
	}
	for _, story := range b.Stories {
		for _, ac := range story.ACs {
			number++
			text := story.Title + " " + ac.Label + " " + ac.Text
			for _, check := range ac.Checks {
				text += " " + check.Text
			}
			for t := range termSet(text) {
				hold(t)
				for _, synonym := range words().alike[t] {
					hold(synonym)
				}
			}
		}
	}
	return holders
}

func inLedger(e *scoring.Evaluation, span scoring.Span) bool {
	for _, addition := range e.Ledger {
		for _, citation := range addition.Citations {
			if citation.Overlaps(span) {
				return true
			}
		}
	}
	return false
}
