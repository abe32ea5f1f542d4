package transcripts

import "github.com/cymbal-hook/cymbal-hook/internal/wordlist"

// A host says where an agent keeps its transcripts, and how to read one.
type host struct {
	name string
	// The host's folder is in the home folder, unless variable is set. Then it is
	// moved, within the variable's value.
	folder, variable, moved string
	// stores are the folders in it that hold transcripts, at any depth.
	stores []string
	// isTranscript tells them from other files, by a path with slashes within a store.
	isTranscript func(path string) bool
	// signs are keys of which a transcript's first record has at least one.
	signs wordlist.List
	// omitsRules is set if the host gets the primer only from rules, and doesn't record those.
	omitsRules bool
	read       func(*source) error
}

// hosts returns the table. Where a file has the signs of two hosts, the first counts.
func hosts() []host { return []host{codex(), gemini(), cline(), claude(), copilot()} }
