package sidecar

import (
	"os"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A RecordStatus is how a run of a task ended.
type RecordStatus string

// The statuses that this program writes. Only the first two are accepted.
const (
	Verified         RecordStatus = "verified"
	ManuallyAccepted RecordStatus = "manually-accepted"
	NoChange         RecordStatus = "no-change"
	Unverified       RecordStatus = "implemented-unverified"
)

// LocalUser is the runner and the actor of what a person records.
const LocalUser = "local-user"

// A Record is the evidence of one run of one task.
type Record struct {
	SchemaVersion string            `json:"schemaVersion"`
	RunID         string            `json:"runId"`
	SpecName      string            `json:"specName"`
	TaskID        specdoc.TaskID    `json:"taskId"`
	Status        RecordStatus      `json:"status"`
	Runner        string            `json:"runner"`
	Repository    Repository        `json:"repository"`
	ChangedFiles  []RecordedFile    `json:"changedFiles"`
	Commands      []RecordedCommand `json:"verificationCommands"`
	Skipped       bool              `json:"verificationSkipped"`
	Claims        RunnerClaims      `json:"runnerClaims"`
	Violations    []string          `json:"violations"`
	Warnings      []string          `json:"warnings"`
	EvaluatedAt   string            `json:"evaluatedAt"`
	Acceptance    *Acceptance       `json:"manualAcceptance,omitempty"`
	Context       *SpecContext      `json:"specContext,omitempty"`

	// Path is the record's own file.
	Path string `json:"-"`
	// Owner is the task of the oldest record in its folder, to which they all belong.
	Owner specdoc.TaskID `json:"-"`
	// Malformed and Stale are set by [Spec.AssessEvidence].
	Malformed bool        `json:"-"`
	Stale     []Staleness `json:"-"`
}

// A Repository is where git stood around a run.
type Repository struct {
	HeadBefore  string `json:"headBefore,omitempty"`
	HeadAfter   string `json:"headAfter,omitempty"`
	Branch      string `json:"branch,omitempty"`
	DirtyBefore bool   `json:"dirtyBefore"`
	DirtyAfter  bool   `json:"dirtyAfter"`
}

// A RecordedFile is one that a run changed.
type RecordedFile struct {
	Path              string `json:"path"`
	ChangeType        string `json:"changeType"`
	PreExisting       bool   `json:"preExisting"`
	ModifiedDuringRun bool   `json:"modifiedDuringRun"`
}

// A RecordedCommand is a verification command's result.
type RecordedCommand struct {
	Name       string   `json:"name"`
	Argv       []string `json:"argv"`
	Required   bool     `json:"required"`
	ExitCode   *int     `json:"exitCode"`
	DurationMs int64    `json:"durationMs"`
	Passed     bool     `json:"passed"`
}

// RunnerClaims are part of the format, and never consulted.
type RunnerClaims struct {
	ChangedFiles     [0]string `json:"changedFiles"`
	CommandsReported [0]string `json:"commandsReported"`
	TestsReported    [0]string `json:"testsReported"`
}

// An Acceptance is a person's word that a task is done.
type Acceptance struct {
	Actor      string `json:"actor"`
	Reason     string `json:"reason"`
	AcceptedAt string `json:"acceptedAt"`
}

// A SpecContext is what the task and the approvals were when a record was made.
type SpecContext struct {
	DocumentHash specdoc.Hash `json:"documentHash,omitempty"`
	DesignHash   specdoc.Hash `json:"designHash,omitempty"`
	PlanHash     specdoc.Hash `json:"tasksPlanHash,omitempty"`
	Fingerprint  specdoc.Hash `json:"taskFingerprint,omitempty"`
	TaskText     string       `json:"taskText,omitempty"`
}

// Evidence is all of a spec's records.
type Evidence struct {
	Records []*Record
	// Skipped says why each file that is no record was left out.
	Skipped []error

	// latest holds the newest accepted record of each task.
	latest map[specdoc.TaskID]*Record
}

// EvidenceFolder holds one folder of records for each task of a spec.
func EvidenceFolder(spec string) string { return ".specbridge/evidence/" + spec }

func (w Workspace) readEvidence(spec string) Evidence {
	evidence := Evidence{latest: map[specdoc.TaskID]*Record{}}
	folders, _ := os.ReadDir(w.Path(EvidenceFolder(spec)))
	for _, folder := range folders {
		records, skipped := w.readRecords(EvidenceFolder(spec) + "/" + folder.Name())
		evidence.Records = append(evidence.Records, records...)
		evidence.Skipped = append(evidence.Skipped, skipped...)
		for _, record := range records {
			record.Owner = records[0].TaskID
			if record.Accepted() {
				evidence.latest[record.Owner] = record
			}
		}
	}
	return evidence
}

// readRecords gives one folder's records, oldest first.
func (w Workspace) readRecords(folder string) (records []*Record, skipped []error) {
	files, _ := os.ReadDir(w.Path(folder))
	for _, file := range files {
		if !file.Type().IsRegular() || !strings.HasSuffix(file.Name(), ".json") {
			continue
		}
		record, err := readJSON(w, folder+"/"+file.Name(), decodeRecord)
		if err != nil {
			skipped = append(skipped, err)
			continue
		}
		record.Path = folder + "/" + file.Name()
		records = append(records, record)
	}
	slices.SortStableFunc(records, func(a, b *Record) int { return strings.Compare(a.EvaluatedAt, b.EvaluatedAt) })
	return records, skipped
}

// decodeRecord also reads some fields whose values it drops, to check that they fit the format.
func decodeRecord(doc jsonfile.Value) *Record {
	checkVersion(doc.Get("schemaVersion"))
	for _, key := range []string{"changedFiles", "commandsReported", "testsReported"} {
		doc.Get("runnerClaims").Get(key).Items()
	}
	repository := doc.Get("repository")
	record := &Record{
		RunID:    doc.Get("runId").NonEmpty(),
		SpecName: doc.Get("specName").NonEmpty(),
		TaskID:   specdoc.TaskID(doc.Get("taskId").NonEmpty()),
		Status: jsonfile.OneOf(doc.Get("status"), Verified, ManuallyAccepted, NoChange, Unverified,
			"failed", "blocked", "cancelled", "timed-out"),
		Runner: doc.Get("runner").NonEmpty(),
		Repository: Repository{
			HeadBefore:  repository.Optional("headBefore").Text(),
			HeadAfter:   repository.Optional("headAfter").Text(),
			Branch:      repository.Optional("branch").Text(),
			DirtyBefore: repository.Get("dirtyBefore").Bool(),
			DirtyAfter:  repository.Get("dirtyAfter").Bool(),
		},
		ChangedFiles: jsonfile.List(doc.Get("changedFiles"), func(v jsonfile.Value) RecordedFile {
			return RecordedFile{
				v.Get("path").NonEmpty(), jsonfile.OneOf(v.Get("changeType"), "added", "modified", "deleted"),
				v.Get("preExisting").Bool(), v.Get("modifiedDuringRun").Bool(),
			}
		}),
		Commands:    jsonfile.List(doc.Get("verificationCommands"), decodeRecordedCommand),
		Skipped:     doc.Get("verificationSkipped").Bool(),
		Violations:  jsonfile.List(doc.Get("violations"), jsonfile.Value.Text),
		Warnings:    jsonfile.List(doc.Get("warnings"), jsonfile.Value.Text),
		EvaluatedAt: doc.Get("evaluatedAt").Text(),
	}
	if v := doc.Optional("manualAcceptance"); v.Given() {
		v.Optional("referencedRunId").Text()
		record.Acceptance = &Acceptance{
			Actor:      jsonfile.OneOf(v.Get("actor"), LocalUser),
			Reason:     v.Get("reason").NonEmpty(),
			AcceptedAt: v.Get("acceptedAt").Text(),
		}
	}
	if v := doc.Optional("specContext"); v.Given() {
		record.Context = &SpecContext{
			DocumentHash: decodeHash(v.Optional("documentHash")),
			DesignHash:   decodeHash(v.Optional("designHash")),
			PlanHash:     decodeHash(v.Optional("tasksPlanHash")),
			Fingerprint:  decodeHash(v.Optional("taskFingerprint")),
			TaskText:     v.Optional("taskText").Text(),
		}
	}
	return record
}

func decodeRecordedCommand(v jsonfile.Value) RecordedCommand {
	v.Get("exitCode").Nullable().Number()
	return RecordedCommand{
		Name: v.Get("name").Text(), Argv: jsonfile.List(v.Get("argv"), jsonfile.Value.Text),
		Required: v.Get("required").Bool(), DurationMs: int64(v.Get("durationMs").Number()),
		Passed: v.Get("passed").Bool(),
	}
}
