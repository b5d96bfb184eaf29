package verify

import "github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"

// rules is the one table behind the diagnostics, `verify rules`, `verify
// explain` and docs/reference/verify-rules.md. Ids, titles and categories are SpecBridge's.
var rules = []Rule{
	{
		ID: "SBV001", Title: "Required spec file missing", Category: "workspace",
		severity: sidecar.Error, perSpec: missingDocuments,
		When: "A spec has some of its documents but lacks `design.md`, `tasks.md`, or `requirements.md` (`bugfix.md` for a bugfix).",
		Fix:  "Write the missing file, or restore it from git.",
	},
	{
		ID: "SBV002", Title: "Spec approval stale", Category: "approval",
		severity: sidecar.Error, perSpec: modifiedStages,
		When: "An approved document is gone, or its bytes differ from those approved. Line endings count; ticking a task does not.",
		Fix:  "Undo the edit, or read it and run `specjudge spec approve NAME --stage STAGE`.",
	},
	{
		ID: "SBV003", Title: "Approval prerequisite invalid", Category: "approval",
		severity: sidecar.Error, perSpec: invalidPrerequisites,
		When: "An approved stage builds on one that is not approved, or was edited after its approval.",
		Fix:  "Approve the earlier stage, and then this one again.",
	},
	{
		ID: "SBV004", Title: "Completed task lacks verified evidence", Category: "evidence",
		severity: sidecar.Warning, perSpec: tasksWithoutEvidence,
		When: "A ticked leaf task has no accepted record, or its newest one is invalid. `requireVerifiedTaskEvidence` makes this an error.",
		Fix:  "Run `specjudge spec record-task NAME --task ID`, or untick the task.",

		raisedToError: func(p sidecar.Policy) bool { return p.RequireEvidence },
	},
	{
		ID: "SBV005", Title: "Changed file outside declared impact area", Category: "impact-area",
		severity: sidecar.Warning, strict: sidecar.Error, perSpec: changesOutsideAreas,
		When: "One spec was named, its policy has `impactAreas`, and a changed file matches none of them.",
		Fix:  "Move the edit to another change, or add the path to `impactAreas`.",
	},
	{
		ID: "SBV006", Title: "Protected path modified", Category: "protected-path",
		severity: sidecar.Error, global: protectedChanges,
		When: "A changed file is under `.kiro`, `.specbridge/state` or `.git`, is the config, or matches a `protectedPaths` entry. A selected spec's own files give only `info`.",
		Fix:  "Revert the file, or change it on its own, where it gets its own review.",
	},
	{
		ID: "SBV007", Title: "Requirement has no implementation task", Category: "requirements",
		severity: sidecar.Warning, perSpec: unimplementedRequirements,
		When: "No task refers to a requirement or to any of its criteria. `requireRequirementTaskLinks` makes this an error.",
		Fix:  "Add a line such as `_Requirements: 1.1_` under the task that delivers it.",

		raisedToError: func(p sidecar.Policy) bool { return p.RequireLinks },
	},
	{
		ID: "SBV008", Title: "Task has no requirement reference", Category: "tasks",
		severity: sidecar.Warning, heuristic: true, perSpec: unlinkedTasks,
		When: "A leaf task refers to no requirement, in a plan where others do. Chores, such as docs, lint or a release, are excused.",
		Fix:  "Add a line such as `_Requirements: 1.1_` under the task.",
	},
	{
		ID: "SBV009", Title: "Task references unknown requirement", Category: "tasks",
		severity: sidecar.Error, perSpec: danglingReferences,
		When: "A task refers to an id that `requirements.md` lacks. A reference guessed from prose (\"covers 2.3\") gives only a warning.",
		Fix:  "Correct the id, or add the requirement.",
	},
	{
		ID: "SBV010", Title: "Completed parent task has incomplete child task", Category: "tasks",
		severity: sidecar.Error, perSpec: prematureParents,
		When: "A task is ticked while one below it, at any depth, is not. Optional tasks count.",
		Fix:  "Finish the tasks below it, or untick it.",
	},
	{
		ID: "SBV011", Title: "Task evidence is stale", Category: "evidence",
		severity: sidecar.Error, perSpec: staleEvidence,
		When: "Since a ticked task's newest accepted record, the task was reworded, the record's commit left the history, or an approval that it relied on lapsed.",
		Fix:  "Bring the approvals back into force, then run `specjudge spec record-task NAME --task ID`.",
	},
	{
		ID: "SBV012", Title: "Required verification command failed", Category: "verification-command",
		severity: sidecar.Error, global: failedCommands,
		When: "A required command failed or could not start, or it was not run and no valid record shows it passing at the head commit.",
		Fix:  "Make the command pass, and let it run. Its output is kept under `.specbridge/reports`.",
	},
	{
		ID: "SBV013", Title: "Required verification command missing", Category: "verification-command",
		severity: sidecar.Error, global: unconfiguredCommands,
		When: "A policy's `requiredVerificationCommands` names a command that the config lacks.",
		Fix:  "Add it to `verification.commands` in `.specbridge/config.json`, or correct the policy.",
	},
	{
		ID: "SBV014", Title: "Unmapped changed file", Category: "mapping",
		severity: sidecar.Warning, global: unmappedChanges,
		When: "With `--changed` or `--all`, no spec claims a changed file.",
		Fix:  "Add the path to a policy's `impactAreas`, or name it in a spec's design.",
	},
	{
		ID: "SBV015", Title: "Spec changed after implementation evidence", Category: "evidence",
		severity: sidecar.Error, perSpec: outdatedEvidence,
		When: "A new version of a document was approved after a ticked task's newest accepted record.",
		Fix:  "Check the work against the new text, then run `specjudge spec record-task NAME --task ID`.",
	},
	{
		ID: "SBV016", Title: "Task marked complete before task-plan approval", Category: "approval",
		severity: sidecar.Error, perSpec: ticksBeforeApproval,
		When: "A task is ticked in a managed spec whose plan is not approved.",
		Fix:  "Run `specjudge spec approve NAME --stage tasks`, or untick the task.",
	},
	{
		ID: "SBV017", Title: "No test evidence for test-required task", Category: "evidence",
		severity: sidecar.Warning, heuristic: true, perSpec: untestedTasks,
		When: "A ticked task or its requirement speaks of tests, but its record has no passed test command and no test file. `requireTestEvidence` makes this an error.",
		Fix:  "Configure a test command, then run `specjudge spec record-task NAME --task ID`.",

		raisedToError: func(p sidecar.Policy) bool { return p.RequireTested },
	},
	{
		ID: "SBV018", Title: "Design path reference does not exist", Category: "design",
		severity: sidecar.Warning, perSpec: absentDesignPaths,
		When: "`design.md` names a path, in backticks or a link, that is under neither the workspace root nor the spec's folder.",
		Fix:  "Create the file, or correct the design.",
	},
	{
		ID: "SBV019", Title: "Changed file not represented in execution evidence", Category: "evidence",
		severity: sidecar.Warning, perSpec: unrecordedChanges,
		When: "A spec has valid evidence, but no valid record lists one of its changed files.",
		Fix:  "Record the task that the edit belongs to, or move the edit to another change.",
	},
	{
		ID: "SBV020", Title: "Verification policy invalid", Category: "workspace",
		severity: sidecar.Error, perSpec: invalidPolicy,
		When: "A policy file is not JSON, breaks the format or names another spec. The defaults apply, and the exit code is 2.",
		Fix:  "Correct the faults that the message lists.",
	},
	{
		ID: "SBV021", Title: "Diff base unavailable", Category: "git",
		severity: sidecar.Error, global: unavailableComparison,
		When: "There is no git work tree, no commit, no such ref or no merge base. Nothing else is checked, and the exit code is 3.",
		Fix:  "Check the refs, and fetch their whole history (`fetch-depth: 0` in GitHub Actions). specjudge never fetches.",
	},
	{
		ID: "SBV022", Title: "Ambiguous affected-spec mapping", Category: "mapping",
		severity: sidecar.Warning, global: ambiguousChanges,
		When: "With `--changed` or `--all`, two or more specs claim a changed file.",
		Fix:  "Narrow the impact areas, unless the specs really share the file.",
	},
	{
		ID: "SBV023", Title: "Tasks document unexpectedly changed", Category: "tasks",
		severity: sidecar.Error, perSpec: rewrittenPlan,
		When: "The change edits a managed spec's `tasks.md` beyond its checkboxes, even if the new plan is approved.",
		Fix:  "Commit the new plan on its own, ahead of the work, or undo the edit.",
	},
	{
		ID: "SBV024", Title: "Evidence points outside repository", Category: "evidence",
		severity: sidecar.Error, perSpec: escapingEvidence,
		When: "A record lists a changed path that is absolute or has a `..` segment.",
		Fix:  "Delete the record, and record the task again.",
	},
	{
		ID: "SBV025", Title: "Verification command timed out", Category: "verification-command",
		severity: sidecar.Error, global: timedOutCommands,
		When: "A command ran past its `timeoutMs`. One that is not required gives only a warning.",
		Fix:  "Find what it waits for, or raise its `timeoutMs`.",
	},
	{
		ID: "SBV026", Title: "Extension verifier reported failure", Category: "verification-command",
		severity: sidecar.Error, perSpec: failedVerifiers,
		When: "A verifier in a policy's `extensionVerifiers` failed or could not run. One that is not required gives only a warning.",
		Fix:  "Mend what it reports. If it could not run, `specjudge extension doctor ID` says why.",
	},
}
