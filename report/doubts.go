package report

// doubts lists the doubts about the METs' citations, with the judge's answers.
func (d *document) doubts() section {
	s := section{
		Heading: "Doubts about the evidence",
		Intro:   literal("Reading the citations of these METs raised a doubt. That changes no verdict and no score."),
		Columns: []string{"Doubted", "Doubt", "Dismissed because"},
	}
	for _, doubt := range d.Evaluation.Doubts() {
		s.Rows = append(s.Rows, []phrase{user(doubt.Check), user(doubt.Why), user(doubt.Dismissed).or(nothing)})
	}
	return s
}
