package nudge

import (
	"path"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A project resolves a call's paths, by text alone. Apart from dir and repository, its
// paths are absolute and clean, with forward slashes.
type project struct {
	dir     string // the agent's working directory, as it was given
	agent   string // that directory, where the agent stands
	workdir string // where the call starts
	root    string // the top of the project: the repository's root, or else the same as agent

	repository string // the root as a Disk gave it, or ""
	outer      string // the agent's own repository, if cymbal would index this one as a folder of it
	elsewhere  bool   // the agent's next call may start outside the repository

	windows bool
	dialect shellparse.Dialect
}

// These stand in for folders that a call doesn't give. No real path has that byte.
const (
	unknown     = "/\x00"
	unknownRoot = unknown + unknown
)

func newProject(call Call) project {
	p := project{dir: call.Dir, dialect: call.Dialect, windows: paths.HasDrive(strings.TrimPrefix(strings.TrimPrefix(call.Dir, longPath), "/"))}
	p.agent = path.Clean(p.normal(call.Dir))
	if !path.IsAbs(p.agent) {
		p.agent = unknownRoot
	}
	p.root, p.workdir = p.agent, p.resolve(p.agent, call.Workdir)
	return p
}

// longPath may stand before a Windows path, to lift the limit on its length.
const longPath = `\\?\`

// normal writes C:\x and /C:/x as /c/x, which is also how Git Bash writes them.
func (p project) normal(name string) string {
	if !p.windows {
		return name
	}
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "//?/")
	if rest := strings.TrimPrefix(name, "/"); paths.HasDrive(rest) {
		return "/" + strings.ToLower(rest[:1]) + rest[2:]
	}
	return name
}

// resolve returns the absolute path of name, as seen from the absolute path dir.
func (p project) resolve(dir, name string) string {
	if name == "" || name == "." {
		return dir
	}
	name = paths.Join(dir, p.normal(name))
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = p.home() + name[1:]
	}
	name = path.Clean(name)
	if p.windows {
		return respell(name, p.agent)
	}
	return name
}

// respell gives the folders that a path shares with an example that one's letter case.
// Windows ignores case, so this lets the rest of the package compare paths as text.
func respell(name, example string) string {
	shared := 0
	for element := range strings.SplitSeq(example[len("/"):], "/") {
		end := shared + len("/") + len(element)
		endsElement := end == len(name) || end < len(name) && name[end] == '/'
		if !endsElement || !strings.EqualFold(name[:end], example[:end]) {
			break
		}
		shared = end
	}
	return example[:shared] + name[shared:]
}

// folded returns a path as the lists of folders and extensions spell it. On Windows that
// is in lower case, except where only case tells a folder such as Shop.Core from a file,
// or a file such as BUILD from a folder.
func (p project) folded(name string) string {
	if !p.windows {
		return name
	}
	lower, base := strings.ToLower(name), paths.Base(name)
	stem, _, _ := strings.Cut(base, ".")
	looksLikeFolder := source.KindOf(base) == source.Any && source.KindOf(lower) == source.Data && stem != "*" && !source.IsBare(stem)
	if looksLikeFolder || source.IsBare(base) {
		return strings.ToLower(name[:len(name)-len(base)]) + base
	}
	return lower
}

// home guesses the home folder from the working directory, which is usually in it.
func (p project) home() string {
	if strings.HasPrefix(p.agent, "/root/") {
		return "/root"
	}
	for _, homes := range [...]string{"/home/", "/Users/", "/c/Users/"} {
		if rest, ok := strings.CutPrefix(p.agent, homes); ok {
			user, _, _ := strings.Cut(rest, "/")
			return homes + user
		}
	}
	return unknown + "/home"
}

// relative returns the part of an absolute path below the project's root.
func (p project) relative(abs string) (string, bool) { return paths.Below(p.root, abs) }

// native undoes [project.normal]: it writes /c/x as c:/x.
func (p project) native(abs string) string {
	if p.windows && len(abs) > 2 && abs[2] == '/' {
		return abs[1:2] + ":" + abs[2:]
	}
	return abs
}
