package document

import (
	"bytes"
	"encoding/csv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// CSV writes rows of plain text, so that a spreadsheet takes no cell for a formula.
func CSV(rows [][]string) ([]byte, error) {
	safe := make([][]string, len(rows))
	for i, row := range rows {
		safe[i] = mapStrings(row, spreadsheetText)
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(safe)
	return out.Bytes(), err
}

// spreadsheetText puts an apostrophe before text that would be run as a formula.
func spreadsheetText(cell string) string {
	cell = text.Visible(strings.ReplaceAll(cell, "\r\n", "\n"))
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 || strings.IndexAny(cell, "\t\n") == 0 {
		return "'" + cell
	}
	return cell
}
