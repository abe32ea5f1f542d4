// Package paths works on paths and globs as text. They may be from another system than
// this one, as in a transcript, so it never touches the disk.
package paths

import "strings"

// Base returns the last element of a path that has forward slashes.
func Base(p string) string { return p[strings.LastIndexByte(p, '/')+1:] }

// HasWildcard leaves out brackets, which name folders in web projects: app/[id].
func HasWildcard(p string) bool { return strings.ContainsAny(p, "*?") }

// HasDrive reports whether a path starts as C:\ or C:/ does.
func HasDrive(p string) bool {
	return len(p) > 2 && 'a' <= p[0]|0x20 && p[0]|0x20 <= 'z' && p[1] == ':' && (p[2] == '/' || p[2] == '\\')
}

// FromURL drops the slash that stands before a drive in the path of a URL, as in /c:/src.
func FromURL(p string) string {
	if rest, ok := strings.CutPrefix(p, "/"); ok && HasDrive(rest) {
		return rest
	}
	return p
}

// Below returns the part of a clean absolute path below a folder, and whether it is in there.
func Below(folder, abs string) (string, bool) {
	rest, ok := strings.CutPrefix(abs, strings.TrimSuffix(folder, "/"))
	return strings.TrimPrefix(rest, "/"), ok && (rest == "" || rest[0] == '/')
}

// Join returns where name leads from dir, either of which may be relative or empty.
func Join(dir, name string) string {
	switch {
	case name == "":
		return dir
	case dir == "" || name[0] == '/' || name[0] == '~' || HasDrive(name):
		return name
	}
	return dir + "/" + name
}
