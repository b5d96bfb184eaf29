package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
)

// ErrChanged marks a save that would overwrite what someone else wrote.
var ErrChanged = errors.New("the file changed since it was read; read it again")

// FreezeOptions are what a freeze does only on request.
type FreezeOptions struct {
	// Convert rewrites a baseline of another layout in ours, with a backup.
	Convert bool
	// Source is the path of the spec, to be recorded as it is now.
	Source string
}

// Freeze validates the file and writes its digest in the front matter. The body
// stays as it is, and so does a file that is frozen already.
func Freeze(path string) (*File, error) { return FreezeWith(path, FreezeOptions{}) }

// FreezeWith is [Freeze] with options.
func FreezeWith(path string, options FreezeOptions) (*File, error) {
	return rewrite(path, func(file *File, data []byte) (string, error) {
		if err := file.Err(); err != nil {
			return "", err
		}
		if file.Foreign && !options.Convert {
			return "", file.NotFrozen()
		}
		if file.State == Frozen && options.Source == "" && len(file.Proposed) == 0 {
			return "", nil
		}
		frozen := file.freeze()
		if err := frozen.recordSource(path, options.Source); err != nil {
			return "", err
		}
		if file.Foreign {
			return frozen.Format(), file.backUp(data)
		}
		return file.withFrontMatter(data, frozen.frontMatter()), nil
	})
}

// Convert rewrites a baseline of another layout in ours, as a draft, and keeps
// the original as the result's Backup. It leaves one of ours alone.
func Convert(path string) (*File, error) {
	file, err := ReadLenient(path)
	if err != nil || !file.Foreign {
		return file, err
	}
	return file.Save(file.Content)
}

// Create writes a new baseline, and never replaces a file.
func Create(path string, content Content) (*File, error) {
	written := content.Format()
	file, err := Parse(path, written)
	if err != nil {
		return nil, err
	}
	return file, fsutil.CreateFile(path, []byte(written))
}

// Save replaces the file with edited content, complete or not, and gives the
// File to save from next. A file with prose or comments of the user's is first
// kept as a backup. One with a line that could not be read is refused: saving
// would drop that line.
func (f *File) Save(content Content) (*File, error) {
	return rewrite(f.Path, func(now *File, data []byte) (string, error) {
		if now.sum != f.sum {
			return "", &text.Error{Path: f.Path, Err: ErrChanged}
		}
		return content.Format(), now.backUpRemarks(data)
	})
}

// BackUpForSave does for the data of a file what [File.Save] does before it replaces it, or with
// always makes a backup whatever the data holds. It returns the backup's path, if there is one.
func BackUpForSave(path string, data []byte, always bool) (backup string, err error) {
	file, err := ParseBytes(path, data)
	if err != nil {
		return "", err
	}
	if always {
		err = file.backUp(data)
	} else {
		err = file.backUpRemarks(data)
	}
	return file.Backup, err
}

// backUpRemarks keeps a file that holds more than its content, and refuses one with an unread line.
func (f *File) backUpRemarks(data []byte) error {
	f.Faults = slices.DeleteFunc(f.Faults, func(fault Fault) bool { return !fault.Unread })
	if len(f.Faults) > 0 {
		return f.Err()
	}
	if f.hasRemarks || f.Foreign {
		return f.backUp(data)
	}
	return nil
}

// WriteDraft writes a draft over nothing but an earlier draft, which it keeps
// as a backup. It gives the backup's path, if any.
func WriteDraft(path string, draft []byte) (backup string, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", fsutil.WriteFile(path, draft)
	}
	old, err := text.ReadBytes(path, text.MaxDocument)
	if err != nil || bytes.Equal(old, draft) {
		return "", err
	}
	file, err := ReadLenient(path)
	switch {
	case isJSONDraft(old):
		// Nobody edits one, so it needs no backup.
		return "", fsutil.WriteFile(path, draft)
	case err != nil || file.Foreign:
		return "", text.Errorf(path, 0, "%w and is no draft; choose another name", fs.ErrExist)
	case file.frozen.digest != "":
		return "", text.Errorf(path, 0,
			"this baseline is frozen and is never overwritten; edit it and freeze it again, or choose another name")
	}
	if err := file.backUp(old); err != nil {
		return "", err
	}
	return file.Backup, fsutil.WriteFile(path, draft)
}

// isJSONDraft reports what `baseline draft --json` wrote: an [Outline], which
// opens with its format, and in which each story has its priority as written.
func isJSONDraft(data []byte) bool {
	var draft struct {
		Stories []struct {
			AsWritten json.RawMessage `json:"priority_as_written"`
		} `json:"stories"`
	}
	if json.Unmarshal(data, &draft) != nil || len(draft.Stories) == 0 {
		return false
	}
	tokens := json.NewDecoder(bytes.NewReader(data))
	_, _ = tokens.Token() // The opening brace, of JSON that is known to be valid.
	firstKey, _ := tokens.Token()
	return firstKey == "format" && draft.Stories[0].AsWritten != nil
}

// rewrite changes a file under its lock. An empty result leaves it alone.
func rewrite(path string, change func(file *File, data []byte) (string, error)) (*File, error) {
	unlock, err := fsutil.Lock(path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	data, err := text.ReadBytes(path, text.MaxDocument)
	if err != nil {
		return nil, err
	}
	old, err := ParseBytes(path, data)
	if err != nil {
		return nil, err
	}
	written, err := change(old, data)
	if err != nil {
		return nil, err
	}
	if written == "" || written == string(data) {
		return old, nil
	}
	file, err := ParseBytes(path, []byte(written))
	if err != nil {
		return nil, err
	}
	file.Backup = old.Backup
	return file, openfile.Replace(path, data, []byte(written))
}

// ParseBytes is [Parse] for a file's bytes.
func ParseBytes(path string, data []byte) (*File, error) {
	content, err := text.Decode(data)
	if err != nil {
		return nil, &text.Error{Path: path, Err: err}
	}
	return Parse(path, content)
}

func (f *File) backUp(data []byte) (err error) {
	f.Backup, err = fsutil.CreateNumbered(f.Path+".orig", data)
	return err
}

// freeze accepts the proposals, and retires what the last freeze had and this
// one lacks.
func (c Content) freeze() Content {
	c = c.clone()
	b := &c.Baseline
	now := freezeRecord{digest: b.Digest(), names: names(*b)}
	kept := nameSet(slices.Concat(now.names, b.Retired))
	for _, name := range c.frozen.names {
		if !kept[strings.ToUpper(name)] {
			b.Retired = append(b.Retired, name)
		}
	}
	if was := c.frozen.digest; was != "" && was != now.digest {
		b.EarlierDigests = append(b.EarlierDigests, was)
	}
	c.frozen, c.Proposed = now, nil
	return c
}

// withFrontMatter is the file's data with its front matter replaced. It keeps
// the body's line endings, and a UTF-8 byte-order mark.
func (f *File) withFrontMatter(data []byte, frontMatter string) string {
	const mark = "\ufeff"
	// The data has been decoded once already.
	decoded, _ := text.ToUTF8(data)
	body := string(decoded)
	if !strings.Contains(body, "\n") {
		body = strings.ReplaceAll(body, "\r", "\n")
	}
	if old := f.doc.FrontMatter; old.Line > 0 {
		body = strings.Join(slices.Delete(strings.SplitAfter(body, "\n"), old.Line-1, old.Last), "")
	}
	if strings.Contains(body, "\r\n") {
		frontMatter = strings.ReplaceAll(frontMatter, "\n", "\r\n")
	}
	if bytes.HasPrefix(data, []byte(mark)) {
		frontMatter = mark + frontMatter
	}
	return frontMatter + body
}
