package protocol

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Tool is one of a host's tools.
type Tool struct {
	Name string
	Kind Kind

	// The rest is for read tools.

	// MaxLines is how many lines it prints if the call sets no limit. Zero means all.
	MaxLines int
	// OffsetFromZero is set if the offset of the first line is 0, and not 1.
	OffsetFromZero bool
	// SizeKey is set if hooks aren't told the range. It is the key in the tool's
	// output that has the number of bytes printed.
	SizeKey string
}

// A Kind says what a tool does. Users know it as formats.ToolKind.
type Kind string

// The kinds.
const (
	Shell      Kind = "shell"
	PowerShell Kind = "powershell"
	Grep       Kind = "grep"
	Glob       Kind = "glob"
	Read       Kind = "read"
)

// otherTools are names that no matcher selects: those in hosts' transcripts and earlier
// versions, and those that other agents use.
var otherTools = [...]struct {
	kind  Kind
	names wordlist.List
}{
	{Shell, "exec_command shell_command local_shell execute_command run_terminal_cmd run terminal run_command"},
	{PowerShell, "pwsh"},
	{Grep, "search_file_content search_files"},
}

// FindTool looks up a name, in any letter case: among the tools of the sender, which may be
// nil, and then among every host's. An unknown tool has no kind.
func FindTool(sender *Host, name string) Tool {
	isNamed := func(t Tool) bool { return strings.EqualFold(t.Name, name) }
	hasTool := func(h *Host) bool { return h != nil && slices.ContainsFunc(h.Tools, isNamed) }
	if !hasTool(sender) {
		sender = Find(hasTool)
	}
	if sender != nil {
		return sender.Tools[slices.IndexFunc(sender.Tools, isNamed)]
	}
	for _, other := range otherTools {
		if other.names.Has(strings.ToLower(name)) {
			return Tool{Kind: other.kind}
		}
	}
	return Tool{}
}
