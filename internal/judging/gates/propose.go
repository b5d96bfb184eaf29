package gates

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// A project is a folder of the judged version that may hold build files.
type project struct {
	// files are sorted, and named from the project's folder.
	files []string
	// read gives nothing for a file that is missing or is not text.
	read func(name string) string
}

func (p project) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(p.files, name)
		return found
	})
}

func (p project) under(folder string) []string {
	from, _ := slices.BinarySearch(p.files, folder+"/")
	to, _ := slices.BinarySearch(p.files, folder+"0") // The character after "/".
	return p.files[from:to]
}

func (p project) hasFolder(folder string) bool { return len(p.under(folder)) > 0 }

func (p project) hasFileEnding(folder, suffix string) bool {
	return slices.ContainsFunc(p.under(folder), func(file string) bool { return strings.HasSuffix(file, suffix) })
}

// find gives the first of the names that the project's own folder has. "*.sln"
// stands for any file with that ending.
func (p project) find(names []string) string {
	for _, name := range names {
		if p.has(name) {
			return name
		}
		suffix, isPattern := strings.CutPrefix(name, "*")
		if !isPattern {
			continue
		}
		for _, file := range p.files {
			if strings.HasSuffix(file, suffix) && !strings.Contains(file, "/") {
				return file
			}
		}
	}
	return ""
}

// usesAny reports whether the project's own folder has a build file of one of the tools.
func (p project) usesAny(tools []tool) bool {
	return slices.ContainsFunc(tools, func(t tool) bool { return p.find(t.files) != "" })
}

func (p project) in(folder string) project {
	inner := project{read: func(name string) string { return p.read(folder + "/" + name) }}
	for _, name := range p.under(folder) {
		inner.files = append(inner.files, name[len(folder)+1:])
	}
	return inner
}

// A tool proposes commands from the first of its files that a project has.
type tool struct {
	files   []string
	propose func(p project, file string) map[Name]string
}

// tools starts with make, whose targets say how a project wants to be built.
func tools() []tool {
	return []tool{
		{[]string{"GNUmakefile", "makefile", "Makefile"}, proposeMake},
		{[]string{"go.mod"}, proposeGo},
		{[]string{"Cargo.toml"}, proposeCargo},
		{[]string{"pyproject.toml", "setup.py", "requirements.txt"}, proposePython},
		{[]string{"pom.xml", "build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"}, proposeJVM},
		{[]string{"*.sln", "*.slnx", "*.csproj"}, proposeDotnet},
		{[]string{"pubspec.yaml"}, proposeDart},
		{[]string{"composer.json"}, proposePHP},
		{[]string{"Gemfile"}, proposeRuby},
		{[]string{"package.json"}, proposeNode},
	}
}

// proposals reads the build files of the judged version, and runs nothing. When
// its root gives no gate, it looks in the folders that the change touched.
func proposals(ctx context.Context, s *subject.Subject) (map[Name]Command, error) {
	files, err := s.Files(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := s.Changes(ctx)
	if err != nil {
		return nil, err
	}
	root := project{files: slices.Sorted(slices.Values(files)), read: func(name string) string {
		file, err := s.Read(ctx, name)
		if err != nil {
			return ""
		}
		return strings.Join(file.Lines, "\n")
	}}
	changed := make([]string, len(changes))
	for i, change := range changes {
		changed[i] = change.Path
	}
	return root.proposeFor(changed), ctx.Err()
}

func (p project) proposeFor(changed []string) map[Name]Command {
	if commands := p.propose(); len(commands) > 0 {
		return commands
	}
	commands := map[Name]Command{}
	for _, folder := range p.projectFolders(changed) {
		for _, command := range p.in(folder).propose() {
			command.Line = "(cd " + shellquote.Join("./"+folder) + " && " + command.Line + ")"
			command.From = folder + "/" + command.From
			join(commands, command)
		}
	}
	return commands
}

// projectFolders finds the outermost folder with a build file above each changed file.
func (p project) projectFolders(changed []string) []string {
	folders, isProject := map[string]bool{}, map[string]bool{}
	for _, file := range changed {
		for end, char := range file {
			if char != '/' {
				continue
			}
			dir := file[:end]
			if _, seen := isProject[dir]; !seen {
				isProject[dir] = p.in(dir).usesAny(tools())
			}
			if isProject[dir] {
				folders[dir] = true
				break
			}
		}
	}
	return slices.Sorted(maps.Keys(folders))
}

// propose gives a gate its make target, or else the command of each language in turn.
func (p project) propose() map[Name]Command {
	commands, byMake := map[Name]Command{}, map[Name]bool{}
	for i, tool := range tools() {
		file, isMake := p.find(tool.files), i == 0
		if file == "" {
			continue
		}
		lines := tool.propose(p, file)
		// A setup that no gate needs, say that of a Gemfile for the docs, could only fail them all.
		// But make's targets often call on what package.json installs.
		hasGate := lines[build]+lines[lint]+lines[unit]+lines[e2e] != ""
		servesMake := isMake || file == "package.json" && len(byMake) > 0
		if !hasGate && !servesMake {
			continue
		}
		for name, line := range lines {
			if line == "" || byMake[name] {
				continue
			}
			join(commands, Command{Name: name, Line: line, Source: Proposed, From: file})
			if isMake {
				byMake[name] = true
			}
		}
	}
	if _, hasSetup := commands[Setup]; hasSetup && len(commands) == 1 {
		return nil
	}
	return commands
}

// join adds a command, after any that has the same name.
func join(commands map[Name]Command, next Command) {
	if first, found := commands[next.Name]; found {
		next.Line = first.Line + " && " + next.Line
		next.From = first.From + ", " + next.From
	}
	commands[next.Name] = next
}

// firstOf gives the prefix followed by the first name that fits, or "" if none does.
func firstOf(prefix string, fits func(string) bool, names ...string) string {
	if at := slices.IndexFunc(names, fits); at >= 0 {
		return prefix + names[at]
	}
	return ""
}
