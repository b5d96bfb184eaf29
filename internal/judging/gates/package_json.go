package gates

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

type packageJSON struct {
	Name            string
	Scripts         map[string]json.RawMessage
	PackageManager  string
	Dependencies    map[string]json.RawMessage
	DevDependencies map[string]json.RawMessage
	Workspaces      json.RawMessage
}

// manifest is empty for a folder with no package.json that can be read.
func (p project) manifest(folder string) (manifest packageJSON) {
	_ = json.Unmarshal([]byte(p.read(path.Join(folder, "package.json"))), &manifest)
	return manifest
}

func (m packageJSON) script(name string) (body string) {
	_ = json.Unmarshal(m.Scripts[name], &body) // A value that is no string is no script.
	return body
}

// scriptsMatching finds the scripts that npm-run-all's patterns, such as "test:*", name.
func (m packageJSON) scriptsMatching(patterns []string) (names []string) {
	for _, pattern := range patterns {
		for _, name := range slices.Sorted(maps.Keys(m.Scripts)) {
			if matches, _ := path.Match(pattern, name); matches {
				names = append(names, name)
			}
		}
	}
	return names
}

func (m packageJSON) dependsOn(name string) bool {
	return m.Dependencies[name] != nil || m.DevDependencies[name] != nil
}

// members are the folders of the packages of the workspace that starts at a folder.
func (p project) members(folder string) (folders []string) {
	var listed struct{ Packages []string }
	workspaces := p.manifest(folder).Workspaces
	// Each of the three forms leaves the list as it is when it does not apply.
	_ = json.Unmarshal(workspaces, &listed.Packages)
	_ = json.Unmarshal(workspaces, &listed)
	_ = yaml.Unmarshal([]byte(p.read(path.Join(folder, "pnpm-workspace.yaml"))), &listed)
	if len(listed.Packages) == 0 {
		return nil
	}
	for _, file := range p.files {
		member, isManifest := strings.CutSuffix(file, "/package.json")
		if isManifest && member != folder && isListed(listed.Packages, folder, member) {
			folders = append(folders, member)
		}
	}
	return folders
}

func isListed(patterns []string, workspace, member string) (listed bool) {
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if matches, _ := doublestar.Match(path.Join(workspace, pattern), member); matches {
			listed = !excludes
		}
	}
	return listed
}

// A scriptCall is a package manager's command: the scripts that it runs, in each of the folders.
type scriptCall struct{ folders, scripts []string }

func (p project) parseScriptCall(folder string, words []string) scriptCall {
	var names, packages []string
	everyPackage := false
	for rest := words[1:]; len(rest) > 0 && rest[0] != "--"; rest = rest[1:] {
		option, value, hasValue := strings.Cut(rest[0], "=")
		namesFolder := slices.Contains([]string{"--prefix", "-C", "--dir", "--cwd"}, option)
		namesPackage := slices.Contains([]string{"--workspace", "workspace", "--filter", "-F"}, option) ||
			option == "-w" && words[0] == "npm"
		takesValue := namesFolder || namesPackage
		if takesValue && !hasValue && len(rest) > 1 {
			rest = rest[1:]
			value = rest[0]
		}
		switch {
		case namesFolder:
			folder = path.Join(folder, value)
		case namesPackage:
			packages = append(packages, value)
		case slices.Contains([]string{"-r", "--recursive", "--workspaces", "-ws", "workspaces", "foreach"}, option):
			everyPackage = true
		case !strings.HasPrefix(option, "-"):
			names = append(names, option)
		}
	}
	call := scriptCall{folders: []string{folder}, scripts: scriptsRunBy(names)}
	if len(packages) > 0 {
		call.folders = p.membersCalled(folder, packages)
	} else if everyPackage {
		call.folders = p.members(folder)
	}
	return call
}

// membersCalled finds a workspace's packages by their names or folders, which may be patterns.
func (p project) membersCalled(workspace string, names []string) []string {
	return slices.DeleteFunc(p.members(workspace), func(member string) bool {
		own := p.manifest(member).Name
		return !slices.ContainsFunc(names, func(name string) bool {
			byName, _ := path.Match(name, own)
			byFolder, _ := doublestar.Match(path.Join(workspace, name), member)
			return byName || byFolder
		})
	})
}

// scriptsRunBy gives the scripts that a subcommand, such as "run build" or "ci", runs if they exist.
func scriptsRunBy(subcommand []string) []string {
	if len(subcommand) == 0 || slices.Contains([]string{"ci", "install", "i"}, subcommand[0]) {
		return []string{"preinstall", "install", "postinstall", "prepare"}
	}
	name := subcommand[0]
	if (name == "run" || name == "run-script") && len(subcommand) > 1 {
		name = subcommand[1]
	}
	return []string{"pre" + name, name, "post" + name}
}
