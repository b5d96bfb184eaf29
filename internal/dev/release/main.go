// Command release builds the archives of a release, with their checksums.
//
//	go run ./internal/dev/release -version v1.0.0
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "the version that the binaries report")
	out := flag.String("o", "dist", "the folder for the archives")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if err := release(*version, *out, strings.Split(*targets, ",")); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, out string, targets []string) error {
	work, err := os.MkdirTemp("", "specjudge-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	shared := filepath.Join(work, "shared")
	if err := errors.Join(os.MkdirAll(out, 0o777), gatherShared(version, work, shared)); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name := fmt.Sprintf("specjudge_%s_%s_%s", version, system, arch)
		stage := filepath.Join(work, target)
		if err := os.CopyFS(filepath.Join(stage, name), os.DirFS(shared)); err != nil {
			return err
		}
		if _, err := build(version, system, arch, filepath.Join(stage, name)); err != nil {
			return err
		}
		archive, extension, err := pack(os.DirFS(stage), system)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name+extension), archive, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
		fmt.Println(filepath.Join(out, name+extension))
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), []byte(sums.String()), 0o666)
}

func build(version, system, arch, dir string) (string, error) {
	binary := filepath.Join(dir, "specjudge")
	if system == "windows" {
		binary += ".exe"
	}
	command := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", binary,
		"./cmd/specjudge")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building for %s/%s (run this from the module's root): %w\n%s", system, arch, err, output)
	}
	return binary, nil
}

// gatherShared writes what every archive holds beside its binary.
func gatherShared(version, work, shared string) error {
	native, err := build(version, runtime.GOOS, runtime.GOARCH, work)
	if err != nil {
		return err
	}
	err = errors.Join(
		os.CopyFS(filepath.Join(shared, "docs"), os.DirFS("docs")),
		os.MkdirAll(filepath.Join(shared, "completions"), 0o777),
		exec.Command(native, "man", filepath.Join(shared, "man", "man1")).Run(),
	)
	keep := func(name string, data []byte, readErr error) {
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(shared, name), data, 0o666))
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		data, readErr := os.ReadFile(name)
		keep(name, data, readErr)
	}
	for shell, name := range map[string]string{"bash": "specjudge.bash", "zsh": "_specjudge", "fish": "specjudge.fish",
		"powershell": "specjudge.ps1"} {
		script, runErr := exec.Command(native, "completion", shell).Output()
		keep(filepath.Join("completions", name), script, runErr)
	}
	return err
}
