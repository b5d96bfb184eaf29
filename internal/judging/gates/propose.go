package gates

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// A project is a folder of the judged version that may hold build files.
type project struct {
	// files are sorted, and named from the project's folder.
	files []string
	// read gives nothing for a file that is missing or is not text.
	read func(name string) string
	// ci is the text of the repository's CI settings.
	ci string
	// workspace is set on a Node package that is installed from a folder above it.
	workspace *project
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
	if folder == "." {
		return p
	}
	inner := project{ci: p.ci, read: func(name string) string { return p.read(folder + "/" + name) }}
	for _, name := range p.under(folder) {
		inner.files = append(inner.files, name[len(folder)+1:])
	}
	return inner
}

// A tool proposes commands from the first of its files that a project has.
type tool struct {
	files   []string
	propose func(p project, file string) map[Name]string
	// isOwn is set when the commands are the project's own scripts, and not its language's usual ones.
	isOwn bool
}

// tools starts with make, whose targets say how a project wants to be built.
func tools() []tool {
	gradle := []string{"build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"}
	return []tool{
		{files: makefiles(), propose: proposeMake, isOwn: true},
		{files: []string{"go.mod"}, propose: proposeGo},
		{files: []string{"Cargo.toml"}, propose: proposeCargo},
		{files: pythonFiles(), propose: proposePython},
		{files: append([]string{"pom.xml"}, gradle...), propose: proposeJVM},
		{files: []string{"*.sln", "*.slnx", "*.csproj"}, propose: proposeDotnet},
		{files: []string{"pubspec.yaml"}, propose: proposeDart},
		{files: []string{"composer.json"}, propose: proposePHP},
		{files: []string{"Gemfile"}, propose: proposeRuby},
		{files: []string{"package.json"}, propose: proposeNode, isOwn: true},
	}
}

// projectAt reads a version's files as they are needed, each once.
func projectAt(ctx context.Context, s *subject.Subject) (project, error) {
	files, err := s.Files(ctx)
	texts := map[string]string{}
	p := project{files: slices.Sorted(slices.Values(files))}
	p.read = func(name string) string {
		if _, known := texts[name]; known || !p.has(name) {
			return texts[name]
		}
		if file, err := s.Read(ctx, name); err == nil {
			texts[name] = strings.Join(file.Lines, "\n")
		}
		return texts[name]
	}
	return p, err
}

// withScripts adds to a command what its scripts expand to.
func (p project) withScripts(command Command) Command {
	command.Scripts = strings.Join(p.expand(command.Line).scripts, "\n")
	return command
}

// A proposal holds, for each name, the commands of each language and package in turn.
type proposal map[Name][]Command

func (p proposal) add(command Command) {
	if !slices.Contains(p[command.Name], command) {
		p[command.Name] = append(p[command.Name], command)
	}
}

func (p proposal) hasGate() bool {
	return slices.ContainsFunc(Names()[1:], func(name Name) bool { return p.joined(name).Source == Proposed })
}

// joined makes one line of the commands that have no caveat. If all have one, it offers the first.
func (p proposal) joined(name Name) Command {
	var lines, sources []string
	for _, command := range p[name] {
		if command.Caveat == "" {
			lines, sources = append(lines, command.Line), append(sources, command.From)
		}
	}
	switch {
	case len(lines) > 0:
		from := strings.Join(slices.Compact(sources), ", ")
		return Command{Name: name, Line: strings.Join(lines, " && "), Source: Proposed, From: from}
	case len(p[name]) > 0:
		offer := p[name][0]
		offer.Source = Offered
		return offer
	default:
		return Command{}
	}
}

// propose gives a gate its make target, or else the command of each language in turn.
func (p project) propose(tools []tool) proposal {
	all, byMake := proposal{}, map[Name]bool{}
	for _, tool := range tools {
		file := p.find(tool.files)
		if file == "" {
			continue
		}
		own, isMake := p.proposeBy(tool, file), slices.Contains(makefiles(), file)
		// A setup that no gate needs, say that of a Gemfile for the docs, could only fail them all.
		// But make's targets often call on what package.json installs.
		servesMake := isMake || file == "package.json" && len(byMake) > 0
		if setup := own[Setup]; setup != nil && !own.hasGate() && !servesMake {
			setup[0].Caveat = "no proposed gate needs it"
			if len(own) == 1 {
				continue
			}
		}
		for name, commands := range own {
			if !byMake[name] {
				all.add(commands[0])
			}
			if isMake {
				byMake[name] = true
			}
		}
	}
	if len(all) == 1 && all[Setup] != nil {
		return proposal{}
	}
	return all
}

func (p project) proposeBy(tool tool, file string) proposal {
	own := proposal{}
	for name, line := range tool.propose(p, file) {
		if line != "" {
			caveat := p.caveat(name, line, tool.isOwn)
			own.add(Command{Name: name, Line: line, Source: Proposed, From: file, Caveat: caveat})
		}
	}
	return own
}

// firstOf gives the prefix followed by the first name that fits, or "" if none does.
func firstOf(prefix string, fits func(string) bool, names ...string) string {
	if at := slices.IndexFunc(names, fits); at >= 0 {
		return prefix + names[at]
	}
	return ""
}
