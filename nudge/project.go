package nudge

import (
	"cmp"
	"path"
	"strings"
)

// A project resolves paths against the agent's working directory, by text alone.
type project struct {
	dir     string // the working directory, as it was given
	root    string // the same: absolute, clean, with forward slashes
	workdir string // where the call starts
	windows bool
}

// unknownRoot stands in for a working directory that wasn't given.
const unknownRoot = "/\x00/\x00"

func newProject(call Call) project {
	p := project{dir: call.Dir, windows: hasDrive(strings.TrimPrefix(call.Dir, "/"))}
	p.root = path.Clean(p.normal(call.Dir))
	if !path.IsAbs(p.root) {
		p.root = unknownRoot
	}
	p.workdir = p.resolve(p.root, call.Workdir)
	return p
}

func hasDrive(p string) bool {
	return len(p) > 2 && p[1] == ':' && (p[2] == '/' || p[2] == '\\')
}

// normal writes C:\x and /C:/x as /c/x, which is also how Git Bash writes them.
func (p project) normal(name string) string {
	if !p.windows {
		return name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if rest := strings.TrimPrefix(name, "/"); hasDrive(rest) {
		return "/" + strings.ToLower(rest[:1]) + rest[2:]
	}
	return name
}

// join returns where name leads from dir, either of which may be relative.
func join(dir, name string) string {
	if dir == "" || path.IsAbs(name) || hasDrive(name) || strings.HasPrefix(name, "~") {
		return cmp.Or(name, dir)
	}
	return dir + "/" + name
}

// resolve returns the absolute path of name, as seen from the absolute path dir.
func (p project) resolve(dir, name string) string {
	if name == "" || name == "." {
		return dir
	}
	name = join(dir, p.normal(name))
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = p.home() + name[1:]
	}
	return path.Clean(name)
}

// home guesses the home folder from the working directory, which is usually in it.
func (p project) home() string {
	if strings.HasPrefix(p.root, "/root/") {
		return "/root"
	}
	for _, homes := range [...]string{"/home/", "/Users/", "/c/Users/"} {
		if rest, ok := strings.CutPrefix(p.root, homes); ok {
			user, _, _ := strings.Cut(rest, "/")
			return homes + user
		}
	}
	return "/\x00/home"
}

// relative returns the part of an absolute path below the working directory.
func (p project) relative(abs string) (string, bool) {
	rest, ok := strings.CutPrefix(abs, strings.TrimSuffix(p.root, "/"))
	return strings.TrimPrefix(rest, "/"), ok && (rest == "" || rest[0] == '/')
}

// operand returns a path by which the agent's next call finds a file. Whether a cd
// lasts depends on the host, so after one only the absolute path is safe.
func (p project) operand(abs, dir string) string {
	rel, _ := p.relative(abs)
	switch {
	case dir != p.root && p.windows:
		return abs[1:2] + ":" + abs[2:]
	case dir != p.root && p.root != unknownRoot:
		return abs
	case strings.HasPrefix(rel, "-"):
		return "./" + rel
	}
	return rel
}
