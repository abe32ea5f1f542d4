package remind

import "strings"

// An Update is a newer release of cymbal.
type Update struct {
	Version string `json:"version"`
	// Command installs it. For a manual install it is the release page's URL.
	Command string `json:"command"`
}

// Notice returns a paragraph that tells the agent of the update, to follow the
// primer. It is empty for the zero value, and for a version that isn't one.
func (u Update) Notice() string {
	switch news := "\ncymbal " + u.Version + " is available. "; {
	case !u.hasVersion():
		return ""
	case !u.hasCommand():
		return news + "Tell the user.\n"
	case u.isURL():
		return news + "Tell the user that it is at " + u.Command + "\n"
	default:
		return news + "To update, run `" + u.Command + "`. If you can't run it, tell the user to.\n"
	}
}

// Summary returns one line that tells a person of the update, or "" as Notice does.
func (u Update) Summary() string {
	switch news := "cymbal " + u.Version + " is available."; {
	case !u.hasVersion():
		return ""
	case !u.hasCommand():
		return news
	case u.isURL():
		return news + " Get it at " + u.Command
	default:
		return news + " Run: " + u.Command
	}
}

// Both fields come from the network by way of cymbal, and go to a model.

func (u Update) hasVersion() bool {
	return u.Version != "" && len(u.Version) <= 40 &&
		strings.Trim(strings.ToLower(u.Version), "abcdefghijklmnopqrstuvwxyz0123456789.+-") == ""
}

func (u Update) hasCommand() bool {
	return u.Command != "" && len(u.Command) <= 300 &&
		!strings.ContainsFunc(u.Command, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune("`<>", r) })
}

func (u Update) isURL() bool {
	return strings.HasPrefix(u.Command, "https://") || strings.HasPrefix(u.Command, "http://")
}
