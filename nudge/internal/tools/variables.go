package tools

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// This file follows PowerShell's variables where they stand for files or line numbers.
// A pattern behind a variable is never followed.

// valueOf returns the constant that a word stands for, if the word is a variable that the
// line has set. It returns any other word as it is.
func valueOf(c *shellparse.Command, word shellparse.Word) shellparse.Word {
	if word.Unknown {
		if text := c.Variables[strings.ToLower(word.Text)].Text; text != "" {
			return shellparse.Word{Text: text}
		}
	}
	return word
}

// sourceOf returns the command whose output a word such as $files or $file.FullName
// stands for, or nil.
func sourceOf(c *shellparse.Command, word shellparse.Word) *shellparse.Command {
	if !word.Unknown {
		return nil
	}
	name := strings.TrimSuffix(strings.ToLower(word.Text), ".fullname")
	return c.Variables[name].From
}

// fromWorkingDirectory turns a path such as $PWD/src into ./src. It returns any other
// path as it is.
func fromWorkingDirectory(path shellparse.Word) shellparse.Word {
	const spellings wordlist.List = "$pwd ${pwd} $pwd.path $($pwd.path) (get-location) $(get-location) (get-location).path (pwd)"
	first, rest, _ := strings.Cut(withSlashes(shellparse.PowerShell, path.Text), "/")
	if !path.Unknown || !spellings.Has(strings.ToLower(first)) || strings.Contains(rest, "$") {
		return path
	}
	return shellparse.Word{Text: strings.TrimSuffix("./"+rest, "/")}
}
