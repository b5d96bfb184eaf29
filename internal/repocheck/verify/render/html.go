package render

import (
	"html/template"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/htmlpage"
	"github.com/specjudge/specjudge/internal/lib/text"
)

const htmlBody = `<h1>Spec verification <span class="badge {{badge .Result}}">{{.Result}}</span></h1>
{{range .Lead}}<p>{{plain .}}</p>
{{end}}{{range .Sections}}<h2>{{plain .Title}}</h2>
{{range .Lead}}<p class="muted">{{plain .}}</p>
{{end}}{{if .Rows}}<div class="scroll"><table>
<thead><tr>{{range .Header}}<th scope="col">{{.}}</th>{{end}}</tr></thead>
<tbody>
{{range .Rows}}<tr>{{range .}}<td>{{if badge .}}<span class="badge {{badge .}}">{{.}}</span>{{else}}{{plain .}}{{end}}</td>{{end}}</tr>
{{end}}</tbody>
</table></div>
{{end}}{{if .More}}<p class="muted">And {{.More}} more; the JSON report has them all.</p>
{{end}}{{if .Fixes}}<details><summary>Fixes</summary><ul>
{{range .Fixes}}<li>{{range $i, $part := spans .}}{{if odd $i}}<code>{{$part}}</code>{{else}}{{$part}}{{end}}{{end}}</li>
{{end}}</ul></details>
{{end}}{{end}}`

func html(p page) ([]byte, error) {
	badges := map[string]string{"PASSED": "good", "passed": "good", "FAILED": "bad", "failed": "bad", "error": "bad", "warning": "warn", "info": "muted"}
	return htmlpage.Render("Spec verification: "+p.Result, htmlBody, template.FuncMap{
		"badge": func(word string) string { return badges[word] },
		"plain": text.Line,
		"spans": func(s string) []string { return strings.Split(s, "`") },
		"odd":   func(i int) bool { return i%2 == 1 },
	}, p)
}
