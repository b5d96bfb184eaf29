package verdict

import (
	"strings"
	"testing"
)

func TestRowsKeepATasksOwnIDs(t *testing.T) {
	for labels, want := range map[string]string{
		"R1,R2,R5": "R1,R2,R5", "R2,,R5": "R2,R6,R5", "R1,R5,R1": "R1,R2,R3", "REQ-7,,Refund": "R1,R2,R3",
	} {
		var rows []Requirement
		for label := range strings.SplitSeq(labels, ",") {
			rows = append(rows, Requirement{ID: label})
		}
		numberRows(rows)
		if got := rows[0].ID + "," + rows[1].ID + "," + rows[2].ID; got != want {
			t.Errorf("%s gives %s, want %s", labels, got, want)
		}
	}
}
