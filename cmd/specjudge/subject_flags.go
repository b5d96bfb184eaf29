package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

// addSubjectFlags adds the flags that say what is judged, and by whom.
func addSubjectFlags(command *cobra.Command) *workspace.Request {
	request := &workspace.Request{}
	flags := command.Flags()
	flags.StringVar(&request.Repo, "repo", "", "the repository in `DIR` (default: the current folder's)")
	flags.StringVar(&request.Base, "base", "",
		"compare with `REF` (default: the merge base with the default branch, else the head's parent)")
	flags.StringVar(&request.Head, "head", "", "judge the commit `REF` (default: HEAD)")
	flags.BoolVar(&request.Worktree, "worktree", false, "judge the files on disk, against HEAD unless --base is given")
	flags.StringVar(&request.Judge, "judge", "", "the judge's `NAME` (default: the settings' judge, else git's user.name)")
	flags.StringVar(&request.Author, "author", "", "the `NAME` of who or what wrote the change")
	flags.IntVar(&request.Pass, "pass", 0, "number this as pass `N` of one judge's blind passes")
	flags.StringArrayVar(&request.Derived, "derived", nil, "a `FILE` of the derived spec; may be repeated")
	flags.StringArrayVar(&request.Paths, "path", nil,
		"limit the diff surface to a folder, file or pattern, `PATH` from the root; may be repeated")
	flags.Var((*storyList)(&request.Stories), "story", "judge only the story `ID`; may be repeated")
	flags.StringVar(&request.Dir, "dir", "", "put evaluations and reports in `DIR` (default: evaluations/ beside the spec)")
	// These fail only for a flag that does not exist.
	_ = command.MarkFlagDirname("repo")
	_ = command.MarkFlagDirname("dir")
	return request
}

// storyList takes a flag's values one at a time, or with commas between them.
type storyList []scoring.StoryID

func (l *storyList) Set(value string) error {
	for id := range strings.SplitSeq(value, ",") {
		*l = append(*l, scoring.StoryID(strings.TrimSpace(id)))
	}
	return nil
}

func (l *storyList) String() string {
	ids := make([]string, len(*l))
	for i, id := range *l {
		ids[i] = string(id)
	}
	return strings.Join(ids, ",")
}

func (*storyList) Type() string { return "ID" }
