package suggest

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A statement is a requirement or a task.
type statement struct {
	scoring.Span
	text         string
	isTask, done bool
	// inPlan is set in a file or section of tasks.
	inPlan bool
}

type specPatterns struct {
	box, numberedTask, taskHeading                      *regexp.Regexp
	obligation, label, requirementHeading, otherHeading *regexp.Regexp
}

var patterns = sync.OnceValue(func() specPatterns {
	return specPatterns{
		box:          regexp.MustCompile(`^[\s>]*(?:[-*+]|\d+[.)]|#+)\s+\[([ xX~/-])\]`),
		numberedTask: regexp.MustCompile(`(?i)^(?:(?:task|tarefa|tarea|タスク)[ -]?\d|T-?\d+\b)`),
		taskHeading: regexp.MustCompile(`(?i)\b(?:tasks?|subtasks?|tarefas?|tareas?|to-?do|` +
			`implementation (?:plan|steps|order))\b|タスク一覧|実装計画|実装タスク`),
		obligation: regexp.MustCompile(`(?i)\b(?:shall|must|should|deve|devem|deverá|debe|deben|doit|muss)\b|` +
			`\b(?:given|when|dado|quando)\b.*\b(?:then|ent[aã]o)\b|` +
			`こと。?$|なければならない|ものとする|必须|应当`),
		label: regexp.MustCompile(`^(?:N?FR|REQ|RN?F|RN|AC|EC|SC)[-_ ]?\d`),
		requirementHeading: regexp.MustCompile(`(?i)requirement|acceptance|edge case|error handling|constraint|` +
			`validation|security|rules|requisito|crit[eé]rio|regras|` +
			`要件|受け?入れ?|制約|エラー|セキュリティ`),
		otherHeading: regexp.MustCompile(`(?i)out of scope|non-?goals?|fora d[eo] escopo|対象外|スコープ外|` +
			`open questions|references|glossary|traceab|change ?log|checklist|constitution|dependencies|` +
			`test(?:ing)? strategy`),
	}
})

// readStatements finds the requirements and the tasks of one file.
func readStatements(name string, lines []string) []statement {
	document, err := markdown.Parse(name, strings.ReplaceAll(strings.Join(lines, "\n"), "\r", " "))
	if err != nil || isChecklist(name) {
		return nil
	}
	reader := specReader{name: name, lines: lines, specPatterns: patterns()}
	reader.isTaskFile = reader.taskHeading.MatchString(path.Base(name))
	for _, block := range document.Blocks {
		reader.read(block)
	}
	return reader.statements
}

// isChecklist is true of a file that reviews the spec, and asks nothing of the product.
func isChecklist(name string) bool { return strings.Contains(strings.ToLower(name), "checklist") }

type specReader struct {
	specPatterns
	name       string
	lines      []string
	isTaskFile bool
	// headings are those around the current block, by level.
	headings [7]string
	// inTasks, inRequirements and inOther say what those headings are about.
	inTasks, inRequirements, inOther bool
	// taskLevel is that of the heading that is itself a task, while inside it.
	taskLevel  int
	statements []statement
}

// under reports whether any heading around the current block, other than the title, matches.
func (r *specReader) under(pattern *regexp.Regexp) bool {
	for _, heading := range r.headings[2:] {
		if heading != "" && pattern.MatchString(heading) {
			return true
		}
	}
	return false
}

func (r *specReader) read(block markdown.Block) {
	span := scoring.Span{Path: r.name, First: block.Line, Last: min(block.Last, block.Line+MaxLines-1)}
	s := statement{Span: span, text: markdown.Plain(block.Text)}
	box := r.box.FindStringSubmatch(r.lines[block.Line-1])
	s.done = box != nil && strings.EqualFold(box[1], "x")
	s.inPlan = r.isTaskFile || r.inTasks || block.Kind == markdown.Heading
	switch block.Kind {
	case markdown.Heading:
		clear(r.headings[block.Level:])
		r.headings[block.Level] = s.text
		r.inTasks = r.under(r.taskHeading)
		r.inRequirements = r.under(r.requirementHeading)
		r.inOther = r.under(r.otherHeading)
		if block.Level <= r.taskLevel {
			r.taskLevel = 0
		}
		s.isTask = box != nil || r.numberedTask.MatchString(s.text)
		if s.isTask {
			r.taskLevel = block.Level
			s.done = s.done || strings.ContainsAny(s.text, "✅✓✔")
			r.statements = append(r.statements, s)
		}
	case markdown.TableBlock:
		for _, row := range block.Table.Rows {
			s.First, s.Last, s.text = row.Line, row.Line, markdown.Plain(strings.Join(row.Cells, " · "))
			s.isTask = r.numberedTask.MatchString(s.text) && r.inTasks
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
	planning := r.isTaskFile || r.inTasks
	switch {
	case r.taskLevel > 0:
		return false // the steps and conditions of a task
	case hasBox:
		return planning || !r.inRequirements && !r.inOther
	case r.numberedTask.MatchString(text):
		return planning && !r.inOther && (item.Depth == 0 || r.inTasks)
	default:
		// A numbered list in a file of tasks may be a note on their order.
		isNumbered := item.Marker != "" && isDigit(item.Marker[0])
		return isNumbered && item.Depth == 0 && (r.inTasks || planning && r.headings[2] == "")
	}
}

// keep adds the statement if it is a task or reads like a requirement.
func (r *specReader) keep(s statement, isItem bool) {
	if s.isTask {
		r.statements = append(r.statements, s)
		return
	}
	elsewhere := r.isTaskFile || r.taskLevel > 0 || r.inOther
	introducesList := strings.HasSuffix(s.text, ":")
	if elsewhere || introducesList || len(termSet(s.text)) < 3 {
		return
	}
	if r.obligation.MatchString(s.text) || r.label.MatchString(s.text) || isItem && r.inRequirements {
		r.statements = append(r.statements, s)
	}
}
