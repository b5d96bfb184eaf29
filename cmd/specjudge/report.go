package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/reports/export"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

func init() { register(reporting, newReportCommand) }

type reportFlags struct {
	format, output, dir string
	printTemplate, bom  bool
	options             report.Options
}

func newReportCommand() *cobra.Command {
	var flags reportFlags
	command := &cobra.Command{
		Use:   "report EVAL",
		Short: "Write a file for its readers: the report, a comment, a list of fixes",
		Long: `Write the method's report and print its path. It goes beside the evaluation,
under a new name each time. No repository is needed.

Formats:
  md          the method's layout, which audit and import can read back
  html        one page in which each citation opens its code
  json        the same as result --json
  csv         a row for each check; add --bom for Excel
  summary     a pull request's comment or a job's summary
  fixes       a task for each gap, for a developer or a coding agent
  sarif       SARIF 2.1.0, with each gap at its place
  junit       JUnit XML, with a test case for each check and gate
  functional  the FunctionalVerdict, once every weighted check is judged

While a weighted check is open the report is a DRAFT with a range for Final.`,
		Example: `  specjudge report evaluations/ana-8be04d7.eval.json
  specjudge report ana.eval.json --format html -o grade.html
  specjudge report ana.eval.json --format functional --wbs 0042 -o -
  specjudge report --print-template > mine.tmpl
  specjudge report ana.eval.json --template mine.tmpl`,
		Args: func(command *cobra.Command, args []string) error {
			if flags.printTemplate {
				return cobra.MaximumNArgs(0)(command, args)
			}
			return cobra.ExactArgs(1)(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			if flags.printTemplate {
				_, err := fmt.Fprint(command.OutOrStdout(), templates.MarkdownReport())
				return err
			}
			return flags.run(command, args[0])
		},
	}
	set := command.Flags()
	set.StringVar(&flags.format, "format", "", "one of the formats above (default: by the ending of -o, else md)")
	set.BoolVar(&flags.bom, "bom", false, "begin the CSV with the byte-order mark by which Excel knows UTF-8")
	set.StringVarP(&flags.output, "output", "o", "", "write to `FILE`, or to stdout with -")
	set.StringVar(&flags.dir, "dir", "", "write under the usual name in `DIR`")
	set.StringVar(&flags.options.TemplateName, "template", "", "lay out the markdown report with the Go template in `FILE`")
	set.BoolVar(&flags.printTemplate, "print-template", false, "print the built-in template, to start your own from")
	set.StringVar(&flags.options.WBS, "wbs", "",
		"the work item's `ID` in the functional verdict (default: the feature's name)")
	set.BoolVar(&flags.options.NoLinks, "no-links", false, "keep citations from becoming GitHub or GitLab permalinks")
	acceptRepoFlag(command)
	command.MarkFlagsMutuallyExclusive("output", "dir")
	return command
}

// acceptRepoFlag lets a script pass --repo to every command alike.
func acceptRepoFlag(command *cobra.Command) {
	command.Flags().String("repo", "", "")
	command.Flags().Lookup("repo").Hidden = true
}

// loadWithDoubts is for a command that accepts --repo and needs no repository.
func loadWithDoubts(command *cobra.Command, path string) (*scoring.Evaluation, error) {
	return doubt.Load(command.Context(), path, command.Flag("repo").Value.String())
}

func (f reportFlags) run(command *cobra.Command, evaluationPath string) error {
	format, err := f.chosenFormat()
	if err != nil {
		return err
	}
	if name := f.options.TemplateName; name != "" {
		f.options.Template, err = readTemplate(name, f.output)
		if err != nil {
			return err
		}
	}
	e, err := loadWithDoubts(command, evaluationPath)
	if err != nil {
		return err
	}
	f.options.Spec = export.FindSpecLines(e, evaluationPath)
	data, err := export.Render(e, format, f.options)
	if err != nil {
		return err
	}
	if f.bom {
		data = append([]byte("\ufeff"), data...)
	}
	if open := e.Result().Checks.Open; open > 0 {
		warn(command, "a DRAFT: %s still open", text.Count(open, "weighted check"))
	}
	if f.output == "-" {
		_, err := command.OutOrStdout().Write(data)
		return err
	}
	path, err := f.save(e, evaluationPath, format, data)
	if err == nil {
		printLine(command, "%s", path)
	}
	return err
}

func (f reportFlags) chosenFormat() (export.Format, error) {
	format := export.Markdown
	ending := strings.TrimPrefix(filepath.Ext(f.output), ".")
	if f.format != "" {
		var err error
		format, err = export.ParseFormat(f.format)
		if err != nil {
			return "", err
		}
	} else if byEnding, err := export.ParseFormat(ending); err == nil && f.options.TemplateName == "" {
		format = byEnding
	}
	switch {
	case f.options.TemplateName != "" && format != export.Markdown:
		return "", errors.New("--template lays out the markdown report; drop --format")
	case f.bom && format != export.CSV:
		return "", errors.New("--bom is for a spreadsheet; add --format csv")
	case f.options.WBS != "" && format != export.Functional:
		return "", errors.New("--wbs is a field of the functional verdict; add --format functional")
	}
	return format, nil
}

func readTemplate(path, output string) (string, error) {
	content, err := text.ReadFile(path, text.MaxDocument)
	switch {
	case err != nil:
		return "", err
	case strings.TrimSpace(content) == "":
		return "", text.Errorf(path, 0,
			"the template is empty; `specjudge report --print-template` prints one to start from")
	case fsutil.SameFile(path, output):
		return "", text.Errorf(output, 0, "a report would take the place of its template; name another file with -o")
	}
	return content, text.RefuseConflict(path, content)
}

func (f reportFlags) save(e *scoring.Evaluation, evaluationPath string, format export.Format, data []byte) (string, error) {
	dir := f.dir
	switch info, err := os.Stat(f.output); {
	case err == nil && info.IsDir(), strings.HasSuffix(filepath.ToSlash(f.output), "/"):
		dir = f.output
	case f.output != "":
		return f.output, export.ToPath(f.output, e, evaluationPath, data)
	case dir == "":
		dir = filepath.Dir(evaluationPath)
	}
	return export.IntoFolder(dir, e, format, time.Now(), data)
}
