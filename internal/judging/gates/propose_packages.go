package gates

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// maxPackages is how many changed packages get commands of their own. A wider change is the root's.
const maxPackages = 8

// proposeFor gives the commands of the packages whose code changed, or else the root's.
func (p project) proposeFor(changed []string) proposal {
	p.ci = p.readCI()
	code := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !outline.IsProgram(file) })
	folders := p.packagesOf(code)
	if len(code) == 0 {
		folders = p.packagesOf(changed)
	}
	if root := p.propose(tools()); len(folders) == 0 || len(folders) > maxPackages && root.hasGate() {
		return root
	}
	all := proposal{}
	for _, folder := range folders {
		own := p.proposeForPackage(folder)
		for _, name := range Names() {
			for _, command := range own[name] {
				all.add(p.withReach(command, code))
			}
		}
	}
	return all
}

// withReach makes an offer of a command that runs only where nothing changed.
func (p project) withReach(command Command, code []string) Command {
	if command.Name != Setup && len(code) > 0 && !p.expand(command.Line).reaches(code) {
		command.Caveat = "it runs only in folders that the change left alone"
	}
	return command
}

// packagesOf finds the innermost package above each file. The root is ".".
func (p project) packagesOf(files []string) []string {
	folders, isPackage := map[string]bool{}, map[string]bool{".": true}
	for _, file := range files {
		for folder := path.Dir(file); ; folder = path.Dir(folder) {
			if _, seen := isPackage[folder]; !seen {
				isPackage[folder] = p.isPackage(folder)
			}
			if isPackage[folder] {
				folders[folder] = true
				break
			}
		}
	}
	return slices.Sorted(maps.Keys(folders))
}

// isPackage reports whether a folder has gates that the commands of the folders above it leave out.
func (p project) isPackage(folder string) bool {
	if isAside(folder) {
		return false
	}
	inner := p.in(folder)
	return slices.ContainsFunc(tools(), func(t tool) bool {
		return inner.find(t.files) != "" && !p.isCovered(folder, t) && len(inner.propose([]tool{t})) > 0
	})
}

// isCovered reports whether a folder above builds this one's files too, as a Cargo workspace does.
func (p project) isCovered(folder string, t tool) bool {
	covering := []tool{t}
	switch t.files[0] {
	case "go.mod", "package.json":
		return false
	case makefiles()[0]:
		covering = tools()
	}
	for folder != "." {
		folder = path.Dir(folder)
		if len(p.in(folder).propose(covering)) > 0 {
			return true
		}
	}
	return false
}

// isAside is true of the folders whose build files are not the product's.
func isAside(folder string) bool {
	aside := strings.Fields("testdata fixtures __fixtures__ example examples docs templates node_modules vendor")
	isNamedSo := func(name string) bool { return slices.Contains(aside, name) }
	return slices.ContainsFunc(strings.Split(folder, "/"), isNamedSo)
}

// proposeForPackage gives a package's own commands. The root's scripts stand in for a gate that
// it lacks, and so does one that is written for this package alone.
func (p project) proposeForPackage(folder string) proposal {
	if folder == "." {
		return p.propose(tools())
	}
	inner, commands := p.in(folder), proposal{}
	if workspace, found := p.workspaceOf(folder); found {
		inner.workspace = new(p.in(workspace))
		commands[Setup] = p.workspaceSetup(workspace, folder)
	}
	own := inner.propose(tools())
	rootTools := slices.DeleteFunc(tools(), func(t tool) bool { return !t.isOwn || p.find(t.files) == "" })
	if !inner.has("package.json") {
		rootTools = slices.DeleteFunc(rootTools, func(t tool) bool { return t.files[0] == "package.json" })
	}
	root := p.propose(rootTools)
	for _, name := range Names() {
		shared := root.joined(name)
		isForPackage := shared.From != "package.json" && p.expand(shared.Line).staysIn(folder)
		standsIn := len(own[name]) == 0 || isForPackage
		if name != Setup && shared.Line != "" && standsIn {
			commands.addRoot(root, name, p.expand(shared.Line).reaches([]string{folder + "/"}))
			continue
		}
		for _, command := range own[name] {
			commands.add(command.in(folder))
		}
	}
	return commands
}

// addRoot takes a gate from the root's commands, with their setup if the gate is of use.
func (p proposal) addRoot(root proposal, name Name, isOfUse bool) {
	p[name] = root[name]
	if isOfUse {
		for _, setup := range root[Setup] {
			p.add(setup)
		}
	}
}

// in makes a command run in a folder.
func (c Command) in(folder string) Command {
	if folder != "." {
		c.Line = "(cd " + shellquote.Join("./"+folder) + " && " + c.Line + ")"
		c.From = folder + "/" + c.From
	}
	return c
}

// workspaceOf finds the Node workspace that a folder is a member of.
func (p project) workspaceOf(member string) (folder string, found bool) {
	for folder = member; folder != "." && p.has(member+"/package.json"); {
		folder = path.Dir(folder)
		if slices.Contains(p.members(folder), member) {
			return folder, true
		}
	}
	return "", false
}

// workspaceSetup installs a workspace, and builds the members that one of them depends on.
func (p project) workspaceSetup(workspace, member string) []Command {
	manager, install := packageManager(p.in(workspace))
	step := func(folder, line string) Command {
		return Command{Name: Setup, Line: line, Source: Proposed, From: "package.json"}.in(folder)
	}
	steps := []Command{step(workspace, install)}
	members, manifests := p.members(workspace), map[string]packageJSON{}
	for _, folder := range members {
		manifests[folder] = p.manifest(folder)
	}
	visited := map[string]bool{}
	var visit func(folder string)
	visit = func(folder string) {
		visited[folder] = true
		for _, other := range members {
			if !visited[other] && manifests[folder].dependsOn(manifests[other].Name) {
				visit(other)
			}
		}
		if folder != member && manifests[folder].script("build") != "" {
			steps = append(steps, step(folder, manager+" run build"))
		}
	}
	visit(member)
	return steps
}
